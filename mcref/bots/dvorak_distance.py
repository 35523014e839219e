"""How many Moves a station is from where a Dvorak player wants to be."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

from mcref.cards.terms import Terms
from mcref.network import DIRECT

_MOST_REMEMBERED = 200
_searches: dict[object, Distances] = {}
_rides: dict[object, dict[str, list[str]]] = {}


def distances(terms: Terms, ends: Mapping[str, int]) -> Distances:
    """Many positions differ only in cards that close no way, and those share one search."""
    track = (
        terms.network,
        bool(terms.no_crossing),
        *map(tuple, (terms.one_way, terms.closed_lines, terms.limits.items())),
    )
    areas = tuple(
        tuple(area.stations for area in each) for each in (terms.closed, terms.no_ending, *terms.direct_moves)
    )
    key = (track, areas, terms.blocks, tuple(ends.items()))
    if key not in _searches:
        if len(_searches) >= _MOST_REMEMBERED:
            _searches.clear()
            _rides.clear()
        _searches[key] = Distances(terms, ends, _rides.setdefault(track, {}))
    return _searches[key]


class Distances:
    """Works back from the ends, each with a head start, only as far as it is asked. The goal counts as open."""

    def __init__(self, terms: Terms, ends: Mapping[str, int], unblocked_rides: dict[str, list[str]]) -> None:
        self.terms = terms
        self.unblocked_rides = unblocked_rides
        self.shut = terms.blocks.union(*(area.stations for area in terms.closed))
        self.found: dict[str, int] = {}
        self.rounds = self._rounds(ends)

    def moves_from(self, station: str) -> int | None:
        while station not in self.found and next(self.rounds, False):
            pass
        return self.found.get(station)

    def _rounds(self, ends: Mapping[str, int]) -> Iterator[bool]:
        reached: list[str] = []
        for moves in count():
            earlier = [start for end in reached for start in self._starts(end)]
            earlier += [end for end, head_start in ends.items() if head_start == moves]
            reached = [station for station in dict.fromkeys(earlier) if station not in self.found]
            self.found.update(dict.fromkeys(reached, moves))
            if not reached and moves >= max(ends.values(), default=0):
                return
            yield True

    def _starts(self, end: str) -> list[str]:
        """The stations from which one plain or direct Move ends here."""
        terms = self.terms
        if end in self.shut or (terms.no_ending and not terms.may_end_at(end)):
            return []
        if end not in self.unblocked_rides:
            self.unblocked_rides[end] = self._rides_to(end, frozenset())
        starts = self.unblocked_rides[end]
        if not self.shut.isdisjoint(starts):
            starts = self._rides_to(end, self.shut)
        for origins, destinations in terms.direct_moves:
            if end in destinations.stations:
                unreached = origins.stations - self.found.keys()
                starts = [*starts, *(origin for origin in unreached if not terms.on_track(origin, end, DIRECT))]
        return starts

    def _rides_to(self, end: str, shut: frozenset[str]) -> list[str]:
        terms, network = self.terms, self.terms.network
        starts = {end: None}
        for line in network.track[end]:
            edge, seen = [end], {end}
            for _ in range(terms.limits.get(line, terms.limits[""])[0]):
                steps = (
                    (before, after) for after in edge if after not in shut for before in network.track[after][line]
                )
                edge = [
                    before for before, after in steps if before not in seen and not terms.on_track(before, after, line)
                ]
                seen.update(edge)
                starts.update(dict.fromkeys(edge))
        return [*starts, *(link for start in starts if start not in shut for link in network.stations[start].links)]
