"""Judging a recorded game again, to see whether today's referee agrees with it."""

from collections.abc import Iterator
from typing import NamedTuple

from mcref.errors import McrefError
from mcref.game.engine import Entry, Game
from mcref.game.variant import Ruling


class Disagreement(NamedTuple):
    number: int  # of the call; 0 is the set-up
    reason: str


def disagreements(game: Game) -> Iterator[Disagreement]:
    """Each call that would be refused now, or would lead somewhere else than the record says."""
    for number in range(game.calls + 1):
        try:
            reason = _judge_call(game, number) if number else _judge_setup(game)
        except McrefError as error:
            reason = error.message
        except Exception as error:
            # An earlier line, if damaged, can leave a position that no game could reach.
            reason = f"The referee failed on the position before it ({error!r})."
        if reason:
            yield Disagreement(number, reason)


def _judge_setup(game: Game) -> str | None:
    recorded = game.history[0]
    judged = game.follow(game.before_setup, "", "", Ruling(recorded.verdict))
    return "The recorded set-up is not the one that the seed gives." if _differ(judged, recorded) else None


def _judge_call(game: Game, number: int) -> str | None:
    recorded = game.history[number]
    _, _, ruling = game.judge(recorded.call, recorded.player, at=number - 1)
    if not ruling.verdict.legal:
        return str(ruling.verdict)
    judged = game.follow(game.history[number - 1], recorded.player, recorded.call, ruling)
    return "It is legal, but it does not lead to the recorded outcome." if _differ(judged, recorded) else None


def _differ(judged: Entry, recorded: Entry) -> bool:
    # The count of chance events decides every later roll, so it is part of the outcome.
    return list(judged.events) != list(recorded.events) or judged.chances != recorded.chances
