"""The table in words."""

from __future__ import annotations

from typing import Any

from mcref.network import Network
from mcref.prose import counted, listed
from mcref.rulebook.board import kind_key
from mcref.rulebook.rounds.state import MOVE, PAWN, VARIANT, VETO, TableState
from mcref.rulebook.rounds.votes import question


def replies(state: TableState) -> list[str]:
    """What the awaited player may say to a move or a rule."""
    has_chip = state.chips_of(state.queue[0]) > 0
    if state.stage == VETO:
        return ["accept", *["veto RULE"] * has_chip, *["cite NAME"] * bool(state.citable)]
    proposal = state.proposal
    may_overrule = has_chip and proposal is not None and proposal.purpose == "veto"
    return ["accept", *["overrule"] * may_overrule, *["challenge"] * (proposal is not None and not proposal.tested)]


def choices(state: TableState) -> str:
    return listed((f"`{reply}`" for reply in replies(state)), "or")


def awaiting(state: TableState, goal: str | None) -> str:
    player = state.queue[0]
    if state.stage == PAWN:
        return f"{player} to place a pawn: name a free terminus (`moves` lists them)."
    if state.stage == VARIANT:
        return f"{player} to stop every first-turn win: `variant RULE`, or `suggest`."
    if state.stage == MOVE:
        roll = f", having rolled {state.die}" if state.die else ""
        return f"{player} to move from {state.here}{roll}: a station, or `pass`."
    if state.ballot:
        return f"{player} to vote `yes` or `no`: {question(state.ballot)}"
    asked = f"{player} ({counted(state.chips_of(player), 'chip')}) to answer"
    if state.proposal:
        return f"{asked} {state.proposal.law.maker}'s {'dubious ' * state.proposal.dubious}rule: {choices(state)}."
    return f"{asked} {state.mover}'s {'winning ' * (state.destination == goal)}move: {choices(state)}."


def rules_in_force(state: TableState) -> list[str]:
    return ["Rules in force:", *(f"  {law}" for law in state.laws)] if state.laws else []


def describe(network: Network, state: TableState) -> list[str]:
    lines = [
        f"{player}: {seat.station if seat else 'no pawn yet'}, {counted(chips, 'chip')}"
        for player, seat, chips in zip(state.players, state.seats, state.chips, strict=True)
    ]
    if state.tokens:
        lines.append(f"Tokens: {'; '.join(map(str, state.tokens))}")
    left = dict(state.position().supply) if state.mover else {}
    lines += [f"Supply of {kind}: {left[kind_key(kind)]} of {total} left" for kind, total in state.supplies]
    if state.die:
        lines.append(f"The die shows {state.die}.")
    lines += rules_in_force(state)
    if state.move:
        lines.append(f"{state.mover}'s move, from {state.here}: {state.move.describe(network)}")
    proposed = state.proposal.law if state.proposal else state.ballot and state.ballot.law
    return lines + ([f"Before the table: {proposed}"] if proposed else [])


def facts(state: TableState) -> dict[str, Any]:
    return {
        "stage": state.stage,
        "mover": state.mover,
        "pawns": {seat.name: seat.station for seat in state.seats if seat},
        "chips": dict(zip(state.players, state.chips, strict=True)),
        "tokens": [token._asdict() for token in state.tokens],
        "die": state.die,
        "rules": [
            {"id": law.id, "number": law.number, "name": law.name or None, "wording": law.wording}
            | {"reading": law.reading, "table_rule": law.tree is None, "maker": law.maker}
            for law in state.laws
        ],
    }
