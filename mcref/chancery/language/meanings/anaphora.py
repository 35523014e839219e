"""Sentences that lean on the one before: pronouns, complaints and their explanations."""

from functools import reduce

from mcref.chancery.language.meanings.actions import act, either, move_way
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.exceptions import except_with
from mcref.chancery.language.meanings.modals import only_that
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.stations import is_one_place, plain
from mcref.chancery.language.values import (
    BARE,
    Complaint,
    DoIt,
    Permit,
    Senseless,
    Subject,
    SuchOne,
    There,
    Waived,
    of,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Crossing
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Either, If, Not
from mcref.chancery.rules.node import Condition, Node, Test
from mcref.chancery.rules.stations import Lines, Ways
from mcref.chancery.rules.table import Exists, Places, Previously, Rolls


def together(first: Condition, second: Condition) -> Condition | list[Condition]:
    if isinstance(first, Rolls):
        raise Senseless
    if isinstance(second, Complaint) and "die" in first.reads & second.reads:
        return first  # `You threw a one` is the rule's occasion.
    if isinstance(second, If) and first == Not(second.condition) and isinstance(second.then, Exists | Rolls):
        return second  # `Parks are out. No Parks until ...`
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


def run_on(first: Condition, second: Condition) -> Condition | list[Condition]:
    """After `if ..., ...`, nothing tells whether one more comma ends the proviso."""
    if isinstance(first, If) and not isinstance(second, If):
        raise Senseless
    return together(first, second)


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


def but_never(subject: Subject, allowed: Condition, banned: Condition) -> Condition:
    made = together(Permit(allowed, False), Not(banned))
    return of(subject, made[0] if isinstance(made, list) else made)  # A bare `not` can only be a contrast.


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


def nothing_else(made: Condition) -> Condition:
    if isinstance(made, Permit):
        return made.but(only=True)
    return made if isinstance(made, Not | Either) else limited(made)


def with_there(rule: Condition, place: Test) -> Condition:
    return rule.transformed(lambda node: place if isinstance(node, There | SuchOne) else node)


def instead(made: Condition, heading: Ways) -> Condition:
    return logic.all_hold([the(Not, (made,)), limited(move_way(heading))])


def or_not_at_all(made: Condition) -> Condition:
    counted = made.deed if isinstance(made, Permit) else made
    if not isinstance(counted, Count) or counted.what == Act("ride"):
        return made
    return either(counted, Not(Count(counted.what)))


def but_not_so_many(subject: Subject, counted: Count, too_many: int) -> Condition:
    if counted.amount.values != Amount(BARE, too_many - 1).values:
        raise Senseless
    return only_that(subject, counted)


def likewise(made: Condition, other: Test | Lines) -> Condition:
    other = other if isinstance(other, Lines) else plain(other)
    alike = set(made.find(type(other)))
    if len(alike) != 1 or not isinstance(made, Not):
        raise Senseless
    return logic.all_hold([made, made.transformed(lambda node: other if node in alike else node)])


def as_stated(made: Condition) -> Condition:
    """`Exactly once, no more and no less` adds nothing."""
    is_exact = isinstance(made, Count) and made.amount.compare == "exactly"
    if not is_exact and not (isinstance(made, Not) and isinstance(made.condition, Places)):
        raise Senseless
    return made
