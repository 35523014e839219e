"""The curve of every step, the order of the lines that share it, and the size of each station's symbol."""

import cmath
from functools import cmp_to_key, partial

from mcref.drawing.geometry import Curve, Grid, dot, unit
from mcref.drawing.layout import Layout
from mcref.network import Network

STRAND = 4.6  # the width that one line takes on shared track
_WIDEST_BUNDLE = 8 * STRAND  # past this, strands get thinner
_BOWS = (0, 14, -14, 24, -24, 36, -36, 50, -50, 68, -68, 90, -90)
_FURTHEST_PARTING = 60

Step = tuple[str, str]


class Track:
    def __init__(self, network: Network, layout: Layout) -> None:
        self.network = network
        self.points = layout.points
        self.bypasses = layout.bypasses
        self.arms: dict[str, dict[str, list[str]]] = {name: {} for name in network.stations}
        for name, lines in network.track.items():
            for line, onward in lines.items():
                for other in onward:
                    self.arms[name].setdefault(other, []).append(line)
        self.radii = {name: self._radius(name) for name in network.stations}
        self.curves = {(a, b): self._smooth(a, b) for a, arms in self.arms.items() for b in arms if a < b}
        self._steer_clear()

    def curve(self, a: str, b: str) -> Curve | None:
        """From a to b, if a step joins them."""
        return self.curves.get((a, b)) or ((back := self.curves.get((b, a))) and back.reversed())

    def width(self, a: str, b: str) -> float:
        return min(len(self.arms[a][b]) * STRAND, _WIDEST_BUNDLE)

    def strands(self, a: str, b: str) -> list[tuple[str, Curve, float]]:
        """Each line of a step, with its own curve and width, side by side."""
        lines = sorted(self.arms[a][b], key=cmp_to_key(partial(self._side, a, b)))
        each = self.width(a, b) / len(lines)
        middle = (len(lines) - 1) / 2
        return [(line, self.curves[a, b].shifted((place - middle) * each), each) for place, line in enumerate(lines)]

    def _radius(self, name: str) -> float:
        station = self.network.stations[name]
        if not station.interchange:
            return 6.5 if station.main_line else 4.8
        return max(7.5, *(self.width(name, other) / 2 + 2 for other in self.arms[name]))

    def _smooth(self, a: str, b: str) -> Curve:
        start, end = self.points[a], self.points[b]
        reach = abs(end - start) / 3
        return Curve(start, start + self._heading(a, b) * reach, end + self._heading(b, a) * reach, end)

    def _heading(self, here: str, there: str) -> complex:
        """The way that track leaves a station, so that it flows on from the step before."""
        point, lines = self.points[here], set(self.arms[here][there])
        onward = self.points[there] - point
        behind = [
            (len(lines.intersection(shared)), dot(unit(onward), unit(arriving)), other)
            for other, shared in self.arms[here].items()
            if dot(unit(onward), unit(arriving := point - self.points[other])) > -0.15 and lines.intersection(shared)
        ]
        if not behind or frozenset((here, there)) in self.bypasses:
            return unit(onward)
        arriving = point - self.points[max(behind)[2]]
        # The longer step bends less.
        return unit(unit(onward) * abs(onward) ** 0.5 + unit(arriving) * abs(arriving) ** 0.5)

    def _steer_clear(self) -> None:
        """Bows any step that would run through a station where it does not stop."""
        stations = Grid[str](40)
        for name, point in self.points.items():
            stations.put(point, name)

        def grazing(step: Step, curve: Curve, room: float) -> float:
            room += self.width(*step) / 2
            return sum(
                max(self.radii[name] + room - abs(self.points[name] - point), 0) ** 2
                for point in curve.points(10, most=60)
                for name in stations.within(point, room + 12)
                if name not in step
            )

        for step, curve in self.curves.items():
            if frozenset(step) in self.bypasses or grazing(step, curve, 4):
                best = None
                for bow in _BOWS:
                    bowed = _bowed(curve, bow)
                    cost = grazing(step, bowed, 10) + abs(bow)
                    if best is None or cost < best:
                        best, self.curves[step] = cost, bowed
                    if best <= abs(bow):
                        break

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
                heading = unit(self.points[b] - self.points[a])
                turns = [cmath.phase((self.points[way[0]] - self.points[b]) / heading) if way else 0 for way in ways]
                return (turns[0] > turns[1]) - (turns[0] < turns[1]), b
            a, b = b, together[0]
        return 0, b


def _bowed(curve: Curve, bow: float) -> Curve:
    if not bow:
        return curve
    chord = curve.end - curve.start
    aside = unit(chord) * 1j * bow
    return Curve(curve.start, curve.start + chord / 5 + aside, curve.end - chord / 5 + aside, curve.end)
