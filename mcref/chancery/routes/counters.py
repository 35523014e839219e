"""Gauges count something along a route, a step at a time."""

from collections.abc import Callable, Hashable, Set
from typing import Any

from mcref.chancery.routes.graph import Atlas, Step
from mcref.network import LINK, Network
from mcref.network.model import Station

FINISHED = "finished"  # the memory of a gauge whose count can no longer change


class Gauge:
    """Its memory starts as None. Gauges compare by identity, so equal ones are shared through `Atlas.remember`."""

    breadth = 1  # roughly how many memories a search meets on one step

    def read(self, step: Step) -> Hashable:
        """All that matters about a step. The fewer different readings, the faster the search."""
        raise NotImplementedError

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        """The new memory, and how much the count rises."""
        return None, reading

    def closing(self, memory: Any) -> int:
        """What is added if the route ends here."""
        return 0

    def leeway(self, memory: Any, most: int) -> tuple[Hashable, tuple[Any, ...]]:
        """Under an upper limit: what two routes must share to be compared, and in what more is then better."""
        return memory, (most,)

    def ends_within(self, atlas: Atlas, memory: Any, most: int) -> int:
        """No fewer than the stations where the route could end, here or later, having counted at most so much more."""
        return atlas.everywhere


class Tally(Gauge):
    def __init__(self, counts: Callable[[Step], object]) -> None:
        self.counts = counts

    def read(self, step: Step) -> Hashable:
        return 1 if self.counts(step) else 0


STOPS = Tally(lambda step: step.stops)
CHANGES = Tally(lambda step: step.changes)


def passing(atlas: Atlas, mask: int) -> Gauge:
    bits = atlas.bits
    return atlas.remember(("passing", mask), lambda: Tally(lambda step: step.on and bits[step.here] & mask))


def entering(atlas: Atlas, mask: int) -> Gauge:
    return atlas.remember(("entering", mask), lambda: Tally(lambda step: step.bit & mask))


class FirstRide(Tally):
    """One if the first ride counts."""

    def read(self, step: Step) -> Hashable:
        return super().read(step) if step.first_ride else None

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        return (None, 0) if reading is None else (FINISHED, reading)


class LastStep(Tally):
    """One if the last step counts."""

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        return reading, 0

    def closing(self, memory: Any) -> int:
        return int(memory or 0)


class EndsOffFirstLine(Gauge):
    """One unless the route ends on the line that it first rode. A link alone has left no line."""

    breadth = 12

    def read(self, step: Step) -> Hashable:
        return step.by

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        if memory is None:
            return None if reading == LINK else (reading, True), 0
        return (memory[0], reading == memory[0]), 0

    def closing(self, memory: Any) -> int:
        return int(memory is not None and not memory[1])

    def ends_within(self, atlas: Atlas, memory: Any, most: int) -> int:
        return atlas.everywhere if most or memory is None else atlas.reached_by(memory[:1])


class Fewer(frozenset[str]):
    """A set that ranks above any that contains it."""

    def __ge__(self, other: Set[object]) -> bool:
        return self.issubset(other)


class LinesRidden(Gauge):
    breadth = 20

    def leeway(self, memory: Any, most: int) -> tuple[Hashable, tuple[Any, ...]]:
        return None, (most + len(memory or ()), Fewer(memory or ()))

    def read(self, step: Step) -> Hashable:
        return step.by

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        ridden = memory or frozenset()
        return (memory, 0) if reading == LINK or reading in ridden else (ridden | {reading}, 1)

    def ends_within(self, atlas: Atlas, memory: Any, most: int) -> int:
        return atlas.everywhere if most or memory is None else atlas.reached_by([LINK, *memory])


class ReturnsToLines(Gauge):
    """Boardings of a line that the route has left. Its memory is the lines left, but never the one being ridden."""

    breadth = 20

    def leeway(self, memory: Any, most: int) -> tuple[Hashable, tuple[Any, ...]]:
        return None, (most, Fewer(memory or ()))

    def read(self, step: Step) -> Hashable:
        return None if step.by == step.on else (step.on, step.by)

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        if reading is None:
            return memory, 0
        left = (memory or frozenset()) | {reading[0]} - {None, LINK}
        return left - {reading[1]}, int(reading[1] in left)

    def ends_within(self, atlas: Atlas, memory: Any, most: int) -> int:
        return atlas.everywhere if most or not memory else atlas.reached_by({LINK, *atlas.network.lines} - memory)


class _ZoneGauge(Gauge):
    """A boundary station counts as whichever of its zones gives the lower count."""

    breadth = 2

    def __init__(self, network: Network) -> None:
        self.network = network

    def read(self, step: Step) -> Hashable:
        stations = self.network.stations
        return None if step.on else self._span(stations[step.here]), self._span(stations[step.there])

    def _span(self, station: Station) -> tuple[int, int]:
        return self.network.zones.index(station.zones[0]), self.network.zones.index(station.zones[-1])


class ZoneBoundaries(_ZoneGauge):
    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        (low, high), (next_low, next_high) = memory or reading[0], reading[1]
        if next_low > high:
            return (next_low, next_low), next_low - high
        if next_high < low:
            return (next_high, next_high), low - next_high
        return (max(low, next_low), min(high, next_high)), 0


class ZonesSpanned(_ZoneGauge):
    def leeway(self, memory: Any, most: int) -> tuple[Hashable, tuple[Any, ...]]:
        if memory is None:
            return None, (most,)
        outermost, innermost = memory
        return "under way", (most + max(outermost - innermost, 0), -outermost, innermost)

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        outermost, innermost = memory or reading[0]
        so_far = 0 if memory is None else max(outermost - innermost, 0) + 1
        outermost, innermost = max(outermost, reading[1][0]), min(innermost, reading[1][1])
        return (outermost, innermost), max(outermost - innermost, 0) + 1 - so_far

    def ends_within(self, atlas: Atlas, memory: Any, most: int) -> int:
        def is_near_enough(name: str) -> bool:
            return self.advance(memory, (None, self._span(self.network.stations[name])))[1] <= most

        return atlas.remember((self, memory, most), lambda: atlas.where(is_near_enough)) if memory else atlas.everywhere


class InOrder(Gauge):
    """One once the stations have been passed in the order given."""

    def __init__(self, stations: tuple[str, ...]) -> None:
        self.stations = stations

    def read(self, step: Step) -> Hashable:
        return step.here if step.on and step.here in self.stations else None

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        passed = (memory or 0) + (reading == self.stations[memory or 0])
        return (FINISHED, 1) if passed == len(self.stations) else (passed or None, 0)
