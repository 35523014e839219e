"""Platforms joined into stations: by parent, by transfer, and by like names close together."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product
from statistics import fmean, median
from typing import NamedTuple

from networkx.utils import UnionFind

from mcref.network.geometry import Point, project
from mcref.network.gtfs import limits
from mcref.network.gtfs.feed import bad_feed
from mcref.network.gtfs.labels import Label, bare_name, clean_text, likeness_key, station_names, without_platform
from mcref.network.gtfs.timetable import Position, Timetable
from mcref.prose import counted, listed, sampled


@dataclass
class Place:
    names: list[str]  # one for each part, so a name may repeat
    positions: list[Position]
    stops: list[str]
    zones: set[str]
    translations: set[str] = field(default_factory=set)
    areas: set[str] = field(default_factory=set)
    main_line: bool = False

    @property
    def position(self) -> Position | None:
        if not self.positions:
            return None
        latitudes, longitudes = zip(*self.positions, strict=True)
        return fmean(latitudes), fmean(longitudes)


def points_of(places: Sequence[Place]) -> dict[int, Point]:
    """Where each place is on a flat projection, by its index. Those with no position are absent."""
    positions = {index: position for index, place in enumerate(places) if (position := place.position)}
    middle = median([latitude for latitude, _ in positions.values()] or [0])
    return {index: project(position, middle) for index, position in positions.items()}


def near_pairs(points: Mapping[int, Point], kilometres: float) -> list[tuple[float, int, int]]:
    """Every pair within that distance, nearest first, each with its distance."""
    pairs = []
    for count, (a, b) in enumerate(_pairs_in_touching_cells(points, kilometres)):
        if count > limits.NEAR_PAIRS:
            crowd = f"Thousands of the feed's stops stand in one spot, past the limit of {limits.NEAR_PAIRS:,} pairs."
            raise bad_feed(f"{crowd} Check stop_lat and stop_lon in stops.txt.")
        if (distance := math.dist(points[a], points[b])) <= kilometres:
            pairs.append((distance, a, b))
    return sorted(pairs)


def _pairs_in_touching_cells(points: Mapping[int, Point], size: float) -> Iterator[tuple[int, int]]:
    cells: dict[tuple[int, int], list[int]] = {}
    for index, (east, north) in points.items():
        column, row = int(east // size), int(north // size)
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            yield from ((other, index) for other in cells.get(cell, ()))
        cells.setdefault((column, row), []).append(index)


_MOST_IN_A_COMPLEX = 30  # stations that one system of passages joins

# In kilometres.
LIKE_NAMES = 0.3
TRANSFER = 0.45
TRANSFER_WITH_LIKE_NAMES = 1.0
SIDE_BY_SIDE = 0.1
ONE_ABOVE_THE_OTHER = 0.025


class Stations(NamedTuple):
    places: list[Place]
    place_of: dict[str, int]  # by stop id
    transfers_are_listed: bool
    barred: set[frozenset[int]]  # pairs of places
    passages: set[tuple[int, int]]


def join_platforms(timetable: Timetable, notes: list[str]) -> Stations:
    return _Joiner(timetable).join(notes)


class _Joiner:
    """A site is a parent station, or a stop that has none. Sites are joined into stations."""

    def __init__(self, timetable: Timetable) -> None:
        self.timetable = timetable
        patterns = [(route, pattern) for route in timetable.routes for pattern in sorted(route.patterns)]
        self.called = sorted({stop for _, pattern in patterns for stop in pattern})
        members: dict[str, list[str]] = {}
        for stop in self.called:
            members.setdefault(self.top(stop), []).append(stop)
        self.index = {top: index for index, top in enumerate(members)}
        self.sites = [self.site(top, stops) for top, stops in members.items()]
        self.has_parent = [stops != [top] for top, stops in members.items()]
        self.codes = [{timetable.stops[stop].platform_code for stop in stops} for stops in members.values()]
        self.trips: list[set[int]] = [set() for _ in members]
        self.steps: set[tuple[int, int]] = set()
        for number, (route, pattern) in enumerate(patterns):
            sites = [self.index[self.top(stop)] for stop in pattern]
            self.steps.update(pairwise(sites))
            for site in sites:
                self.trips[site].add(number)
                self.codes[site].add(route.short_name)
        self.two_way = {a for a, b in self.steps if a != b and (b, a) in self.steps}
        self.points = points_of(self.sites)
        self.near = near_pairs(self.points, LIKE_NAMES)
        self.groups = UnionFind(range(len(self.sites)))
        self.joins: Counter[str] = Counter(parent=len(self.called) - len(self.sites))

    def top(self, stop: str) -> str:
        seen = [stop]
        while (parent := self.timetable.stops[seen[-1]].parent) in self.timetable.stops and parent not in seen:
            seen.append(parent)
        return seen[-1]

    def site(self, top: str, members: list[str]) -> Place:
        stops = [self.timetable.stops[key] for key in (top, *members)]
        label = next((stop.name for stop in stops if stop.name), clean_text(top) or "Unnamed")
        # Feeds write 0, 0 for a position that they do not know.
        positions = [stop.position for stop in stops if stop.position and stop.position != (0, 0)]
        zones = {stop.zone for stop in stops[1:] if stop.zone} or {stops[0].zone} - {""}
        subjects = [
            ("name", label),
            *(("id", key) for key in (top, *members)),
            *(("name", stop.name) for stop in stops),
        ]
        translated = (self.timetable.translations.get(subject, ()) for subject in subjects)
        areas = {area for key in (top, *members) for area in self.timetable.areas.get(key, ())}
        translations = {without_platform(name) for names in translated for name in names if name}
        return Place([without_platform(label)], positions[:1], members, zones, translations, areas)

    def name(self, site: int) -> str:
        return self.sites[site].names[0]

    def join(self, notes: list[str]) -> Stations:
        self.drop_suffixes()
        self.keys = [likeness_key(site.names[0]) for site in self.sites]
        refused = self.join_transfers(self.site_pairs(self.timetable.transfers), "transfer")
        self.join_transfers(self.orphans(), "parent")
        tops = (sorted({self.top(stop) for stop in group}) for group in self.timetable.pathways)
        walkable = self.site_pairs(pair for group in tops for pair in combinations(group[:_MOST_IN_A_COMPLEX], 2))
        self.join_transfers({pair for pair in walkable if self.alike(*pair)}, "pathway")
        listed_in_full = self.join_like_names()
        groups = sorted(map(sorted, self.groups.to_sets()))
        places = [self.merged(group) for group in groups]
        self.mark_main_line(places, groups)
        ways = [f"{count:,} by {way}" for way, count in self.joins.items() if count]
        if ways:
            notes.append(
                f"Joined {counted(len(self.called), 'stop')} into {counted(len(places), 'station')}: {listed(ways)}."
            )
        unlike = [" with ".join(names) for place in places if len(names := sorted(set(place.names))) > 1]
        if unlike:
            notes.append(f"Joined stops that have different names: {sampled(sorted(unlike), 4)}.")
        if refused:
            notes.append(
                f"Left out {counted(len(refused), 'transfer')} between separate stations: {sampled(refused, 3)}."
            )
        place_of = {stop: index for index, place in enumerate(places) for stop in place.stops}
        at = {site: index for index, group in enumerate(groups) for site in group}
        barred = {frozenset((at[a], at[b])) for a, b in self.site_pairs(self.timetable.barred_transfers)}
        passages = {(min(at[a], at[b]), max(at[a], at[b])) for a, b in walkable if at[a] != at[b]}
        return Stations(places, place_of, listed_in_full, barred, passages)

    def drop_suffixes(self) -> None:
        parts = zip(self.sites, self.codes, self.has_parent, strict=True)
        labels = [
            Label(site.names[0], codes, has_parent, index in self.two_way)
            for index, (site, codes, has_parent) in enumerate(parts)
        ]
        beside = [(distance, a, b) for distance, a, b in self.near if not self.consecutive(a, b)]
        for site, name in zip(self.sites, station_names(labels, beside), strict=True):
            site.names = [name]

    def consecutive(self, a: int, b: int) -> bool:
        return (a, b) in self.steps or (b, a) in self.steps

    def alike(self, a: int, b: int) -> bool:
        """`Airport (North)` is not like `Airport (South)` when a train goes from one to the other."""
        return self.keys[a] == self.keys[b] and (self.name(a) == self.name(b) or not self.consecutive(a, b))

    def site_pairs(self, stop_pairs: Iterable[tuple[str, str]]) -> set[tuple[int, int]]:
        tops = ((self.top(a), self.top(b)) for a, b in stop_pairs)
        sites = (sorted((self.index[a], self.index[b])) for a, b in tops if a in self.index and b in self.index)
        return {(a, b) for a, b in sites if a != b}

    def orphans(self) -> set[tuple[int, int]]:
        """Stops that name one parent, which stops.txt lacks."""
        families: dict[str, list[str]] = {}
        for top in self.index:
            if parent := self.timetable.stops[top].parent:
                families.setdefault(parent, []).append(top)
        return self.site_pairs(pair for family in families.values() for pair in pairwise(family))

    def distance(self, a: int, b: int) -> float:
        """Nothing, when it is not known."""
        return math.dist(self.points[a], self.points[b]) if a in self.points and b in self.points else 0

    def unite(self, a: int, b: int, way: str) -> None:
        first, second = self.groups[a], self.groups[b]
        if first != second:
            self.groups.union(a, b)
            self.trips[self.groups[a]] = self.trips[first] | self.trips[second]
            self.joins[way] += 1

    def join_transfers(self, pairs: set[tuple[int, int]], way: str) -> list[str]:
        """Gives the transfers that are only walks: too long, or between two stations of one trip."""
        refused = set()
        for a, b in sorted(
            pairs, key=lambda pair: (self.keys[pair[0]] != self.keys[pair[1]], self.distance(*pair), pair)
        ):
            if self.alike(a, b):
                one_station = self.distance(a, b) <= TRANSFER_WITH_LIKE_NAMES
            else:
                on_one_trip = self.trips[self.groups[a]] & self.trips[self.groups[b]]
                one_station = self.distance(a, b) <= TRANSFER and not on_one_trip
            if one_station:
                self.unite(a, b, way)
            elif self.groups[a] != self.groups[b]:
                refused.add(" to ".join(sorted((self.name(a), self.name(b)))))
        return sorted(refused)

    def join_like_names(self) -> bool:
        """Gives whether the feed lists its interchanges in full, so that what it does not list is none."""
        pairs = [(a, b) for _, a, b in self.near if self.alike(a, b)]
        namesakes: dict[str, list[int]] = {}
        for site, key in enumerate(self.keys):
            namesakes.setdefault(key, []).append(site)
        for sites in namesakes.values():
            if len(located := [site for site in sites if site in self.points]) < len(sites):
                unlocated = [site for site in sites if site not in self.points]
                pairs += pairwise(unlocated + located[:1])
        barred = self.site_pairs(self.timetable.barred_transfers)
        # Two sites that each have trains both ways are whole stations; any other pair may be two platforms.
        whole = {(a, b) for a, b in pairs if a in self.two_way and b in self.two_way}
        confirmed = sum(self.groups[a] == self.groups[b] for a, b in whole)
        mentioned = {self.top(stop) for stop in self.timetable.in_transfers} & self.index.keys()
        listed_in_full = confirmed > max(2, len(whole) / 2) and len(mentioned) >= 0.9 * len(self.sites)
        for a, b in pairs:
            denied = listed_in_full or (min(a, b), max(a, b)) in barred
            if not denied or (a, b) not in whole or self.side_by_side(a, b):
                self.unite(a, b, "name and distance")
        return listed_in_full

    def side_by_side(self, a: int, b: int) -> bool:
        """Whether these are close enough to be platforms of one station, whatever transfers.txt says."""
        both_stations = self.has_parent[a] and self.has_parent[b]
        return self.distance(a, b) <= (ONE_ABOVE_THE_OTHER if both_stations else SIDE_BY_SIDE)

    def merged(self, group: list[int]) -> Place:
        sites = [self.sites[site] for site in group]
        names = [self.name(site) for site in group]
        for a, b in combinations(sorted(set(names)), 2):
            # `Jackson (Red)` and `Jackson (Blue)` make `Jackson`.
            if bare_name(a) == bare_name(b) and bare_name(a) not in names:
                names.append(bare_name(a))
        return Place(
            names,
            [position for site in sites for position in site.positions],
            [stop for site in sites for stop in site.stops],
            {zone for site in sites for zone in site.zones},
            {name for site in sites for name in site.translations},
            {area for site in sites for area in site.areas},
        )

    def mark_main_line(self, places: list[Place], groups: list[list[int]]) -> None:
        """A station is main-line when trains call at it, or at a like-named stop close by."""
        tops = {self.top(stop) for stop in self.timetable.main_line_stops}
        marked = {self.index[top] for top in tops if top in self.index}
        halts: dict[str, list[Place]] = {}
        for halt in (self.site(top, [top]) for top in sorted(tops)):
            halts.setdefault(likeness_key(halt.names[0]), []).append(halt)
        for site, place in enumerate(self.sites):
            for halt in halts.get(self.keys[site], ()):
                if len(points := points_of([place, halt])) == 2 and math.dist(points[0], points[1]) <= TRANSFER:
                    marked.add(site)
        for place, group in zip(places, groups, strict=True):
            place.main_line = not marked.isdisjoint(group)
