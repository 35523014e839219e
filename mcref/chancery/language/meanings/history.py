"""The game so far, order within a move, sums and distances."""

from typing import Any

from mcref.chancery.language.meanings.actions import change_between, of_the_map_alone
from mcref.chancery.language.meanings.counting import Values
from mcref.chancery.language.values import BARE, Label, Senseless, Way, Who
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.history import Been, Chips, Ever, RidesUsed, RivalDid, Round
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.order import InTurn, Total
from mcref.chancery.rules.stations import Apart, Lines, Named, Role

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


def rides_used(who: Who, *, lately: bool = False, fresh: bool = False) -> Condition:
    return RidesUsed(who.text, lately, fresh)


def ever(who: Who, deed: Condition, amount: Amount = SOME) -> Condition:
    return Ever(of_the_map_alone(deed), who.text, _fixed(amount, "at least"))


def rival_did(deed: Condition) -> Condition:
    return RivalDid(of_the_map_alone(deed))


def round_is(amount: Amount) -> Condition:
    return Round(_fixed(amount))


def chips(amount: Amount) -> Condition:
    return Chips(_fixed(amount, "at least"))


def in_turn(deed: Count, other: Count | Lines, *, after: bool = False) -> Condition:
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


def _single_act(deed: Count) -> Act:
    if deed.amount != SOME or not isinstance(deed.what, Act) or deed.what.kind in ("depart", "arrive"):
        raise Senseless
    return deed.what


def total(*parts: Label | Total) -> Total:
    names: list[Any] = [name for part in parts for name in (part.of if isinstance(part, Total) else [part.text])]
    return Total(tuple(names))


def far_from(amount: Amount, unit: Label, other: Test) -> Test:
    if not (isinstance(other, Role) or (isinstance(other, Named) and not other.names[1:])):
        raise Senseless
    return Apart(other, _fixed(amount), "miles" if unit.text == "miles" else "kilometres")


def faces(first: int) -> Values:
    return first, first + 2, first + 4


def facing_station(station: Named) -> Label:
    return Label(station.names[0])
