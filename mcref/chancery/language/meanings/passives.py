"""`The river may not be crossed`."""

from mcref.chancery.language.meanings.actions import act, avoid, cross, done_to, places, severally
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.facts import exists_marked
from mcref.chancery.language.meanings.modals import rule
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.values import (
    Kind,
    Mark,
    Modal,
    Permit,
    Senseless,
    Verb,
    Where,
    the,
)
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import Lines, Named
from mcref.chancery.rules.table import Bears, Places, Tokens


def counted_passive(how_many: Amount, kind: Test, mood: Modal, verb: Verb | Kind) -> Condition:
    if verb.text not in ("pass", "enter"):
        raise Senseless
    return rule(mood, None, act("pass" if verb.text == "pass" else "enter", kind, amount=how_many))


def deed_done(patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    deed: Condition
    match patient, verb:
        case Test() as test, Kind():
            deed = places(verb, test)
        case Bears(), Verb(text="start" | "end") if any(isinstance(adjunct, Where) for adjunct in adjuncts):
            raise Senseless  # A token that is left or played somewhere is placed.
        case Test() as test, Verb(text="enter" | "pass" | "start" | "end"):
            deed = done_to(verb, test)
        case Test() | Lines() as what, Verb(text="avoid"):
            deed = avoid(what)
        case Lines(), Verb(text="enter" | "ride" | "board"):
            deed = act("board" if verb.text == "board" else "ride", lines=patient)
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


def passive(mood: Modal, patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    patient = severally(patient) if mood.text == "never" else patient
    deed = deed_done(patient, verb, *adjuncts)
    if mood.text == "must" and not isinstance(deed, Not):
        # `The goal must be entered from the south` says how, not that every move enters it.
        if adjuncts or not isinstance(verb, Kind):
            return limited(deed) if adjuncts else deed
        return exists_marked(verb, the(Named, (patient,)))
    if mood.text == "only" and not adjuncts and isinstance(patient, Test | Lines):
        return Permit(deed, False)
    return rule(mood, None, deed)


def only_passive(patient: object, verb: Verb | Kind, *adjuncts: object) -> Condition:
    if adjuncts:
        raise Senseless
    return limited(deed_done(patient, verb))


def but_not_done(patient: object, _: Verb | Kind, banned: Verb | Kind) -> Condition:
    return passive(Modal("never"), patient, banned)
