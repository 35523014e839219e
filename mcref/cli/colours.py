"""Lines named in their own colours. A name goes on a patch of its colour, so it reads on any background."""

from __future__ import annotations

import math
import os
import re
from functools import lru_cache
from itertools import product

import click

from mcref.drawing.palette import luminance
from mcref.network import Network

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_SHADES = dict(enumerate([*product(_CUBE_LEVELS, repeat=3), *((grey,) * 3 for grey in range(8, 240, 10))], 16))
_EVEN_CONTRAST = 0.179  # the luminance on which black and white read equally well


def painted(network: Network, text: str) -> str:
    def paint(found: re.Match[str]) -> str:
        said = found[0]
        line = network.lines.get(" ".join(said.split()))
        return re.sub(r"\S(?:.*\S)?", lambda row: patch(row[0], line.colour), said) if line else said

    return _mentions(network).sub(paint, text)


def patch(text: str, colour: str | None) -> str:
    """The text in black or white, whichever reads better, on the colour."""
    if colour is None:
        return click.style(text, bold=True)
    ground = terminal_colour(colour)
    is_light = _luminance(_SHADES[ground] if isinstance(ground, int) else ground) > _EVEN_CONTRAST
    return click.style(text, fg=16 if is_light else 231, bg=ground)


def terminal_colour(colour: str, luminances: tuple[float, float] | None = None) -> int | tuple[int, int, int]:
    """The colour itself where the terminal can show it, and otherwise the nearest of the usual 256.

    With `luminances`, the nearest of those that are no darker than the first and no lighter than the second.
    """
    red, green, blue = bytes.fromhex(colour[1:])
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return red, green, blue
    return _nearest_shade((red, green, blue), luminances)


@lru_cache(256)
def _nearest_shade(wanted: tuple[int, int, int], luminances: tuple[float, float] | None) -> int:
    darkest, lightest = luminances or (0, 1)
    nearest_first = sorted(_SHADES, key=lambda number: math.dist(_SHADES[number], wanted))
    return next(number for number in nearest_first if darkest <= round(_luminance(_SHADES[number]), 6) <= lightest)


def _luminance(channels: tuple[int, ...]) -> float:
    return luminance("#" + bytes(channels).hex())


@lru_cache(4)
def _mentions(network: Network) -> re.Pattern[str]:
    """A line's name where it means the line: Victoria is a station too."""

    def either(names: list[str]) -> str:
        longest_first = sorted(names, key=len, reverse=True)
        return "(?:" + "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first) + ")"

    name = either(list(network.lines))
    alone = [n for n, line in network.lines.items() if line.label == n and n not in network.stations]
    forms = [
        rf"{name}(?=\s+line\b|(?:(?:,|\s+and|\s+or)\s+{name})*\s+lines\b)",
        rf"(?<=[Ll]ine ){name}(?<![a-z]{{3}})",
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms + ([either(alone)] if alone else []))})(?!\w)")
