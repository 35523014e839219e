"""The plainest routes from a station, under limits on stops, lines and corners."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from mcref.network import LINK, Hop, Network, Route
from mcref.network.plainest import plainest_ride
from mcref.network.route import is_change

Barrier = Callable[[str, str, str], object]
"""From a hop's two ends and its line to whatever stops it; None if nothing does."""


class Way(NamedTuple):
    """One way of travelling. `card` is the card that allows it, if it takes one."""

    stops: int | None
    changes: bool = False
    lines: Collection[str] | None = None
    straight: bool = False
    card: str = ""


class Trip(NamedTuple):
    """Trips sort with the plainest first."""

    changes: int
    stops: int
    route: Route
    card: str = ""


class Search:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._sectors: dict[tuple[str, str], int] = {}

    def trips(self, origin: str, way: Way, barrier: Barrier | None = None, via: Sequence[str] = ()) -> dict[str, Trip]:
        """The plainest trip to each station in reach. None of them visits a station twice."""
        found: dict[str, Trip] = {}
        for trip in self._walk(origin, way, barrier, via):
            found.setdefault(trip.route[-1].station, trip)
        return found

    def nearest(self, origin: str, destination: str, via: Sequence[str], fewest_stops: bool) -> Trip | None:
        """The plainest trip under no rules at all, which may have to double back to take in `via`."""
        route = plainest_ride(self.network, origin, destination, tuple(via), fewest_stops=fewest_stops, hop_by_hop=True)
        if route is None:
            return None
        lines = [by for _, by in route[1:]]
        changes = sum(is_change(on, by) for on, by in pairwise(lines))
        return Trip(changes, len(lines) - lines.count(LINK), route)

    def _walk(self, origin: str, way: Way, barrier: Barrier | None, via: Sequence[str]) -> Iterator[Trip]:
        """Dijkstra's search, where each trip carries its room to go on as a set of bits.

        Under a stop limit a bit is a stop still to spend. On a straight run it is a sector of the compass that
        holds every step so far. A later trip to the same place goes on only with the bits that are new there,
        so the routes are never walked apart.
        """
        track, stations, all_passed = self.network.track, self.network.stations, len(via) + 1
        room = -1 if way.stops is None else (2 << way.stops) - 1
        # With `via`, a good route may be shut out by a plainer one that has used up a station it needs.
        by_history = bool(via) and way.stops is not None
        queue: list[tuple[int, int, Route, int, int]] = [(0, 0, (Hop(origin, None),), 0, room)]
        settled: dict[object, int] = {}
        while queue:
            changes, stops, route, passed, room = heappop(queue)
            here, line = route[-1]
            visited = frozenset(hop.station for hop in route) if via else (origin,)
            place = (here, line, passed, visited if by_history else None)
            room &= ~settled.get(place, 0)
            if not room:
                continue
            settled[place] = settled.get(place, 0) | room
            if passed == all_passed:
                yield Trip(changes, stops, route, way.card)
            for by, onward in (*track[here].items(), (LINK, stations[here].links)):
                is_link = by == LINK
                changing = is_change(line, by)
                if (changing and not way.changes) or not (is_link or way.lines is None or by in way.lines):
                    continue
                for there in onward:
                    left = room if is_link else room & self._sector_bits(here, there) if way.straight else room >> 1
                    if not left or there in visited or (barrier and barrier(here, there, by)):
                        continue
                    now_passed = all_passed if passed >= len(via) else passed + (there == via[passed])
                    if left & ~settled.get((there, by, now_passed, None), 0):
                        cost = (changes + changing, stops + (not is_link))
                        heappush(queue, (*cost, (*route, Hop(there, by)), now_passed, left))

    def corner(self, route: Route) -> tuple[int, int, float] | None:
        """The first hop that turns a corner, the hop (perhaps itself) that it does so with, and the angle."""
        geometry = self.network.geometry
        pieces: list[tuple[int, float]] = []
        for index, (before, hop) in enumerate(pairwise(route), 1):
            for bearing in geometry.course(before.station, hop.station) if hop.by != LINK else ():
                turns = [(abs((bearing - other + 180) % 360 - 180), earlier) for earlier, other in pieces]
                angle, earlier = max(turns, default=(0, 0))
                if angle >= geometry.corner_degrees:
                    return index, earlier, angle
                pieces.append((index, bearing))
        return None

    @cached_property
    def _sector_starts(self) -> list[float]:
        """Any straight run fits the sector that starts at the bearing of one of its own pieces."""
        steps = {(a, b) for a, lines in self.network.track.items() for onward in lines.values() for b in onward}
        return sorted({bearing for step in steps for bearing in self.network.geometry.course(*step)})

    def _sector_bits(self, a: str, b: str) -> int:
        """A bit for each sector that holds all of this step."""
        if (a, b) not in self._sectors:
            geometry, starts, bits = self.network.geometry, self._sector_starts, -1
            for bearing in geometry.course(a, b):
                low, high = (bisect_right(starts, end) for end in ((bearing - geometry.corner_degrees) % 360, bearing))
                bits &= (1 << high) - (1 << low) + ((1 << len(starts)) - 1 if bearing < geometry.corner_degrees else 0)
            self._sectors[a, b] = bits
        return self._sectors[a, b]
