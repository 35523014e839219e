"""Changing the length of every straight piece of track at once, to even out the stations and close up small jogs.

Directions stay as they are, so this is an integer linear program. Pieces that lie near each other stay apart.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from mcref.drawing.layout.grid import PORTS, STOPS_A_SQUARE, WAYS, Chain, GridDrawing
from mcref.drawing.layout.program import Program, Sum
from mcref.drawing.shapes import lines
from mcref.network.diagram import corners, heading, squares

_NEAR = 6.0  # pieces further apart are not watched until they meet
_APART, _APART_AT_A_NODE = 3.5, 2.0  # the gap wanted, in squares
_SHORT, _LONG, _CROWDED, _JOG = 7.0, 0.7, 0.9, 2.5  # costs
_MOST_TRIES = 4
_CLOSE_ENOUGH, _MOST_SECONDS = 0.02, 6


class _Piece(NamedTuple):
    chain: Chain
    number: int
    start: complex
    end: complex


def compact(drawing: GridDrawing) -> None:
    pieces = [
        _Piece(chain, number, start, end)
        for chain in drawing.chains
        for number, (start, end) in enumerate(pairwise(corners(chain.squares)))
    ]
    shapes = lines((piece.start, piece.end) for piece in pieces)
    watched = {(a, b) for a, b in shapely.STRtree(shapes).query(shapes, "dwithin", _NEAR).T.tolist() if a < b}
    before = [chain.squares for chain in drawing.chains]
    for _ in range(_MOST_TRIES):
        if (moved := _Lengths(drawing, pieces, watched).solve()) is None:
            return
        for chain in drawing.chains:
            chain.lay(squares(corners(moved[corner] for corner in corners(chain.squares))))
        met = drawing.tangled()
        if not met:
            return
        numbers = [number for number, piece in enumerate(pieces) if piece.chain in met]
        watched |= {(a, b) for a in numbers for b in numbers if a < b}
        for chain, path in zip(drawing.chains, before, strict=True):
            chain.lay(path)


class _Lengths:
    """The variables are the coordinates of the nodes and bends, known by where they are now."""

    def __init__(self, drawing: GridDrawing, pieces: list[_Piece], watched: set[tuple[int, int]]) -> None:
        self.program = program = Program()
        points = dict.fromkeys(point for piece in pieces for point in (piece.start, piece.end))
        self.coordinates = {
            point: [program.variable(part - 60, part + 60, whole=True) for part in (point.real, point.imag)]
            for point in points
        }
        self.jogs: set[tuple[Chain, int]] = set()
        for chain in drawing.chains:
            self._keep_shape(chain)
        for a, b in sorted(watched):
            self._keep_apart(pieces[a], pieces[b])

    def solve(self) -> dict[complex, complex] | None:
        values = self.program.solve(_CLOSE_ENOUGH, _MOST_SECONDS)
        places = self.coordinates.items()
        return {point: complex(round(values[x]), round(values[y])) for point, (x, y) in places} if values else None

    def _along(self, start: complex, end: complex, way: complex) -> list[tuple[int, float]]:
        """The dot product of `way` and the vector between two points."""
        (x0, y0), (x1, y1) = self.coordinates[start], self.coordinates[end]
        return [(x1, way.real), (y1, way.imag), (x0, -way.real), (y0, -way.imag)]

    def _keep_shape(self, chain: Chain) -> None:
        pieces, program = list(pairwise(corners(chain.squares))), self.program
        ways = [heading(end - start) for start, end in pieces]
        count: list[tuple[int, float]] = []
        stops: list[tuple[int, float]] = []
        for number, ((start, end), way) in enumerate(zip(pieces, ways, strict=True)):
            length = self._along(start, end, way / round(abs(way) ** 2))
            program.require(self._along(start, end, way * 1j), 0, 0)
            inner = 0 < number < len(ways) - 1 and (chain, number - 1) not in self.jogs
            if inner and ways[number - 1] == ways[number + 1]:
                self.jogs.add((chain, number))
                program.prefer(length, 0, over=_JOG / abs((end - start) / way), least=0)
            else:
                program.require(length, 1)
            count += length
            stops += _scaled(length, STOPS_A_SQUARE[PORTS[way]])
        program.require(count, chain.stations + 1)
        program.prefer(stops, sum(chain.stops), under=_SHORT, over=_LONG if chain.stations else _LONG / 2)

    def _keep_apart(self, one: _Piece, other: _Piece) -> None:
        if {one.start, one.end} & {other.start, other.end}:
            return
        if one.chain is other.chain and other.number - one.number == 2 and (one.chain, one.number + 1) in self.jogs:
            return
        gaps = [
            min(
                (((b - a) * way.conjugate()).real / abs(way), port, a.real, a.imag, b.real, b.imag)
                for a in one[2:]
                for b in other[2:]
            )
            for port, way in enumerate(WAYS)
        ]
        _, port, *ends = max(gaps)
        way, joined = (
            WAYS[port],
            {one.chain.nodes[0], one.chain.nodes[-1]} & {other.chain.nodes[0], other.chain.nodes[-1]},
        )
        wanted = np.round((_APART_AT_A_NODE if joined else _APART) * abs(way))
        gap = self._along(complex(*ends[:2]), complex(*ends[2:]), way)
        self.program.prefer(gap, wanted, under=_CROWDED / abs(way), least=1)


def _scaled(total: Sum, factor: float) -> list[tuple[int, float]]:
    return [(variable, coefficient * factor) for variable, coefficient in total]
