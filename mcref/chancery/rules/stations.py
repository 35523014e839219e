"""Tests of a station by where it is and what the map says of it, and the lines and headings that they name."""

from collections.abc import Callable
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from mcref.chancery.rules.amounts import ROLE_NOUNS, Amount, role_reads
from mcref.chancery.rules.node import Node, RoleName, Scene, Test
from mcref.network import Line, Network
from mcref.prose import counted, listed

RING_WAYS = {"clockwise": 1, "anticlockwise": -1}
AXES = {"north-south": ("north", "south"), "east-west": ("east", "west")}
OPPOSITES = {"north": "south", "south": "north", "east": "west", "west": "east"}


class Lines(Node):
    names: tuple[str, ...]
    others: bool = False  # every line but these
    group: str = ""  # what they are called together, if they are a whole group

    def among(self, network: Network) -> frozenset[str]:
        return frozenset(line for line in network.lines if (line in self.names) != self.others)

    def says(self) -> str:
        labels = (Line(name, None, (), (), (), None).the_label for name in self.names)
        named = f"the {self.group}" if self.group else listed(labels, "or")
        return f"a line other than {named}" if self.others else named


class Ways(Node):
    """Compass points (`north`, `north-east`), axes (`east-west`), or ways round the ring."""

    names: tuple[str, ...]
    others: bool = False

    def own_reads(self) -> set[str]:
        return {"ring" if name in RING_WAYS else "positions" for name in self.names}

    def fits(self, network: Network, here: str, there: str) -> bool:
        return any(_heads(network, here, there, name) for name in self.names) != self.others

    def says(self) -> str:
        named = listed((f"mainly {name}" if name in AXES else name for name in self.names), "or")
        return f"any way but {named}" if self.others else named


def main_heading(network: Network, here: str, there: str) -> str:
    east, north = network.geometry.compass(here, there)
    return ("east" if east > 0 else "west") if abs(east) > abs(north) else "north" if north > 0 else "south"


def _heads(network: Network, here: str, there: str, way: str) -> bool:
    if way in RING_WAYS:
        return network.ring_direction(here, there) == RING_WAYS[way]
    if way in AXES:
        return here != there and main_heading(network, here, there) in AXES[way]
    return all(network.geometry.gains(here, there, point) for point in way.split("-"))


class Named(Test):
    names: tuple[str, ...]

    def stations(self, scene: Scene, sure: bool) -> int:
        return scene.atlas.mask(self.names)

    def says(self) -> str:
        return f"is {self.noun()}"

    def noun(self) -> str:
        return listed(self.names, "or")


class Role(Test):
    role: RoleName

    def own_reads(self) -> set[str]:
        return role_reads(self.role)

    def stations(self, scene: Scene, sure: bool) -> int:
        station = scene.station(self.role)
        return scene.unknown(sure) if station is None else scene.atlas.bits[station]

    def says(self) -> str:
        return f"is {self.noun()}"

    def noun(self) -> str:
        return ROLE_NOUNS[self.role]


class Relative(Test):
    """A test that compares each station with one other: a `Role`, or a single `Named` station."""

    other: Test

    def stations(self, scene: Scene, sure: bool) -> int:
        mask = self.other.mask(scene, True)
        if not mask:
            return scene.unknown(sure)
        other, network = next(scene.atlas.members(mask)), scene.atlas.network
        return scene.atlas.remember((self, other), lambda: scene.atlas.where(self.fits(network, other)))

    def fits(self, network: Network, other: str) -> Callable[[str], object]:
        raise NotImplementedError


class _Feature(NamedTuple):
    says: str
    holds: Callable[[Network, str], object]
    needs: tuple[str, ...] = ()


FEATURES = {
    "any": _Feature("is any station", lambda network, name: True),
    "interchange": _Feature("is an interchange", lambda network, name: network.stations[name].interchange),
    "terminus": _Feature("is a terminus", lambda network, name: network.stations[name].terminus),
    "main-line": _Feature("is a main-line station", lambda network, name: network.stations[name].main_line),
    "boundary": _Feature("is a boundary station", lambda network, name: network.stations[name].zones[1:], ("zones",)),
    "ring": _Feature("is on the ring", lambda network, name: name in network.ring, ("ring",)),
    "inside": _Feature(
        "is inside the ring", lambda network, name: network.geometry.inside_ring(name), ("ring", "positions")
    ),
    "outside": _Feature(
        "is outside the ring", lambda network, name: network.geometry.outside_ring(name), ("ring", "positions")
    ),
}


class Feature(Test):
    name: str

    def own_reads(self) -> set[str]:
        return set(FEATURES[self.name].needs)

    def stations(self, scene: Scene, sure: bool) -> int:
        return scene.atlas.where(lambda station: FEATURES[self.name].holds(scene.atlas.network, station))

    def says(self) -> str:
        return FEATURES[self.name].says

    def noun(self) -> str:
        return self.says().removeprefix("is ") if self.says().startswith("is a") else super().noun()

    def region(self) -> str:
        return f"{self.name} the ring" if self.name in ("inside", "outside") else ""


ANYWHERE = Feature("any")


class InZone(Test):
    zones: tuple[str, ...]

    def own_reads(self) -> set[str]:
        return {"zones"}

    def stations(self, scene: Scene, sure: bool) -> int:
        stations = scene.atlas.network.stations
        return scene.atlas.where(lambda name: not set(self.zones).isdisjoint(stations[name].zones))

    def says(self) -> str:
        return f"is {self.region()}"

    def region(self) -> str:
        return f"in zone {listed(self.zones, 'or')}"


class ZoneNumbered(Test):
    amount: Amount

    def own_reads(self) -> set[str]:
        return {"zones"}

    def stations(self, scene: Scene, sure: bool) -> int:
        span, zones = self.amount.span(scene), scene.atlas.network.zones
        if span is None:
            return scene.unknown(sure)
        return InZone(tuple(zone for zone in zones if zone.isdecimal() and span.holds(int(zone)))).mask(scene, sure)

    def says(self) -> str:
        return f"is in a zone whose number is {self.amount.figure()}"


class OnLine(Test):
    lines: Lines

    def stations(self, scene: Scene, sure: bool) -> int:
        network = scene.atlas.network
        lines = self.lines.among(network)
        return scene.atlas.where(lambda name: not lines.isdisjoint(network.stations[name].lines))

    def says(self) -> str:
        return f"is on {self.lines.says()}"


class EndOf(Test):
    """A terminus of these lines, which is more than a terminus that they call at."""

    lines: Lines

    def stations(self, scene: Scene, sure: bool) -> int:
        network = scene.atlas.network
        return scene.atlas.mask(name for line in self.lines.among(network) for name in network.lines[line].termini)

    def says(self) -> str:
        return f"is a terminus of {self.lines.says()}"


class OnBank(Test):
    bank: str

    def own_reads(self) -> set[str]:
        return {"river"}

    def stations(self, scene: Scene, sure: bool) -> int:
        return scene.atlas.where(lambda name: scene.atlas.network.stations[name].bank == self.bank)

    def says(self) -> str:
        return f"is {self.region()}"

    def region(self) -> str:
        return f"on the {self.bank} bank"


class Beyond(Relative):
    ways: Ways

    def fits(self, network: Network, other: str) -> Callable[[str], object]:
        return lambda name: self.ways.fits(network, other, name)

    def says(self) -> str:
        return f"is {self.region()}"

    def region(self) -> str:
        return f"{self.ways.says()} of {self.other.noun()}"


class BeyondSome(Test):
    """Lying some way from at least one station of a kind, such as those with a pawn, or from `every` one."""

    of: Test
    ways: Ways
    every: bool = False

    def stations(self, scene: Scene, sure: bool) -> int:
        others = scene.atlas.members(self.of.mask(scene._replace(spared=frozenset()), sure != self.every))
        masks = (Beyond(Named((other,)), self.ways).mask(scene, sure) for other in others)
        return reduce(and_, masks, scene.atlas.everywhere) if self.every else reduce(or_, masks, 0)

    def says(self) -> str:
        return f"is {self.ways.says()} of {'every other player' if self.every else inner_noun(self.of)}"


class ZoneBeyond(Relative):
    """In a higher or a lower zone. A boundary station lies between its two."""

    higher: bool

    def own_reads(self) -> set[str]:
        return {"zones"}

    def fits(self, network: Network, other: str) -> Callable[[str], object]:
        def level(name: str) -> int:
            zones = network.stations[name].zones
            return (network.zones.index(zones[0]) + network.zones.index(zones[-1])) * (1 if self.higher else -1)

        return lambda name: level(name) > level(other)

    def says(self) -> str:
        return f"is in a {'higher' if self.higher else 'lower'} zone than {self.other.noun()}"


class ZonesApart(Relative):
    """So many zones from another station, taking the nearer zone of a boundary station."""

    amount: Amount

    def own_reads(self) -> set[str]:
        return {"zones"}

    def fits(self, network: Network, other: str) -> Callable[[str], object]:
        span = self.amount.fixed_span()

        def levels(name: str) -> list[int]:
            return [network.zones.index(zone) for zone in network.stations[name].zones]

        return lambda name: span.holds(min(abs(mine - theirs) for mine in levels(name) for theirs in levels(other)))

    def says(self) -> str:
        return f"is {self.amount.says('zones')} away from {self.other.noun()}"


class Nearer(Test):
    """Nearer to a station than the start is, or further from it."""

    target: str
    further: bool = False
    direct: bool = False  # as the crow flies, and otherwise in stops

    def own_reads(self) -> set[str]:
        return {"start", "positions"} if self.direct else {"start"}

    def stations(self, scene: Scene, sure: bool) -> int:
        atlas, start = scene.atlas, scene.start
        if start is None:
            return scene.unknown(sure)
        stops = atlas.stops_to(self.target)

        def distance(name: str) -> float:
            apart = atlas.network.geometry.distance(name, self.target) if self.direct else stops[name]
            return -apart if self.further else apart

        limit = distance(start)
        return atlas.where(lambda name: distance(name) < limit)

    def says(self) -> str:
        way = "as the crow flies" if self.direct else "in stops"
        return f"is {'further from' if self.further else 'nearer to'} {self.target} than your start {way}"


class Within(Test):
    """No more than so many stops from some station of a kind."""

    stops: int
    of: Test

    def stations(self, scene: Scene, sure: bool) -> int:
        atlas, mask = scene.atlas, self.of.mask(scene._replace(spared=frozenset()), sure)

        def near() -> int:
            stops = atlas.stops_from_any(atlas.members(mask))
            return atlas.where(lambda name: stops[name] <= self.stops)

        return atlas.remember(("within", self.stops, mask), near)

    def says(self) -> str:
        return f"is within {counted(self.stops, 'stop')} of {inner_noun(self.of)}"


class NextTo(Test):
    of: Test

    def stations(self, scene: Scene, sure: bool) -> int:
        atlas, mask = scene.atlas, self.of.mask(scene._replace(spared=frozenset()), sure)
        beside = (other for name in atlas.members(mask) for other in atlas.network.adjacent(name))
        return atlas.remember(("next to", mask), lambda: atlas.mask(beside))

    def says(self) -> str:
        return f"is next to {inner_noun(self.of)}"


def is_region(test: Test) -> bool:
    """Whether it is some zones, a bank, or the ring or one side of it."""
    return isinstance(test, InZone | OnBank) or (isinstance(test, Feature) and "ring" in test.reads)


def inner_noun(test: Test) -> str:
    """A noun that nothing after it can be taken to belong to."""
    noun = test.noun()
    return f"({noun})" if noun.startswith("a station ") or (isinstance(test, Named) and test.names[1:]) else noun
