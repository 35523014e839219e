"""Rules with a station, a line or the river as their subject: `Bank is closed`."""

from mcref.chancery.language.meanings.actions import act, avoid, done_to, move_way, severally, stick, use
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.conditionals import only_provided
from mcref.chancery.language.meanings.exceptions import except_with
from mcref.chancery.language.meanings.lines import others
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.stations import plain
from mcref.chancery.language.values import (
    Area,
    AsDestination,
    Given,
    Permit,
    Senseless,
    Subject,
    There,
    Verb,
    of,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import At
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import ANYWHERE, Lines, Ways, is_region


def open_to(what: Test | Lines, whom: Given) -> Condition:
    lines = _arriving_on(what, whom)
    return except_with(use(what), lines) if lines else If(use(what), whom.condition)


def _arriving_on(what: Test | Lines, whom: Given) -> Lines | None:
    """Those to whom a station is open or shut arrive there, and not at the end of their move."""
    lines = next(whom.condition.find(Lines), None)
    if isinstance(what, Lines) or whom.condition != act("arrive", lines=lines):
        return None
    if is_region(plain(what)):
        raise Senseless
    return lines


def one_way(heading: Ways, lines: Lines | None = None) -> Condition:
    if lines and "ring" not in heading.reads:
        return Not(act("ride", lines=lines, ways=others(heading)))
    return limited(move_way(heading))


def allowed_if(what: Test | Lines, when: Given) -> Condition:
    return only_provided(the(Not, (ban(what),)).condition, when)


def limits_to(cause: Condition, what: Test | Lines | Condition) -> Condition:
    return If(cause, confine(None, what))


def ban_use(test: Test, verb: Verb) -> Condition:
    return Not(done_to(verb, severally(test)))


def only_of_kind(kind: Test, verb: Verb, allowed: Test) -> Condition:
    return ban_use(logic.all_of([kind, logic.lacks(allowed)]), verb)


def shut(lines: Lines | None, where: Test | None) -> Condition:
    return Not(act("ride" if lines else "enter", severally(where), severally(lines)))


def ban(what: Test | Lines) -> Condition:
    if what in (ANYWHERE, AsDestination()):
        raise Senseless
    return avoid(what) if isinstance(what, Lines | Area) else Not(At("end", severally(what)))


def ban_with(test: Test | Lines, adjunct: object) -> Condition:
    return Not(attach(the(Not, (ban(test),)).condition, adjunct))


def confine(subject: Subject, what: Test | Lines | Condition) -> Condition:
    return of(subject, limited(what) if isinstance(what, Condition) else stick(what))


def shut_to(what: Test | Lines, whom: Given) -> Condition:
    lines = _arriving_on(what, whom)
    return Not(attach(use(severally(what)), lines)) if lines else If(whom.condition, avoid(what))


def notice_of_leave(test: Test, verb: Verb | None = None) -> Condition:
    """`Bank is open` forbids nothing, but says where `there` is."""
    if verb is None and test == There():
        raise Senseless  # `Then it is fine` is said of the move.
    return Permit(done_to(verb or Verb("end" if any(test.find(AsDestination)) else "pass"), test), False)
