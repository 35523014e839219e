"""Numbers, amounts and the things that are counted."""

from mcref.chancery.language.meanings.registry import Values, builder
from mcref.chancery.language.values import (
    BARE,
    DIFFERS,
    NOT_WITHIN,
    Among,
    Compare,
    Measure,
    Only,
    Senseless,
    Text,
    Unitless,
    one,
    the,
)
from mcref.chancery.rules.acts import Act, ActKind, Count, Counted, Legs, Returns, Spread, Spreading
from mcref.chancery.rules.amounts import Amount, Comparison, Quantity
from mcref.chancery.rules.board import DIE_FACES
from mcref.chancery.rules.logic import Lacks, Not, any_of, either
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Measured
from mcref.chancery.rules.stations import Lines, Role, Ways
from mcref.chancery.rules.table import Rolls

PREVIOUS_STOPS = Quantity("stops", "previous")


@builder
def number(digits: str) -> int:
    return int(digits)


@builder
def compare(comparison: Comparison) -> Compare:
    return Compare(comparison)


@builder
def compared(*values: object) -> Values:
    comparison, rest = the(Compare, values).text, [value for value in values if not isinstance(value, Compare)]
    is_only = str(comparison) == "only"
    made, *counted = amount("at most" if is_only else comparison, *rest)
    return Only(*the(Amount, (made,)).values) if is_only else made, *counted


@builder
def amount(comparison: Comparison, *values: object) -> Values:
    """The amount, and after it whatever was counted."""
    numbers = [value for value in values if isinstance(value, int)]
    against = one(Quantity, values)
    rest = [value for value in dict.fromkeys(values) if not isinstance(value, int | Quantity)]
    if not numbers and against is None and comparison not in ("odd", "even"):
        # `More letters than your start`: the station is measured in the same unit.
        reference = rest.pop() if rest and isinstance(rest[-1], Test) else Role("start")
        if not isinstance(reference, Role) or any(not isinstance(value, Measure) for value in rest):
            raise Senseless
        against = Quantity(rest[0].text if rest and isinstance(rest[0], Measure) else "", reference.role)
    if str(comparison) == "or" and numbers != [numbers[0], numbers[0] + 1]:
        return Among("exactly", numbers=tuple(numbers)), *rest
    if comparison in ("between", "or"):
        if numbers[0] >= numbers[1]:
            raise Senseless
        return Amount("between", *numbers), *rest
    if comparison == "within":
        if against is None:
            reference = rest.pop()
            if not isinstance(reference, Role):
                raise Senseless
            against = Quantity(the(Measure, values).text, reference.role)
        return Amount("within", against, numbers[0]), *rest
    return Amount(comparison, against or (numbers[0] if numbers else 0)), *rest


@builder
def several(*values: object) -> Values:
    return Amount("at least", 2), *values


@builder
def bracketed(*values: object) -> Values:
    """`More than two but fewer than seven`."""
    comparisons = [value.text for value in values if isinstance(value, Compare)]
    numbers = [value for value in values if isinstance(value, int)]
    spans = [Amount(comparison).span_at(number) for comparison, number in zip(comparisons, numbers, strict=True)]
    tops = [span.most for span in spans if span.most is not None]
    if len(tops) != 1:
        raise Senseless
    rest = (value for value in values if not isinstance(value, Compare | int))
    return amount("between", max(span.least for span in spans), tops[0], *rest)


@builder
def none_of(*values: object) -> Values:
    return Amount("at most", 0), *values


@builder
def unitless(given: Amount) -> Condition:
    return Unitless(given)


@builder
def exactly_one(*values: object) -> Values:
    return Amount("exactly", 1), *values


@builder
def multiplied(*values: object) -> Quantity:
    return the(Quantity, values).but(times=one(int, values) or 2)


@builder
def shifted(way: str, *values: object) -> Quantity:
    return the(Quantity, values).but(plus=the(int, values) * (1 if way == "up" else -1))


@builder
def repeat_length() -> Condition:
    return travel(PREVIOUS_STOPS)


@builder
def die_amount() -> Amount:
    return Amount("exactly", Quantity("die"))


_MIRRORED: dict[Comparison, Comparison] = {"at most": "at least", "more than": "fewer than"}
_MIRRORED |= {mirrored: comparison for comparison, mirrored in _MIRRORED.items()}


@builder
def offset(way: str, *values: object) -> Amount:
    """`At most two stops further than X` is at most X plus two."""
    comparison, by = (one(Compare, values) or Compare("exactly")).text, the(int, values)
    if way == "down":
        comparison, by = _MIRRORED.get(comparison, comparison), -by
    return Amount(comparison, the(Quantity, values).but(plus=by))


@builder
def longer_by(way: str, *values: object) -> Test:
    unit = the(Measure, values)
    return measured(unit, offset(way, *values, Quantity(unit.text, the(Role, values).role)))


@builder
def lengths_differ(*values: object) -> Test:
    comparison, by = (one(Compare, values) or Compare("exactly")).text, the(int, values)
    if one(Test, values) not in (None, Role("start")):
        raise Senseless
    if comparison != "exactly":
        return measured(Measure("letters"), *differs_by(Compare(comparison), by, Quantity("letters")))
    return any_of(Measured("letters", Amount("exactly", Quantity("letters", plus=gap))) for gap in (by, -by))


@builder
def word_length(comparison: Compare, number: int, unit: Measure) -> Amount:
    if unit.text != "letters":
        raise Senseless
    return Amount(comparison.text, number)


@builder
def other_rolls(roll: Rolls) -> Rolls:
    return rolls(*(face for face in DIE_FACES if face not in roll.faces))


@builder
def that_far(distance: Quantity, comparison: Compare | None = None) -> Condition:
    return travel(Amount(comparison.text if comparison else "exactly", distance))


@builder
def lone_figure(*values: object) -> Condition:
    return Unitless(the(Amount, compared(*values)))


@builder
def same_length() -> Amount:
    return Amount("exactly", PREVIOUS_STOPS)


@builder
def differs_by(*values: object) -> Values:
    """`differ from X by more than 3` is the opposite of being within 3 of it."""
    comparison, leeway, against = the(Compare, values).text, the(int, values), the(Quantity, values)
    leeway -= comparison in ("at least", "fewer than")
    if comparison == "exactly" or leeway < 0:
        raise Senseless
    return (Amount(NOT_WITHIN if comparison in ("more than", "at least") else "within", against, leeway),)


@builder
def quantity(*values: object) -> Quantity:
    measured = values[0] if isinstance(values[0], str) else the(Measure, values).text
    if measured in ("die", "stops"):
        return Quantity("die") if measured == "die" else PREVIOUS_STOPS
    return Quantity(measured, the(Role, values).role)


@builder
def measure(name: str) -> Measure:
    return Measure(name)


@builder
def copies(letter: Text) -> Measure:
    return Measure(letter.text)


@builder
def measured(*values: object) -> Test:
    unit, given = the(Measure, values).text, one(Amount, values) or Amount(BARE, the(int, values))
    if isinstance(given, Among):
        return any_of(Measured(unit, Amount("exactly", number)) for number in given.numbers)
    if isinstance(given.value, Quantity) and given.value.measure == "stops":
        raise Senseless
    if isinstance(given.value, Quantity) and not given.value.measure:
        given = given.but(value=given.value.but(measure=unit))
    if given.compare in (DIFFERS, "not within"):
        return Lacks(Measured(unit, _undenied(given)))
    if given.compare == BARE:
        # Five consonants in a row hold four, and three Es hold two; but five letters are not four.
        given = given.but(compare="at least" if len(unit) == 1 or unit.endswith("in a row") else "exactly")
    return Measured(unit, given)


def _undenied(given: Amount) -> Amount:
    return given.but(compare="exactly" if given.compare == DIFFERS else "within")


@builder
def single(unit: Measure) -> Test:
    return measured(unit, 1)


@builder
def multiple(unit: Measure) -> Test:
    return measured(unit, Amount("at least", 2))


@builder
def name_length(comparison: Comparison, *values: object) -> Test:
    unit = one(Measure, values) or Measure("letters")
    return measured(*amount(comparison, unit, *(value for value in values if value != unit)))


@builder
def unit(kind: ActKind) -> Counted:
    return Act(kind)


@builder
def spread(over: Spreading) -> Counted:
    return Spread(over)


@builder
def count(*values: object) -> Condition:
    what, given = the(Counted, values), the(Amount, values)
    if isinstance(given, Among):
        return either(Count(what, Amount("exactly", number)) for number in given.numbers)
    if isinstance(given.value, Quantity) and not given.value.measure:
        raise Senseless
    if isinstance(given.value, Quantity) and given.value.measure == "stops" and what != Act("ride"):
        # `More changes than last time` compares like with like.
        if what != Act("change"):
            raise Senseless
        given = given.but(value=given.value.but(measure="changes"))
    return Not(Count(what, _undenied(given))) if given.compare in (DIFFERS, "not within") else Count(what, given)


@builder
def count_rides(*values: object) -> Condition:
    return count(the(Amount, values), Act("ride", None, one(Lines, values), one(Ways, values)))


@builder
def plain_count(how_many: int, what: Counted) -> Condition:
    return Count(what, Amount(BARE, how_many))


@builder
def travel(distance: Condition | Amount | Quantity) -> Condition:
    if isinstance(distance, Condition):
        return distance
    return count(Act("ride"), distance if isinstance(distance, Amount) else Amount("exactly", distance))


def with_bare_number(comparison: Comparison, counted: object) -> Condition:
    if not isinstance(counted, Count) or counted.amount.compare != BARE:
        raise Senseless
    return counted.but(amount=counted.amount.but(compare=comparison))


@builder
def exceed(counted: Condition) -> Condition:
    return with_bare_number("more than", counted)


@builder
def at_least(counted: Condition) -> Condition:
    return with_bare_number("at least", counted)


@builder
def rolls(*values: int | Amount) -> Rolls:
    faces: set[int] = set()
    for value in values:
        given = Amount("exactly", value) if isinstance(value, int) else value
        if not isinstance(given.value, int) or given.compare == DIFFERS:
            raise Senseless
        faces.update(face for face in DIE_FACES if given.span_at(given.value).holds(face))
    if not faces:
        raise Senseless
    return Rolls(tuple(sorted(faces)))


@builder
def as_many_times(*values: object) -> Values:
    counted = (value for value in values if not isinstance(value, int | Quantity))
    return Amount("exactly", multiplied(*values)), *counted


@builder
def leg(length: Amount) -> Condition:
    if not isinstance(length.value, int) or length.compare not in _MIRRORED:
        raise Senseless
    span = length.span_at(length.value)
    return Count(Legs(span.least - 1, True) if span.most is None else Legs(span.most + 1, False))


@builder
def each_leg(*values: object) -> Condition:
    length = the(Amount, values)
    opposites = {"at most": "more than", "fewer than": "at least", "at least": "fewer than", "more than": "at most"}
    return Not(leg(length.but(compare=opposites.get(length.compare, BARE))))


@builder
def line_again() -> Condition:
    return Count(Returns())


@builder
def count_stops(limit: Amount) -> Condition:
    """`Stay under five stops`."""
    if limit.compare not in ("at most", "fewer than"):
        raise Senseless
    return travel(limit)


@builder
def few_on_lines(most: int, lines: Lines) -> Condition:
    return count_rides(Amount("at most", most), lines)
