"""Sizes of paper, and how a picture is shared out among sheets. Lengths are in points."""

import math
from typing import NamedTuple

MILLIMETRE = 72 / 25.4
PAPERS = {"A4": 210 + 297j, "A3": 297 + 420j, "A2": 420 + 594j, "Letter": 215.9 + 279.4j}  # in millimetres
MARGIN = OVERLAP = 10 * MILLIMETRE


class Tiling(NamedTuple):
    sheet: complex  # its width and height
    columns: int
    rows: int
    scale: float  # points to a unit of the picture

    @property
    def window(self) -> complex:
        """What is printed of each sheet."""
        return self.sheet - 2 * MARGIN * (1 + 1j)

    def offset(self, column: int, row: int) -> complex:
        return complex(column * (self.window.real - OVERLAP), row * (self.window.imag - OVERLAP))

    @property
    def whole(self) -> complex:
        return self.offset(self.columns - 1, self.rows - 1) + self.window


def tiling(size: complex, paper: str, least_scale: float, most_scale: float) -> Tiling:
    """The fewest sheets, either way up, with the picture as large as they allow."""
    choices = []
    for sheet in PAPERS[paper], 1j * PAPERS[paper].conjugate():
        one = Tiling(sheet * MILLIMETRE, 1, 1, least_scale)
        beyond, pitch = size * least_scale - one.window, one.offset(1, 1)
        columns, rows = (1 + max(math.ceil(n), 0) for n in (beyond.real / pitch.real, beyond.imag / pitch.imag))
        whole = one._replace(columns=columns, rows=rows).whole
        choices.append(
            Tiling(one.sheet, columns, rows, min(whole.real / size.real, whole.imag / size.imag, most_scale))
        )
    return min(choices, key=lambda choice: (choice.columns * choice.rows, -choice.scale))
