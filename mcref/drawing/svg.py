"""Writing SVG. Every word passes through `escaped`, so a name stays text whatever it holds."""

import cmath
import html
import math
import re
from collections.abc import Iterable, Sequence

from mcref.drawing.geometry import Box, Curve
from mcref.drawing.textsize import BASELINE, LEADING, is_measured, text_width
from mcref.prose import printable

Value = str | float | None


def legible(text: str) -> str:
    """The text on one line, with anything that XML cannot hold written out as an escape."""
    shown = printable(" ".join(text.split("\n")))
    return re.sub("[\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):x}", shown)


def escaped(text: str) -> str:
    return html.escape(legible(text), quote=False).replace('"', "&quot;")


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def element(tag: str, content: str = "", /, **attributes: Value) -> str:
    """`content` is markup. `stroke_width` is written `stroke-width`, and `class_` is written `class`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escaped(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def group(children: Iterable[str], **attributes: Value) -> str:
    content = "\n".join(filter(None, children))
    return content and element("g", f"\n{content}\n", **attributes)


def circle(centre: complex, radius: float, **attributes: Value) -> str:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def rectangle(box: Box, **attributes: Value) -> str:
    return element("rect", x=box.left, y=box.top, width=box.width, height=box.height, **attributes)


def path(data: str, **attributes: Value) -> str:
    return data and element("path", d=data, **attributes)


def _pairs(points: Iterable[complex]) -> str:
    return " ".join(f"{number(point.real)},{number(point.imag)}" for point in points)


def through(*points: complex) -> str:
    return f"M{_pairs(points)}"


def along(curves: Iterable[Curve]) -> str:
    return "".join(f"M{_pairs(curve[:1])}C{_pairs(curve[1:])}" for curve in curves)


def rounded(loop: Sequence[complex]) -> str:
    """A closed curve that cuts each corner of the loop."""
    middles = [(point + after) / 2 for point, after in zip(loop, [*loop[1:], loop[0]], strict=True)]
    corners = (point for pair in zip(loop, middles, strict=True) for point in pair)
    return f"M{_pairs(middles[-1:])}Q" + " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in corners) + "Z"


def polygon(centre: complex, radii: Sequence[float]) -> str:
    """Corners evenly round the centre, from the top, each at its own distance."""
    turn = 2 * math.pi / len(radii)
    return through(*(centre - 1j * cmath.rect(radius, index * turn) for index, radius in enumerate(radii))) + "Z"


def words(text: str, corner: complex, size: float, bold: bool = False, **attributes: Value) -> str:
    """One row, by its top left corner."""
    return element(
        "text",
        escaped(text),
        **row_place(text, corner, size, bold),
        font_size=size,
        font_weight="bold" if bold else None,
        **attributes,
    )


def row_place(text: str, corner: complex, size: float, bold: bool = False) -> dict[str, Value]:
    """Where a row goes. Giving its length keeps it in its place if the reader has none of our fonts."""
    exact = is_measured(text) and not bold and len(text) > 1
    length = text_width(text, size) if exact else None
    return {"x": corner.real, "y": corner.imag + BASELINE * size, "textLength": length}


def row_height(size: float) -> float:
    return LEADING * size
