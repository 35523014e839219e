"""The conversation's replies, drawn for a terminal or a pipe."""

from typing import TYPE_CHECKING

from mcref.cli.output import Output, note, wrapped
from mcref.game import reports
from mcref.game.conversation import Conversation, Reply
from mcref.game.engine import Game
from mcref.prose import printable

if TYPE_CHECKING:
    from mcref.game.review import Reviewer

_SCRIPT_FOOTER = "Where there are secrets, `hint` needs --as, and `undo` may need confirming."
_USAGE_WIDTH = 24
_ROWS_FOR_THE_PROMPT = 7  # with its menu and toolbar


def show_whole_reply(output: Output, conversation: Conversation, reply: Reply) -> None:
    """For a script, which makes one call and is then gone."""
    drawn = drawn_answer(output, conversation, reply, _SCRIPT_FOOTER)
    data = reply.verdict.to_json() | ({"reason": "\n".join(drawn)} if drawn else {})
    data |= {"news": reply.news, "replies": [heard.to_json() for heard in (*reply.earlier, *reply.later)]}
    told = [row for heard in reply.earlier for row in heard.lines] if drawn else reply.lines
    output.result(data | reports.standing_json(conversation.game), told)
    output.drawn(drawn)
    if reply.kind == "why":
        show_route(output, conversation, reply)


def drawn_answer(output: Output, conversation: Conversation, reply: Reply, help_footer: str) -> list[str]:
    """Rows that say it better than the reply's own words, if there are any."""
    game = conversation.game
    if output.plain:
        return []
    if reply.kind == "help":
        width = min(_USAGE_WIDTH, output.width // 3)
        parts = {title: [(call.usage, call.help) for call in calls] for title, calls in conversation.help().items()}
        rows = [*(row for title in parts for row in (title, *output.columns(parts[title], width))), help_footer]
        if (
            not output.on_terminal
            or reply.command[1] == "all"
            or len(rows) + _ROWS_FOR_THE_PROMPT <= output.screen.size().lines
        ):
            return rows
        briefly = [f"{title}: {' | '.join(usage for usage, _ in parts[title])}" for title in parts]
        more = "`help WORD` says what one does, and `help all` what they all do."
        return wrapped("\n".join([*briefly, more, help_footer]), output.width).split("\n")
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

    if not output.plain:
        output.drawn(board.strip(output, conversation.game.variant, reply.verdict))


def show_review(output: Output, reviewer: "Reviewer") -> None:
    if reviewer.must_wait:
        return note("The game is not over, and a review could give a hand away. Ask again at the end.")
    output.say(reports.heading(reviewer.game))
    for finding in (findings := reviewer.findings()):
        output.result(finding.to_json() | {"exact": reviewer.is_exact}, [str(finding)])
    output.say(*reviewer.summary(findings))
    if reviewer.learn_from_slips(findings):
        output.say("Your next `mcref quiz` will dwell on the rules behind these slips.")


def learn_from(game: Game, reply: Reply) -> None:
    """An illegal call shows which rule someone has not mastered."""
    if reply.kind == "call" and reply.verdict.legal is False:
        from mcref.game.review import reviewer_of

        reviewer_of(game).learn_from_refusal(reply.verdict)
