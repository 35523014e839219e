"""A map's diagram: track on a grid, running only across, down and at 45 degrees.

After Bast, Brosi and Storandt, "Metro Maps on Octilinear Grid Graphs" (2020): plain stations are contracted, each
chain is routed as a shortest path with bend costs, and local search improves the whole. The routing starts from a
relaxed drawing that has the right crossings, and alternates with an integer program that evens out the lengths.
"""

from collections.abc import Callable

from mcref import limits
from mcref.drawing.layout.compaction import compact
from mcref.drawing.layout.grid import GridDrawing
from mcref.drawing.layout.planar import PlanarGraph, TooTangled
from mcref.drawing.layout.relaxation import directions, grid_directions, relax
from mcref.drawing.layout.routing import move_node, route_all
from mcref.errors import McrefError
from mcref.network import Network
from mcref.network.diagram import Diagram

_ROUNDS = 5
_SCALES = (1.2, 1.5, 1.9, 2.4, 3, 4, 6)


def lay_out(network: Network, progress: Callable[[int, int], None] | None = None) -> Diagram:
    """`progress` is told how much of the work is done, and how much there is."""
    drawing = first_drawing(relaxed(network))
    nodes = list(drawing.arms)
    for finished in range(_ROUNDS):
        for count, node in enumerate(nodes, 1):
            move_node(drawing, node)
            if progress:
                progress(finished * len(nodes) + count, _ROUNDS * len(nodes))
        if finished < _ROUNDS - 1:
            compact(drawing)
    return drawing.diagram()


def relaxed(network: Network) -> PlanarGraph:
    graph = PlanarGraph(network)
    if len(graph.points) > limits.LAYOUT_NODES:
        size = f"{len(graph.points):,} stations and crossings, past the limit of {limits.LAYOUT_NODES:,}"
        raise McrefError(f"{network.name} has {size}. It still draws from its positions.", code="too-large")
    on_the_ground = directions(graph)
    graph.points = [point * 8 for point in graph.points]
    relax(graph, on_the_ground, firmness=0.5, rounds=80)
    graph.fork_crowded_nodes()
    graph.split_long_edges(8)
    relax(graph, directions(graph), firmness=0.5, rounds=20)
    for _ in range(2):
        relax(graph, grid_directions(graph, directions(graph)), firmness=3, rounds=40)
    return graph


def first_drawing(graph: PlanarGraph) -> GridDrawing:
    drawing = GridDrawing(graph)
    if not any(route_all(drawing, scale) for scale in _SCALES):
        raise TooTangled(graph.network)
    return drawing
