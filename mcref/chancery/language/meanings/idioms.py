"""Set phrases that are whole rules."""

from functools import reduce

from mcref.chancery.language.meanings.actions import both_ends, done_to, either, includes, use
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.counting import measured
from mcref.chancery.language.meanings.modals import rule, state
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.subjects import holds
from mcref.chancery.language.values import (
    BARE,
    EachLine,
    Given,
    Measure,
    Modal,
    Permit,
    Senseless,
    Verb,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import At
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import AllOf, If, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Measured, Trait
from mcref.chancery.rules.stations import OnLine
from mcref.chancery.rules.table import Bears, OnBoard, Places, Tokens


def alliterate(station: Test) -> Condition:
    return holds(station, logic.any_of([Trait("alliterative"), Measured("words", Amount("exactly", 1))]))


def stack_limit(most: Amount, tokens: Tokens) -> Condition:
    if most.compare != "at most" or not isinstance(most.value, int):
        raise Senseless
    return Not(Places(tokens, Bears(tokens, Amount("at least", most.value))))


def needs_name(test: Test) -> Condition:
    if not test.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return At("end", test)


def passing_limit(how_many: Amount, kind: Test) -> Condition:
    if how_many.compare == BARE or not isinstance(how_many.value, int) or isinstance(kind, OnLine):
        raise Senseless
    if "tokens" in kind.reads and how_many.compare in ("at least", "more than"):
        raise Senseless  # `Two or more chips` are held, and not passed.
    return includes(how_many, kind)


def no_stacking(tokens: Tokens) -> Condition:
    return Not(Places(tokens, Bears(tokens)))


def not_both_ends(*tests: Test) -> Condition:
    return Not(both_ends("and", tests[-1]))


def not_both_lines(lines: EachLine) -> Condition:
    return Not(use(lines.but(insisted=True)))


def name_has(mood: Modal, spelling: Test, station: Test) -> Condition:
    if not spelling.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return state(mood, station, spelling)


def each_appears(mood: Modal, spelling: Test, station: Test) -> Condition:
    """`Q and Z may not appear` bans either one."""
    if isinstance(spelling, AllOf) and mood.text in ("never", "nowhere"):
        spelling = logic.any_of(spelling.tests)
    return name_has(mood, spelling, station)


def overfull(too_many: Amount, tokens: Tokens) -> Condition:
    return Not(Places(tokens, Bears(tokens, _one_short_of(too_many))))


def overfull_board(too_many: Amount, tokens: Tokens) -> Condition:
    return If(OnBoard(tokens, _one_short_of(too_many)), Not(Places(tokens)))


def _one_short_of(too_many: Amount) -> Amount:
    if not isinstance(too_many.value, int) or too_many.compare not in (BARE, "at least", "more than"):
        raise Senseless
    return Amount("at least", too_many.value - (too_many.compare != "more than"))


def longest_name(most: int, unit: Measure, verb: Verb | None = None) -> Condition:
    return limited(done_to(verb or Verb("end"), measured(unit, Amount("at most", most))))


def route_includes(mood: Modal, kind: Test, how_many: Amount = SOME) -> Condition:
    if kind.reads & {"tokens", "pawns"}:
        raise Senseless
    return rule(mood, None, includes(how_many, kind))


def not_done(deed: Condition, *adjuncts: object) -> Condition:
    return Not(reduce(attach, adjuncts, deed))


def either_rule(first: Condition, second: Condition) -> Condition:
    if any(isinstance(part, If | Permit) for part in (first, second)):
        raise Senseless
    return either(first, second)


def needs_deed(deed: Condition, aim: Given) -> Condition:
    if any(deed.find(Places)):
        raise Senseless  # `It takes ten tokens` is a price.
    return If(aim.condition, deed)
