"""Calls about rules already made: citing a table rule, clarifying, amending, repealing, and stalemate."""

from __future__ import annotations

from collections.abc import Sequence

from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Ruling
from mcref.game.registry import unknown_choice
from mcref.rulebook.law import Law
from mcref.rulebook.proofs.deadlock import prospect
from mcref.rulebook.proofs.reach import nobody_can_win
from mcref.rulebook.rounds.clerk import Clerk, refused
from mcref.rulebook.rounds.state import MOVE, Proposal
from mcref.rulebook.rounds.vetoes import CONFIRM_READING, put_to_table
from mcref.rulebook.rounds.votes import declare_stalemate, open_ballot
from mcref.rulebook.speech import read_law


def _is_called(law: Law, name: str) -> bool:
    said = name.strip(' "').casefold()
    return said in (law.name.casefold() or None, str(law.number), f"rule {law.number}", f"rule-{law.number}")


def _named_law(laws: Sequence[Law], word: str, name: str) -> Law:
    titles = [law.title for law in laws]
    if not name and len(laws) != 1:
        raise IncompleteCall("Which rule?", word, titles)
    found = next((law for law in laws if not name or _is_called(law, name)), None)
    if found is None:
        raise unknown_choice("table rule" if word == "cite" else "rule", name, titles)
    return found


def _reworded(clerk: Clerk, word: str, text: str, laws: Sequence[Law], default: Law | None = None) -> Law:
    """From `RULE: new wording`. A name may hold colons of its own."""
    cuts = [(text[:at], text[at + 1 :]) for at, mark in enumerate(text) if mark == ":"]
    named = [(law, wording) for name, wording in cuts for law in laws if _is_called(law, name)]
    old, wording = named[-1] if named else (default, text)
    if old is None or not wording.strip():
        raise InvalidCall(f"Say which rule, and its new wording, as in `{word} 1: at most three stops`.")
    new = read_law(wording, clerk.setting, old.number, old.maker)
    return new._replace(name=new.name or old.name)


def cite(clerk: Clerk, player: str, name: str) -> Ruling:
    table_rules = [law for law in clerk.state.laws if law.tree is None]
    if not table_rules:
        return refused("cite", "No table rule is in force, and the referee has checked the move against the others.")
    law = _named_law(table_rules, "cite", name)
    open_ballot(clerk, "cite", player, law)
    return clerk.ruling(f"{player} cites {law.title}: {law.wording}")


def clarify(clerk: Clerk, player: str, text: str) -> Ruling:
    state = clerk.state
    if state.proposal:
        if player != state.proposal.law.maker:
            return refused("clarify", f"Only {state.proposal.law.maker}, who made this rule, can clarify it now.")
        law = _reworded(clerk, "clarify", text, [state.proposal.law], state.proposal.law)
        return put_to_table(clerk, law, state.proposal.purpose, f"{player} clarifies the rule")
    if state.stage != MOVE:
        return refused("clarify", "A rule is clarified while it is before the table, or between moves.")
    fresh = [law for law in state.laws if law.number in state.made_this_turn]
    law = _reworded(clerk, "clarify", text, state.laws, fresh[-1] if fresh else None)
    if law.number not in state.made_this_turn:
        return _move_change(clerk, "clarify", player, law)
    if player != law.maker:
        return refused("clarify", f"In the turn that made it, only {law.maker} can clarify {law.title}.")
    return put_to_table(clerk, law, "rewording", f"{player} clarifies the rule")


def _move_change(clerk: Clerk, motion: str, player: str, law: Law) -> Ruling:
    report = clerk.report(Proposal(law, "rewording"))
    open_ballot(clerk, motion, player, law)
    lines = [f"{player} moves to {motion} {law.title}.", *report.said_back(), *report.findings()]
    return clerk.ruling("\n".join(lines), CONFIRM_READING)


def _someone_can_win(clerk: Clerk) -> Ruling | None:
    """The refusal, if the referee can show a player a sure way to the goal."""
    if all(law.tree for law in clerk.state.laws):
        outlook = clerk.outlook()
        for seat in range(len(clerk.state.players)):
            if (found := prospect(outlook, seat)).trapped is False:
                reason = f"A rule stands for good unless nobody can win, and someone can. {found.evidence}"
                return refused("rules-stand", reason)
    return None


def amend(clerk: Clerk, player: str, text: str) -> Ruling:
    law = _reworded(clerk, "amend", text, clerk.state.laws)
    return _someone_can_win(clerk) or _move_change(clerk, "amend", player, law)


def repeal(clerk: Clerk, player: str, name: str) -> Ruling:
    law = _named_law(clerk.state.laws, "repeal", name)
    if refusal := _someone_can_win(clerk):
        return refusal
    open_ballot(clerk, "repeal", player, law)
    return clerk.ruling(f"{player} moves to repeal {law.title}.")


def stalemate(clerk: Clerk, player: str, rest: str) -> Ruling:
    """Where nobody can win, one player who will agree to no change is enough."""
    if nobody_can_win(clerk.outlook()):
        declare_stalemate(clerk)
    elif refusal := _someone_can_win(clerk):
        return refusal
    else:
        open_ballot(clerk, "stalemate", player, None)
    return clerk.ruling(f"{player} calls a stalemate.")
