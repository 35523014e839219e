"""SVG elements, on ElementTree. Every word passes through `legible`, so a name stays text whatever it holds."""

import cmath
import math
import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element as Element

from mcref.drawing.shapes import Box
from mcref.drawing.textsize import BASELINE, is_measured, text_width
from mcref.prose import printable

Value = str | float | None


def legible(text: str) -> str:
    """The text on one line, with anything that XML cannot hold written out as an escape."""
    shown = printable(" ".join(text.split("\n")))
    return re.sub("[\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):x}", shown)


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def element(tag: str, content: str | Iterable[Element] = (), /, **attributes: Value) -> Element:
    """`stroke_width` is written `stroke-width`."""
    given = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
    made = Element(tag, {name: value if isinstance(value, str) else _number(value) for name, value in given.items()})
    if isinstance(content, str):
        made.text = legible(content)
    else:
        made.extend(list(content))
    made.tail = None if tag == "tspan" else "\n"
    return made


def group(children: Iterable[Element], **attributes: Value) -> Element:
    return element("g", children, **attributes)


def circle(centre: complex, radius: float, **attributes: Value) -> Element:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def rectangle(box: Box, **attributes: Value) -> Element:
    return element("rect", x=box.left, y=box.top, width=box.size.real, height=box.size.imag, **attributes)


def path(*parts: Sequence[complex], closed: bool = False, **attributes: Value) -> Element:
    written = (" ".join(f"{_number(point.real)},{_number(point.imag)}" for point in part) for part in parts)
    return element("path", d="".join(f"M{part}{'Z' * closed}" for part in written), **attributes)


def star(centre: complex, radii: Sequence[float], **attributes: Value) -> Element:
    """Corners evenly round the centre, from the top, each at its own distance."""
    corners = [centre - 1j * cmath.rect(radius, 2 * math.pi * n / len(radii)) for n, radius in enumerate(radii)]
    return path(corners, closed=True, **attributes)


def words(text: str, top: complex, size: float, bold: bool = False, **attributes: Value) -> Element:
    """One row, by its top left corner unless it is anchored otherwise."""
    weight = "bold" if bold else None
    return element("text", text, **row_place(text, top, size, bold), font_size=size, font_weight=weight, **attributes)


def row_place(text: str, top: complex, size: float, bold: bool = False) -> dict[str, Value]:
    """Where a row goes. Giving its length keeps it in its place if the reader has none of our fonts."""
    exact = is_measured(text) and not bold and len(text) > 1
    return {"x": top.real, "y": top.imag + BASELINE * size, "textLength": text_width(text, size) if exact else None}
