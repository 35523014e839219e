"""A choice of lines, or of ways to be heading."""

from __future__ import annotations

from mcref.network import Line, Network
from mcref.prose import listed
from mcref.rulebook.tree.base import Node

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
    east, north = network.geometry.offset(here, there)
    return ("east" if east > 0 else "west") if abs(east) > abs(north) else "north" if north > 0 else "south"


def _heads(network: Network, here: str, there: str, way: str) -> bool:
    if way in RING_WAYS:
        return network.ring_direction(here, there) == RING_WAYS[way]
    if way in AXES:
        return here != there and main_heading(network, here, there) in AXES[way]
    return all(network.geometry.gains(here, there, point) for point in way.split("-"))
