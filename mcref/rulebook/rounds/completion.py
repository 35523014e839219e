"""What Tab offers in a call."""

from __future__ import annotations

import re

from mcref.game import Completion, split_word
from mcref.game.calls import complete_move
from mcref.rulebook.english.phrasebook import complete_rule
from mcref.rulebook.placing import PLACING
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.rounds.offers import fitting_calls, situation
from mcref.rulebook.rounds.state import MOVE, PAWN, VARIANT, VETO, TableState

_TAKES_A_RULE = ("veto", "variant", "vet", "proof", "clarify", "amend")


def complete(clerk: Clerk, text: str) -> Completion:
    found = _complete_call(clerk, text)
    return found if found.start else found._replace(words=[*fitting_calls(clerk.state), *found.words])


def _complete_call(clerk: Clerk, text: str) -> Completion:
    state = clerk.state
    word = split_word(text)[0] if " " in text else ""
    start = len(text) - len(text[len(word) :].lstrip())
    if word in ("cite", "repeal"):
        return Completion(start, [law.title for law in (state.citable if word == "cite" else state.laws)])
    if word in ("amend", "clarify") and ":" not in text and not state.proposal:
        titles = [f"{law.title}:" for law in state.laws]
        if word == "amend" or any(title.casefold().startswith(text[start:].casefold()) for title in titles):
            return Completion(start, titles)
    if word in _TAKES_A_RULE:
        if re.match(r"(?i)table\b", text[start:]):
            return Completion(len(text))
        named = re.match(r".*:\s*", text)
        return complete_rule(clerk.network, text, named.end() if named else start, state.kinds)
    if word in ("vote", "accept"):
        return Completion(start, ["yes", "no"] if word == "vote" else ["all"])
    if state.stage == PAWN:
        return Completion(0, list(situation(clerk).generator.destinations(None)))
    if state.stage in (VARIANT, VETO) and word:
        return complete_rule(clerk.network, text, 0, state.kinds)
    return _complete_turn(state, text) if state.stage == MOVE else Completion(0)


def _complete_turn(state: TableState, text: str) -> Completion:
    placing = next(reversed([found for found in PLACING.finditer(text) if found.start()]), None)
    if placing is None:
        if " via " not in text.lower() and (comma := re.search(r",\s*(?=p?l?a?c?e?$)", text)):
            return Completion(comma.end(), ["place"])
        return complete_move(text)
    if where := re.search(r"(?i)\s(?:on|at)\s+", text[placing.end() :]):
        return Completion(placing.end() + where.end(), stations=True)
    article = re.match(r"(?i)(?:an? )?", text[placing.end() :])
    return Completion(placing.end() + (article.end() if article else 0), state.kinds or ["block"])
