"""Colours: one for every line, and shades of them that show on any background."""

import colorsys
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import cycle

from mcref.game.variant import Piece
from mcref.network import Network

PAWN_COLOURS = ("#1747C9", "#B84A00", "#7A2BBF", "#00708C", "#8A1C4A", "#0B7A53", "#5E6B00", "#38404F", "#7A4A21")
_GOLDEN_TURN = 0.381966
_PALEST_ON_PAPER = 0.68
_SHADES = (0, 0.28, -0.4, 0.5, 0.14, -0.2)  # shares of black, or if negative of white


def line_colours(network: Network) -> dict[str, str]:
    """Lines that the map leaves without a colour get hues well apart."""
    return {
        name: line.colour or _written(colorsys.hls_to_rgb(index * _GOLDEN_TURN % 1, (0.42, 0.32)[index % 2], 0.75))
        for index, (name, line) in enumerate(network.lines.items())
    }


def printed_colours(network: Network) -> dict[str, str]:
    """The same on white paper: none too pale to see, and lines that share a colour in different shades of it."""
    earlier: Counter[str] = Counter()
    colours = {}
    for name, colour in line_colours(network).items():
        darkening = _SHADES[earlier[colour] % len(_SHADES)]
        earlier[colour] += 1
        shade = _mixed(toned(colour, 0, _PALEST_ON_PAPER), darkening < 0 or luminance(colour) < 0.02, abs(darkening))
        colours[name] = toned(shade, 0, _PALEST_ON_PAPER)
    return colours


def line_styles(network: Network) -> dict[str, int]:
    """0 for the largest group of lines. Each other group has its own number, as have the lines in no group."""
    groups = [group for group, _ in Counter(line.group for line in network.lines.values()).most_common()]
    return {name: groups.index(line.group) for name, line in network.lines.items()}


def pawn_colours(pieces: Iterable[Piece]) -> dict[str, str]:
    return dict(zip(dict.fromkeys(piece.label for piece in pieces if piece.kind == "pawn"), cycle(PAWN_COLOURS)))


def lookalike_lines(network: Network) -> list[str]:
    colours = line_colours(network)
    users = Counter(colours.values())
    return [name for name, colour in colours.items() if users[colour] > 1]


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white, as contrast ratios reckon it."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@cache
def toned(colour: str, darkest: float, lightest: float) -> str:
    """The colour mixed with just enough white or black to bring its luminance between the two."""
    shades = (_mixed(colour, luminance(colour) < darkest, step / 50) for step in range(51))
    return next(shade for shade in shades if darkest <= luminance(shade) <= lightest)


def _mixed(colour: str, with_white: bool, share: float) -> str:
    return _written(tuple(channel + (with_white - channel) * share for channel in _channels(colour)))


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _written(channels: tuple[float, ...]) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex().upper()
