"""What is fixed for a whole game, and the terms that a position gives each player."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from mcref.dvorak.moves import DISTANT_START, DvorakMoves
from mcref.dvorak.restrictions import Terms, concerns
from mcref.dvorak.search import Search
from mcref.game import Setup, Variant

if TYPE_CHECKING:
    from mcref.dvorak.deck import Deck
    from mcref.dvorak.state import Board, InPlay, State, View  # noqa: F401 (named in a base class)
    from mcref.dvorak.stationsets import Places

CARD_MOVES_IGNORE_BLOCKS, DOUBLE_BLOCK_ANYWHERE = "card-moves-ignore-blocks", "double-block-anywhere"
TERMINUS_RUN_AS_PRINTED = "terminus-run-as-printed"
_POSITIONS_REMEMBERED = 256


class Context:
    def __init__(self, setup: Setup) -> None:
        self.network = setup.network
        self.goal = setup.goal
        self.houses = setup.houses
        self.search = Search(setup.network)
        self._own_deck = setup.files.get("deck")
        self.moves_under = lru_cache(_POSITIONS_REMEMBERED)(self._moves_under)

    @cached_property
    def deck(self) -> Deck:
        from mcref.dvorak.deck import Deck

        deck = Deck(self.network, self._own_deck)
        if TERMINUS_RUN_AS_PRINTED in self.houses:
            deck.cards = {name: card.playable_near_goal() for name, card in deck.cards.items()}
        return deck

    @cached_property
    def places(self) -> Places:
        from mcref.dvorak.stationsets import Places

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


class DvorakBase(Variant["State", "View"]):
    """What the bots use of the plugin."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.context = Context(setup)
        if "deck" in setup.files:
            _ = self.context.deck  # a bad deck is refused even by a command that would use no card of it
