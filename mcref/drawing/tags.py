"""The named plates that are pinned to stations in the picture."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from mcref.drawing import svg, symbols
from mcref.drawing.palette import lookalike_lines
from mcref.drawing.scene import BLOCK, PAWN, Scene

_LONGEST_TAG = 44


class Tag(NamedTuple):
    station: str
    kind: str
    label: str
    colour: str


def _cut(label: str) -> str:
    text = svg.legible(label)
    return text if len(text) <= _LONGEST_TAG else text[: _LONGEST_TAG - 1] + "…"


def tags_of(scene: Scene, colours: dict[str, str]) -> Iterator[Tag]:
    """A tag for each pawn and each kind of token at a station. A block has its cross.

    Lines that share a colour have one at each end.
    """
    pawn_colours = cycle(symbols.PAWN_COLOURS)
    for (kind, station, label), copies in Counter(scene.pieces).items():
        if kind != BLOCK:
            colour = next(pawn_colours) if kind == PAWN else symbols.INK
            yield Tag(station, kind, _cut(label) + (f" ×{copies}" if copies > 1 else ""), colour)
    for line in lookalike_lines(scene.network):
        ends = scene.network.lines[line].termini or scene.network.lines[line].runs[0][:1]
        yield from (Tag(end, symbols.LINE, _cut(line), colours[line]) for end in ends)
    if scene.origin and scene.origin not in scene.stations_with(PAWN):
        yield Tag(scene.origin, PAWN, "From here", symbols.REACHABLE_EDGE)
