"""Where a map's stations and track are drawn. A point is a complex number: x to the right, and y down."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

Step = tuple[str, str]  # two stations that track or a link joins, in alphabetical order


class Diagram(NamedTuple):
    points: Mapping[str, complex]
    bends: Mapping[Step, Sequence[complex]]
    on_grid: bool = True  # its track runs only across, down and at 45 degrees

    def path(self, a: str, b: str) -> list[complex]:
        """The corners of the track from a to b, with both ends."""
        if b < a:
            return self.path(b, a)[::-1]
        given = [self.points[a], *self.bends.get((a, b), ()), self.points[b]]
        if not self.on_grid:
            return given
        return corners([given[0], *(point for pair in pairwise(given) for point in (elbow(*pair), pair[1]))])

    def to_json(self) -> dict[str, Any]:
        return {
            "stations": {name: as_pair(point) for name, point in self.points.items()},
            "bends": [[a, *map(as_pair, bends), b] for (a, b), bends in self.bends.items()],
            "on_grid": self.on_grid,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        points = {name: complex(x, y) for name, (x, y) in data["stations"].items()}
        bends = {(a, b): [complex(x, y) for x, y in between] for a, *between, b in data["bends"]}
        return cls(points, bends, data["on_grid"])


def as_pair(point: complex) -> list[float]:
    return [int(part) if part.is_integer() else round(part, 2) for part in (point.real, point.imag)]


def elbow(start: complex, end: complex) -> complex:
    """Where a way between two grid points bends, if it sets out level or upright and ends on a diagonal."""
    gap = end - start
    return end - heading(gap) * min(abs(gap.real), abs(gap.imag))


def heading(vector: complex) -> complex:
    """One square's move the way that a vector goes on the grid."""
    return complex((vector.real > 0) - (vector.real < 0), (vector.imag > 0) - (vector.imag < 0))


def corners(points: Iterable[complex]) -> list[complex]:
    """A path on the grid, without the points at which it goes straight on."""
    kept: list[complex] = []
    for point in points:
        if len(kept) > 1 and heading(point - kept[-1]) == heading(kept[-1] - kept[-2]):
            kept[-1] = point
        elif point not in kept[-1:]:
            kept.append(point)
    return kept


def squares(path: Sequence[complex]) -> list[complex]:
    """Every grid point along a path."""
    passed = list(path[:1])
    for start, end in pairwise(path):
        gap = end - start
        passed += [start + heading(gap) * (n + 1) for n in range(round(max(abs(gap.real), abs(gap.imag))))]
    return passed
