"""Geometry on the page. A point is a complex number: x to the right, and y down."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def share_along(point: complex, start: complex, end: complex) -> float:
    """How far along a segment, from 0 to 1, it comes nearest to the point."""
    share = ((point - start) / (end - start)).real if end != start else 0.0
    return 0.0 if share < 0 else 1.0 if share > 1 else share


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> Box:
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def centred(cls, centre: complex, width: float, height: float) -> Box:
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[complex, complex]:
        return complex(self.left, self.top), complex(self.right, self.bottom)

    def grown(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: Box) -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def nearest(self, point: complex) -> complex:
        left, top, right, bottom = self
        x, y = point.real, point.imag
        return complex(left if x < left else right if x > right else x, top if y < top else bottom if y > bottom else y)

    def distance(self, point: complex) -> float:
        return abs(self.nearest(point) - point)


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    def at(self, share: float) -> complex:
        rest = 1 - share
        return rest**3 * self[0] + 3 * rest * share * (rest * self[1] + share * self[2]) + share**3 * self[3]

    def points(self, spacing: float, most: int = 400) -> list[complex]:
        """Points along it, about that far apart, with both ends."""
        length = abs(self[1] - self[0]) + abs(self[2] - self[1]) + abs(self[3] - self[2])
        count = min(int(length / spacing) + 1, most)
        return [self.at(index / count) for index in range(count + 1)]

    def reversed(self) -> Curve:
        return Curve(self[3], self[2], self[1], self[0])

    def shifted(self, offset: float) -> Curve:
        """The curve that runs alongside, on the right for a positive offset."""
        first, middle, last = (unit(self[index + 1] - self[index]) * 1j for index in range(3))

        def mitre(a: complex, b: complex) -> complex:
            return (a + b) / max(1 + dot(a, b), 0.5)

        shifts = first, mitre(first, middle), mitre(middle, last), last
        return Curve(*(point + shift * offset for point, shift in zip(self, shifts, strict=True)))


class Grid(Generic[Item]):
    """Things filed by where they are, so that looking near a place costs the same on any size of map."""

    def __init__(self, cell: float) -> None:
        self.cell = cell
        self.cells: defaultdict[tuple[int, int], list[Item]] = defaultdict(list)

    def _keys(self, box: Box) -> list[tuple[int, int]]:
        cell = self.cell
        rows = range(int(box[1] // cell), int(box[3] // cell) + 1)
        return [(column, row) for column in range(int(box[0] // cell), int(box[2] // cell) + 1) for row in rows]

    def put(self, point: complex, item: Item) -> None:
        self.cells[int(point.real // self.cell), int(point.imag // self.cell)].append(item)

    def cover(self, box: Box, item: Item) -> None:
        for key in self._keys(box):
            self.cells[key].append(item)

    def uncover(self, box: Box, item: Item) -> None:
        for key in self._keys(box):
            self.cells[key].remove(item)

    def near(self, box: Box) -> list[Item]:
        """Everything in the box and some things beside it. One filed by `cover` may come more than once."""
        found: list[Item] = []
        cell, filed = self.cell, self.cells.get
        rows = range(int(box[1] // cell), int(box[3] // cell) + 1)
        for column in range(int(box[0] // cell), int(box[2] // cell) + 1):
            for row in rows:
                found += filed((column, row), ())
        return found

    def within(self, point: complex, reach: float) -> list[Item]:
        return self.near(Box.centred(point, 2 * reach, 2 * reach))
