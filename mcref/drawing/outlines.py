"""The edges of the zones and the course of the river, kept in the cache because finding them is slow."""

from typing import Any, NamedTuple

from mcref.files.cache import cached
from mcref.network import Network
from mcref.network.diagram import Diagram

Loops = list[list[complex]]  # closed, and filled by the even-odd rule


class Outlines(NamedTuple):
    land: Loops  # round the ground near track
    zones: list[Loops]  # round each zone in use but the last, with those inside it
    river: list[list[complex]]  # its reaches


def outlines_of(network: Network, diagram: Diagram) -> Outlines:
    def computed() -> Any:
        from mcref.drawing.regions import outlines

        return outlines(network, diagram)

    found = cached("outlines", network.source.text + repr(diagram), __file__, computed)
    return Outlines(_loops(found["land"]), list(map(_loops, found["zones"])), _loops(found["river"]))


def _loops(loops: list[list[list[float]]]) -> Loops:
    return [[complex(x, y) for x, y in loop] for loop in loops]
