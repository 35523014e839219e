"""The marks of the picture and the plates pinned to stations, each drawn the same on the map and in the legend."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import shapely

from mcref.drawing import svg
from mcref.drawing.palette import line_styles, lookalike_lines, luminance, pawn_colours
from mcref.drawing.scene import BLOCK, PAWN, Scene
from mcref.drawing.shapes import Box, pairs, points_of, unit
from mcref.drawing.svg import Element
from mcref.drawing.textsize import LEADING, text_width
from mcref.network import Network

INK, FAINT_INK, NOTE_INK, PAPER = "#1B1F2A", "#5C6470", "#8A6A1F", "#FFFFFF"
RIVER, ZONE_SHADE, ZONE_EDGE = "#C5E3F6", "#EFECE3", "#DAD5C6"
MAIN_LINE, GOAL, BLOCKED, TOKEN = "#C8102E", "#F5B700", "#C8102E", "#FFF1C2"
REACHABLE, REACHABLE_EDGE, ROUTE, ROUTE_GLOW = "#C4F2C0", "#1E8435", "#D1009A", "#FFB3EA"
LINE = "line name"  # the kind of a tag that is no piece
HALO = 5.0  # how far a mark round a station reaches beyond its symbol
TAG_SIZE, RIVER_WIDTH = 15.0, 16.0
_CORES = ("none", "9 6", "2 5")  # the dashes of the white stripe along a line


def line_cores(network: Network) -> dict[str, str | None]:
    """The largest group of lines is solid, and each other has a white stripe of its own kind."""
    return {name: _CORES[(style - 1) % len(_CORES)] if style else None for name, style in line_styles(network).items()}


def track(courses: Sequence[Sequence[complex]], width: float, colour: str, core: str | None) -> list[Element]:
    stripe = svg.path(*courses, stroke=PAPER, stroke_width=width * 0.3, stroke_dasharray=core)
    return [svg.path(*courses, stroke=colour, stroke_width=width * 0.88), *([stripe] if core else [])]


def station(centre: complex, radius: float, colour: str | None, main_line: bool) -> list[Element]:
    """An interchange has no one colour."""
    ring = svg.circle(centre, radius - 1.4, fill=PAPER, stroke=colour or INK, stroke_width=2.8)
    return [ring, *([svg.star(centre, [5.2] * 4, fill=MAIN_LINE)] if main_line else [])]


def link(course: Sequence[complex]) -> list[Element]:
    return [svg.path(course, fill="none", stroke=ink, stroke_width=width) for ink, width in ((INK, 10), (PAPER, 4.4))]


def goal(centre: complex, radius: float) -> Element:
    radii = [radius + 2 * HALO, radius + 2.5] * 8
    return svg.star(centre, radii, fill=GOAL, stroke=INK, stroke_width=0.8, stroke_linejoin="round")


def reachable(centre: complex, radius: float, certain: bool = True) -> Element:
    fill, dashes = (REACHABLE, None) if certain else ("none", "3 3")
    return svg.circle(
        centre, radius + HALO, fill=fill, stroke=REACHABLE_EDGE, stroke_width=1.6, stroke_dasharray=dashes
    )


def occupied(centre: complex, radius: float, colour: str) -> Element:
    return svg.circle(centre, radius + HALO / 2, fill="none", stroke=colour, stroke_width=HALO)


def blocked(centre: complex, radius: float) -> list[Element]:
    arm = (radius + 2) * (0.75 + 0.75j)
    cross = (centre - arm, centre + arm), (centre - arm * 1j, centre + arm * 1j)
    strokes = (PAPER, 7.0), (BLOCKED, 4.0)
    return [svg.path(*cross, stroke=ink, stroke_width=width, stroke_linecap="round") for ink, width in strokes]


def ridden(course: Sequence[complex], width: float) -> Element:
    return svg.path(course, fill="none", stroke=ROUTE_GLOW, stroke_width=width + 15, stroke_linecap="round")


def leap(course: Sequence[complex], is_lettered: Callable[[Box], bool] = lambda box: False) -> list[Element]:
    """A move off the track: a dashed arrow, which breaks off for any words in its way."""
    tip, back, shape = course[-1], unit(course[-2] - course[-1]) * 14, shapely.LineString(pairs(course))
    marks = points_of(shapely.line_interpolate_point(shape, range(0, max(int(shape.length) - 8, 1), 5)))
    dashes = zip(marks[::3], marks[2::3], strict=False)
    shaft = [dash for dash in dashes if not is_lettered(Box.centred(sum(dash) / 2, 10 + 10j))]
    head = tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)
    return [svg.path(*shaft, fill="none", stroke=ROUTE, stroke_width=3.4), svg.path(head, closed=True, fill=ROUTE)]


def tag_size(label: str) -> complex:
    return complex(text_width(label, TAG_SIZE, bold=True) + 14, LEADING * TAG_SIZE + 6)


def tag(box: Box, kind: str, label: str, colour: str) -> list[Element]:
    """Round for a pawn, and square for a token or a line."""
    filled = kind in (PAWN, LINE)
    corner = box.size.imag / 2 if kind == PAWN else 2
    plate = svg.rectangle(box, rx=corner, fill=colour if filled else TOKEN, stroke=colour, stroke_width=1.2)
    ink = PAPER if filled and luminance(colour) < 0.25 else INK
    return [
        plate,
        svg.words(label, complex(box.centre.real, box.top + 3), TAG_SIZE, True, fill=ink, text_anchor="middle"),
    ]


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
    pawns = pawn_colours(scene.pieces)
    for (kind, station, label), copies in Counter(scene.pieces).items():
        if kind != BLOCK:
            colour = pawns[label] if kind == PAWN else INK
            yield Tag(station, kind, _cut(label) + (f" ×{copies}" if copies > 1 else ""), colour)
    for line in lookalike_lines(scene.network):
        ends = scene.network.lines[line].termini or scene.network.lines[line].runs[0][:1]
        yield from (Tag(end, LINE, _cut(line), colours[line]) for end in ends)
    if scene.origin and scene.origin not in scene.stations_with(PAWN):
        yield Tag(scene.origin, PAWN, "From here", REACHABLE_EDGE)
