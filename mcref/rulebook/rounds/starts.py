"""Where a pawn may start."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from mcref.game import Explanation, MoveGenerator, Verdict
from mcref.network import Network
from mcref.rulebook.board import Board
from mcref.rulebook.moves import RuledMoves
from mcref.rulebook.routes.atlas import FAR, atlas_of


class StartingPlaces(MoveGenerator):
    """The free termini, less any that are cut off from the goal: a pawn there would make every rule a deadlock."""

    def __init__(self, network: Network, goal: str, taken: Sequence[str] = ()) -> None:
        self.goal = goal
        self.distance = atlas_of(network).stops_to(goal)
        self.moves = RuledMoves(network, goal, (), Board(pawns=tuple(taken)), at_table=True)

    def destinations(self, origin: str | None) -> Collection[str]:
        return [name for name in self.moves.destinations(origin) if origin or self.distance[name] < FAR]

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        verdict = self.moves.check(origin, destination, via)
        if origin or not verdict.legal or self.distance[destination] < FAR:
            return verdict
        reason = f"No track joins {destination} to {self.goal}, so a pawn there could never win."
        return Verdict(False, Explanation(reason, verdict.route, "opening", "the start", 0), None, destination)
