"""What a move does, and the adjuncts that narrow it."""

from __future__ import annotations

from mcref.rulebook.english.meanings import stations
from mcref.rulebook.english.meanings.counting import BARE, count, with_bare_number
from mcref.rulebook.english.meanings.registry import builder, map_builder
from mcref.rulebook.english.meanings.stations import START, lacks, others, plain
from mcref.rulebook.english.setting import Setting
from mcref.rulebook.english.values import (
    Area,
    Compare,
    Distance,
    DoIt,
    EachDeed,
    EachLine,
    Facing,
    Given,
    Kind,
    Mark,
    Qualified,
    Senseless,
    Source,
    There,
    ThisMove,
    Verb,
    Where,
    one,
    the,
)
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.acts import Act, At, Count, Crossing, SameLine, Spread
from mcref.rulebook.tree.amounts import SOME, Amount
from mcref.rulebook.tree.base import Condition, Test
from mcref.rulebook.tree.choices import RING_WAYS, Lines, Ways
from mcref.rulebook.tree.logic import Either, If, Lacks, Not
from mcref.rulebook.tree.names import Alphabetical, Shares
from mcref.rulebook.tree.places import ANYWHERE, Beyond, Feature, Named, Nearer, OnLine, Role, Within
from mcref.rulebook.tree.situation import AsBefore, First, Occupied, Places, Previously, Rolls, Tokens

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
    return At("end", stations.goal(setting))


@builder
def at(role: str, test: Test) -> Condition:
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
    gone = At("end", logic.lacks(test.test))
    return gone if "start" in test.reads else all_hold(at("start", test), gone)


@builder
def act(kind: str, *values: object) -> Condition:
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


def done_to(name: str, test: Test) -> Condition:
    return at(name, test) if name in ("start", "end") else act(name, test)


@builder
def each_verb(*values: object) -> Condition:
    names = [value.text for value in values if isinstance(value, Verb)]
    if "enter" in names or {"end", "pass"} <= set(names):
        names = ["enter", *(name for name in names if name not in ("enter", "end", "pass"))]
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
    return Not(act("ride" if isinstance(what, Lines) else "enter", what))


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
    parts = the(Either, (deed,)).parts
    return all_hold(deed, Not(all_hold(*parts)))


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
def for_stops(distance: Amount) -> Distance:
    return Distance(distance)


@builder
def by_whom(who: Given) -> Condition:
    return who.condition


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
def stepwise() -> Mark:
    return Mark("stepwise")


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
def as_before(aspect: str) -> Condition:
    return AsBefore(aspect)


@builder
def unlike_before(aspect: str) -> Condition:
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
def first(what: str) -> Condition:
    return First(what)


# Adjuncts


@builder
def where(test: Test) -> Where:
    return Where(plain(test))


@builder
def source(test: Test) -> Source:
    return Source(plain(test))


@builder
def approach(test: Test) -> Source:
    return Source(plain(test), near=True)


@builder
def without_changes() -> Condition:
    return Not(act("change"))


@builder
def running() -> Mark:
    return Mark("running")


@builder
def last_time() -> Mark:
    return Mark("last time")


@builder
def throughout() -> Mark:
    return Mark("throughout")


@builder
def on_ring() -> Mark:
    return Mark("ring")


def slot_for(deed: Condition, adjunct: object) -> tuple[str, object] | None:
    """The empty field of the deed's act or placing that an adjunct fills, and with what."""
    if isinstance(deed, Places):
        if isinstance(adjunct, Where | There) and deed.where == ANYWHERE:
            return "where", adjunct.test if isinstance(adjunct, Where) else adjunct
        return None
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


def filled(deed: Condition, field: str, value: object) -> Condition:
    return deed.but(what=deed.what.but(**{field: value})) if isinstance(deed, Count) else deed.but(**{field: value})


@builder
def attach(deed: Condition, adjunct: object) -> Condition:
    if isinstance(deed, DoIt):
        return DoIt((*deed.adjuncts, adjunct))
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
        if isinstance(deed.what, Act) and deed.what.kind == "ride":
            if deed.what.lines is None or deed.what != Act("ride", lines=deed.what.lines):
                raise Senseless
            return count(deed.what.but(kind="board"), adjunct)
        return count(deed.what, adjunct)
    if isinstance(adjunct, Facing) and isinstance(deed, Places) and not deed.tokens.facings:
        return deed.but(tokens=deed.tokens.but(facings=adjunct.facings, others=adjunct.others))
    if isinstance(adjunct, Where) and isinstance(deed, At) and deed != MOVE and not isinstance(deed.test, Named):
        return Qualified((deed, deed.but(test=adjunct.test)))
    if (heading := heading_of(deed)) and isinstance(adjunct, Lines):
        return act("ride", heading, adjunct)
    if isinstance(deed, Rolls) and isinstance(adjunct, At):
        # `Roll a three to stop inside the ring` gives a purpose, not a destination.
        raise Senseless
    extra = beside(deed, adjunct)
    return extra if deed == MOVE else Qualified((*(deed.parts if isinstance(deed, Qualified) else (deed,)), extra))


def _says_nothing(adjunct: object) -> bool:
    return isinstance(adjunct, Source) and adjunct.test == START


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
            return move_way(adjunct) if isinstance(adjunct, Ways) else act("ride", adjunct)
    elif isinstance(head, At) and isinstance(adjunct, Lines | Ways):
        return act("arrive" if head.role == "end" else "depart", adjunct)
    raise Senseless


def _marked(deed: Condition, mark: str) -> Condition:
    if mark == "last time":
        return previously(deed)
    if mark == "running":
        # The last destination is this move's start, and that holds of the first move too.
        again = (
            At("start", deed.test)
            if isinstance(deed, At) and deed.role == "end" and "start" not in deed.reads
            else None
        )
        return all_hold(deed, again or previously(deed))
    if mark in ("stepwise", "throughout") and (heading := heading_of(deed)):
        deed = act("ride", heading)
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


@builder
def previously(deed: Condition) -> Condition:
    if deed.reads & {"tokens", "pawns", "die", "previous", "placing", "turn", "mover"}:
        raise Senseless
    return Previously(deed)


def limited(deed: Condition) -> Condition:
    """What `only` makes of a deed: a limit on its number, or else a ban on doing it otherwise."""
    match deed:
        case Qualified(parts=(*given, last)):
            return If(logic.all_hold(given), last if _is_circumstance(last) else limited(last))
        case Count(amount=Amount(compare="bare" | "exactly" | "at most" as comparison)) if deed.amount != SOME:
            return deed.but(amount=deed.amount.but(compare=comparison.replace(BARE, "at most")))
        case Count(what=Act() as what) if deed.amount == SOME:
            fields = [field for field in ("source", "ways", "lines", "where") if getattr(what, field)]
            if what.kind in ("change", "board") and what.where:
                fields = ["where"]
            elif len(fields) > 1 and what.kind not in ("pass", "enter", "midway") and "ring" not in what.reads:
                raise Senseless
            if what.kind in ("arrive", "depart") and fields:
                return deed
            if fields:
                return Not(filled(deed, fields[0], opposite(getattr(what, fields[0]))))
        case Count(what=Act() | Spread() | Crossing()) if deed.amount != SOME:
            return deed
        case Places(tokens=Tokens(facings=facings)) if facings and deed.where == ANYWHERE:
            return Not(deed.but(tokens=deed.tokens.but(others=not deed.tokens.others)))
        case Places() if deed.where != ANYWHERE:
            return Not(deed.but(where=logic.lacks(deed.where)))
        case At() | SameLine() | AsBefore() if deed != MOVE:
            return deed
        case Either() if all(isinstance(part, At) for part in deed.parts):
            return deed
    if isinstance(deed, Rolls | First):
        return deed
    raise Senseless


def _is_circumstance(condition: Condition) -> bool:
    """Beside a deed, `only via Bank` and `only without changing` require the thing itself."""
    if isinstance(condition, Count) and isinstance(condition.what, Act) and condition.amount == SOME:
        return condition.what.kind in ("pass", "river", "change")
    return isinstance(condition, Not | Places)


def opposite(value: object) -> object:
    if isinstance(value, Lines | Ways):
        return others(value)
    if isinstance(value, Test):
        return logic.lacks(value)
    raise Senseless
