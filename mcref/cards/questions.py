"""What a player may ask at the prompt without changing anything, and what Tab offers them."""

from __future__ import annotations

from collections.abc import Sequence

from mcref.cards import telling
from mcref.cards.arena import Arena
from mcref.cards.judging import destroyable
from mcref.cards.state import View
from mcref.cards.wording import complete_names, complete_play
from mcref.game import Completion, MoveGenerator, Situation, Verdict, split_word
from mcref.game.calls import complete_move


def answer(arena: Arena, view: View, call: str) -> list[str] | None:
    match split_word(call):
        case "hand", "":
            return telling.hand(arena, view)
        case "table", "":
            return telling.table(arena, view) or ["Nobody has chosen a station yet."]
        case "card" | "cards", "":
            return deck_list(arena)
        case "card", name if call not in arena.network.stations:
            return telling.card_lines(arena, arena.deck[arena.deck.names.whole(name)])
    return None


def deck_list(arena: Arena) -> list[str]:
    deck = arena.deck
    return [
        f"  {name} ({card.kind}{f', x{card.copies}' * (card.copies > 1)}): "
        + (f"Left out, as this map has {deck.left_out[name]}." if name in deck.left_out else card.text)
        for name, card in deck.cards.items()
    ]


def briefing(arena: Arena, view: View) -> list[str]:
    """The table and the hand as a turn opens, and the hand whenever a discard is due."""
    board = view.board
    if not (board.turn and view.is_awaited):
        return []
    if board.tasks:
        return [f"{view.viewer}'s hand: {', '.join(view.hand)}."]
    if board.fresh:
        return [*telling.table(arena, view, in_full=False), *telling.hand(arena, view, with_text=False)]
    return telling.hand_in_brief(arena, view)


class _MoveMade(MoveGenerator):
    def __init__(self, player: str) -> None:
        self.player = player

    def destinations(self, origin: str | None) -> list[str]:
        return []

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        return Verdict(False, telling.moved_already(self.player), origin, destination)


def situation(arena: Arena, view: View) -> Situation:
    board = view.board
    moves = _MoveMade(board.mover) if board.moved else arena.moves(board, board.mover)
    return Situation(moves, board.station(board.mover) if board.turn else None)


def complete(arena: Arena, view: View, text: str) -> Completion:
    word, start = split_word(text)[0] if " " in text else "", text.find(" ") + 1
    match word:
        case "play":
            return complete_play(arena, view, text, start)
        case "discard":
            return complete_names(view.hand, text, start)
        case "destroy":
            return Completion(start, destroyable(arena, view.board))
        case "card":
            return Completion(start, list(arena.deck.cards))
    return complete_move(text)
