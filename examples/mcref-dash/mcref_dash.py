"""Dash, an example variant: roll a die, and move up to that many stops. docs/plugins.md walks through it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from random import Random
from typing import ClassVar, NamedTuple

import networkx

from mcref.errors import MapLacks, McrefError
from mcref.game import (
    Chance,
    Event,
    Explanation,
    MoveGenerator,
    OpenVariant,
    Option,
    Outcome,
    Piece,
    Ruling,
    Setup,
    Situation,
    Verdict,
    parse_move,
)
from mcref.game.bot import Bot, Choice
from mcref.network import LINK, Hop, Network
from mcref.network.route import describe_route

HEAD_START = 6  # nobody opens within this many stops of the goal


@cache
def paths_from(network: Network, station: str) -> dict[str, list[str]]:
    return dict(networkx.single_source_shortest_path(network.graph, station))


class DashMoves(MoveGenerator):
    def __init__(self, network: Network, goal: str | None, roll: int) -> None:
        self.network = network
        self.goal = goal
        self.roll = roll

    def destinations(self, origin: str | None) -> list[str]:
        # Asking `check` is slow for a large game, but the two can never disagree.
        return [name for name in self.network.stations if name != origin and self.check(origin, name)]

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        if origin is None:
            return self._check_opening(destination)
        path = [origin]
        for start, end in pairwise([origin, *via, destination]):
            path += paths_from(self.network, start)[end][1:]
        legal = destination != origin and len(path) - 1 <= self.roll
        wins = legal and destination == self.goal
        return Verdict(legal, lambda: self._explain(path, legal), origin, destination, wins)

    def _check_opening(self, station: str) -> Verdict:
        route = (Hop(station, None),)
        if self.goal and len(paths_from(self.network, self.goal)[station]) - 1 <= HEAD_START:
            why = Explanation(f"{station} is within {HEAD_START} stops of {self.goal}.", route, "opening")
            return Verdict(False, why, None, station)
        return Verdict(True, Explanation(f"{station} is far enough from the goal.", route), None, station)

    def _explain(self, path: list[str], legal: bool) -> Explanation:
        edges = self.network.graph.edges
        route = (Hop(path[0], None), *(Hop(b, min(edges[a, b]["lines"], default=LINK)) for a, b in pairwise(path)))
        if legal:
            return Explanation(f"{describe_route(self.network, route)}.", route)
        if path[0] == path[-1]:
            return Explanation("A move must end at another station.", route, "no-passing")
        return Explanation(f"That is {len(path) - 1} stops, and the roll is {self.roll}.", route, "too-far", "too far")


class Race(NamedTuple):
    players: tuple[str, ...]
    stations: tuple[str | None, ...]  # None until that player has opened
    seat: int = 0
    roll: int = 0  # 0 until the die is cast
    winner: str | None = None


class Dash(OpenVariant[Race]):
    name = "dash"
    summary = "Roll a die, and move up to that many stops."
    house_rules: ClassVar[Mapping[str, str]] = {"two-dice": "Roll two dice, and add them."}
    options = (Option("roll", "N", "The number rolled. Without it, 6."),)
    bots: ClassVar[Mapping[str, str]] = {"club": "mcref_dash:Homing"}

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if not networkx.is_connected(self.network.graph):
            raise MapLacks("Dash needs a map that is all in one piece. `mcref map check` lists the pieces.")

    def rules_text(self) -> list[str]:
        return [
            f"Each player opens more than {HEAD_START} stops from the goal. A link counts as a stop.",
            "On your turn the referee rolls a die. Move up to that many stops. The first to reach the goal wins.",
        ]

    def generator(self, position: Mapping[str, Sequence[str]]) -> DashMoves:
        roll = position.get("roll", ["6"])[-1]
        if roll not in map(str, range(1, 13)):
            raise McrefError("Give --roll a number from 1 to 12.")
        return DashMoves(self.network, self.goal, int(roll))

    def start(self, players: Sequence[str]) -> Race:
        if not self.generator({}).destinations(None):
            raise MapLacks(f"Dash needs a station more than {HEAD_START} stops from the goal. Use a larger map.")
        return Race(tuple(players), (None,) * len(players))

    def settle(self, state: Race, chance: Chance) -> list[Event]:
        if state.winner or state.roll or state.stations[state.seat] is None:
            return []
        dice = 2 if "two-dice" in self.houses else 1
        return [{"type": "rolled", "roll": sum(chance.roll() for _ in range(dice))}]

    def judge(self, state: Race, player: str, call: str) -> Ruling:
        move = parse_move(self.network, call)
        generator, origin = self.situation(state)
        if move.origin not in (None, origin):
            return Ruling(Verdict.refuse("elsewhere", f"{player} is not at {move.origin}."))
        verdict = generator.check(origin, move.destination, move.via)
        return Ruling(verdict, [{"type": "moved", "to": move.destination, "wins": verdict.wins}] if verdict else [])

    def apply(self, state: Race, event: Event) -> Race:
        if event["type"] == "rolled":
            return state._replace(roll=event["roll"])
        stations = (*state.stations[: state.seat], event["to"], *state.stations[state.seat + 1 :])
        winner = self.turn(state) if event["wins"] else None
        return Race(state.players, stations, (state.seat + 1) % len(stations), 0, winner)

    def narrate(self, state: Race, event: Event, viewer: str | None) -> str | None:
        return f"{self.turn(state)} rolls {event['roll']}." if event["type"] == "rolled" else None

    def turn(self, state: Race) -> str:
        return state.players[state.seat]

    def outcome(self, state: Race) -> Outcome | None:
        return Outcome(state.winner, f"{self.goal}! {state.winner} wins.") if state.winner else None

    def situation(self, view: Race) -> Situation:
        return Situation(DashMoves(self.network, self.goal, view.roll), view.stations[view.seat])

    def legal_calls(self, view: Race) -> list[str]:
        generator, origin = self.situation(view)
        return list(generator.destinations(origin))

    def awaiting(self, view: Race) -> str:
        player, station = self.turn(view), view.stations[view.seat]
        return f"{player} to move from {station}, up to {view.roll}." if station else f"{player} to open."

    def pieces(self, view: Race) -> list[Piece]:
        return [Piece("pawn", at, player) for player, at in zip(view.players, view.stations, strict=True) if at]


class Homing(Bot[Dash, Race]):
    def choose(self, view: Race, random: Random) -> Choice:
        assert self.variant.goal, "every game has a goal"
        paths = paths_from(self.variant.network, self.variant.goal)
        best = min(self.variant.legal_calls(view), key=lambda station: (len(paths[station]), station))
        return Choice(best, "Nothing in reach is nearer the goal.")
