"""Pages of text and strip maps as a PDF, set by Typst."""

from collections.abc import Sequence

from mcref.drawing.palette import luminance, toned
from mcref.drawing.spans import Line, Span
from mcref.drawing.typeset import typeset
from mcref.prose import printable

Block = Sequence[Line]  # kept on one page where it fits
_PALEST_INK, _DARK = 0.55, 0.25  # luminances


def pdf_of(title: str, parts: Sequence[Sequence[Block]]) -> bytes:
    """Each part begins a page, and its first line is its heading."""
    return typeset("document", title=title, parts=[[list(map(_line, block)) for block in part] for part in parts])


def _line(line: Line) -> dict[str, object]:
    if isinstance(line, str):
        return {"text": printable(line.lstrip()), "indent": len(line) - len(line.lstrip())}
    return {"spans": [_span(span) for span in line]}


def _span(span: Span) -> dict[str, object]:
    colour = toned(span.colour or "#000000", 0, _PALEST_INK)
    return {"text": span.text, "style": span.style, "colour": colour, "is_dark": luminance(colour) < _DARK}
