"""Prints the drawings that are made for a terminal: strip maps, grouped moves and the board."""

from __future__ import annotations

import os
from collections.abc import Iterable

import click

from mcref.cli.colours import patch, terminal_colour
from mcref.cli.output import Output, terminal_width, wants_colour
from mcref.drawing import spans
from mcref.drawing.movelist import grouped_moves, move_rows
from mcref.drawing.palette import toned
from mcref.drawing.scene import game_scene
from mcref.drawing.strip import strip_map
from mcref.drawing.surroundings import board_rows
from mcref.game.engine import Game
from mcref.game.variant import AnyVariant, Situation
from mcref.game.verdict import Verdict

_PIPE_WIDTH = 80
_NARROWEST, _WIDEST = 40, 120
_MID_TONES = 0.14, 0.3  # luminances with a contrast of 3 to 1 against both black and white
_RED = "#E02020"


def show_strip(output: Output, variant: AnyVariant, verdict: Verdict, *, always: bool = False) -> None:
    """The verdict's route, if it has one, as a strip map. In a pipe it is left out, unless `always`."""
    if (always or output.on_terminal) and not (output.as_json or output.quiet):
        why = verdict.explanation
        fault = why.fault if verdict.legal is False else None
        _print(output, strip_map(variant.network, why.route, _page(output), fault, why.title, variant.goal))


def show_moves(output: Output, variant: AnyVariant, situation: Situation) -> None:
    _print(output, move_rows(variant.network, situation, _page(output), variant.goal))


def list_moves(output: Output, variant: AnyVariant, situation: Situation) -> None:
    """The same groups for a script: a row for each destination, with its group after a tab."""
    for way, names in grouped_moves(variant.network, situation).items():
        heading = spans.plain(way.heading(variant.network))
        output.table((name, heading) for name in names)


def show_board(output: Output, game: Game, viewer: str | None) -> None:
    _print(output, board_rows(game_scene(game, viewer), _page(output)))
    output.say("", game.status())


def _page(output: Output) -> spans.Page:
    encoding = output.stream.encoding or "utf-8"
    width = min(max(terminal_width(), _NARROWEST), _WIDEST) if output.on_terminal else _PIPE_WIDTH
    symbols = "".join(spans.UNICODE)
    lacks_symbols = symbols.encode(encoding, "replace").decode(encoding) != symbols
    wants_ascii = os.environ.get("MCREF_ASCII", "") not in ("", "0") or os.environ.get("TERM") == "dumb"
    return spans.Page(width, spans.ASCII if lacks_symbols or wants_ascii else spans.UNICODE, encoding)


def _print(output: Output, rows: Iterable[spans.Row]) -> None:
    coloured = output.on_terminal and wants_colour()
    output.drawn("".join(map(_styled, row)).rstrip() if coloured else spans.plain(row) for row in rows)


def _styled(span: spans.Span) -> str:
    text, style, colour = span
    if not text.strip():
        return text
    match style:
        case spans.TRACK if colour:
            return click.style(text, fg=terminal_colour(toned(colour, *_MID_TONES), _MID_TONES))
        case spans.LINE_NAME:
            return patch(text, colour)
        case spans.ALARM:
            return click.style(text, fg=terminal_colour(_RED, _MID_TONES), bold=True)
        case spans.STRONG:
            return click.style(text, bold=True)
        case spans.FAINT:
            return click.style(text, fg=terminal_colour("#808080", _MID_TONES))
    return text
