"""The drawings that are made for a terminal, as rows to print: strip maps, grouped moves and the board."""

from collections.abc import Iterable

from mcref.cli.output import Output
from mcref.drawing import spans
from mcref.drawing.board import board_rows
from mcref.drawing.movelist import move_rows
from mcref.drawing.scene import Scene
from mcref.drawing.strip import verdict_strip
from mcref.game.variant import AnyVariant, Situation
from mcref.game.verdict import Verdict

_NARROWEST, _WIDEST = 40, 120
_RED, _GREY = "#E02020", "#808080"


def strip(output: Output, variant: AnyVariant, verdict: Verdict) -> list[str]:
    return rendered(output, verdict_strip(variant.network, verdict, page_of(output), variant.goal))


def moves(output: Output, variant: AnyVariant, situation: Situation) -> list[str]:
    return rendered(output, move_rows(variant.network, situation, page_of(output), variant.goal))


def surroundings(output: Output, scene: Scene) -> list[str]:
    return rendered(output, board_rows(scene, page_of(output)))


def page_of(output: Output) -> spans.Page:
    encoding = (not output.as_json and output.stream.encoding) or "utf-8"
    symbols = "".join(spans.UNICODE)
    lacks_symbols = symbols.encode(encoding, "replace").decode(encoding) != symbols
    environment = output.screen.environment
    wants_ascii = environment.get("MCREF_ASCII", "") not in ("", "0") or environment.get("TERM") == "dumb"
    width = min(max(output.width, _NARROWEST), _WIDEST)
    return spans.Page(width, spans.ASCII if lacks_symbols or wants_ascii else spans.UNICODE, encoding)


def rendered(output: Output, rows: Iterable[spans.Row]) -> list[str]:
    coloured = output.on_terminal and output.screen.has_colour
    return ["".join(map(_styled, row)).rstrip() if coloured else spans.plain(row) for row in rows]


def _styled(span: spans.Span) -> str:
    from mcref.cli.colours import bold, inked, patch

    text, style, colour = span
    match style if text.strip() else "":
        case spans.TRACK if colour:
            return inked(text, colour)
        case spans.LINE_NAME:
            return patch(text, colour)
        case spans.ALARM:
            return inked(text, _RED, bold=True)
        case spans.STRONG:
            return bold(text)
        case spans.FAINT:
            return inked(text, _GREY)
    return text
