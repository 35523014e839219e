"""Votes: who is asked, what carries each kind of motion, and what follows."""

from collections.abc import Mapping

from mcref.chancery.play.procedure import Clerk, refused
from mcref.chancery.play.state import Ballot, Motion, Proposal, Stage, TableState
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.topics import with_additions
from mcref.errors import IncompleteCall
from mcref.game import Ruling

UNANIMOUS = ("reword", "amend", "repeal", "stalemate", "supply", "add")


def open_ballot(
    clerk: Clerk,
    motion: Motion,
    player: str,
    law: Law | None,
    foregone: Mapping[str, bool] | None = None,
    **more: object,
) -> None:
    """The proposer votes for their own motion. `foregone` holds any other votes that need no asking."""
    clerk.add("motion", motion=motion, player=player, law=law and law.to_json(), **{k: v for k, v in more.items() if v})
    for voter, yes in {player: True, **(foregone or {})}.items():
        clerk.add("voted", player=voter, yes=yes)
    _go_on(clerk)


def vote(clerk: Clerk, player: str, answer: str) -> Ruling:
    if player not in clerk.state.queue:
        return refused("vote", f"{player}'s vote has been counted already.")
    if answer not in ("yes", "no"):
        raise IncompleteCall("Yes or no?", "vote", ["yes", "no"])
    clerk.add("voted", player=player, yes=answer == "yes")
    _go_on(clerk)
    return clerk.ruling(f"{player} votes {answer}.")


def _go_on(clerk: Clerk) -> None:
    state, ballot = clerk.state, clerk.state.ballot
    if ballot is None:
        return
    votes = dict(ballot.votes)
    ayes, noes = sum(votes.values()), len(votes) - sum(votes.values())
    waiting = [player for player in state.after(ballot.proposer) if player not in votes]
    if waiting and not (ballot.motion in UNANIMOUS and noes):
        clerk.ask(Stage.VOTE, waiting)
        return
    if ballot.motion in UNANIMOUS:
        carried, tally = not noes, "It needs everyone's agreement" if noes else "All agree"
    elif ayes == noes and ballot.motion != "challenge":
        carried, tally = votes[state.mover], f"{ayes} for and {noes} against, and {state.mover} breaks the tie"
    else:
        carried, tally = ayes > noes, f"{ayes} for and {noes} against"
    clerk.add("counted", carried=carried)
    clerk.note(f"{tally}: {_result(ballot, carried)}.")
    _follow(clerk, ballot, carried)


def _result(ballot: Ballot, carried: bool) -> str:
    if ballot.motion == "challenge":
        return f"the challenge {'is upheld' if carried else 'fails'}"
    if ballot.motion == "cite" and ballot.law:
        return f"the move {'breaks' if carried else 'does not break'} {ballot.law.title}"
    return "carried" if carried else "not carried"


def _follow(clerk: Clerk, ballot: Ballot, carried: bool) -> None:
    state, law = clerk.state, ballot.law
    if ballot.motion == "challenge" and state.proposal:
        if carried:
            clerk.throw_out(state.proposal)
        else:
            clerk.dismiss_challenge(state.proposal)
    elif ballot.motion == "cite":
        if carried:
            clerk.take_back()
        else:
            clerk.continue_veto_round(state.queue)
    elif not carried:
        if ballot.motion in ("amend", "repeal", "stalemate"):
            clerk.warn_of_stalemate()
    elif ballot.motion == "supply":
        clerk.add("supply", kind=ballot.terms[0], count=ballot.terms[1])
    elif ballot.motion == "add":
        _add(clerk, *ballot.terms)
    elif law is None:
        declare_stalemate(clerk)
    elif state.proposal:
        clerk.ask_about(Proposal(law, state.proposal.purpose, hopeless=ballot.hopeless))
    else:
        _change(clerk, law, None if ballot.motion == "repeal" else law)


def widened_laws(state: TableState, topic: str, station: str) -> list[Law]:
    """The rules in force as they would be with a station added to a list."""
    return [law._replace(tree=law.tree and with_additions(law.tree, [(topic, station)])) for law in state.laws]


def _add(clerk: Clerk, topic: str, station: str) -> None:
    for law in widened_laws(clerk.state, topic, station):
        if law not in clerk.state.laws:
            clerk.add("changed", number=law.number, law=law.to_json())
    clerk.add("added", list=topic, station=station)
    clerk.warn_of_stalemate()


def _change(clerk: Clerk, old: Law, new: Law | None) -> None:
    clerk.add("changed", number=old.number, law=new and new.to_json())
    if new:
        clerk.note_binding(new)
    else:
        clerk.note(f"Rule {old.number} is repealed.")
    clerk.resume(new)
    clerk.warn_of_stalemate()


def declare_stalemate(clerk: Clerk) -> None:
    clerk.add("ended", winner=None, reason="Nobody can win, and the game ends in stalemate.")
