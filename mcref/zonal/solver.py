"""The two-player zonal game solved exactly, by retrograde analysis from the goal."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple

from mcref.prose import counted
from mcref.zonal.verdicts import ZonalMoves

WIN: Final = "win"
LOSS: Final = "loss"
DRAW: Final = "draw"


class Value(NamedTuple):
    """For the player about to move. `plies` counts both sides' moves to the goal, and is None in a draw."""

    result: Literal["win", "loss", "draw"]
    plies: int | None = None


_DRAWN = Value(DRAW)


class Solution:
    """A station of None stands for the opening. At the goal the game is lost already, in no plies."""

    def __init__(self, moves: ZonalMoves, goal: str) -> None:
        self.moves = moves
        self.goal = goal
        self._decided = self._work_back()
        self._won = {station for station, value in self._decided.items() if value.result == WIN}
        self._slips: dict[str, int] = {}

    def _work_back(self) -> dict[str | None, Value]:
        """Two plies a round, so a win is found by its quickest move and a loss by its slowest."""
        stations = [None, *(station for station in self.moves.network.stations if station != self.goal)]
        undecided = {station: options for station in stations if (options := tuple(self.moves.reachable(station)))}
        decided: dict[str | None, Value] = {self.goal: Value(LOSS, 0)}
        won: set[str | None] = set()
        lost: set[str | None] = {self.goal}
        plies = 0
        while lost:
            winning = {station for station, options in undecided.items() if not lost.isdisjoint(options)}
            won |= winning
            undecided = {station: options for station, options in undecided.items() if station not in winning}
            lost = {station for station, options in undecided.items() if won.issuperset(options)}
            undecided = {station: options for station, options in undecided.items() if station not in lost}
            decided |= dict.fromkeys(winning, Value(WIN, plies + 1)) | dict.fromkeys(lost, Value(LOSS, plies + 2))
            plies += 2
        return decided

    def options(self, station: str | None) -> dict[str, None]:
        return {} if station == self.goal else self.moves.destinations(station)

    def value(self, station: str | None) -> Value:
        return self._decided.get(station, _DRAWN)

    def slips(self, station: str) -> int:
        """How many of the moves from there leave the other player a forced win."""
        if station not in self._slips:
            self._slips[station] = len(self.options(station).keys() & self._won)
        return self._slips[station]

    def best_moves(self, station: str | None) -> list[str]:
        """Every move that keeps the value, the one that invites the most slips first."""
        result, plies = self.value(station)
        left = _DRAWN if plies is None else Value(LOSS if result == WIN else WIN, plies - 1)
        keeping = [option for option in self.options(station) if self.value(option) == left]
        return sorted(keeping, key=lambda option: -self.slips(option) / max(len(self.options(option)), 1))

    def best(self, station: str | None) -> str | None:
        return next(iter(self.best_moves(station)), None)

    def why(self, move: str) -> str:
        """What a move leads to with perfect play, told to the player who makes it."""
        result, plies = self.value(move)
        if move == self.goal:
            return "It wins."
        if plies is not None:
            if result == LOSS:
                return f"Every reply loses: you reach {self.goal} within {counted(plies // 2, 'more move')}."
            return f"Every move loses to best play. This leaves {self.goal} {counted(plies // 2 + 1, 'move')} away."
        replies = len(self.options(move))
        if not replies:
            return "There is no move from there, so it draws the game."
        return f"It holds the draw, and {tell_slips(self.slips(move), replies)}."


def tell_slips(slips: int, replies: int) -> str:
    if replies == 1:
        return f"the only reply {'loses' if slips else 'is safe'}"
    if not slips:
        return f"all {replies:,} replies are safe" if replies > 2 else "both replies are safe"
    return f"{slips:,} of the {replies:,} replies {'gives' if slips == 1 else 'give'} a win away"


@lru_cache(4)
def solved(moves: ZonalMoves, goal: str) -> Solution:
    return Solution(moves, goal)
