"""Calls about the rules as they stand: citing, clarifying, amending, repealing, defining a word, and stalemate."""

from collections.abc import Sequence

from mcref.chancery.deadlock.prover import prospect
from mcref.chancery.deadlock.stalemate import is_blameless, nobody_can_win
from mcref.chancery.language.definitions import parse_definition
from mcref.chancery.play.procedure import Clerk, refused
from mcref.chancery.play.state import Motion, Proposal, Purpose
from mcref.chancery.play.text import brief, objections
from mcref.chancery.play.vetoes import nobody_to_judge, put_to_table, uniquely_named
from mcref.chancery.play.votes import declare_stalemate, open_ballot, widened_laws
from mcref.chancery.routes.search import time_limit
from mcref.chancery.rules.canonical import canonical
from mcref.chancery.rules.law import Law, closed
from mcref.chancery.rules.topics import list_called, topics
from mcref.chancery.search.generator import trees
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


def _reworded(clerk: Clerk, word: str, text: str, laws: Sequence[Law], default: Law | None = None) -> tuple[Law, Law]:
    """The old rule and the new, from `RULE: new wording`. A name may hold colons of its own."""
    cuts = [(text[:at], text[at + 1 :]) for at, mark in enumerate(text) if mark == ":"]
    named = [(law, wording) for name, wording in cuts for law in laws if law.is_called(name)]
    old, wording = named[-1] if named else (default, text)
    if old is None or not wording.strip():
        raise InvalidCall(f"Say which rule, and its new wording, as in `{word} 1: at most three stops`.")
    new = clerk.hear(wording.strip(), old.number, old.maker)
    return old, uniquely_named(clerk, new._replace(name=new.name or old.name))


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
    """To choose among the things that a rule's own words could mean. Any other wording needs everyone's agreement."""
    state = clerk.state
    purpose: Purpose = "rewording"
    if state.proposal:
        old, purpose = state.proposal.law, state.proposal.purpose
        if any(law.is_called(text.partition(":")[0]) for law in state.laws if law.number != old.number):
            return refused("not-now", f"{old.maker}'s rule must be settled before another is clarified.")
        old, law = _reworded(clerk, "clarify", text, [old], old)
    else:
        fresh = [law for law in state.laws if law.number in dict(state.vetoed)]
        old, law = _reworded(clerk, "clarify", text, state.laws, fresh[-1] if fresh else None)
    is_fresh = state.proposal is not None or law.number in dict(state.vetoed)
    if is_fresh and player != law.maker:
        return refused("clarify", f"Only its maker can clarify a new rule, as in `{law.maker}: clarify RULE`.")
    if (report := clerk.report(Proposal(law, purpose))).dubious:
        return refused("dubious", " ".join(["That wording is dubious.", *objections(report)]))
    meant = [old.tree, *(clerk.hear(reading, old.number).tree for reading in old.readings)]
    if old.tree and canonical(law.tree) not in map(canonical, meant):
        return _move_change(clerk, "reword", player, law, purpose)
    law = law._replace(readings=old.readings)
    if is_fresh:
        return put_to_table(clerk, law, purpose, f"{player} clarifies the rule")
    return _move_change(clerk, "clarify", player, law)


def _move_change(clerk: Clerk, motion: Motion, player: str, law: Law, purpose: Purpose = "rewording") -> Ruling:
    if refusal := nobody_to_judge(clerk, law, player):
        return refusal
    report = clerk.report(Proposal(law, purpose))
    lines = [f"{player} moves to {motion} {law.title}.", *brief(report)]
    lines += ["That is no reading of the rule's own words, so everyone must agree."] * (motion == "reword")
    open_ballot(clerk, motion, player, law, hopeless=report.leaves_no_winner)
    return clerk.ruling("\n".join(lines), "Put that to the vote?")


def _must_stand(clerk: Clerk, law: Law | None = None) -> Ruling | None:
    """The refusal, if the referee can show a player a sure way to the goal, or that this rule is not in the way."""
    outlook = clerk.outlook()
    with time_limit(0.8):
        for seat in () if clerk.state.table_rules else outlook.seats:
            if (found := prospect(outlook, seat)).trapped is False:
                reason = f"A rule stands for good unless nobody can win, and someone can. {found.evidence}"
                return refused("rules-stand", reason)
    if law and law.tree and is_blameless(outlook, law.tree):
        return refused(
            "rules-stand", f"Only a rule to blame can be changed, and {law.title} stops nobody from winning."
        )
    return None


@time_limit(3.3)
def amend(clerk: Clerk, player: str, text: str) -> Ruling:
    old, law = _reworded(clerk, "amend", text, clerk.state.laws)
    return _must_stand(clerk, old) or _move_change(clerk, "amend", player, law)


def repeal(clerk: Clerk, player: str, name: str) -> Ruling:
    law = _named_law(clerk.state.laws, "repeal", name)
    if refusal := _must_stand(clerk, law):
        return refusal
    left = trees([other for other in clerk.state.laws if other != law])
    open_ballot(clerk, "repeal", player, law, hopeless=nobody_can_win(clerk.outlook().under(left)))
    return clerk.ruling(f"{player} moves to repeal {law.title}.")


def add_to_list(clerk: Clerk, player: str, text: str) -> Ruling:
    name, _, words = text.rstrip(".!").rpartition(" to ")
    if not name:
        raise InvalidCall("Say which station goes on which list, as in `add Angel to animals`.")
    station, topic = clerk.network.resolve(name), list_called(words)
    if topic is None:
        raise unknown_choice("list", words, topics())
    heading = topics()[topic].heading
    if topics()[topic].covers(clerk.network, station) or (topic, station) in clerk.state.additions:
        return refused("add", f"{station} is on {heading} already.")
    rules = trees(widened_laws(clerk.state, topic, station))
    hopeless = all(clerk.state.seats) and nobody_can_win(clerk.outlook().under(rules))
    open_ballot(clerk, "add", player, None, terms=[topic, station], hopeless=hopeless)
    return clerk.ruling(f"{player} moves to add {station} to {heading}.{' Nobody could then win.' * hopeless}")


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
    elif refusal := _must_stand(clerk):
        return refusal
    else:
        open_ballot(clerk, "stalemate", player, None)
    return clerk.ruling(f"{player} calls a stalemate.")
