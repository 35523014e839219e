"""What a move does."""

from typing import Literal, cast

from mcref.chancery.language.meanings.counting import count, with_bare_number
from mcref.chancery.language.meanings.lines import others
from mcref.chancery.language.meanings.registry import builder, map_builder
from mcref.chancery.language.meanings.stations import PAWN, START, all_but, both_of, goal, lacks, plain
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import (
    BARE,
    Area,
    Compare,
    DoIt,
    EachDeed,
    EachLine,
    EachOf,
    Kind,
    Leaves,
    Qualified,
    Senseless,
    SomeStep,
    StopsSomewhere,
    T,
    There,
    ThisMove,
    Verb,
    one,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, ActKind, At, Count, Crossing, RidesLineOf, SameLine, Spread
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Either, Lacks, Not
from mcref.chancery.rules.node import Condition, RoleName, Test
from mcref.chancery.rules.spelling import Alphabetical, Shares
from mcref.chancery.rules.stations import (
    ANYWHERE,
    RING_WAYS,
    Beyond,
    Feature,
    Lines,
    Named,
    Nearer,
    OnLine,
    Role,
    Ways,
    Within,
)
from mcref.chancery.rules.table import AsBefore, First, Likeness, Occupied, Places, Previously, Tokens

MOVE = At("end", ANYWHERE)


@builder
def either(*deeds: Condition) -> Condition:
    if MOVE in deeds[:-1]:
        # `Ride or cross the Circle line`: the first verb has lost its object.
        raise Senseless
    return logic.either(deeds)


@builder
def all_hold(*deeds: Condition) -> Condition:
    return logic.all_hold(deeds)


@builder
def negation(deed: Condition) -> Condition:
    return logic.negation(deed)


@builder
def neither(*deeds: Condition) -> Condition:
    return Not(either(*deeds))


@builder
def move() -> Condition:
    return MOVE


@map_builder
def win(setting: Setting) -> Condition:
    return At("end", goal(setting))


@builder
def at(role: RoleName, test: Test) -> Condition:
    return At(role, plain(test))


@builder
def be_somewhere(test: Test) -> Condition:
    """`Be` is too loose for most places, but plain of distances: `be within two stops of a pawn`."""
    if not any(test.find(Within)) and not isinstance(test, Nearer):
        raise Senseless
    return At("end", test)


@builder
def both_ends(joined: str, test: Test) -> Condition:
    """`In the same zone` is said of the end alone."""
    if "start" in test.reads:
        return at("end", test)
    return (all_hold if joined == "and" else either)(at("start", test), at("end", test))


@builder
def leave(test: Test) -> Condition:
    if not isinstance(test, Area):
        return At("start", test)
    gone = Leaves(test.test)
    return gone if "start" in test.reads else all_hold(at("start", test), gone)


@builder
def act(kind: ActKind, *values: object) -> Condition:
    where = one(Test, values)
    what = Act(
        kind, None if where is None or where == ANYWHERE else plain(where), one(Lines, values), one(Ways, values)
    )
    if what == Act("enter") and any(isinstance(value, Amount) for value in values):
        what = Act("ride")
    return count(what, one(Amount, values) or SOME)


@builder
def verb(name: str) -> Verb:
    return Verb(name)


def done_to(name: Literal["start", "end"] | ActKind, test: Test) -> Condition:
    return at(name, test) if name in ("start", "end") else act(name, test)


@builder
def each_verb(*values: object) -> Condition:
    names = [value.text for value in values if isinstance(value, Verb)]
    if "enter" in names or {"end", "pass"} <= set(names):
        names = ["enter", *(name for name in names if name not in ("enter", "end", "pass"))]
    if one(Amount, values):
        if names != ["enter"]:
            raise Senseless
        return act("enter", *values)
    return either(*(done_to(name, the(Test, values)) for name in dict.fromkeys(names)))


@builder
def go_into(test: Test) -> Condition:
    """`Go south of the river` is about the whole route. `Go north of your start` can only be about its end."""
    if isinstance(test, OnLine):
        return act("ride", test.lines)
    if isinstance(test, Shares) and test.mine == "line":
        raise Senseless
    if test == Feature("ring"):
        return ride_ring()
    return at("end", test) if "start" in test.reads else act("enter", test)


@builder
def move_into(test: Test) -> Condition:
    return go_into(test) if isinstance(test, OnLine) else at("end", test)


@builder
def avoid(what: Test | Lines) -> Condition:
    return Not(act("ride" if isinstance(what, Lines) else "enter", severally(what)))


def severally(what: T) -> T:
    """`Both Bank and Oval are closed` closes each, where `do not pass both` allows one."""
    return cast(T, what.but(insisted=False)) if isinstance(what, EachOf | EachLine) else what


@builder
def stay(what: Test | Lines) -> Condition:
    if isinstance(what, Lines | OnLine):
        return Not(act("ride", others(what if isinstance(what, Lines) else what.lines)))
    if isinstance(what, Lacks) and isinstance(what.test, OnLine):
        return avoid(what.test.lines)
    if isinstance(what, Named | Nearer) or any(what.find(Within)) or (isinstance(what, Shares) and what.mine == "line"):
        raise Senseless
    return Not(act("enter", lacks(what)))


@builder
def stick(what: Test | Lines) -> Condition:
    return stay(what) if isinstance(what, Lines | Area) else At("end", what)


@builder
def stay_on_line() -> Condition:
    return Not(act("change"))


@builder
def stay_in_zone() -> Condition:
    return Count(Spread("zones"), Amount("at most", 1))


@builder
def stay_on_bank() -> Condition:
    return Not(act("river"))


@builder
def keep_apart(gap: Amount) -> Condition:
    if not isinstance(gap.value, int) or gap.compare not in (BARE, "at least", "more than"):
        raise Senseless
    return At("end", Lacks(Within(gap.value + (gap.compare == "more than"), Occupied())))


@builder
def cross(lines: Lines) -> Condition:
    if lines.others:
        raise Senseless
    crossings = tuple(Count(Crossing(name)) for name in lines.names)
    if isinstance(lines, EachLine):
        return all_hold(*crossings) if lines.insisted else EachDeed(crossings)
    return either(*crossings)


@builder
def each_line_verb(*values: object) -> Condition:
    lines, names = the(Lines, values), [value.text for value in values if isinstance(value, Verb)]
    return either(*(cross(lines) if name == "cross" else act(name, lines) for name in names))


@builder
def change_off(lines: Lines) -> Condition:
    return Count(Act("change", off=lines))


@builder
def change_between(off: Lines, onto: Lines) -> Condition:
    return Count(Act("change", lines=onto, off=off))


@builder
def includes(how_many: Amount, kind: Test) -> Condition:
    if kind == ANYWHERE:
        raise Senseless
    return act("pass", how_many, kind)


@builder
def this_move(deed: Condition) -> Condition:
    return ThisMove(deed)


@builder
def from_to(start: Test, end: Test) -> Condition:
    return all_hold(at("start", start), at("end", end))


@builder
def one_not_both(deed: Condition) -> Condition:
    return all_hold(deed, Not(both_choices(deed)))


def both_choices(deed: Condition) -> Condition:
    """Of a deed that offers a choice, doing both."""
    match deed:
        case Count(what=Act(lines=Lines(names=(_, _) as names)) as what):
            return deed.but(what=what.but(lines=EachLine(names, insisted=True)))
        case Count(what=Act(where=Named(names=(_, _) as names)) as what):
            return deed.but(what=what.but(where=both_of(*(Named((name,)) for name in names))))
    return all_hold(*the(Either, (deed,)).parts)


@builder
def there_and_back(deed: Condition) -> Condition:
    return the(Count, (deed,)).but(amount=Amount("at least", 2))


@builder
def limit_last(deed: Condition, comparison: Compare) -> Condition:
    return with_bare_number(comparison.text, deed)


@builder
def cross_back() -> Condition:
    return At("end", Shares(START, "bank", "bank"))


@builder
def ride_across(lines: Lines) -> Condition:
    return act("river", lines)


@builder
def move_zones(distance: Amount) -> Condition:
    return count(Spread("boundaries"), distance)


@builder
def start_there() -> Condition:
    return At("start", There())


@builder
def do_it() -> Condition:
    return DoIt()


@builder
def leave_it() -> Condition:
    return At("end", Lacks(There()))


@builder
def end_there() -> Condition:
    return At("end", There())


@builder
def between_alike(kind: Test) -> Condition:
    return both_ends("and", kind)


@builder
def when_ending(deed: Condition) -> Condition:
    if not isinstance(deed, At) or deed.role != "end":
        raise Senseless
    return deed


@builder
def zone_change() -> Condition:
    return Count(Spread("boundaries"))


@builder
def move_way(heading: Ways) -> Condition:
    return act("ride", heading) if set(heading.names) & set(RING_WAYS) else At("end", Beyond(START, heading))


@builder
def ride_ring() -> Condition:
    return act("ride", Ways(tuple(RING_WAYS)))


@builder
def same_line(*_: object) -> Condition:
    return SameLine()


@builder
def other_line() -> Condition:
    return Not(SameLine())


@builder
def as_before(aspect: Likeness) -> Condition:
    return AsBefore(aspect)


@builder
def unlike_before(aspect: Likeness) -> Condition:
    return Not(AsBefore(aspect))


@builder
def go_back(*_: object) -> Condition:
    return At("end", Role("previous"))


@builder
def places(*values: object) -> Condition:
    kind = one(Kind, values)
    return Places(one(Tokens, values) or Tokens(kind.text if kind else None), plain(one(Test, values) or ANYWHERE))


@builder
def share_station() -> Condition:
    return At("end", Occupied())


@builder
def overtake() -> Condition:
    return act("pass", Occupied())


@builder
def alphabetical_moves(order: str) -> Condition:
    return At("end", Alphabetical(START, order == "later"))


@builder
def first(what: Literal["turn", "move"]) -> Condition:
    return First(what)


@builder
def previously(deed: Condition) -> Condition:
    if deed.reads & {"tokens", "pawns", "die", "previous", "placing", "turn", "mover"}:
        raise Senseless
    return Previously(deed)


@builder
def rides_line_of(station: Test = PAWN) -> Condition:
    return RidesLineOf(plain(station))


@builder
def leave_for(start: Test, end: Test) -> Condition:
    return Qualified((at("start", start), at("end", end)))


@builder
def stay_there() -> Condition:
    return Not(act("enter", Lacks(There())))


@builder
def ride_through(lines: Lines, region: Test) -> Condition:
    return act("ride", lines, region)


@builder
def anywhere_but(test: Test) -> Condition:
    return at("end", all_but(test))


@builder
def passes_none(kind: Test) -> Condition:
    return Not(act("pass", kind))


@builder
def some_step(heading: Ways) -> Condition:
    return SomeStep(act("ride", heading))


@builder
def stops_at(test: Test) -> Condition:
    return StopsSomewhere("end", ANYWHERE) if test == ANYWHERE else at("end", test)
