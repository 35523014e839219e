"""The network that a feed describes, and the map of one connected piece of it."""

from collections.abc import Collection, Iterable, Mapping
from itertools import product
from typing import NamedTuple

import networkx
from networkx.utils import UnionFind

from mcref.errors import BadFile, McrefError, Problem, UnknownStation
from mcref.files.text import Source, StrPath
from mcref.network.gtfs import limits
from mcref.network.gtfs.feed import Progress, bad_feed, open_feed
from mcref.network.gtfs.lines import find_ring, fold_routes, lay_track, runs_of
from mcref.network.gtfs.naming import Naming, name_stations
from mcref.network.gtfs.stations import Stations, join_platforms, near_pairs, points_of
from mcref.network.gtfs.timetable import Timetable, parse_modes, read_about, read_timetable
from mcref.network.gtfs.zones import Zoning, fare_zones, ring_zones, zones_among
from mcref.network.mapfile import read_map
from mcref.network.mapwriter import write_map
from mcref.network.model import Line, Network, Station
from mcref.prose import counted, listed, sampled, sentence

# In kilometres.
NEXT_DOOR = 0.12
WALK_BETWEEN_PIECES = 0.5

_PLAIN_AND_OUTLYING = "one-line stations in zones 3 to 6"


class Draft:
    def __init__(self, timetable: Timetable, notes: list[str]) -> None:
        stations = join_platforms(timetable, notes)
        self.places = stations.places
        self.points = points_of(self.places)
        self.lines = fold_routes(timetable.routes, stations.place_of, notes)
        self.tracks: dict[str, networkx.Graph[int]] = {}
        self.lines_at: dict[int, list[str]] = {}
        self.graph: networkx.Graph[int] = networkx.Graph()
        skips = 0
        for line in self.lines:
            self.tracks[line.name], dropped = lay_track(line.patterns, self.points)
            self.graph.update(self.tracks[line.name])
            skips += dropped
            for place in self.tracks[line.name]:
                self.lines_at.setdefault(place, []).append(line.name)
        if skips:
            notes.append(f"Dropped {counted(skips, 'step')} that only skip{'s' * (skips == 1)} stations.")
        served = {place: point for place, point in self.points.items() if place in self.graph}
        self.walks = near_pairs(served, WALK_BETWEEN_PIECES)
        self.links = self._link(stations)
        self.near_misses = [] if timetable.transfers or timetable.barred_transfers else self._near_misses()
        self.pieces = sorted(networkx.connected_components(self.graph), key=lambda piece: (-len(piece), min(piece)))

    def _link(self, stations: Stations) -> list[tuple[int, int]]:
        """Links stations that a passage joins or that stand next door, and pieces that a short walk would join."""
        pieces = UnionFind(self.graph)
        for a, b in self.graph.edges:
            pieces.union(a, b)
        links = []
        passages = [(NEXT_DOOR, a, b) for a, b in sorted(stations.passages) if a in self.graph and b in self.graph]
        for distance, a, b in [*passages, *self.walks]:
            next_door = (a, b) in stations.passages or (distance <= NEXT_DOOR and not stations.transfers_are_listed)
            if frozenset((a, b)) in stations.barred or self.graph.has_edge(a, b):
                continue
            if pieces[a] != pieces[b] or (next_door and set(self.lines_at[a]).isdisjoint(self.lines_at[b])):
                pieces.union(a, b)
                links.append((a, b))
                self.graph.add_edge(a, b, length=distance)
        return links

    def _near_misses(self) -> list[tuple[int, int]]:
        """Where lines that never meet come closest. Most such pairs are no interchange, so they are only mentioned."""
        at = self.lines_at
        meetings = [*((place, place) for place in at), *self.links]
        met = {frozenset(pair) for a, b in meetings for pair in product(at[a], at[b])}
        misses = []
        for _, a, b in self.walks:
            if met.isdisjoint(pairs := set(map(frozenset, product(at[a], at[b])))):
                met |= pairs
                misses.append((a, b))
        return misses


class Piece:
    """Stations that can all be reached from one another, as those of a map must."""

    def __init__(self, draft: Draft, members: Collection[int]) -> None:
        self.draft = draft
        self.notes: list[str] = []
        self.graph = draft.graph.subgraph(members).copy()
        self.places = {place: draft.places[place] for place in sorted(members)}
        neighbours = {place: list(self.graph[place]) for place in members}
        self.names: Mapping[int, Naming] = name_stations(self.places, draft.lines_at, neighbours, self.notes)
        self.tracks = {name: part for name, track in draft.tracks.items() if (part := track.subgraph(members))}
        self.links = [link for link in draft.links if link[0] in members]
        self.zoning = Zoning([], dict.fromkeys(members, range(0)))
        if self.links:
            self.notes.append(f"Linked stations that stand a short walk apart: {self._pairs(self.links)}.")
        if misses := [pair for pair in draft.near_misses if pair[0] in members]:
            self.notes.append(
                f"The feed lists no transfers, so these near neighbours stay apart: {self._pairs(misses)}. "
                "If one can change there, add the pair to the map's `links`."
            )
        if apart := sorted(draft.places[place].names[0] for place in draft.graph if place not in members):
            lines = [name for name in draft.tracks if name not in self.tracks]
            self.notes.append(
                f"Left out {counted(len(apart), 'station')}{f' on {sampled(lines)}' if lines else ''} that cannot be "
                f"reached from the rest: {sampled(apart, 3)}. To keep another piece, give a --goal in it."
            )
        if main_line := sum(place.main_line for place in self.places.values()):
            self.notes.append(f"Marked {counted(main_line, 'station')} as main-line, since rail routes call there.")

    def printed(self, place: int) -> str:
        return self.names[place].printed

    def _pairs(self, pairs: list[tuple[int, int]]) -> str:
        return sampled(sorted(" to ".join(sorted(map(self.printed, pair))) for pair in pairs), 4)

    def choose_zones(self, rings: int | None, goal: str | None) -> None:
        hubs = {place for place in self.places if len(self.draft.lines_at[place]) > 1}.union(*self.links)
        plain = [p for p, place in self.places.items() if not (p in hubs or place.main_line or self.printed(p) == goal)]
        ids = {index: place.zones for index, place in self.places.items()}
        areas = {index: place.areas for index, place in self.places.items()}
        fares = fare_zones(ids, self.graph, self.draft.points)
        fares = fares or fare_zones(
            {index: zones_among(them) for index, them in areas.items()}, self.graph, self.draft.points
        )
        for source, given in ("zone_id", ids), ("stop_areas.txt", areas):
            if fares is None and any(given.values()):
                self.notes.append(f"Left out {source}, which does not give ordered zones from a centre outwards.")
        if fares and (not rings or fares.has_outlying(plain)):
            self.zoning = fares
            unused = ", so --rings was not needed" if rings else ""
            self.notes.append(f"Took the feed's fare zones, {fares.names[0]} to {fares.names[-1]}{unused}.")
        elif rings:
            self.zoning, centre = ring_zones(rings, self.graph, self.draft.points, hubs, plain)
            instead = f", since the feed's own leave no {_PLAIN_AND_OUTLYING}" if fares else ""
            made = f"Made {counted(len(self.zoning.names), 'zone')} around {self.printed(centre)}"
            self.notes.append(sentence(made + instead))
        if not plain:
            self.notes.append("Every station is an interchange or main-line.")
        elif not self.zoning.has_outlying(plain):
            lack = _PLAIN_AND_OUTLYING if self.zoning.names else "zones"
            rings = min(6, max(3, len(self.places)))
            self.notes.append(f"The map has no {lack}. For a game that needs them, add --rings {rings}.")

    def map_text(self, about: Mapping[str, str]) -> str:
        several_modes = len({line.mode for line in self.draft.lines if line.name in self.tracks}) > 1
        lines = [
            Line(
                line.name,
                line.colour,
                tuple(runs_of([(self.printed(a), self.printed(b)) for a, b in self.tracks[line.name].edges])),
                (),
                line.other_names,
                line.mode.title() if several_modes else None,
            )
            for line in self.draft.lines
            if line.name in self.tracks
        ]
        laid = [(self.tracks[line.name], line.patterns) for line in self.draft.lines if line.name in self.tracks]
        ring = list(map(self.printed, find_ring(laid, self.draft.points)))
        first = ring.index(min(ring)) if ring else 0
        return write_map(
            about,
            lines,
            sorted(map(self._station, self.places)),
            zones=self.zoning.names,
            links=sorted(sorted(map(self.printed, link)) for link in self.links),
            ring=ring[first:] + ring[:first],
        )

    def _station(self, index: int) -> Station:
        """Lines, links and termini are left empty: a map file gives them elsewhere."""
        place, (name, others) = self.places[index], self.names[index]
        zones = tuple(self.zoning.names[zone] for zone in self.zoning.of_place[index])
        return Station(name, zones, (), (), place.main_line, False, None, place.position, others)


FEWEST_RINGS = 3


class ImportedMap(NamedTuple):
    text: str
    network: Network
    notes: list[str]


def import_gtfs(
    path: StrPath,
    *,
    modes: str | Iterable[str] = "metro",
    rings: int | None = None,
    goal: str | None = None,
    progress: Progress | None = None,
) -> ImportedMap:
    """Reads a GTFS zip or folder. `progress` is told the bytes read of stop_times.txt, and its size."""
    wanted = parse_modes([modes] if isinstance(modes, str) else modes)
    if rings is not None and not FEWEST_RINGS <= rings <= limits.RINGS:
        raise McrefError(f"--rings takes a number from {FEWEST_RINGS} to {limits.RINGS}.", code="usage")
    notes: list[str] = []
    with open_feed(path) as feed:
        about = read_about(feed)
        timetable = read_timetable(feed, wanted, notes, progress)
    draft = Draft(timetable, notes)
    if not draft.pieces:
        cure = "Check that trips.txt and stop_times.txt are whole, and that their ids agree."
        raise bad_feed(f"No {listed(wanted, 'or')} trip in {feed.name} calls at two stations. {cure}")
    piece, goal = (Piece(draft, draft.pieces[0]), None) if goal is None else _piece_with(goal, draft, feed.name)
    piece.choose_zones(rings, goal)
    text = piece.map_text({**about, "goal": goal or ""})
    return ImportedMap(text, _network(text, feed.name), notes + piece.notes)


def _piece_with(goal: str, draft: Draft, name: str) -> tuple[Piece, str]:
    """The largest piece that has this station, and the station's printed name."""
    failures = []
    for members in draft.pieces:
        piece = Piece(draft, members)
        try:
            return piece, _network(piece.map_text({}), name).resolve(goal)
        except UnknownStation as error:
            failures.append(error)
    raise next((error for error in failures if error.suggestions), failures[0])


def _network(text: str, name: str) -> Network:
    problems: list[Problem] = []
    data = read_map(text, problems)
    if data is None or problems:
        raise BadFile(f"The map made from {name}", problems, code="bad-feed")
    return Network(data, Source(name.rstrip("/\\"), text))
