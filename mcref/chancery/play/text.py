"""The table in words: the position, the findings on a rule, and what may be said in place of a mistimed call."""

from collections.abc import Sequence
from typing import Any

from mcref.chancery.deadlock.report import Report
from mcref.chancery.play.state import Ballot, Stage, TableState
from mcref.chancery.rules.board import kind_key
from mcref.chancery.rules.topics import topics
from mcref.game import Ruling, Verdict
from mcref.network import Network
from mcref.prose import counted, listed

IS_IT_MEANT = "Is that the rule you mean?"


def brief(report: Report) -> list[str]:
    """The rule said back, and what is wrong with it or else that nothing is."""
    if report.law.tree is None:
        return [*report.said_back(), *(f"Dubious. {fault}" for fault in report.faults)]
    if against := objections(report):
        return [*report.said_back(), *(f"Dubious. {objection}" for objection in against)]
    return [*report.said_back(), f"{_effect(report)}{_deadlock(report)}", *report.warnings()]


def question(report: Report) -> str:
    """What the speaker is asked before the table hears the rule."""
    if report.dubious:
        return "Anyone may challenge it for nothing. Put it to the table anyway?"
    return "Use that rule anyway?" if report.law.tree and report.warnings() else IS_IT_MEANT


def objections(report: Report) -> list[str]:
    """What the referee can prove against the rule. One trap is proof enough of a deadlock."""
    if report.faults or not report.deadlock:
        return list(report.faults)
    first, *others = (each for each in report.prospects if each.trapped)
    too = f" It deadlocks {listed(each.player for each in others)} too." if others else ""
    return [first.evidence + too]


def after_roll(report: Report) -> str:
    """Whether a veto that mentions the die has caught the move after all."""
    if not report.forbids_move:
        return "With that roll the rule does not forbid the move, so it is dubious."
    return " ".join(["With that roll the rule forbids the move.", *report.warnings()])


def _effect(report: Report) -> str:
    if report.opening:
        return "" if report.warnings() else "It stops every first-turn win. "
    if not report.forbids_move:
        return ""
    if rolls := [str(board.die) for board in report.escapes or ()]:
        return f"It forbids the move unless the die shows {listed(rolls, 'or')}. "
    return "It forbids the move. " if report.wins else "It forbids the move, and leaves no win this turn. "


def _deadlock(report: Report) -> str:
    if report.deadlock is None:
        return "Deadlock is unproven, so a challenge goes to a vote."
    return "Nobody is deadlocked."


def replies(state: TableState) -> list[str]:
    """What the awaited player may say to a move or a rule."""
    has_chip = state.chips_of(state.queue[0]) > 0
    if state.stage == Stage.VETO:
        return ["accept", *["veto RULE"] * has_chip, *["cite NAME"] * bool(state.citable)]
    proposal = state.proposal
    may_overrule = state.may_overrule(state.queue[0])
    return ["accept", *["overrule"] * may_overrule, *["challenge"] * (proposal is not None and not proposal.tested)]


def choices(state: TableState) -> str:
    return listed((f"`{reply}`" for reply in replies(state)), "or")


def ballot_question(ballot: Ballot) -> str:
    law = ballot.law
    if ballot.motion == "supply":
        return "shall the supply of {} tokens be {}?".format(*ballot.terms)
    if ballot.motion == "add":
        return f"shall {ballot.terms[1]} go on {topics()[ballot.terms[0]].heading}?"
    if law is None:
        return "shall the game end in stalemate?"
    return {
        "challenge": "is the rule dubious?",
        "cite": f"does the move break {law.title}?",
        "clarify": f"shall {law.title} take the new wording?",
        "reword": f"shall {law.title} take a wording that its words did not have?",
        "amend": f"shall {law.title} be amended?",
        "repeal": f"shall {law.title} be repealed?",
    }[ballot.motion]


def awaiting(state: TableState, goal: str | None) -> str:
    player = state.queue[0]
    if state.stage == Stage.PAWN:
        return f"{player} to place a pawn: name a free terminus (`moves` lists them)."
    if state.stage == Stage.VARIANT:
        return f"{player} to stop every first-turn win: `variant RULE`, or `suggest`."
    if state.stage == Stage.MOVE:
        roll = f", having rolled {state.die}" if state.die else ""
        return f"{player} to move from {state.here}{roll}: a station, or `pass`."
    if state.ballot:
        return f"{player} to vote `yes` or `no`: {ballot_question(state.ballot)}"
    asked = f"{player} ({counted(state.chips_of(player), 'chip')}) to answer"
    if state.proposal:
        return f"{asked} {state.proposal.law.maker}'s {'dubious ' * state.proposal.dubious}rule: {choices(state)}."
    return f"{asked} {state.mover}'s {'winning ' * (state.destination == goal)}move: {choices(state)}."


def rules_in_force(state: TableState) -> list[str]:
    added = [f"{station}, to {topics()[topic].heading}" for topic, station in state.additions]
    listings: dict[str, Sequence[object]] = {
        "Rules in force:": state.laws,
        "Words defined:": state.definitions,
        "Added:": added,
    }
    return [line for title, each in listings.items() if each for line in (title, *(f"  {one}" for one in each))]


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
        "round": state.round,
        "rules": [
            {"id": law.id, "number": law.number, "name": law.name or None, "wording": law.wording}
            | {"reading": law.reading, "table_rule": law.tree is None, "maker": law.maker}
            for law in state.laws
        ],
        "definitions": [definition._asdict() for definition in state.definitions],
    }


def out_of_turn(state: TableState, player: str, *, auto_pass: bool) -> Ruling:
    reason = f"It is {state.queue[0]}'s call, not {player}'s. {_why_not_asked(state, player, auto_pass)}"
    return Ruling(Verdict.refuse("out-of-turn", reason.strip(), "out of turn"))


def _why_not_asked(state: TableState, player: str, auto_pass: bool) -> str:
    if state.stage == Stage.MOVE:
        return f"There is no move to answer until {state.mover} makes one."
    if state.stage not in (Stage.VETO, Stage.REPLY):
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
    if state.stage == Stage.PAWN:
        return f"The pawns go down first. {player} names a free terminus."
    if state.stage == Stage.VARIANT:
        return f"Play begins once {player} has announced the opening rule, with `variant RULE`."
    if state.stage == Stage.MOVE:
        if word == "variant":
            return "The variant is settled. Every later rule comes from a veto."
        passing = ", and a pass cannot be vetoed" if word == "veto" else ""
        return f"Nothing is before the table until {player} moves{passing}. `undo` goes back to a skipped reply."
    if state.ballot:
        return f"A vote is open. {player} says `yes` or `no`: {ballot_question(state.ballot)}"
    if state.proposal:
        pending = f"{state.proposal.law.maker}'s rule is still before the table."
        return f"{pending} {player} may say {choices(state)}."
    if word in ("overrule", "challenge"):
        return f"Nobody has vetoed {state.mover}'s move yet. {player} may say {choices(state)}."
    if word in ("amend", "repeal", "stalemate", "supply", "add", "variant"):
        return f"{state.mover}'s move must be answered first. {player} may say {choices(state)}."
    if not word and not is_move and not state.chips_of(player):
        return f"{player} has no chip to veto with, and may say {choices(state)}."
    if not word and not is_move:
        return "The referee hears no rule there. To object, begin with `veto`. To let the move pass, say `accept`."
    return f"{state.mover}'s move to {state.destination} is still before the table. `accept all` lets it stand."
