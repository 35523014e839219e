"""Moving a planar graph towards even lengths and grid directions, without any edge ever passing through a node.

Each round solves a least-squares problem, and then goes only as far towards its answer as no node meets an edge.
"""

import cmath
import math
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import spsolve

from mcref.drawing.layout.planar import Edge, PlanarGraph, edge
from mcref.drawing.layout.program import Program

EIGHTH = math.pi / 4
LEVEL_STOP, UPRIGHT_STOP = 4.0, 3.0  # in grid squares: names along level track need more room
_GAP = 4.0  # between a node and track that passes it by
_MOST_HALVINGS = 24
_STRAIGHTNESS = 1.3  # what a bend costs, beside turning one edge by an eighth

Points = NDArray[np.complex128]


def grid_directions(graph: PlanarGraph, wanted: dict[Edge, complex]) -> dict[Edge, complex]:
    """A grid direction for each edge: near the one wanted, the same along a line, and in order round each node."""
    program = Program()
    eighths, chosen = {ends: cmath.phase(way) / EIGHTH for ends, way in wanted.items()}, {}
    for ends, angle in eighths.items():
        below, part = divmod(angle, 1)
        chosen[ends] = program.variable(below - 2, below + 3, whole=True)
        slant = 0.15 if below % 2 == 0 else -0.15
        turns = [(1, 1 - 2 * part + slant, -1), (2, 3 - 2 * part, -1), (2, 1 + 2 * part, 1)]
        parts = [(program.variable(0, most, cost), sign) for most, cost, sign in turns]
        program.require([(chosen[ends], 1), *parts], below, below)

    def turn(node: int, a: int, b: int, about: float) -> tuple[list[tuple[int, float]], int]:
        """The eighths from one arm round to another, less a constant, which puts it nearest to `about`."""
        first, second = edge(node, a), edge(node, b)
        flips = 4 * (node > b) - 4 * (node > a)
        laps = round((about - (eighths[second] - eighths[first] + flips)) / 8)
        return [(chosen[second], 1), (chosen[first], -1)], flips + 8 * laps

    def drawn(node: int, a: int, b: int) -> float:
        here = graph.points[node]
        return cmath.phase((graph.points[b] - here) / (graph.points[a] - here)) / EIGHTH % 8

    for (a, node, b), weight in graph.bends().items():
        total, constant = turn(node, a, b, drawn(node, a, b))
        program.prefer(total, 4 - constant, under=_STRAIGHTNESS * weight, over=_STRAIGHTNESS * weight)
    for node, arms in enumerate(graph.arms()):
        for a, b in pairwise([*arms, arms[0]]) if len(arms) > 1 else ():
            total, constant = turn(node, a, b, drawn(node, a, b))
            program.prefer(total, 1 - constant, under=2.5)
    values = program.solve() or []
    return {ends: cmath.rect(1, round(values[variable]) * EIGHTH) for ends, variable in chosen.items()}


def directions(graph: PlanarGraph) -> dict[Edge, complex]:
    return {(a, b): (gap := graph.points[b] - graph.points[a]) / abs(gap) for a, b in graph.stops}


class _Squares:
    """Each row asks that a weighted sum of some points, measured along a direction, come to a target."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.rows: list[sparse.csr_array] = []
        self.targets: list[NDArray[np.float64]] = []

    def add(
        self, nodes: NDArray[np.intp], shares: ArrayLike, way: Points, target: ArrayLike, weight: ArrayLike
    ) -> None:
        root = np.sqrt(weight) * np.ones(len(nodes))
        factors = np.asarray(shares) * (way * root)[:, None]
        columns = np.hstack([nodes, nodes + self.count])
        places = np.arange(len(nodes)).repeat(columns.shape[1]), columns.ravel()
        values = np.hstack([factors.real, factors.imag]).ravel()
        self.rows.append(sparse.csr_array((values, places), shape=(len(nodes), 2 * self.count)))
        self.targets.append(root * np.asarray(target))

    def move_from(self, points: Points, inertia: float) -> Points:
        matrix = sparse.vstack(self.rows)
        errors = np.concatenate(self.targets) - matrix @ np.concatenate([points.real, points.imag])
        move = spsolve((matrix.T @ matrix + inertia * sparse.identity(2 * self.count)).tocsc(), matrix.T @ errors)
        return np.asarray(move[: self.count] + 1j * move[self.count :], complex)


def relax(graph: PlanarGraph, wanted: dict[Edge, complex], firmness: float, rounds: int) -> None:
    """`firmness` is how much an edge's direction matters, beside its length."""
    ends, points = np.array(list(graph.stops)), np.array(graph.points)
    ways, stops = np.array([wanted[each] for each in graph.stops]), np.array(list(graph.stops.values()))
    needed = stops * (UPRIGHT_STOP + (LEVEL_STOP - UPRIGHT_STOP) * np.abs(ways.real))
    lengths = sparse.csr_array((needed, (ends[:, 0], ends[:, 1])), shape=(len(points), len(points)))
    by_track = _short_distances(lengths)
    for _ in range(rounds):
        squares = _Squares(len(points))
        spans = points[ends[:, 1]] - points[ends[:, 0]]
        excess = (spans / ways).real - needed
        squares.add(ends, [-1, 1], ways, needed, np.where(excess < 0, 8, 0.5 / (0.5 + np.abs(excess))))
        squares.add(ends, [-1, 1], ways * 1j, 0, firmness * np.minimum(UPRIGHT_STOP / np.abs(spans), 2))

        trios, share, apart = _neighbours(points, ends, 2 * _GAP)
        node, a, b = trios.T
        distance, span = np.abs(apart), np.abs(points[b] - points[a])
        to_a, to_b = (2 * _GAP - by_track[node, end] if len(node) else span for end in (a, b))
        joined = np.minimum(to_a + share * span, to_b + (1 - share) * span)
        room = np.minimum(_GAP, 0.65 * joined)
        near, away = distance < room, apart / distance
        shares = np.stack([np.ones(len(share)), share - 1, -share], axis=1)
        stiffness = 4 * np.clip(room / distance - 0.9, 0, 30)
        squares.add(trios[near], shares[near], away[near], room[near], stiffness[near])

        move = 0.7 * squares.move_from(points, inertia=1e-3)
        sides = _sides(points, trios)
        for halvings in range(_MOST_HALVINGS):
            moved = points + move / 2**halvings
            if not (np.any(_sides(moved, trios) * sides < 0) or _tangled(moved, ends)):
                points = moved
                break
    graph.points = points.tolist()


def _short_distances(lengths: sparse.csr_array) -> sparse.csr_array:
    """How far each distance along the track falls short of twice the gap. In batches, so that memory stays linear."""
    batches = np.array_split(np.arange(lengths.shape[0]), lengths.shape[0] // 500 + 1)
    found = (dijkstra(lengths, directed=False, indices=batch, limit=2 * _GAP) for batch in batches)
    return sparse.vstack([sparse.csr_array(np.maximum(2 * _GAP - rows, 0)) for rows in found], format="csr")


def _segments(points: Points, ends: NDArray[np.intp]) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(np.stack([points.real[ends], points.imag[ends]], axis=-1)))


def _sides(points: Points, trios: NDArray[np.intp]) -> NDArray[np.float64]:
    """Which side of each edge its node is on, or 0 if it lies beyond an end."""
    node, start, end = points[trios].T
    place = (node - start) / (end - start)
    return np.asarray(np.sign(place.imag) * (place.real > 0) * (place.real < 1), float)


def _tangled(points: Points, ends: NDArray[np.intp]) -> bool:
    return not shapely.is_simple(shapely.multilinestrings(_segments(points, ends)))


def _neighbours(
    points: Points, ends: NDArray[np.intp], reach: float
) -> tuple[NDArray[np.intp], NDArray[np.float64], Points]:
    """Each node with the ends of an edge near it, how far along the edge is nearest, and the way from there."""
    boxes = shapely.box(points.real - reach, points.imag - reach, points.real + reach, points.imag + reach)
    nodes, edges = shapely.STRtree(_segments(points, ends)).query(boxes)
    trios = np.column_stack([nodes, ends[edges]])[(ends[edges] != nodes[:, None]).all(axis=1)]
    node, start, end = points[trios].T
    share = np.clip(((node - start) / (end - start)).real, 0, 1)
    return trios, share, node - start - share * (end - start)
