"""Kinds of station, lines, directions and tokens."""

from __future__ import annotations

from string import ascii_lowercase

from mcref.rulebook.english.meanings.counting import BARE
from mcref.rulebook.english.meanings.registry import builder, map_builder
from mcref.rulebook.english.setting import Setting
from mcref.rulebook.english.values import (
    Among,
    Area,
    AsDestination,
    Aspect,
    EachLine,
    EachOf,
    Facing,
    Implied,
    Kind,
    Label,
    Letter,
    Mark,
    MerelyPassed,
    OneAlready,
    Senseless,
    SuchOne,
    Text,
    There,
    Zone,
    one,
    the,
)
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.amounts import SOME, Amount
from mcref.rulebook.tree.base import Test
from mcref.rulebook.tree.choices import AXES, OPPOSITES, RING_WAYS, Lines, Ways
from mcref.rulebook.tree.logic import AllOf, AnyOf, Lacks
from mcref.rulebook.tree.names import Alphabetical, Shares, Spelt, Trait
from mcref.rulebook.tree.places import (
    ANYWHERE,
    Beyond,
    EndOf,
    Feature,
    InZone,
    Named,
    Nearer,
    NextTo,
    OnLine,
    Role,
    Within,
    ZoneBeyond,
    ZoneNumbered,
    ZonesApart,
)
from mcref.rulebook.tree.situation import Bears, Occupied, OnPreviousRoute, Tokens

START = Role("start")
IMPLIED = Implied("start")


def plain(test: Test) -> Test:
    return test.test if isinstance(test, Area) else test


@builder
def all_of(*tests: Test) -> Test:
    return logic.all_of(map(plain, tests)) if tests else ANYWHERE


@builder
def compound(adjective: Test, head: Test) -> Test:
    if isinstance(adjective, OnLine) and head == Feature("terminus"):
        return EndOf(adjective.lines)
    return all_of(adjective, head)


@builder
def end_of(lines: Lines) -> Test:
    return EndOf(Lines(lines.names, lines.others))


@builder
def ring_and(side: str) -> Test:
    return Area(logic.any_of([Feature("ring"), Feature(side)]))


@builder
def ring_ways() -> Ways:
    return Ways(tuple(RING_WAYS))


@builder
def zone_numbered(given: Amount) -> Test:
    if given.compare in ("differs", "within", "not within") or isinstance(given, Among):
        raise Senseless
    return ZoneNumbered(given.but(compare=given.compare.replace(BARE, "exactly")))


@builder
def from_to_way(origin: Ways, heading: Ways) -> Ways:
    if from_the(origin) != heading:
        raise Senseless
    return heading


@builder
def spelt_at(*values: object) -> Test:
    return spelt(the(Aspect, values).text, the(Test, values))


@builder
def word_at(which: Aspect, test: Test) -> Test:
    return the(Spelt, (test,)).but(part=which.text, whole_words=True)


@builder
def beyond_both(one_way: Ways, another: Ways, other: Test) -> Test:
    return all_of(beyond(one_way, other), beyond(another, other))


@builder
def none_of_them(*tests: Test) -> Test:
    return lacks(any_of(*tests))


@builder
def but_not(place: Test, excepted: Test) -> Test:
    return all_of(place, lacks(excepted))


@builder
def initial(letter: Text) -> Test:
    return Spelt("first", (letter.text,))


@builder
def alphabetically_between(first: Test, last: Test) -> Test:
    return all_of(alphabetical("later", first), alphabetical("earlier", last))


@builder
def merely_passed() -> Test:
    """Of a token's station: neither end of the route."""
    return MerelyPassed()


@builder
def zones_apart(distance: Amount, other: Test = START) -> Test:
    if not isinstance(distance.value, int) or isinstance(distance, Among):
        raise Senseless
    return ZonesApart(one_station(other), distance.but(compare=distance.compare.replace(BARE, "exactly")))


@builder
def zones_within(most: int, other: Test) -> Test:
    return zones_apart(Amount("at most", most), other)


@builder
def next_zone(other: Test = START) -> Test:
    return zones_apart(Amount("exactly", 1), other)


@builder
def as_destination() -> Test:
    return AsDestination()


@builder
def outside_it() -> Test:
    return Lacks(There())


@builder
def where_one_is() -> Test:
    return OneAlready()


@builder
def initial_order(order: str, other: Test = START) -> Test:
    return Alphabetical(one_station(other), order == "later", by_initial=True)


@builder
def such_one() -> Test:
    return SuchOne()


@builder
def on_last_route(kind: Test = ANYWHERE) -> Test:
    return all_of(kind, OnPreviousRoute())


@builder
def previous_zone() -> Test:
    return same("zone", Role("previous"))


@builder
def with_others(aspect: str) -> Test:
    return same(aspect, Occupied())


@map_builder
def first_zone(setting: Setting) -> Test:
    return Area(_some_zones(setting.network.zones[:1]))


def one_station(test: Test) -> Test:
    if not isinstance(test, Role | There) and not (isinstance(test, Named) and len(test.names) == 1):
        raise Senseless
    return test


@builder
def any_of(*tests: Test) -> Test:
    joined = logic.any_of(map(plain, tests))
    return Area(joined) if all(isinstance(test, Area) for test in tests) else joined


@builder
def any_spelling(*tests: Test) -> Test:
    """In `the word "hill" or "park"`, both are words."""
    wholeness = [test.whole_words for test in tests if isinstance(test, Spelt) and len(test.texts[0]) > 1]
    if wholeness[:1] == [True] and not all(wholeness):
        raise Senseless
    return any_of(*tests)


@builder
def each_of(*tests: Test) -> Test:
    return any_of(*tests) if all(isinstance(test, Area) for test in tests) else EachOf(tests)


@builder
def both_of(*tests: Test) -> Test:
    return EachOf(tests, True)


@builder
def lacks(test: Test) -> Test:
    return Area(logic.lacks(test.test)) if isinstance(test, Area) else logic.lacks(test)


@builder
def feature(name: str) -> Test:
    return Feature(name.replace(" ", "-"))


@builder
def area(test: Test) -> Test:
    return Area(test)


@builder
def area_feature(name: str) -> Test:
    return Area(Feature(name))


@builder
def role(name: str, *_: object) -> Test:
    return Role(name)


@builder
def elsewhere() -> Test:
    return ANYWHERE


@builder
def there() -> Test:
    return There()


@map_builder
def goal(setting: Setting) -> Test:
    if setting.goal is None:
        raise Senseless
    return Named((setting.goal,))


@builder
def zones(*named: Zone) -> Test:
    return InZone(tuple(dict.fromkeys(zone.text for zone in named)))


@map_builder
def zone_range(setting: Setting, first: Zone, last: Zone) -> Test:
    order = setting.network.zones
    return _some_zones(order[order.index(first.text) : order.index(last.text) + 1])


@map_builder
def zones_from(setting: Setting, way: str, zone: Zone) -> Test:
    order, index = setting.network.zones, setting.network.zones.index(zone.text)
    if way == "past":
        return Area(Lacks(InZone(order[: index + 1])))
    return _some_zones(order[index:] if way == "out" else order[: index + 1])


@map_builder
def zone_parity(setting: Setting, parity: str) -> Test:
    return _some_zones(
        tuple(zone for zone in setting.network.zones if zone.isdecimal() and int(zone) % 2 == int(parity))
    )


def _some_zones(names: tuple[str, ...]) -> Test:
    if not names:
        raise Senseless
    return InZone(names)


@builder
def zone_beyond(way: str, other: Test = START) -> Test:
    return ZoneBeyond(one_station(other), way == "higher")


@builder
def same(aspect: str, other: Test = IMPLIED) -> Test:
    return Area(Shares(other, aspect, aspect)) if aspect != "line" else Shares(other, aspect, aspect)


@builder
def unlike(aspect: str, other: Test = IMPLIED) -> Test:
    return Lacks(Shares(other, aspect, aspect))


@builder
def other_bank(other: Test = IMPLIED) -> Test:
    return unlike("bank", other)


@builder
def on_line(lines: Lines) -> Test:
    return OnLine(Lines(lines.names, lines.others))


@builder
def off_line(lines: Lines) -> Test:
    return Lacks(on_line(lines))


@builder
def beyond(way: str | Ways, other: Test = START) -> Test:
    heading = Ways((way,)) if isinstance(way, str) else way
    if set(heading.names) & set(RING_WAYS):
        raise Senseless
    return Beyond(one_station(other), heading)


@builder
def next_to(test: Test = START) -> Test:
    return NextTo(plain(test))


@builder
def within(stops: int, test: Test) -> Test:
    return Within(stops, plain(test))


@builder
def apart(distance: Amount, test: Test) -> Test:
    if not isinstance(distance.value, int) or distance.compare in ("odd", "even"):
        raise Senseless
    span = distance.but(compare=distance.compare.replace(BARE, "exactly")).span_at(distance.value)
    if span[:2] == (1, 1):
        return next_to(test)
    parts = [Lacks(within(span.least - 1, test))] if span.least > 0 else []
    if span.most is not None and span.most < 0:
        raise Senseless
    return all_of(*parts, *([] if span.most is None else [within(span.most, test)]))


@builder
def direct() -> Mark:
    return Mark("direct")


@builder
def nearer(target: Named, *rest: object) -> Nearer:
    return Nearer(target.names[0], False, Mark("direct") in rest)


@builder
def further(target: Named, *rest: object) -> Test:
    return nearer(target, *rest).but(further=True)


# Names


@builder
def trait(name: str) -> Test:
    return Trait(name.replace(" ", "-"))


@builder
def text(spelling: Text) -> Test:
    return Spelt("any", (spelling.text,))


@builder
def word(*words: Text) -> Test:
    return Spelt("any", tuple(dict.fromkeys(each.text for each in words)), True)


@builder
def double(letter: Text) -> Test:
    return Spelt("any", (letter.text * 2,))


@builder
def saint() -> Test:
    return Spelt("any", ("saint",), True)


@builder
def compass_words() -> Test:
    return Spelt("any", ("north", "south", "east", "west"))


@builder
def letter_range(first: Text, last: Text) -> Test:
    if not 0 < ord(last.text) - ord(first.text) < len(ascii_lowercase) + 7:
        raise Senseless
    return Spelt("any", tuple(map(chr, range(ord(first.text), ord(last.text) + 1))))


@builder
def half_alphabet(half: str) -> Test:
    return Spelt("first", tuple(ascii_lowercase[:13] if half == "first" else ascii_lowercase[13:]))


@builder
def spelt(part: str, test: Test) -> Test:
    """A spelling moved to the first or last part of the name."""
    match test:
        case Spelt() if part != "second" or (not test.whole_words and max(map(len, test.texts)) == 1):
            return test.but(part=part)
        case Trait():
            return Trait(test.name.replace("any", part))
        case Shares():
            return test.but(mine=part, theirs=part if test.theirs == SAME else test.theirs)
        case Lacks():
            return Lacks(spelt(part, test.test))
        case AllOf() | AnyOf():
            return logic.any_of(spelt(part, each) for each in test.tests)
    raise Senseless


SAME = "same"  # `the same letter`, until a verb says which


@builder
def same_letter(other: Test = IMPLIED) -> Test:
    return Shares(other, "any", SAME)


@builder
def other_letter(other: Test = IMPLIED) -> Test:
    return Lacks(same_letter(other))


@builder
def aspect(name: str) -> Aspect:
    return Aspect(name)


@builder
def letter(*values: object) -> Letter:
    return Letter(the(Aspect, values).text, the(Test, values))


@builder
def that_letter(which: Letter) -> Test:
    return Shares(which.of, "any", which.part)


@builder
def letter_of_it(part: str, other: Test) -> Test:
    return Shares(other, "any", part)


@builder
def some_letter(other: Test) -> Test:
    return Shares(other, "any", "any")


@builder
def shares(what: Aspect | str, other: Test = IMPLIED) -> Test:
    name = what if isinstance(what, str) else what.text
    return Shares(other, name, name)


@builder
def shares_no(what: Aspect | str, other: Test = IMPLIED) -> Test:
    return Lacks(shares(what, other))


@builder
def alphabetical(order: str, other: Test = START) -> Test:
    return Alphabetical(one_station(other), order == "later")


# Lines and ways


@builder
def any_lines(*groups: Lines) -> Lines:
    if any(group.others for group in groups):
        raise Senseless
    kind = EachLine if any(isinstance(group, EachLine) for group in groups) else Lines
    return kind(tuple(dict.fromkeys(name for group in groups for name in group.names)))


@builder
def each_line(*groups: Lines) -> Lines:
    return EachLine(any_lines(*groups).names)


@builder
def both_lines(*groups: Lines) -> Lines:
    return EachLine(any_lines(*groups).names, insisted=True)


@builder
def others(choice: Lines | Ways) -> Lines | Ways:
    if isinstance(choice, Lines):
        return Lines(choice.names, not choice.others)
    if set(choice.names) < set(RING_WAYS) and not choice.others:
        # The other way round the ring: a step off it goes neither way.
        return Ways(tuple(set(RING_WAYS) - set(choice.names)))
    return Ways(choice.names, not choice.others)


@builder
def way(*points: str) -> Ways:
    return Ways(("-".join(points),))


@builder
def ways(*choices: Ways) -> Ways:
    names = tuple(dict.fromkeys(name for choice in choices for name in choice.names))
    # Every move goes a little north or south, so `north or south` must mean mainly so.
    return Ways(next(((axis,) for axis, ends in AXES.items() if set(names) == set(ends)), names))


@builder
def from_the(origin: Ways) -> Ways:
    if set(origin.names) & set(RING_WAYS):
        raise Senseless
    turned = (name if name in AXES else "-".join(OPPOSITES[p] for p in name.split("-")) for name in origin.names)
    return Ways(tuple(turned))


# Tokens and pawns


@builder
def face(name: str) -> Label:
    return Label(name)


@builder
def facing(*values: Ways | Label | int) -> Facing:
    names = (v.names[0] if isinstance(v, Ways) else v.text if isinstance(v, Label) else str(v) for v in values)
    return Facing(tuple(dict.fromkeys(names)))


@builder
def facing_other(*values: Ways | Label | int) -> Facing:
    return facing(*values).but(others=True)


@builder
def tokens(*values: object) -> Tokens:
    turned = one(Facing, values) or Facing(())
    kind = " ".join(value.text for value in values if isinstance(value, Kind))
    return Tokens(kind or None, turned.facings, turned.others)


@builder
def bears(*values: object) -> Test:
    how_many = one(Amount, values) or SOME
    if how_many.compare == "differs" or not isinstance(how_many.value, int):
        raise Senseless
    return Bears(
        one(Tokens, values) or tokens(*values), how_many.but(compare=how_many.compare.replace(BARE, "at least"))
    )


@builder
def bears_no(kind: Kind) -> Test:
    return Lacks(bears(kind))


@builder
def occupied() -> Test:
    return Occupied()


@builder
def vacant() -> Test:
    return Lacks(Occupied())
