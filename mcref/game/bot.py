"""The interface for computer players, and the random one that every variant gets."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from mcref.game.players import bot_levels
from mcref.game.registry import load_reference, unknown_choice
from mcref.game.variant import AnyVariant, View

Rules = TypeVar("Rules", bound=AnyVariant)


class Choice(NamedTuple):
    call: str
    reason: str = ""  # shown by `hint`, and only to the player who asked


class Bot(ABC, Generic[Rules, View]):
    """A bot keeps nothing between calls that could change its choice: a resumed game makes a new one."""

    def __init__(self, variant: Rules, player: str) -> None:
        self.variant = variant
        self.player = player

    @abstractmethod
    def choose(self, view: View, random: Random) -> Choice:
        """A legal call, from this player's own view. `random` is seeded from the game."""

    def offers_draw(self, view: View) -> bool:
        return False

    def accepts_draw(self, view: View) -> bool:
        return False


class RandomBot(Bot[AnyVariant, Any]):
    def choose(self, view: Any, random: Random) -> Choice:
        return Choice(random.choice(self.variant.legal_calls(view)), "It is legal, and was picked at random.")

    def accepts_draw(self, view: Any) -> bool:
        return True


def make_bot(variant: AnyVariant, player: str, level: str) -> Bot[Any, Any]:
    if level not in bot_levels(variant):
        raise unknown_choice("level", level, bot_levels(variant))
    bot_class = load_reference(variant.bots[level]) if level in variant.bots else RandomBot
    bot: Bot[Any, Any] = bot_class(variant, player)
    return bot
