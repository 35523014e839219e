"""Making rules and answering them: the variant, vetoes, overrules and challenges."""

from __future__ import annotations

from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Ruling
from mcref.rulebook.law import Law
from mcref.rulebook.openings import opening
from mcref.rulebook.rounds.clerk import Clerk, refused
from mcref.rulebook.rounds.state import VETO, Proposal
from mcref.rulebook.rounds.votes import open_ballot
from mcref.rulebook.speech import read_law

CONFIRM_READING = "Is that the rule you mean?"


def new_law(clerk: Clerk, player: str, word: str, text: str) -> Law:
    if not text:
        raise IncompleteCall("What is the rule?", word, ["no changing lines"])
    law = read_law(text, clerk.setting, clerk.state.next_number, player)
    if law.name and any(law.name.casefold() == other.name.casefold() for other in clerk.state.laws):
        raise InvalidCall(f"There is a rule called {law.name} already. Give this one another name.")
    return law


def put_to_table(clerk: Clerk, law: Law, purpose: str, headline: str) -> Ruling:
    report = clerk.propose(law, purpose)
    lines = [f"{headline}{f': {law.name}' if law.name else ''}.", *report.said_back(), *report.findings()]
    return clerk.ruling("\n".join(lines), CONFIRM_READING)


def announce_variant(clerk: Clerk, player: str, text: str) -> Ruling:
    if text.isdecimal():
        chosen = opening(clerk.network, clerk.goal, int(text[:4]))
        if chosen is None:
            raise InvalidCall(f"There is no suggestion {text}. `suggest` lists those that work.")
        law = chosen._replace(maker=player)
    else:
        law = new_law(clerk, player, "variant", text)
    return put_to_table(clerk, law, "variant", f"{player} announces the variant")


def veto(clerk: Clerk, player: str, text: str) -> Ruling:
    if not clerk.state.chips_of(player):
        return refused("no-chips", f"{player} has no chip to veto with, and may only accept or cite a table rule.")
    law = new_law(clerk, player, "veto", text)
    return put_to_table(clerk, law, "veto", f"{player} vetoes ({clerk.spend_chip(player)})")


def accept(clerk: Clerk, player: str, rest: str) -> Ruling:
    state = clerk.state
    if state.stage == VETO:
        clerk.continue_veto_round(state.queue[1:])
    else:
        clerk.continue_reply_round(proposal_of(clerk), state.queue[1:])
    return clerk.ruling(f"{player} accepts.")


def proposal_of(clerk: Clerk) -> Proposal:
    if clerk.state.proposal is None:
        raise InvalidCall("No rule is before the table.")
    return clerk.state.proposal


def overrule(clerk: Clerk, player: str, rest: str) -> Ruling:
    proposal = proposal_of(clerk)
    if proposal.purpose != "veto":
        return refused("overrule", "Only a veto can be overruled with a chip. This rule can be challenged as dubious.")
    if not clerk.state.chips_of(player):
        return refused("no-chips", f"{player} has no chip to overrule with, and may only accept or challenge.")
    left = clerk.spend_chip(player)
    clerk.add("dropped", dubious=False)
    clerk.open_veto_round()
    return clerk.ruling(f"{player} overrules ({left}). Both chips are lost, and the move is on the table again.")


def challenge(clerk: Clerk, player: str, rest: str) -> Ruling:
    proposal = proposal_of(clerk)
    if proposal.tested:
        return refused("challenge", "This rule has survived a challenge already.")
    report, said = clerk.report(proposal), f"{player} challenges the rule as dubious."
    if report.dubious is None:
        clerk.note("The referee has no proof either way, so the table decides. A tie leaves the rule standing.")
        open_ballot(clerk, "challenge", player, proposal.law, {proposal.law.maker: False})
        return clerk.ruling(said)
    if not report.dubious:
        clerk.add("tested")
        return clerk.ruling("\n".join([f"{said} Dismissed.", *report.findings()]))
    clerk.throw_out(proposal)
    proofs = [*report.faults, *(each.evidence for each in report.prospects if not report.faults and each.trapped)]
    return clerk.ruling(" ".join([said, "Upheld.", *proofs]))
