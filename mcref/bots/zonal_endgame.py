"""Looking ahead under no-repeats, where the game is too large to solve until few stations are left.

A move that puts the goal in reach loses at once, so the game is a walk over the other, safe, stations. Whoever
has no safe station left to call loses.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from mcref.zoning.moves import ZonalMoves

MOVES_TO_TRY = 60_000  # a count and not a time, so that a seeded game repeats
DEEPEST = 200


class _TooLarge(Exception):
    pass


class Endgame:
    """Sets of stations are the bits of an integer."""

    def __init__(self, moves: ZonalMoves, called: Collection[str]) -> None:
        self.moves = moves
        self.stations = [name for name in moves.network.stations if name not in called and name != moves.goal]
        self.bits = {name: 1 << index for index, name in enumerate(self.stations)}
        self.everything = (1 << len(self.stations)) - 1
        self._safe: dict[int, int] = {}
        self._known: dict[tuple[int, int], bool] = {}
        self._budget = 0

    def pick(self, options: Sequence[str]) -> tuple[str, bool]:
        """A safe move, and whether it is proved to win. Failing one that is, the first not proved to lose."""
        results = dict(self._results(options))
        winning = next((move for move in options if results[move]), None)
        return winning or next((move for move in options if results[move] is None), options[0]), bool(winning)

    def mover_wins(self, options: Sequence[str]) -> bool | None:
        """For the player with these safe moves. None when the search cannot tell."""
        results = {result for _, result in self._results(options)}
        return True if True in results else None if None in results else False

    def _results(self, options: Sequence[str]) -> Iterator[tuple[str, bool | None]]:
        for move in options:
            self._budget += MOVES_TO_TRY // len(options)
            bit = self.bits[move]
            try:
                yield move, not self._wins(bit, self.everything ^ bit, 0)
            except _TooLarge:
                self._budget = 0
                yield move, None

    def _wins(self, here: int, left: int, depth: int) -> bool:
        if (here, left) not in self._known:
            options = list(_each_bit(self._safe_from(here) & left))
            self._budget -= len(options)
            if self._budget < 0 or depth > DEEPEST:
                raise _TooLarge
            options.sort(key=lambda bit: (self._safe_from(bit) & left).bit_count())
            self._known[here, left] = any(not self._wins(bit, left ^ bit, depth + 1) for bit in options)
        return self._known[here, left]

    def _safe_from(self, bit: int) -> int:
        if bit not in self._safe:
            onward = self.moves.destinations(self.stations[bit.bit_length() - 1])
            self._safe[bit] = sum(self.bits.get(name, 0) for name in onward if not self.moves.wins_from(name))
        return self._safe[bit]


def _each_bit(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest
