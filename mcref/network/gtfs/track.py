"""A line's track, from the orders in which its trains call."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import networkx

from mcref.network.geometry import Point
from mcref.network.gtfs.lines import Pattern

# How much longer than a step the way round by other stations may be, for the step to be only skipping them.
DETOUR_THAT_A_TRAIN_MAKES = 4.0
DETOUR_THAT_NO_TRAIN_MAKES = 1.3


def lay_track(patterns: Sequence[Pattern], points: Mapping[int, Point]) -> tuple[networkx.Graph[int], int]:
    """The line's steps, and how many were dropped for only skipping stations.

    The way round must avoid every station at which the step's own trains call. That is what keeps loops: a train
    that closes one calls at the stations on the other side of it too.
    """
    located = all(place in points for pattern in patterns for place in pattern)
    track: networkx.Graph[int] = networkx.Graph()
    users: dict[frozenset[int], set[int]] = {}
    lengths: dict[frozenset[int], float] = {}
    trains_at: dict[int, set[int]] = {}
    for number, pattern in enumerate(patterns):
        for place in pattern:
            trains_at.setdefault(place, set()).add(number)
        for a, b in pairwise(pattern):
            users.setdefault(frozenset((a, b)), set()).add(number)
            lengths[frozenset((a, b))] = max(math.dist(points[a], points[b]), 0.001) if located else 1
            track.add_edge(a, b, length=lengths[frozenset((a, b))])
    dropped = 0
    # A step that is the only way between its ends skips nothing.
    on_loops = {frozenset(step) for chain in networkx.chain_decomposition(track) for step in chain}
    for step in sorted(on_loops, key=lambda step: (-lengths[step], sorted(step))):
        (a, b), length = sorted(step), lengths[step]
        own = users[step]
        if (trains_at[a] & trains_at[b]) - own:
            longest = length * DETOUR_THAT_A_TRAIN_MAKES if located else math.inf
        else:
            longest = length * DETOUR_THAT_NO_TRAIN_MAKES if located else 0
        avoided = {place for number in own for place in patterns[number]} - step
        others = networkx.restricted_view(track, avoided, [(a, b)])
        if b in networkx.single_source_dijkstra_path_length(others, a, longest, "length"):
            track.remove_edge(a, b)
            dropped += 1
    return track, dropped


def runs_of(steps: Sequence[tuple[str, str]]) -> list[tuple[str, ...]]:
    """Each step once, in runs that read well: the longest first, then the branches."""
    left: networkx.Graph[str] = networkx.Graph(sorted(tuple(sorted(step)) for step in steps))
    runs = []
    while left:
        start = _furthest(left, min(left))[-1]
        run = _furthest(left, start)
        left.remove_edges_from(pairwise(run))
        for _ in range(2):
            while run[0] != run[-1] and (onward := min(left[run[-1]], default=None)) is not None:
                left.remove_edge(run[-1], onward)
                run.append(onward)
            run.reverse()
        left.remove_nodes_from([station for station in set(run) if not left[station]])
        runs.append(min(tuple(run), tuple(reversed(run))))
    return sorted(runs, key=lambda run: (-len(run), run))


def _furthest(graph: networkx.Graph[str], start: str) -> list[str]:
    paths = networkx.single_source_shortest_path(graph, start)
    return list(max(paths.values(), key=lambda path: (len(path), path[-1])))


def find_ring(lines: Iterable[tuple[networkx.Graph[int], Sequence[Pattern]]], points: Mapping[int, Point]) -> list[int]:
    """The widest loop that trains go round and that makes up most of its line, clockwise. Empty if there is none."""
    best: tuple[float, list[int]] = (0, [])
    for track, patterns in lines:
        loops = networkx.cycle_basis(track)
        if len(loops) != 1 or len(loop := loops[0]) <= max(3, len(track) / 2) or not points.keys() >= set(loop):
            continue
        if len(loop) == len(track) or any(map(set(loop).issubset, patterns)):
            corners = [points[place] for place in (*loop, loop[0])]
            area = sum((bx - ax) * (by + ay) for (ax, ay), (bx, by) in pairwise(corners)) / 2
            if abs(area) > 0.01:
                best = max(best, (abs(area), loop if area > 0 else loop[::-1]))
    return best[1]
