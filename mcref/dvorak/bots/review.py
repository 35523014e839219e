"""A Dvorak game is reviewed through its bots. This adds which card lifted the goal's block."""

from mcref.dvorak.context import DvorakBase
from mcref.game.review import Reviewer


class DvorakReviewer(Reviewer):
    def ending(self) -> str:
        game, rules = self.game, self.game.variant
        assert isinstance(rules, DvorakBase)
        if not (game.winner and rules.outcome(game.state)):
            return super().ending()
        keys = [rules.context.moves(entry.state.board, game.winner).terms.goal_opened_by for entry in game.history]
        key = keys[-2] or keys[-1]
        since = next((number for number in range(game.calls - 1, 0, -1) if not keys[number]), 0) + 1
        return super().ending() + (f" {key} had lifted the block, at call {since}." if key else "")
