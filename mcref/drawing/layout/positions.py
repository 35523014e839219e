"""Stations on the ground: the map's positions, and for a station that has none, one that follows from the track."""

import cmath
import random
import statistics
from collections.abc import Mapping

from mcref.network import Network
from mcref.network.geometry import project

_ROUNDS = 30
_MOST_LANDMARK_PAIRS = 40_000
_NEARBY_STOPS = 3


def ground_points(network: Network) -> dict[str, complex]:
    """North is up, and the usual step is 1 long."""
    known = {name: station.position for name, station in network.stations.items() if station.position}
    points: dict[str, complex] = {}
    if known:
        latitudes = [latitude for latitude, _ in known.values()]
        middle = (min(latitudes) + max(latitudes)) / 2
        points = {name: complex(*project(position, middle)).conjugate() for name, position in known.items()}
    # Stations at one position say nothing of where each lies.
    points = {name: point for point, name in {point: name for name, point in points.items()}.items()}
    points = points if len(points) == len(network.stations) else _completed(network, points)
    usual, chance = statistics.median(abs(points[a] - points[b]) for a, b in network.steps) or 1, random.Random(0)
    origin = next(iter(points.values()))
    # A nudge takes a station off track that passes exactly through it.
    return {name: (points[name] - origin) / usual + cmath.rect(1e-5, chance.uniform(0, 7)) for name in network.stations}


def _completed(network: Network, fixed: Mapping[str, complex]) -> dict[str, complex]:
    """Moves the stations with no position until distances on the page match distances along the track."""
    import networkx

    graph, chance = network.graph, random.Random(0)
    steps = [abs(fixed[a] - fixed[b]) for a, b in graph.edges if a in fixed and b in fixed]
    step = statistics.median(steps or [1]) or 1
    centre = sum(fixed.values()) / max(len(fixed), 1)
    loose = [name for name in network.stations if name not in fixed]
    points = {name: fixed.get(name, centre + cmath.rect(step, chance.uniform(0, 7))) for name in network.stations}

    pairs = [
        (name, other, stops)
        for name in loose
        for other, stops in networkx.single_source_shortest_path_length(graph, name, _NEARBY_STOPS).items()
        if other in fixed or name < other
    ]
    # A few landmarks stand in for all the distant pairs.
    for landmark in chance.sample(list(points), min(len(points), max(_MOST_LANDMARK_PAIRS // len(loose), 8))):
        reached = networkx.single_source_shortest_path_length(graph, landmark)
        apart = max(reached.values()) + _NEARBY_STOPS + 1
        far = [(name, landmark, reached.get(name, apart)) for name in loose]
        pairs += [pair for pair in far if pair[2] > _NEARBY_STOPS]

    longest = max(stops for _, _, stops in pairs)
    for done in range(_ROUNDS):
        heat = longest**2 * (0.1 / longest**2) ** (done / (_ROUNDS - 1))
        chance.shuffle(pairs)
        for a, b, stops in pairs:
            gap = points[b] - points[a] or step
            pull = gap * (1 - stops * step / abs(gap)) * min(heat / stops**2, 1) / 2
            points[a] += pull
            if b not in fixed:
                points[b] -= pull
    if fixed:
        return points
    # With no north to keep, lay the long axis down the page, where names fit beside the track.
    mean = sum(points.values()) / len(points)
    turn = cmath.rect(1, (cmath.pi - cmath.phase(sum((point - mean) ** 2 for point in points.values()))) / 2)
    return {name: point * turn for name, point in points.items()}
