"""The Dvorak game's legal-move generator: starting stations, the Move, and why a piece cannot get somewhere."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from mcref.dvorak.restrictions import Obstacle, Terms
from mcref.dvorak.search import Barrier, Search, Trip, Way
from mcref.game import Explanation, MoveGenerator, Verdict
from mcref.network import DIRECT, LINK, Hop, Route
from mcref.network.route import describe_route, is_change
from mcref.prose import listed, sentence, spelt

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
        change = next(i for i in range(2, len(route)) if is_change(route[i - 1].by, route[i].by))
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
        bend = f"{later} turns" if earlier == later else f"{earlier} and {later} make"
        reason += f" It is no straight run either: {bend} a corner of {corner[2]:.0f} degrees."
        return Explanation(reason, route, "corner", straight.card, corner[0], {"card": straight.card})
    steps = [index for index in range(1, len(route)) if route[index].by != LINK]
    return refusal(Obstacle("too-far", title, reason), route, steps[most] if most < len(steps) else None)


DISTANT_START = "distant-start"
TOO_NEAR = 4


class DvorakMoves(MoveGenerator):
    def __init__(self, search: Search, terms: Terms, distant_start: bool = False) -> None:
        self.search = search
        self.network = search.network
        self.terms = terms
        self.goal = terms.goal
        self.distant_start = distant_start
        self._trips: dict[str, dict[str, Trip]] = {}
        self._unobstructed: dict[str, dict[str, Trip]] = {}

    def destinations(self, origin: str | None) -> list[str]:
        if origin is None:
            return sorted(name for name in self.network.stations if name != self.goal and name not in self._too_near)
        return sorted(self.trips(origin))

    def trips(self, origin: str) -> dict[str, Trip]:
        """The plainest legal trip to each other station."""
        if origin not in self._trips:
            reached = self._reach(origin, self.terms.against_move)
            self._trips[origin] = {name: trip for name, trip in reached.items() if self.terms.may_end_at(name)}
        return self._trips[origin]

    def may_stay(self, station: str) -> bool:
        return self.terms.may_end_at(station) or not self.trips(station)

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        if origin is None:
            why = self._explain_start(destination)
            return Verdict(not why.rule, why, None, destination)
        if via:
            trip = self._reach(origin, self.terms.against_move, via).get(destination)
            trip = trip if self.terms.may_end_at(destination) else None
        elif origin == destination:
            trip = Trip(0, 0, (Hop(origin, None),)) if self.may_stay(origin) else None
        else:
            trip = self.trips(origin).get(destination)
        if trip is None:
            return Verdict(False, partial(self._explain_refusal, origin, destination, via), origin, destination)
        return Verdict(True, partial(self._explain_trip, trip, via), origin, destination, destination == self.goal)

    def _reach(self, origin: str, barrier: Barrier | None, via: Sequence[str] = ()) -> dict[str, Trip]:
        by_track = (trip for way in self.terms.ways() for trip in self.search.trips(origin, way, barrier, via).values())
        best: dict[str, Trip] = {}
        for trip in (*by_track, *(() if via else self._direct(origin, barrier))):
            end = trip.route[-1].station
            if end not in best or trip[:3] < best[end][:3]:
                best[end] = trip
        return best

    def _direct(self, origin: str, barrier: Barrier | None) -> Iterator[Trip]:
        start = Hop(origin, None)
        for starts, ends in self.terms.direct_moves:
            for end in ends.stations if origin in starts.stations else ():
                if end != origin and not (barrier and barrier(origin, end, DIRECT)):
                    yield Trip(0, 1, (start, Hop(end, DIRECT)), ends.card)

    @cached_property
    def _too_near(self) -> dict[str, Trip]:
        return self.search.trips(self.goal, Way(TOO_NEAR, changes=True)) if self.goal and self.distant_start else {}

    def _explain_start(self, station: str) -> Explanation:
        route = (Hop(station, None),)
        if station == self.goal:
            reason = f"{station} is the goal. Start at any other station."
            return refusal(Obstacle("opening", "starting stations", reason), route, 0)
        if station in self._too_near:
            reason = f"{station} is within {stops_said(TOO_NEAR)} of {self.goal}. Start further away."
            return refusal(Obstacle(DISTANT_START, "house rule: distant start", reason), route, 0)
        return Explanation(f"{station} is a starting station ({self.network.describe_station(station)}).", route)

    def _explain_trip(self, trip: Trip, via: Sequence[str]) -> Explanation:
        end = trip.route[-1].station
        is_direct = trip.route[-1].by == DIRECT
        helped = [trip.card] if trip.card and (is_direct or trip.stops > self.terms.limits[""][0]) else []
        helped += [self.terms.change_lines] * bool(trip.changes)
        how = [stops_said(trip.stops)] * (not is_direct) + [f"by {listed(helped)}"] * bool(helped)
        if len(trip.route) > 1:
            said = [sentence(f"{describe_route(self.network, trip.route, via)} ({', '.join(how)})")]
        else:
            said = [f"Staying at {end}{'' if self.terms.may_end_at(end) else ', as no other Move is legal'}."]
        toll = self.terms.toll(end)
        discards = sum(cards for _, cards in toll)
        cost = f"{spelt(discards)} discard{'s' * (discards != 1)}" if toll else None
        if toll:
            said.append(f"It costs {cost} ({listed(card for card, _ in toll)}).")
        if end == self.goal:
            said.append("Ending the turn there wins.")
        return Explanation(" ".join(said), trip.route, details={"discards": discards, "cost": cost})

    def _explain_refusal(self, origin: str, destination: str, via: Sequence[str]) -> Explanation:
        ending = self.terms.against_ending(destination)
        if ending and origin == destination and not via:
            reason = f"{ending.reason} Staying put is a Move too, and another is open."
            return refusal(ending._replace(reason=reason), (Hop(origin, None),), 0)
        if ending and (trip := self._reach(origin, self.terms.against_move, via).get(destination)):
            return refusal(ending, trip.route, len(trip.route) - 1)
        if not via and origin not in self._unobstructed:
            self._unobstructed[origin] = self._reach(origin, None)
        trip = (self._reach(origin, None, via) if via else self._unobstructed[origin]).get(destination)
        if trip and (obstructed := first_obstacle(trip.route, self.terms.against_move)):
            return obstructed
        why = out_of_reach(self.search, self.terms.ways(), origin, destination, via)
        more = [self._no_direct_move(origin, destination)] if not via else []
        if origin != destination and (also := self.terms.blocked(destination) or ending):
            more.append(f"Besides, {also.reason}" + (f" ({also.title})" if also is ending else ""))
        return why._replace(reason=" ".join(filter(None, [why.reason, *more])))

    def _no_direct_move(self, origin: str, destination: str) -> str:
        for starts, ends in self.terms.direct_moves:
            if origin not in starts.stations and destination in ends.stations:
                return f"{starts.card} gives no direct Move from {origin}."
            if destination not in ends.stations and len(ends.stations) > 1:
                return f"{ends.card} gives no direct Move to {destination}."
        return ""
