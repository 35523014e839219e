"""Set phrases that are whole rules."""

from __future__ import annotations

from mcref.rulebook.english.meanings.counting import BARE, measured
from mcref.rulebook.english.meanings.deeds import act, change_off, includes, places
from mcref.rulebook.english.meanings.limiting import limited
from mcref.rulebook.english.meanings.notices import forbid_passing
from mcref.rulebook.english.meanings.registry import builder
from mcref.rulebook.english.meanings.sequels import the_most
from mcref.rulebook.english.meanings.topics import holds, holds_not
from mcref.rulebook.english.values import Measure, Senseless
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.acts import At, Count, Counted
from mcref.rulebook.tree.amounts import Amount
from mcref.rulebook.tree.base import Condition, Test
from mcref.rulebook.tree.choices import Lines, Ways
from mcref.rulebook.tree.logic import Not
from mcref.rulebook.tree.names import Measured, Trait
from mcref.rulebook.tree.situation import Bears, Places, Tokens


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
def must_change() -> Condition:
    return act("change")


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
def some_of_passed(number: int, kind: Test) -> Condition:
    return act("pass", Amount("at least", number), kind)


@builder
def none_of_passed(kind: Test) -> Condition:
    return forbid_passing(kind)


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
