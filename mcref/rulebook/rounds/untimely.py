"""The answer to a call made at the wrong moment, or by the wrong player: what they can say instead."""

from __future__ import annotations

from mcref.game import Ruling, Verdict
from mcref.prose import listed
from mcref.rulebook.rounds.state import MOVE, PAWN, REPLY, VARIANT, VETO, TableState
from mcref.rulebook.rounds.telling import choices
from mcref.rulebook.rounds.votes import question


def out_of_turn(state: TableState, player: str, *, auto_pass: bool) -> Ruling:
    reason = f"It is {state.queue[0]}'s call, not {player}'s. {_why_not_asked(state, player, auto_pass)}"
    return Ruling(Verdict.refuse("out-of-turn", reason.strip(), "out of turn"))


def _why_not_asked(state: TableState, player: str, auto_pass: bool) -> str:
    if state.stage == MOVE:
        return f"There is no move to answer until {state.mover} makes one."
    if state.stage not in (VETO, REPLY):
        return ""
    if player in state.queue:
        earlier = state.queue[: state.queue.index(player)]
        accept = "have each said" if len(earlier) > 1 else "has said"
        return f"Replies go clockwise: {player} may speak once {listed(earlier)} {accept} `accept`."
    if state.proposal:
        own = player == state.proposal.law.maker
        return f"{player} may only `clarify` their own rule." if own else f"{player} has accepted this rule already."
    if player == state.mover:
        return f"{player}'s move is still being answered."
    if state.is_struck_out(player):
        return f"After two dubious rules, {player} accepts this move."
    if not state.chips_of(player) and not state.citable:
        return f"{player} has no chip left."
    if auto_pass and not state.table_rules:
        return f"Under auto-pass {player} is skipped, since {state.queue[0]} sits later and has a chip."
    return f"{player} has accepted this move already."


def not_now(state: TableState, word: str, *, is_move: bool = False) -> Ruling:
    """`word` is the call that was made, and is empty if the words began with none."""
    return Ruling(Verdict.refuse("not-now", _instead(state, word, is_move), "not now"))


def _instead(state: TableState, word: str, is_move: bool) -> str:
    player = state.queue[0]
    if word == "vote":
        return "No vote is open."
    if state.stage == PAWN:
        return f"The pawns go down first. {player} names a free terminus."
    if state.stage == VARIANT:
        return f"Play begins once {player} has announced the opening rule, with `variant RULE`."
    if state.stage == MOVE:
        if word == "variant":
            return "The variant is settled. Every later rule comes from a veto."
        passing = ", and a pass cannot be vetoed" if word == "veto" else ""
        return f"Nothing is before the table until {player} moves{passing}. `undo` goes back to a skipped reply."
    if state.ballot:
        return f"A vote is open. {player} says `yes` or `no`: {question(state.ballot)}"
    if state.proposal:
        pending = f"{state.proposal.law.maker}'s rule is still before the table."
        return f"{pending} {player} may say {choices(state)}."
    if word in ("overrule", "challenge"):
        return f"Nobody has vetoed {state.mover}'s move yet. {player} may say {choices(state)}."
    if word in ("amend", "repeal", "stalemate", "supply", "variant"):
        return f"{state.mover}'s move must be answered first. {player} may say {choices(state)}."
    if not word and not is_move and state.chips_of(player):
        return "To object with a rule, begin with `veto`. To let the move pass, say `accept`."
    return f"{state.mover}'s move to {state.destination} is still before the table. `accept all` lets it stand."
