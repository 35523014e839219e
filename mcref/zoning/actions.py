"""The actions that an attempt spends, each in a referee's words."""

from __future__ import annotations

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from mcref.network import JUMP, LINK, Hop, Network, Route
from mcref.network.route import describe_route
from mcref.prose import sentence, spelt
from mcref.zoning.search import ACTIONS_A_TURN, STRANDED, Attempt, Leg, Place, ZonalSearch

ZONE_CHANGE, LINE_CHANGE, MAIN_LINE_JUMP = "zone change", "line change", "main-line jump"
_REMEMBERED = 8192


class Action(NamedTuple):
    kind: str
    hop: int  # the index in the route of the hop that it pays for
    words: str


# A batch tells the same hops and zone changes over and over.
_hop = lru_cache(_REMEMBERED)(Hop)


def route_of(attempt: Attempt) -> Route:
    return (_hop(attempt.start[0], None), *[_hop(to[0], by) for to, by, _, _ in attempt.legs])


def actions_of(network: Network, attempt: Attempt) -> list[Action]:
    actions: list[Action] = []
    here, _, zone = attempt.start
    previous = None
    for hop, ((there, _, reached), by, cost, _) in enumerate(attempt.legs, 1):
        if cost:
            shifts = (
                _zone_changes(network, zone, reached, hop, here if by == JUMP else there) if zone != reached else ()
            )
            if cost == len(shifts):
                actions += shifts
            elif by == JUMP:
                actions += [*shifts, Action(MAIN_LINE_JUMP, hop, f"a main-line jump from {here} to {there}")]
            elif by == LINK:
                actions += [
                    Action(LINE_CHANGE, hop, f"a change over the link from {here} to {there}"),
                    *shifts,
                ]
            else:
                just_named = previous == JUMP and actions and actions[-1].hop == hop - 1
                words = f"a change to {network.lines[by].the_label} {'there' if just_named else f'at {here}'}"
                actions += [Action(LINE_CHANGE, hop, words), *shifts]
        here, zone, previous = there, reached, by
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
