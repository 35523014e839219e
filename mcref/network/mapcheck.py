"""Everything that is wrong with a map, including what does not stop it from loading."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import networkx

from mcref.errors import Problem
from mcref.files.text import Source
from mcref.network.mapfile import read_map, two_spellings
from mcref.network.model import Network
from mcref.network.spelling import name_key
from mcref.prose import counted, sampled


class MapReport(NamedTuple):
    stations: int
    lines: int
    problems: list[Problem]


def check_map(source: Source) -> MapReport:
    problems: list[Problem] = []
    data = read_map(source.text, problems)
    if data is None:
        return MapReport(0, 0, sorted(problems))
    network = Network(data, source)
    defined_on = dict(zip(network.stations, data["defined_on"], strict=True))
    for check in (_pieces, _look_alikes, _ring_direction):
        problems.extend(check(network, defined_on))
    return MapReport(len(network.stations), len(network.lines), sorted(set(problems)))


def _pieces(network: Network, defined_on: Mapping[str, int]) -> Iterator[Problem]:
    # A station on no line has been reported already.
    served = network.graph.subgraph(name for name, station in network.stations.items() if station.lines)
    pieces = sorted(map(sorted, networkx.connected_components(served)), key=lambda piece: (-len(piece), piece))
    for piece in pieces[1:]:
        yield Problem(
            min(defined_on[name] for name in piece),
            f"the network is in {len(pieces)} pieces: {counted(len(piece), 'station')} ({sampled(piece)}) "
            "cannot be reached from the rest. Join them by a line or a link.",
        )


def _look_alikes(network: Network, defined_on: Mapping[str, int]) -> Iterator[Problem]:
    seen: dict[str, str] = {}
    for name in sorted(network.stations, key=defined_on.__getitem__):
        first = seen.setdefault(name_key(name) or name, name)
        if first != name:
            yield Problem(defined_on[name], two_spellings(name, first, defined_on[first]))


def _ring_direction(network: Network, defined_on: Mapping[str, int]) -> Iterator[Problem]:
    if network.ring and not network.missing("positions"):
        corners = [network.geometry.points[name] for name in network.ring + network.ring[:1]]
        if sum((bx - ax) * (by + ay) for (ax, ay), (bx, by) in pairwise(corners)) < 0:
            lines = network.source.text.split("\n")
            at = next((n for n, line in enumerate(lines, 1) if line.startswith("ring:")), None)
            yield Problem(at or defined_on[network.ring[0]], "the ring is listed anticlockwise. Reverse it.")
