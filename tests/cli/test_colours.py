import re

import click
import pytest

from mcref.cli.board import _styled
from mcref.cli.colours import painted, patch
from mcref.drawing.palette import luminance
from mcref.drawing.spans import ALARM, FAINT, TRACK, Span

LEVELS = 0, 95, 135, 175, 215, 255


def shown(styled, layer):
    """The luminance that a terminal gives an escape's foreground (38) or background (48)."""
    mode, *numbers = map(int, re.search(rf"[\[;]{layer};(5;\d+|2;\d+;\d+;\d+)", styled)[1].split(";"))
    if mode == 5:
        cube = numbers[0] - 16
        numbers = (
            [LEVELS[cube // 36], LEVELS[cube // 6 % 6], LEVELS[cube % 6]] if cube < 216 else [10 * cube - 2152] * 3
        )
    return luminance("#" + bytes(numbers).hex())


def contrast(a, b):
    return (max(a, b) + 0.05) / (min(a, b) + 0.05)


@pytest.mark.parametrize("terminal", ["truecolor", ""])
def test_every_colour_reads_on_light_and_dark(london, london_2005, monkeypatch, terminal):
    monkeypatch.setenv("COLORTERM", terminal)
    colours = {"#FFFFFF", *(line.colour for network in (london, london_2005) for line in network.lines.values())}
    for span in [Span("x", ALARM), Span("x", FAINT), *(Span("━", TRACK, colour) for colour in colours)]:
        ink = shown(_styled(span), 38)
        assert min(contrast(ink, 0), contrast(ink, 1)) >= 3, span
    for colour in colours:
        named = patch("Northern", colour)
        assert contrast(shown(named, 38), shown(named, 48)) >= 4.5, colour


def test_a_name_is_painted_only_where_it_means_the_line(london):
    said = "Victoria line to Victoria, then the Circle and District lines"
    coloured = painted(london, said)
    assert click.unstyle(coloured) == said
    assert re.findall(r"m(\w+)\x1b\[0m", coloured) == ["Victoria", "Circle", "District"]
