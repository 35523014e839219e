"""The two-player game under no-repeats.

A move that puts the goal in reach loses at once, so the game is a walk over the other, safe, stations, and whoever has
none left to call loses. That is vertex geography. Where every move can be reversed, the player who calls a station wins
exactly when some maximum matching of the stations left misses it (Fraenkel, Scheinerman and Ullman, 1993). A few zonal
moves are one-way, so a matching is a guide, and is a proof only when its pairs answer those moves too.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from mcref.zonal.matching import Matching, members
from mcref.zonal.verdicts import ZonalMoves

MOVES_TO_TRY = 12_000  # a count and not a time, so that a seeded game repeats
DEEPEST = 200


class _TooLarge(Exception):
    pass


class _SafeGraph:
    def __init__(self, moves: ZonalMoves) -> None:
        self.stations = [name for name in moves.network.stations if name != moves.goal and not moves.wins_from(name)]
        self.numbers = {name: number for number, name in enumerate(self.stations)}
        self.onward = [self.bits(moves.reachable(name)) for name in self.stations]
        backward = [0] * len(self.stations)
        for here, onward in enumerate(self.onward):
            for there in members(onward):
                backward[there] |= 1 << here
        self.both_ways = [
            (there & back) & ~(1 << n) for n, (there, back) in enumerate(zip(self.onward, backward, strict=True))
        ]

    def bits(self, names: Collection[str]) -> int:
        return sum(1 << self.numbers[name] for name in names if name in self.numbers)


_safe_graph = lru_cache(4)(_SafeGraph)


class Prospect(NamedTuple):
    """For the player who calls a safe station."""

    wins: bool | None  # None if it is not proved either way
    good_replies: float  # the share of the safe replies that the matching favours


class NoRepeats:
    def __init__(self, moves: ZonalMoves, called: Collection[str]) -> None:
        self.graph = graph = _safe_graph(moves)
        self.left = (1 << len(graph.stations)) - 1 & ~graph.bits(called)
        self.matching = Matching(graph.both_ways, self.left)
        self._known: dict[tuple[int, int], bool] = {}
        self._budget = 0

    def prospects(self, options: Collection[str], effort: int = MOVES_TO_TRY) -> dict[str, Prospect]:
        """For each of these moves that is safe."""
        graph, found = self.graph, {}
        safe = [move for move in options if move in graph.numbers]
        is_lost = self._pairs_answer(self.matching, graph.bits(safe))
        for move in safe:
            after = self.matching.without(number := graph.numbers[move])
            replies = graph.onward[number] & after.vertices
            self._budget = effort // len(safe)
            wins = False if is_lost else self._pairs_answer(after, replies) or self._searched(number, after.vertices)
            found[move] = Prospect(wins, (replies & after.missable).bit_count() / max(replies.bit_count(), 1))
        return found

    def mover_wins(self, options: Collection[str]) -> bool | None:
        results = {prospect.wins for prospect in self.prospects(options).values()}
        return True if True in results else None if None in results else False

    def _pairs_answer(self, matching: Matching, calls: int) -> bool:
        """Whether calling the mate answers each of these, and every call that can follow."""
        seen = calls
        while calls:
            fresh = 0
            for call in members(calls):
                if call not in matching.mates:
                    return False
                fresh |= self.graph.onward[matching.mates[call]] & ~(1 << call)
            calls, seen = fresh & matching.vertices & ~seen, seen | fresh
        return True

    def _searched(self, here: int, left: int) -> bool | None:
        """Minimax, which is exact where few stations are in reach."""
        try:
            return not self._wins_from(here, left, 0)
        except _TooLarge:
            return None

    def _wins_from(self, here: int, left: int, depth: int) -> bool:
        if (here, left) not in self._known:
            options = list(members(self.graph.onward[here] & left))
            self._budget -= len(options)
            if self._budget < 0 or depth > DEEPEST:
                raise _TooLarge
            options.sort(key=lambda there: (self.graph.onward[there] & left).bit_count())
            self._known[here, left] = any(not self._wins_from(it, left ^ 1 << it, depth + 1) for it in options)
        return self._known[here, left]
