"""Mornington Crescent II, the Dvorak deck: a piece each, one Move a turn, and cards. See docs/dvorak.md.

The cards are data, in decks/dvorak.yaml, and `mcref.dvorak` gives their effects meaning.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from mcref import dvorak
from mcref.dvorak.context import CARD_MOVES_IGNORE_BLOCKS, DOUBLE_BLOCK_ANYWHERE, TERMINUS_RUN_AS_PRINTED, DvorakBase
from mcref.dvorak.moves import DISTANT_START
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
    Situation,
    split_word,
)
from mcref.game.variant import BY_THE_DIAGRAM, Solo

if TYPE_CHECKING:
    from mcref.dvorak.state import State, View


class Dvorak(DvorakBase):
    name = "dvorak"
    summary = "A piece each, and cards. Lift the goal's block and get there first."
    max_players = 6
    has_secrets = True
    station_keys = ("station", "stations", "here", "added", "removed")
    turn_limit = 400
    house_rules: ClassVar[Mapping[str, str]] = {
        BY_THE_DIAGRAM: "Compass directions are the diagram's, and any bend in its track is a corner.",
        CARD_MOVES_IGNORE_BLOCKS: "Blocks stop only the Move, so Strile, Shunt and Driveback pass them.",
        DISTANT_START: "Nobody starts within four stops of the goal.",
        DOUBLE_BLOCK_ANYWHERE: "Double-Block takes any two stations that are next to each other.",
        TERMINUS_RUN_AS_PRINTED: "Terminus Run is ruled out only at Kentish Town and in the ring, so Euston will do.",
    }
    commands: ClassVar[Mapping[str, str]] = {"cards": "mcref.cli.commands.cards:cards"}
    bots: ClassVar[Mapping[str, str]] = {
        "novice": "mcref.dvorak.bots.levels:Novice",
        "club": "mcref.dvorak.bots.levels:Club",
        "master": "mcref.dvorak.bots.levels:Master",
    }
    reviewer = "mcref.dvorak.bots.review:DvorakReviewer"
    solo_setups = (Solo(1, [DISTANT_START], "so that nobody wins on the deal"),)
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

    def rules_text(self) -> list[str]:
        goal, deck = self.goal or "the goal", self.context.deck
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
            *dvorak.questions.deck_list(self.context),
        ]

    def generator(self, position: Mapping[str, Sequence[str]]) -> MoveGenerator:
        blocks = frozenset(map(self.network.resolve, position.get("block", ())))
        if not position.get("card"):
            return self.context.moves_under("", blocks, ())
        board = dvorak.scripted.position_board(self.context, position["card"])
        return self.context.moves(board._replace(blocks=board.blocks | blocks), board.mover)

    def start(self, players: Sequence[str]) -> State:
        return dvorak.dealer.set_up(self.context, players)

    def judge(self, state: State, player: str, call: str) -> Ruling:
        return dvorak.judge.judge_call(self.context, state, call)

    def apply(self, state: State, event: Event) -> State:
        return dvorak.state.apply_event(state, event)

    def settle(self, state: State, chance: Chance) -> Sequence[Event]:
        return dvorak.dealer.next_step(self.context, state, chance)

    def turn(self, state: State) -> str:
        return state.board.awaited

    def outcome(self, state: State) -> Outcome | None:
        winner = state.board.winner
        return None if winner is None else Outcome(winner, f"{self.goal}! {winner} wins.")

    def narrate(self, state: State, event: Event, viewer: str | None) -> str | None:
        return dvorak.text.narrate(self.context, state, event, viewer)

    def reveals(self, event: Event) -> bool:
        return event["type"] == "played" or (event["type"] in ("drew", "discarded") and bool(event["cards"]))

    def shows_secrets(self, view: View, call: str) -> bool:
        return split_word(call)[0] in ("play", "discard") and call not in self.network.stations

    def view(self, state: State, viewer: str | None) -> View:
        return state.view(viewer)

    def legal_calls(self, view: View) -> Sequence[str]:
        return dvorak.judge.legal_calls(self.context, view)

    def situation(self, view: View) -> Situation:
        return dvorak.questions.situation(self.context, view)

    def awaiting(self, view: View) -> str:
        return dvorak.text.awaiting(self.context, view.board)

    def pieces(self, view: View) -> Sequence[Piece]:
        return [*dvorak.text.pieces(view.board), *dvorak.text.card_pieces(self.context, view.board)]

    def describe(self, view: View) -> list[str]:
        hand = dvorak.text.hand(self.context, view) if view.viewer else []
        return [*dvorak.text.table(self.context, view), *hand]

    def facts(self, view: View) -> dict[str, Any]:
        return dvorak.text.facts(view)

    def briefing(self, view: View) -> list[str]:
        return dvorak.questions.briefing(self.context, view)

    def answer(self, view: View, call: str) -> list[str] | None:
        return dvorak.questions.answer(self.context, view, call)

    def complete(self, view: View, text: str) -> Completion:
        return dvorak.questions.complete(self.context, view, text)
