"""Except, and only with."""

from mcref.chancery.language.meanings.actions import MOVE, act, use
from mcref.chancery.language.meanings.adjuncts import attach, but_not_there, heading_of, slot_for, where
from mcref.chancery.language.meanings.modals import forbid, only_that, require
from mcref.chancery.language.meanings.only import filled, is_circumstance, limited, opposite
from mcref.chancery.language.meanings.stations import is_one_place, plain
from mcref.chancery.language.values import (
    NEXT_MOVE,
    ByWhom,
    Exempt,
    Given,
    Permit,
    Qualified,
    Senseless,
    There,
    Where,
    of,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME
from mcref.chancery.rules.logic import All, Either, If, Lacks, Not, negation
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Shares
from mcref.chancery.rules.stations import ANYWHERE, Lines, OnLine, Role, Ways
from mcref.chancery.rules.table import Places, Rolls


def confined_to(deed: Condition, what: Test | Lines) -> Condition:
    return except_with(deed, what if isinstance(what, Lines) else where(what))


def narrowed_to(deed: Condition, test: Test) -> Condition:
    match deed:
        case At():
            return deed.but(test=logic.all_of([deed.test, test]))
        case Places():
            return deed.but(where=logic.all_of([deed.where, test]))
        case Count(what=Act(kind="enter", where=Lacks(test=Shares()))):
            raise Senseless  # In `stay in your zone unless it is zone 6`, it is not each station.
        case Count(what=Act(kind="river")) if any(test.find(OnLine)):
            raise Senseless  # In `unless it is on the Jubilee`, it is the crossing and not a station.
        case Count(what=Act(kind=kind) as what) if kind != "ride" or what.where:
            return filled(deed, "where", logic.all_of([what.where or ANYWHERE, test]))
        case Either():
            return Either(tuple(narrowed_to(part, test) for part in deed.parts))
    raise Senseless


def except_with(deed: Condition, adjunct: object) -> Condition:
    """The deed is allowed with this adjunct, and not otherwise."""
    if slot := slot_for(deed, adjunct):
        if isinstance(deed, Count) and deed.amount != SOME:
            raise Senseless  # The adjunct would narrow what is counted, and not say when the count is allowed.
        return Not(filled(deed, slot[0], opposite(slot[1])))
    if isinstance(adjunct, ByWhom):
        return If(deed, adjunct.condition)
    if isinstance(adjunct, Lines) and (heading := heading_of(deed)):
        return except_with(act("ride", ways=heading), adjunct)
    whole = attach(deed, adjunct)
    if deed == MOVE and is_circumstance(whole):
        return whole
    if isinstance(whole, Qualified | Count | At | Places | Rolls) or deed == MOVE:
        return limited(whole)
    raise Senseless


def only_with(*values: object) -> Condition:
    """The proviso may come before the deed, after its adjunct, or both."""
    deed, adjunct = (value for value in values if not isinstance(value, Given) and value != NEXT_MOVE)
    made = except_with(the(Condition, (deed,)), adjunct)
    for given in (value for value in values[::-1] if isinstance(value, Given)):
        made = of(given, made)
    return made


def never_with(subject: Given | None, deed: Condition, adjunct: object) -> Condition:
    if isinstance(deed, Not):
        raise Senseless  # `Never go east, not even for one stop` grants nothing.
    if isinstance(deed, Count) and deed.amount != SOME and deed.what != Act("ride"):
        # `You may change once, but not at Bank` is two rules.
        return logic.all_hold([only_that(subject, deed), never_with(subject, Count(deed.what), adjunct)])
    if isinstance(deed, Count) and deed.amount != SOME and isinstance(adjunct, Where):
        raise Senseless  # `Three stops, but not in zone 1` does not say which part of the move is there.
    if isinstance(deed, Count) and deed.amount != SOME and isinstance(adjunct, Lines):
        return forbid(subject, logic.all_hold([deed, use(adjunct)]))
    return forbid(subject, _instead(deed, adjunct) or attach(deed, adjunct))


def _instead(deed: Condition, adjunct: object) -> Condition | None:
    """The deed with an adjunct in place of one of the same sort, as in `at Bank, but not at Oval`."""
    act = deed.what if isinstance(deed, Count) and isinstance(deed.what, Act) else None
    if act and act.ways and isinstance(adjunct, Ways):
        return filled(deed, "ways", adjunct)
    place = deed.test if isinstance(deed, At) else deed.where if isinstance(deed, Places) else act and act.where
    if not isinstance(adjunct, Where) or not isinstance(place, Test) or not _are_rivals(place, adjunct.test):
        return None
    return deed.but(test=adjunct.test) if isinstance(deed, At) else filled(deed, "where", adjunct.test)


def _are_rivals(first: Test, second: Test) -> bool:
    return type(first) is type(second) and (isinstance(first, Role) or (is_one_place(first) and is_one_place(second)))


def excepting(made: Condition, exempt: Exempt) -> Condition:
    what = exempt.what.condition if isinstance(exempt.what, Given) else exempt.what
    match made:
        case If() if isinstance(made.then, Not | Permit | At):
            return made.but(then=excepting(made.then, exempt))
        case Permit(only=True):
            return excepting(limited(made.deed), exempt)
        case Not(condition=deed) if isinstance(what, Test) and not isinstance(what, There):
            return Not(narrowed_to(deed, logic.lacks(plain(what))))
        case At() if isinstance(what, Test | Where):
            return made.but(test=logic.any_of([made.test, plain(what) if isinstance(what, Test) else what.test]))
        case Not(condition=Count(what=Act(lines=Lines(others=False) as lines)) as deed) if isinstance(what, Lines):
            return Not(filled(deed, "lines", Lines(tuple(n for n in lines.names if n not in what.names))))
        case Not(condition=Count(what=Act(kind="river" | "ride"))) if isinstance(what, Where) and isinstance(
            what.test, OnLine
        ):
            raise Senseless
        case Not(condition=deed) if isinstance(what, Where) and not slot_for(deed, what):
            return Not(narrowed_to(deed, logic.lacks(what.test)))
        case Not(condition=deed) if not isinstance(deed, All | Either):
            return except_with(deed, what)
        case _ if isinstance(what, Condition | ByWhom):
            return If(negation(what.condition if isinstance(what, ByWhom) else what), made)
    raise Senseless


def required_but_not(deed: Condition, adjunct: object) -> Condition:
    """`Change lines, but not at Bank`."""
    if isinstance(deed, At) and isinstance(adjunct, Where):
        return but_not_there(deed, adjunct.test)
    whenever = Count(deed.what) if isinstance(deed, Count) and deed.what != Act("ride") else deed
    return logic.all_hold([require(None, deed), forbid(None, attach(whenever, adjunct))])
