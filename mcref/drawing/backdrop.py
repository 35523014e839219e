"""What lies under the track in a picture: zones in bands, with their names, and the river."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from mcref.drawing import svg, symbols
from mcref.drawing.outlines import Loops, outlines_of
from mcref.drawing.shapes import Box, Shape, dots, lines, pairs, points_of, rounded
from mcref.drawing.textsize import text_width
from mcref.drawing.track import SQUARE, Track

_NUMERAL_SIZE, _NUMERALS_APART = 34.0, 22 * SQUARE
_FEWEST_IN_A_BAND = 12  # a zone of fewer stations is a patch, with no room for its name


class Backdrop:
    def __init__(self, track: Track) -> None:
        self.network = network = track.network
        self.points = track.points
        self.sizes = Counter(zone for station in network.stations.values() for zone in station.zones)
        self.zones = [zone for zone in network.zones if zone in self.sizes]
        outlines = outlines_of(network, track.diagram)
        self.land, self.regions = _area(outlines.land), list(map(_area, outlines.zones))
        self.river = [rounded([point * SQUARE for point in reach], SQUARE) for reach in outlines.river]
        self.edges = shapely.GeometryCollection([region.boundary for region in self.regions if not region.is_empty])
        shapely.prepare([*self.regions, self.edges])
        self.shown_in = dict(zip(self.points, self._zones_around(list(self.points.values()), 6), strict=True))

    def _zones_around(self, points: list[complex], reach: float) -> list[str | None]:
        """The band that holds each point, and all the ground within reach of it."""
        if len(self.regions) != len(self.zones) - 1:
            return [None] * len(points)
        places = dots(points)
        beyond = sum((~shapely.contains(region, places) for region in self.regions), np.zeros(len(points), int))
        doubts = shapely.dwithin(self.edges, places, reach)
        return [None if doubt else self.zones[level] for level, doubt in zip(beyond, doubts, strict=True)]

    def zone_note(self, name: str) -> str:
        """What to write after a station's name, where the bands alone would leave its zone in doubt."""
        zones = self.network.stations[name].zones
        is_plain = zones == (self.shown_in[name],) and (self.sizes[zones[0]] >= _FEWEST_IN_A_BAND or not self.regions)
        return "" if is_plain else "/".join(zones)

    def ground(self, area: Box) -> Iterator[svg.Element]:
        land = self.land.intersection(shapely.box(*area))
        if self.regions:
            edges = [region.intersection(land) for region in [*self.regions, land]]
            bands = [outer.difference(inner).buffer(0) for inner, outer in pairwise(edges)]
            yield svg.path(*_rings(bands[::2]), closed=True, id="zones", fill=symbols.ZONE_SHADE, fill_rule="evenodd")
            yield svg.path(*_rings([land]), closed=True, fill="none", stroke=symbols.ZONE_EDGE)
        if self.river:
            reaches = map(points_of, shapely.get_parts(shapely.clip_by_rect(lines(self.river), *area)))
            yield svg.path(*reaches, id="river", fill="none", stroke=symbols.RIVER, stroke_width=symbols.RIVER_WIDTH)

    def numerals(self, area: Box, is_free: Callable[[Box], bool]) -> Iterator[svg.Element]:
        """Each band's name, several times over, in empty places near its stations."""
        placed: dict[str, list[complex]] = {zone: [] for zone in self.zones}
        for name, point in self.points.items() if self.regions else ():
            zone = self.shown_in[name]
            if zone is None or any(abs(point - other) < _NUMERALS_APART for other in placed[zone]):
                continue
            ems = text_width(svg.legible(zone), 1, bold=True)
            size = max(min(_NUMERAL_SIZE, 2 * _NUMERAL_SIZE / ems), symbols.TAG_SIZE)
            around = [point + cmath.rect(reach * SQUARE, n * math.pi / 4) for reach in (2.5, 4) for n in range(8)]
            for centre, found in zip(around, self._zones_around(around, size * max(ems, 1) / 2 + 6), strict=True):
                box = Box.centred(centre, size * complex(ems, 1))
                if found == zone and shapely.box(*area).contains(shapely.box(*box)) and is_free(box.grown(8)):
                    placed[zone].append(centre)
                    yield svg.words(zone, box.corner, size, True)
                    break


def _area(loops: Loops) -> Shape:
    area: Shape = shapely.Polygon()
    for first, *rest in loops:
        # Starting in the middle of a side rounds every corner.
        edge = [point * SQUARE for point in ((first + rest[0]) / 2, *rest, (first + rest[0]) / 2)]
        area = area.symmetric_difference(shapely.Polygon(pairs(rounded(edge, 0.6 * SQUARE))).buffer(0))
    return area.simplify(0.2)


def _rings(areas: Sequence[Shape]) -> Loops:
    return list(map(points_of, shapely.get_rings(shapely.get_parts(areas))))
