"""What a player may ask at the prompt without changing anything, and what Tab offers them."""

from collections.abc import Sequence

from mcref.dvorak import text
from mcref.dvorak.context import Context
from mcref.dvorak.judge import destroyable
from mcref.dvorak.parsing import complete_names, complete_play
from mcref.dvorak.state import View
from mcref.game import Completion, MoveGenerator, Situation, Verdict, split_word
from mcref.game.calls import complete_move


def answer(context: Context, view: View, call: str) -> list[str] | None:
    match split_word(call):
        case "hand", "":
            return text.hand(context, view)
        case "table", "":
            return text.table(context, view) or ["Nobody has chosen a station yet."]
        case "card" | "cards", "":
            return deck_list(context)
        case "card", name if call not in context.network.stations:
            return text.card_lines(context, context.deck[context.deck.names.whole(name)])
    return None


def deck_list(context: Context) -> list[str]:
    deck = context.deck
    return [
        f"  {name} ({card.kind}{f', x{card.copies}' * (card.copies > 1)}): "
        + (f"Left out, as this map has {deck.left_out[name]}." if name in deck.left_out else card.text)
        for name, card in deck.cards.items()
    ]


def briefing(context: Context, view: View) -> list[str]:
    """The table and the hand in brief as a turn opens, and the hand whenever a discard is due."""
    board = view.board
    if not (board.turn and view.is_awaited):
        return []
    if board.tasks:
        return [f"{view.viewer}'s hand: {', '.join(view.hand)}."]
    if board.fresh:
        return [*text.table(context, view, in_full=False), *text.hand_in_brief(context, view)]
    return text.hand_in_brief(context, view)


class _MoveMade(MoveGenerator):
    def __init__(self, player: str) -> None:
        self.player = player

    def destinations(self, origin: str | None) -> list[str]:
        return []

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        return Verdict(False, text.moved_already(self.player), origin, destination)


def situation(context: Context, view: View) -> Situation:
    board = view.board
    moves = _MoveMade(board.mover) if board.moved else context.moves(board, board.mover)
    return Situation(moves, board.station(board.mover) if board.turn else None)


def complete(context: Context, view: View, text: str) -> Completion:
    word, start = split_word(text)[0] if " " in text else "", text.find(" ") + 1
    match word:
        case "play":
            return complete_play(context, view, text, start)
        case "discard":
            return complete_names(view.hand, text, start)
        case "destroy":
            return Completion(start, destroyable(context, view.board))
        case "card":
            return Completion(start, list(context.deck.cards))
    return complete_move(text)
