"""The zonal game's legal-move generator: the opening, the actions that a move spends, and the rule that it breaks."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

from mcref.game import Explanation, MoveGenerator, Verdict
from mcref.network import JUMP, LINK, Hop, Network, Route
from mcref.network.route import describe_route, route_to_json
from mcref.prose import listed, sentence, spelt
from mcref.zonal.search import ACTIONS_A_TURN, STRANDED, Attempt, Leg, Place, PlainRides, RouteFinder, ZonalSearch

ZONE_CHANGE, LINE_CHANGE, MAIN_LINE_JUMP = "zone change", "line change", "main-line jump"
_REMEMBERED = 8192


class Action(NamedTuple):
    kind: str
    hop: int  # the index in the route of the hop that it pays for
    words: str


def route_of(attempt: Attempt) -> Route:
    return (Hop(attempt.start[0], None), *[leg.hop for leg in attempt.legs])


def actions_of(network: Network, attempt: Attempt) -> list[Action]:
    actions: list[Action] = []
    legs = attempt.legs
    for hop in [hop for hop, leg in enumerate(legs, 1) if leg.actions]:
        here, _, zone = legs[hop - 2].to if hop > 1 else attempt.start
        (there, _, reached), by, cost, _, _ = legs[hop - 1]
        shifts = _zone_changes(network, zone, reached, hop, here if by == JUMP else there) if zone != reached else ()
        if cost == len(shifts):
            actions += shifts
        elif by == JUMP:
            actions += [*shifts, Action(MAIN_LINE_JUMP, hop, f"a main-line jump from {here} to {there}")]
        elif by == LINK:
            actions += [Action(LINE_CHANGE, hop, f"a change over the link from {here} to {there}"), *shifts]
        else:
            just_named = actions and actions[-1].hop == hop - 1 and legs[hop - 2].by == JUMP
            words = f"a change to {network.lines[by].the_label} {'there' if just_named else f'at {here}'}"
            actions += [Action(LINE_CHANGE, hop, words), *shifts]
    return actions


@lru_cache(_REMEMBERED)
def _zone_changes(network: Network, start: int, end: int, hop: int, station: str) -> tuple[Action, ...]:
    step = 1 if end > start else -1
    names = network.zones
    changes = []
    for zone in range(start, end, step):
        where = "at" if names[zone + step] in network.stations[station].zones else "on the way to"
        words = f"a zone change from {names[zone]} to {names[zone + step]} {where} {station}"
        changes.append(Action(ZONE_CHANGE, hop, words))
    return tuple(changes)


def attempts_using(search: ZonalSearch, origin: str, kind: str) -> dict[str, Attempt]:
    """For each station, the shortest legal way there with this kind of action in it, be it the plainest or not."""
    found: dict[str, Attempt] = {}
    seen: set[tuple[Place, int, bool]] = set()
    frontier = [(0, 0, False, start, Attempt(start, [])) for start in search.starts(origin)]
    while frontier:
        spent, stops, used, place, attempt = heappop(frontier)
        if (place, spent, used) in seen:
            continue
        seen.add((place, spent, used))
        if used and place[0] != origin:
            found.setdefault(place[0], attempt)
        for leg in search.legs(place):
            if spent + leg.actions <= ACTIONS_A_TURN:
                longer = Attempt(attempt.start, [*attempt.legs, leg])
                uses = used or _kind_of(place, leg) == kind
                heappush(frontier, (spent + leg.actions, stops + leg.stops, uses, leg.to, longer))
    return found


def _kind_of(place: Place, leg: Leg) -> str | None:
    """Of a leg that costs one action at most."""
    if leg.to[2] != place[2] and leg.by != JUMP:
        return ZONE_CHANGE
    return MAIN_LINE_JUMP if leg.by == JUMP else LINE_CHANGE if leg.actions else None


def first_stranding(attempt: Attempt) -> int | None:
    """The index in the route of a jump that lands off its line, if the attempt goes on after it."""
    return next((hop for hop, leg in enumerate(attempt.legs[:-1], 1) if leg.to[1] == STRANDED), None)


def tell_legal(network: Network, attempt: Attempt, route: Route, via: tuple[str, ...]) -> str:
    first, last = attempt.start[2], attempt.legs[-1].to[2]
    zones = f"Zone {network.zones[first]} throughout."
    if first != last:
        entered = next(leg.to[0] for leg in attempt.legs if leg.to[2] == last)
        zones = f"Zone {network.zones[first]}, then zone {network.zones[last]} from {entered}."
    return f"{sentence(describe_route(network, route, via))} {zones}"


def tell_actions(actions: list[Action], noun: str = "") -> str:
    """`two: a main-line jump from A to B, and a change to the District line there`."""
    *first, last = [action.words for action in actions]
    return f"{spelt(len(actions))}{noun}: {', '.join(first)}, and {last}"


def tell_ride(network: Network, ride: Attempt) -> str:
    """`a change at Stratford to the DLR, which dips into zone 2 and comes back to zone 3`."""
    told, (here, _, zone) = [], ride.start
    for by, group in groupby(ride.legs, lambda leg: leg.by):
        legs, zones = list(group), [zone]
        for leg in legs:
            if leg.to[2] != zones[-1]:
                step = 1 if leg.to[2] > zones[-1] else -1
                zones += range(zones[-1] + step, leg.to[2] + step, step)
        way = f"the link to {legs[-1].to[0]}" if by == LINK else network.lines[by].the_label
        passage = _tell_zones([network.zones[index] for index in zones])
        if legs[0].actions > abs(legs[0].to[2] - zone):
            told.append(f"a change at {here} {'over' if by == LINK else 'to'} {way}{passage and f', which {passage}'}")
        elif passage:
            told.append(f"{way} {passage}")
        here, _, zone = legs[-1].to
    return "; then ".join(told)


def _tell_zones(zones: list[str]) -> str:
    if len(zones) < 3:
        return f"goes from zone {zones[0]} into zone {zones[1]}" if zones[1:] else ""
    first, *between, last = zones
    if first == last and not between[1:]:
        return f"dips into zone {between[0]} and comes back to zone {last}"
    passed = f"zones {listed(between)}" if between[2:] else listed(f"zone {zone}" for zone in between)
    return f"leaves zone {first}, passes through {passed}, and reaches zone {last}"


NO_REPEATS, FREE_OPENING_JUMP = "no-repeats", "free-opening-jump"
RULE_TITLES = {
    "opening": "the opening rule",
    "rule-1": "rule 1: play goes on from the last station",
    "rule-2": "rule 2: a jump stays in one zone",
    "rule-3": "rule 3: one action a turn",
    "rule-6": "rule 6: a jump off the line ends the move",
    NO_REPEATS: "house rule: no repeats",
}
OPENING_ZONES = range(3, 7)
ACTIONS_TO_PUT_OFF_A_RIDE = 2  # this many beyond the nearest attempt, and a person would not try it first


def breach(rule: str, reason: str) -> Explanation:
    return Explanation(reason, (), rule, RULE_TITLES[rule])


class ZonalMoves(MoveGenerator):
    def __init__(self, network: Network, goal: str | None, free_opening_jump: bool = False) -> None:
        self.network = network
        self.goal = goal
        self.search = ZonalSearch(network, free_opening_jump)
        self.routes = RouteFinder(self.search)
        self._destinations: dict[str | None, dict[str, None]] = {}

    @cached_property
    def rides(self) -> RouteFinder:
        return RouteFinder(PlainRides(self.network, free_opening_jump=False))

    def destinations(self, origin: str | None) -> dict[str, None]:
        """In alphabetical order; a dict, so that `in` is a look-up."""
        found = self._destinations.get(origin)
        if found is None:
            found = self._destinations[origin] = dict.fromkeys(sorted(self.reachable(origin)))
        return found

    def reachable(self, origin: str | None) -> frozenset[str]:
        """The same stations, neither sorted nor remembered."""
        if origin is None:
            return frozenset(name for name in self.network.stations if not self.opening_faults(name))
        return self.search.reachable(origin)

    def wins_from(self, station: str | None) -> bool:
        return self.goal in self.destinations(station)

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        if origin is None:
            faults = self.opening_faults(destination)
            return Verdict(not faults, partial(self._explain_opening, destination, faults), None, destination)
        if via and origin != destination:
            why = self._explain_move(origin, destination, tuple(via))
            return Verdict(not why.rule, why, origin, destination, not why.rule and destination == self.goal)
        legal = destination in self.destinations(origin)
        explain = partial(self._explain_move, origin, destination, ())
        return Verdict(legal, explain, origin, destination, legal and destination == self.goal)

    @cached_property
    def opening_zones(self) -> list[str]:
        """Zones 3 to 6. Where zones have other names, the third to the sixth."""
        zones = self.network.zones
        if all(not zone.isdecimal() for zone in zones):
            return list(zones[OPENING_ZONES[0] - 1 : OPENING_ZONES[-1]])
        return [str(number) for number in OPENING_ZONES]

    def opening_faults(self, name: str) -> list[str]:
        """What unfits a station for the opening, each to follow `It is`."""
        station = self.network.stations[name]
        faults = ["the goal"] if name == self.goal else []
        if not any(zone in self.opening_zones for zone in station.zones):
            faults.append(f"in zone {'/'.join(station.zones)}")
        if station.main_line:
            faults.append("a main-line station")
        if station.interchange:
            joined = [self.network.describe_lines(station.lines), *(f"link to {to}" for to in station.links)]
            faults.append(f"an intersection ({'; '.join(joined)})")
        return faults

    def opening_rule(self) -> str:
        zones = self.opening_zones or ["3", "6"]
        span = f"zones {zones[0]} to {zones[-1]}" if len(zones) > 1 else f"zone {zones[0]}"
        return f"a station in {span} that is neither main-line nor an intersection"

    def _explain_opening(self, name: str, faults: list[str]) -> Explanation:
        station, route = self.network.stations[name], (Hop(name, None),)
        if faults:
            reason = f"{name} is {listed(faults)}. Play opens at {self.opening_rule()}."
            return breach("opening", reason)._replace(route=route, fault=0)
        line = self.network.lines[station.lines[0]].the_label
        return Explanation(f"{name} is in zone {'/'.join(station.zones)}, on {line} alone, and not main-line.", route)

    def _explain_move(self, origin: str, destination: str, via: tuple[str, ...]) -> Explanation:
        if origin == destination:
            return breach("rule-1", f"Play is at {origin} already, and nobody may pass. Name another station.")
        network = self.network
        attempt = self.routes.plainest(origin, destination, via)
        if attempt is None:
            no_jump = self._why_no_jump(origin, destination)
            through = f" by way of {listed(via)}" if via else ""
            reason = f"{no_jump}No route at all joins {origin} to {destination}{through}."
            return breach("rule-2" if no_jump else "rule-3", reason)
        route, actions = route_of(attempt), actions_of(network, attempt)
        details: dict[str, object] = {"actions": [action.kind for action in actions]}
        if len(actions) <= ACTIONS_A_TURN:
            wins = " That wins." if destination == self.goal else ""
            return Explanation(tell_legal(network, attempt, route, via) + wins, route, details=details)
        ride, no_jump = self.rides.plainest(origin, destination, via), self._why_no_jump(origin, destination)
        ridden = route_of(ride) if ride else ()
        rule, fault, drawn = "rule-2" if no_jump else "rule-3", actions[ACTIONS_A_TURN].hop, None
        nearest = f"The nearest way takes {tell_actions(actions, ' actions')}."
        reason = nearest if no_jump else f"It takes {tell_actions(actions)}."
        if ride and ridden != route:
            needed = actions_of(network, ride)
            plain = f"The plain ride takes {spelt(len(needed))} actions: {tell_ride(network, ride)}."
            if len(needed) - len(actions) >= ACTIONS_TO_PUT_OFF_A_RIDE:
                reason = f"{reason} {plain}"
            else:
                other = "Another way also" if len(needed) == len(actions) else "Even the nearest way"
                reason, drawn = f"{plain} {other} takes {tell_actions(actions)}.", (ridden, needed[ACTIONS_A_TURN].hop)
        elif not (ride or no_jump) and (stranded := first_stranding(attempt)):
            rule, fault = "rule-6", stranded + 1
            reason = (
                f"The nearest way jumps off its line to {route[stranded].station}, and would have to end there. "
                f"It takes {tell_actions(actions, ' actions')}."
            )
        details["ride"] = route_to_json(ridden)
        return Explanation(no_jump + reason, route, rule, RULE_TITLES[rule], fault, details, drawn)

    def _why_no_jump(self, origin: str, destination: str) -> str:
        start, end = self.network.stations[origin], self.network.stations[destination]
        if not (start.main_line and end.main_line and set(start.zones).isdisjoint(end.zones)):
            return ""
        zones = f"{origin} is in zone {'/'.join(start.zones)} and {destination} in zone {'/'.join(end.zones)}"
        return f"{zones}, so no jump joins them. "


@lru_cache(4)
def shared_moves(network: Network, goal: str | None, free_opening_jump: bool) -> ZonalMoves:
    """One generator for every game with this set-up, so that a new game starts with its moves known."""
    return ZonalMoves(network, goal, free_opening_jump)


class UnrepeatedMoves(MoveGenerator):
    """The same moves under `no-repeats`, once some stations have been called."""

    def __init__(self, moves: ZonalMoves, called: frozenset[str]) -> None:
        self.moves = moves
        self.called = called

    def destinations(self, origin: str | None) -> list[str]:
        return [station for station in self.moves.destinations(origin) if station not in self.called]

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        if destination in self.called and destination != origin:
            why = breach(NO_REPEATS, f"{destination} has been called already.")
            return Verdict(False, why, origin, destination)
        return self.moves.check(origin, destination, via)
