"""Questions to the referee, which cost nothing and change nothing."""

from __future__ import annotations

from mcref.errors import IncompleteCall, InvalidCall
from mcref.rulebook.proofs.deadlock import prospect
from mcref.rulebook.proofs.fairness import Report
from mcref.rulebook.rounds import findings
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.rounds.offers import suggestions
from mcref.rulebook.rounds.phrases import spoken_call, spoken_rule
from mcref.rulebook.rounds.state import VARIANT, Proposal
from mcref.rulebook.rounds.telling import describe
from mcref.rulebook.speech import read_law

_TAKE_WORDS = ("suggest", "vet", "proof")  # `tokens may not...` and `roll a six to...` begin rules


def answer(clerk: Clerk, text: str) -> list[str] | None:
    word, rest = spoken_call(clerk.state, text)
    if word not in _QUESTIONS or clerk.network.names.is_whole_name(text) or (rest and word not in _TAKE_WORDS):
        return None
    if _QUESTIONS[word] is not _table and not all(clerk.state.seats):
        raise InvalidCall(f"`{word}` needs every pawn to be down.")
    return _QUESTIONS[word](clerk, rest)


def _suggest(clerk: Clerk, rest: str) -> list[str]:
    if clerk.state.stage != VARIANT:
        raise InvalidCall("Suggestions are for the opening variant. `hint` advises on any other call.")
    lines = [f"  {law.number:>2}  {law.name}: {law.reading}" for law in suggestions(clerk)]
    if not lines:
        return ["No listed opening is sure to work from these pawns. `vet RULE` tries one of your own."]
    return ["These work from here. `variant NUMBER` takes one.", *lines]


def _vet(clerk: Clerk, text: str) -> list[str]:
    if not text:
        raise IncompleteCall("What is the rule?", "vet")
    return findings.brief(_tried(clerk, text))


def _proof(clerk: Clerk, text: str) -> list[str]:
    """Of the rule given, or else the one before the table, or else all those in force."""
    state = clerk.state
    if text:
        report = _tried(clerk, text)
    elif state.proposal:
        report = clerk.report(state.proposal)
    elif state.ballot and state.ballot.law and state.ballot.motion in ("clarify", "amend"):
        report = clerk.report(Proposal(state.ballot.law, "rewording"))
    else:
        outlook = clerk.outlook()
        heading = "Under the rules in force" + (", table rules aside:" if state.table_rules else ":")
        return [heading, *(f"  {prospect(outlook, seat).evidence}" for seat in range(len(state.players)))]
    return [report.law.reading, *report.findings()]


def _tried(clerk: Clerk, text: str) -> Report:
    state = clerk.state
    opening = state.stage == VARIANT or (state.proposal is not None and state.proposal.purpose == "variant")
    law = read_law(spoken_rule(text), clerk.setting, state.next_number)
    return clerk.report(Proposal(law, "variant" if opening else "veto" if state.move else "rewording"))


def _table(clerk: Clerk, rest: str) -> list[str]:
    return describe(clerk.network, clerk.state)


def _roll(clerk: Clerk, rest: str) -> list[str]:
    if clerk.state.die:
        return [f"The referee has rolled {clerk.state.die}, and that stands for the whole turn."]
    return ["No rule mentions a die. Once one does, the referee rolls it each turn."]


_QUESTIONS = {"suggest": _suggest, "vet": _vet, "proof": _proof, "chips": _table, "tokens": _table, "roll": _roll}
