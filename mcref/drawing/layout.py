"""Stations on the page: geographic positions, density equalising to enlarge the centre, then stress relaxation.

The equalising flow is smooth, so stations keep their order along a line and their side of other track.
"""

from __future__ import annotations

import cmath
import math
import random
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mcref.drawing.geometry import Box, Grid, dot, share_along, unit
from mcref.network import Network
from mcref.network.geometry import project

_ROUNDS = 30
_MOST_LANDMARK_PAIRS = 40_000
_NEARBY_STOPS = 3


def ground_points(network: Network) -> dict[str, complex]:
    """North is up. The unit is arbitrary."""
    known = {name: station.position for name, station in network.stations.items() if station.position}
    points: dict[str, complex] = {}
    if known:
        middle = statistics.median(latitude for latitude, _ in known.values())
        points = {name: complex(*project(position, middle)).conjugate() for name, position in known.items()}
    return points if len(points) == len(network.stations) else _completed(network, points)


def _completed(network: Network, fixed: Mapping[str, complex]) -> dict[str, complex]:
    """Moves the stations with no position until distances on the page match distances along the track."""
    import networkx

    graph, chance = network.graph, random.Random(0)
    steps = [abs(fixed[a] - fixed[b]) for a, b in graph.edges if a in fixed and b in fixed]
    step = statistics.median(steps or [1]) or 1
    centre = sum(fixed.values()) / max(len(fixed), 1)
    loose = [name for name in network.stations if name not in fixed]
    points = {name: fixed.get(name, centre + cmath.rect(step, chance.uniform(0, 7))) for name in network.stations}

    pairs = [
        (name, other, stops)
        for name in loose
        for other, stops in networkx.single_source_shortest_path_length(graph, name, _NEARBY_STOPS).items()
        if other in fixed or name < other
    ]
    # A few landmarks stand in for all the distant pairs.
    for landmark in chance.sample(list(points), min(len(points), max(_MOST_LANDMARK_PAIRS // len(loose), 8))):
        reached = networkx.single_source_shortest_path_length(graph, landmark)
        apart = max(reached.values()) + _NEARBY_STOPS + 1
        far = [(name, landmark, reached.get(name, apart)) for name in loose]
        pairs += [pair for pair in far if pair[2] > _NEARBY_STOPS]

    longest = max(stops for _, _, stops in pairs)
    for done in range(_ROUNDS):
        heat = longest**2 * (0.1 / longest**2) ** (done / (_ROUNDS - 1))
        chance.shuffle(pairs)
        for a, b, stops in pairs:
            gap = points[b] - points[a] or step
            pull = gap * (1 - stops * step / abs(gap)) * min(heat / stops**2, 1) / 2
            points[a] += pull
            if b not in fixed:
                points[b] -= pull
    if fixed:
        return points
    # With no north to keep, lay the long axis down the page, where names fit beside the track.
    mean = sum(points.values()) / len(points)
    turn = cmath.rect(1, (cmath.pi - cmath.phase(sum((point - mean) ** 2 for point in points.values()))) / 2)
    return {name: point * turn for name, point in points.items()}


_MOST_PAIRS = 150_000  # past this, springs that stand close together are taken as one
_FEWEST_SPRINGS = 50


def equalise_density(points: Sequence[complex], areas: Sequence[float], softness: float, rounds: int) -> list[complex]:
    """Each point gains its area, spread over about `softness` in every direction."""
    moved = list(points)
    for _ in range(rounds):
        springs, spread = _springs(moved, areas, softness)
        flows, blur = [(place, area / (2 * math.pi * rounds)) for place, area in springs], spread**2
        moved = [
            point + sum([(gap := point - place) * (flow / (abs(gap) ** 2 + blur)) for place, flow in flows])
            for point in moved
        ]
    return moved


def _springs(points: list[complex], areas: Sequence[float], spread: float) -> tuple[list[tuple[complex, float]], float]:
    singles = [(point, area) for point, area in zip(points, areas, strict=True) if area]
    while True:
        grid = Grid[tuple[complex, float]](spread)
        for spring in singles:
            grid.put(spring[0], spring)
        if len(grid.cells) <= max(_MOST_PAIRS // len(points), _FEWEST_SPRINGS):
            break
        spread *= 1.25
    cells = [(cell, sum(area for _, area in cell)) for cell in grid.cells.values()]
    return [(sum(point * area for point, area in cell) / total, total) for cell, total in cells], spread


STEP = 50.0  # the usual length of a step, in the picture's pixels
_LEAST_STEP = 31.0
_STATION_GAP = 56.0  # between stations that no step joins
_TRACK_GAP = 38.0  # between a station and track that passes it by
_SHRINK = 0.6  # the lie of the land is kept at this scale, and room is added to it
_ROOM = 1900.0  # the area added for each arm of track at a station
_USUAL_NAME = 50.0  # maps with wider names are given more
_MORE_ROOM = 7000.0
_WIDENING = 1.25  # names are wider than they are tall
_WORK = 60_000  # stations times rounds: a large map has fewer rounds
_ROUNDS_A_SURVEY = 6
_MOMENTUM = 0.8
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Layout(NamedTuple):
    points: dict[str, complex]
    bypasses: frozenset[frozenset[str]]  # steps that run past other stations, as a fast line's do

    def with_room_at(self, crowded: Mapping[str, float]) -> Layout:
        """The same layout, spread round these stations, each by as much as it asks."""
        areas = [_MORE_ROOM * crowded.get(name, 0) for name in self.points]
        spread = equalise_density(list(self.points.values()), areas, 0.8 * STEP, 2)
        return self._replace(points=dict(zip(self.points, spread, strict=True)))


def lay_out(network: Network, name_widths: Mapping[str, float], generosity: float = 1) -> Layout:
    names = list(network.stations)
    number = {name: index for index, name in enumerate(names)}
    neighbours = [[number[other] for other in network.adjacent(name)] for name in names]
    steps = [(a, b) for a, others in enumerate(neighbours) for b in others if a < b]
    ground = ground_points(network)
    weights = [len(others) ** 2 for others in neighbours]
    points = _enlarge_centre(_parted([ground[name] for name in names]), weights, steps)
    bypasses = {step for step in steps if _is_bypass(step, points, neighbours)}
    widths = [name_widths[name] for name in names]
    room = _ROOM * generosity * max(statistics.mean(widths) / _USUAL_NAME, 1) ** 1.5
    areas = [room * min(len(others), 6) for others in neighbours]
    bearings = {(a, b): unit(points[b] - points[a]) for a, b in steps if (a, b) not in bypasses}
    points = equalise_density([point * _SHRINK for point in points], areas, 0.7 * STEP, 6)
    points = [complex(point.real * _WIDENING, point.imag) for point in points]
    easing = _Easing(points, bearings, widths)
    easing.run(max(18, min(60, _WORK // len(names))))
    return Layout(
        dict(zip(names, points, strict=True)), frozenset(frozenset((names[a], names[b])) for a, b in bypasses)
    )


def _parted(points: Sequence[complex]) -> list[complex]:
    """Stations given the very same position are set round it in a spiral."""
    earlier: dict[complex, int] = {}
    parted = []
    for point in points:
        count = earlier[point] = earlier.get(point, -1) + 1
        parted.append(point + cmath.rect(0.05 * math.sqrt(count), count * _GOLDEN_ANGLE))
    return parted


def _enlarge_centre(points: list[complex], weights: list[int], steps: list[tuple[int, int]]) -> list[complex]:
    """A lens over the busiest part, as strong as the steps there are shorter than those further out."""
    weighted = [point for point, weight in zip(points, weights, strict=True) for _ in range(min(weight, 36))]
    centre = complex(statistics.median(p.real for p in weighted), statistics.median(p.imag for p in weighted))
    radii = sorted(abs(point - centre) for point in points)

    def through(lens: float) -> tuple[float, list[complex]]:
        seen = [unit(point - centre) * math.asinh(abs(point - centre) / lens) for point in points]
        lengths = [abs(seen[a] - seen[b]) or 1e-9 for a, b in steps]
        scale = STEP / statistics.median(lengths)
        return statistics.pvariance([math.log(length) for length in lengths]), [point * scale for point in seen]

    middle = radii[len(radii) // 2] or 1
    seen = min((through(middle * share) for share in (0.35, 0.5, 0.8, 1.5, 4)), key=lambda tried: tried[0])[1]
    # One mistyped position must not leave the rest as a speck in a corner.
    reach = 3 * sorted(map(abs, seen))[int(0.9 * (len(seen) - 1))] + 4 * STEP
    seen = [point if abs(point) < reach else unit(point) * (reach + math.log(abs(point) / reach)) for point in seen]
    # Nor may short steps in a huddle make the page too small for every name, or long ones make it vast.
    spread = statistics.median(map(abs, seen)) or 1
    fitting = min(max(spread, 0.5 * STEP * math.sqrt(len(seen))), 1.5 * STEP * len(seen) ** 0.75)
    return [point * fitting / spread for point in seen]


def _is_bypass(step: tuple[int, int], points: Sequence[complex], neighbours: Sequence[Sequence[int]]) -> bool:
    """Whether shorter steps join the same two stations by nearly as short a way."""
    start, end = step
    direct = abs(points[start] - points[end])
    reached, pending = {start: 0.0}, [start]
    for here in pending:
        for there in neighbours[here]:
            leg = abs(points[there] - points[here])
            so_far = reached[here] + leg
            if leg < 0.95 * direct and so_far + abs(points[end] - points[there]) < 1.1 * direct:
                if there == end:
                    return True
                if there not in reached and len(pending) < 40:
                    reached[there] = so_far
                    pending.append(there)
    return False


class _Easing:
    """Nudges the points, in place, towards straight and even runs of track with room between them."""

    def __init__(
        self, points: list[complex], bearings: Mapping[tuple[int, int], complex], widths: Sequence[float]
    ) -> None:
        self.points = points
        self.steps = steps = list(bearings)
        self.joined = {*steps, *((b, a) for a, b in steps)}
        arms: list[list[int]] = [[] for _ in points]
        for a, b in sorted(self.joined):
            arms[a].append(b)
        self.runs = [(arm[0], middle, arm[1]) for middle, arm in enumerate(arms) if len(arm) == 2]
        self.passed: dict[tuple[int, int, int], complex] = {}  # the side of a step that a station must stay on
        self.springs = []
        for a, b in steps:
            gap = points[b] - points[a]
            bearing = bearings[a, b]
            # Names along level track sit side by side, and along upright track one above another.
            level = max(0.7 * (widths[a] + widths[b]) / 2 + 8, 0.9 * STEP)
            least = _LEAST_STEP + (level - _LEAST_STEP) * bearing.real**4
            least += 2.5 * min(max(len(arms[a]) + len(arms[b]) - 4, 0), 8)
            self.springs.append((a, b, bearing, least, least * max(abs(gap) / STEP, 1) ** 0.8))

    def run(self, rounds: int) -> None:
        points = self.points
        before = list(points)
        for done in range(rounds):
            # Momentum carries the push of a crowded centre out to the rim in few rounds. It dies away at the end.
            momentum = _MOMENTUM * min(1, 4 * (1 - done / rounds))
            before, points[:] = list(points), [p + (p - was) * momentum for p, was in zip(points, before, strict=True)]
            if done % _ROUNDS_A_SURVEY == 0:
                self._survey()
            self._keep_bearings()
            self._straighten()
            self._make_room()
        self._survey()
        self._make_room()
        # Stations have the last word, where they and the track cannot both be satisfied.
        self.passed = {}
        for _ in range(4):
            self._make_room()

    def _survey(self) -> None:
        points, grid = self.points, Grid[int](1.3 * _STATION_GAP)
        self.crowded = [(a, b, _LEAST_STEP) for a, b in self.steps]
        for a, point in enumerate(points):
            self.crowded += [
                (a, b, _STATION_GAP)
                for b in grid.within(point, grid.cell)
                if abs(points[b] - point) < grid.cell and (a, b) not in self.joined
            ]
            grid.put(point, a)
        sides, self.passed = self.passed, {}
        for a, b in self.steps:
            start, end = points[a], points[b]
            if start != end and abs(end - start) < 12 * STEP:
                for station in grid.near(Box.around((start, end)).grown(_TRACK_GAP)):
                    place = (points[station] - start) / (end - start)
                    beside = 0 < place.real < 1 and abs(place.imag * (end - start)) < 1.5 * _TRACK_GAP
                    if beside and station not in (a, b):
                        self.passed[station, a, b] = sides.get((station, a, b), 1j if place.imag > 0 else -1j)

    def _keep_bearings(self) -> None:
        points = self.points
        for a, b, bearing, least, natural in self.springs:
            gap = (points[b] - points[a]) / bearing
            length = gap.real
            stretch = 0.5 * (length - least) if length < least else 0.02 * (length - natural)
            pull = complex(stretch, 0.12 * gap.imag) * bearing
            points[a] += pull
            points[b] -= pull

    def _straighten(self) -> None:
        points = self.points
        for a, middle, b in self.runs:
            if dot(points[a] - points[middle], points[b] - points[middle]) < 0:
                pull = ((points[a] + points[b]) / 2 - points[middle]) * 0.2
                points[middle] += pull
                points[a] -= pull / 2
                points[b] -= pull / 2

    def _make_room(self) -> None:
        points = self.points
        for a, b, least in self.crowded:
            gap = points[b] - points[a]
            if abs(gap) < least:
                push = (unit(gap) * least - gap) * 0.4
                points[a] -= push
                points[b] += push
        for (station, a, b), side in self.passed.items():
            share = share_along(points[station], points[a], points[b])
            gap = points[station] - points[a] - (points[b] - points[a]) * share
            if abs(gap) < _TRACK_GAP and 0 < share < 1:
                push = (unit(points[b] - points[a]) * side * _TRACK_GAP - gap) * 0.25
                points[station] += push
                points[a] -= push * (1 - share)
                points[b] -= push * share
