"""The outlines of zones and of a river's bank, from the side that each station is on.

A region is the Voronoi cells of its stations and track. On the grid, its edge is then replaced greedily by long level,
upright and diagonal pieces that pass no station on the wrong side.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import shapely

from mcref.drawing.shapes import Box, Shape, dots, lines, pairs, points_of
from mcref.network import Network
from mcref.network.diagram import Diagram, as_pair, corners, elbow

_MOST_BANDS = 40
_BEYOND = 20  # squares past the last station, where outlines close out of sight
_LONGEST_SHORTCUT, _FURTHEST_ASTRAY = 45, 9.0  # in corners of the outline, and in squares
_MOST_SAMPLES = 20_000


class _Sample(NamedTuple):
    point: complex
    level: float
    clearance: float | None  # how far an outline keeps from it; None if one may pass it on either side


def outlines(network: Network, diagram: Diagram) -> dict[str, Any]:
    """The fields of `Outlines`, as JSON."""
    stations = network.stations.values()
    used = {zone for station in stations for zone in station.zones}
    order = [zone for zone in network.zones if zone in used]
    levels = {it.name: sum(map(order.index, it.zones)) / len(it.zones) for it in stations if it.zones}
    banks = sorted({station.bank for station in stations if station.bank})
    sides = {station.name: float(station.bank != banks[0]) for station in stations if station.bank}
    zones = _regions(network, diagram, levels, len(order), False) if len(order) <= _MOST_BANDS else ()
    river = _regions(network, diagram, sides, len(banks), True)
    land = _land(network, diagram)
    # The river may cross a bay in the land.
    course = shapely.union_all([bank.boundary for bank in river]).intersection(land.buffer(40).buffer(-40))
    return {
        "land": _loops(land),
        "zones": list(map(_loops, zones)),
        "river": [list(map(as_pair, points_of(reach))) for reach in shapely.get_parts(shapely.line_merge(course))],
    }


def _land(network: Network, diagram: Diagram) -> Shape:
    """Far from any track the map says nothing of zones or banks, so neither is drawn there."""
    track = shapely.union_all(shapely.buffer(lines(diagram.path(*step) for step in network.steps), 24, quad_segs=3))
    land = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(track))))
    inland = dots(points_of(land.buffer(-18).segmentize(1)))
    return _Straightener(inland, np.ones(len(inland))).region(land.buffer(-15)) if diagram.on_grid else land.buffer(-16)


def _loops(region: Shape) -> list[list[list[float]]]:
    return [list(map(as_pair, points_of(ring))) for ring in shapely.get_rings(shapely.get_parts(region))]


def _regions(
    network: Network, diagram: Diagram, levels: Mapping[str, float], count: int, is_river: bool
) -> Iterator[Shape]:
    """Each holds those before it. The last level, which is all the rest, has none."""
    samples = list({it.point: it for it in _samples(network, diagram, levels, is_river)}.values()) if count > 1 else []
    if len(samples) < 2:
        return
    places = dots(sample.point for sample in samples)
    frame = shapely.box(*Box(*shapely.total_bounds(dots(diagram.points.values()))).grown(_BEYOND))
    # Samples on a grid lie in circles, which a Voronoi diagram cannot bear exactly.
    shaken = shapely.get_coordinates(places) + np.random.default_rng(0).random((len(places), 2)) / 1000
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(shaken), extend_to=frame, ordered=True))
    heights = np.array([sample.level for sample in samples])
    fixed = [number for number, sample in enumerate(samples) if sample.clearance is not None]
    straightener = _Straightener(places[fixed], np.array([samples[number].clearance for number in fixed]))
    inside: Shape = shapely.Polygon()
    for level in range(count - 1):
        region = shapely.union_all(cells[heights <= level]).intersection(frame)
        if diagram.on_grid:
            region = straightener.region(region)
        else:
            region = region.buffer(0.8).buffer(-1.6).buffer(0.8).simplify(0.05)
        yield (inside := inside.union(region).buffer(0))


def _samples(network: Network, diagram: Diagram, levels: Mapping[str, float], is_river: bool) -> Iterator[_Sample]:
    """Track takes the level of its nearer end. A station in two zones has none, so the edge passes through it."""
    steps = [step for step in network.steps if step[0] in levels and step[1] in levels]
    shapes = lines(diagram.path(*step) for step in steps)
    pitch = max(1.0, float(shapely.length(shapes).sum()) / _MOST_SAMPLES)
    for (a, b), shape in zip(steps, shapes, strict=True):
        first, last = levels[a], levels[b]
        # A fast line passes through zones where it does not stop.
        if is_river or (abs(first - last) <= 1 and shape.length < 14):
            count = max(round(shape.length / pitch), 2)
            along = points_of(shapely.line_interpolate_point(shape, np.arange(1, count) / count, normalized=True))
            for number, point in enumerate(along, 1):
                whole = [end for end in ((first, last) if 2 * number < count else (last, first)) if end.is_integer()]
                beside_edge = (number == 1 and first % 1) or (number == count - 1 and last % 1)
                clearance = (1.0 if first == last else None) if is_river else 0.0 if beside_edge else None
                if whole and (2 * number != count or first == last):
                    yield _Sample(point, whole[0], clearance)
    yield from (_Sample(diagram.points[name], level, 1.0) for name, level in levels.items() if level.is_integer())


class _Straightener:
    def __init__(self, places: Any, clearances: Any) -> None:
        self.places = shapely.STRtree(places)
        self.discs = shapely.STRtree(shapely.buffer(places[clearances > 0], 0.95, quad_segs=3))

    def region(self, region: Shape) -> Shape:
        result: Shape = shapely.Polygon()
        for ring in shapely.get_rings(shapely.get_parts(region)):
            polygon = shapely.Polygon(ring)
            if len(self.discs.query(polygon, "intersects")):
                loop = self._loop(points_of(ring.simplify(0.2).segmentize(3)))
                if len(loop) > 3:
                    whole = shapely.make_valid(shapely.Polygon(pairs(loop)), method="structure", keep_collapsed=False)
                    result = result.symmetric_difference(whole)
        return result

    def _loop(self, ring: list[complex]) -> list[complex]:
        snapped = [complex(round(2 * point.real), round(2 * point.imag)) / 2 for point in ring]
        loop, here = snapped[:1], 0
        while here < len(ring) - 1:
            start, reached = snapped[here], range(here + 1, min(here + _LONGEST_SHORTCUT, len(ring)))
            ways = [(end, bend) for end in reached for bend in (elbow(start, snapped[end]), elbow(snapped[end], start))]
            shortcuts = lines((start, bend, snapped[end]) for end, bend in ways)
            passed = [[start, *ring[here : end + 1], snapped[end], bend] for end, bend in ways]
            swept = [shapely.Polygon(pairs(points)) for points in passed]
            faults = 3.0 * np.bincount(self.places.query(swept, "contains")[0], minlength=len(ways))
            faults += np.bincount(self.discs.query(shortcuts, "intersects")[0], minlength=len(ways))
            faults += shapely.hausdorff_distance(shortcuts, lines(passed)) > _FURTHEST_ASTRAY
            arriving = loop[-1] - loop[-2] if loop[1:] else 1
            turns = np.abs(np.angle([((bend - start) or (snapped[end] - start)) / arriving for end, bend in ways]))
            gains = np.array([end - here for end, _ in ways]) / (1 + turns**2 / 2)
            here, bend = ways[int(np.argmax(gains - 100 * faults))]
            loop = corners([*loop, bend, snapped[here]])
        return loop
