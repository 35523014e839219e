"""Rules with a station, a line or the river as their subject: `Bank is closed`."""

from mcref.chancery.language.meanings.actions import act, avoid, cross, done_to, move_way, severally, stick
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.conditionals import only_provided
from mcref.chancery.language.meanings.lines import others
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.registry import builder
from mcref.chancery.language.values import (
    Area,
    AsDestination,
    Given,
    Permit,
    Senseless,
    Verb,
    one,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import At
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import ANYWHERE, Lines, Ways


@builder
def open_to(*values: object) -> Condition:
    what = one(Lines, values) or the(Test, values)
    return If(act("ride" if isinstance(what, Lines) else "enter", what), the(Given, values).condition)


@builder
def one_way(heading: Ways, lines: Lines | None = None) -> Condition:
    if lines and "ring" not in heading.reads:
        return Not(act("ride", lines, others(heading)))
    return limited(move_way(heading))


@builder
def allowed_if(what: Test | Lines, when: Given) -> Condition:
    return only_provided(the(Not, (ban(what),)).condition, when)


@builder
def wall(lines: Lines) -> Condition:
    return Not(cross(lines))


@builder
def only_use_first(verb: Verb, test: Test) -> Condition:
    return only_use(test, verb)


@builder
def ban_sized(kind: Test, size: Test) -> Condition:
    return ban(logic.all_of([kind, size]))


@builder
def limits_to(cause: Condition, what: Test | Lines | Condition) -> Condition:
    return If(cause, confine(what))


@builder
def ban_use(test: Test, verb: Verb) -> Condition:
    return Not(done_to(verb.text, severally(test)))


@builder
def only_use(test: Test, verb: Verb) -> Condition:
    return limited(done_to(verb.text, test))


@builder
def only_of_kind(kind: Test, verb: Verb, allowed: Test) -> Condition:
    return ban_use(logic.all_of([kind, logic.lacks(allowed)]), verb)


@builder
def shut(*values: object) -> Condition:
    return Not(act("ride" if one(Lines, values) else "enter", *map(severally, values)))


@builder
def shut_river(*place: Test) -> Condition:
    return Not(act("river", *place))


@builder
def forbid_passing(test: Test) -> Condition:
    return Not(act("pass", severally(test)))


@builder
def ban(what: Test | Lines) -> Condition:
    if what in (ANYWHERE, AsDestination()):
        raise Senseless
    return avoid(what) if isinstance(what, Lines | Area) else Not(At("end", severally(what)))


@builder
def ban_with(test: Test | Lines, adjunct: object) -> Condition:
    return Not(attach(the(Not, (ban(test),)).condition, adjunct))


@builder
def confine(*values: object) -> Condition:
    what, subject = values[-1], one(Given, values)
    made = limited(what) if isinstance(what, Condition) else stick(one(Lines, values) or the(Test, values))
    return If(subject.condition, made) if subject else made


@builder
def shut_to(what: Test | Lines, whom: Given) -> Condition:
    return If(whom.condition, shut(what))


@builder
def open_on(what: Test | Lines, occasion: Condition) -> Condition:
    return open_to(what, Given(occasion))


@builder
def ban_ending(test: Test) -> Condition:
    return ban_use(test, Verb("end"))


@builder
def notice_of_leave(test: Test, verb: Verb | None = None) -> Condition:
    """`Bank is open` forbids nothing, but says where `there` is."""
    return Permit(act("pass", test) if verb is None else done_to(verb.text, test), False)


@builder
def one_way_line(lines: Lines, heading: Ways) -> Condition:
    return one_way(heading, lines)


@builder
def only_onto(lines: Lines) -> Condition:
    return limited(act("change", lines))
