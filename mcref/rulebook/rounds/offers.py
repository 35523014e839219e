"""What the awaited player may say: the moves open to them, the suggested openings, and a list of legal calls."""

from __future__ import annotations

from mcref.game import Situation
from mcref.rulebook.law import Law
from mcref.rulebook.openings import SUREST_OPENING, openings
from mcref.rulebook.rounds.calls import CALLS
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.rounds.starts import StartingPlaces
from mcref.rulebook.rounds.state import MOVE, PAWN, REPLY, VARIANT, VETO, VOTE, TableState
from mcref.rulebook.rounds.telling import replies
from mcref.rulebook.tree import reading
from mcref.rulebook.tree.acts import At
from mcref.rulebook.tree.logic import If, Not
from mcref.rulebook.tree.places import Named


def situation(clerk: Clerk) -> Situation:
    state = clerk.state
    if not all(state.seats):
        return Situation(StartingPlaces(clerk.network, clerk.goal, state.stations), None)
    return Situation(clerk.moves(), state.here)


def suggestions(clerk: Clerk) -> list[Law]:
    return list(openings(clerk.network, clerk.goal, clerk.state.opening_position()))


def fitting_calls(state: TableState) -> list[str]:
    """The first words of the calls and questions that may be made now."""
    words = [word for word, call in CALLS.items() if state.stage in call.stages]
    if state.stage in (VETO, REPLY):
        open_replies = [reply.split()[0] for reply in replies(state)]
        words = [word for word in words if word in open_replies or CALLS[word].from_anyone]
    return [*words, *["suggest"] * (state.stage == VARIANT), *["vet", "proof"] * all(state.seats), "chips"]


def legal_calls(clerk: Clerk) -> list[str]:
    state = clerk.state
    if state.stage in (PAWN, MOVE):
        generator, origin = situation(clerk)
        return [*generator.destinations(origin), *["pass"] * (state.stage == MOVE)]
    if state.stage == VARIANT:
        return [f"variant {law.number}" for law in suggestions(clerk)] or [f"variant {SUREST_OPENING}"]
    if state.stage == VOTE:
        return ["vote yes", "vote no"]
    calls = [reply for reply in replies(state) if " " not in reply]
    if state.stage == VETO:
        if state.chips_of(state.queue[0]):
            # There is no end of possible vetoes. This one always forbids the move.
            start, end = At("start", Named((state.here,))), At("end", Named((state.destination,)))
            calls.append(f"veto {reading(If(start, Not(end)))}")
        calls += [f"cite {law.number}" for law in state.citable]
    return calls
