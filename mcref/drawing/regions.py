"""Zones and the river. A map says only which side each station is on, so their outlines are fitted to that."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from mcref.drawing.plane import Box

_FINEST_CELL = 20.0
_MOST_CELLS = 90_000
_MANY_SAMPLES = 1_500  # these are fitted less closely, and so more names carry their zone
_FAR_BELOW = -1e6

Crossing = tuple[int, int, bool]  # the column and row of a lattice point, and whether the edge runs down from it


class Sample(NamedTuple):
    """The surface should pass between `low` and `high` here."""

    point: complex
    low: float
    high: float


class Surface:
    """A smooth height over the page, fitted coarsely at first and then ever more finely."""

    def __init__(self, samples: Sequence[Sample], page: Box) -> None:
        finest = max(_FINEST_CELL, math.sqrt(page.width * page.height / _MOST_CELLS))
        halvings = max(math.ceil(math.log2(max(page.width, page.height) / finest)) - 1, 1)
        self.cell = finest * 2**halvings
        self.page = page.grown(2 * finest)
        samples = [*samples, *_in_open_country(samples, page)]
        mean = sum(sample.low + sample.high for sample in samples) / 2 / len(samples)
        columns, rows = self._size()
        self.heights = [[mean] * columns for _ in range(rows)]
        for _ in range(halvings):
            for _ in range(3 if len(samples) < _MANY_SAMPLES else 1):
                self._fit(samples)
            self._halve()
        self._fit(samples)

    def _size(self) -> tuple[int, int]:
        return int(self.page.width / self.cell) + 2, int(self.page.height / self.cell) + 2

    def _locate(self, point: complex) -> tuple[int, int, float, float]:
        column, across = divmod((point.real - self.page.left) / self.cell, 1)
        row, down = divmod((point.imag - self.page.top) / self.cell, 1)
        return int(column), int(row), across, down

    def at(self, point: complex) -> float:
        column, row, across, down = self._locate(point)
        upper, lower = self.heights[row], self.heights[row + 1]
        left, right = (upper[c] + (lower[c] - upper[c]) * down for c in (column, column + 1))
        return left + (right - left) * across

    def _fit(self, samples: Sequence[Sample]) -> None:
        pulls: dict[tuple[int, int], complex] = {}  # the weighted error, and as the imaginary part the weight
        for point, low, high in samples:
            height = self.at(point)
            error = complex(min(max(height, low), high) - height, 1)
            column, row, across, down = self._locate(point)
            for c, share in ((column, 1 - across), (column + 1, across)):
                for r, weight in ((row, share * (1 - down)), (row + 1, share * down)):
                    pulls[c, r] = pulls.get((c, r), 0) + error * weight
        for (column, row), pull in pulls.items():
            self.heights[row][column] += pull.real / (pull.imag + 0.1)

    def _halve(self) -> None:
        self.cell /= 2
        columns, rows = self._size()
        wider = [_doubled(row)[:columns] for row in self.heights]
        taller = [_doubled(column)[:rows] for column in zip(*wider, strict=True)]
        self.heights = [list(row) for row in zip(*taller, strict=True)]

    def outlines(self, level: float) -> list[list[complex]]:
        return _outlines(self.heights, self.page.corners[0], self.cell, level)


def coast(points: Collection[complex], reach: float) -> list[list[complex]]:
    """Smooth loops round the points, about that far out. There are no lakes."""
    page, cell = Box.around(points).grown(3 * reach), reach / 2
    heights = [[0.0] * (int(page.width / cell) + 2) for _ in range(int(page.height / cell) + 2)]
    for point in points:
        place = (point - page.corners[0]) / cell
        for column, row in product(*(range(int(middle) - 4, int(middle) + 6) for middle in (place.real, place.imag))):
            heights[row][column] += math.exp(-(abs(complex(column, row) - place) ** 2) / 4)
    loops = _outlines(heights, page.corners[0], cell, 0.55)
    return [loop for loop in loops if sum((a.conjugate() * b).imag for a, b in pairwise([*loop, loop[0]])) > 0]


def _outlines(heights: list[list[float]], corner: complex, cell: float, level: float) -> list[list[complex]]:
    """Closed loops round all ground above this level. They close beyond the edge of the page."""
    rim = [_FAR_BELOW] * (len(heights[0]) + 2)
    heights = [rim, *([_FAR_BELOW, *row, _FAR_BELOW] for row in heights), rim]
    # A row of the lattice is one integer with a bit for each point, so whole rows are compared at once.
    above = [int("".join(["1" if height > level else "0" for height in reversed(row)]), 2) for row in heights]
    onward: dict[Crossing, Crossing] = {}
    for row, (upper, lower) in enumerate(pairwise(above)):
        mixed = (upper ^ lower) | (upper ^ upper >> 1) | (lower ^ lower >> 1)
        while mixed:
            column = mixed.bit_length() - 1
            mixed ^= 1 << column
            corners = [upper >> column & 1, upper >> column + 1 & 1, lower >> column + 1 & 1, lower >> column & 1]
            edges = [(column, row, False), (column + 1, row, True), (column, row + 1, False), (column, row, True)]
            for side in range(4):
                if corners[side] > corners[(side + 1) % 4]:
                    back = next(s % 4 for s in range(side + 1, side + 4) if corners[(s + 1) % 4])
                    onward[edges[side]] = edges[back]

    def place(column: int, row: int, down: bool) -> complex:
        first, second = heights[row][column], heights[row + down][column + (not down)]
        share = (level - first) / (second - first)
        return corner + (complex(column - 1, row - 1) + share * (1j if down else 1)) * cell

    loops = []
    while onward:
        crossing, loop = next(iter(onward)), []
        while crossing in onward:
            loop.append(place(*crossing))
            crossing = onward.pop(crossing)
        loops.append(loop)
    return loops


def _in_open_country(samples: Sequence[Sample], page: Box) -> Iterator[Sample]:
    """Far from every sample the surface follows the nearest few, where it would otherwise run wild."""
    pitch = max(page.width, page.height) / 16
    for column, row in product(range(int(page.width / pitch) + 1), range(int(page.height / pitch) + 1)):
        point = page.corners[0] + complex(column, row) * pitch
        distances = [abs(sample.point - point) for sample in samples]
        if (nearest := min(distances)) > pitch:
            weights = [(nearest / distance) ** 10 for distance in distances]
            height = sum(w * (s.low + s.high) / 2 for w, s in zip(weights, samples, strict=True)) / sum(weights)
            yield Sample(point, height - 0.2, height + 0.2)


def _doubled(values: Sequence[float]) -> list[float]:
    """Twice as many values, on the smooth curve that these steer."""
    padded = [values[0], *values, values[-1]]
    doubled = [0.0] * (2 * len(values))
    doubled[::2] = [(a + 6 * b + c) / 8 for a, b, c in zip(padded, padded[1:], padded[2:], strict=False)]
    doubled[1::2] = [(a + b) / 2 for a, b in pairwise(padded[1:])]
    return doubled
