"""The game so far, order within a move, sums and distances."""

from typing import Any

from mcref.chancery.language.meanings.actions import change_between, of_the_map_alone
from mcref.chancery.language.meanings.counting import Values
from mcref.chancery.language.meanings.stations import plain
from mcref.chancery.language.values import BARE, Label, LengthUnit, Senseless, SomeStep, Way, Who
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME, Amount, Quantity
from mcref.chancery.rules.distance import Apart, Covers, LongSteps
from mcref.chancery.rules.history import Been, Chips, Ever, RidesUsed, RivalDid, Round, ThisRound, Turns
from mcref.chancery.rules.node import Condition, Node, Test
from mcref.chancery.rules.order import InTurn, Sum, Total
from mcref.chancery.rules.stations import Lines, Named
from mcref.chancery.rules.table import OnPreviousRoute

_ANYONE = Who("anyone")
_MOST_TIMES = 9


def _fixed(amount: Amount, bare: str = "exactly") -> Amount:
    if not isinstance(amount.value, int) or type(amount) is not Amount:
        raise Senseless
    return amount.but(compare=amount.compare.replace(BARE, bare))


def _at_least(amount: Amount) -> int:
    if amount.compare not in (BARE, "at least", "more than"):
        raise Senseless
    least = _fixed(amount, "at least").fixed_span().least
    if not 0 < least <= _MOST_TIMES:
        raise Senseless
    return least


def been(way: Way, who: Who = _ANYONE, times: Amount = SOME) -> Test:
    return Been(way.text, who.text, _at_least(times))


def landed_again(way: Way, who: Who, times: Amount) -> Condition:
    """To land somewhere for the second time is to end where one has landed once. A visit could be within the move."""
    if way.text != "landed" or _at_least(times) < 2:
        raise Senseless
    return At("end", Been("landed", who.text, _at_least(times) - 1))


def on_route(way: Way, whose: Who) -> Test:
    return OnPreviousRoute(way.text, whose.text)


def turns(who: Who, sort: Way, amount: Amount = SOME) -> Condition:
    return Turns(sort.text, who.text, _fixed(amount, "at least"))


def this_round(recalled: Condition) -> Condition:
    if not any(isinstance(each, Been | Ever | RidesUsed | Turns) for each in recalled.find(Node)):
        raise Senseless
    return ThisRound(recalled)


def rides_used(who: Who, *, lately: bool = False, fresh: bool = False) -> Condition:
    return RidesUsed(who.text, lately, fresh)


def ever(who: Who, deed: Condition, amount: Amount = SOME) -> Condition:
    return Ever(of_the_map_alone(deed), who.text, _fixed(amount, "at least"))


def rival_did(deed: Condition) -> Condition:
    return RivalDid(of_the_map_alone(deed))


def round_is(amount: Amount) -> Condition:
    return Round(_fixed(amount))


def chips(amount: Amount) -> Condition:
    is_compared = isinstance(amount.value, Quantity) and "chips" in amount.value.measure
    return Chips(amount if is_compared else _fixed(amount, "at least"))


def in_turn(deed: Count | SomeStep, other: Count | SomeStep | Lines, *, after: bool = False) -> Condition:
    acts = [
        _single_act(each) for each in (deed, Count(Act("ride", lines=other)) if isinstance(other, Lines) else other)
    ]
    if isinstance(other, Lines) and not acts[0].lines:
        raise Senseless
    return InTurn(acts[0], acts[1], after)


def straight_after(deed: Count, off: Lines) -> Condition:
    onto = _single_act(deed)
    if not onto.lines or onto != Act("ride", lines=onto.lines):
        raise Senseless
    return change_between(off, onto.lines)


def _single_act(deed: Condition) -> Act:
    deed = deed.deed if isinstance(deed, SomeStep) else deed
    if (
        not isinstance(deed, Count)
        or deed.amount != SOME
        or not isinstance(deed.what, Act)
        or deed.what.kind in ("depart", "arrive")
    ):
        raise Senseless
    return deed.what


def total(*parts: Label | Total) -> Total:
    names: list[Any] = [name for part in parts for name in (part.of if isinstance(part, Total) else [part.text])]
    return Total(tuple(names))


def added(amount: Amount, *terms: Label | Quantity) -> Condition:
    counts: list[Any] = [term.text for term in terms if isinstance(term, Label)]
    return Sum(tuple(counts), tuple(term for term in terms if isinstance(term, Quantity)), amount)


def long_steps(length: int, unit: LengthUnit) -> Condition:
    return Count(LongSteps(length, unit.text))


def covers(amount: Amount, unit: LengthUnit) -> Condition:
    compare, length, _ = _fixed(amount).values
    if compare not in ("at most", "at least", "fewer than", "more than"):
        raise Senseless
    return Covers(compare, length, unit.text)


def far_from(amount: Amount, unit: LengthUnit, other: Test) -> Test:
    return Apart(plain(other), _fixed(amount), unit.text)


def faces(first: int) -> Values:
    return first, first + 2, first + 4


def facing_station(station: Named) -> Label:
    return Label(station.names[0])
