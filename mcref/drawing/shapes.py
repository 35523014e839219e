"""Between points as complex numbers, x to the right and y down, and Shapely's shapes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Shape = BaseGeometry
Shapes = NDArray[np.object_]


class Box(NamedTuple):
    """In the order of Shapely's `bounds`."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def centred(cls, centre: complex, size: complex) -> Self:
        start, end = centre - size / 2, centre + size / 2
        return cls(start.real, start.imag, end.real, end.imag)

    @property
    def corner(self) -> complex:
        return complex(self.left, self.top)

    @property
    def size(self) -> complex:
        return complex(self.right, self.bottom) - self.corner

    @property
    def centre(self) -> complex:
        return self.corner + self.size / 2

    def grown(self, margin: float) -> Self:
        return self.centred(self.centre, self.size + 2 * margin * (1 + 1j))


def pairs(points: Iterable[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def points_of(shape: Shape | Shapes) -> list[complex]:
    return [complex(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def dots(points: Iterable[complex]) -> Shapes:
    return np.asarray(shapely.points(np.reshape(pairs(points), (-1, 2))))


def lines(paths: Iterable[Sequence[complex]]) -> Shapes:
    return np.array([shapely.LineString(pairs(path)) for path in paths], object)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def crossings(paths: Sequence[Sequence[complex]]) -> Iterator[tuple[int, int, complex]]:
    """Two paths by their numbers, and a point other than their ends at which they cross."""
    shapes = lines(paths)
    for first, second in sorted(shapely.STRtree(shapes).query(shapes, "crosses").T.tolist()):
        if first < second:
            ends = paths[first][0], paths[first][-1]
            met = points_of(shapes[first].intersection(shapes[second]))
            yield from ((first, second, point) for point in met if point not in ends)


def rounded(path: Sequence[complex], reach: float) -> list[complex]:
    """Each corner becomes a curve that begins up to `reach` before it."""
    curved = [path[0]]
    for before, corner, after in zip(path, path[1:], path[2:], strict=False):
        cut = min(reach, abs(corner - before) / 2, abs(after - corner) / 2)
        back, on = unit(before - corner) * cut, unit(after - corner) * cut
        curved += [corner + back * (1 - n / 6) ** 2 + on * (n / 6) ** 2 for n in range(7)]
    return [*curved, path[-1]]
