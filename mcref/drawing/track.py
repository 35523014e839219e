"""The course of every step on the page, the order of the lines that share it, and each station's size."""

import cmath
from collections.abc import Iterator
from functools import cache, cmp_to_key, partial

import shapely

from mcref.drawing.shapes import pairs, points_of, rounded
from mcref.network import Network
from mcref.network.diagram import Diagram

SQUARE = 20.0  # of the grid, in the picture's pixels
STRAND = 7.0  # the width that one line takes on shared track
STOP, INTERCHANGE = 7.5, 10.0  # radii
_WIDEST_BUNDLE = 5 * STRAND  # past this, strands get thinner
_FURTHEST_PARTING = 60


class Track:
    def __init__(self, network: Network, diagram: Diagram) -> None:
        self.network = network
        self.diagram = diagram
        self.course = cache(self._course)
        self.points = {name: diagram.points[name] * SQUARE for name in network.stations}
        self.radii = {
            name: INTERCHANGE if station.interchange else STOP + 1.4 * station.main_line
            for name, station in network.stations.items()
        }
        for step in network.steps:
            for name in step:
                self.radii[name] = max(self.radii[name], self.width(*step) / 2 + 3)

    def _course(self, a: str, b: str) -> list[complex]:
        return rounded([point * SQUARE for point in self.diagram.path(a, b)], 0.8 * SQUARE)

    def width(self, a: str, b: str) -> float:
        return min(max(len(self.network.steps[min(a, b), max(a, b)]), 1) * STRAND, _WIDEST_BUNDLE)

    def strands(self) -> Iterator[tuple[str, list[complex], float]]:
        """Each line of each step, with its own course and width, side by side."""
        for (a, b), shared in self.network.steps.items():
            middle = shapely.LineString(pairs(self.course(a, b)))
            for place, line in enumerate(sorted(shared, key=cmp_to_key(partial(self._side, a, b)))):
                each = self.width(a, b) / len(shared)
                aside = (place - (len(shared) - 1) / 2) * each
                yield line, points_of(middle.offset_curve(aside, join_style="mitre") if aside else middle), each

    def _side(self, a: str, b: str, first: str, second: str) -> int:
        """Negative if the first line runs on the left from a to b, which it does if it turns off to the left."""
        ahead, behind = self._parting(a, b, first, second), self._parting(b, a, first, second)
        # Every step of a shared stretch must agree, so the stretch's own ends decide which is asked.
        if ahead[0] and (not behind[0] or ahead[1] < behind[1]):
            return ahead[0]
        if behind[0]:
            return -behind[0]
        return -1 if (first < second) == (ahead[1] < behind[1]) else 1

    def _parting(self, a: str, b: str, first: str, second: str) -> tuple[int, str]:
        """Which way the first line turns from the second beyond this step, and at what station."""
        for _ in range(_FURTHEST_PARTING):
            ways = [[other for other in self.network.track[b][line] if other != a] for line in (first, second)]
            together = [other for other in ways[0] if other in ways[1]]
            if not together:
                turns = [cmath.phase(self._leaving(b, way[0]) / -self._leaving(b, a)) if way else 0 for way in ways]
                return (turns[0] > turns[1]) - (turns[0] < turns[1]), b
            a, b = b, together[0]
        return 0, b

    def _leaving(self, here: str, there: str) -> complex:
        start, second, *_ = self.diagram.path(here, there)
        return second - start or 1
