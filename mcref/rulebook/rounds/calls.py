"""Every call of the game: when it may be made, what `help` says of it, and who handles it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from mcref.errors import UnresolvedName
from mcref.game import CallSpec, Ruling, split_word
from mcref.rulebook.english.setting import NotUnderstood
from mcref.rulebook.rounds import motions, turns, vetoes, votes
from mcref.rulebook.rounds.clerk import Clerk, refused
from mcref.rulebook.rounds.state import MOVE, PAWN, REPLY, VARIANT, VETO, VOTE
from mcref.rulebook.rounds.telling import awaiting


class Call(NamedTuple):
    handler: Callable[[Clerk, str, str], Ruling]
    stages: tuple[str, ...]
    takes_words: bool = True
    from_anyone: bool = False


CALLS = {
    "pass": Call(turns.pass_turn, (MOVE,), takes_words=False),
    "variant": Call(vetoes.announce_variant, (VARIANT,)),
    "accept": Call(vetoes.accept, (VETO, REPLY), takes_words=False),
    "veto": Call(vetoes.veto, (VETO,)),
    "overrule": Call(vetoes.overrule, (REPLY,), takes_words=False),
    "challenge": Call(vetoes.challenge, (REPLY,)),
    "cite": Call(motions.cite, (VETO,)),
    "vote": Call(votes.vote, (VOTE,)),
    "clarify": Call(motions.clarify, (MOVE, REPLY), from_anyone=True),
    "amend": Call(motions.amend, (MOVE,), from_anyone=True),
    "repeal": Call(motions.repeal, (MOVE,), from_anyone=True),
    "stalemate": Call(motions.stalemate, (MOVE,), takes_words=False, from_anyone=True),
    "supply": Call(turns.declare_supply, (PAWN, VARIANT, MOVE), from_anyone=True),
}
_SYNONYMS = {"dubious": "challenge", "ok": "accept", "okay": "accept", "agree": "accept", "accepted": "accept"}
_UNWORDED = {PAWN: turns.place_pawn, VARIANT: vetoes.announce_variant, MOVE: turns.make_move}


def named_call(clerk: Clerk, text: str) -> tuple[str, str] | None:
    """The call that the first word makes, and the rest; None for a station or a bare rule."""
    word, rest = split_word(text)
    stage = clerk.state.stage
    if stage == VOTE and not rest and word not in CALLS:
        return "vote", word
    word = "accept" if word == "pass" and stage in (VETO, REPLY) else _SYNONYMS.get(word, word)
    if word not in CALLS or (rest and (not CALLS[word].takes_words or clerk.network.names.is_whole_name(text))):
        return None
    return word, rest


def judge_call(clerk: Clerk, player: str, text: str) -> Ruling:
    stage = clerk.state.stage
    named = named_call(clerk, text)
    if named is not None and stage in CALLS[named[0]].stages:
        return CALLS[named[0]].handler(clerk, player, named[1])
    if named is None and stage in _UNWORDED:
        try:
            return _UNWORDED[stage](clerk, player, text)
        except (NotUnderstood, UnresolvedName):
            if stage != VARIANT or not clerk.network.names.candidates(text):
                raise
    return refused("not-now", f"That cannot be said now. {awaiting(clerk.state)}")


HELP = (
    CallSpec("", "STATION [via A, B]", "Start there, or move there. The referee finds the route."),
    CallSpec("", "STATION, place KIND [on STATION] [facing WAY]", "Move, and add a token on the route."),
    CallSpec("pass", "pass", "Stay where you are."),
    CallSpec("variant", "variant RULE|NUMBER", "Announce the opening rule."),
    CallSpec("suggest", "suggest", "List openings that work from these pawns."),
    CallSpec("accept", "accept [all]", "Let a move or a rule pass."),
    CallSpec("veto", "veto [NAME:] RULE", "Spend a chip on a rule that forbids the move."),
    CallSpec("veto", "veto table [NAME:] RULE", "The same, for a rule that the players are to judge."),
    CallSpec("vet", "vet RULE", "Hear how a rule would be read, at no cost."),
    CallSpec("overrule", "overrule", "Spend a chip to cancel the veto."),
    CallSpec("challenge", "challenge", "Call the rule dubious. It costs nothing."),
    CallSpec("cite", "cite NAME", "Say that the move breaks a table rule."),
    CallSpec("vote", "vote yes|no", "Answer the question before the table."),
    CallSpec("clarify", "clarify [NAME:] RULE", "Reword a rule."),
    CallSpec("amend", "amend NAME: RULE", "Change a rule, if nobody can win."),
    CallSpec("repeal", "repeal NAME", "Remove a rule, if nobody can win."),
    CallSpec("stalemate", "stalemate", "End a game that nobody can win."),
    CallSpec("supply", "supply NUMBER KIND", "Limit a kind of token."),
)
