"""Mornington Crescent II, the Dvorak deck: a piece each, one Move a turn, and cards. See docs/dvorak.md.

The cards are data, in decks/dvorak.yaml, and `mcref.cards` gives their effects meaning.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from mcref import cards
from mcref.cards.arena import CARD_MOVES_IGNORE_BLOCKS, DOUBLE_BLOCK_ANYWHERE, Arena
from mcref.cards.moves import DISTANT_START
from mcref.game import (
    CallSpec,
    Chance,
    Completion,
    Event,
    MoveGenerator,
    Option,
    Outcome,
    Piece,
    Ruling,
    Setup,
    Situation,
    Variant,
)

if TYPE_CHECKING:
    from mcref.cards.state import State, View


class Dvorak(Variant["State", "View"]):
    name = "dvorak"
    summary = "A piece each, and cards. Lift the goal's block and get there first."
    max_players = 6
    has_secrets = True
    turn_limit = 400
    house_rules: ClassVar[Mapping[str, str]] = {
        CARD_MOVES_IGNORE_BLOCKS: "Blocks stop only the Move, so Strile, Shunt and Driveback pass them.",
        DISTANT_START: "Nobody starts within four stops of the goal.",
        DOUBLE_BLOCK_ANYWHERE: "Double-Block takes any two stations that are next to each other.",
    }
    bots: ClassVar[Mapping[str, str]] = {
        "novice": "mcref.bots.dvorak:Novice",
        "club": "mcref.bots.dvorak:Club",
        "master": "mcref.bots.dvorak:Master",
    }
    options = (
        Option("card", '"NAME[=ARGUMENT]"', "A card in effect for the mover, with its line, direction or station."),
        Option("block", "STATION", "A Block counter."),
        Option("deck", "FILE", "A deck of your own.", is_file=True),
    )
    calls = (
        CallSpec("", "STATION [via STATION]", "Start there, or make your Move there."),
        CallSpec("play", "play CARD [TARGET]", "As in `play Shunt Bob to Oval`."),
        CallSpec("stay", "stay", "Make a Move of no stops."),
        CallSpec("end", "end", "End your turn. At the goal, that wins."),
        CallSpec("discard", "discard CARD[, CARD]", "Pay a discard that is due."),
        CallSpec("destroy", "destroy THING", "Give up a Thing that allows it, as this turn ends."),
        CallSpec("hand", "hand", "Your cards, and which can be played."),
        CallSpec("table", "table", "Pieces, Things, counters and the discards."),
        CallSpec("card", "card [NAME]", "What a card does, or the whole deck."),
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.arena = Arena(setup)
        if "deck" in setup.files:
            _ = self.arena.deck  # a bad deck is refused even by a command that would use no card of it

    def rules_text(self) -> list[str]:
        goal, deck = self.goal or "the goal", self.arena.deck
        return [
            f"The Dvorak game, played with {deck.name}, for two to six players. {deck.credits}".strip(),
            f"Start. Each player names a starting station, any but {goal}. Then five cards each are dealt, in secret.",
            "A turn. Draw a card. Make one Move, and play any number of cards before or after it. Then end the turn, "
            "and discard down to five.",
            "The Move. Go up to three stops along one line. Staying put is a Move of no stops.",
            "Cards. An Action is resolved and discarded. A Thing stays in play until it is destroyed. An empty draw "
            "pile is remade from the discards.",
            f"Blocks. A blocked station may be left, but not entered or passed. {goal} is blocked until a card lifts "
            "its standing block, and a Block counter on it shuts everyone out even then.",
            f"Winning. Whoever ends their own turn at {goal} wins.",
            "The deck:",
            *cards.questions.deck_list(self.arena),
        ]

    def generator(self, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        blocks = frozenset(map(self.network.resolve, position.get("block", ())))
        if not position.get("card"):
            return self.arena.moves_under("", blocks, ())
        board = cards.position.position_board(self.arena, position["card"])
        return self.arena.moves(board._replace(blocks=board.blocks | blocks), board.mover)

    def start(self, players: Sequence[str]) -> State:
        return cards.dealer.set_up(self.arena, players)

    def judge(self, state: State, player: str, call: str) -> Ruling:
        return cards.judging.judge_call(self.arena, state, call)

    def apply(self, state: State, event: Event) -> State:
        return cards.state.apply_event(state, event)

    def settle(self, state: State, chance: Chance) -> Sequence[Event]:
        return cards.dealer.next_step(self.arena, state, chance)

    def turn(self, state: State) -> str:
        return state.board.awaited

    def outcome(self, state: State) -> Outcome | None:
        winner = state.board.winner
        return None if winner is None else Outcome(winner, f"{self.goal}! {winner} wins.")

    def narrate(self, state: State, event: Event, viewer: str | None) -> str | None:
        return cards.telling.narrate(self.arena, state, event, viewer)

    def reveals(self, event: Event) -> bool:
        return event["type"] == "played" or (event["type"] in ("drew", "discarded") and bool(event["cards"]))

    def view(self, state: State, viewer: str | None) -> View:
        return state.view(viewer)

    def legal_calls(self, view: View) -> Sequence[str]:
        return cards.judging.legal_calls(self.arena, view)

    def situation(self, view: View) -> Situation:
        return cards.questions.situation(self.arena, view)

    def awaiting(self, view: View) -> str:
        return cards.telling.awaiting(self.arena, view.board)

    def pieces(self, view: View) -> Sequence[Piece]:
        return [*cards.telling.pieces(view.board), *cards.telling.card_pieces(self.arena, view.board)]

    def describe(self, view: View) -> list[str]:
        hand = cards.telling.hand(self.arena, view) if view.viewer else []
        return [*cards.telling.table(self.arena, view), *hand]

    def facts(self, view: View) -> dict[str, Any]:
        return cards.telling.facts(view)

    def briefing(self, view: View) -> list[str]:
        return cards.questions.briefing(self.arena, view)

    def answer(self, view: View, call: str) -> list[str] | None:
        return cards.questions.answer(self.arena, view, call)

    def complete(self, view: View, text: str) -> Completion:
        return cards.questions.complete(self.arena, view, text)
