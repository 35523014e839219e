"""Calls that nobody types: the bots' turns, and everyone letting something pass in silence."""

from collections.abc import Iterator
from random import Random

from mcref.game.bot import Choice, make_bot
from mcref.game.draws import ACCEPT_DRAW, DECLINE_DRAW, OFFER_DRAW, table_call
from mcref.game.engine import Entry, Game
from mcref.game.players import bot_levels

CALLS_BETWEEN_OFFERS = 20


def advise(game: Game, level: str | None = None) -> Choice | None:
    """What a bot would call in the awaited player's place; by default the strongest. None after the end."""
    player = game.turn
    if player is None:
        return None
    bot = make_bot(game.variant, player, level or bot_levels(game.variant)[-1])
    return bot.choose(game.view(player), Random(f"{game.seed}/{game.calls}/{player}"))


def bot_turns(game: Game) -> Iterator[Entry]:
    """Makes the bots' calls one at a time, until a person's is awaited or the game ends."""
    while due := _next_bot_call(game):
        game.play(*due)
        yield game.history[-1]


def let_bots_play(game: Game) -> list[Entry]:
    return list(bot_turns(game))


def let_pass(game: Game, until: str | None = None) -> Iterator[Entry]:
    """Each person in turn makes the call that silence stands for, unless a bot speaks up first.

    It stops short of the player `until`.
    """
    silent = game.variant.silence(game.view()) if game.turn else None
    while silent and game.turn and game.turn != until and game.variant.silence(game.view()) == silent:
        call, player = _next_bot_call(game) or (silent, game.turn)
        game.play(call, player)
        yield game.history[-1]
        if call != silent:
            return


def _next_bot_call(game: Game) -> tuple[str, str] | None:
    player = game.turn
    if player is None:
        return None
    agreed = game.history[-1].table.agreed
    for other, level in game.bots.items():
        if agreed and other not in agreed:
            willing = make_bot(game.variant, other, level).accepts_draw(game.view(other))
            return ACCEPT_DRAW if willing else DECLINE_DRAW, other
    if player not in game.bots:
        return None
    offered_lately = any(table_call(entry.call) for entry in game.history[-CALLS_BETWEEN_OFFERS:])
    bot = make_bot(game.variant, player, game.bots[player])
    if not agreed and not offered_lately and bot.offers_draw(game.view(player)):
        return OFFER_DRAW, player
    choice = advise(game, game.bots[player])
    return (choice.call, player) if choice else None
