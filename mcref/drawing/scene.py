"""What there is to show besides the map, gathered through the plugin interface."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from mcref.game.variant import Piece, Situation
from mcref.network import DIRECT, JUMP, Network, Route

if TYPE_CHECKING:
    from mcref.game.engine import Game

PAWN, BLOCK = "pawn", "block"  # a piece of any other kind is shown as a token


class Scene(NamedTuple):
    network: Network
    goal: str | None = None
    pieces: Sequence[Piece] = ()
    route: Route = ()
    origin: str | None = None  # of the moves
    moves: Collection[str] | None = None  # None if they are not to be marked
    undecided: Collection[str] = ()
    captions: Sequence[str] = ()

    def with_moves(self, situation: Situation) -> Scene:
        generator, origin = situation
        moves, undecided = frozenset(generator.destinations(origin)), frozenset(generator.undecided(origin))
        return self._replace(origin=origin, moves=moves, undecided=undecided)

    def marked_moves(self) -> list[str]:
        """The nearest to the goal first. Where nearly any station opens, marking them all would say nothing."""
        if not self.moves or (not self.origin and len(self.moves) > 2 / 3 * len(self.network.stations)):
            return []
        stops = self.network.stops_to(self.goal) if self.goal else {}
        return sorted(self.moves, key=lambda name: (stops.get(name, len(stops)), name))

    def ridden(self) -> list[tuple[str, str]]:
        """The steps of the route that follow track or a link."""
        return [
            (a, b)
            for (a, _), (b, by) in pairwise(self.route)
            if by not in (JUMP, DIRECT) and b in self.network.adjacent(a)
        ]

    def leaps(self) -> list[tuple[str, str]]:
        """Its other steps."""
        ridden = self.ridden()
        return [(a, b) for (a, _), (b, _) in pairwise(self.route) if a != b and (a, b) not in ridden]

    def stations_with(self, kind: str) -> dict[str, list[str]]:
        """The labels of the pieces of one kind, by station."""
        found: dict[str, list[str]] = {}
        for piece in self.pieces:
            if piece.kind == kind:
                found.setdefault(piece.station, []).append(piece.label)
        return found


def game_scene(game: Game, viewer: str | None = None) -> Scene:
    pieces = game.variant.pieces(game.view(viewer))
    return Scene(game.network, game.variant.goal, pieces, game.last_route, captions=[game.status().replace("`", "")])
