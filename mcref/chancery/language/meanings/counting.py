"""Numbers, amounts and the things that are counted."""

from typing import Literal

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
    one,
    the,
)
from mcref.chancery.rules.acts import Act, Count, Counted, Legs
from mcref.chancery.rules.amounts import KINDS_OF_NUMBER, Amount, Comparison, Quantity
from mcref.chancery.rules.board import DIE_FACES
from mcref.chancery.rules.logic import Lacks, Not, any_of, either
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Measured
from mcref.chancery.rules.stations import Lines, Role, Ways
from mcref.chancery.rules.table import Rolls

Values = tuple[object, ...]
_EXACTLY = Compare("exactly")


def number(value: int) -> int:
    return value


def compared(comparison: Compare, *values: object) -> Values:
    is_only = str(comparison.text) == "only"
    made, *counted = amount("at most" if is_only else comparison.text, *values)
    return Only(*the(Amount, (made,)).values) if is_only else made, *counted


def amount(comparison: Comparison, *values: object) -> Values:
    """The amount, and after it whatever was counted."""
    numbers = [value for value in values if isinstance(value, int)]
    against = one(Quantity, values)
    rest = [value for value in dict.fromkeys(values) if not isinstance(value, int | Quantity)]
    if not numbers and against is None and comparison not in KINDS_OF_NUMBER:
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


def multiplied(quantity: Quantity, times: int = 2) -> Quantity:
    return quantity.but(times=times)


def shifted(way: str, quantity: Quantity, by: int) -> Quantity:
    return quantity.but(plus=by if way == "up" else -by)


_MIRRORED: dict[Comparison, Comparison] = {"at most": "at least", "more than": "fewer than"}
_MIRRORED |= {mirrored: comparison for comparison, mirrored in _MIRRORED.items()}


def offset(way: str, by: int, quantity: Quantity, said: Compare = _EXACTLY) -> Amount:
    """`At most two stops further than X` is at most X plus two."""
    return Amount(said.text if way == "up" else _MIRRORED.get(said.text, said.text), shifted(way, quantity, by))


def longer_by(way: str, by: int, unit: Measure, other: Role, said: Compare = _EXACTLY) -> Test:
    return measured(unit, offset(way, by, quantity(unit, other), said))


def quantity(unit: Measure, station: Role) -> Quantity:
    return Quantity(unit.text, station.role)


def lengths_differ(by: int, other: Test | None, said: Compare = _EXACTLY) -> Test:
    if other not in (None, Role("start")):
        raise Senseless
    if said != _EXACTLY:
        return measured(Measure("letters"), differs_by(said, by, Quantity("letters")))
    return any_of(Measured("letters", Amount("exactly", Quantity("letters", plus=gap))) for gap in (by, -by))


def word_length(comparison: Compare, number: int, unit: Measure) -> Amount:
    if unit.text != "letters":
        raise Senseless
    return Amount(comparison.text, number)


def other_rolls(roll: Rolls) -> Rolls:
    return rolls(*(face for face in DIE_FACES if face not in roll.faces))


def that_far(distance: Quantity, comparison: Compare | None = None) -> Condition:
    return travel(Amount(comparison.text if comparison else "exactly", distance))


def differs_by(said: Compare, leeway: int, against: Quantity) -> Amount:
    """`differ from X by more than 3` is the opposite of being within 3 of it."""
    leeway -= said.text in ("at least", "fewer than")
    if said == _EXACTLY or leeway < 0:
        raise Senseless
    return Amount(NOT_WITHIN if said.text in ("more than", "at least") else "within", against, leeway)


def copies(letter: Text) -> Measure:
    return Measure(letter.text)


def measured(measure: Measure, size: Amount | int) -> Test:
    unit, given = measure.text, size if isinstance(size, Amount) else Amount(BARE, size)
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


def name_length(comparison: Comparison, unit: Measure | None, *against: Test | int) -> Test:
    unit = unit or Measure("letters")
    return measured(unit, the(Amount, amount(comparison, unit, *against)))


def count(what: Counted, given: Amount) -> Condition:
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


def count_rides(given: Amount, lines: Lines | None, ways: Ways | None) -> Condition:
    return count(Act("ride", None, lines, ways), given)


def travel(distance: Condition | Amount | Quantity) -> Condition:
    if isinstance(distance, Condition):
        return distance
    return count(Act("ride"), distance if isinstance(distance, Amount) else Amount("exactly", distance))


def with_bare_number(comparison: Comparison, counted: object) -> Condition:
    if not isinstance(counted, Count) or counted.amount.compare != BARE:
        raise Senseless
    return counted.but(amount=counted.amount.but(compare=comparison))


def rolls(*values: int | Amount) -> Rolls:
    faces: set[int] = set()
    for value in values:
        given = Amount("exactly", value) if isinstance(value, int) else value
        if not isinstance(given.value, int) or given.compare == DIFFERS or given.value > max(DIE_FACES):
            raise Senseless
        faces.update(face for face in DIE_FACES if given.span_at(given.value).holds(face))
    if not faces:
        raise Senseless
    return Rolls(tuple(sorted(faces)))


def as_many_times(quantity: Quantity, times: int = 2, *counted: object) -> Values:
    return Amount("exactly", multiplied(quantity, times)), *counted


def leg(which: Literal["any", "first", "last"], length: Amount) -> Condition:
    if not isinstance(length.value, int) or length.compare not in _MIRRORED:
        raise Senseless
    span = length.span_at(length.value)
    return Count(Legs(span.least - 1, True, which) if span.most is None else Legs(span.most + 1, False, which))


def each_leg(length: Amount) -> Condition:
    opposites = {"at most": "more than", "fewer than": "at least", "at least": "fewer than", "more than": "at most"}
    return Not(leg("any", length.but(compare=opposites.get(length.compare, BARE))))


def count_stops(limit: Amount) -> Condition:
    """`Stay under five stops`."""
    if limit.compare not in ("at most", "fewer than"):
        raise Senseless
    return travel(limit)
