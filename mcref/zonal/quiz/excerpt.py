"""The part of the map that a question shows.

It holds the best route of every move asked about, and nothing that the map lacks. So a move is legal on the excerpt
exactly when it is legal on the map.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from mcref.game import Verdict
from mcref.network import Hop, Route
from mcref.network.route import OFF_TRACK


class Excerpt(NamedTuple):
    strips: tuple[Route, ...] = ()  # each along one line
    landmarks: frozenset[str] = frozenset()  # where a route starts, ends or changes, or strips join
    off_track: frozenset[str] = frozenset()  # the ends of jumps and links


def excerpt_of(verdicts: Iterable[Verdict]) -> Excerpt:
    routes = [route for verdict in verdicts for route in _routes_told(verdict) if route[1:]]
    track: dict[str, dict[str, dict[str, None]]] = {}
    landmarks, off_track = {route[-1].station for route in routes}, set()
    for here, there in (step for route in routes for step in pairwise(route)):
        if there.by in OFF_TRACK:
            off_track |= {here.station, there.station}
        elif there.by:
            line = track.setdefault(there.by, {})
            line.setdefault(here.station, {})[there.station] = line.setdefault(there.station, {})[here.station] = None
        if here.by != there.by:
            landmarks.add(here.station)
    # In the order of the lines' names, so as not to spell the route out.
    strips = tuple(strip for line in sorted(track) for strip in _trails(line, track[line]))
    ends = {strip[end].station for strip in strips for end in (0, -1)}
    return Excerpt(strips, frozenset(landmarks | ends | off_track), frozenset(off_track))


def _routes_told(verdict: Verdict) -> list[Route]:
    why = verdict.explanation
    return [why.route, why.drawn[0]] if why.drawn else [why.route]


def _trails(line: str, onward: dict[str, dict[str, None]]) -> Iterator[Route]:
    """Covers each step of a line once, and uses `onward` up."""
    while starts := [station for station in onward if onward[station]]:
        trail = [Hop(next((station for station in starts if len(onward[station]) % 2), starts[0]), None)]
        while unused := [there for there in onward[trail[-1].station] if Hop(there, line) not in trail]:
            del onward[trail[-1].station][unused[0]], onward[unused[0]][trail[-1].station]
            trail.append(Hop(unused[0], line))
        yield tuple(trail)
