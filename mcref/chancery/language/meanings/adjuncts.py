"""The phrases that narrow a deed: where, how, how often and when."""

from mcref.chancery.language.meanings.actions import (
    MOVE,
    act,
    act_on,
    all_hold,
    either,
    go_into,
    move_way,
    previously,
    ride_ring,
    use,
)
from mcref.chancery.language.meanings.counting import count
from mcref.chancery.language.meanings.only import filled, limited
from mcref.chancery.language.meanings.stations import START, plain
from mcref.chancery.language.values import (
    After,
    ByWhom,
    Distance,
    DoIt,
    Facing,
    Given,
    Implied,
    Mark,
    OnSuchMoves,
    Qualified,
    Senseless,
    Source,
    Subject,
    There,
    Where,
    of,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Crossing, SameLine
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Either, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.order import Revisits
from mcref.chancery.rules.stations import (
    ANYWHERE,
    RING_WAYS,
    Beyond,
    Feature,
    Lines,
    Named,
    OnLine,
    Role,
    Ways,
    is_region,
)
from mcref.chancery.rules.table import Places, Rolls


def by_whom(who: Given) -> ByWhom:
    return ByWhom(who.condition)


def where(test: Test) -> Where:
    return Where(plain(test))


def source(test: Test, near: bool = False) -> Source:
    return Source(plain(test), near)


def after_station(test: Test, *, straight: bool = False) -> After:
    return After(plain(test), straight)


def slot_for(deed: Condition, adjunct: object) -> tuple[str, object] | None:
    """The empty field of the deed's act or placing that an adjunct fills, and with what."""
    if isinstance(deed, Places):
        if isinstance(adjunct, Where | There) and deed.where == ANYWHERE:
            return "where", adjunct.test if isinstance(adjunct, Where) else adjunct
        return None
    if isinstance(deed, Count) and isinstance(deed.what, Crossing) and not deed.what.where:
        return ("where", adjunct.test) if isinstance(adjunct, Where) and not isinstance(adjunct.test, OnLine) else None
    if not isinstance(deed, Count) or not isinstance(deed.what, Act):
        return None
    what = deed.what
    if isinstance(adjunct, Lines) and not what.lines and what.kind not in ("link", "change"):
        return "lines", adjunct
    if isinstance(adjunct, Ways) and not what.ways:
        return "ways", adjunct
    if isinstance(adjunct, Where | There) and not what.where:
        test = adjunct.test if isinstance(adjunct, Where) else adjunct
        # `On the Central line` after a verb of travel says which line, not which stations.
        if test == Feature("ring") and what.kind == "ride" and what.ways:
            return None
        return None if isinstance(test, OnLine) and what.kind != "change" else ("where", test)
    if isinstance(adjunct, Source) and not what.source and (adjunct.near or what.kind in ("enter", "arrive")):
        return "source", adjunct.test
    return None


def attach(deed: Condition, adjunct: object) -> Condition:
    if isinstance(deed, DoIt):
        return DoIt((*deed.adjuncts, adjunct))
    if isinstance(adjunct, ByWhom):
        made = attach(deed, adjunct.condition)
        return OnSuchMoves(made.parts) if isinstance(made, Qualified) else made
    if isinstance(deed, Revisits) and isinstance(adjunct, At):
        raise Senseless  # `Doubling back to where you were` is no loop.
    if isinstance(adjunct, After):
        if not any(act.kind == "pass" for act in deed.find(Act)) and adjunct.test != There():
            return attach(deed, At("start", adjunct.test))
        if not adjunct.straight:
            raise Senseless
        return attach(deed, Source(adjunct.test, near=True))
    if deed == ride_ring() and isinstance(adjunct, Ways) and set(adjunct.names) < set(RING_WAYS):
        return move_way(adjunct)
    is_line = isinstance(adjunct, Where) and isinstance(adjunct.test, OnLine)
    if (heading_of(deed) and (is_line or isinstance(adjunct, Ways))) or _says_nothing(adjunct):
        raise Senseless
    if isinstance(deed, Either) and all(
        isinstance(part, Count) and isinstance(part.what, Crossing) for part in deed.parts
    ):
        return either(*(attach(part, adjunct) for part in deed.parts))
    if isinstance(adjunct, Distance):
        if not isinstance(deed, Count) or deed.amount != SOME or the(Act, deed.values).kind != "ride":
            raise Senseless
        return count(deed.what, adjunct.amount)
    if isinstance(adjunct, Mark):
        return _marked(deed, adjunct.text)
    if slot := slot_for(deed, adjunct):
        return filled(deed, *slot)
    if isinstance(adjunct, Amount) and isinstance(deed, Count) and deed.amount == SOME:
        visit = deed.what if isinstance(deed.what, Act) and deed.what.kind in ("pass", "enter") else None
        if visit and deed.what == Act(visit.kind, visit.where) and (not visit.where or is_region(visit.where)):
            raise Senseless  # `any station twice` and `zone 1 twice` are not counts of stations
        if isinstance(deed.what, Act) and deed.what.kind == "ride":
            if deed.what.lines is None or deed.what != Act("ride", lines=deed.what.lines):
                raise Senseless
            return count(deed.what.but(kind="board"), adjunct)
        return count(deed.what, adjunct)
    if isinstance(adjunct, Facing) and isinstance(deed, Places) and not deed.tokens.facings:
        return deed.but(tokens=deed.tokens.but(facings=adjunct.facings, others=adjunct.others))
    if isinstance(adjunct, Where) and isinstance(deed, At) and deed != MOVE and not isinstance(deed.test, Named):
        if isinstance(adjunct.test, Role):
            raise Senseless  # In `on the same bank where you began`, the start is only compared.
        return Qualified((deed, deed.but(test=adjunct.test)))
    if (heading := heading_of(deed)) and isinstance(adjunct, Lines):
        return act("ride", lines=adjunct, ways=heading)
    if isinstance(deed, Rolls) and isinstance(adjunct, At):
        # `Roll a three to stop inside the ring` gives a purpose, not a destination.
        raise Senseless
    extra = beside(deed, adjunct)
    return extra if deed == MOVE else Qualified((*(deed.parts if isinstance(deed, Qualified) else (deed,)), extra))


def _says_nothing(adjunct: object) -> bool:
    return adjunct in (Source(START), At("end", START))


def heading_of(deed: Condition) -> Ways | None:
    match deed:
        case At(role="end", test=Beyond(other=Role(role="start"), ways=ways)):
            return ways
    return None


def beside(deed: Condition, adjunct: object) -> Condition:
    """An adjunct as a condition of its own, to stand beside the deed."""
    if isinstance(adjunct, Condition):
        return adjunct
    if isinstance(adjunct, Source) and not adjunct.near:
        return At("start", adjunct.test)
    head = deed.parts[-1] if isinstance(deed, Qualified) else deed
    if head == MOVE or (isinstance(head, At) and deed != head):
        if (
            isinstance(adjunct, Where)
            and deed == MOVE
            and not isinstance(adjunct.test, OnLine)
            and adjunct.test != Feature("ring")
        ):
            return go_into(adjunct.test)
        if isinstance(adjunct, Lines | Ways):
            return move_way(adjunct) if isinstance(adjunct, Ways) else use(adjunct)
    elif isinstance(head, At) and isinstance(adjunct, Lines | Ways):
        return act_on("arrive" if head.role == "end" else "depart", adjunct)
    raise Senseless


def _marked(deed: Condition, mark: str) -> Condition:
    if mark == "last time":
        return previously(deed)
    if mark == "running" and any(deed.find(Implied)):
        return deed  # `The same zone twice running` is the same as the start's.
    if mark == "running" and isinstance(deed, SameLine):
        raise Senseless  # `The same line twice running` compares two moves, and not one move's ends.
    if mark == "running":
        # The last destination is this move's start, and that holds of the first move too.
        again = (
            At("start", deed.test)
            if isinstance(deed, At) and deed.role == "end" and "start" not in deed.reads
            else None
        )
        return all_hold(deed, again or previously(deed))
    if mark in ("stepwise", "throughout") and (heading := heading_of(deed)):
        deed = act("ride", ways=heading)
    if mark == "stepwise":
        return deed
    if mark == "throughout":
        return deed if isinstance(deed, Not) else limited(deed)
    if isinstance(deed, Count) and isinstance(deed.what, Act) and "ring" in deed.reads:
        return deed
    if deed == MOVE:
        return ride_ring()
    if isinstance(deed, Count) and deed.what == Act("ride"):
        return filled(deed, "ways", Ways(tuple(RING_WAYS)))
    raise Senseless


def but_not_there(deed: Condition, place: Test) -> Condition:
    """`Finish north of Bank, but not at an interchange`."""
    if not isinstance(deed, At) or deed == MOVE:
        raise Senseless
    return deed.but(test=logic.all_of([deed.test, logic.lacks(plain(place))]))


def both_hold(subject: Subject, *parts: Ways | Condition) -> Condition:
    return of(subject, logic.all_hold(move_way(part) if isinstance(part, Ways) else part for part in parts))
