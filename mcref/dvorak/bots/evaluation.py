"""The evaluation function: how good a position is for one player. Cards are known only by their effects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from math import log
from typing import NamedTuple

from mcref.dvorak.context import Context
from mcref.dvorak.deck import Card
from mcref.dvorak.moves import DvorakMoves
from mcref.dvorak.restrictions import HAND_LIMIT, Terms
from mcref.dvorak.state import Board, Play
from mcref.network import DIRECT

_MOST_REMEMBERED = 200
_searches: dict[object, Distances] = {}
_rides: dict[object, dict[str, list[str]]] = {}


def distances(terms: Terms, ends: Mapping[str, int]) -> Distances:
    """Many positions differ only in cards that close no way, and those share one search."""
    track = (
        terms.network,
        bool(terms.no_crossing),
        *map(tuple, (terms.one_way, terms.closed_lines, terms.limits.items())),
    )
    areas = tuple(
        tuple(area.stations for area in each) for each in (terms.closed, terms.no_ending, *terms.direct_moves)
    )
    key = (track, areas, terms.blocks, tuple(ends.items()))
    if key not in _searches:
        if len(_searches) >= _MOST_REMEMBERED:
            _searches.clear()
            _rides.clear()
        _searches[key] = Distances(terms, ends, _rides.setdefault(track, {}))
    return _searches[key]


class Distances:
    """Works back from the ends, each with a head start, only as far as it is asked. The goal counts as open."""

    def __init__(self, terms: Terms, ends: Mapping[str, int], unblocked_rides: dict[str, list[str]]) -> None:
        self.terms = terms
        self.unblocked_rides = unblocked_rides
        self.shut = terms.blocks.union(*(area.stations for area in terms.closed))
        self.found: dict[str, int] = {}
        self.rounds = self._rounds(ends)

    def moves_from(self, station: str) -> int | None:
        while station not in self.found and next(self.rounds, False):
            pass
        return self.found.get(station)

    def _rounds(self, ends: Mapping[str, int]) -> Iterator[bool]:
        reached: list[str] = []
        for moves in count():
            earlier = [start for end in reached for start in self._starts(end)]
            earlier += [end for end, head_start in ends.items() if head_start == moves]
            reached = [station for station in dict.fromkeys(earlier) if station not in self.found]
            self.found.update(dict.fromkeys(reached, moves))
            if not reached and moves >= max(ends.values(), default=0):
                return
            yield True

    def _starts(self, end: str) -> list[str]:
        """The stations from which one plain or direct Move ends here."""
        terms = self.terms
        if end in self.shut or (terms.no_ending and not terms.may_end_at(end)):
            return []
        if end not in self.unblocked_rides:
            self.unblocked_rides[end] = self._rides_to(end, frozenset())
        starts = self.unblocked_rides[end]
        if not self.shut.isdisjoint(starts):
            starts = self._rides_to(end, self.shut)
        for origins, destinations in terms.direct_moves:
            if end in destinations.stations:
                unreached = origins.stations - self.found.keys()
                starts = [*starts, *(origin for origin in unreached if not terms.on_track(origin, end, DIRECT))]
        return starts

    def _rides_to(self, end: str, shut: frozenset[str]) -> list[str]:
        terms, network = self.terms, self.terms.network
        starts = {end: None}
        for line in network.track[end]:
            edge, seen = [end], {end}
            for _ in range(terms.limits.get(line, terms.limits[""])[0]):
                steps = (
                    (before, after) for after in edge if after not in shut for before in network.track[after][line]
                )
                edge = [
                    before for before, after in steps if before not in seen and not terms.on_track(before, after, line)
                ]
                seen.update(edge)
                starts.update(dict.fromkeys(edge))
        return [*starts, *(link for start in starts if start not in shut for link in network.stations[start].links)]


WIN = 100.0
LOSS_LOOMING = -6.0
# A key is a card that lifts the standing block. The weights here are rough guesses, judged by the tournament.
TURNS_TO_DRAW_A_KEY = 8.0
TURNS_TO_DRAW_A_SUDDEN_KEY = 4.5
TURNS_AN_ANSWER_BUYS = 2
TURNS_TO_CLEAR_THE_WAY = 5
OFF_THE_MAP = 40
_LONG_AFTER = 1_000
_WORTH = {
    "open_goal": 0.5,
    "destroy": 0.1,
    "toggle_block": 0.1,
    "add_block": 0.06,
    "send": 0.06,
    "clear_counters": 0.06,
    "close": 0.05,
    "ride": 0.05,
    "direct_move": 0.05,
    "step": 0.04,
    "heading": 0.03,
}
_WORTH_OF_ANY_CARD = 0.02
_COST_OF_SITTING = 0.009


class Position(NamedTuple):
    """The board, with the one hand that the player knows."""

    board: Board
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]


class Prospect(NamedTuple):
    turns: float  # until the player can expect to win
    key: str = ""  # the card that lifts the block for them, if they have one
    is_open: bool = False


class Outlook:
    """`wariness` is how much an opponent's progress counts, short of a win on their next turn."""

    def __init__(self, context: Context, player: str, wariness: float) -> None:
        self.context = context
        self.player = player
        self.wariness = wariness
        self.goal = context.goal or ""
        self.empty_board = Terms(context.network, context.goal)
        self.plain = distances(self.empty_board, {self.goal: 0})
        self.doorsteps = context.network.adjacent(self.goal)
        self.sudden_key_unseen = False
        self.worth = cache(self._worth)
        self.launch_sites = cache(self._launch_sites)
        self._moves_to = cache(self._count_moves)

    def _worth(self, name: str) -> float:
        """What a card is worth while it stays in the hand."""
        card = self.context.deck[name]
        effects = [effect["do"] for effect in (*card.instants, *card.rules) if not effect.get("card")]
        return max([_WORTH_OF_ANY_CARD, *(_WORTH.get(effect, 0) for effect in effects)])

    def after_discards(self, hand: tuple[str, ...], count: int) -> tuple[str, ...]:
        return tuple(sorted(hand, key=self.worth)[count:]) if count > 0 else hand

    def plain_moves(self, station: str) -> int:
        moves = self.plain.moves_from(station)
        return OFF_THE_MAP if moves is None else moves

    def _launch_sites(self, name: str) -> dict[str, int]:
        """Where a card may be played, and how many Moves each place is from the goal."""
        sites = self.context.places.find(self.context.deck[name].only_if["at"], Play(name), "")
        return {site: self.plain_moves(site) for site in sorted(sites)}

    def _count_moves(self, terms: Terms, station: str, by_way_of: str = "") -> int:
        """Moves to the goal, perhaps by way of a place where that card may be played."""
        ends = self.launch_sites(by_way_of) if by_way_of else {self.goal: 0}
        moves = distances(terms, ends).moves_from(station)
        if moves is None:
            unhindered = distances(self.empty_board, ends).moves_from(station)
            return OFF_THE_MAP if unhindered is None else unhindered + TURNS_TO_CLEAR_THE_WAY
        is_sealed = by_way_of and self._moves_to(terms, station) >= self.plain_moves(station) + TURNS_TO_CLEAR_THE_WAY
        return max(moves, 1) + TURNS_TO_CLEAR_THE_WAY * bool(is_sealed)

    def lasting_terms(self, board: Board, player: str) -> Terms:
        return self.context.moves(board, player, board.turn + _LONG_AFTER).terms

    def _next_moves(self, board: Board, player: str) -> DvorakMoves:
        wait = (board.players.index(player) - board.players.index(board.mover) - 1) % len(board.players) + 1
        return self.context.moves(board, player, board.turn + wait)

    def wins_next_turn(self, board: Board, player: str, station: str) -> bool:
        """With no further card played by anyone."""
        moves = self._next_moves(board, player)
        if station == self.goal:
            return moves.may_stay(station)
        return bool(moves.terms.goal_opened_by) and self.goal in moves.trips(station)

    def prospect(self, terms: Terms, station: str, hand: tuple[str, ...], hand_size: int) -> Prospect:
        moves = self._moves_to(terms, station)
        if terms.goal_opened_by:
            return Prospect(moves, terms.goal_opened_by, is_open=True)
        short = max(HAND_LIMIT - hand_size, 0)
        by_luck = TURNS_TO_DRAW_A_KEY + 0.7 * moves + 0.3 * short
        if self.sudden_key_unseen:
            by_luck = min(by_luck, TURNS_TO_DRAW_A_SUDDEN_KEY + moves + 0.8 * short)
        keys = [
            card for card in map(self.context.deck.__getitem__, hand) if self.worth(card.name) == _WORTH["open_goal"]
        ]
        plans = [Prospect(self._turns_with(key, terms, station, hand_size), key.name) for key in keys]
        best = min([Prospect(by_luck), *plans])
        return best._replace(turns=best.turns + 0.02 * moves)

    def _turns_with(self, key: Card, terms: Terms, station: str, hand_size: int) -> float:
        sending = key.effect("send")
        if sending and sending["who"] in ("you", "everyone"):
            station = min(self.context.places.find(sending["to"], Play(key.name), station), default=station)
        moves = self._moves_to(terms, station, key.name if "at" in key.only_if else "")
        draws = key.only_if.get("other_cards", 0) + 1 - hand_size
        # A card in the hand is a little short of one in play, or it would never be played.
        return float(max(moves, draws, 4 * key.delayed) + 0.4)

    def leader(self, position: Position) -> tuple[float, str]:
        """The opponent nearest to winning, and in how many turns: none if nothing is left in their way."""
        return min((self._rival_turns(position, p), p) for p in position.board.players if p != self.player)

    def _rival_turns(self, position: Position, rival: str) -> float:
        board = position.board
        station, hand_size = board.station(rival), position.hand_sizes[board.players.index(rival)]
        if self.wins_next_turn(board, rival, station):
            return 0
        terms = self.lasting_terms(board, rival)
        turns = self.prospect(terms, station, (), hand_size).turns
        if self._next_moves(board, rival).terms.goal_opened_by:
            # One card of theirs may be all that it takes.
            return max(min(turns, 0.5 + 1.2 * self.plain_moves(station)), 1.5)
        can_answer = any(self.worth(card) == _WORTH["destroy"] for card in position.hand)
        return turns + TURNS_AN_ANSWER_BUYS * (can_answer and self._moves_to(terms, station) > 1)

    def count_cards(self, position: Position) -> None:
        """Notes whether a card that can win on the spot is still to come, from the pile or from a hand."""
        board, deck = position.board, self.context.deck
        seen = Counter([*position.hand, *board.discards, *(thing.play.card for thing in board.things.values())])
        unseen = [deck[name] for name in Counter(board.pack) - seen if deck[name].effect("open_goal")]
        self.sudden_key_unseen = any(not (key.delayed or key.effect("send") or "at" in key.only_if) for key in unseen)

    def endings(self, position: Position) -> list[tuple[float, str]]:
        """Each station at which the player could end this turn, with its value, the best first."""
        board, here = position.board, position.board.station(self.player)
        moves, lasting = self.context.moves(board, self.player), self.lasting_terms(board, self.player)
        stations = [here] if board.moved else [*[here] * moves.may_stay(here), *moves.destinations(here)]
        if self.goal in stations:
            return [(WIN, self.goal)]
        rival, _ = self.leader(position)
        safety = self.wariness * log((rival - 1) / TURNS_TO_DRAW_A_KEY) if rival else LOSS_LOOMING
        passing_chance = self._next_moves(board, self.player).terms.goal_opened_by and any(
            entry.last_turn and entry.last_turn > board.turn for entry in board.in_play
        )
        hands: dict[int, tuple[tuple[str, ...], float]] = {}
        values = []
        for station in stations:
            toll = 0 if board.moved else sum(cards for _, cards in moves.terms.toll(station))
            if toll not in hands:
                hand = self.after_discards(position.hand, max(toll, len(position.hand) - moves.terms.hand_limit))
                hands[toll] = hand, sum(min(self.worth(card), 0.1) for card in hand)
            hand, worth = hands[toll]
            turns = self.prospect(lasting, station, hand, len(hand)).turns
            if passing_chance and self.wins_next_turn(board, self.player, station):
                turns = 1
            on_doorstep = 0.01 * self.wariness * (station in self.doorsteps)  # fewer cards can shut it out there
            # While it waits for a card, a Move to a station that is as good keeps the game alive.
            sits = _COST_OF_SITTING * (station == here and not board.moved)
            values.append((safety - log(turns - 0.4) + worth + on_doorstep - sits, station))
        return sorted(values, key=lambda ending: -ending[0])
