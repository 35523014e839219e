"""Making rules and answering them: the variant, vetoes, overrules and challenges."""

from mcref.chancery.play.openings import catalogue
from mcref.chancery.play.procedure import NO_SELF_DEFENCE, Clerk, refused
from mcref.chancery.play.state import Proposal, Purpose, Stage
from mcref.chancery.play.text import brief, objections, question
from mcref.chancery.play.votes import open_ballot
from mcref.chancery.rules.law import Law, closed
from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Ruling


def new_law(clerk: Clerk, player: str, word: str, text: str) -> Law:
    if not text:
        raise IncompleteCall(f"What rule does the {word} state?", word)
    return uniquely_named(clerk, clerk.hear(text, clerk.state.next_number, player))


def uniquely_named(clerk: Clerk, law: Law) -> Law:
    if not any(other.is_called(law.name) for other in clerk.state.laws if other.number != law.number):
        return law
    if law.name in law.wording:
        return law._replace(name="")  # The same authority may be quoted for any number of rules.
    raise InvalidCall(f"There is a rule called {law.name} already. Give this one another name.")


def nobody_to_judge(clerk: Clerk, law: Law, player: str) -> Ruling | None:
    if law.tree is None and clerk.state.computers.issuperset(clerk.state.after(player)):
        reason = "Only people can judge a table rule, and no other is playing. Give a rule that the referee can read."
        return refused("table-rule", reason)
    return None


def put_to_table(clerk: Clerk, law: Law, purpose: Purpose, headline: str) -> Ruling:
    if refusal := nobody_to_judge(clerk, law, law.maker):
        return refusal
    report = clerk.propose(law, purpose)
    named = closed(f"{headline}: {law.name}" if law.name else headline)
    return clerk.ruling("\n".join([named, *brief(report)]), question(report))


def suggested_opening(clerk: Clerk, text: str) -> Law | None:
    return next((law for law in catalogue(clerk.network, clerk.goal) if law.is_called(text)), None)


def announce_variant(clerk: Clerk, player: str, text: str) -> Ruling:
    if suggested := suggested_opening(clerk, text):
        law = suggested._replace(number=clerk.state.next_number, maker=player)
    elif text.isdecimal():
        raise InvalidCall(f"There is no suggestion {text} for this map. `suggest` lists those that work.")
    else:
        law = new_law(clerk, player, "variant", text)
    return put_to_table(clerk, law, "variant", f"{player} announces the variant")


def veto(clerk: Clerk, player: str, text: str) -> Ruling:
    if not clerk.state.chips_of(player):
        return refused("no-chips", f"{player} has no chip to veto with, and may only accept or cite a table rule.")
    law = new_law(clerk, player, "veto", text)
    # A reason that began with the player's name would stand in for their words, which the table should hear.
    return put_to_table(clerk, law, "veto", f"Vetoed by {player} ({clerk.spend_chip(player)})")


def accept(clerk: Clerk, player: str, rest: str) -> Ruling:
    """It may come before its turn, since it takes nothing from those who speak earlier."""
    waiting = [other for other in clerk.state.queue if other != player]
    if clerk.state.stage == Stage.VETO:
        clerk.continue_veto_round(waiting)
    else:
        clerk.continue_reply_round(proposal_of(clerk), waiting)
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
    if not clerk.state.may_overrule(player):
        return refused(NO_SELF_DEFENCE, f"Under {NO_SELF_DEFENCE}, {player} may not overrule a veto on their own move.")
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
        return clerk.ruling(f"{said} That counts as a vote for, and {proposal.law.maker}'s as against.")
    if not report.dubious:
        clerk.dismiss_challenge(proposal)
        return clerk.ruling(f"{said} Dismissed: it is sound, and `proof` shows why.")
    clerk.throw_out(proposal)
    return clerk.ruling(" ".join([said, "Upheld.", *objections(report)]))
