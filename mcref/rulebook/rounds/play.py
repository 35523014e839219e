"""What the variant needs for a game in progress, beyond judging: chance, legal calls, questions and completion."""

from __future__ import annotations

import re
from typing import Any

from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Chance, Completion, Event, Situation, split_word
from mcref.game.calls import complete_move
from mcref.rulebook.english.phrasebook import complete_rule
from mcref.rulebook.openings import openings
from mcref.rulebook.placing import PLACING
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.rounds.state import LOT, MOVE, PAWN, VARIANT, VETO, VOTE, Proposal, TableState
from mcref.rulebook.rounds.telling import replies
from mcref.rulebook.rounds.turns import starting_places
from mcref.rulebook.speech import read_law
from mcref.rulebook.tree import reading
from mcref.rulebook.tree.acts import At
from mcref.rulebook.tree.logic import If, Not
from mcref.rulebook.tree.places import Named

_TAKES_A_RULE = ("veto", "variant", "vet", "clarify", "amend")


def settle(clerk: Clerk, chance: Chance) -> list[Event]:
    state = clerk.state
    if state.stage == LOT:
        starter = chance.choice(state.players)
        clerk.add("starter", player=starter)
        clerk.ask(PAWN, [starter, *state.after(starter)])
    elif state.die is None and not state.outcome:
        vetoing = [state.proposal.law] if state.proposal and state.proposal.purpose == "veto" else []
        if any(law.tree and "die" in law.tree.reads for law in (*state.laws, *vetoing)):
            clerk.add("rolled", face=chance.roll())
    return clerk.events


def situation(clerk: Clerk) -> Situation:
    if not all(clerk.state.seats):
        return Situation(starting_places(clerk), None)
    return Situation(clerk.moves(), clerk.state.position().seats[0].station)


def suggestions(clerk: Clerk) -> list[tuple[int, str]]:
    state = clerk.state
    found = openings(clerk.network, clerk.goal, state.position(state.after(state.mover)[0]))
    return [(number, f"{law.name}: {law.reading}") for number, law in found]


def legal_calls(clerk: Clerk) -> list[str]:
    state = clerk.state
    if state.stage in (PAWN, MOVE):
        generator, origin = situation(clerk)
        return [*generator.destinations(origin), *["pass"] * (state.stage == MOVE)]
    if state.stage == VARIANT:
        return [f"variant {number}" for number, _ in suggestions(clerk)] or ["variant 1"]
    if state.stage == VOTE:
        return ["vote yes", "vote no"]
    calls = [reply for reply in replies(state) if " " not in reply]
    if state.stage == VETO and state.move:
        if "veto RULE" in replies(state):
            # There is no end of possible vetoes. This one always forbids the move.
            origin, destination = (Named((state.move.route[end].station,)) for end in (0, -1))
            calls.append(f"veto {reading(If(At('start', origin), Not(At('end', destination))))}")
        calls += [f"cite {law.number}" for law in state.laws if law.tree is None]
    return calls


def answer(clerk: Clerk, text: str) -> list[str] | None:
    word, rest = split_word(text)
    state = clerk.state
    if word in ("suggest", "suggestions") and not rest:
        if state.stage != VARIANT:
            raise InvalidCall("Suggestions are for the opening variant. `hint` advises on any other call.")
        lines = [f"  {number:>2}  {words}" for number, words in suggestions(clerk)]
        return (
            ["Openings that work from these pawns (`variant NUMBER` takes one):", *lines]
            if lines
            else ["None works here."]
        )
    if word != "vet":
        return None
    if not rest:
        raise IncompleteCall("What is the rule?", word, ["no changing lines"])
    if not all(state.seats):
        raise InvalidCall("A rule can be tried once every pawn is down.")
    law = read_law(rest, clerk.setting, state.next_number)
    report = clerk.report(Proposal(law, "veto" if state.move else "rewording" if state.laws else "variant"))
    return [*report.said_back(), *report.findings()]


def complete(clerk: Clerk, text: str) -> Completion:
    state = clerk.state
    word = split_word(text)[0] if " " in text else ""
    start = len(text) - len(text[len(word) :].lstrip())
    if word in ("cite", "repeal") or (word == "amend" and ":" not in text):
        return Completion(start, [law.title for law in state.laws if word != "cite" or law.tree is None])
    if word in _TAKES_A_RULE:
        named = re.match(r".*:\s*", text)
        return complete_rule(clerk.network, text, named.end() if named else start)
    if word == "vote":
        return Completion(start, ["yes", "no"])
    if state.stage == PAWN:
        return Completion(0, starting_places(clerk).destinations(None))
    if state.stage != MOVE:
        return Completion(0)
    if placing := PLACING.search(text):
        where = re.search(r"(?i)\s(?:on|at)\s+", text[placing.end() :])
        return (
            Completion(placing.end() + where.end(), stations=True) if where else Completion(placing.end(), state.kinds)
        )
    return complete_move(text)


def facts(state: TableState) -> dict[str, Any]:
    return {
        "stage": state.stage,
        "mover": state.mover,
        "pawns": {seat.name: seat.station for seat in state.seats if seat},
        "chips": dict(zip(state.players, state.chips, strict=True)),
        "tokens": [token._asdict() for token in state.tokens],
        "die": state.die,
        "rules": [
            {"id": law.id, "number": law.number, "name": law.name or None, "wording": law.wording}
            | {"reading": law.reading, "table_rule": law.tree is None, "maker": law.maker}
            for law in state.laws
        ],
    }
