"""How many Moves a station is from where a Dvorak player wants to be."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

from mcref.cards.terms import Terms
from mcref.network import DIRECT

_MOST_REMEMBERED = 200
_remembered: dict[object, Distances] = {}


def distances(terms: Terms, ends: Mapping[str, int]) -> Distances:
    """Many positions differ only in cards that close no way, and those share one search."""
    key = (
        (terms.network, terms.goal, terms.blocks, tuple(ends.items()), bool(terms.no_crossing)),
        (tuple(terms.one_way), tuple(terms.closed_lines), tuple(terms.limits.items())),
        tuple(tuple(area.stations for area in areas) for areas in (terms.closed, terms.no_ending, *terms.direct_moves)),
    )
    if key not in _remembered:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[key] = Distances(terms, ends)
    return _remembered[key]


class Distances:
    """Works back from the ends, each with a head start, only as far as it is asked. The goal counts as open."""

    def __init__(self, terms: Terms, ends: Mapping[str, int]) -> None:
        self.terms = terms
        self.shut = terms.blocks.union(*(area.stations for area in terms.closed))
        self.track_is_clear = not (terms.closed_lines or terms.one_way or terms.no_crossing)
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
        terms, network, shut = self.terms, self.terms.network, self.shut
        if end in shut or (terms.no_ending and not terms.may_end_at(end)):
            return []
        starts = []
        for line in network.track[end]:
            edge = [end]
            for _ in range(terms.limits.get(line, terms.limits[""])[0]):
                edge = [
                    before
                    for after in edge
                    if after not in shut
                    for before in network.track[after][line]
                    if self.track_is_clear or not terms.on_track(before, after, line)
                ]
                edge = list(dict.fromkeys(edge))
                starts += edge
        starts = list(dict.fromkeys([end, *starts]))
        starts += [link for start in starts if start not in shut for link in network.stations[start].links]
        for origins, destinations in terms.direct_moves:
            if end in destinations.stations:
                starts += [o for o in origins.stations - self.found.keys() if not terms.on_track(o, end, DIRECT)]
        return starts
