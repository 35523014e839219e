"""What a rule still asks of a route. Taking a step turns one formula into the next, simpler one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from mcref.chancery.routes.counters import FINISHED, STOPS, Gauge, Tally
from mcref.chancery.routes.graph import FAR


class Ends(NamedTuple):
    """The route ends at one of these stations."""

    mask: int


class Bound(NamedTuple):
    """From here on, the gauge counts between `least` and `most`, and a number of this parity."""

    gauge: Gauge
    memory: Hashable
    least: int
    most: int | None
    parity: int | None


class Junction(NamedTuple):
    needs_all: bool
    parts: frozenset[Formula]


Formula = bool | Ends | Bound | Junction


def ends(mask: int, everywhere: int) -> Formula:
    return mask == everywhere or (mask != 0 and Ends(mask))


def bound(
    gauge: Gauge, least: int = 0, most: int | None = None, parity: int | None = None, memory: Hashable = None
) -> Formula:
    least = max(least, 0)
    if most is not None and most < least:
        return False
    if memory == FINISHED:
        return least == 0 and not parity
    return (least == 0 and most is None and parity is None) or Bound(gauge, memory, least, most, parity)


def every(parts: Iterable[Formula]) -> Formula:
    return _junction(True, parts)


def some(parts: Iterable[Formula]) -> Formula:
    return _junction(False, parts)


def _junction(needs_all: bool, parts: Iterable[Formula]) -> Formula:
    kept: set[Formula] = set()
    mask = None
    for given in parts:
        if isinstance(given, bool):
            if given != needs_all:
                return given
            continue
        for part in given.parts if isinstance(given, Junction) and given.needs_all == needs_all else (given,):
            if not isinstance(part, Ends):
                kept.add(part)
            else:
                mask = part.mask if mask is None else mask & part.mask if needs_all else mask | part.mask
    if mask == 0:
        return False
    if mask is not None:
        kept.add(Ends(mask))
    if len(kept) > 1:
        return Junction(needs_all, frozenset(kept))
    return kept.pop() if kept else needs_all


def negated(formula: Formula, everywhere: int) -> Formula:
    if isinstance(formula, bool):
        return not formula
    if isinstance(formula, Ends):
        return ends(everywhere & ~formula.mask, everywhere)
    if isinstance(formula, Junction):
        return _junction(not formula.needs_all, (negated(part, everywhere) for part in formula.parts))
    gauge, memory, least, most, parity = formula
    return some(
        [
            bound(gauge, most=least - 1, memory=memory),
            most is not None and bound(gauge, least=most + 1, memory=memory),
            parity is not None and bound(gauge, parity=1 - parity, memory=memory),
        ]
    )


def after(formula: Formula, readings: Mapping[Gauge, Hashable]) -> Formula:
    """What is still asked once a step with these readings has been taken."""
    if isinstance(formula, Junction):
        return _junction(formula.needs_all, [after(part, readings) for part in formula.parts])
    if not isinstance(formula, Bound):
        return formula
    gauge, memory, least, most, parity = formula
    memory, rise = gauge.advance(memory, readings[gauge])
    if not rise and memory == formula.memory:
        return formula
    return bound(
        gauge,
        least - rise,
        None if most is None else most - rise,
        None if parity is None else (parity - rise) % 2,
        memory,
    )


def endings(formula: Formula, everywhere: int, *, now: bool) -> int:
    """The stations at which a route may end: without another step if `now`, and otherwise at best."""
    if isinstance(formula, bool):
        return everywhere if formula else 0
    if isinstance(formula, Ends):
        return formula.mask
    if isinstance(formula, Bound):
        gauge, memory, least, most, parity = formula
        count = gauge.closing(memory)
        met = least <= count and (most is None or count <= most) and parity in (None, count % 2)
        return everywhere if met or not now else 0
    mask = everywhere if formula.needs_all else 0
    for part in formula.parts:
        allowed = endings(part, everywhere, now=now)
        mask = mask & allowed if formula.needs_all else mask | allowed
    return mask


def conjuncts(formula: Formula) -> frozenset[Formula]:
    return formula.parts if isinstance(formula, Junction) and formula.needs_all else frozenset([formula])


def bans_in(formula: Formula) -> list[Bound]:
    """What forbids some steps outright, whatever came before them."""
    limits = (part for part in conjuncts(formula) if isinstance(part, Bound))
    return [part for part in limits if type(part.gauge) is Tally and part.most == 0 and not part.parity]


def most_stops(formula: Formula) -> int:
    limits = (part.most for part in conjuncts(formula) if isinstance(part, Bound) and part.gauge is STOPS)
    return min((most for most in limits if most is not None), default=FAR)


def bounds_in(formula: Formula) -> Iterator[Bound]:
    if isinstance(formula, Bound):
        yield formula
    elif isinstance(formula, Junction):
        for part in formula.parts:
            yield from bounds_in(part)


def gauges_in(formula: Formula) -> list[Gauge]:
    return [part.gauge for part in bounds_in(formula)]
