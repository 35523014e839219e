"""What stays the same all game, as cells: the zones' edges, the river and the track."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mcref.drawing.layout import diagram_of
from mcref.drawing.outlines import Outlines
from mcref.drawing.palette import line_colours, line_styles
from mcref.drawing.spans import FAINT, TRACK, Span
from mcref.drawing.terminal.camera import Cell, cell_at
from mcref.network import Network

RIVER = "river"
_BRAILLE, _DOTS = 0x2800, ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column and row


class Symbols(NamedTuple):
    """Each is one column wide."""

    stop: str
    interchange: str
    main_line: str
    goal: str
    pawn: str
    block: str
    token: str
    route: str
    preview: str
    river: str
    edge: str
    level: str  # for a solid line, a striped one and a link
    upright: str
    slants: str  # empty where Braille dots draw them
    arrows: str  # clockwise from the right


UNICODE = Symbols._make([*"○◎◆★●✗▲•■≈·", "━─═", "┃│║", "", "→↘↓↙←↖↑↗"])
ASCII = Symbols._make([*"oOM*@X^+#~.", "--=", "|||", "/\\", ">>v<<<^>"])


def trace(path: Sequence[complex], zoom: float) -> Iterator[tuple[Cell, complex, int]]:
    """Points close together along a path: each one's cell, the way that it is going, and its Braille dot."""
    for start, end in pairwise(path):
        gap = end - start
        count = math.ceil(4 * zoom * max(abs(gap.real), abs(gap.imag))) + 1
        for n in range(count + 1):
            point = start + gap * n / count
            across, down = int((point.real * 2 * zoom + 0.501) * 2 // 1), int((point.imag * zoom + 0.501) * 4 // 1)
            yield (across // 2, down // 4), gap, _DOTS[across % 2][down % 4]


class Ground:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.diagram = diagram_of(network)
        self.outlines = Outlines([], [], [])  # slow to find, so whoever can wait for them fills them in
        self.track = lru_cache(12)(self._track)
        self._backdrop = lru_cache(12)(self._draw_backdrop)

    def backdrop(self, zoom: float, symbols: Symbols) -> dict[Cell, Span]:
        return self._backdrop(zoom, symbols) if self.outlines.land else {}

    def _draw_backdrop(self, zoom: float, symbols: Symbols) -> dict[Cell, Span]:
        edges = [loop for loops in self.outlines.zones for loop in loops] if zoom >= 1 else []
        cells = {cell: Span(symbols.edge, FAINT) for loop in edges for cell, _, _ in trace(loop, zoom) if cell[0] % 2}
        return cells | {
            cell: Span(symbols.river, RIVER) for it in self.outlines.river for cell, _, _ in trace(it, zoom)
        }

    def _track(self, zoom: float, symbols: Symbols) -> dict[Cell, Span]:
        """Lines that share track take its cells in turn."""
        colours, styles = line_colours(self.network), line_styles(self.network)
        cells: dict[Cell, Span] = {}
        dots: dict[Cell, int] = {}
        for step, lines in self.network.steps.items():
            for cell, way, dot in trace(self.diagram.path(*step), zoom):
                line = lines[cell[abs(way.imag) > abs(way.real) / 2] % len(lines)] if lines else None
                weight = 2 if line is None else min(styles[line], 1)
                if abs(way.imag) <= abs(way.real) / 8 or abs(way.real) <= abs(way.imag) / 8:
                    text = (symbols.level if abs(way.real) > abs(way.imag) else symbols.upright)[weight]
                elif symbols.slants:
                    text = symbols.slants[way.real * way.imag > 0]
                elif cell in cells and cell not in dots:
                    continue
                else:
                    dots[cell] = dots.get(cell, 0) | dot
                    text = chr(_BRAILLE + dots[cell])
                cells[cell] = Span(text, TRACK, colours[line]) if line else Span(text)
        return cells

    def cell(self, station: str, zoom: float) -> Cell:
        return cell_at(self.diagram.points[station], zoom)
