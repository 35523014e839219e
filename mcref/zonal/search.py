"""Every way to travel in the zonal game, and what each costs in actions.

`legs` is the only statement of the rules of movement. The set of legal moves, and Dijkstra's search for the route that
a verdict shows (fewest actions, then stops, then alphabetical), are two walks over it, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from mcref.network import JUMP, LINK, Hop, Network
from mcref.network.plainest import MAJOR, Edge, Finder, marks

ACTIONS_A_TURN = 1
STOPS_IN_A_JUMP = 3

# Besides a line's name, what the mover may be on. No line can have these names.
STARTING = "\0starting"  # nothing has happened yet
LANDED = "\0landed"  # after a free opening jump: as if starting, but the next jump costs an action
BOARDING = "\0boarding"  # after a link: any line may be boarded
STRANDED = "\0stranded"  # after a jump that lands off the line: the move should end here
CHANGED = "\0changed "  # goes before what a plain ride is on, once it has made its one change

Place = tuple[str, str, int]  # station, what the mover is on, and the index of the zone in force


class Leg(NamedTuple):
    to: Place
    by: str
    actions: int  # including any shift of zone
    stops: int
    hop: Hop


class Attempt(NamedTuple):
    start: Place
    legs: list[Leg]


class ZonalSearch:
    def __init__(self, network: Network, free_opening_jump: bool) -> None:
        self.network = network
        self.free_opening_jump = free_opening_jump
        order = {zone: index for index, zone in enumerate(network.zones)}
        self.zones = {name: [order[zone] for zone in s.zones] for name, s in network.stations.items()}
        self.main_line_in: dict[int, list[str]] = {}
        for name, station in network.stations.items():
            for zone in self.zones[name] if station.main_line else ():
                self.main_line_in.setdefault(zone, []).append(name)
        self._legs: dict[Place, list[Leg]] = {}
        self._landings = cache(self._new_landings)
        self._within: dict[tuple[Place, int], frozenset[str]] = {}

    def starts(self, origin: str) -> list[Place]:
        return [(origin, STARTING, zone) for zone in self.zones[origin]]

    def legs(self, place: Place) -> list[Leg]:
        if place not in self._legs:
            self._legs[place] = [*self.rides(*place), *self._jumps(*place)]
        return self._legs[place]

    def rides(self, station: str, on: str, zone: int) -> Iterator[Leg]:
        fresh = on in (STARTING, LANDED)
        for line, onward in self.network.track[station].items():
            changes = not (fresh or on in (BOARDING, line))
            for other in onward:
                reached = self._nearest_zone(other, zone)
                yield Leg((other, line, reached), line, changes + abs(reached - zone), 1, Hop(other, line))
        for partner in self.network.stations[station].links:
            reached = self._nearest_zone(partner, zone)
            yield Leg((partner, BOARDING, reached), LINK, (not fresh) + abs(reached - zone), 0, Hop(partner, LINK))

    def _jumps(self, station: str, on: str, zone: int) -> Iterator[Leg]:
        stations = self.network.stations
        if not stations[station].main_line:
            return
        free = on == STARTING and self.free_opening_jump
        ridden = stations[station].lines if on in (STARTING, LANDED, BOARDING) else (on,)
        for shared in self.zones[station]:
            landings = self._landings(shared, () if free else ridden, (not free) + abs(shared - zone))
            yield from [leg for leg in landings if leg.to[0] != station]

    def _new_landings(self, zone: int, ridden: tuple[str, ...], actions: int) -> list[Leg]:
        """The jumps to every main-line station of a zone. A free jump keeps to no line, so has no `ridden`."""
        legs = []
        for name in self.main_line_in[zone]:
            onward = [line for line in ridden if line in self.network.stations[name].lines] if ridden else [LANDED]
            legs += [
                Leg((name, line, zone), JUMP, actions, STOPS_IN_A_JUMP, Hop(name, JUMP))
                for line in onward or [STRANDED]
            ]
        return legs

    def _nearest_zone(self, station: str, zone: int) -> int:
        zones = self.zones[station]
        return min(max(zone, zones[0]), zones[-1])

    def reachable(self, origin: str, actions: int = ACTIONS_A_TURN) -> frozenset[str]:
        """Every other station within that many actions."""
        return frozenset.union(*[self._reach(start, actions) for start in self.starts(origin)]) - {origin}

    def _reach(self, place: Place, actions: int) -> frozenset[str]:
        found = self._within.get((place, actions))
        if found is None:
            stretch = self._stretch(place)
            onward = {
                (to, actions - cost)
                for member in stretch
                for to, _, cost, _, _ in self._affordable(member, actions)
                if to not in stretch
            }
            found = frozenset(station for station, _, _ in stretch).union(*[self._reach(*step) for step in onward])
            self._within.update({(member, actions): found for member in stretch})
        return found

    def _stretch(self, place: Place) -> set[Place]:
        """The unbroken piece of a line in one zone. It is free to ride both ways, so all its places reach as far."""
        _, line, zone = place
        stretch, unexplored = {place}, [place]
        while unexplored:
            for other in self.network.track[unexplored.pop()[0]].get(line, ()):
                if zone in self.zones[other] and (other, line, zone) not in stretch:
                    stretch.add((other, line, zone))
                    unexplored.append((other, line, zone))
        return stretch

    def _affordable(self, place: Place, actions: int) -> list[Leg]:
        # Jumps are most of the legs, and only the first thing in a move can be a free one.
        legs: Iterable[Leg] = self.legs(place) if actions or place[1] == STARTING else self.rides(*place)
        return [leg for leg in legs if leg.actions <= actions]


class PlainRides(ZonalSearch):
    """Only the ways that a person tries first: with no jump, and one change of line at most."""

    def legs(self, place: Place) -> list[Leg]:
        if place not in self._legs:
            station, on, zone = place
            self._legs[place] = []
            for leg in self.rides(station, on.removeprefix(CHANGED), zone):
                there, onto, reached = leg.to
                changes = on.startswith(CHANGED) + leg.actions - abs(reached - zone)
                if changes <= 1:
                    self._legs[place].append(leg._replace(to=(there, CHANGED * changes + onto, reached)))
        return self._legs[place]


class RouteFinder:
    def __init__(self, search: ZonalSearch) -> None:
        self.search = search
        self._stations = marks(search.network.stations)
        self._lines = marks([*search.network.lines, JUMP, LINK])
        self._direct = self._finder(())

    def plainest(self, origin: str, destination: str, via: Sequence[str] = ()) -> Attempt | None:
        """None if nothing joins the two at all."""
        found = (self._finder(via) if via else self._direct).plainest(origin, destination)
        return Attempt(found[0][0], found[1]) if found else None

    def _finder(self, via: Sequence[str]) -> Finder[tuple[Place, int], Leg]:
        """Each place goes with the number of via stations passed."""

        made: dict[tuple[int, bool], dict[int, Edge]] = {}

        def edges(at: tuple[Place, int]) -> Iterator[Edge]:
            (station, on, _), passed = at
            passed += on != STARTING and station in via[passed : passed + 1]
            # All the main-line stations of a zone have the same jumps, and on a large map those are most legs.
            known = made.setdefault((passed, on == STRANDED), {})
            for leg in self.search.legs(at[0]):
                if (edge := known.get(id(leg))) is None:
                    order = self._stations[leg.to[0]], on == STRANDED, self._lines[leg.by]
                    edge = known[id(leg)] = finder.edge((leg.to, passed), leg, leg.actions * MAJOR + leg.stops, *order)
                yield edge

        finder: Finder[tuple[Place, int], Leg] = Finder(
            self.search.network,
            lambda origin: [(start, 0) for start in self.search.starts(origin)],
            edges,
            lambda at: at[0][0] if at[1] == len(via) else None,
        )
        return finder
