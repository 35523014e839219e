"""Sentences that lean on the one before: pronouns, complaints and their explanations."""

from collections.abc import Callable
from functools import reduce

from mcref.chancery.language.meanings.actions import act, both_choices, either, move_way
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.exceptions import except_with, excepting
from mcref.chancery.language.meanings.modals import forbid, only_that
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.registry import builder
from mcref.chancery.language.meanings.stations import is_one_place, plain
from mcref.chancery.language.values import (
    BARE,
    TOO_MANY,
    Complaint,
    DoIt,
    Exempt,
    Given,
    Mark,
    Permit,
    Senseless,
    SuchOne,
    There,
    Waived,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Counted, Crossing
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Either, If, Not
from mcref.chancery.rules.node import Condition, Node, Test
from mcref.chancery.rules.stations import Lines, Ways
from mcref.chancery.rules.table import Places, Previously, Rolls


@builder
def together(first: Condition, second: Condition) -> Condition | list[Condition]:
    if isinstance(first, Rolls):
        raise Senseless
    if isinstance(second, Permit) and not second.only and second.deed == act("pass", There()):
        # `No stopping at Bank, though you may pass through it` only says what was true anyway.
        return Not(the(At, the(Not, (first,)).values))
    if isinstance(second, Permit) and not second.only and isinstance(second.deed, At) and second.deed.test == There():
        if the(Act, the(Count, the(Not, (first,)).values).values).kind == "enter":
            raise Senseless
        return first
    if isinstance(first, Permit) and not first.only:
        # `You may stop at Shadwell, but not board there`: the permission forbids nothing, but supplies the place.
        if any(second.find(There)) or any(second.find(SuchOne)):
            return with_there(second, place_of(first.deed))
        if any(second.find(DoIt)):
            return spelt_out_as(second, first.deed)
        if not isinstance(first.deed, Count) or first.deed.amount == SOME:
            return _after_leave(first.deed, second)
    return logic.all_hold([first, second])


def _after_leave(allowed: Condition, made: Condition) -> Condition | list[Condition]:
    """What follows `you may X, but` is either a contrast with X or the price of it."""
    if isinstance(made, If) or (isinstance(made, Not) and _subjects(allowed) & _subjects(made)):
        return made
    is_a_start = isinstance(allowed, At) and allowed.role == "start"
    is_a_demand = not isinstance(made, Not) and "pass" not in _subjects(allowed)
    return If(allowed, made) if is_a_start or is_a_demand else [made, If(allowed, made)]


def _subjects(deed: Condition) -> set[object]:
    """What it is about. Two deeds that have one of these in common can be contrasted."""
    lines = [*(name for lines in deed.find(Lines) for name in lines.names), *(it.line for it in deed.find(Crossing))]
    places = ["ring" if "ring" in test.reads else test for test in deed.find(Test) if is_one_place(test)]
    sorts = [type(node) for node in deed.find(Node) if isinstance(node, Places | Crossing)]
    return {*lines, *places, *sorts, *(act.kind for act in deed.find(Act)), *(at.role for at in deed.find(At))}


@builder
def despite(waived: Waived, made: Condition) -> Condition:
    return spelt_out_as(made, waived.deed) if any(made.find(DoIt)) else made


def place_of(deed: Condition) -> Test:
    return deed.test if isinstance(deed, At) else the(Test, (the(Act, deed.values).where,))


def spelt_out_as(made: Condition, deed: Condition) -> Condition:
    """The rule with `do that` spelt out as the deed."""
    deed = deed.condition if isinstance(deed, Not) and isinstance(deed.condition, Previously) else deed
    deed = deed.condition if isinstance(deed, Previously) else deed
    match made:
        case If():
            return made.but(then=spelt_out_as(made.then, deed))
        case Not(condition=DoIt(adjuncts=adjuncts)):
            return Not(reduce(attach, adjuncts, deed))
        case DoIt(adjuncts=(adjunct,)) | Permit(deed=DoIt(adjuncts=(adjunct,)), only=True):
            return except_with(deed, adjunct)
        case Permit(deed=DoIt(adjuncts=())):
            return made.but(deed=deed)
        case DoIt(adjuncts=()):
            return deed
    raise Senseless


@builder
def but_never(*values: object) -> Condition:
    *subject, allowed, banned = values
    made = together(Permit(the(Condition, (allowed,)), False), Not(the(Condition, (banned,))))
    made = made[0] if isinstance(made, list) else made  # A bare `not` can only be a contrast.
    return If(the(Given, values).condition, made) if subject else made


@builder
def complaint(deed: Condition) -> Condition:
    return Complaint(deed)


@builder
def too_many(what: Counted) -> Condition:
    return Complaint(Count(what, Amount(TOO_MANY)))


@builder
def the_most(number: int) -> Amount:
    return Amount("at most", number)


@builder
def as_said() -> Mark:
    return Mark("as said")


@builder
def explained(said: Complaint, reason: object) -> Condition:
    if isinstance(said.deed, At) and said.deed.role == "start" and isinstance(reason, Condition):
        return If(said.deed, reason)  # Where a move began is no offence, but the rule's occasion.
    if isinstance(reason, Amount):
        return the(Count, (said.deed,)).but(amount=reason)
    if not isinstance(reason, Condition):
        return Not(said.deed)
    if any(reason.find(There)) or any(reason.find(SuchOne)):
        return with_there(reason, place_of(said.deed))
    return spelt_out_as(reason, said.deed) if any(reason.find(DoIt)) else reason


@builder
def nothing_else(made: Condition) -> Condition:
    if isinstance(made, Permit):
        return made.but(only=True)
    return made if isinstance(made, Not | Either) else limited(made)


def with_there(rule: Condition, place: Test) -> Condition:
    return _replacing(rule, lambda node: isinstance(node, There | SuchOne), place)


def _replacing(node: Condition, is_old: Callable[[Node], bool], new: Node) -> Condition:
    return node.transformed(lambda part: new if is_old(part) else part)


@builder
def instead(made: Condition, heading: Ways) -> Condition:
    return logic.all_hold([the(Not, (made,)), limited(move_way(heading))])


@builder
def or_not_at_all(made: Condition) -> Condition:
    counted = made.deed if isinstance(made, Permit) else made
    if not isinstance(counted, Count) or counted.what == Act("ride"):
        return made
    return either(counted, Not(Count(counted.what)))


@builder
def not_both(*values: object) -> Condition:
    return forbid(*values[:-1], both_choices(the(Condition, values)))


@builder
def but_not_so_many(*values: object) -> Condition:
    counted = the(Count, values)
    if counted.amount.values != Amount(BARE, the(int, values) - 1).values:
        raise Senseless
    return only_that(*values[:-1])


@builder
def likewise(made: Condition, other: Test | Lines) -> Condition:
    other = other if isinstance(other, Lines) else plain(other)
    alike = set(made.find(type(other)))
    if len(alike) != 1 or not isinstance(made, Not):
        raise Senseless
    return logic.all_hold([made, _replacing(made, lambda node: node in alike, other)])


@builder
def exempting(made: Condition, station: Test) -> Condition:
    return excepting(made, Exempt(station))


@builder
def as_stated(made: Condition) -> Condition:
    """`Exactly once, no more and no less` adds nothing."""
    is_exact = isinstance(made, Count) and made.amount.compare == "exactly"
    if not is_exact and not (isinstance(made, Not) and isinstance(made.condition, Places)):
        raise Senseless
    return made
