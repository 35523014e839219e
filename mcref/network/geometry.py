"""Bearings, distances and the ring's polygon, on a flat projection."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

Point = tuple[float, float]  # kilometres east, kilometres north

KILOMETRES_PER_DEGREE = 111.195
COMPASS: dict[str, Point] = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


def project(position: tuple[float, float], middle_latitude: float) -> Point:
    latitude, longitude = position
    east = longitude * math.cos(math.radians(middle_latitude))
    return east * KILOMETRES_PER_DEGREE, latitude * KILOMETRES_PER_DEGREE


class Geometry:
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

    def gains(self, a: str, b: str, direction: str) -> bool:
        """Whether going from a to b gains any ground towards that point of the compass."""
        (east, north), (want_east, want_north) = self.offset(a, b), COMPASS[direction]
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
