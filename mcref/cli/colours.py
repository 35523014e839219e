"""Lines named in their own colours. A name goes on a patch of its colour, so it reads on any background."""

import os
import re
from functools import lru_cache

from rich.color import Color
from rich.palette import Palette
from rich.style import Style

from mcref.drawing.palette import luminance, toned
from mcref.network import Network

_EVEN_CONTRAST = 0.179  # the luminance on which black and white read equally well
_MID_TONES = 0.14, 0.3  # luminances with a contrast of 3 to 1 against both black and white
_BLACK, _WHITE = Color.from_ansi(16), Color.from_ansi(231)  # no theme changes these


def painted(network: Network, text: str) -> str:
    def paint(found: re.Match[str]) -> str:
        said = found[0]
        line = network.lines.get(" ".join(said.split()))
        return re.sub(r"\S(?:.*\S)?", lambda row: patch(row[0], line.colour), said) if line else said

    return _mentions(network).sub(paint, text)


def patch(text: str, colour: str | None) -> str:
    """The text in black or white, whichever reads better, on the colour."""
    if colour is None:
        return bold(text)
    ground = _nearest(colour, 0, 1)
    return Style(color=_BLACK if is_light(ground.get_truecolor().hex) else _WHITE, bgcolor=ground).render(text)


def is_light(colour: str) -> bool:
    return luminance(colour) > _EVEN_CONTRAST


def bold(text: str) -> str:
    return Style(bold=True).render(text)


def inked(text: str, colour: str, bold: bool = False) -> str:
    """The text in a shade of the colour that reads on light and on dark."""
    return Style(color=mid_tone(colour), bold=bold).render(text)


def mid_tone(colour: str) -> Color:
    return _nearest(toned(colour, *_MID_TONES), *_MID_TONES)


def _nearest(colour: str, darkest: float, lightest: float) -> Color:
    """The colour itself where the terminal can show it, and otherwise the nearest of the usual 256 in that range."""
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return Color.parse(colour)
    shades, palette = _shades(darkest, lightest)
    return shades[palette.match(Color.parse(colour).get_truecolor())]


@lru_cache
def _shades(darkest: float, lightest: float) -> tuple[list[Color], Palette]:
    every = map(Color.from_ansi, range(16, 256))
    shades = [shade for shade in every if darkest <= round(luminance(shade.get_truecolor().hex), 6) <= lightest]
    return shades, Palette([shade.get_truecolor() for shade in shades])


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
