"""If, unless and until."""

from mcref.chancery.language.meanings.actions import MOVE, act, at, previously
from mcref.chancery.language.meanings.adjuncts import attach, heading_of, slot_for, where
from mcref.chancery.language.meanings.anaphora import place_of, spelt_out_as, with_there
from mcref.chancery.language.meanings.exceptions import except_with, narrowed_to
from mcref.chancery.language.meanings.lines import others
from mcref.chancery.language.meanings.modals import forbid
from mcref.chancery.language.meanings.only import filled, is_a_ceiling, limited
from mcref.chancery.language.meanings.stations import all_of, lacks, plain
from mcref.chancery.language.values import (
    BARE,
    IT,
    THERE,
    Being,
    DoIt,
    Given,
    Modal,
    Permit,
    Senseless,
    There,
    ThisMove,
    Underway,
    Waived,
    of,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME, Quantity
from mcref.chancery.rules.logic import If, Not, negation
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import Feature, Lines, Named, OnLine, Ways, is_region
from mcref.chancery.rules.table import Exists, Places, Previously, Rolls


def placed(place: Test, made: Condition) -> Condition:
    deed = made.deed if isinstance(made, Permit) else made.condition if isinstance(made, Not) else made
    if isinstance(deed, At) and deed.role == "end" and not (isinstance(place, OnLine) and heading_of(deed)):
        return If(at("start", place), made)
    return located(place, made)


def stopping_there(place: Test, mood: Modal, kind: Test) -> Condition:
    """`South of the river, no stopping at interchanges`."""
    if mood.text not in ("never", "only") or any(isinstance(each, Named) for each in (place, kind)):
        raise Senseless
    return Not(at("end", all_of(place, kind if mood.text == "never" else lacks(kind))))


def on_these_lines(lines: Lines, made: Condition) -> Condition:
    """`Victoria line: three stops at most`."""
    if isinstance(made, Count) and made.what == Act("ride") and made.amount.compare in ("at most", "fewer than"):
        return made.but(what=Act("ride", lines=lines))
    raise Senseless


def after_rolling(_: Quantity, made: Condition) -> Condition:
    if "die" not in made.reads:
        raise Senseless
    return made


def located(place: Test, made: Condition) -> Condition:
    """`In zone 1, no changing` says where the changing is banned. Only of a move's length does it mean the start."""
    deed = made.deed if isinstance(made, Permit) else made.condition if isinstance(made, Not) else made
    if isinstance(deed, Count) and deed.what == Act("ride"):
        return If(at("start", place), made)
    if isinstance(place, Feature | OnLine) and any("ring" in ways.reads for ways in deed.find(Ways)):
        return made
    adjunct = place.lines if isinstance(place, OnLine) else where(place)
    if isinstance(place, OnLine) and (heading := heading_of(deed)):
        return Not(act("ride", lines=place.lines, ways=heading if isinstance(made, Not) else others(heading)))
    if isinstance(made, Permit) and made.only:
        made = limited(deed)
    if isinstance(made, Not) and (slot := slot_for(made.condition, adjunct)):
        return Not(filled(made.condition, *slot))
    raise Senseless


def trains_on(lines: Lines) -> list[Given]:
    """Which part of the move is on the line is for the speaker to say."""
    return [Given(act(kind, lines=lines)) for kind in ("ride", "arrive")]


def given_move(adjunct: object) -> Given:
    return Given(attach(MOVE, adjunct))


def lasting(condition: Condition) -> Condition:
    """`Until` and `once` can be read only of the board. Of a deed they would need the whole game's history."""
    is_deed = any(condition.find(Count)) or any(condition.find(Places))
    if is_deed or condition.reads.isdisjoint({"tokens", "pawns", "die"}):
        raise Senseless
    return condition


def not_a_place(clause: Condition) -> Condition:
    """`Except where you change` is the station at which you do."""
    if clause == act("change"):
        raise Senseless
    return clause


def once(condition: Condition) -> Given:
    return Given(condition if isinstance(condition, Being) else lasting(condition))


def needs(roll: Rolls, aim: Given | Condition) -> Condition:
    return If(aim.condition if isinstance(aim, Given) else aim, roll)


def provided_first(when: Given, made: Condition, after: bool = False) -> Condition:
    if on_the_spot := _on_the_spot(made, when):
        return on_the_spot
    if when.is_a_price and isinstance(made, Permit):
        return provided(made, when)
    if when.sort == "before" and not isinstance(made, Rolls | Exists):
        raise Senseless
    if when.sort == "purpose" and isinstance(made, Not | Permit) and after:
        raise Senseless
    if isinstance(made, Permit) and not made.only and when.sort == "unless":
        if _is_a_bare_length(made.deed):
            raise Senseless  # In `you may go three stops unless ...`, it is not said whether more or fewer follows.
        return guarded(Not(made.deed), negation(when.condition))
    return guarded(made, when.condition)


def provided(made: Condition, when: Given) -> Condition:
    if isinstance(made, If) and any(made.then.find(Permit)):
        return If(made.condition, provided(made.then, when))
    if not isinstance(made, Permit) or when.sort != "if" or _on_the_spot(made, when):
        return provided_first(when, made)
    if ban := _no_stopping_there(made.deed, when):
        return ban
    if is_a_ceiling(made.deed) and not isinstance(made.deed, Count):
        return guarded(made, when.condition)
    if isinstance(made.deed, Count) and made.deed.amount.compare in ("bare", "at most", "between", "exactly"):
        # `You may change twice if ...` is a leave, where `you may go three stops if ...` is a limit.
        is_priced = when.is_a_price and any(when.condition.find(Count))
        is_leave = (is_priced or not made.only) and made.deed.amount.compare == BARE and made.deed.what != Act("ride")
        if is_priced and not is_leave:
            raise Senseless  # A limit that bound only those who paid the price would leave the others free.
        if not is_leave:
            return guarded(made, when.condition)
    return guarded(Not(made.deed), negation(when.condition))


def only_provided(deed: Condition, *givens: Given) -> Condition:
    *subject, when = givens
    if when.sort != "if" or isinstance(deed, Not) or is_a_ceiling(deed):
        raise Senseless
    made = (
        _no_stopping_there(deed, when)
        or _on_the_spot(Permit(deed, True), when)
        or guarded(Not(deed), negation(when.condition))
    )
    return of(subject[0], made) if subject else made


def _no_stopping_there(allowed: Condition, when: Given) -> Condition | None:
    """`You may go through zone 2 as long as you don't stop there` bans only the stopping."""
    return with_there(when.condition, place_of(allowed)) if when.condition == Not(At("end", There())) else None


def _is_a_bare_length(deed: Condition) -> bool:
    return isinstance(deed, Count) and deed.what == Act("ride") and deed.amount.compare == BARE


def _on_the_spot(made: Condition, when: Given) -> Condition | None:
    """The rule, if `you are at X` or `you are riding X` tells of the moment of its deed, and not of the whole move."""
    denied = isinstance(when.condition, Not)
    being = negation(when.condition) if denied else when.condition
    if not isinstance(being, Being | Underway):
        return None
    deed = made.deed if isinstance(made, Permit) else negation(made)
    is_an_exception = (isinstance(made, Permit) and not denied) or (isinstance(made, Not) and denied)
    if isinstance(being, Underway):
        if not _is_done_in_passing(deed, being.how):
            return None
        return except_with(deed, being.how) if is_an_exception else Not(attach(deed, being.how))
    if is_an_exception:
        if isinstance(being.test, OnLine) and (heading_of(deed) or slot_for(deed, being.test.lines)):
            return except_with(deed, being.test.lines)
        is_at_a_station = isinstance(deed, Count) and isinstance(deed.what, Act) and deed.what.kind == "change"
        if (when.during or is_at_a_station) and slot_for(deed, where(being.test)):
            return None if deed.values[0] == Act("ride") else except_with(deed, where(being.test))
    try:
        return located(being.test, made) if when.during and not denied else None
    except Senseless:
        return None


def _is_done_in_passing(deed: Condition, how: Lines | Ways) -> bool:
    kinds = ("river", "pass") if isinstance(how, Lines) else ("river",)
    is_once = isinstance(deed, Count) and deed.amount == SOME and slot_for(deed, how) is not None
    return is_once and the(Act, deed.values).kind in kinds


def _is_about_a_region(made: Condition) -> bool:
    places = [*(at.test for at in made.find(At)), *(act.where for act in made.find(Act) if act.where)]
    return any(map(is_region, places))


def guarded(made: Condition, condition: Condition) -> Condition:
    if Previously(DoIt()) in (condition, negation(condition)):
        last_time = previously(made.condition if isinstance(made, Not) else made)
        condition = Not(last_time) if isinstance(condition, Not) else last_time
    if any(made.find(DoIt)):
        spelt_out = spelt_out_as(made, condition)
        if spelt_out in (condition, negation(condition)):
            raise Senseless
        return If(condition, spelt_out) if "previous" in condition.reads else spelt_out
    denied = isinstance(condition, Not)
    inner = negation(condition) if denied else condition
    is_named = isinstance(made, Not) and isinstance(made.condition, At) and isinstance(made.condition.test, Named)
    is_each = isinstance(inner, At) and (inner.role == IT or (inner.role == THERE and not _is_about_a_region(made)))
    if isinstance(inner, At) and is_each and isinstance(made, Not) and not is_named:
        # `... unless it is blocked` narrows the stations that the ban is about.
        return Not(narrowed_to(made.condition, logic.lacks(inner.test) if denied else inner.test))
    if isinstance(made, Not) and denied:
        return If(made.condition, inner)
    return If(condition, made)


def regardless(*clauses: Condition) -> Condition:
    return clauses[-1]


def otherwise(when: Given, made: Condition, other: Condition) -> Condition:
    if any(other.find(DoIt)):
        raise Senseless
    return logic.all_hold([provided_first(when, made), guarded(other, negation(when.condition))])


def only_needed_if(waived: Waived, condition: Condition) -> Condition:
    return If(condition, waived.deed)


def after_doing(deed: Condition, made: Condition) -> Condition:
    """`After going north` is of the previous move only if the rule says that it is about the next."""
    if not isinstance(deed, Previously) and not any(made.find(ThisMove)):
        raise Senseless
    return guarded(made, deed if isinstance(deed, Previously) else previously(deed))


def given_start(joint: str, start: Condition, made: Condition) -> Condition:
    """Nobody chooses where a move starts, so `start at a terminus, and ...` is a condition."""
    if not isinstance(start, At) or start.role != "start" or (joint == "and" and isinstance(made, At | Count)):
        raise Senseless
    return guarded(made, start)


def only_these(kind: Test) -> tuple[Modal, Test]:
    return Modal("only"), kind


def never_provided(deed: Condition, *givens: Given) -> Condition:
    """`You may stop there, but not if ...`."""
    if is_a_ceiling(deed) or _is_a_bare_length(deed):
        raise Senseless
    return provided_first(givens[-1], forbid(givens[0] if givens[1:] else None, deed))


def of_any_station(kind: Test, made: Condition) -> Condition:
    """`If a station has a token, you can't change there`."""
    if not any(made.find(There)) or isinstance(made, At | Count | Places):
        raise Senseless  # A demand binds only those who come to such a station.
    return with_there(made, plain(kind))
