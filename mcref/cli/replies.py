"""The conversation's replies, drawn for a terminal or a pipe."""

from mcref.cli.output import Output
from mcref.game import reports
from mcref.game.conversation import Conversation, Reply
from mcref.prose import printable

_USAGE_WIDTH = 24


def drawn_answer(output: Output, conversation: Conversation, reply: Reply, help_footer: str) -> list[str]:
    """Rows that say it better than the reply's own words, if there are any."""
    game = conversation.game
    if reply.kind == "help":
        width = min(_USAGE_WIDTH, output.width // 3)
        parts = {title: [(call.usage, call.help) for call in calls] for title, calls in conversation.help().items()}
        return [*(row for title in parts for row in (title, *output.columns(parts[title], width))), help_footer]
    if reply.kind not in ("moves", "board"):
        return []
    from mcref.cli import board
    from mcref.drawing.scene import game_scene

    if reply.situation:
        return [
            *board.moves(output, game.variant, reply.situation),
            *map(printable, reports.undecided(reply.situation)),
        ]
    return [*board.surroundings(output, game_scene(game, reply.viewer)), "", printable(game.status())]


def show_route(output: Output, conversation: Conversation, reply: Reply) -> None:
    from mcref.cli import board

    output.drawn(board.strip(output, conversation.game.variant, reply.verdict))
