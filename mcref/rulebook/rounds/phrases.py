"""The ways that people say each call, brought to the one word that names it."""

from __future__ import annotations

import re

from mcref.game import split_word
from mcref.rulebook.rounds.state import MOVE, REPLY, VETO, VOTE, TableState

SPEAKER = r"(?:i(?:['’](?:ll|m|d)| will| shall| am)?(?: (?:like|want|going) to)? |let['’]s |let me )"
_IT = r"(?: (?:it|that|this|(?:the|that|this|your) (?:move|rule|veto|variant)))?"
_YES, _NO = r"y|yes|yeah|yep|aye", r"n|no|nope|nay"
_ASSENT = r"accept(?:ed)?|ok(?:ay)?|fine|agreed?|allow(?:ed)?|sure|all ?right|fair(?: enough)?|(?:go|carry|play) on"

# Whole utterances: the stages at which each has this meaning (none for any), the words, and the call.
_SAYINGS: tuple[tuple[tuple[str, ...], str, str], ...] = (
    ((VOTE,), rf"(?:vote:? )?(?:{_YES}|for|in favou?r|agreed?)", "vote yes"),
    ((VOTE,), rf"(?:vote:? )?(?:{_NO}|against|disagree)", "vote no"),
    ((VETO, REPLY), rf"{_YES}|pass|no (?:veto|objections?|challenge)|let{_IT} (?:stand|pass|go)", "accept"),
    ((VETO,), _NO, "veto"),
    ((MOVE,), r"(?:pass|skip)(?: (?:my|this|the) (?:turn|go))?|stay(?: here| put)?", "pass"),
    ((), r"pass", "pass"),
    ((MOVE,), r"accept all|all accept", "accept"),
    ((), rf"(?:{_ASSENT}){_IT}", "accept"),
    ((), rf"over-? ?(?:ruled?|ride){_IT}", "overrule"),
    ((), r"(?:(?:it|that|this|(?:that|this|the) rule)(?: is|['’]s) )?(?:dubious|(?:a )?deadlock)", "challenge"),
    ((), r"(?:(?:call|declare) )?(?:a )?stalemate", "stalemate"),
)
_FIRST_WORDS = {
    "dubious": "challenge",
    "vetoed": "veto",
    "object": "veto",
    "objection": "veto",
    "opening": "variant",
    "suggestions": "suggest",
}


def spoken_call(state: TableState, text: str) -> tuple[str, str]:
    """The word that would name the call, and the rest as typed. The word may be one that no call has."""
    words = re.sub(rf"(?i)^{SPEAKER}|^the (?=variant\b)", "", text)
    plain = re.sub(r"(?:,? (?:please|thanks|thank you))?[.! ]*$", "", words.lower())
    for stages, saying, call in _SAYINGS:
        if (not stages or state.stage in stages) and re.fullmatch(saying, plain):
            return split_word(call)
    word, rest = split_word(words)
    word = _FIRST_WORDS.get(word, word)
    if (
        word == "veto"
        and (named := re.sub(r"(?i)^under ", "", rest))
        and any(law.is_called(named) for law in state.laws)
    ):
        return "cite", named
    return word, rest


def spoken_rule(text: str) -> str:
    """`[NAME:] RULE`, from a rule that is in quotes, follows `because`, or has its name in quotes before it."""
    text = re.sub(r"(?i)^(?:(?:that|it),? )?because |^is:? ", "", text)
    if whole := re.fullmatch(r'["“]([^"“”]+)["”]', text):
        return whole[1]
    return re.sub(r'^(["“][^"“”]+["”]),? (?=\w)(?!(?:means|says|forbids|requires|applies|is|are)\b)', r"\1: ", text)
