"""`The river may not be crossed`."""

from __future__ import annotations

from mcref.rulebook.english.meanings.adjuncts import attach
from mcref.rulebook.english.meanings.deeds import act, avoid, cross, done_to, places, severally
from mcref.rulebook.english.meanings.exceptions import banned_with
from mcref.rulebook.english.meanings.facts import exists_marked
from mcref.rulebook.english.meanings.limiting import limited
from mcref.rulebook.english.meanings.moods import rule
from mcref.rulebook.english.meanings.registry import builder
from mcref.rulebook.english.values import Kind, Mark, Modal, Permit, Senseless, Verb, the
from mcref.rulebook.tree.amounts import Amount
from mcref.rulebook.tree.base import Condition, Test
from mcref.rulebook.tree.choices import Lines
from mcref.rulebook.tree.logic import Not
from mcref.rulebook.tree.places import Named
from mcref.rulebook.tree.situation import Places, Tokens


@builder
def counted_passive(how_many: Amount, kind: Test, mood: Modal, verb: Verb | Kind) -> Condition:
    if verb.text not in ("pass", "enter"):
        raise Senseless
    return rule(mood, act(verb.text, how_many, kind))


@builder
def counted_used(counted: Condition, mood: Modal) -> Condition:
    return rule(mood, counted)


@builder
def river() -> Mark:
    return Mark("river")


@builder
def any_line() -> Mark:
    return Mark("lines")


@builder
def deed_done(patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    deed: Condition
    match patient, verb:
        case Test() as test, Kind():
            deed = places(verb, test)
        case Test() as test, Verb(text="enter" | "pass" | "start" | "end" as name):
            deed = done_to(name, test)
        case Test() | Lines() as what, Verb(text="avoid"):
            deed = avoid(what)
        case Lines(), Verb(text="enter" | "ride" | "board"):
            deed = act("board" if verb.text == "board" else "ride", patient)
        case Lines() as lines, Verb(text="cross"):
            deed = cross(lines)
        case (Mark(text="river"), Verb(text="cross")) | (Mark(text="lines"), Verb(text="change")):
            deed = act("river" if verb.text == "cross" else "change")
        case Tokens() as tokens, Verb(text="place"):
            deed = Places(tokens)
        case _:
            raise Senseless
    for adjunct in adjuncts:
        deed = attach(deed, adjunct)
    return deed


@builder
def passive(*values: object) -> Condition:
    mood = Modal(values[0]) if isinstance(values[0], str) else the(Modal, values)
    patient, verb, *adjuncts = (value for value in values if not isinstance(value, str | Modal))
    patient = severally(patient) if mood.text == "never" else patient
    deed = deed_done(patient, the(Verb, (verb,)) if not isinstance(verb, Kind) else verb, *adjuncts)
    if mood.text == "must" and not isinstance(deed, Not):
        # `The goal must be entered from the south` says how, not that every move enters it.
        if adjuncts or not isinstance(verb, Kind):
            return limited(deed) if adjuncts else deed
        return exists_marked(verb, the(Named, (patient,)))
    if mood.text == "only" and not adjuncts and isinstance(patient, Test | Lines):
        return Permit(deed, False)
    return rule(mood, deed)


@builder
def only_passive(patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    if adjuncts:
        raise Senseless
    return limited(deed_done(patient, verb))


@builder
def but_not_done(patient: object, _: Verb | Kind, banned: Verb | Kind) -> Condition:
    return passive("never", patient, banned)


@builder
def not_by_line(lines: Lines, deed: Condition) -> Condition:
    return banned_with(deed, lines)
