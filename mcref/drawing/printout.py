"""The board as a PDF, tiled over sheets that overlap."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element, tostring

from mcref import limits
from mcref.drawing.labels import SIZE
from mcref.drawing.paper import MARGIN, OVERLAP, Tiling, tiling
from mcref.drawing.picture import Picture
from mcref.drawing.scene import Scene
from mcref.drawing.shapes import Box
from mcref.drawing.textsize import text_width
from mcref.drawing.typeset import FONT, typeset
from mcref.errors import McrefError

_LEAST_POINTS, _MOST_POINTS = 6.02, 14  # the size of a name


def print_board(scene: Scene, paper: str, geographic: bool = False) -> tuple[bytes, int]:
    """The PDF, and how many sheets it has."""
    laid_out = Picture(scene, geographic)
    picture = laid_out.drawn()
    left, top, width, height = map(float, picture.attrib["viewBox"].split())
    page = Box(left, top, left + width, top + height)
    tiles = tiling(page.size, paper, _LEAST_POINTS / SIZE, _MOST_POINTS / SIZE)
    if (count := tiles.columns * tiles.rows) > limits.SHEETS:
        message = f"The board would take {count:,} sheets of {paper}, past the limit of {limits.SHEETS}."
        raise McrefError(f"{message} Draw it as SVG, or on larger paper.", code="too-large")
    picture.set("font-family", FONT)
    for element in picture.iter():
        element.attrib.pop("textLength", None)
    about = {"width": tiles.sheet.real, "height": tiles.sheet.imag, "margin": MARGIN, "overlap": OVERLAP}
    about |= {"columns": tiles.columns, "rows": tiles.rows}
    sheets = list(_sheets(picture, _origin(page, tiles, list(laid_out.points.values())), tiles))
    return typeset("printout", title=scene.network.title, sheets=sheets, **about), count


def _origin(page: Box, tiles: Tiling, stations: list[complex]) -> complex:
    """The top left of the first sheet. Any spare paper goes where it keeps the cuts away from the most stations."""
    spare, pitch = tiles.whole / tiles.scale - page.size, tiles.offset(1, 1) / tiles.scale
    cuts = [(n * pitch.real, 1) for n in range(1, tiles.columns)] + [(n * pitch.imag, 1j) for n in range(1, tiles.rows)]

    def crowding(origin: complex) -> int:
        return sum(
            abs(((at - origin) / way).real - cut - OVERLAP / tiles.scale / 2) < 6 * SIZE
            for cut, way in cuts
            for at in stations
        )

    return min((page.corner - spare * tenths / 10 for tenths in (5, *range(11))), key=crowding)


def _sheets(picture: Element, origin: complex, tiles: Tiling) -> Iterator[dict[str, Any]]:
    size = tiles.window / tiles.scale
    for row, column in product(range(tiles.rows), range(tiles.columns)):
        corner = origin + tiles.offset(column, row) / tiles.scale
        sheet, window = deepcopy(picture), Box.centred(corner + size / 2, size)
        sheet.set("viewBox", f"{corner.real} {corner.imag} {size.real} {size.imag}")
        # A search of the PDF should find a name only on the sheets that show it.
        for parent in sheet.iter("g"):
            parent[:] = [child for child in parent if child.tag != "text" or _shows(window, child)]
        yield {"row": row + 1, "column": column + 1, "svg": tostring(sheet, encoding="unicode")}


def _shows(window: Box, text: Element) -> bool:
    size = float(text.get("font-size", SIZE))
    for row in list(text) or [text]:
        x, y, width = float(row.attrib["x"]), float(row.attrib["y"]), text_width(row.text or "", size, bold=True)
        reach = width / 2 if text.get("text-anchor") else 0
        if window.left - width < x < window.right + reach and window.top - size / 3 < y < window.bottom + size:
            return True
    return False
