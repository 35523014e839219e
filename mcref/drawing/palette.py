"""Colours: one for every line, and shades of them that show on any background."""

from __future__ import annotations

import colorsys
from functools import cache

from mcref.network import Network

_GOLDEN_TURN = 0.381966


def line_colours(network: Network) -> dict[str, str]:
    """Lines that the map leaves without a colour get hues well apart."""
    return {
        name: line.colour or _written(colorsys.hls_to_rgb(index * _GOLDEN_TURN % 1, (0.42, 0.32)[index % 2], 0.75))
        for index, (name, line) in enumerate(network.lines.items())
    }


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white, as contrast ratios reckon it."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@cache
def toned(colour: str, darkest: float, lightest: float) -> str:
    """The colour mixed with just enough white or black to bring its luminance between the two."""
    towards = 1 if luminance(colour) < darkest else 0
    shades = (_written(tuple(c + (towards - c) * step / 50 for c in _channels(colour))) for step in range(51))
    return next(shade for shade in shades if darkest <= luminance(shade) <= lightest)


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _written(channels: tuple[float, ...]) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex().upper()
