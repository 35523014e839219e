"""Conditions on the move itself: where it starts and ends, and what its route does how often."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Literal

from mcref.chancery.routes import counters
from mcref.chancery.routes.counters import Gauge, ReturnsToLines
from mcref.chancery.routes.formula import Formula, bound, ends, every
from mcref.chancery.routes.graph import Atlas, Step
from mcref.chancery.rules.amounts import SOME, Amount, Span
from mcref.chancery.rules.logic import Lacks, closed_noun
from mcref.chancery.rules.node import Condition, Node, RoleName, Scene, Test
from mcref.chancery.rules.stations import ANYWHERE, Feature, Lines, Named, Role, Ways, inner_noun, is_region
from mcref.network import LINK


class At(Condition):
    role: RoleName
    test: Test

    def own_reads(self) -> set[str]:
        return {"start"} if self.role == "start" else set()

    def formula(self, scene: Scene, sure: bool) -> Formula:
        atlas = scene.atlas
        if self.role == "start":
            mask = self.test.mask(scene, sure)
            if scene.start is None:
                return mask == atlas.everywhere if sure else mask != 0
            return bool(mask & atlas.bits[scene.start])
        spared = scene.board.fog.spared
        mask = self.test.mask(scene._replace(spared=spared) if spared else scene, sure)
        return ends(mask, atlas.everywhere) if scene.end is None else bool(mask & atlas.bits[scene.end])

    def does(self) -> str:
        return "move" if self.test == ANYWHERE and self.role == "end" else f"{self.role} {self.test.place()}"


class Counted(Node):
    """Something that a route does a number of times."""

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        """What counts the times that it surely happens, or with `sure` false, possibly."""
        raise NotImplementedError

    def does(self, amount: Amount) -> str:
        raise NotImplementedError


class Count(Condition):
    what: Counted
    amount: Amount = SOME

    def formula(self, scene: Scene, sure: bool) -> Formula:
        span = self.amount.span(scene)
        if span is None:
            return not sure
        enough, too_many = self.what.gauge(scene, sure), self.what.gauge(scene, not sure)
        if span.pattern:
            fitting = scene.atlas.remember((enough, span), partial(_Fitting, enough, span))
            return bound(fitting, 1) if enough is too_many else not sure
        if enough is too_many:
            return bound(enough, span.least, span.most, span.parity)
        return every([bound(enough, span.least), bound(too_many, 0, span.most), span.parity is None or not sure])

    def does(self) -> str:
        return self.what.does(self.amount)


class _Fitting(Gauge):
    """One at the end, if another gauge's count is a multiple, a prime or the like."""

    def __init__(self, gauge: Gauge, span: Span) -> None:
        self.gauge, self.span, self.breadth = gauge, span, 6 * gauge.breadth

    def read(self, step: Step) -> Hashable:
        return self.gauge.read(step)

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        inner, count = memory or (None, 0)
        inner, rise = (inner, 0) if inner == counters.FINISHED else self.gauge.advance(inner, reading)
        divisor = self.span.pattern
        return (inner, (count + rise) % divisor if isinstance(divisor, int) else count + rise), 0

    def closing(self, memory: Any) -> int:
        inner, count = memory or (None, 0)
        return int(self.span.holds(count + (0 if inner == counters.FINISHED else self.gauge.closing(inner))))


def times(amount: Amount) -> str:
    if amount.compare == "at least" and isinstance(amount.value, int) and amount.value > 1:
        return f" {'twice' if amount.value == 2 else f'{amount.value} times'} or more"
    return "" if amount == SOME else f" {amount.says('times')}"


def _plural(test: Test | None) -> str:
    """Such as `stations in zone 1`, or nothing where the plural would need a verb."""
    if test is None or test == ANYWHERE:
        return "stations"
    if is_region(test):
        return f"stations {test.says().removeprefix('is ')}"
    if isinstance(test, Feature):
        return "termini" if test.name == "terminus" else test.noun().partition(" ")[2] + "s"
    return ""


ActKind = Literal["ride", "pass", "enter", "change", "board", "river", "link", "depart", "arrive"]
Spreading = Literal["lines", "zones", "boundaries"]
# For each kind of act: which steps are one, and how it is said, without and with its lines.
ACTS: dict[ActKind, tuple[Callable[[Step], object], str, str]] = {
    "ride": (lambda step: step.stops, "ride", "ride"),
    "pass": (lambda step: step.on, "pass through", ""),
    "enter": (lambda step: True, "stop at or pass through", ""),
    "change": (lambda step: step.changes, "change lines", "change onto"),
    "board": (lambda step: step.stops and step.by != step.on, "board any line", "board"),
    "river": (lambda step: True, "cross the river", ""),
    "link": (lambda step: step.by == LINK, "walk a link", ""),
    "depart": (lambda step: True, "set off", ""),
    "arrive": (lambda step: True, "arrive", ""),
}
_ALONG_A_STEP = ("ride", "river", "link")
_AT_THE_FAR_END = ("enter", "arrive")


class Act(Counted):
    """Steps of one kind, perhaps only those at some stations, on some lines, some way or from somewhere."""

    kind: ActKind
    where: Test | None = None
    lines: Lines | None = None
    ways: Ways | None = None
    source: Test | None = None
    off: Lines | None = None  # for a change: the lines left

    def own_reads(self) -> set[str]:
        return {"river"} if self.kind == "river" else set()

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        if not any(self.values[1:]) and self.kind in ("ride", "change"):
            return counters.STOPS if self.kind == "ride" else counters.CHANGES
        where, source = (None if test is None else test.mask(scene, sure) for test in (self.where, self.source))
        tally = {"depart": counters.FirstRide, "arrive": counters.LastStep}.get(self.kind, counters.Tally)
        return scene.atlas.remember((self, where, source), lambda: tally(self._counter(scene.atlas, where, source)))

    def _counter(self, atlas: Atlas, where: int | None, source: int | None) -> Callable[[Step], bool]:
        network, bits, kind = atlas.network, atlas.bits, self.kind
        checks = [ACTS[kind][0]]
        if kind == "change" and self.lines:
            # Over a link, the line changed onto is not known until the next step.
            checks = [lambda step: step.by != step.on and not step.first_ride]
        if kind == "river":
            checks.append(lambda step: network.crosses_river(step.here, step.there))
        if where is not None:
            checks.append(self._place_check(atlas, where))
        if source is not None:
            checks.append(lambda step: bits[(step.before if kind == "pass" else None) or step.here] & source)
        if self.lines:
            lines = self.lines.among(network)
            checks.append(lambda step: step.by in lines or (kind == "pass" and step.on in lines))
        if self.off:
            left = self.off.among(network)
            checks.append(lambda step: step.on in left)
        ways, stations = self.ways, network.stations
        if ways and kind == "river" and set(ways.names) <= {station.bank for station in stations.values()}:
            # The river bends, so crossing it northwards is reaching the north bank, whatever the compass says.
            checks.append(lambda step: (stations[step.there].bank in ways.names) != ways.others)
        elif ways:
            checks.append(lambda step: ways.fits(network, step.here, step.there))
        return lambda step: all(check(step) for check in checks)

    def _place_check(self, atlas: Atlas, mask: int) -> Callable[[Step], object]:
        bits = atlas.bits
        if self.kind in _AT_THE_FAR_END:
            return lambda step: step.bit & mask
        if self.kind not in _ALONG_A_STEP:
            return lambda step: bits[step.here] & mask
        # A step is at a named station if either end is, and in a region if both are. Outside is the opposite.
        outside = isinstance(self.where, Lacks)
        if isinstance(self.where.test if isinstance(self.where, Lacks) else self.where, Named | Role) != outside:
            return lambda step: (bits[step.here] | step.bit) & mask
        return lambda step: bits[step.here] & mask and step.bit & mask

    def does(self, amount: Amount) -> str:
        _, verb, with_lines = ACTS[self.kind]
        counts_stops = self.kind == "ride" and (amount != SOME or not self.lines)
        words = f"travel {amount.says('stops')}" if counts_stops else verb
        if counts_stops and amount == SOME and self.ways and self == Act("ride", ways=self.ways):
            return f"take any step {self.ways.says()}"
        riding = ""
        if self.off:
            words = f"change from {self.off.says()}" + (f" onto {self.lines.says()}" if self.lines else "")
        elif self.lines and with_lines and not counts_stops:
            words = f"{with_lines} {self.lines.says()}"
        elif self.lines:
            riding = f" while riding {self.lines.says()}"
        rest = riding + (f" while heading {self.ways.says()}" if self.ways else "")
        rest += f" coming from {closed_noun(self.source)}" if self.source else ""
        if self.kind in ("pass", "enter") and amount != SOME and not rest and (kinds := _plural(self.where)):
            return f"{verb} {amount.says(kinds)}"
        rest += "" if self.kind == "ride" else times(amount)
        if self.where or self.kind in ("pass", "enter"):
            where = self.where or ANYWHERE
            noun = closed_noun(where) if rest else where.noun()
            region = "" if rest else where.region()
            words += f" {noun}" if self.kind in ("pass", "enter") else f" {region or f'at {noun}'}"
        return words + rest


class Crossing(Counted):
    """With `where`, only crossings completed by a step from one of those stations."""

    line: str
    where: Test | None = None

    def own_reads(self) -> set[str]:
        return {"positions"}

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        from mcref.chancery.routes.crossing import Crossings

        atlas = scene.atlas
        anywhere = atlas.remember(Crossing(self.line), partial(Crossings, atlas.network, self.line))
        if self.where is None:
            return anywhere
        mask = self.where.mask(scene, sure)
        return atlas.remember((self, mask), lambda: _Confined(anywhere, lambda step: atlas.bits[step.here] & mask))

    def does(self, amount: Amount) -> str:
        place = f" {self.where.region() or f'at {closed_noun(self.where)}'}" if self.where else ""
        return f"cross {Lines((self.line,)).says()}{times(amount)}{place}"


class _Confined(Gauge):
    """Another gauge, whose count rises only on some steps."""

    def __init__(self, gauge: Gauge, counts: Callable[[Step], object]) -> None:
        self.gauge = gauge
        self.counts = counts

    def read(self, step: Step) -> Hashable:
        return self.gauge.read(step), bool(self.counts(step))

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        memory, rise = self.gauge.advance(memory, reading[0])
        return memory, rise * reading[1]


class Spread(Counted):
    """How many `lines` are ridden, `zones` used, or zone `boundaries` crossed."""

    over: Spreading

    def own_reads(self) -> set[str]:
        return set() if self.over == "lines" else {"zones"}

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        if self.over == "lines":
            return scene.atlas.remember(self, counters.LinesRidden)
        kind = counters.ZonesSpanned if self.over == "zones" else counters.ZoneBoundaries
        return scene.atlas.remember(self, partial(kind, scene.atlas.network))

    def does(self, amount: Amount) -> str:
        return (
            f"cross {amount.says('zone boundaries')}" if self.over == "boundaries" else f"use {amount.says(self.over)}"
        )


class RidesLineOf(Condition):
    """The route rides a line that calls at some station of a kind."""

    of: Test

    def formula(self, scene: Scene, sure: bool) -> Formula:
        stations = scene.atlas.members(self.of.mask(scene._replace(spared=frozenset()), sure))
        lines = {line for name in stations for line in scene.atlas.network.stations[name].lines}
        return bool(lines) and Count(Act("ride", lines=Lines(tuple(sorted(lines))))).formula(scene, sure)

    def does(self) -> str:
        return f"ride a line that serves {inner_noun(self.of)}"


class SameLine(Condition):
    def formula(self, scene: Scene, sure: bool) -> Formula:
        return bound(scene.atlas.remember(self, counters.EndsOffFirstLine), 0, 0)

    def does(self) -> str:
        return "end on the line that you started on"


class Legs(Counted):
    """Legs of more than so many stops, or unless `longer`, of fewer."""

    stops: int
    longer: bool
    which: Literal["any", "first", "last"] = "any"

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        if self.which != "any":
            return scene.atlas.remember(self, partial(_EndLeg, self))
        return scene.atlas.remember(self, partial(_LongLegs if self.longer else _ShortLegs, self.stops))

    def does(self, amount: Amount) -> str:
        length = Amount("more than" if self.longer else "fewer than", self.stops)
        return f"ride a {f'{self.which} ' * (self.which != 'any')}leg of {length.says('stops')}{times(amount)}"


class Returns(Counted):
    """Boarding a line that the move has left."""

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        return scene.atlas.remember(self, ReturnsToLines)

    def does(self, amount: Amount) -> str:
        return f"return to a line that you have left{times(amount)}"


class _LegGauge(Gauge):
    """Its memory is the length of the leg so far, up to the point where no more can matter."""

    def __init__(self, stops: int) -> None:
        self.stops = stops

    def read(self, step: Step) -> Hashable:
        return step.by == step.on, step.stops


class _LongLegs(_LegGauge):
    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        stays, stops = reading
        length = (memory or 0) * stays + stops
        return min(length, self.stops + 1), int(stops and length == self.stops + 1)


class _ShortLegs(_LegGauge):
    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        stays, stops = reading
        return min((memory or 0) * stays + stops, self.stops), 0 if stays else self.closing(memory)

    def closing(self, memory: Any) -> int:
        return int(0 < (memory or 0) < self.stops)


class _EndLeg(_LegGauge):
    def __init__(self, legs: Legs) -> None:
        super().__init__(legs.stops)
        self.legs = legs

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        stays, stops = reading
        if memory and not stays and self.legs.which == "first":
            return counters.FINISHED, self.closing(memory)
        return min((memory or 0) * stays + 1, self.stops + 1) if stops else memory, 0

    def closing(self, memory: Any) -> int:
        return int(bool(memory) and (memory > self.stops if self.legs.longer else memory < self.stops))
