"""The referee's report on a rule, cut down to what the table needs to hear. `proof` gives the rest."""

from __future__ import annotations

from mcref.prose import listed
from mcref.rulebook.proofs.examples import tell_move
from mcref.rulebook.proofs.fairness import Report


def brief(report: Report) -> list[str]:
    """The rule said back, and what is wrong with it or else that nothing is."""
    if report.law.tree is None:
        return report.said_back()
    if against := objections(report):
        return [*report.said_back(), *(f"Dubious. {objection}" for objection in against)]
    return [*report.said_back(), f"{_effect(report)}{_deadlock(report)}", *_warnings(report)]


def question(report: Report) -> str:
    """What the speaker is asked before the table hears the rule."""
    if report.dubious:
        return "Anyone may challenge it for nothing. Put it to the table anyway?"
    return "Use that rule anyway?" if report.law.tree and report.wins else "Is that the rule you mean?"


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
    return " ".join(["With that roll the rule forbids the move.", *_warnings(report)])


def _effect(report: Report) -> str:
    if report.opening:
        return "" if report.wins else "It stops every first-turn win. "
    if not report.forbids_move:
        return ""
    if rolls := [str(board.die) for board in report.escapes or ()]:
        return f"It forbids the move unless the die shows {listed(rolls, 'or')}. "
    return "It forbids the move. " if report.wins else "It forbids the move, and leaves no win this turn. "


def _deadlock(report: Report) -> str:
    if report.deadlock is None:
        return "Deadlock is unproven, so a challenge goes to a vote."
    return "Nobody is deadlocked."


def _warnings(report: Report) -> list[str]:
    unrolled = report.position.die is None and any("die" in rule.reads for rule in report.rules)
    luck = ", given the right roll" if unrolled else ""
    return [
        f"Warning: {player} can still win{luck}: {tell_move(report.network, move)}."
        if move
        else f"Warning: the search could not settle whether {player} can still win this turn."
        for player, move in report.wins
    ]
