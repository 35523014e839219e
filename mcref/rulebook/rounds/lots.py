"""What the referee leaves to chance: who starts, and the die."""

from __future__ import annotations

from mcref.game import Chance, Event
from mcref.rulebook.rounds import findings
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.rounds.state import LOT, PAWN


def settle(clerk: Clerk, chance: Chance) -> list[Event]:
    state = clerk.state
    if state.stage == LOT:
        starter = chance.choice(state.players)
        clerk.add("starter", player=starter)
        clerk.ask(PAWN, [starter, *state.after(starter)])
    elif state.die is None and not state.outcome:
        veto = state.proposal if state.proposal and state.proposal.purpose == "veto" else None
        if veto and veto.law.mentions_die:
            clerk.add("rolled", face=chance.roll())
            if veto.law.tree:
                clerk.note(findings.after_roll(clerk.report(veto)))
        elif any(law.mentions_die for law in state.laws):
            clerk.add("rolled", face=chance.roll())
    return clerk.events
