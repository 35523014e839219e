"""What lies under the track: zones and the river, as contours fitted to the side that each station is on."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from mcref.drawing import svg, symbols
from mcref.drawing.geometry import Box
from mcref.drawing.textsize import text_width
from mcref.network import Network

_FINEST_CELL = 20.0
_MOST_CELLS = 90_000
_MANY_SAMPLES = 1_500  # these are fitted less closely, and so more names carry their zone
_FAR_BELOW = -1e6

Crossing = tuple[int, int, bool]  # the column and row of a lattice point, and whether the edge runs down from it


class Sample(NamedTuple):
    """The surface should pass between `low` and `high` here."""

    point: complex
    low: float
    high: float


class Surface:
    """A smooth height over the page, fitted coarsely at first and then ever more finely."""

    def __init__(self, samples: Sequence[Sample], page: Box) -> None:
        finest = max(_FINEST_CELL, math.sqrt(page.width * page.height / _MOST_CELLS))
        halvings = max(math.ceil(math.log2(max(page.width, page.height) / finest)) - 1, 1)
        self.cell = finest * 2**halvings
        self.page = page.grown(2 * finest)
        samples = [*samples, *_in_open_country(samples, page)]
        mean = sum(sample.low + sample.high for sample in samples) / 2 / len(samples)
        columns, rows = self._size()
        self.heights = [[mean] * columns for _ in range(rows)]
        for _ in range(halvings):
            for _ in range(3 if len(samples) < _MANY_SAMPLES else 1):
                self._fit(samples)
            self._halve()
        self._fit(samples)

    def _size(self) -> tuple[int, int]:
        return int(self.page.width / self.cell) + 2, int(self.page.height / self.cell) + 2

    def _locate(self, point: complex) -> tuple[int, int, float, float]:
        column, across = divmod((point.real - self.page.left) / self.cell, 1)
        row, down = divmod((point.imag - self.page.top) / self.cell, 1)
        return int(column), int(row), across, down

    def at(self, point: complex) -> float:
        column, row, across, down = self._locate(point)
        upper, lower = self.heights[row], self.heights[row + 1]
        left, right = (upper[c] + (lower[c] - upper[c]) * down for c in (column, column + 1))
        return left + (right - left) * across

    def _fit(self, samples: Sequence[Sample]) -> None:
        pulls: dict[tuple[int, int], complex] = {}  # the weighted error, and as the imaginary part the weight
        for point, low, high in samples:
            height = self.at(point)
            error = complex(min(max(height, low), high) - height, 1)
            column, row, across, down = self._locate(point)
            for c, share in ((column, 1 - across), (column + 1, across)):
                for r, weight in ((row, share * (1 - down)), (row + 1, share * down)):
                    pulls[c, r] = pulls.get((c, r), 0) + error * weight
        for (column, row), pull in pulls.items():
            self.heights[row][column] += pull.real / (pull.imag + 0.1)

    def _halve(self) -> None:
        self.cell /= 2
        columns, rows = self._size()
        wider = [_doubled(row)[:columns] for row in self.heights]
        taller = [_doubled(column)[:rows] for column in zip(*wider, strict=True)]
        self.heights = [list(row) for row in zip(*taller, strict=True)]

    def outlines(self, level: float) -> list[list[complex]]:
        return _outlines(self.heights, self.page.corners[0], self.cell, level)


def coast(points: Collection[complex], reach: float) -> list[list[complex]]:
    """Smooth loops round the points, about that far out. There are no lakes."""
    page, cell = Box.around(points).grown(3 * reach), reach / 2
    heights = [[0.0] * (int(page.width / cell) + 2) for _ in range(int(page.height / cell) + 2)]
    for point in points:
        place = (point - page.corners[0]) / cell
        for column, row in product(*(range(int(middle) - 4, int(middle) + 6) for middle in (place.real, place.imag))):
            heights[row][column] += math.exp(-(abs(complex(column, row) - place) ** 2) / 4)
    loops = _outlines(heights, page.corners[0], cell, 0.55)
    return [loop for loop in loops if sum((a.conjugate() * b).imag for a, b in pairwise([*loop, loop[0]])) > 0]


def _outlines(heights: list[list[float]], corner: complex, cell: float, level: float) -> list[list[complex]]:
    """Closed loops round all ground above this level. They close beyond the edge of the page."""
    rim = [_FAR_BELOW] * (len(heights[0]) + 2)
    heights = [rim, *([_FAR_BELOW, *row, _FAR_BELOW] for row in heights), rim]
    # A row of the lattice is one integer with a bit for each point, so whole rows are compared at once.
    above = [int("".join(["1" if height > level else "0" for height in reversed(row)]), 2) for row in heights]
    onward: dict[Crossing, Crossing] = {}
    for row, (upper, lower) in enumerate(pairwise(above)):
        mixed = (upper ^ lower) | (upper ^ upper >> 1) | (lower ^ lower >> 1)
        while mixed:
            column = mixed.bit_length() - 1
            mixed ^= 1 << column
            corners = [upper >> column & 1, upper >> column + 1 & 1, lower >> column + 1 & 1, lower >> column & 1]
            edges = [(column, row, False), (column + 1, row, True), (column, row + 1, False), (column, row, True)]
            for side in range(4):
                if corners[side] > corners[(side + 1) % 4]:
                    back = next(s % 4 for s in range(side + 1, side + 4) if corners[(s + 1) % 4])
                    onward[edges[side]] = edges[back]

    def place(column: int, row: int, down: bool) -> complex:
        first, second = heights[row][column], heights[row + down][column + (not down)]
        share = (level - first) / (second - first)
        return corner + (complex(column - 1, row - 1) + share * (1j if down else 1)) * cell

    loops = []
    while onward:
        crossing, loop = next(iter(onward)), []
        while crossing in onward:
            loop.append(place(*crossing))
            crossing = onward.pop(crossing)
        loops.append(loop)
    return loops


def _in_open_country(samples: Sequence[Sample], page: Box) -> Iterator[Sample]:
    """Far from every sample the surface follows the nearest few, where it would otherwise run wild."""
    pitch = max(page.width, page.height) / 16
    for column, row in product(range(int(page.width / pitch) + 1), range(int(page.height / pitch) + 1)):
        point = page.corners[0] + complex(column, row) * pitch
        distances = [abs(sample.point - point) for sample in samples]
        if (nearest := min(distances)) > pitch:
            weights = [(nearest / distance) ** 10 for distance in distances]
            height = sum(w * (s.low + s.high) / 2 for w, s in zip(weights, samples, strict=True)) / sum(weights)
            yield Sample(point, height - 0.2, height + 0.2)


def _doubled(values: Sequence[float]) -> list[float]:
    """Twice as many values, on the smooth curve that these steer."""
    padded = [values[0], *values, values[-1]]
    doubled = [0.0] * (2 * len(values))
    doubled[::2] = [(a + 6 * b + c) / 8 for a, b, c in zip(padded, padded[1:], padded[2:], strict=False)]
    doubled[1::2] = [(a + b) / 2 for a, b in pairwise(padded[1:])]
    return doubled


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
