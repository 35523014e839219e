"""What a player may ask at no cost: questions, the calls that are open, and what Tab offers."""

import re

from mcref.chancery.deadlock.prover import PROOF_SECONDS, Prover
from mcref.chancery.deadlock.report import Report
from mcref.chancery.language.phrasebook import complete_rule
from mcref.chancery.play.calls import CALLS
from mcref.chancery.play.explaining import about_a_rule
from mcref.chancery.play.openings import SUREST_OPENING, openings
from mcref.chancery.play.parsing import PLACING
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Proposal, Stage, TableState
from mcref.chancery.play.talk import spoken_call
from mcref.chancery.play.text import brief, describe, replies
from mcref.chancery.routes.search import time_limit
from mcref.chancery.rules.acts import At
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.stations import Named
from mcref.chancery.search.generator import StartingPlaces
from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Completion, Situation, split_word
from mcref.game.calls import complete_move


def situation(clerk: Clerk) -> Situation:
    state = clerk.state
    if not all(state.seats):
        return Situation(StartingPlaces(clerk.network, clerk.goal, state.stations), None)
    return Situation(clerk.moves(), state.here)


def suggestions(clerk: Clerk) -> list[Law]:
    return list(openings(clerk.network, clerk.goal, clerk.state.opening_position()))


def fitting_calls(state: TableState) -> list[str]:
    """The first words of the calls and questions that may be made now."""
    words = [word for word, call in CALLS.items() if state.stage in call.stages]
    if state.stage in (Stage.VETO, Stage.REPLY):
        open_replies = [reply.split()[0] for reply in replies(state)]
        words = [word for word in words if word in open_replies or CALLS[word].from_anyone]
    return [*words, *["suggest"] * (state.stage == Stage.VARIANT), *["vet", "proof"] * all(state.seats), "chips"]


def legal_calls(clerk: Clerk) -> list[str]:
    state = clerk.state
    if state.stage in (Stage.PAWN, Stage.MOVE):
        generator, origin = situation(clerk)
        return [*generator.destinations(origin), *["pass"] * (state.stage == Stage.MOVE)]
    if state.stage == Stage.VARIANT:
        return [f"variant {law.number}" for law in suggestions(clerk)] or [f"variant {SUREST_OPENING}"]
    if state.stage == Stage.VOTE:
        return ["vote yes", "vote no"]
    calls = [reply for reply in replies(state) if " " not in reply]
    if state.stage == Stage.VETO:
        if state.chips_of(state.queue[0]):
            # There is no end of possible vetoes. This one always forbids the move.
            start, end = At("start", Named((state.here,))), At("end", Named((state.destination,)))
            calls.append(f"veto {reading(If(start, Not(end)))}")
        calls += [f"cite {law.number}" for law in state.citable]
    return calls


_TAKE_WORDS = ("suggest", "vet", "proof")  # `tokens may not...` and `roll a six to...` begin rules


def answer(clerk: Clerk, text: str) -> list[str] | None:
    if all(clerk.state.seats) and (lines := about_a_rule(clerk, text)):
        return lines
    word, rest = spoken_call(clerk.state, text)
    if word not in _QUESTIONS or clerk.network.names.is_whole_name(text) or (rest and word not in _TAKE_WORDS):
        return None
    if _QUESTIONS[word] is not _table and not all(clerk.state.seats):
        raise InvalidCall(f"`{word}` needs every pawn to be down.")
    return _QUESTIONS[word](clerk, rest)


def _suggest(clerk: Clerk, rest: str) -> list[str]:
    if clerk.state.stage != Stage.VARIANT:
        raise InvalidCall("Suggestions are for the opening variant. `hint` advises on any other call.")
    lines = [f"  {law.number:>2}  {law.name}: {law.reading}" for law in suggestions(clerk)]
    if not lines:
        return ["No listed opening is sure to work from these pawns. `vet RULE` tries one of your own."]
    return ["These work from here. `variant NUMBER` takes one.", *lines]


def _vet(clerk: Clerk, text: str) -> list[str]:
    if not text:
        raise IncompleteCall("What is the rule?", "vet")
    return brief(_tried(clerk, text))


def _proof(clerk: Clerk, text: str) -> list[str]:
    """Of the rule given, or else the one before the table, or else all those in force."""
    state = clerk.state
    if text:
        report = _tried(clerk, text)
    elif state.proposal:
        report = clerk.report(state.proposal)
    elif state.ballot and state.ballot.law and state.ballot.motion in ("clarify", "reword", "amend"):
        report = clerk.report(Proposal(state.ballot.law, "rewording"))
    else:
        outlook = clerk.outlook()
        heading = "Under the rules in force" + (", table rules aside:" if state.table_rules else ":")
        with time_limit(PROOF_SECONDS):
            return [heading, *(f"  {each.evidence}" for each in Prover(outlook).prospects(lambda seat: False))]
    return [report.law.reading, *report.findings()]


def _tried(clerk: Clerk, text: str) -> Report:
    state = clerk.state
    law = clerk.hear(text, state.next_number)
    if state.stage == Stage.VETO and state.chips_of(state.queue[0]):
        clerk.spend_chip(state.queue[0])  # as the veto would, for a rule that counts chips
    return clerk.report(Proposal(law, "variant" if state.is_opening else "veto" if state.move else "rewording"))


def _table(clerk: Clerk, rest: str) -> list[str]:
    return describe(clerk.network, clerk.state)


def _roll(clerk: Clerk, rest: str) -> list[str]:
    if clerk.state.die:
        return [f"The referee has rolled {clerk.state.die}, and that stands for the whole turn."]
    return ["No rule mentions a die. Once one does, the referee rolls it each turn."]


_QUESTIONS = {"suggest": _suggest, "vet": _vet, "proof": _proof, "chips": _table, "tokens": _table, "roll": _roll}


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
    if state.stage == Stage.PAWN:
        return Completion(0, list(situation(clerk).generator.destinations(None)))
    if state.stage in (Stage.VARIANT, Stage.VETO) and word:
        return complete_rule(clerk.network, text, 0, state.kinds)
    return _complete_turn(state, text) if state.stage == Stage.MOVE else Completion(0)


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
