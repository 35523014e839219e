"""What a move does."""

from typing import cast

from mcref.chancery.language.meanings.counting import count, with_bare_number
from mcref.chancery.language.meanings.lines import others
from mcref.chancery.language.meanings.stations import PAWN, START, both_of, goal, lacks, plain
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import (
    BARE,
    Area,
    Compare,
    Departs,
    EachDeed,
    EachLine,
    EachOf,
    EveryOne,
    Kind,
    Leaves,
    Qualified,
    Senseless,
    StopsSomewhere,
    T,
    Verb,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, ActKind, At, Count, Crossing, RidesLineOf
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Either, Lacks, Not
from mcref.chancery.rules.node import BOARD_READS, Condition, RoleName, Test
from mcref.chancery.rules.spelling import Shares
from mcref.chancery.rules.stations import (
    ANYWHERE,
    RING_WAYS,
    Beyond,
    Feature,
    Lines,
    Named,
    Nearer,
    OnLine,
    Ways,
    Within,
)
from mcref.chancery.rules.table import Occupied, Places, Previously, Tokens

MOVE = At("end", ANYWHERE)


def either(*deeds: Condition) -> Condition:
    if MOVE in deeds[:-1]:
        # `Ride or cross the Circle line`: the first verb has lost its object.
        raise Senseless
    return logic.either(deeds)


def all_hold(*deeds: Condition) -> Condition:
    return logic.all_hold(deeds)


def reverse(*parts: object) -> tuple[object, ...]:
    return parts[::-1]


def win(setting: Setting) -> Condition:
    return At("end", goal(setting))


def at(role: RoleName, test: Test) -> Condition:
    return At(role, plain(test))


def be_somewhere(test: Test) -> Condition:
    """`Be` is too loose for most places, but plain of distances: `be within two stops of a pawn`."""
    if not any(test.find(Within)) and not isinstance(test, Nearer):
        raise Senseless
    return At("end", test)


def both_ends(joined: str, test: Test) -> Condition:
    """`In the same zone` is said of the end alone."""
    if "start" in test.reads:
        return at("end", test)
    return (all_hold if joined == "and" else either)(at("start", test), at("end", test))


def leave(test: Test) -> Condition:
    if not isinstance(test, Area):
        return Departs("start", test)
    gone = Leaves(test.test)
    return gone if "start" in test.reads else all_hold(at("start", test), gone)


def act(
    kind: ActKind,
    where: Test | None = None,
    lines: Lines | None = None,
    ways: Ways | None = None,
    amount: Amount | None = None,
) -> Condition:
    what = Act(kind, None if where is None or where == ANYWHERE else plain(where), lines, ways)
    return count(Act("ride") if what == Act("enter") and amount else what, amount or SOME)


def act_on(kind: ActKind, what: Test | Lines | Ways) -> Condition:
    if isinstance(what, Test):
        return act(kind, what)
    return act(kind, lines=what) if isinstance(what, Lines) else act(kind, ways=what)


def use(what: Test | Lines) -> Condition:
    return act_on("ride" if isinstance(what, Lines) else "enter", what)


def done_to(verb: Verb, test: Test) -> Condition:
    return at(verb.text, test) if verb.text in ("start", "end") else act(verb.text, test)


def each_verb(test: Test, amount: Amount | None, *verbs: Verb) -> Condition:
    names = [verb.text for verb in verbs]
    if "enter" in names or {"end", "pass"} <= set(names):
        names = ["enter", *(name for name in names if name not in ("enter", "end", "pass"))]
    if amount:
        if names != ["enter"]:
            raise Senseless
        return act("enter", test, amount=amount)
    return either(*(done_to(Verb(name), test) for name in dict.fromkeys(names)))


def go_into(test: Test) -> Condition:
    """`Go south of the river` is about the whole route. `Go north of your start` can only be about its end."""
    if isinstance(test, OnLine):
        return use(test.lines)
    if isinstance(test, Shares) and test.mine == "line":
        raise Senseless
    if test == Feature("ring"):
        return ride_ring()
    return at("end", test) if "start" in test.reads else act("enter", test)


def move_into(test: Test) -> Condition:
    return go_into(test) if isinstance(test, OnLine) else at("end", test)


def avoid(what: Test | Lines) -> Condition:
    return Not(use(severally(what)))


def severally(what: T) -> T:
    """`Both Bank and Oval are closed` closes each, where `do not pass both` allows one."""
    if isinstance(what, EveryOne):
        return cast(T, what.test)
    return cast(T, what.but(insisted=False)) if isinstance(what, EachOf | EachLine) else what


def stay(what: Test | Lines) -> Condition:
    if isinstance(what, Lines | OnLine):
        return Not(act_on("ride", others(what if isinstance(what, Lines) else what.lines)))
    if isinstance(what, Lacks) and isinstance(what.test, OnLine):
        return avoid(what.test.lines)
    if isinstance(what, Named | Nearer) or any(what.find(Within)) or (isinstance(what, Shares) and what.mine == "line"):
        raise Senseless
    return Not(act("enter", lacks(what)))


def stick(what: Test | Lines) -> Condition:
    return stay(what) if isinstance(what, Lines | Area) else At("end", what)


def keep_apart(gap: Amount) -> Condition:
    if not isinstance(gap.value, int) or gap.compare not in (BARE, "at least", "more than"):
        raise Senseless
    return At("end", Lacks(Within(gap.value + (gap.compare == "more than"), Occupied())))


def cross(lines: Lines) -> Condition:
    if lines.others:
        raise Senseless
    crossings = tuple(Count(Crossing(name)) for name in lines.names)
    if isinstance(lines, EachLine):
        return all_hold(*crossings) if lines.insisted else EachDeed(crossings)
    return either(*crossings)


def each_line_verb(lines: Lines, *verbs: Verb) -> Condition:
    return either(*(cross(lines) if verb.text == "cross" else act(verb.text, lines=lines) for verb in verbs))


def change_off(lines: Lines) -> Condition:
    return Count(Act("change", off=lines))


def change_between(off: Lines, onto: Lines) -> Condition:
    return Count(Act("change", lines=onto, off=off))


def includes(how_many: Amount, kind: Test) -> Condition:
    if kind == ANYWHERE:
        raise Senseless
    return act("pass", kind, amount=how_many)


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


def there_and_back(deed: Condition) -> Condition:
    return the(Count, (deed,)).but(amount=Amount("at least", 2))


def limit_last(deed: Condition, comparison: Compare) -> Condition:
    return with_bare_number(comparison.text, deed)


def on_the_way(deed: Condition) -> Condition:
    """`Avoid Bank on your way` does not stop anyone from ending there."""
    return deed.transformed(lambda it: it.but(kind="pass") if isinstance(it, Act) and it.kind == "enter" else it)


def when_ending(deed: Condition) -> Condition:
    if not isinstance(deed, At) or deed.role != "end":
        raise Senseless
    return deed


def move_way(heading: Ways) -> Condition:
    return act("ride", ways=heading) if set(heading.names) & set(RING_WAYS) else At("end", Beyond(START, heading))


def ride_ring() -> Condition:
    return act("ride", ways=Ways(tuple(RING_WAYS)))


def places(what: Tokens | Kind | None, where: Test = ANYWHERE) -> Condition:
    return Places(what if isinstance(what, Tokens) else Tokens(what.text if what else None), plain(where))


def of_the_map_alone(deed: Condition) -> Condition:
    if deed.reads & BOARD_READS:
        raise Senseless
    return deed


def previously(deed: Condition) -> Condition:
    return Previously(of_the_map_alone(deed))


def rides_line_of(station: Test = PAWN) -> Condition:
    return RidesLineOf(plain(station))


def leave_for(start: Test, end: Test) -> Condition:
    return Qualified((at("start", start), at("end", end)))


def stops_at(test: Test) -> Condition:
    return StopsSomewhere("end", ANYWHERE) if test == ANYWHERE else at("end", test)
