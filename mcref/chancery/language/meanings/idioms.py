"""Set phrases that are whole rules."""

from functools import reduce

from mcref.chancery.language.meanings.actions import (
    act,
    at,
    both_ends,
    change_off,
    either,
    go_into,
    includes,
    move_way,
    places,
    rides_line_of,
    share_station,
    stay,
)
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.anaphora import the_most
from mcref.chancery.language.meanings.closures import ban_use, only_use
from mcref.chancery.language.meanings.counting import die_amount, line_again, measured, travel
from mcref.chancery.language.meanings.geography import same, zone_numbered
from mcref.chancery.language.meanings.modals import rule, state
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.registry import builder
from mcref.chancery.language.meanings.subjects import holds, holds_not
from mcref.chancery.language.values import (
    BARE,
    EachLine,
    Given,
    Measure,
    Modal,
    OnTheWay,
    Permit,
    Senseless,
    Verb,
    one,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import At, Count, Counted
from mcref.chancery.rules.amounts import SOME, Amount, Quantity
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Measured, Trait
from mcref.chancery.rules.stations import Lines, Ways
from mcref.chancery.rules.table import Bears, OnBoard, Places, Rolls, Tokens


@builder
def no_step(heading: Ways) -> Condition:
    return Not(act("ride", heading))


@builder
def no_repeats(station: Test) -> Condition:
    return holds_not(station, Trait("repeated-letter"))


@builder
def alliterate(station: Test) -> Condition:
    return holds(station, logic.any_of([Trait("alliterative"), Measured("words", Amount("exactly", 1))]))


@builder
def stay_aboard(lines: Lines) -> Condition:
    return Not(change_off(lines))


@builder
def sized_station(how_many: Amount, unit: Measure, station: Test) -> Condition:
    return holds(station, measured(how_many, unit))


@builder
def stack_limit(most: Amount, tokens: Tokens) -> Condition:
    if most.compare != "at most" or not isinstance(most.value, int):
        raise Senseless
    return Not(Places(tokens, Bears(tokens, Amount("at least", most.value))))


@builder
def keep_to(counted: Condition) -> Condition:
    return limited(counted)


@builder
def needs_name(test: Test) -> Condition:
    if not test.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return At("end", test)


@builder
def few_of_passed(number: int, kind: Test) -> Condition:
    return act("pass", Amount("at most", number), kind)


@builder
def some_of_passed(number: int | str, kind: Test) -> Condition:
    return act("pass", Amount("at least", int(number)), kind)


@builder
def capped(what: Counted, most: int) -> Condition:
    return Count(what, the_most(most))


@builder
def passing_limit(how_many: Amount, kind: Test) -> Condition:
    if how_many.compare == BARE or not isinstance(how_many.value, int):
        raise Senseless
    return includes(how_many, kind)


@builder
def tokens_only(tokens: Tokens, where: Test) -> Condition:
    return limited(places(tokens, where))


@builder
def no_stacking(tokens: Tokens) -> Condition:
    return Not(Places(tokens, Bears(tokens)))


@builder
def no_sharing() -> Condition:
    return Not(share_station())


@builder
def die_sets_length() -> Condition:
    return travel(Quantity("die"))


@builder
def not_both_ends(*values: object) -> Condition:
    return Not(both_ends("and", the(Test, values[::-1])))


@builder
def not_both_lines(lines: Lines) -> Condition:
    return Not(act("ride", the(EachLine, (lines,)).but(insisted=True)))


@builder
def no_tokens(tokens: Tokens) -> Condition:
    return Not(Places(tokens))


@builder
def name_has(*values: object) -> Condition:
    spelling, station = (value for value in values if isinstance(value, Test))
    if not spelling.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return state(*(value for value in values if not isinstance(value, Test)), station, spelling)


@builder
def name_lacks(spelling: Test, station: Test) -> Condition:
    return name_has("never", spelling, station)


@builder
def overfull(too_many: Amount, tokens: Tokens) -> Condition:
    return Not(Places(tokens, Bears(tokens, _one_short_of(too_many))))


@builder
def overfull_board(too_many: Amount, tokens: Tokens) -> Condition:
    return If(OnBoard(tokens, _one_short_of(too_many)), Not(Places(tokens)))


def _one_short_of(too_many: Amount) -> Amount:
    if not isinstance(too_many.value, int) or too_many.compare not in (BARE, "at least", "more than"):
        raise Senseless
    return Amount("at least", too_many.value - (too_many.compare != "more than"))


@builder
def only_through(end: Test, way: Test) -> Condition:
    return If(at("end", end), act("pass", way))


@builder
def followed_by(start: Test, end: Test) -> Condition:
    return If(at("start", start), at("end", end))


@builder
def keep_out(region: Test) -> Condition:
    return Not(go_into(region))


@builder
def longest_name(most: int, unit: Measure, verb: Verb | None = None) -> Condition:
    return only_use(measured(unit, Amount("at most", most)), verb or Verb("end"))


@builder
def route_includes(mood: Modal, *values: object) -> Condition:
    kind = the(Test, values)
    if kind.reads & {"tokens", "pawns"}:
        raise Senseless
    return rule(mood, includes(one(Amount, values) or SOME, kind))


@builder
def no_returning() -> Condition:
    return Not(line_again())


@builder
def on_the_way(mood: Modal, *values: object) -> Condition:
    return OnTheWay(route_includes(mood, *values))


@builder
def lets(roll: Rolls, deed: Condition) -> Condition:
    return If(deed, roll)


@builder
def die_limits_length() -> Condition:
    return travel(Amount("at most", Quantity("die")))


@builder
def die_sets_zone(*_: Quantity) -> Condition:
    return At("end", zone_numbered(die_amount()))


@builder
def not_done(deed: Condition, *adjuncts: object) -> Condition:
    return Not(reduce(attach, adjuncts, deed))


@builder
def any_way_but(heading: Ways) -> Condition:
    return Not(move_way(heading))


@builder
def no_change_there(place: Test) -> Condition:
    return ban_use(place, Verb("change"))


@builder
def stay_in_own_zone() -> Condition:
    return stay(same("zone"))


@builder
def few_at_most(most: Amount, kind: Test) -> Condition:
    return OnTheWay(limited(includes(most, kind)))


@builder
def either_rule(first: Condition, second: Condition) -> Condition:
    if any(isinstance(part, If | Permit) for part in (first, second)):
        raise Senseless
    return either(first, second)


@builder
def needs_deed(deed: Condition, aim: Given) -> Condition:
    if any(deed.find(Places)):
        raise Senseless  # `It takes ten tokens` is a price.
    return If(aim.condition, deed)


@builder
def end_on_own_bank() -> Condition:
    return at("end", same("bank"))


@builder
def avoids_line_of() -> Condition:
    return Not(rides_line_of())
