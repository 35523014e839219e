"""Words that mean the same to `mcref call` and at the prompt, though they are no call of any game."""

from __future__ import annotations

from mcref import limits
from mcref.errors import McrefError
from mcref.game.autoplay import advise
from mcref.game.engine import Game
from mcref.game.players import match_player

HINT, UNDO, UNDO_CONFIRMED = "hint", "undo", "undo confirm"


def plainly(text: str) -> str:
    return " ".join(text.lower().rstrip(".! ").split())


def is_all_silent(game: Game, text: str) -> bool:
    """Whether the words are `accept all`, or whatever call silence stands for in place of `accept`."""
    silent = game.variant.silence(game.view()) if game.turn else None
    return silent is not None and plainly(text) in (f"{silent} all", f"all {silent}")


def hint_lines(game: Game) -> list[str]:
    choice = advise(game)
    if choice is None:
        return ["The game is over."]
    return [f"Hint: {choice.call}", *([f"  {choice.reason}"] if choice.reason else [])]


def split_speaker(game: Game, text: str) -> tuple[str | None, str]:
    """`Bob: accept` names who speaks, as --as does."""
    for colon in (index for index, mark in enumerate(text[: limits.PLAYER_NAME_CHARACTERS + 1]) if mark == ":"):
        if speaker := match_player(game.players, text[:colon]):
            return speaker, text[colon + 1 :]
    return None, text


def check_is_person(game: Game, speaker: str | None) -> None:
    if speaker in game.bots:
        raise McrefError(f"{speaker} is a computer player, and speaks for itself.", code="usage")
