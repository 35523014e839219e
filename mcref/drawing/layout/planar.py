"""The network as a planar graph, with a node wherever two steps cross on the ground.

Any drawing of it that has no crossing, and keeps the order of the arms round each node, agrees with the referee.
"""

import cmath
import math
from collections import Counter
from itertools import pairwise

import shapely

from mcref.drawing.layout.positions import ground_points
from mcref.drawing.shapes import crossings, lines
from mcref.errors import McrefError
from mcref.network import Network
from mcref.network.diagram import Step

Edge = tuple[int, int]  # the lower node first
Bend = tuple[int, int, int]  # three nodes in a row, the lower end first

_MOST_ARMS, _MOST_NODES_A_STATION = 8, 5
_LINK, _BESIDE_CROSSING, _BETWEEN_CROSSINGS, _AT_A_HUB = 0.4, 0.7, 0.6, 0.17  # lengths, in stops
_EXTRA_LINE, _AT_CROSSING = 0.5, 2.5  # how much more a bend matters


class TooTangled(McrefError):
    code = "too-tangled"

    def __init__(self, network: Network) -> None:
        super().__init__(f"{network.name} is too tangled to lay out on a grid. It still draws from its positions.")


def edge(a: int, b: int) -> Edge:
    return (a, b) if a < b else (b, a)


class PlanarGraph:
    """Nodes are numbered, the stations first. `paths` gives the nodes along each step."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.stations = list(network.stations)
        number = {name: index for index, name in enumerate(self.stations)}
        self.points = list(ground_points(network).values())
        self.paths: dict[Step, list[int]] = {(a, b): [number[a], number[b]] for a, b in network.steps}
        paths = list(self.paths.values())
        for first, second, point in crossings([[self.points[node] for node in path] for path in paths]):
            paths[first].append(len(self.points))
            paths[second].append(len(self.points))
            self.points.append(point)
            if len(self.points) > _MOST_NODES_A_STATION * len(self.stations):
                raise TooTangled(network)
        for path in paths:
            start = self.points[path[0]]
            path[:] = [node for _, node in sorted((abs(self.points[node] - start), node) for node in path)]
        self.stops = self._stops()

    def _stops(self) -> dict[Edge, float]:
        """The length that each edge needs."""
        arms, stops = self.arms(), {}
        for step, path in self.paths.items():
            for a, b in pairwise(path):
                ends = sum(node < len(self.stations) for node in (a, b))
                usual = _BETWEEN_CROSSINGS, _BESIDE_CROSSING, 1 if self.network.steps[step] else _LINK
                hubs = sum(min((len(arms[node]) - 1) // 2, 2) for node in (a, b) if node < len(self.stations))
                stops[edge(a, b)] = usual[ends] + _AT_A_HUB * hubs
        return stops

    def arms(self) -> list[list[int]]:
        """The neighbours of each node, clockwise on the page."""
        around: list[set[int]] = [set() for _ in self.points]
        for path in self.paths.values():
            for a, b in pairwise(path):
                around[a].add(b)
                around[b].add(a)
        return [
            [other for _, other in sorted((cmath.phase(self.points[other] - point), other) for other in others)]
            for point, others in zip(self.points, around, strict=True)
        ]

    def path(self, a: str, b: str) -> list[int]:
        return self.paths[a, b] if a < b else self.paths[b, a][::-1]

    def bends(self) -> dict[Bend, float]:
        """Wherever a line runs through a node, how much it matters that it runs straight."""
        ways = [[path] for step, path in self.paths.items() if not self.network.steps[step]]
        for line in self.network.lines.values():
            looped = ([*run, run[1]] if run[0] == run[-1] else run for run in line.runs)
            ways.append([[node for step in pairwise(run) for node in self.path(*step)] for run in looped])
        users: Counter[Bend] = Counter()
        for runs in ways:
            paths = ([a for a, b in pairwise([*run, -1]) if a != b] for run in runs)
            triples = (triple for path in paths for triple in zip(path, path[1:], path[2:], strict=False))
            users.update(sorted({(min(a, b), middle, max(a, b)) for a, middle, b in triples if a != b}))
        arms = self.arms()
        return {
            bend: min(1 + _EXTRA_LINE * (count - 1), 2)
            * (_AT_CROSSING if bend[1] >= len(self.stations) and len(arms[bend[1]]) == 4 else 1)
            for bend, count in users.items()
        }

    def insert(self, point: complex, *edges: Edge) -> int:
        """A new node on each of these edges. The caller gives the new edges their `stops`."""
        self.points.append(point)
        for path in self.paths.values():
            for index in reversed(range(len(path) - 1)):
                if edge(path[index], path[index + 1]) in edges:
                    path.insert(index + 1, len(self.points) - 1)
        return len(self.points) - 1

    def split_long_edges(self, longest: float) -> None:
        """So that a fast line can bow round the stations that it passes."""
        for a, b in list(self.stops):
            start, gap = self.points[a], self.points[b] - self.points[a]
            pieces = math.ceil(abs(gap) / longest)
            share = self.stops.pop((a, b)) / pieces
            for piece in range(1, pieces):
                node = self.insert(start + gap * piece / pieces, edge(a, b))
                self.stops[edge(a, node)], a = share, node
            self.stops[edge(a, b)] = share

    def fork_crowded_nodes(self) -> None:
        """A grid point has eight ways out, so further arms leave together and then part."""
        for node in range(len(self.stations)):
            while len(arms := self.arms()[node]) > _MOST_ARMS:
                here = self.points[node]
                way = {arm: (self.points[arm] - here) / abs(self.points[arm] - here) for arm in arms}
                _, a, b = min((abs(way[a] - way[b]), a, b) for a, b in pairwise([*arms, arms[0]]))
                track = lines([[self.points[end] for end in ends] for ends in self.stops])
                room = float(shapely.minimum_clearance(shapely.MultiLineString(list(track))))
                fork = self.insert(here + (way[a] + way[b]) * room / 4, edge(node, a), edge(node, b))
                self.stops |= {edge(fork, arm): self.stops.pop(edge(node, arm)) for arm in (a, b)}
                self.stops[edge(node, fork)] = _BESIDE_CROSSING
