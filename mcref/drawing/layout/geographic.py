"""A drawing made at once from the map's positions: crowded parts are enlarged, and long steps shortened."""

import math
from statistics import median

from mcref.drawing.layout.planar import PlanarGraph, TooTangled
from mcref.drawing.layout.positions import ground_points
from mcref.drawing.layout.relaxation import LEVEL_STOP, directions, relax
from mcref.drawing.shapes import unit
from mcref.network import Network
from mcref.network.diagram import Diagram

_MOST_ROUNDS, _WORK = 60, 40_000  # nodes times rounds: a large map has fewer
_ROOM = 1.15  # names need more of it beside slanting track


def geographic_diagram(network: Network) -> Diagram:
    try:
        graph = PlanarGraph(network)
    except TooTangled:
        places = _reined_in(list(ground_points(network).values()))
        return Diagram(
            {name: 2 * LEVEL_STOP * at for name, at in zip(network.stations, places, strict=True)}, {}, False
        )
    graph.points = _reined_in(graph.points)
    for a, b in graph.stops:
        graph.stops[a, b] = max(graph.stops[a, b], math.sqrt(min(abs(graph.points[b] - graph.points[a]), 25)))
    on_the_ground = directions(graph)
    graph.points = [point * 2 * LEVEL_STOP for point in graph.points]
    relax(graph, on_the_ground, firmness=1.5, rounds=min(_MOST_ROUNDS, _WORK // len(graph.points)))
    points = [point * _ROOM for point in graph.points]
    bends = {step: [points[node] for node in path[1:-1]] for step, path in graph.paths.items() if path[2:]}
    return Diagram(dict(zip(graph.stations, points, strict=False)), bends, on_grid=False)


def _reined_in(points: list[complex]) -> list[complex]:
    """So that one mistyped position does not dwarf the rest."""
    middle = complex(median(point.real for point in points), median(point.imag for point in points))
    far = 10 * median(abs(point - middle) for point in points) + 1
    beyond = (abs(point - middle) - far for point in points)
    return [
        at - unit(at - middle) * (by - math.log1p(by)) if by > 0 else at for at, by in zip(points, beyond, strict=True)
    ]
