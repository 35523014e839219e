"""Zonal Mornington Crescent: one shared position, and one action a turn. See docs/zonal.md."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from mcref.errors import InvalidCall, MapLacks
from mcref.game import (
    CallSpec,
    Event,
    MoveGenerator,
    Outcome,
    Piece,
    Ruling,
    Situation,
    Verdict,
    parse_move,
    split_word,
)
from mcref.game.variant import ANY_ORDER
from mcref.zonal.state import ZonalBase, ZonalState
from mcref.zonal.verdicts import FREE_OPENING_JUMP, NO_REPEATS, UnrepeatedMoves, breach


class Zonal(ZonalBase):
    name = "zonal"
    summary = "One shared marker, and one zone change, line change or jump a turn."
    default_map = "london-2005"
    turn_limit = 500  # more than a bundled map has stations, so a game under no-repeats reaches its end
    house_rules: ClassVar[Mapping[str, str]] = {
        FREE_OPENING_JUMP: "A jump as the first thing in a move is free, and the move goes on as if begun there.",
        NO_REPEATS: "No station may be called twice. Leave the next player no move, and you win.",
        ANY_ORDER: "As on a forum: whoever speaks first may move.",
    }
    calls = (CallSpec("", "STATION [via STATION]", "Call a station. The referee finds the route."),)
    bots: ClassVar[Mapping[str, str]] = {
        "novice": "mcref.zonal.bots:Novice",
        "club": "mcref.zonal.bots:Club",
        "master": "mcref.zonal.bots:Master",
    }
    commands: ClassVar[Mapping[str, str]] = {
        "quiz": "mcref.cli.commands.quiz:quiz",
        "solve": "mcref.cli.commands.solve:solve",
    }
    reviewer = "mcref.zonal.review:ZonalReviewer"
    puzzle_setters: ClassVar[Mapping[str, str]] = {
        "win": "mcref.zonal.puzzles:forced_win",
        "safe": "mcref.zonal.puzzles:only_safe_move",
    }

    def rules_text(self) -> list[str]:
        first_jump = "That is free." if FREE_OPENING_JUMP in self.houses else "That is your action."
        no_move = "loses to the last who moved" if self.no_repeats else "draws the game"
        return [
            "Zonal Mornington Crescent. Two or more players move one shared marker, and nobody may pass.",
            f"Opening. The first player names {self.moves.opening_rule()} (one with two lines, or a link).",
            "1. Each move starts at the last station called, and ends at another.",
            "2. A main-line jump joins two main-line stations in the same zone.",
            "3. Ride as far as you like, spending at most one action: a change to the next zone, a change of "
            "line, or a main-line jump. A boundary station is in both of its zones, but 2, 2/3, 3 is still a change.",
            "4. At an intersection, you may set off on any of its lines or links. Later, a link is a change of line.",
            f"5. You may jump from the station where you start. {first_jump}",
            "6. After a jump you may ride on only if your line serves the station where you land.",
            f"7. Whoever ends a move at {self.goal or 'the goal'} wins. A player with no move {no_move}.",
        ]

    def generator(self, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        return self.moves

    def situation(self, view: ZonalState) -> Situation:
        return Situation(self._moves(view.called), view.station)

    def _moves(self, called: frozenset[str]) -> MoveGenerator:
        return UnrepeatedMoves(self.moves, called) if called else self.moves

    def start(self, players: Sequence[str]) -> ZonalState:
        if not self.moves.destinations(None):
            raise MapLacks(
                f"The zonal game opens at {self.moves.opening_rule()}, and the map {self.network.name} has none. "
                "Give it more zones, or import its feed with --rings 6."
            )
        return ZonalState(tuple(players))

    def judge(self, state: ZonalState, player: str, call: str) -> Ruling:
        moves = self._moves(state.called)
        # A printed name, as programs and bots call, needs no parsing.
        verdict = moves.check(state.station, call) if call in self.network.stations else self._spoken(state, call)
        station = verdict.destination
        if station is None or not verdict.legal:
            return Ruling(verdict)
        events: list[Event] = [{"type": "called", "station": station}]
        if player != (awaited := self.turn(state)):
            events[0]["skipped"] = (state.players.index(player) - state.players.index(awaited)) % len(state.players)
        if verdict.wins:
            events.append({"type": "ended", "winner": player, "reason": f"{station}! {player} wins."})
        elif not moves.destinations(station):
            winner, result = (player, f"{player} wins") if self.no_repeats else (None, "the game is drawn")
            reason = f"There is no move from {station}, so {result}."
            events.append({"type": "ended", "winner": winner, "reason": reason})
        return Ruling(verdict, events)

    def _spoken(self, state: ZonalState, call: str) -> Verdict:
        if split_word(call) == ("pass", "") and not self.network.names.is_whole_name(call):
            return Verdict(False, breach("rule-1" if state.station else "opening", "Nobody may pass. Name a station."))
        origin, destination, via = parse_move(self.network, call)
        if origin is None or origin == state.station:
            if via and state.station is None:
                raise InvalidCall("An opening has no route, so it takes no via. Name one station.")
            return self._moves(state.called).check(state.station, destination, via)
        if state.station is None:
            why = breach("opening", f"Play has not opened yet. Name just {self.moves.opening_rule()}.")
        else:
            why = breach("rule-1", f"Play is at {state.station}, not at {origin}.")
        return Verdict(False, why, origin, destination)

    def apply(self, state: ZonalState, event: Event) -> ZonalState:
        if event["type"] == "called":
            station = event["station"]
            called = state.called | {station} if self.no_repeats else state.called
            skipped = state.skipped + event.get("skipped", 0)
            return ZonalState(state.players, state.moves_made + 1, station, called, None, skipped)
        if event["type"] == "ended":
            return state._replace(outcome=Outcome(event["winner"], str(event["reason"])))
        raise ValueError(f"unknown event {event['type']}")

    def turn(self, state: ZonalState) -> str:
        return state.players[(state.moves_made + state.skipped) % len(state.players)]

    def may_interject(self, state: ZonalState, player: str, call: str) -> bool:
        return ANY_ORDER in self.houses

    def outcome(self, state: ZonalState) -> Outcome | None:
        return state.outcome

    def legal_calls(self, view: ZonalState) -> Sequence[str]:
        return list(self._moves(view.called).destinations(view.station))

    def awaiting(self, view: ZonalState) -> str:
        if view.station is None:
            return f"{self.turn(view)} to open, at {self.moves.opening_rule()}."
        return f"{self.turn(view)} to move from {view.station} ({self.network.describe_station(view.station)})."

    def pieces(self, view: ZonalState) -> Sequence[Piece]:
        return [] if view.station is None else [Piece("pawn", view.station, "Play")]

    def describe(self, view: ZonalState) -> list[str]:
        return [f"Called already: {', '.join(sorted(view.called))}."] if view.called else []

    def facts(self, view: ZonalState) -> dict[str, Any]:
        return {"station": view.station}
