"""Calls about the rules as they stand: citing, clarifying, amending, repealing, defining a word, and stalemate."""

from collections.abc import Sequence

from mcref.chancery.deadlock.prover import prospect
from mcref.chancery.deadlock.reachability import nobody_can_win
from mcref.chancery.language.definitions import parse_definition
from mcref.chancery.play.procedure import Clerk, refused
from mcref.chancery.play.state import Motion, Proposal, Purpose
from mcref.chancery.play.text import brief
from mcref.chancery.play.vetoes import put_to_table, uniquely_named
from mcref.chancery.play.votes import declare_stalemate, open_ballot
from mcref.chancery.rules.law import Law, closed
from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Ruling
from mcref.game.registry import unknown_choice


def _named_law(laws: Sequence[Law], word: str, name: str) -> Law:
    titles = [law.title for law in laws]
    if not name and len(laws) != 1:
        raise IncompleteCall("Which rule?", word, titles)
    found = next((law for law in laws if not name or law.is_called(name)), None)
    if found is None:
        raise unknown_choice("table rule" if word == "cite" else "rule", name, titles)
    return found


def _reworded(clerk: Clerk, word: str, text: str, laws: Sequence[Law], default: Law | None = None) -> Law:
    """From `RULE: new wording`. A name may hold colons of its own."""
    cuts = [(text[:at], text[at + 1 :]) for at, mark in enumerate(text) if mark == ":"]
    named = [(law, wording) for name, wording in cuts for law in laws if law.is_called(name)]
    old, wording = named[-1] if named else (default, text)
    if old is None or not wording.strip():
        raise InvalidCall(f"Say which rule, and its new wording, as in `{word} 1: at most three stops`.")
    new = clerk.hear(wording.strip(), old.number, old.maker)
    return uniquely_named(clerk, new._replace(name=new.name or old.name))


def cite(clerk: Clerk, player: str, name: str) -> Ruling:
    state = clerk.state
    if not state.table_rules:
        return refused("cite", "The referee has checked the move against every rule. Only a table rule is cited.")
    if any(law.tree and law.is_called(name) for law in state.laws):
        return refused("cite", f"The referee enforces {name}, and the move obeys it. Only a table rule is cited.")
    law = _named_law(state.table_rules if name else state.citable or state.table_rules, "cite", name)
    if law not in state.citable:
        return refused("cite", f"The table has voted that this move does not break {law.title}.")
    open_ballot(clerk, "cite", player, law)
    return clerk.ruling(closed(f"{player} cites {law.title}: {law.wording}"))


def clarify(clerk: Clerk, player: str, text: str) -> Ruling:
    state = clerk.state
    if state.proposal:
        pending = state.proposal.law
        if any(law.is_called(text.partition(":")[0]) for law in state.laws if law.number != pending.number):
            return refused("not-now", f"{pending.maker}'s rule must be settled before another is clarified.")
        law = _reworded(clerk, "clarify", text, [pending], pending)
        return _by_maker(clerk, player, law, state.proposal.purpose)
    fresh = [law for law in state.laws if law.number in dict(state.vetoed)]
    law = _reworded(clerk, "clarify", text, state.laws, fresh[-1] if fresh else None)
    if law.number not in dict(state.vetoed):
        return _move_change(clerk, "clarify", player, law)
    return _by_maker(clerk, player, law, "rewording")


def _by_maker(clerk: Clerk, player: str, law: Law, purpose: Purpose) -> Ruling:
    if player != law.maker:
        return refused("clarify", f"Only its maker can clarify a new rule, as in `{law.maker}: clarify RULE`.")
    return put_to_table(clerk, law, purpose, f"{player} clarifies the rule")


def _move_change(clerk: Clerk, motion: Motion, player: str, law: Law) -> Ruling:
    report = clerk.report(Proposal(law, "rewording"))
    lines = [f"{player} moves to {motion} {law.title}.", *brief(report)]
    open_ballot(clerk, motion, player, law)
    return clerk.ruling("\n".join(lines), "Put that to the vote?")


def _someone_can_win(clerk: Clerk) -> Ruling | None:
    """The refusal, if the referee can show a player a sure way to the goal."""
    if not clerk.state.table_rules:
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


def define(clerk: Clerk, player: str, text: str) -> Ruling:
    if not text:
        raise IncompleteCall("Which word means what?", "define", ["strile means cross"])
    definition = parse_definition(text)
    if clerk.network.names.is_whole_name(definition.term):
        return refused("define", f"{definition.term} is a station, and its name cannot be given another meaning.")
    clerk.add("defined", **definition._asdict())
    return clerk.ruling(f"{player} explains: {definition}. It holds for every rule spoken from now on.", "Define it?")


def stalemate(clerk: Clerk, player: str, rest: str) -> Ruling:
    """Where nobody can win, one player who will agree to no change is enough."""
    if nobody_can_win(clerk.outlook()):
        declare_stalemate(clerk)
    elif refusal := _someone_can_win(clerk):
        return refusal
    else:
        open_ballot(clerk, "stalemate", player, None)
    return clerk.ruling(f"{player} calls a stalemate.")
