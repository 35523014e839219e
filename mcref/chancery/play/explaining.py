"""Answers to a player who wants a rule made clear: `Like what?`, `What's a Webster shift?`, `But I can ...?`."""

import re

from mcref.chancery.language.definitions import bare_term
from mcref.chancery.language.speech import exact_rule
from mcref.chancery.play.calls import CALLS
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Proposal
from mcref.chancery.play.talk import spoken_call
from mcref.chancery.rules.canonical import canonical
from mcref.chancery.rules.law import Law, closed
from mcref.chancery.rules.logic import all_hold
from mcref.chancery.search.examples import example
from mcref.chancery.search.generator import trees

_LEAD_IN = r"(?i)(?:.*[.,!] )?(?:(?:but|so|and) )?"
_PUZZLED = re.compile(
    rf"{_LEAD_IN}(?:like what|how so|meaning(?: what)?|(?:what|how) do you mean|what does that mean"
    r"|what|eh|sorry|pardon|come again|such as|since when|what(?: is|['’]s) (?:that|the rule))[?!]*\?"
)
_ABOUT = re.compile(
    rf"{_LEAD_IN}(?:what(?: is|['’]s| was| does)|remind me(?: of| about| how| what)?|how does) (?:an? )?(?P<name>.+?)"
    r"(?: (?:again|means?|works?|is|goes))*[?.]*"
)
_MAY_I = re.compile(
    rf"{_LEAD_IN}(?:(?:can|may) (?:i|we|one)|(?:i|we|one) (?:can|may)|am i allowed to) (?P<deed>.+?)\?+"
)


def about_a_rule(clerk: Clerk, text: str) -> list[str] | None:
    state = clerk.state
    if spoken_call(state, text)[0] in (*CALLS, "vet", "proof"):
        return None
    pending = [state.proposal.law] if state.proposal else []
    laws = [*(law for law in state.laws if not pending or law.number != pending[0].number), *pending]
    if laws and _PUZZLED.fullmatch(text):
        return _said_back(clerk, laws[-1])
    if found := _ABOUT.fullmatch(text):
        named = [line for law in laws if law.is_called(found["name"]) for line in _said_back(clerk, law)]
        defined = [closed(str(each)) for each in state.definitions if bare_term(each.term) == bare_term(found["name"])]
        return named + defined or None
    if found := _MAY_I.fullmatch(text):
        return _whether_allowed(clerk, found["deed"], laws)
    is_talk = pending and pending[0].tree and len(text.split()) > 3
    if is_talk and canonical(exact_rule(text, clerk.setting)) == canonical(pending[0].tree):
        return [f"Just so. {pending[0].reading}"]
    return None


def _said_back(clerk: Clerk, law: Law) -> list[str]:
    proposal = clerk.state.proposal
    return clerk.report(proposal if proposal and proposal.law == law else Proposal(law, "rewording")).said_back()


def _whether_allowed(clerk: Clerk, deed: str, laws: list[Law]) -> list[str] | None:
    deed = re.sub(r"(?i)\b(?:my|our)\b", "your", re.sub(r"(?i)\b(?:i|we)\b", "you", deed))
    if not (wanted := exact_rule(f"you must {deed}", clerk.setting)):
        return None
    state = clerk.state
    move = example(clerk.network, all_hold([wanted, *trees(laws)]), state.position().board(0), state.here, allowed=True)
    aside = ", table rules aside" if any(law.tree is None for law in laws) else ""
    return [f"Yes{aside}. For example, {move}." if move else "The referee can find no such move that the rules allow."]
