"""What lies under the track: the bands of the zones, and the river."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from mcref.drawing import svg, symbols
from mcref.drawing.lettering import text_width
from mcref.drawing.plane import Box
from mcref.drawing.regions import Sample, Surface, coast
from mcref.network import Network

_NUMERAL_SIZE = 26.0
_NUMERALS_APART = 400.0
_MOST_BANDS = 40
_FEWEST_IN_A_BAND = 12
_COAST = 105.0


class Backdrop:
    def __init__(self, network: Network, points: Mapping[str, complex]) -> None:
        self.network = network
        self.points = points
        self.page = page = Box.around(points.values()).grown(2.5 * _COAST)
        self.sizes = Counter(zone for station in network.stations.values() for zone in station.zones)
        self.zones = [zone for zone in network.zones if zone in self.sizes]
        banded = 1 < len(self.zones) <= _MOST_BANDS
        self.bands = Surface(list(self._zone_samples()), page) if banded else None

    @cached_property
    def coast(self) -> list[list[complex]]:
        """Far from any station the map says nothing of zones or banks, so neither is drawn there."""
        return coast(self.points.values(), _COAST) if self.bands or self.banks else []

    def _zone_samples(self) -> Iterator[Sample]:
        for name, station in self.network.stations.items():
            if station.zones:
                middle = sum(map(self.zones.index, station.zones)) / len(station.zones)
                slack = 0.02 if len(station.zones) > 1 else 0.2
                yield Sample(self.points[name], middle - slack, middle + slack)

    @cached_property
    def banks(self) -> Surface | None:
        banks = {name: station.bank for name, station in self.network.stations.items() if station.bank}
        if len(set(banks.values())) < 2:
            return None
        first = min(banks.values())
        sides = {True: (0.6, 3.0), False: (-3.0, -0.6)}
        return Surface([Sample(self.points[name], *sides[bank == first]) for name, bank in banks.items()], self.page)

    def zone_note(self, name: str) -> str:
        """What to write after a station's name, where the bands alone would leave its zone in doubt."""
        zones = self.network.stations[name].zones
        if len(zones) == 1 and len(self.zones) == 1:
            return ""
        # A zone of a few stations is a patch, with no room for its name.
        banded = len(zones) == 1 and self.sizes[zones[0]] >= _FEWEST_IN_A_BAND
        return "" if banded and self._zone_around(self.points[name], 4) == zones[0] else "/".join(zones)

    def _zone_around(self, point: complex, reach: float) -> str | None:
        """The band that holds the point, and all the ground within reach of it."""
        if self.bands is None:
            return None
        around = (point + cmath.rect(reach, eighth * math.pi / 4) for eighth in range(8))
        found = {min(max(round(self.bands.at(near)), 0), len(self.zones) - 1) for near in around}
        return self.zones[found.pop()] if len(found) == 1 else None

    def ground(self) -> Iterator[str]:
        if land := "".join(map(svg.rounded, self.coast)):
            yield svg.element("clipPath", svg.path(land), id="land")
            yield svg.group(self._shading(), clip_path="url(#land)")
        if self.bands:
            yield svg.path(land, fill="none", stroke=symbols.ZONE_EDGE)

    def _shading(self) -> Iterator[str]:
        if self.bands:
            yield svg.rectangle(self.page, fill=symbols.ZONE_TINT)
            # Filling every boundary by the even-odd rule shades alternate bands.
            loops = (loop for band in range(len(self.zones) - 1) for loop in self.bands.outlines(band + 0.5))
            data = "".join(map(svg.rounded, loops))
            yield svg.path(data, id="zones", fill=symbols.ZONE_SHADE, fill_rule="evenodd", stroke=symbols.ZONE_EDGE)
        if self.banks:
            data = "".join(map(svg.rounded, self.banks.outlines(0)))
            yield svg.path(data, id="river", fill="none", stroke=symbols.RIVER, stroke_width=13)

    def numerals(self, is_free: Callable[[Box], bool]) -> Iterator[str]:
        """Each band's name, several times over, in empty places near its stations."""
        placed: dict[str, list[complex]] = {zone: [] for zone in self.zones}
        for name, point in self.points.items() if self.bands else ():
            for zone in self.network.stations[name].zones[:1]:
                if any(abs(point - other) < _NUMERALS_APART for other in placed[zone]):
                    continue
                size = min(_NUMERAL_SIZE, 2 * _NUMERAL_SIZE / text_width(svg.legible(zone), 1, bold=True))
                width = text_width(svg.legible(zone), size, bold=True)
                for centre in (point + cmath.rect(48, eighth * math.pi / 4) for eighth in range(8)):
                    box = Box.centred(centre, width, size)
                    if is_free(box.grown(6)) and self._zone_around(centre, width / 2 + 8) == zone:
                        placed[zone].append(centre)
                        yield svg.words(zone, box.corners[0], size, True)
                        break
