"""Why a piece cannot get to a station: the attempt that comes nearest, and the rule that it breaks."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from mcref.cards.search import Search, Trip, Way
from mcref.cards.terms import Obstacle
from mcref.game import Explanation
from mcref.network import LINK, Route
from mcref.network.route import describe_route
from mcref.prose import listed, spelt

_CARD_RULES = ("closed", "line-closed", "one-way", "river", "heading", "no-ending")


def stops_said(stops: int) -> str:
    return f"{spelt(stops)} stop{'s' * (stops != 1)}"


def refusal(obstacle: Obstacle, route: Route = (), fault: int | None = None) -> Explanation:
    details = {"card": obstacle.title} if obstacle.rule in _CARD_RULES else {}
    return Explanation(obstacle.reason, route, obstacle.rule, obstacle.title, fault, details)


def first_obstacle(route: Route, barrier: Callable[[str, str, str], Obstacle | None]) -> Explanation | None:
    for index in range(1, len(route)):
        if obstacle := barrier(route[index - 1].station, route[index].station, route[index].by or ""):
            passing = index < len(route) - 1 and obstacle.rule not in ("line-closed", "one-way", "river", "heading")
            more = f" The way to {route[-1].station} passes through it." if passing else ""
            return refusal(obstacle._replace(reason=obstacle.reason + more), route, index)
    return None


def out_of_reach(
    search: Search, ways: Sequence[Way], origin: str, destination: str, via: Sequence[str] = (), title: str = "the Move"
) -> Explanation:
    """For a station that none of these ways would reach even on an empty board."""
    may_change = any(way.changes for way in ways)
    trip = search.nearest(origin, destination, via, fewest_stops=may_change)
    if trip is None:
        through = f" by way of {listed(via)}" if via else ""
        return refusal(Obstacle("no-route", title, f"No track joins {origin} to {destination}{through}."))
    route, stations = trip.route, [hop.station for hop in trip.route]
    said = describe_route(search.network, route, via)
    if again := next((index for index, name in enumerate(stations) if name in stations[:index]), None):
        reason = f"That would visit {stations[again]} twice, which no Move may."
        return refusal(Obstacle("revisit", title, reason), route, again)
    if trip.changes and not may_change:
        change = next(
            i for i in range(2, len(route)) if route[i].by == LINK or route[i - 1].by not in (route[i].by, LINK)
        )
        reason = f"No one line goes there, and it may not change at {stations[change - 1]}: {said}."
        return refusal(Obstacle("line-change", title, reason), route, change)
    return _too_far(search, ways, trip, said, title)


def _too_far(search: Search, ways: Sequence[Way], trip: Trip, said: str, title: str) -> Explanation:
    route = trip.route
    lines = {hop.by for hop in route[1:]} - {LINK}
    fitting = [w for w in ways if (w.changes or not trip.changes) and (w.lines is None or lines.issubset(w.lines))]
    most, card = max(((way.stops, way.card) for way in fitting if way.stops is not None), default=(0, ""))
    reason = f"It is {stops_said(trip.stops)} ({said}), and the limit is {spelt(most)}"
    reason += f" under {card}." if card else "."
    straight = next((way for way in ways if way.straight), None)
    if straight and (corner := search.corner(route)):
        later, earlier = (f"{route[index - 1].station} to {route[index].station}" for index in corner[:2])
        reason += f" It is no straight run either: {earlier} and {later} make a corner of {corner[2]:.0f} degrees."
        return Explanation(reason, route, "corner", straight.card, corner[0], {"card": straight.card})
    steps = [index for index in range(1, len(route)) if route[index].by != LINK]
    return refusal(Obstacle("too-far", title, reason), route, steps[most] if most < len(steps) else None)
