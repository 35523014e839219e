"""A planar graph drawn on the grid: its nodes, the chains of plain stations between them, and what the drawing costs.

A cost of 1 is a bend of 45 degrees between stations.
"""

import cmath
import math
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, combinations, pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from mcref.drawing.layout.planar import PlanarGraph, edge
from mcref.drawing.layout.relaxation import EIGHTH, LEVEL_STOP, UPRIGHT_STOP
from mcref.drawing.shapes import pairs, points_of
from mcref.network.diagram import Diagram, corners

WAYS = (1 + 0j, 1 + 1j, 1j, -1 + 1j, -1 + 0j, -1 - 1j, -1j, 1 - 1j)  # a port is an index of these
PORTS = {way: port for port, way in enumerate(WAYS)}
STOPS_A_SQUARE = np.array([1 / LEVEL_STOP, 1 / 2.3, 1 / UPRIGHT_STOP, 1 / 2.3] * 2)  # by port
BEND = (0, 1, 2.8)  # by eighths of a turn; none is sharper
THROUGH = np.array([20, 8, 3.6, 1.3, 0, 1.3, 3.6, 8])  # by the eighths between a line's two ports at a node
_SHORT, _LONG, _OFF_COURSE = 9.0, 0.5, 1.2
_MOST_SWERVE = 2.5  # squares that a chain may stray from the straight line between its ends


@dataclass(eq=False)
class Chain:
    nodes: list[int]
    stops: list[float]  # the length that each of its edges needs
    course: complex  # the way that it should run
    stations: int  # between its ends
    squares: list[complex] = field(default_factory=list)
    halves: NDArray[np.complex128] = field(init=False)  # what no other chain may use

    def lay(self, squares: list[complex]) -> None:
        self.squares, self.halves = squares, np.array(half_squares(squares))

    def port(self, end: int) -> int:
        """`end` is 0 or -1."""
        return PORTS[self.squares[-2 if end else 1] - self.squares[end]]

    def ports(self) -> list[int]:
        return [PORTS[b - a] for a, b in pairwise(self.squares)]

    def fit(self, span: NDArray[np.complex128], length: NDArray[np.float64]) -> NDArray[np.float64]:
        """The cost of lying from end to end along that vector, with that many stops' length."""
        needed = sum(self.stops)
        short = np.maximum(needed - length, 0)
        off_course = np.angle(span / self.course) / EIGHTH
        spacing = _SHORT * short * (short / needed + 0.3) + _LONG * np.maximum(length - needed, 0)
        return np.asarray(spacing + _OFF_COURSE * math.sqrt(needed) * off_course**2)

    def cost(self) -> float:
        ports = self.ports()
        if len(ports) <= self.stations:
            return math.inf
        bends = sum(BEND[min((a - b) % 8, (b - a) % 8)] for a, b in pairwise(ports))
        return bends + float(self.fit(np.array(self.squares[-1] - self.squares[0]), STOPS_A_SQUARE[ports].sum()))


Arm = tuple[Chain, int]  # and which of its ends, 0 or -1


def half_squares(squares: list[complex]) -> list[complex]:
    """A path's points and those midway between, doubled. Two paths meet only if they share one."""
    return [2 * square for square in squares] + [a + b for a, b in pairwise(squares)]


@cache
def port_choices(arms: int) -> NDArray[np.intp]:
    """Every way to give ports to that many arms that keeps their order."""
    return np.array([np.roll(ports, turn) for ports in combinations(range(8), arms) for turn in range(arms)])


class GridDrawing:
    def __init__(self, graph: PlanarGraph) -> None:
        self.graph = graph
        around, bends = graph.arms(), graph.bends()
        self.chains = [self._chain(nodes) for run in _runs(around) for nodes in self._straight_parts(run)]
        arm_to: dict[tuple[int, int], Arm] = {}
        for chain in self.chains:
            arm_to[chain.nodes[0], chain.nodes[1]], arm_to[chain.nodes[-1], chain.nodes[-2]] = (chain, 0), (chain, -1)
        self.arms = {node: [arm_to[node, other] for other in around[node]] for node, _ in sorted(arm_to)}
        self.throughs: dict[int, list[tuple[int, int, float]]] = {node: [] for node in self.arms}
        for (a, node, b), weight in bends.items():
            if node in self.arms:
                self.throughs[node].append((around[node].index(a), around[node].index(b), weight))

    def _straight_parts(self, run: list[int]) -> list[list[int]]:
        """Cut where it turns, so that a loop or a long curve keeps its shape."""
        points = [self.graph.points[node] for node in run]
        outline = points_of(shapely.LineString(pairs(points)).simplify(_MOST_SWERVE))
        cuts = {0, len(run) - 1, *(points.index(point) for point in outline[1:-1])}
        return [run[start : end + 1] for start, end in pairwise(sorted(cuts))]

    def _chain(self, nodes: list[int]) -> Chain:
        graph = self.graph
        stops = [graph.stops[edge(*ends)] for ends in pairwise(nodes)]
        stations = sum(node < len(graph.stations) for node in nodes[1:-1])
        return Chain(nodes, stops, graph.points[nodes[-1]] - graph.points[nodes[0]], stations)

    def place(self, node: int) -> complex:
        chain, end = self.arms[node][0]
        return chain.squares[end]

    def ports(self, node: int) -> NDArray[np.intp]:
        return np.array([chain.port(end) for chain, end in self.arms[node]])

    def turning_costs(self, node: int, ports: NDArray[np.intp]) -> NDArray[np.float64]:
        """For each row of ports, what the lines' bends at this node cost. Infinite if the arms are out of order."""
        gaps = (np.roll(ports, -1, axis=-1) - ports) % 8
        in_order = (gaps.sum(axis=-1) == 8) & gaps.all(axis=-1) | (ports.shape[-1] == 1)
        bends = sum(weight * THROUGH[(ports[..., a] - ports[..., b]) % 8] for a, b, weight in self.throughs[node])
        return np.where(in_order, bends, math.inf)

    def nearest_ports(self, node: int) -> list[int]:
        """Those most like the way that its arms leave it in the graph."""
        points, choices = self.graph.points, port_choices(len(self.arms[node]))
        angles = [cmath.phase(points[chain.nodes[-2 if end else 1]] - points[node]) for chain, end in self.arms[node]]
        errors = ((choices - np.array(angles) / EIGHTH + 4) % 8 - 4) ** 2
        return list(choices[np.argmin(errors.sum(axis=1) + 0.1 * self.turning_costs(node, choices))])

    def tangled(self) -> set[Chain]:
        """The chains that meet anywhere but at a node."""
        users: dict[complex, Chain] = {2 * chain.squares[end]: chain for chain in self.chains for end in (0, -1)}
        met = set()
        for chain in self.chains:
            halves = half_squares(chain.squares)
            for half in halves[1 : len(chain.squares) - 1] + halves[len(chain.squares) :]:
                if half in users:
                    met |= {chain, users[half]}
                users[half] = chain
        return met

    def diagram(self) -> Diagram:
        """With the stations of each chain spread evenly along it."""
        graph, along, places = self.graph, {}, {}
        for chain in self.chains:
            for (a, start), (b, end) in pairwise(zip(chain.nodes, self._spread(chain), strict=True)):
                along[a, b] = chain.squares[start : end + 1]
                along[b, a] = along[a, b][::-1]
                places[a], places[b] = chain.squares[start], chain.squares[end]
        squares = [square for chain in self.chains for square in chain.squares]
        corner = complex(min(square.real for square in squares), min(square.imag for square in squares))
        bends = {
            step: corners(square - corner for ends in pairwise(path) for square in along[ends])[1:-1]
            for step, path in graph.paths.items()
        }
        points = {name: places[node] - corner for node, name in enumerate(graph.stations)}
        return Diagram(points, {step: between for step, between in bends.items() if between})

    def _spread(self, chain: Chain) -> list[int]:
        reached = np.concatenate([[0], np.cumsum(STOPS_A_SQUARE[chain.ports()])])
        indices, to_come, last_station = [0], chain.stations, 0
        for node, stops in zip(chain.nodes[1:-1], accumulate(chain.stops), strict=False):
            index = int(np.argmin(np.abs(reached - reached[-1] * stops / sum(chain.stops) + 1e-6)))
            is_station = node < len(self.graph.stations)
            index = min(max(index, indices[-1], last_station + is_station), len(reached) - 1 - to_come)
            indices.append(max(index, indices[-1]))
            to_come, last_station = to_come - is_station, index if is_station else last_station
        return [*indices, len(reached) - 1]


def _runs(around: list[list[int]]) -> list[list[int]]:
    """The paths between the nodes that do not have two arms. A bare ring starts and ends at its first node."""
    runs: list[list[int]] = []
    walked: set[tuple[int, int]] = set()
    for start in sorted(range(len(around)), key=lambda node: len(around[node]) == 2):
        for first in around[start]:
            if edge(start, first) not in walked:
                run = [start, first]
                while len(around[run[-1]]) == 2 and run[-1] != start:
                    run.append(next(other for other in around[run[-1]] if other != run[-2]))
                walked.update(edge(*ends) for ends in pairwise(run))
                runs.append(run)
    return runs
