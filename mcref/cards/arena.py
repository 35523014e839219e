"""What is fixed for a whole game, and the terms that a position gives each player."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from mcref.cards.moves import DISTANT_START, DvorakMoves
from mcref.cards.search import Search
from mcref.cards.terms import Terms, concerns
from mcref.game import Setup

if TYPE_CHECKING:
    from mcref.cards.deck import Deck
    from mcref.cards.places import Places
    from mcref.cards.state import Board, InPlay

CARD_MOVES_IGNORE_BLOCKS, DOUBLE_BLOCK_ANYWHERE = "card-moves-ignore-blocks", "double-block-anywhere"
_POSITIONS_REMEMBERED = 256


class Arena:
    def __init__(self, setup: Setup) -> None:
        self.network = setup.network
        self.goal = setup.goal
        self.houses = setup.houses
        self.search = Search(setup.network)
        self._own_deck = setup.files.get("deck")
        self.moves_under = lru_cache(_POSITIONS_REMEMBERED)(self._moves_under)

    @cached_property
    def deck(self) -> Deck:
        from mcref.cards.deck import Deck

        return Deck(self.network, self._own_deck)

    @cached_property
    def places(self) -> Places:
        from mcref.cards.places import Places

        return Places(self.deck, self.goal, self.search)

    def moves(self, board: Board, player: str, turn: int | None = None) -> DvorakMoves:
        """The player's Moves now, or in a later turn if nothing more is played."""
        when = board.turn if turn is None else turn
        live = (
            entry
            for entry in board.in_play
            if entry.first_turn <= when <= (board.turn if entry.doomed else entry.last_turn or when) and not entry.spent
        )
        return self.moves_under(player, board.blocks, tuple(live))

    def terms(self, board: Board, player: str) -> Terms:
        return self.moves(board, player).terms

    def _moves_under(self, player: str, blocks: frozenset[str], in_play: tuple[InPlay, ...]) -> DvorakMoves:
        terms = Terms(self.network, self.goal, blocks)
        for entry in in_play:
            for rule in self.deck[entry.play.card].rules:
                if concerns(rule["for"], entry.owner, entry.play.player, player):
                    terms.add(rule, entry, self.places)
        return DvorakMoves(self.search, terms, DISTANT_START in self.houses)
