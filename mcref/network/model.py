"""The network that every variant plays on. A station's printed name is its identity."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from mcref.errors import BadFile, MapLacks, Problem
from mcref.files.cache import cached
from mcref.files.text import Source
from mcref.network.stations import Line as Line
from mcref.network.stations import Station as Station
from mcref.prose import listed, sampled

if TYPE_CHECKING:
    import networkx

    from mcref.network.diagram import Diagram
    from mcref.network.geometry import Geometry
    from mcref.network.names import NameIndex


class Network:
    """A map, built from the plain data that `mapfile.read_map` gives. Treat it as read-only."""

    def __init__(
        self,
        data: Mapping[str, Any],
        source: Source,
        *,
        bundled: bool = False,
        editions: Callable[[], Iterable[Network]] = tuple,
        diagram_source: Callable[[], Source | None] = lambda: None,
    ) -> None:
        """`editions` gives the maps on which to look for a name that this one lacks."""
        self._data, self._editions = data, editions
        self.diagram_source = diagram_source
        self.is_by_diagram = False
        self._stops_to: dict[str, dict[str, int]] = {}
        self.source = source
        self.bundled = bundled
        self.name: str = data["name"] or re.split(r"[/\\]", source.name)[-1].rsplit(".", 1)[0]
        self.title: str = data["title"] or self.name
        self.city: str = data["city"]
        self.river: str = data["river"]
        self.credits: str = data["credits"]
        self.goal: str | None = data["goal"] or None
        self.zones: tuple[str, ...] = tuple(data["zones"])
        self.ring: tuple[str, ...] = tuple(data["ring"])
        self.links: tuple[tuple[str, str], ...] = tuple((a, b) for a, b in data["links"])
        self.lines: dict[str, Line] = {
            name: Line(name, colour, tuple(map(tuple, runs)), tuple(termini), tuple(others), group)
            for name, colour, runs, termini, others, group in data["lines"]
        }
        self.stations: dict[str, Station] = {
            name: Station(name, tuple(zones), tuple(lines), tuple(links), main, end, bank, at and tuple(at), tuple(aka))
            for name, zones, lines, links, main, end, bank, at, aka in data["stations"]
        }

    def __repr__(self) -> str:
        return f"<Network {self.name}: {len(self.stations)} stations>"

    def resolve(self, typed: str) -> str:
        """The printed name that someone means. Raises `UnknownStation` or `AmbiguousStation`."""
        return typed if typed in self.stations else self.names.resolve(typed)

    def station(self, typed: str) -> Station:
        return self.stations[self.resolve(typed)]

    @cached_property
    def track(self) -> dict[str, dict[str, list[str]]]:
        """For each station, and each line there, the stations one step away."""
        track: dict[str, dict[str, list[str]]] = {name: {} for name in self.stations}
        for line in self.lines.values():
            for run in line.runs:
                for a, b in pairwise(run):
                    onward = track[a].setdefault(line.name, [])
                    if b not in onward:
                        onward.append(b)
                        track[b].setdefault(line.name, []).append(a)
        return track

    @cached_property
    def steps(self) -> dict[tuple[str, str], list[str]]:
        """Each pair of adjacent stations, in alphabetical order, with its lines. A bare link has none."""
        steps: dict[tuple[str, str], list[str]] = {(min(link), max(link)): [] for link in self.links}
        for name, lines in self.track.items():
            for line, onward in lines.items():
                for other in (other for other in onward if name < other):
                    steps.setdefault((name, other), []).append(line)
        return steps

    def adjacent(self, station: str) -> list[str]:
        """The stations one step away on any line, or linked."""
        stepped = {other for onward in self.track[station].values() for other in onward}
        return sorted(stepped.union(self.stations[station].links))

    def stops_to(self, station: str) -> Mapping[str, int]:
        """The fewest stops from each station that can reach it, changing freely. A link is no stop."""
        if station not in self._stops_to:
            self._stops_to[station] = self.stops_to_any([station])
        return self._stops_to[station]

    def stops_to_any(self, stations: Iterable[str]) -> dict[str, int]:
        # networkx would do this, but importing it costs more than a whole verdict.
        stops: dict[str, int] = {}
        queue = deque((station, 0) for station in stations)
        while queue:
            station, distance = queue.popleft()
            if station not in stops:
                stops[station] = distance
                for partner in self.stations[station].links:
                    queue.appendleft((partner, distance))
                for way in self.track[station].values():
                    for other in way:
                        if other not in stops:
                            queue.append((other, distance + 1))
        return stops

    def describe_lines(self, lines: Sequence[str]) -> str:
        """`Central line`, or `Central and Jubilee lines`."""
        return self.lines[lines[0]].label if len(lines) == 1 else f"{listed(lines)} lines"

    def describe_station(self, name: str) -> str:
        """What a player reads off the map: `zone 3; Central and Jubilee lines; main-line`."""
        station = self.stations[name]
        marks = [f"zone {'/'.join(station.zones)}"] if station.zones else []
        marks += [self.describe_lines(station.lines), *(f"link to {other}" for other in station.links)]
        return "; ".join(marks + ["main-line"] * station.main_line)

    def crosses_river(self, a: str, b: str) -> bool:
        banks = self.stations[a].bank, self.stations[b].bank
        return None not in banks and banks[0] != banks[1]

    def ring_direction(self, a: str, b: str) -> int:
        """1 for a step clockwise round the ring, -1 for one anticlockwise, and 0 for a step off it."""
        return 1 if self._next_on_ring.get(a) == b else -1 if self._next_on_ring.get(b) == a else 0

    @cached_property
    def _next_on_ring(self) -> dict[str, str]:
        return dict(pairwise(self.ring + self.ring[:1]))

    def plain_name(self, station: str) -> str:
        """The name that rules about letters read: without a bracket that only tells namesakes apart."""
        return self.stations[station].plain_name(self.lines)

    def missing(self, feature: str) -> str | None:
        """What the map lacks of `zones`, `positions`, `river` or `ring`, in words; None if it has it all."""
        if feature == "ring":
            return None if self.ring else "no `ring`"
        field, key = {
            "zones": ("zones", "zones"),
            "positions": ("position", "at"),
            "river": ("bank", "bank"),
        }[feature]
        without = [name for name, station in self.stations.items() if not getattr(station, field)]
        if not without:
            return None
        where = "any station" if len(without) == len(self.stations) else sampled(without)
        return f"no `{key}` for {where}"

    def require(self, purpose: str, *features: str) -> None:
        """Raises `MapLacks` unless the map has these features. `purpose` begins the message."""
        gaps = {feature: gap for feature in features if (gap := self.missing(feature))}
        if gaps:
            needs = listed(f"a {feature}" if feature in ("river", "ring") else feature for feature in gaps)
            cure = ", or import its feed with --rings" if "zones" in gaps else ""
            raise MapLacks(
                f"{purpose} needs {needs}, and the map {self.name} gives {listed(gaps.values())}. "
                f"Add that to the map{cure}."
            )

    @cached_property
    def names(self) -> NameIndex:
        from mcref.network.names import NameIndex

        def editions() -> list[NameIndex]:
            others = (other for other in self._editions() if other is not self) if self.city else ()
            return [other.names for other in others if other.city == self.city]

        return NameIndex(self.name, self.city, self.stations, self.lines, editions, self.bundled)

    def current_name(self, recorded: str) -> str:
        """The printed name of a renamed station that keeps this as another name. All else is unchanged."""
        if recorded in self.stations:
            return recorded
        renamed = [name for name, station in self.stations.items() if recorded in station.other_names]
        return renamed[0] if len(renamed) == 1 else recorded

    @cached_property
    def geometry(self) -> Geometry:
        """Raises `MapLacks` unless every station has a position."""
        from mcref.network.geometry import DrawnGeometry, Geometry

        self.require("This", "positions")
        positions = {name: station.position for name, station in self.stations.items() if station.position}
        drawn = self.is_by_diagram and self.diagram
        return DrawnGeometry(positions, self.ring, drawn) if drawn else Geometry(positions, self.ring)

    def by_diagram(self) -> Network:
        """The same map, with the corners and compass directions of its diagram. Raises `MapLacks` if it has none."""
        if self.diagram is None:
            raise MapLacks(f"The map {self.name} has no diagram to play by. `mcref map layout` makes one.")
        drawn = Network(
            self._data, self.source, bundled=self.bundled, editions=self._editions, diagram_source=self.diagram_source
        )
        drawn.is_by_diagram = True
        return drawn

    @cached_property
    def diagram(self) -> Diagram | None:
        """The one stored with the map, if any. Raises `BadFile` if it does not fit."""
        from mcref.network.diagram import Diagram

        if (source := self.diagram_source()) is None:
            return None

        def compiled() -> Any:
            from mcref.network.diagramfile import read_diagram

            problems: list[Problem] = []
            data = read_diagram(source.text, self, problems)
            if problems:
                raise BadFile(source.name, problems, code="bad-diagram")
            return data

        return Diagram.from_json(cached("diagram", self.source.text + source.text, __file__, compiled))

    @cached_property
    def graph(self) -> networkx.Graph[str]:
        """A frozen graph. Nodes carry `Station`'s fields; edges carry `lines`, `link` and `stops` (0 or 1)."""
        import networkx

        graph: networkx.Graph[str] = networkx.Graph(name=self.name)
        for name, station in self.stations.items():
            graph.add_node(name, **station._asdict(), interchange=station.interchange)
        for name, station in self.stations.items():
            for other in self.adjacent(name):
                lines = tuple(line for line, onward in self.track[name].items() if other in onward)
                linked = other in station.links
                graph.add_edge(name, other, lines=lines, link=linked, stops=int(not linked))
        networkx.freeze(graph)
        return graph
