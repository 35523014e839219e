"""Fare zones: the feed's own when they are real and ordered, or rings around the centre."""

from __future__ import annotations

import math
import re
import string
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

import networkx

from mcref.errors import McrefError
from mcref.network.geometry import Point
from mcref.network.gtfs import limits
from mcref.prose import counted

OUTLYING_ZONES = range(2, 6)  # the third to the sixth; rings always leave a plain station in one of them
_NEARLY_ALL = 0.9


class Zoning(NamedTuple):
    names: list[str]
    of_place: dict[int, range]  # indexes into `names`

    def has_outlying(self, plain_stations: Collection[int]) -> bool:
        return any(zone in OUTLYING_ZONES for place in plain_stations for zone in self.of_place[place])


def fare_zones(ids: Mapping[int, set[str]], graph: networkx.Graph[int], points: Mapping[int, Point]) -> Zoning | None:
    """None when zone_id is something else, as it often is: a code for each station, line or town."""
    labels = {place: {label for text in texts for label in _labels(text)} for place, texts in ids.items() if texts}
    used = {label for found in labels.values() for label in found}
    if len(labels) < _NEARLY_ALL * len(graph) or not 2 <= len(used) <= 0.7 * len(graph):
        return None
    numbers = [str(number) for number in range(0 if "0" in used else 1, limits.RINGS + 1)]
    scale = next((scale for scale in (numbers, list(string.ascii_uppercase)) if used <= set(scale)), None)
    if scale is None:
        return None
    indexes = {place: sorted(map(scale.index, found)) for place, found in labels.items()}
    spans = {place: range(found[0], found[-1] + 1) for place, found in indexes.items()}
    names = scale[: max(span.stop for span in spans.values())]
    steps = [(spans[a], spans[b]) for a, b in graph.edges if a in spans and b in spans]
    gradual = sum(a.start <= b.stop and b.start <= a.stop for a, b in steps) >= _NEARLY_ALL * len(steps)
    narrow = all(len(span) <= 2 for span in spans.values())
    if not (gradual and narrow and len(used) > len(names) / 2 and _lead_outwards(spans, points)):
        return None
    return Zoning(names, {place: spans[source] for place, source in _nearest_of(spans, graph).items()})


def zones_among(areas: Collection[str]) -> set[str]:
    """A feed has areas for airports and towns as well."""
    return {area for area in areas if all(re.fullmatch(r"\d{1,2}|[A-Z]", label) for label in _labels(area))}


def _labels(zone_id: str) -> list[str]:
    """`Zone 02`, `2/3`, `AB` and `B1` (a part of zone B) are all understood."""
    text = re.sub(r"^(?:(?:FARE |TARIF+)?ZON[EA]|Z(?=\d))[ _:-]*|\.0$", "", zone_id.upper())
    if re.fullmatch(r"[A-Z]\d|[A-Z]{2}", text):
        return [letter for letter in text if letter.isalpha()]
    return [part.lstrip("0") or "0" for part in re.split(r" *[/,+&|;-] *", text)]


def _lead_outwards(spans: Mapping[int, range], points: Mapping[int, Point]) -> bool:
    members: dict[int, list[Point]] = {}
    for place in spans.keys() & points.keys():
        for zone in spans[place]:
            members.setdefault(zone, []).append(points[place])
    if not members:
        return True
    centre = _middle(members[min(members)])
    reaches = [fmean(math.dist(centre, point) for point in members[zone]) for zone in sorted(members)]
    # Far zones with few stations may be out of order, as where one branch is longer than another.
    return all(near < far for near, far in pairwise(reaches[:4])) and reaches[-1] > 1.5 * reaches[0]


def _middle(points: Sequence[Point]) -> Point:
    return median(east for east, _ in points), median(north for _, north in points)


def _nearest_of(sources: Collection[int], graph: networkx.Graph[int]) -> dict[int, int]:
    """For every place, the source fewest stops away: itself, if it is one."""
    paths = networkx.multi_source_dijkstra_path(graph, sorted(sources), weight=lambda *_: 1)
    return {place: path[0] for place, path in paths.items()}


def ring_zones(
    count: int,
    graph: networkx.Graph[int],
    points: Mapping[int, Point],
    hubs: Collection[int],
    plain_stations: Collection[int],
) -> tuple[Zoning, int]:
    """Rings with about as many stations each, and the station at their centre: the middle of the interchanges."""
    if count > len(graph):
        stations = counted(len(graph), "station")
        raise McrefError(f"{stations} cannot fill {count} rings. Ask for fewer --rings, or none.", code="usage")
    reach = _reaches(graph, points, hubs)
    ranked = sorted(graph, key=lambda place: (reach[place], place))
    ring = {place: rank * count // len(ranked) for rank, place in enumerate(ranked)}
    # A move may cross one boundary, so some way to every station must cross them one at a time.
    tree = networkx.minimum_spanning_tree(graph, weight="length")
    for inner, outer in networkx.bfs_edges(tree, ranked[0]):
        ring[outer] = min(max(ring[outer], ring[inner] - 1), ring[inner] + 1)
    if plain_stations and not any(ring[place] in OUTLYING_ZONES for place in plain_stations):
        ring = _rings_with_outlier(max(map(ranked.index, plain_stations)), ranked, count)
    names = [str(number + 1) for number in range(max(ring.values()) + 1)]
    return Zoning(names, {place: range(zone, zone + 1) for place, zone in ring.items()}), ranked[0]


def _reaches(graph: networkx.Graph[int], points: Mapping[int, Point], hubs: Collection[int]) -> dict[int, float]:
    """How far out each place is: in kilometres, or in stops when the feed gives no positions."""
    located = [place for place in graph if place in points]
    if not located:
        return dict(networkx.single_source_shortest_path_length(graph, min(networkx.center(graph, usebounds=True))))
    centre = _middle([points[place] for place in [hub for hub in hubs if hub in points] or located])
    return {place: math.dist(centre, points[source]) for place, source in _nearest_of(located, graph).items()}


def _rings_with_outlier(outlier: int, ranked: Sequence[int], count: int) -> dict[int, int]:
    """Rings redrawn so that the station of that rank is in an outlying zone."""
    zone = min(count - 1, OUTLYING_ZONES[-1], max(outlier, OUTLYING_ZONES[0]))
    beyond = len(ranked) - outlier
    return {
        place: rank * zone // outlier if rank < outlier else zone + (rank - outlier) * (count - zone) // beyond
        for rank, place in enumerate(ranked)
    }
