"""Conditions on a route as a whole: what comes before what, stations met twice, and counts added together."""

from collections.abc import Hashable
from functools import partial
from typing import Any, Literal

from mcref.chancery.routes.counters import FINISHED, Fewer, Gauge
from mcref.chancery.routes.formula import Formula, bound
from mcref.chancery.routes.graph import Atlas, Step
from mcref.chancery.rules.acts import Act, Count, Counted, Spread
from mcref.chancery.rules.amounts import Amount, Quantity
from mcref.chancery.rules.node import Condition, Scene

Summand = Literal["stops", "changes", "lines", "zones", "river crossings"]
SUMMANDS: dict[Summand, Counted] = {
    "stops": Act("ride"),
    "changes": Act("change"),
    "lines": Spread("lines"),
    "zones": Spread("zones"),
    "river crossings": Act("river"),
}


class InTurn(Condition):
    """The route does one thing `after` it has done another, or else before it has."""

    what: Act
    other: Act
    after: bool

    def formula(self, scene: Scene, sure: bool) -> Formula:
        gauges = self.what.gauge(scene, sure), self.other.gauge(scene, sure == self.after)
        # One step passes the station that it leaves, then changes there, and then does whatever else it does.
        what, other = ({"pass": 0, "change": 1}.get(act.kind, 2) for act in (self.what, self.other))
        leads = other < what
        return bound(scene.atlas.remember((self, *gauges), partial(_InTurn, *gauges, self.after, leads)), 1)

    def does(self) -> str:
        what, other = (Count(act).does() for act in (self.what, self.other))
        return f"{what} {'after' if self.after else 'before'} you first {other}"


class _InTurn(Gauge):
    """Its memory is whether the other thing has been done."""

    breadth = 2

    def __init__(self, what: Gauge, other: Gauge, after: bool, leads: bool) -> None:
        self.what, self.other, self.after, self.leads = what, other, after, leads

    def read(self, step: Step) -> Hashable:
        return self.what.read(step), self.other.read(step)

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        does_it, does_other = reading
        is_done = bool(memory or (does_other and self.leads))
        if does_it and is_done == self.after:
            return FINISHED, 1
        return (True if self.after else FINISHED) if memory or does_other else None, 0


class Revisits(Condition):
    def formula(self, scene: Scene, sure: bool) -> Formula:
        return bound(scene.atlas.remember(self, _Revisits), 1)

    def does(self) -> str:
        return "visit the same station twice"


class _Revisits(Gauge):
    """Its memory is the stations that have been left."""

    breadth = 10_000

    def read(self, step: Step) -> Hashable:
        return step.here, step.there

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        left = (memory or frozenset()) | {reading[0]}
        return (FINISHED, 1) if reading[1] in left else (left, 0)

    def ends_within(self, atlas: Atlas, memory: Any, most: int) -> int:
        return atlas.everywhere & ~atlas.mask(() if most else memory or ())

    def leeway(self, memory: Any, most: int) -> tuple[Hashable, tuple[Any, ...]]:
        return None, (most, Fewer(memory or ()))


class Total(Counted):
    of: tuple[Summand, ...]

    def own_reads(self) -> set[str]:
        return set().union(*(SUMMANDS[name].reads for name in self.of))

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        return scene.atlas.remember(self, lambda: _Total([SUMMANDS[name].gauge(scene, sure) for name in self.of]))

    def does(self, amount: Amount) -> str:
        return f"total {amount.says(' plus '.join(self.of))}"


class _Total(Gauge):
    def __init__(self, gauges: list[Gauge]) -> None:
        self.gauges, self.breadth = gauges, max(gauge.breadth for gauge in gauges)

    def read(self, step: Step) -> Hashable:
        return tuple(gauge.read(step) for gauge in self.gauges)

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        each = zip(self.gauges, memory or [None] * len(reading), reading, strict=True)
        memories, rises = zip(*(gauge.advance(kept, read) for gauge, kept, read in each), strict=True)
        return memories if any(memories) else None, sum(rises)


class Sum(Condition):
    """Some of the move's counts and some quantities, added together. `Total` is for counts alone."""

    counts: tuple[Summand, ...]
    quantities: tuple[Quantity, ...]
    amount: Amount

    def own_reads(self) -> set[str]:
        return Total(self.counts).own_reads()

    def formula(self, scene: Scene, sure: bool) -> Formula:
        values = [value for quantity in self.quantities if (value := quantity.value(scene)) is not None]
        if len(values) < len(self.quantities):
            return not sure
        if not self.counts:
            return self.amount.holds_between(scene, sum(values), sum(values), sure)
        return Count(_TotalFrom(self.counts, sum(values)), self.amount).formula(scene, sure)

    def clause(self) -> str:
        terms = [*(f"your {count}" for count in self.counts), *(quantity.says() for quantity in self.quantities)]
        is_plural = len(terms) > 1 or terms[0].startswith("your") or terms[0].endswith("chips")
        return f"{' plus '.join(terms)} {'come' if is_plural else 'comes'} to {self.amount.number()}"


class _TotalFrom(Total):
    first: int

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        gauges = [Total(self.of).gauge(scene, sure), _AtFirst(self.first)]
        return scene.atlas.remember(self, partial(_Total, gauges))


class _AtFirst(Gauge):
    def __init__(self, count: int) -> None:
        self.count = count

    def read(self, step: Step) -> Hashable:
        return None if step.on else self.count

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        return None, reading or 0
