"""The marks of the picture and the plates pinned to stations, each drawn the same on the map and in the legend."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

from mcref.drawing import svg
from mcref.drawing.geometry import Box, Curve, unit
from mcref.drawing.palette import lookalike_lines, luminance
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.textsize import text_width

INK, FAINT_INK, PAPER = "#1B1F2A", "#5C6470", "#FFFFFF"
RIVER, ZONE_TINT, ZONE_SHADE, ZONE_EDGE = "#C5E3F6", "#FCFBF7", "#EFECE3", "#DAD5C6"
MAIN_LINE, GOAL, BLOCKED, TOKEN = "#C8102E", "#F5B700", "#C8102E", "#FFF1C2"
REACHABLE, REACHABLE_EDGE, ROUTE, ROUTE_GLOW = "#C4F2C0", "#1E8435", "#D1009A", "#FFB3EA"
PAWN_COLOURS = ("#1747C9", "#B84A00", "#7A2BBF", "#00708C", "#8A1C4A", "#0B7A53", "#5E6B00", "#38404F", "#7A4A21")
LINE = "line name"  # the kind of a tag that is no piece
HALO = 5.0  # how far a mark round a station reaches beyond its symbol
TAG_SIZE = 13.0


def station(centre: complex, radius: float, colour: str | None, main_line: bool) -> str:
    """An interchange has no one colour."""
    ring = svg.circle(centre, radius - 1, stroke=colour or INK)
    return ring + (svg.path(svg.polygon(centre, [4.2] * 4), fill=MAIN_LINE, stroke="none") if main_line else "")


def link(start: complex, end: complex) -> str:
    data = svg.through(start, end)
    return svg.path(data, stroke=INK, stroke_width=7) + svg.path(data, stroke=PAPER, stroke_width=3)


def goal(centre: complex, radius: float) -> str:
    star = svg.polygon(centre, [radius + 2 * HALO, radius + 2.5] * 8)
    return svg.path(star, fill=GOAL, stroke=INK, stroke_width=0.8, stroke_linejoin="round")


def reachable(centre: complex, radius: float, certain: bool = True) -> str:
    fill, dashes = (REACHABLE, None) if certain else ("none", "3 3")
    return svg.circle(
        centre, radius + HALO, fill=fill, stroke=REACHABLE_EDGE, stroke_width=1.6, stroke_dasharray=dashes
    )


def occupied(centre: complex, radius: float, colour: str) -> str:
    return svg.circle(centre, radius + HALO / 2, fill="none", stroke=colour, stroke_width=HALO)


def blocked(centre: complex, radius: float) -> str:
    arm = (radius + 2) * (0.75 + 0.75j)
    cross = svg.through(centre - arm, centre + arm) + svg.through(centre - arm * 1j, centre + arm * 1j)
    strokes = ((PAPER, 6.0), (BLOCKED, 3.4))
    return "".join(svg.path(cross, stroke=ink, stroke_width=width, stroke_linecap="round") for ink, width in strokes)


def ridden(curve: Curve, width: float) -> str:
    return svg.path(svg.along([curve]), fill="none", stroke=ROUTE_GLOW, stroke_width=width + 13, stroke_linecap="round")


def leap(curve: Curve, is_lettered: Callable[[Box], bool] = lambda box: False) -> str:
    """A move off the track: a dashed arrow, which breaks off for any words in its way."""
    back = unit(curve.arriving - curve.end) * 12
    head = svg.through(curve.end, curve.end + back * (1 + 0.45j), curve.end + back * (1 - 0.45j)) + "Z"
    points = curve.points(4.5, most=4000)[:-1]
    dashes = zip(points[::3], points[2::3], strict=False)
    shaft = "".join(svg.through(*dash) for dash in dashes if not is_lettered(Box.around(dash)))
    return svg.path(shaft, fill="none", stroke=ROUTE, stroke_width=2.8) + svg.path(head, fill=ROUTE)


def tag_size(label: str) -> tuple[float, float]:
    return text_width(label, TAG_SIZE, bold=True) + 14, svg.row_height(TAG_SIZE) + 6


def tag(box: Box, kind: str, label: str, colour: str) -> str:
    """Round for a pawn, and square for a token or a line."""
    filled = kind in (PAWN, LINE)
    corner = box.height / 2 if kind == PAWN else 2
    plate = svg.rectangle(box, rx=corner, fill=colour if filled else TOKEN, stroke=colour, stroke_width=1.2)
    top = complex(box.centre.real, box.top + 3)
    return plate + svg.words(
        label, top, TAG_SIZE, True, fill=PAPER if filled and luminance(colour) < 0.25 else INK, text_anchor="middle"
    )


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
    pawn_colours = cycle(PAWN_COLOURS)
    for (kind, station, label), copies in Counter(scene.pieces).items():
        if kind != BLOCK:
            colour = next(pawn_colours) if kind == PAWN else INK
            yield Tag(station, kind, _cut(label) + (f" ×{copies}" if copies > 1 else ""), colour)
    for line in lookalike_lines(scene.network):
        ends = scene.network.lines[line].termini or scene.network.lines[line].runs[0][:1]
        yield from (Tag(end, LINE, _cut(line), colours[line]) for end in ends)
    if scene.origin and scene.origin not in scene.stations_with(PAWN):
        yield Tag(scene.origin, PAWN, "From here", REACHABLE_EDGE)
