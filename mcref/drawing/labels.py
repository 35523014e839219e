"""Label placement: each name set on one row or more, never over another, and clear of track where there is room."""

import cmath
import heapq
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice, pairwise, takewhile
from typing import NamedTuple

from mcref.drawing import svg, symbols
from mcref.drawing.geometry import Box, Grid, unit
from mcref.drawing.textsize import BASELINE, flowed, halved, text_width, thirds
from mcref.drawing.track import Track

SIZE, NOTE_SIZE = 12.0, 9.0
_NOTE_GAP = 3.0
_WIDEST = 150.0
_SHORT = 44.0  # no narrower name is worth breaking


class Setting(NamedTuple):
    rows: Sequence[str]
    note: str
    bold: bool

    @property
    def widths(self) -> list[float]:
        widths = [text_width(row.strip(), SIZE, self.bold) for row in self.rows]
        widths[-1] += _NOTE_GAP + text_width(self.note, NOTE_SIZE) if self.note else 0
        return widths

    @property
    def size(self) -> tuple[float, float]:
        return max(self.widths), len(self.rows) * svg.row_height(SIZE)

    def drawn(self, box: Box, station: complex) -> tuple[str, str]:
        """The name and its note, with each row drawn up against the side where the station is."""
        lean = 0 if station.real <= box.left else 1 if station.real >= box.right else 0.5
        corners = [
            complex(box.left + (box.width - width) * lean, box.top + index * svg.row_height(SIZE))
            for index, width in enumerate(self.widths)
        ]
        places = [svg.row_place(row.strip(), at, SIZE, self.bold) for row, at in zip(self.rows, corners, strict=True)]
        weight = "bold" if self.bold else None
        if len(self.rows) == 1:
            if lean:
                # Some converters ignore textLength. A wider font then spills away from the station, not over it.
                x = corners[0].real + lean * text_width(self.rows[0], SIZE, self.bold)
                places[0] |= {"x": x, "text_anchor": "end" if lean == 1 else "middle"}
            name = svg.element("text", svg.escaped(self.rows[0]), **places[0], font_weight=weight)
        else:
            # The space at a break stays in the text, so that a search finds the whole name.
            spans = (
                svg.element("tspan", svg.escaped(row.rstrip()), **place) + " " * (len(row) - len(row.rstrip()))
                for row, place in zip(self.rows, places, strict=True)
            )
            name = svg.element("text", "".join(spans), font_weight=weight)
        if not self.note:
            return name, ""
        start = corners[-1] + complex(self.widths[-1] - text_width(self.note, NOTE_SIZE), BASELINE * (SIZE - NOTE_SIZE))
        return name, svg.words(self.note, start, NOTE_SIZE, fill=symbols.FAINT_INK)


def settings(name: str, note: str = "", bold: bool = False) -> list[Setting]:
    """The ways that a name may be set, best first."""
    text = svg.legible(name)
    whole = text_width(text, SIZE)
    forms: list[tuple[str, ...]] = [(text,)] if whole < _SHORT else [(text,), halved(text)]
    if len(stacked := thirds(text)) == 3 and whole > 2 * _SHORT:
        forms.append(stacked)
    narrow = [rows for rows in dict.fromkeys(forms) if all(text_width(row, SIZE) <= _WIDEST for row in rows)]
    return [Setting(rows, svg.legible(note), bold) for rows in narrow or [flowed(text, SIZE, _WIDEST)]]


_GAP, _WIDE_GAP = 2.5, 7.0  # between a name and its own symbol
_LEADER_LENGTHS = (13.0, 24.0, 38.0, 56.0)
_SIDE_ROOM, _HEAD_ROOM = 4.0, 1.5  # kept free round each name, so that two never read as one
_SPACING = 6.0  # of the discs that stand for track

# What makes a spot worse.
_ON_SYMBOL, _ON_TRACK, _LEADER, _MISTAKABLE, _LEADER_OVER_TRACK, _STANDING_OFF, _NEXT_FORM = 150, 70, 14, 9, 5, 2, 0.9
_WAYS = [
    (cmath.rect(1, sixteenths * math.pi / 8), cost)  # of a turn, from the right
    for cost, turns in ((0, (0, 8)), (0.3, (4, 12)), (0.8, (2, 6, 10, 14)), (1.4, range(1, 16, 2)))
    for sixteenths in turns
]


class Wanted(NamedTuple):
    """Something to go beside a station, with its width and height in each form that it may take, best first."""

    station: str
    sizes: Sequence[tuple[float, float]]
    always_led: bool = False


class Spot(NamedTuple):
    cost: float
    box: Box
    form: int
    led: bool  # it stands apart, so a thin line leads to it
    clear: bool  # of track and symbols
    room: tuple[Box, ...]  # what it keeps to itself: the box with a margin, and the way of its leader


class _Try(NamedTuple):
    """A spot that has not been looked at. Whatever lies there can only add to its cost."""

    cost: float
    gap: float
    form: int
    way: complex


@cache
def _ring(gaps: tuple[float, ...], forms: int) -> list[_Try]:
    tries = [
        _Try(_distance_cost(gap) + _NEXT_FORM * form + cost, gap, form, way)
        for gap in gaps
        for form in range(forms)
        for way, cost in _WAYS
    ]
    return sorted(tries, key=lambda each: each.cost)


def _distance_cost(gap: float) -> float:
    return 0 if gap <= _GAP else _STANDING_OFF if gap <= _WIDE_GAP else _LEADER + gap / 5 + (gap / 20) ** 2


def _tries(wanted: Wanted) -> Iterator[_Try]:
    """Cheapest first, and endless: the page grows to hold every name, so far enough out there is always room."""
    forms = len(wanted.sizes)
    yield from _ring(_LEADER_LENGTHS if wanted.always_led else (_GAP, _WIDE_GAP, *_LEADER_LENGTHS), forms)
    for ring in count(1):
        yield from _ring((_LEADER_LENGTHS[-1] * 1.35**ring,), forms)


class Placer:
    def __init__(self, track: Track, radii: dict[str, float], wanted: Sequence[Wanted]) -> None:
        self.points = track.points
        self.radii = radii
        self.wanted = wanted
        self.symbols = Grid[tuple[str, float, float, float]](64)
        self.ink = Grid[tuple[float, float, float]](32)
        self.taken = Grid[tuple[int, Box]](64)
        self.spots: dict[int, Spot] = {}
        self._unseen = [self._best_first(each) for each in wanted]
        self._seen: list[list[Spot]] = [[] for _ in wanted]
        for name, point in self.points.items():
            self.symbols.put(point, (name, point.real, point.imag, radii[name]))
        strokes = [(curve.points(_SPACING), track.width(*step)) for step, curve in track.curves.items()]
        strokes += [(_between(self.points[a], self.points[b]), 8) for a, b in track.network.links]
        for points, width in strokes:
            radius = width / 2 + 1.5
            for point in points:
                self.ink.put(point, (point.real, point.imag, radius))
        self._thickest = max(width for _, width in strokes) / 2 + 1.5
        self._largest = max(radii.values())

    def place(self) -> list[Spot]:
        """A spot for each thing wanted, in the same order. The most hemmed in choose first."""
        every = range(len(self.wanted))

        def hardship(index: int) -> float:
            return (
                -1 if self.wanted[index].always_led else sum(min(s.cost, 16) for s in islice(self._options(index), 2))
            )

        for index in sorted(every, key=hardship, reverse=True):
            self._take(index, self._best_free(index, math.inf))
        for index in [*every, *every]:
            self._improve(index)
        return [self.spots[index] for index in every]

    def is_lettered(self, box: Box) -> bool:
        return bool(self._in_the_way([box]))

    def is_free(self, box: Box) -> bool:
        return not (self.is_lettered(box) or self._on_track(box) or self._symbols_near(box, "", 2))

    def _take(self, index: int, spot: Spot | None) -> None:
        for box in self.spots.pop(index).room if index in self.spots else ():
            self.taken.uncover(box, (index, box))
        if spot:
            self.spots[index] = spot
            for box in spot.room:
                self.taken.cover(box, (index, box))

    def _in_the_way(self, room: Sequence[Box]) -> set[int]:
        return {other for box in room for other, held in self.taken.near(box) if box.overlaps(held)}

    def _best_free(self, index: int, under: float) -> Spot | None:
        affordable = takewhile(lambda spot: spot.cost < under, self._options(index))
        return next((spot for spot in affordable if not any(self._in_the_way([box]) for box in spot.room)), None)

    def _improve(self, index: int) -> None:
        """Moves a name to a better spot if the one or two names in its way can move for less than it gains."""
        before = self.spots[index]
        if before.cost < self._seen[index][0].cost + 2:
            return
        self._take(index, None)
        for spot in islice(takewhile(lambda spot: spot.cost < before.cost, self._options(index)), 12):
            others = {other: self.spots[other] for other in sorted(self._in_the_way(spot.room))}
            if len(others) > 2:
                continue
            for other in others:
                self._take(other, None)
            self._take(index, spot)
            gain = before.cost - spot.cost
            for other, held in others.items():
                moved = self._best_free(other, held.cost + gain)
                self._take(other, moved)
                gain -= moved.cost - held.cost if moved else math.inf
            if gain > 0:
                return
            self._take(index, None)
            for other, held in others.items():
                self._take(other, held)
        self._take(index, before)

    def _options(self, index: int) -> Iterator[Spot]:
        seen = self._seen[index]
        for rank in count():
            if rank == len(seen):
                seen.append(next(self._unseen[index]))
            yield seen[rank]

    def _best_first(self, wanted: Wanted) -> Iterator[Spot]:
        """Looks at no more spots than it takes to be sure of the next best."""
        looked_at: list[Spot] = []
        for attempt in _tries(wanted):
            while looked_at and looked_at[0].cost <= attempt.cost:
                yield heapq.heappop(looked_at)
            heapq.heappush(looked_at, self._look_at(wanted, attempt))

    def _look_at(self, wanted: Wanted, attempt: _Try) -> Spot:
        cost, gap, form, way = attempt
        point, radius, (width, height) = self.points[wanted.station], self.radii[wanted.station], wanted.sizes[form]
        # The box faces the station with the middle of a side, with a corner, or with a point between.
        lean = complex(max(-1, min(1.6 * way.real, 1)) * width, max(-1, min(1.6 * way.imag, 1)) * height)
        box = Box.centred(point + way * (radius + gap) + lean / 2, width, height)
        facing = box.nearest(point) - point
        if (short := radius + gap - abs(facing)) > 0.5:
            box = Box.centred(box.centre + unit(facing) * short, width, height)

        led, crossed = gap > _WIDE_GAP, self._on_track(box)
        near = self._symbols_near(box, wanted.station, 9 if led else gap + 12)
        covered = bool(near) and min(near) < 1
        cost += _ON_SYMBOL * covered + _ON_TRACK * crossed
        cost += _MISTAKABLE * sum([min(1.5, (gap + 12 - distance) / 8) for distance in near])
        if near and not led and min(near) < box.distance(point) - radius + 2:
            cost += _ON_TRACK  # it would be read as the other station's
        room = [Box(box.left - _SIDE_ROOM, box.top - _HEAD_ROOM, box.right + _SIDE_ROOM, box.bottom + _HEAD_ROOM)]
        if gap in _LEADER_LENGTHS and not (crossed or covered):
            leader = _between(point + unit(facing) * (radius + 4), box.nearest(point))
            cost += _LEADER_OVER_TRACK * sum(self._on_track(Box.centred(part, 0, 0)) for part in leader)
            room += map(Box.around, pairwise(leader))
        elif led:
            cost += _ON_TRACK / 2  # a leader that keeps no room may cross other names
        return Spot(cost, box, form, led, not (crossed or covered), tuple(room))

    def _on_track(self, box: Box) -> bool:
        left, top, right, bottom = box
        for x, y, radius in self.ink.near(box.grown(self._thickest)):
            if top - radius < y < bottom + radius and left - radius < x < right + radius:
                across, down = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
                if across * across + down * down < radius * radius:
                    return True
        return False

    def _symbols_near(self, box: Box, own: str, reach: float) -> list[float]:
        """How far off each other station's symbol is, of those within reach."""
        left, top, right, bottom = around = box.grown(reach + self._largest)
        return [
            distance
            for name, x, y, radius in self.symbols.near(around)
            if left < x < right and top < y < bottom and name != own
            if (distance := box.distance(complex(x, y)) - radius) < reach
        ]


def _between(start: complex, end: complex) -> list[complex]:
    steps = min(int(abs(end - start) / _SPACING) + 1, 60)
    return [start + (end - start) * index / steps for index in range(steps + 1)]
