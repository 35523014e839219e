"""The Dvorak game's legal-move generator: starting stations, and the Move under some terms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from mcref.cards.refusals import first_obstacle, out_of_reach, refusal, stops_said
from mcref.cards.search import Barrier, Search, Trip, Way
from mcref.cards.terms import Obstacle, Terms
from mcref.game import Explanation, MoveGenerator, Verdict
from mcref.network import DIRECT, Hop
from mcref.network.route import describe_route
from mcref.prose import listed, sentence, spelt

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
        trip = self._reach(origin, None, via).get(destination)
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
