"""What there is to show besides the map, gathered through the plugin interface."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mcref.game.variant import Piece, Situation
from mcref.network import Network, Route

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
