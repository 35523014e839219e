"""Distances in kilometres or miles: between two stations, and along a route."""

from collections.abc import Callable, Hashable
from functools import partial, reduce
from math import ceil, floor
from operator import or_
from typing import Literal

from mcref.chancery.routes.counters import Gauge, Tally
from mcref.chancery.routes.formula import Formula, bound
from mcref.chancery.routes.graph import Step
from mcref.chancery.rules.acts import Counted, times
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.stations import Named, Relative, Role, inner_noun
from mcref.network import Network

Unit = Literal["kilometres", "miles"]
_KILOMETRES_IN = {"kilometres": 1.0, "miles": 1.609344}
_PARTS = 10  # of a unit, to which each step of a route is rounded


def _distance(network: Network, here: str, there: str, unit: Unit) -> float:
    return network.geometry.distance(here, there) / _KILOMETRES_IN[unit]


class Apart(Relative):
    """So far from another station, or from some station of a kind, as the crow flies."""

    amount: Amount
    unit: Unit

    def own_reads(self) -> set[str]:
        return {"positions"}

    def stations(self, scene: Scene, sure: bool) -> int:
        if isinstance(self.other, Role) or (isinstance(self.other, Named) and not self.other.names[1:]):
            return super().stations(scene, sure)
        atlas, others = scene.atlas, self.other.mask(scene._replace(spared=frozenset()), sure)
        masks = (self.but(other=Named((other,))).mask(scene, sure) for other in atlas.members(others))
        return atlas.remember((self, others), lambda: reduce(or_, masks, 0))

    def fits(self, network: Network, other: str) -> Callable[[str], object]:
        span = self.amount.fixed_span()
        # Rounded so that 5.2 is more than 5, and 4.8 is not at least 5.
        roundings: dict[str, Callable[[float], int]] = {"at most": ceil, "more than": ceil}
        whole = (roundings | {"at least": floor, "fewer than": floor}).get(self.amount.compare, round)
        return lambda name: span.holds(whole(_distance(network, name, other, self.unit)))

    def says(self) -> str:
        return f"is {self.amount.says(self.unit)} from {inner_noun(self.other)} as the crow flies"


class Covers(Condition):
    """The route's length, taken straight from each station to the next."""

    compare: Literal["at most", "at least", "fewer than", "more than"]
    length: int
    unit: Unit

    def own_reads(self) -> set[str]:
        return {"positions"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        span = Amount(self.compare).span_at(self.length * _PARTS)
        gauge = scene.atlas.remember(("length", self.unit), partial(_Length, scene.atlas.network, self.unit))
        return bound(gauge, span.least, span.most)

    def does(self) -> str:
        return f"travel {Amount(self.compare, self.length).says(self.unit)} of track"


class _Length(Gauge):
    breadth = 4

    def __init__(self, network: Network, unit: Unit) -> None:
        self.network, self.unit = network, unit

    def read(self, step: Step) -> Hashable:
        return round(_PARTS * _distance(self.network, step.here, step.there, self.unit))


class LongSteps(Counted):
    """Steps between stations that are more than so far apart."""

    length: int
    unit: Unit

    def own_reads(self) -> set[str]:
        return {"positions"}

    def gauge(self, scene: Scene, sure: bool) -> Gauge:
        apart = partial(_distance, scene.atlas.network, unit=self.unit)
        return scene.atlas.remember(self, lambda: Tally(lambda step: apart(step.here, step.there) > self.length))

    def does(self, amount: Amount) -> str:
        return f"take a step of {Amount('more than', self.length).says(self.unit)}{times(amount)}"
