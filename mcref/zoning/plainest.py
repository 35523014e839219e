"""The route that a verdict shows: fewest actions, then fewest stops, then alphabetical."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from threading import Lock
from typing import Any

from mcref.zoning.search import STRANDED, Attempt, Place, ZonalSearch

STATIONS_REMEMBERED = 200_000  # summed over the searches kept for reuse

# Every referee on one map shares its paused searches, whichever thread it runs in.
_RESUMING = Lock()


class RouteFinder:
    def __init__(self, search: ZonalSearch) -> None:
        self.search = search
        self._explorer = lru_cache(max(8, STATIONS_REMEMBERED // len(search.zones)))(self._new_explorer)

    def plainest(self, origin: str, destination: str, via: Sequence[str] = ()) -> Attempt | None:
        """None if nothing joins the two at all."""
        if via:
            return _Explorer(self.search, origin, via).reach(destination)
        with _RESUMING:
            return self._explorer(origin).reach(destination)

    def _new_explorer(self, origin: str) -> _Explorer:
        return _Explorer(self.search, origin, ())


class _Explorer:
    """Dijkstra's search from one station, paused as soon as the station asked about is settled."""

    def __init__(self, search: ZonalSearch, origin: str, via: Sequence[str]) -> None:
        self.search = search
        self.via = via
        self.arrivals: dict[str, Any] = {}
        # One table of best known costs for each count of via stations passed. A settled place costs -1.
        self.costs: list[dict[Place, int]] = [{} for _ in range(len(via) + 1)]
        # An entry is the order (cost, stations, strandings, lines), then the place, the vias passed and the trail.
        self.frontier: list[Any] = [(0, (), 0, (), start, 0, (None, start)) for start in search.starts(origin)]

    def reach(self, destination: str) -> Attempt | None:
        while destination not in self.arrivals and self.frontier:
            self._settle_next()
        if not self.frontier:
            self.costs = []
        trail = self.arrivals.get(destination)
        if trail is None:
            return None
        legs = []
        while trail[0] is not None:
            trail, leg = trail
            legs.append(leg)
        return Attempt(trail[1], legs[::-1])

    def _settle_next(self) -> None:
        cost, stations, strandings, lines, place, passed, trail = heappop(self.frontier)
        if self.costs[passed].get(place) == -1:
            return
        self.costs[passed][place] = -1
        if passed == len(self.via):
            self.arrivals.setdefault(place[0], trail)
        elif stations and place[0] == self.via[passed]:
            passed += 1
        strandings += place[1] == STRANDED
        costs = self.costs[passed]
        for leg in self.search.legs(place):
            to, by, actions, stops = leg
            total = cost + (actions << 20) + stops
            if total <= costs.get(to, total):
                costs[to] = total
                entry = (total, (*stations, to[0]), strandings, (*lines, by), to, passed, (trail, leg))
                heappush(self.frontier, entry)
