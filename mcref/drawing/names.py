"""A station's name as it is set in the picture: on one row or more, with any note of its zones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mcref.drawing import svg, symbols
from mcref.drawing.lettering import BASELINE, flowed, halved, text_width, thirds
from mcref.drawing.plane import Box

SIZE, NOTE_SIZE = 12.0, 9.0
_NOTE_GAP = 3.0
_WIDEST = 150.0
_SHORT = 44.0  # no narrower name is worth breaking


class Setting(NamedTuple):
    rows: Sequence[str]
    note: str
    bold: bool

    @property
    def widths(self) -> list[float]:
        widths = [text_width(row.strip(), SIZE, self.bold) for row in self.rows]
        widths[-1] += _NOTE_GAP + text_width(self.note, NOTE_SIZE) if self.note else 0
        return widths

    @property
    def size(self) -> tuple[float, float]:
        return max(self.widths), len(self.rows) * svg.row_height(SIZE)

    def drawn(self, box: Box, station: complex) -> tuple[str, str]:
        """The name and its note, with each row drawn up against the side where the station is."""
        lean = 0 if station.real <= box.left else 1 if station.real >= box.right else 0.5
        corners = [
            complex(box.left + (box.width - width) * lean, box.top + index * svg.row_height(SIZE))
            for index, width in enumerate(self.widths)
        ]
        places = [svg.row_place(row.strip(), at, SIZE, self.bold) for row, at in zip(self.rows, corners, strict=True)]
        weight = "bold" if self.bold else None
        if len(self.rows) == 1:
            if lean:
                # Some converters ignore textLength. A wider font then spills away from the station, not over it.
                x = corners[0].real + lean * text_width(self.rows[0], SIZE, self.bold)
                places[0] |= {"x": x, "text_anchor": "end" if lean == 1 else "middle"}
            name = svg.element("text", svg.escaped(self.rows[0]), **places[0], font_weight=weight)
        else:
            # The space at a break stays in the text, so that a search finds the whole name.
            spans = (
                svg.element("tspan", svg.escaped(row.rstrip()), **place) + " " * (len(row) - len(row.rstrip()))
                for row, place in zip(self.rows, places, strict=True)
            )
            name = svg.element("text", "".join(spans), font_weight=weight)
        if not self.note:
            return name, ""
        start = corners[-1] + complex(self.widths[-1] - text_width(self.note, NOTE_SIZE), BASELINE * (SIZE - NOTE_SIZE))
        return name, svg.words(self.note, start, NOTE_SIZE, fill=symbols.FAINT_INK)


def settings(name: str, note: str = "", bold: bool = False) -> list[Setting]:
    """The ways that a name may be set, best first."""
    text = svg.legible(name)
    whole = text_width(text, SIZE)
    forms: list[tuple[str, ...]] = [(text,)] if whole < _SHORT else [(text,), halved(text)]
    if len(stacked := thirds(text)) == 3 and whole > 2 * _SHORT:
        forms.append(stacked)
    narrow = [rows for rows in dict.fromkeys(forms) if all(text_width(row, SIZE) <= _WIDEST for row in rows)]
    return [Setting(rows, svg.legible(note), bold) for rows in narrow or [flowed(text, SIZE, _WIDEST)]]
