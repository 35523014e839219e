"""Making room as ink makes room in water: new ground wells up at each station, and carries the rest outwards.

The flow is smooth, so stations keep their order along a line and their side of other track.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from mcref.drawing.plane import Grid

_MOST_PAIRS = 150_000  # past this, springs that stand close together are taken as one
_FEWEST_SPRINGS = 50


def swell(points: Sequence[complex], areas: Sequence[float], softness: float, rounds: int) -> list[complex]:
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
