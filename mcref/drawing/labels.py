"""A place for every name: beside its own station and plainly no other's, off the track, and on no other name.

Each takes its cheapest place, and may evict others from theirs. A place costs more each time that it is lost, so
crowded names work their way outwards, where a thin line leads to them.
"""

import cmath
import math
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from mcref.drawing import svg, symbols
from mcref.drawing.shapes import Box, dots, lines
from mcref.drawing.textsize import LEADING, flowed, halved, text_width, thirds
from mcref.drawing.track import Track

SIZE = 15.0
_WIDEST, _NOTE_GAP = 260.0, 3.5
_GAP, _APART, _PLAINLY_NEARER = 3.5, 2.0, 6.0  # from its station, from other things, and than to another station
_LED, _ON_TRACK, _ON_STATION, _EVICTION, _LOST = 8.0, 30.0, 90.0, 2.0, 0.7  # costs
_MOST_EVICTIONS = 30  # by one name

# Where a box touches its station's circle, as a share of half its size each way, and what that costs.
_SIDES = {1: 0, -1: 0.1, -1j: 0.3, 1j: 0.4, 1 - 1j: 0.6, 1 + 1j: 0.7, -1 - 1j: 0.7, -1 + 1j: 0.7}
_SIDES |= {slide + 1j * side: 1.3 for slide in (0.7, -0.7) for side in (1, -1)}
_SIDES |= {side + 1j * slide: 1.1 for slide in (0.5, -0.5) for side in (1, -1)}


class Form(NamedTuple):
    """A name broken into rows, with any note of its zones after the last."""

    rows: tuple[str, ...]
    note: str
    bold: bool

    def widths(self) -> list[float]:
        *others, last = (text_width(row.strip(), SIZE, self.bold) for row in self.rows)
        return [*others, last + (_NOTE_GAP + text_width(self.note, SIZE) if self.note else 0)]

    @property
    def size(self) -> complex:
        return complex(max(self.widths()), len(self.rows) * LEADING * SIZE)

    def drawn(self, box: Box, station: complex) -> tuple[svg.Element, list[svg.Element]]:
        """The name and its note. Rows line up on the side nearest the station."""
        share = 0 if station.real <= box.left + 4 else 1 if station.real >= box.right - 4 else 0.5
        widths = self.widths()
        tops = [box.corner + complex((box.size.real - w) * share, n * LEADING * SIZE) for n, w in enumerate(widths)]
        rows = [
            svg.element("tspan", row, **svg.row_place(row.strip(), top, SIZE, self.bold))
            for row, top in zip(self.rows, tops, strict=True)
        ]
        note = svg.words(self.note, tops[-1] + widths[-1] - text_width(self.note, SIZE), SIZE, fill=symbols.NOTE_INK)
        return svg.element("text", rows, font_weight="bold" if self.bold else None), [note] if self.note else []


def forms_of(name: str, note: str = "", bold: bool = False) -> list[Form]:
    text = svg.legible(name)
    fitting = [rows for rows in ((text,), halved(text), thirds(text)) if Form(rows, "", bold).size.real <= _WIDEST]
    return [Form(rows, svg.legible(note), bold) for rows in dict.fromkeys(fitting or [flowed(text, SIZE, _WIDEST)])]


class Wanted(NamedTuple):
    station: str
    sizes: Sequence[complex]  # of its forms, the best first
    always_led: bool = False


class Spot(NamedTuple):
    box: Box
    form: int
    led: bool
    clear: bool  # of track and stations


class _Choices:
    """The places tried so far for one name."""

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.boxes = np.empty((0, 4))
        self.costs = self.first_costs = np.empty(0)
        self.rings = self.evictions = self.taken = 0


class Placer:
    def __init__(self, track: Track, reach: Mapping[str, float], wanted: Sequence[Wanted]) -> None:
        """`reach` is how far each station's symbol extends."""
        self.points, self.reach, self.wanted = track.points, reach, wanted
        steps = track.network.steps
        widths = [track.width(*step) / 2 + _APART for step in steps]
        self.track = shapely.STRtree(shapely.buffer(lines(track.course(*step) for step in steps), widths, quad_segs=2))
        self.numbers = {name: number for number, name in enumerate(self.points)}
        self.centres = shapely.STRtree(dots(self.points.values()))
        self.radii = np.array([reach[name] for name in self.points])
        self.placed = np.full((len(wanted), 4), math.inf)

    def place(self) -> list[Spot]:
        choices = [_Choices() for _ in self.wanted]
        waiting = deque(range(len(choices)))
        while waiting:
            number = waiting.popleft()
            mine = choices[number]
            for other in self._take(number, mine):
                self.placed[other] = math.inf
                choices[other].costs[choices[other].taken] += _LOST
                waiting.append(other)
                mine.evictions += 1
        # Now that the rest are settled, a name may find that a better place is free.
        for number, mine in enumerate(choices):
            self.placed[number], mine.evictions = math.inf, _MOST_EVICTIONS
            mine.costs = mine.first_costs
            self._take(number, mine)
        return [mine.spots[mine.taken] for mine in choices]

    def _take(self, number: int, mine: _Choices) -> NDArray[np.intp]:
        """Takes the best place, looking further out while that may be cheaper. Gives the names that were there."""
        price = _EVICTION if mine.evictions < _MOST_EVICTIONS else 1e6
        while True:
            if mine.rings:
                whole = np.concatenate([mine.boxes[:, :2].min(axis=0), mine.boxes[:, 2:].max(axis=0)])
                near = np.flatnonzero(_overlaps(whole[None], self.placed)[0])
                clashes = _overlaps(mine.boxes, self.placed[near])
                totals = mine.costs + price * clashes.sum(axis=1)
                mine.taken = int(np.argmin(totals))
                if totals[mine.taken] <= _ring_cost(mine.rings):
                    self.placed[number] = mine.boxes[mine.taken]
                    return np.compress(clashes[mine.taken], near)
            self._look_further(self.wanted[number], mine)

    def _look_further(self, wanted: Wanted, mine: _Choices) -> None:
        ring, station = mine.rings + wanted.always_led, self.points[wanted.station]
        distance = self.reach[wanted.station] + _GAP + 12 * ring**1.5
        ways = [cmath.rect(1, n * math.pi / 8) for n in range(16)]
        sides = {complex(*np.clip([2 * way.real, 2 * way.imag], -1, 1)): (way, 0.0) for way in ways}
        if not ring:
            sides = {side: (_outwards(complex(side)), cost) for side, cost in _SIDES.items()}
        tried = [
            (
                Box.centred(station + way * distance + complex(side.real * size.real, side.imag * size.imag) / 2, size),
                form,
                cost,
            )
            for form, size in enumerate(wanted.sizes)
            for side, (way, cost) in sides.items()
        ]
        boxes = np.array([box for box, _, _ in tried])
        shapes = shapely.box(*boxes.T)
        on_track = np.bincount(self.track.query(shapes, "intersects")[0], minlength=len(tried)) > 0
        which, others = self.centres.query(shapes, "dwithin", self.radii.max() + _GAP + _PLAINLY_NEARER)
        gaps = shapely.distance(shapes[which], self.centres.geometries[others]) - self.radii[others]
        nearest = np.full(len(tried), math.inf)
        np.minimum.at(nearest, which, np.where(others == self.numbers[wanted.station], math.inf, gaps))
        in_doubt = nearest < _GAP + _PLAINLY_NEARER
        costs = np.array([cost + (0, 0.5, 2)[form] for _, form, cost in tried]) + _ring_cost(mine.rings)
        costs += _ON_TRACK * on_track + _ON_STATION * (nearest < _APART) + in_doubt * (2 if ring else _ON_TRACK)
        if ring:
            leaders = shapely.shortest_line(shapely.Point(station.real, station.imag).buffer(distance / 2), shapes)
            costs += 3 * np.bincount(self.track.query(leaders, "intersects")[0], minlength=len(tried))
        clear = ~on_track & (nearest >= _APART)
        mine.spots += [Spot(box, form, ring > 0, bool(ok)) for (box, form, _), ok in zip(tried, clear, strict=True)]
        mine.boxes, mine.costs = np.vstack([mine.boxes, boxes]), np.concatenate([mine.costs, costs])
        mine.first_costs = np.concatenate([mine.first_costs, costs])
        mine.rings += 1

    def is_lettered(self, box: Box) -> bool:
        return bool(_overlaps(np.array([box]), self.placed).any())

    def is_free(self, box: Box) -> bool:
        return not (self.is_lettered(box) or len(self.track.query(shapely.box(*box.grown(4)), "intersects")))


def _outwards(side: complex) -> complex:
    way = complex(int(side.real), int(side.imag))
    return way / abs(way)


def _ring_cost(ring: int) -> float:
    return ring and _LED + 2 * ring**2


def _overlaps(boxes: NDArray[np.float64], others: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Names in a row need more room between them than names in a column."""
    room = np.array([3 * _APART, _APART])
    starts, ends = boxes[:, None, :2] - room, boxes[:, None, 2:] + room
    return np.asarray(((starts < others[:, 2:]) & (ends > others[:, :2])).all(axis=2))
