"""A station in the making, and which of them stand near one another."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import fmean, median

from mcref.network.geometry import Point, project
from mcref.network.gtfs import limits
from mcref.network.gtfs.feed import bad_feed
from mcref.network.gtfs.timetable import Position


@dataclass
class Place:
    names: list[str]  # one for each part, so a name may repeat
    positions: list[Position]
    stops: list[str]
    zones: set[str]
    translations: set[str] = field(default_factory=set)
    main_line: bool = False

    @property
    def position(self) -> Position | None:
        if not self.positions:
            return None
        latitudes, longitudes = zip(*self.positions, strict=True)
        return fmean(latitudes), fmean(longitudes)


def points_of(places: Sequence[Place]) -> dict[int, Point]:
    """Where each place is on a flat projection, by its index. Those with no position are absent."""
    positions = {index: position for index, place in enumerate(places) if (position := place.position)}
    middle = median([latitude for latitude, _ in positions.values()] or [0])
    return {index: project(position, middle) for index, position in positions.items()}


def near_pairs(points: Mapping[int, Point], kilometres: float) -> list[tuple[float, int, int]]:
    """Every pair within that distance, nearest first, each with its distance."""
    pairs = []
    for count, (a, b) in enumerate(_pairs_in_touching_cells(points, kilometres)):
        if count > limits.NEAR_PAIRS:
            raise bad_feed("Thousands of the feed's stops stand in one spot. Check stop_lat and stop_lon in stops.txt.")
        if (distance := math.dist(points[a], points[b])) <= kilometres:
            pairs.append((distance, a, b))
    return sorted(pairs)


def _pairs_in_touching_cells(points: Mapping[int, Point], size: float) -> Iterator[tuple[int, int]]:
    cells: dict[tuple[int, int], list[int]] = {}
    for index, (east, north) in points.items():
        column, row = int(east // size), int(north // size)
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            yield from ((other, index) for other in cells.get(cell, ()))
        cells.setdefault((column, row), []).append(index)
