"""Chains as shortest paths on the grid, where bends cost extra, and local search that moves one node at a time."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from mcref.drawing.layout.grid import (
    BEND,
    STOPS_A_SQUARE,
    WAYS,
    Arm,
    Chain,
    GridDrawing,
    half_squares,
    port_choices,
)
from mcref.drawing.shapes import pairs

_A_SQUARE = 0.05
_CROWDING = [0, 1.1, 1.5, 2.1, 3.1], [1.5, 1.3, 0.8, 0.25, 0]  # distances from other track, and what a square costs
_MARGIN, _FURTHEST_MOVE, _MOST_TRIED = 7, 5, 12
_TURNS = np.array([-2, -1, 0, 1, 2])
_WAYS = np.array(WAYS)


class _Window:
    """Part of the grid, with some chains lifted off. A state of the search is a square and the port ridden into it."""

    def __init__(self, drawing: GridDrawing, lifted: Sequence[Chain], fixed: Sequence[complex]) -> None:
        ours = np.array([square for chain in lifted for square in chain.squares])
        self.corner = complex(ours.real.min(), ours.imag.min()) - _MARGIN * (1 + 1j)
        self.size = int(np.ptp(ours.real)) + 2 * _MARGIN + 1, int(np.ptp(ours.imag)) + 2 * _MARGIN + 1
        others = [chain.halves for chain in drawing.chains if chain not in lifted]
        x, y = self.index(np.concatenate([*others, 2 * np.array(fixed)]) - self.corner)
        inside = (x >= 0) & (y >= 0) & (x < 2 * self.size[0]) & (y < 2 * self.size[1])
        taken = np.zeros((2 * self.size[0], 2 * self.size[1]), bool)
        taken[x[inside], y[inside]] = True
        self.crowding = np.interp(ndimage.distance_transform_edt(~taken[::2, ::2]), *_CROWDING)
        taken[[0, -2], :] = taken[:, [0, -2]] = True
        midway = [np.roll(taken, (int(way.real), int(way.imag)), (0, 1))[::2, ::2] for way in WAYS]
        self.blocked = np.stack(midway, axis=-1) | taken[::2, ::2, None]
        self.squares = self.corner + np.arange(self.size[0])[:, None] + 1j * np.arange(self.size[1])

    def index(self, squares: NDArray[np.complex128]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        return (squares - self.corner).real.astype(np.intp), (squares - self.corner).imag.astype(np.intp)

    def state(self, square: complex, port: int) -> int:
        place = square - self.corner
        return int((place.real * self.size[1] + place.imag) * 8 + port)

    def search(self, starts: Sequence[tuple[complex, NDArray[np.float64]]]) -> NDArray[np.float64]:
        """From each square, given the cost of leaving by each port, the cost of every state."""
        entering = np.where(self.blocked, math.inf, self.crowding[..., None] + _A_SQUARE * np.abs(_WAYS)).ravel()
        count, strides = len(entering), (_WAYS.real * self.size[1] + _WAYS.imag).astype(np.intp) * 8
        onward = (np.arange(8)[:, None] + _TURNS) % 8
        targets = (np.arange(0, count, 8)[:, None, None] + strides[onward] + onward).clip(0, count - 1)
        costs = entering[targets] + np.array(BEND)[np.abs(_TURNS)]
        firsts = np.array([[self.state(square + way, port) for port, way in enumerate(WAYS)] for square, _ in starts])
        weights = np.concatenate([costs.ravel(), (entering[firsts] + [leaving for _, leaving in starts]).ravel()])
        rows = np.concatenate([np.arange(count) * len(_TURNS), targets.size + np.arange(len(starts) + 1) * 8])
        size = count + len(starts)
        graph = sparse.csr_array((weights, np.concatenate([targets.ravel(), firsts.ravel()]), rows), (size, size))
        found, self.before = dijkstra(graph, indices=np.arange(count, size), return_predecessors=True, limit=1e6)
        return np.asarray(found[:, :count].reshape(len(starts), *self.size, 8))

    def way_back(self, start: int, square: complex, port: int) -> list[complex]:
        """The path that the last search found, from its end, which it leaves by that port."""
        state, squares, flat = self.state(square, (port + 4) % 8), [], self.squares.ravel()
        while state < 8 * len(flat):
            squares.append(complex(flat[state // 8]))
            state, last = self.before[start, state], state
        return [*squares, squares[-1] - WAYS[last % 8]]


def route_all(drawing: GridDrawing, scale: float) -> bool:
    """A first drawing, close to the graph's own at that scale. False if there is not room for one."""
    points = [point * scale for point in drawing.graph.points]
    ends: dict[Arm, tuple[complex, int]] = {}
    for node, arms in drawing.arms.items():
        place = complex(round(points[node].real), round(points[node].imag))
        ends |= {arm: (place, port) for arm, port in zip(arms, drawing.nearest_ports(node), strict=True)}
    for chain in drawing.chains:
        (start, leaving), (end, arriving) = ends[chain, 0], ends[chain, -1]
        # Until it is routed, a chain holds only the first square at each end.
        chain.squares = [start, start + WAYS[leaving], end + WAYS[arriving], end]
        chain.halves = np.array(half_squares(chain.squares[:2]) + half_squares(chain.squares[2:]))
    for chain in sorted(drawing.chains, key=lambda chain: abs(chain.course)):
        (start, leaving), (end, arriving) = ends[chain, 0], ends[chain, -1]
        window = _Window(drawing, [chain], [start])
        window.blocked[(*window.index(np.array(end)), (arriving + 4) % 8)] = False
        guide = shapely.LineString(pairs(points[node] for node in chain.nodes))
        window.crowding += 0.1 * shapely.distance(guide, shapely.points(window.squares.real, window.squares.imag)) ** 2
        costs = window.search([(start, np.where(np.arange(8) == leaving, 0, math.inf))])
        if math.isinf(costs[(0, *window.index(np.array(end)), (arriving + 4) % 8)]):
            return False
        chain.lay(window.way_back(0, end, arriving)[::-1])
    return not drawing.tangled() and all(chain.cost() < math.inf for chain in drawing.chains)


def move_node(drawing: GridDrawing, node: int) -> None:
    """Moves it and its chains to the cheapest place nearby."""
    arms = drawing.arms[node]
    chains, far_nodes = [chain for chain, _ in arms], [chain.nodes[~end] for chain, end in arms]
    far_ends = [drawing.place(far) for far in far_nodes]
    window, starts = _Window(drawing, chains, far_ends), []
    for (chain, end), far, place in zip(arms, far_nodes, far_ends, strict=True):
        ports = np.tile(drawing.ports(far), (8, 1))
        ports[:, drawing.arms[far].index((chain, ~end))] = np.arange(8)
        starts.append((place, drawing.turning_costs(far, ports)))

    moves = np.arange(-_FURTHEST_MOVE, _FURTHEST_MOVE + 1)
    places = drawing.place(node) + (moves[:, None] + 1j * moves).ravel()
    x, y = window.index(places)
    choices, arriving = port_choices(len(arms)), np.roll(window.search(starts)[:, x, y], 4, axis=-1)
    totals = drawing.turning_costs(node, choices) + sum(arriving[arm][:, choices[:, arm]] for arm in range(len(arms)))
    for (chain, end), far_end in zip(arms, far_ends, strict=True):
        span = places - far_end if end else far_end - places
        across, down = np.abs(span.real), np.abs(span.imag)
        slant = np.minimum(across, down)
        totals += chain.fit(span, STOPS_A_SQUARE[:3] @ np.array([across - slant, slant, down - slant]))[:, None]

    def cost() -> float:
        turning = sum(drawing.turning_costs(each, drawing.ports(each)) for each in {node, *far_nodes})
        passed = [chain.squares[1:] if end else chain.squares[:-1] for chain, end in arms]
        crowding = window.crowding[window.index(np.concatenate(passed))].sum()
        length = sum(abs(b - a) for chain in chains for a, b in pairwise(chain.squares))
        return float(turning + crowding + _A_SQUARE * length + sum(chain.cost() for chain in chains))

    best = [chain.squares for chain in chains]
    least = cost() - 1e-6
    for index in np.argsort(totals, axis=None)[:_MOST_TRIED]:
        if math.isinf(totals.flat[index]):
            break
        place, ports = complex(places[index // len(choices)]), choices[index % len(choices)]
        paths = [window.way_back(arm, place, port) for arm, port in enumerate(ports)]
        halves = [half for path in paths for half in half_squares(path) if half not in (2 * path[0], 2 * path[-1])]
        if len(set(halves)) == len(halves) and all(path.count(place) == 1 for path in paths):
            for (chain, end), path in zip(arms, paths, strict=True):
                chain.lay(path[::-1] if end else path)
            if (found := cost()) < least:
                best, least = [chain.squares for chain in chains], found
    for chain, squares in zip(chains, best, strict=True):
        chain.lay(squares)
