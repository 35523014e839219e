"""Judging a recorded game again, to see whether today's referee agrees with it."""

from __future__ import annotations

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
    setup = game.history[0]
    if _differ(game.follow(game.before_setup, "", "", Ruling(setup.verdict)), setup):
        yield Disagreement(0, "The recorded set-up is not the one that the seed gives.")
    for number, entry in enumerate(game.history[1:], 1):
        try:
            _, _, ruling = game.judge(entry.call, entry.player, at=number - 1)
        except McrefError as error:
            yield Disagreement(number, error.message)
            continue
        if not ruling.verdict.legal:
            yield Disagreement(number, str(ruling.verdict))
        elif _differ(game.follow(game.history[number - 1], entry.player, entry.call, ruling), entry):
            yield Disagreement(number, "It is legal, but it does not lead to the recorded outcome.")


def _differ(judged: Entry, recorded: Entry) -> bool:
    # The count of chance events decides every later roll, so it is part of the outcome.
    return list(judged.events) != list(recorded.events) or judged.chances != recorded.chances
