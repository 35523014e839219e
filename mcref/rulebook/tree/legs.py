"""What is counted of a route's legs: the stretches that it rides without changing lines."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import Any

from mcref.rulebook.routes.atlas import Step
from mcref.rulebook.routes.gauges import Gauge, ReturnsToLines
from mcref.rulebook.tree.acts import Counted, times
from mcref.rulebook.tree.amounts import Amount
from mcref.rulebook.tree.base import Scene


class Legs(Counted):
    """Legs of more than so many stops, or unless `longer`, of fewer."""

    stops: int
    longer: bool

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        return scene.atlas.remember(self, partial(_LongLegs if self.longer else _ShortLegs, self.stops))

    def does(self, amount: Amount) -> str:
        length = Amount("more than" if self.longer else "fewer than", self.stops)
        return f"ride a leg of {length.says('stops')}{times(amount)}"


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
