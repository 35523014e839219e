"""The table in words."""

from __future__ import annotations

from mcref.prose import counted, listed
from mcref.rulebook.board import kind_key
from mcref.rulebook.rounds.state import MOVE, PAWN, REPLY, VARIANT, VETO, TableState
from mcref.rulebook.rounds.votes import question


def replies(state: TableState) -> list[str]:
    """What the awaited player may say to a move or a rule."""
    has_chip = state.chips_of(state.queue[0]) > 0
    if state.stage == VETO:
        return ["accept", *["veto RULE"] * has_chip, *["cite NAME"] * any(law.tree is None for law in state.laws)]
    proposal = state.proposal
    may_overrule = has_chip and proposal is not None and proposal.purpose == "veto"
    return ["accept", *["overrule"] * may_overrule, *["challenge"] * (proposal is not None and not proposal.tested)]


def awaiting(state: TableState) -> str:
    player = state.queue[0]
    if state.stage == PAWN:
        return f"{player} to place a pawn: name a free terminus (`moves` lists them)."
    if state.stage == VARIANT:
        return f"{player} to announce a rule that stops every first-turn win: `variant RULE`, or `suggest`."
    if state.stage == MOVE:
        roll = f", having rolled {state.die}" if state.die else ""
        return f"{player} to move from {state.position().seats[0].station}{roll}: a station, or `pass`."
    if state.ballot:
        return f"{player} to vote `yes` or `no`: {question(state.ballot)}"
    choices = listed((f"`{reply}`" for reply in replies(state)), "or")
    if state.stage == REPLY and state.proposal:
        return f"{player} to answer {state.proposal.law.maker}'s rule: {choices}."
    destination = state.move.route[-1].station if state.move else ""
    return f"{player} to answer {state.mover}'s move to {destination}: {choices}."


def rules_in_force(state: TableState) -> list[str]:
    return ["Rules in force:", *(f"  {law}" for law in state.laws)] if state.laws else []


def describe(state: TableState) -> list[str]:
    lines = [
        f"{player}: {seat.station if seat else 'no pawn yet'}, {counted(chips, 'chip')}"
        for player, seat, chips in zip(state.players, state.seats, state.chips, strict=True)
    ]
    if state.tokens:
        lines.append(f"Tokens: {'; '.join(map(str, state.tokens))}")
    left = dict(state.position().supply) if state.mover else {}
    lines += [f"Supply of {kind}: {left[kind_key(kind)]} of {total} left" for kind, total in state.supplies]
    lines += rules_in_force(state)
    proposed = state.proposal.law if state.proposal else state.ballot and state.ballot.law
    return lines + ([f"Before the table: {proposed}"] if proposed else [])
