"""A place for every name: never over another, and clear of track and symbols wherever there is room."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from mcref.drawing.plane import Box, Grid, unit
from mcref.drawing.track import Track

_GAP, _WIDE_GAP = 2.5, 7.0  # between a name and its own symbol
_SIDE_ROOM, _HEAD_ROOM = 4.0, 1.5  # kept free round each name, so that two never read as one
_SPACING = 6.0  # of the discs that stand for track
_ON_TRACK, _ON_SYMBOL, _MISTAKABLE, _LEADER = 60.0, 200.0, 9.0, 14.0
_LEADER_LENGTHS = (13, 24, 38, 56)
_MOST_CHOICES = 14

# Each way that a name may lie from its station, in sixteenths of a turn from the right, and how much worse it reads.
_WAYS = [
    (cmath.rect(1, sixteenths * math.pi / 8), cost)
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


class Placer:
    def __init__(self, track: Track, radii: dict[str, float]) -> None:
        self.points = track.points
        self.radii = radii
        self.symbols = Grid[str](48)
        self.ink = Grid[tuple[float, float, float]](24)
        self.taken = Grid[tuple[int, Box]](64)
        self.wanted: list[Wanted] = []
        self.spots: list[Spot | None] = []
        self._choices: dict[tuple[int, bool], list[Spot]] = {}
        for name, point in self.points.items():
            self.symbols.put(point, name)
        for step, curve in track.curves.items():
            self._avoid(curve.points(_SPACING), track.width(*step))
        for a, b in track.network.links:
            self._avoid(_between(self.points[a], self.points[b]), 8)

    def _avoid(self, points: Sequence[complex], width: float) -> None:
        radius = width / 2 + 1.5
        for point in points:
            self.ink.cover(Box.centred(point, 2 * radius, 2 * radius), (point.real, point.imag, radius))

    def is_free(self, box: Box) -> bool:
        return not (self._in_the_way([box]) or self._on_track(box) or self._symbols_near(box, "", 2))

    def place(self, wanted: Sequence[Wanted]) -> list[Spot]:
        """A spot for each, in the same order. The most hemmed in choose first."""
        self.wanted, self.spots = list(wanted), [None] * len(wanted)
        every = range(len(wanted))

        def freedom(index: int) -> float:
            return math.inf if wanted[index].always_led else sum(spot.cost < 6 for spot in self._options(index, False))

        for index in sorted(every, key=freedom):
            self._take(index, self._best_free(index))
        for index in [*every, *every]:
            self._improve(index)
        return [spot for spot in self.spots if spot]

    def _take(self, index: int, spot: Spot | None) -> None:
        held, self.spots[index] = self.spots[index], spot
        for box in held.room if held else ():
            self.taken.uncover(box, (index, box))
        for box in spot.room if spot else ():
            self.taken.cover(box, (index, box))

    def _in_the_way(self, room: Sequence[Box]) -> list[int]:
        return sorted({other for box in room for other, held in self.taken.near(box) if box.overlaps(held)})

    def _first_free(self, index: int, led: bool) -> Spot | None:
        return next((spot for spot in self._options(index, led) if not self._in_the_way(spot.room)), None)

    def _best_free(self, index: int) -> Spot:
        close = self._first_free(index, False)
        if close and close.cost < _LEADER:
            return close
        if found := [spot for spot in (close, self._first_free(index, True)) if spot]:
            return min(found)
        # The page grows to hold every name, so far enough out there is always room.
        further = (spot for ring in count(1) for spot in self._spots(index, _LEADER_LENGTHS[-1] * 1.25**ring))
        return next(spot for spot in further if not self._in_the_way(spot.room))

    def _improve(self, index: int) -> None:
        """Moves a name to a better spot if the one or two names in its way can move for less than it gains."""
        before = self.spots[index]
        if before is None or before.cost < 2:
            return
        self._take(index, None)
        for spot in self._options(index, False):
            if spot.cost >= before.cost:
                break
            others = {other: held for other in self._in_the_way(spot.room) if (held := self.spots[other])}
            if len(others) > 2:
                continue
            for other in others:
                self._take(other, None)
            self._take(index, spot)
            change = spot.cost - before.cost
            for other, held in others.items():
                moved = self._first_free(other, False)
                self._take(other, moved)
                change += moved.cost - held.cost if moved else math.inf
            if change < 0:
                return
            self._take(index, None)
            for other, held in others.items():
                self._take(other, held)
        self._take(index, before)

    def _options(self, index: int, led: bool) -> list[Spot]:
        """The best spots next to the station, or those at the end of a leader."""
        if (index, led) not in self._choices:
            gaps = _LEADER_LENGTHS if led else () if self.wanted[index].always_led else (_GAP, _WIDE_GAP)
            found: list[Spot] = []
            good = 0
            for spot in (spot for gap in gaps for spot in self._spots(index, gap)):
                found.append(spot)
                good += spot.cost < (_LEADER + 9 if led else 3)
                if len(found) > 7 and good > (11 if led else 3):
                    break
            self._choices[index, led] = sorted(found)[: None if led else _MOST_CHOICES]
        return self._choices[index, led]

    def _spots(self, index: int, gap: float) -> Iterator[Spot]:
        station, sizes, _ = self.wanted[index]
        point, led = self.points[station], gap > _WIDE_GAP
        for form, (width, height) in enumerate(sizes):
            for way, cost in _WAYS:
                touch = point + way * (self.radii[station] + gap)
                # The box touches there by the middle of a side, by a corner, or by a point between.
                across, down = (max(-1, min(1.6 * part, 1)) for part in (way.real, way.imag))
                box = Box.centred(touch + complex(across * width, down * height) / 2, width, height)
                if (short := self.radii[station] + gap - box.distance(point)) > 0.5:
                    box = Box.centred(box.centre + unit(box.nearest(point) - point) * short, width, height)
                crossed = self._on_track(box)
                near = self._symbols_near(box, station, 8 if led else gap + 11)
                covered = sum(distance < 1 for distance in near)
                cost += (
                    (gap > _GAP) * 2
                    + 0.9 * form
                    + _ON_SYMBOL * covered
                    + _MISTAKABLE * sum(min(1.5, (gap + 12 - distance) / 8) for distance in near)
                )
                cost += _ON_TRACK + 3 * crossed if crossed else 0
                room = [Box.centred(box.centre, width + 2 * _SIDE_ROOM, height + 2 * _HEAD_ROOM)]
                cost += _LEADER + gap / 5 if led else 0
                if gap in _LEADER_LENGTHS and not covered:
                    end = box.nearest(point)
                    leader = _between(point + unit(end - point) * (self.radii[station] + 4), end)
                    cost += 5 * sum(bool(self._on_track(Box.centred(part, 0, 0))) for part in leader)
                    room += [Box.around(pair) for pair in pairwise(leader)]
                yield Spot(cost, box, form, led, not (crossed or covered), tuple(room))

    def _on_track(self, box: Box) -> int:
        left, top, right, bottom = box
        touched = 0
        for x, y, radius in self.ink.near(box):
            if left - radius < x < right + radius and top - radius < y < bottom + radius:
                touched += box.distance(complex(x, y)) < radius
        return touched

    def _symbols_near(self, box: Box, own: str, reach: float) -> list[float]:
        """How far off each other station's symbol is, of those within reach."""
        others = [name for name in self.symbols.near(box.grown(reach + 14)) if name != own]
        return [gap for name in others if (gap := box.distance(self.points[name]) - self.radii[name]) < reach + 1]


def _between(start: complex, end: complex) -> list[complex]:
    steps = min(int(abs(end - start) / _SPACING) + 1, 60)
    return [start + (end - start) * index / steps for index in range(steps + 1)]
