"""A Chancery Lane puzzle: bots play until a win is called, and the solver must veto it."""

from random import Random

from mcref.chancery.play import text
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Stage
from mcref.chancery.search.examples import tell_move
from mcref.errors import MapLacks
from mcref.game.autoplay import advise
from mcref.game.engine import Game
from mcref.game.puzzle import Puzzle
from mcref.game.variant import AnyVariant

_YOU, _RIVALS = "Player", ("Humph", "Barry")
_MOST_CALLS = 60


def sound_veto(variant: AnyVariant, random: Random) -> Puzzle | None:
    try:
        game = Game(variant, (_YOU, *_RIVALS), {}, random.getrandbits(32))
    except MapLacks:
        game = Game(variant, (_YOU, _RIVALS[0]), {}, random.getrandbits(32))
    while game.calls < _MOST_CALLS and (choice := advise(game, "club")):
        state = game.state
        if (
            game.turn == _YOU
            and state.stage == Stage.VETO
            and state.destination == variant.goal
            and choice.call != "accept"
        ):
            pawns = "; ".join(f"{seat.name} at {seat.station}" for seat in state.seats)
            move = f"{state.mover} calls the goal: {tell_move(game.network, state.move)}."
            task = "Find a veto that stops the win by every route, and deadlocks nobody."
            return Puzzle(game, [f"{pawns}.", *text.rules_in_force(state), move, task], _mark, choice.call)
        game.play(choice.call)
    return None


def _mark(game: Game) -> tuple[bool, str]:
    clerk = Clerk(game.variant.setup, game.state)
    if (proposal := clerk.state.proposal) is None or proposal.purpose != "veto":
        return False, "That is no veto. Say `veto RULE`."
    report = clerk.report(proposal)
    if report.dubious is None:
        return False, "The referee cannot prove that rule sound."
    if report.dubious or report.wins:
        return False, "A challenge would throw it out." if report.dubious else "The goal is still open."
    return True, "It is sound, and stops the win."
