"""Bearings, distances and the ring's polygon, on a flat projection."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from mcref.network.diagram import Diagram

Point = tuple[float, float]  # kilometres east, kilometres north

KILOMETRES_PER_DEGREE = 111.195
COMPASS: dict[str, Point] = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


def project(position: tuple[float, float], middle_latitude: float) -> Point:
    latitude, longitude = position
    east = longitude * math.cos(math.radians(middle_latitude))
    return east * KILOMETRES_PER_DEGREE, latitude * KILOMETRES_PER_DEGREE


class Geometry:
    corner_degrees = 90  # two pieces of track that differ by this much make a corner

    def __init__(self, positions: Mapping[str, tuple[float, float]], ring: Sequence[str]) -> None:
        latitudes = [latitude for latitude, _ in positions.values()]
        middle = (min(latitudes) + max(latitudes)) / 2
        self.points: dict[str, Point] = {name: project(at, middle) for name, at in positions.items()}
        self.ring = tuple(ring)

    def offset(self, a: str, b: str) -> Point:
        (ax, ay), (bx, by) = self.points[a], self.points[b]
        return bx - ax, by - ay

    def distance(self, a: str, b: str) -> float:
        return math.hypot(*self.offset(a, b))

    def bearing(self, a: str, b: str) -> float:
        """Degrees clockwise from north."""
        return math.degrees(math.atan2(*self.offset(a, b))) % 360

    def course(self, a: str, b: str) -> list[float]:
        """The bearing of each straight piece of a step."""
        return [self.bearing(a, b)] if self.points[a] != self.points[b] else []

    def compass(self, a: str, b: str) -> Point:
        """How far east and north b lies from a, for rules about directions."""
        return self.offset(a, b)

    def gains(self, a: str, b: str, direction: str) -> bool:
        """Whether going from a to b gains any ground towards that point of the compass."""
        (east, north), (want_east, want_north) = self.compass(a, b), COMPASS[direction]
        return east * want_east + north * want_north > 0

    def inside_ring(self, station: str) -> bool:
        """Within the ring's polygon, and not itself a ring station."""
        if station in self.ring:
            return False
        x, y = self.points[station]
        corners = [self.points[name] for name in self.ring + self.ring[:1]]
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in pairwise(corners)
        )
        return crossings % 2 == 1

    def outside_ring(self, station: str) -> bool:
        return station not in self.ring and not self.inside_ring(station)


class DrawnGeometry(Geometry):
    """Corners and compass directions are the diagram's. Distances, the ring and crossings stay as on the ground."""

    corner_degrees = 45

    def __init__(self, positions: Mapping[str, tuple[float, float]], ring: Sequence[str], diagram: Diagram) -> None:
        super().__init__(positions, ring)
        self.diagram = diagram

    def course(self, a: str, b: str) -> list[float]:
        pieces = (end - start for start, end in pairwise(self.diagram.path(a, b)))
        return [round(math.degrees(math.atan2(piece.real, -piece.imag))) % 360 for piece in pieces]

    def compass(self, a: str, b: str) -> Point:
        gap = self.diagram.points[b] - self.diagram.points[a]
        return gap.real, -gap.imag
