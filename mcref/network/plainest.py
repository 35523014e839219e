"""The plainest way from one station to every other: one Dijkstra's search, paused and shared by all calls from there.

It is written out because a check must not wait for networkx to load, and because ties go alphabetically.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from threading import Lock
from typing import Any, Generic, TypeVar

from mcref.network.model import Network
from mcref.network.route import LINK, Hop, Route, is_change

Place = TypeVar("Place", bound=Hashable)
Leg = TypeVar("Leg")

STATIONS_REMEMBERED = 250_000  # summed over the searches that one finder keeps
MAJOR = 1 << 20  # a cost that outweighs any number of stops
_UNREACHED, _SETTLED = 1 << 60, -1

# Every referee on one map shares its paused searches, whichever thread it runs in.
_RESUMING = Lock()


Edge = tuple[int, int, tuple[Any, ...]]  # as `Finder.edge` makes it


def marks(names: Iterable[str]) -> dict[str, str]:
    """A character for each name, in alphabetical order: strings of them compare far faster than tuples of names."""
    return {name: chr(index) for index, name in enumerate(sorted(names))}


class Finder(Generic[Place, Leg]):
    """`arrival` gives the station at which a way may end in a place, if it may."""

    def __init__(
        self,
        network: Network,
        starts: Callable[[str], Iterable[Place]],
        edges: Callable[[Place], Iterable[Edge]],
        arrival: Callable[[Place], str | None],
    ) -> None:
        self.starts, self.edges, self.arrival = starts, edges, arrival
        self.stations = {name: index for index, name in enumerate(network.stations)}
        self.numbers: dict[Place, int] = {}
        self.places: list[Place] = []
        self.onward: list[Any] = []  # for each place, once it has been left: its station's index and its edges
        self._search = lru_cache(max(8, STATIONS_REMEMBERED // len(self.stations)))(lambda name: _Search(self, name))

    def plainest(self, origin: str, destination: str) -> tuple[Place, list[Leg]] | None:
        """Where the way starts, and its legs. None if nothing joins the two."""
        with _RESUMING:
            trail = self._search(origin).reach(self.stations[destination])
        if trail is None:
            return None
        legs = []
        while trail is not None:
            trail, leg = trail
            legs.append(leg)
        return legs.pop(), legs[::-1]

    def edge(self, to: Place, leg: Leg, cost: int, first: str, flaws: int = 0, second: str = "") -> Edge:
        """Of ways that cost the same, the plainer has the lesser `first` marks, then `flaws`, then `second` marks."""
        return self.number(to), cost, (to, leg, first, flaws, second)

    def number(self, place: Place) -> int:
        if place not in self.numbers:
            self.numbers[place] = len(self.places)
            self.places.append(place)
            self.onward.append(None)
        return self.numbers[place]

    def leave(self, number: int) -> None:
        station = self.arrival(place := self.places[number])
        self.onward[number] = -1 if station is None else self.stations[station], list(self.edges(place))


class _Search:
    def __init__(self, finder: Finder[Any, Any], origin: str) -> None:
        self.finder = finder
        # An entry is its order, the place, the trail (the trail before it, and a leg) and the place's number.
        self.frontier: list[Any] = [(0, "", 0, "", at, (None, at), finder.number(at)) for at in finder.starts(origin)]
        self.costs: list[int] = []
        self.trails: list[Any] = [None] * (len(finder.stations) + 1)  # the last is for places that are no arrival

    def reach(self, wanted: int) -> Any:
        frontier, costs, trails, onward = self.frontier, self.costs, self.trails, self.finder.onward
        if not frontier:
            return trails[wanted]
        # Asked twice, it will be asked again. If it is sure to be kept, to run on is quicker than to wake it each time.
        to_the_end = bool(costs) and len(trails) ** 2 <= STATIONS_REMEMBERED
        costs += [_UNREACHED] * (len(onward) - len(costs))
        while frontier and (to_the_end or trails[wanted] is None):
            cost, firsts, flaws, seconds, _, trail, place = heappop(frontier)
            if costs[place] == _SETTLED:
                continue
            costs[place] = _SETTLED
            if onward[place] is None:
                self.finder.leave(place)
                costs += [_UNREACHED] * (len(onward) - len(costs))
            station, edges = onward[place]
            if trails[station] is None:
                trails[station] = trail
            for to, more, edge in edges:
                if (total := cost + more) <= costs[to]:
                    costs[to] = total
                    there, leg, first, flaw, second = edge
                    heappush(frontier, (total, firsts + first, flaws + flaw, seconds + second, there, (trail, leg), to))
        if not frontier:
            costs.clear()
        return trails[wanted]


def plainest_ride(
    network: Network,
    origin: str,
    destination: str,
    via: tuple[str, ...] = (),
    *,
    fewest_stops: bool = False,
    hop_by_hop: bool = False,
) -> Route | None:
    """By track and link under no rules: fewest changes and then stops, unless `fewest_stops` comes first.

    Ties go by the stations' names and then the lines', or by both `hop_by_hop`. It may double back to take in `via`.
    """
    make = _rides.__wrapped__ if via else _rides
    found = make(network, via, fewest_stops, hop_by_hop).plainest(origin, destination)
    return (found[0][0], *found[1]) if found else None


@lru_cache(4)
def _rides(
    network: Network, via: tuple[str, ...], fewest_stops: bool, hop_by_hop: bool
) -> Finder[tuple[Hop, int], Hop]:
    station_marks, line_marks = marks(network.stations), marks([*network.lines, LINK])
    change, stop = (1, MAJOR) if fewest_stops else (MAJOR, 1)

    def edges(place: tuple[Hop, int]) -> Iterator[Edge]:
        (here, on), passed = place
        for by, onward in (*network.track[here].items(), (LINK, network.stations[here].links)):
            cost = change * is_change(on, by) + stop * (by != LINK)
            for there in onward:
                hop, first, second = Hop(there, by), station_marks[there], line_marks[by]
                # A ride arrives only by a hop after its last via station.
                to = hop, len(via) + 1 if passed >= len(via) else passed + (there == via[passed])
                yield finder.edge(to, hop, cost, first + second * hop_by_hop, 0, second)

    finder: Finder[tuple[Hop, int], Hop] = Finder(
        network, lambda origin: [(Hop(origin, None), 0)], edges, lambda at: at[0].station if at[1] > len(via) else None
    )
    return finder
