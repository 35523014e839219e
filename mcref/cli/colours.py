"""Lines named in their own colours. A name goes on a patch of its colour, so it reads on any background."""

from __future__ import annotations

import os
import re
from functools import lru_cache

import click

from mcref.network import Network

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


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
    red, green, blue = bytes.fromhex(colour[1:])
    is_light = 0.299 * red + 0.587 * green + 0.114 * blue > 135
    return click.style(text, fg=16 if is_light else 231, bg=terminal_colour(colour))


def terminal_colour(colour: str) -> int | tuple[int, int, int]:
    """The colour itself where the terminal can show it, and otherwise the nearest of the usual 256."""
    red, green, blue = bytes.fromhex(colour[1:])
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return red, green, blue
    r, g, b = (min(range(6), key=lambda level: abs(_CUBE_LEVELS[level] - value)) for value in (red, green, blue))
    return 16 + 36 * r + 6 * g + b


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
