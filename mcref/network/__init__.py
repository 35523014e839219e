"""Stations, lines, zones, links, geometry, names and map files. Knows no game."""

from mcref.network.library import bundled_maps, load_map, map_from_source
from mcref.network.model import Line, Network, Station
from mcref.network.route import DIRECT, JUMP, LINK, Hop, Route

__all__ = [
    "DIRECT",
    "JUMP",
    "LINK",
    "Hop",
    "Line",
    "Network",
    "Route",
    "Station",
    "bundled_maps",
    "load_map",
    "map_from_source",
]
