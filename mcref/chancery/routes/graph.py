"""A network laid out for search: sets of stations as bit masks, and every step that may follow another."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple, TypeVar

from mcref.network import LINK, Network, Route
from mcref.network.route import is_change

T = TypeVar("T")
FAR = 10**6
MOST_REMEMBERED = 20_000
MOST_TABLES = 800

Arc = tuple[str | None, str, str | None, bool]  # from, to, by what, and whether nothing has been ridden yet


class Step(NamedTuple):
    """One ride or link, with the one before it."""

    number: int
    arc: int  # where this leaves the mover, as an index for `Atlas.onward`
    bit: int  # of `there`
    changes: int
    stops: int
    before: str | None  # None on the first step
    on: str | None  # what brought the mover here
    here: str
    there: str
    by: str
    first_ride: bool


class Atlas:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.names = sorted(network.stations)
        self.bits = {name: 1 << index for index, name in enumerate(self.names)}
        self.everywhere = (1 << len(self.names)) - 1
        self._arcs: list[Arc] = []
        self._arc_numbers: dict[Arc, int] = {}
        self._onward: dict[int, list[Step]] = {}
        self._inward: dict[int, list[tuple[int, Step]]] = {}
        self._by_hop: dict[int, dict[tuple[str, str | None], Step]] = {}
        self._steps = 0
        self._remembered: dict[Hashable, Any] = {}
        self._tables: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        return _recall(self._remembered, MOST_REMEMBERED, key, work_out)

    def table(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `remember`, for what grows to an entry for every step."""
        return _recall(self._tables, MOST_TABLES, key, make)

    def mask(self, stations: Iterable[str]) -> int:
        """A station that has left the map since a rule named it is simply nowhere."""
        mask = 0
        for station in stations:
            mask |= self.bits.get(station, 0)
        return mask

    def where(self, fits: Callable[[str], object]) -> int:
        return self.mask(filter(fits, self.names))

    def members(self, mask: int) -> Iterator[str]:
        """In alphabetical order."""
        while mask:
            lowest = mask & -mask
            yield self.names[lowest.bit_length() - 1]
            mask ^= lowest

    def outset(self, origin: str) -> int:
        return self._arc((None, origin, None, True))

    def _arc(self, arc: Arc) -> int:
        if arc not in self._arc_numbers:
            self._arc_numbers[arc] = len(self._arcs)
            self._arcs.append(arc)
        return self._arc_numbers[arc]

    def onward(self, arc: int) -> list[Step]:
        """Every next step, but never straight back to the station just left."""
        steps = self._onward.get(arc)
        if steps is None:
            before, here, on, on_foot = self._arcs[arc]
            steps = self._onward[arc] = []
            for there, by in self._ways(here):
                if there != before:
                    rides = by != LINK
                    changes = is_change(on, by)
                    reached = self._arc((here, there, by, on_foot and not rides))
                    numbers = self._steps, reached, self.bits[there], int(changes), int(rides)
                    steps.append(Step(*numbers, before, on, here, there, by, rides and on_foot))
                    self._steps += 1
        return steps

    def _ways(self, here: str) -> list[tuple[str, str]]:
        ways = [(there, line) for line, onward in self.network.track[here].items() for there in onward]
        return sorted(ways + [(partner, LINK) for partner in self.network.stations[here].links])

    def arcs_at(self, here: str) -> Iterator[int]:
        """Every way of being at a station. Track and links run both ways."""
        yield self.outset(here)
        for before, by in self._ways(here):
            yield from (self._arc((before, here, by, on_foot)) for on_foot in {False, by == LINK})

    def inward(self, arc: int) -> list[tuple[int, Step]]:
        """Every step that leads to an arc, each with the arc that it is taken from."""
        if arc not in self._inward:
            before = self._arcs[arc][0]
            sources = () if before is None else self.arcs_at(before)
            self._inward[arc] = [(each, step) for each in sources for step in self.onward(each) if step.arc == arc]
        return self._inward[arc]

    def reached_by(self, lines: Iterable[str]) -> int:
        """The stations on any of some lines, of which one may be `LINK`."""
        masks = self.remember("on each line", self._on_each_line)
        return reduce(or_, map(masks.__getitem__, lines), 0)

    def _on_each_line(self) -> dict[str, int]:
        masks = dict.fromkeys([LINK, *self.network.lines], 0)
        for name, bit in self.bits.items():
            for _, by in self._ways(name):
                masks[by] |= bit
        return masks

    def steps_of(self, route: Route) -> list[Step]:
        """As far as the route still runs on this map."""
        steps: list[Step] = []
        arc = self.outset(route[0].station)
        for hop in route[1:]:
            if arc not in self._by_hop:
                self._by_hop[arc] = {(step.there, step.by): step for step in self.onward(arc)}
            if (step := self._by_hop[arc].get(hop)) is None:
                break
            steps.append(step)
            arc = step.arc
        return steps

    def stops_to(self, target: str) -> dict[str, int]:
        """The fewest stops from each station, a link counting none. `FAR` where no route exists."""
        return self.table(("stops", target), lambda: self.stops_from_any([target]))

    def stops_from_any(self, sources: Iterable[str]) -> dict[str, int]:
        return dict.fromkeys(self.names, FAR) | self.network.stops_to_any(sources)

    def fewest_changes(self, origin: str) -> dict[str, int]:
        """To each station. `FAR` where no route exists."""
        return self.table(("fewest changes", origin), lambda: self._fewest_changes(origin))

    def _fewest_changes(self, origin: str) -> dict[str, int]:
        fewest, seen, waiting = dict.fromkeys(self.names, FAR), set(), deque([(0, self.outset(origin))])
        while waiting:
            changes, arc = waiting.popleft()
            if arc not in seen:
                seen.add(arc)
                here = self._arcs[arc][1]
                fewest[here] = min(fewest[here], changes)
                for step in self.onward(arc):
                    (waiting.append if step.changes else waiting.appendleft)((changes + step.changes, step.arc))
        return fewest

    def changes_to(self, target: str) -> dict[str, int]:
        """For each line, no more than the fewest changes from it to the target."""
        served = self.network.stations[target].lines
        return self.remember(("changes", served), lambda: self._changes_from(served))

    def _changes_from(self, served: tuple[str, ...]) -> dict[str, int]:
        meets = self.remember("meetings", self._meetings)
        changes = dict.fromkeys(self.network.lines, FAR)
        reached, count = set(served), 0
        while reached:
            changes.update(dict.fromkeys(reached, count))
            reached = {other for line in reached for other in meets[line] if changes[other] == FAR}
            count += 1
        return changes

    def _meetings(self) -> dict[str, set[str]]:
        stations = self.network.stations
        meets: dict[str, set[str]] = {line: set() for line in self.network.lines}
        for station in stations.values():
            for line in station.lines if station.interchange else ():
                meets[line].update(station.lines, *(stations[partner].lines for partner in station.links))
        return meets


def _recall(store: dict[Hashable, Any], most: int, key: Hashable, work_out: Callable[[], T]) -> T:
    found: T | None = store.get(key)
    if found is None:
        if len(store) >= most:
            store.clear()
        found = store[key] = work_out()
    return found


@lru_cache(8)
def atlas_of(network: Network) -> Atlas:
    return Atlas(network)
