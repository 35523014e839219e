"""What Tab offers. It draws only on the view of the player at the keyboard."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from mcref.cli.questions import Command
from mcref.cli.repl.console import Completer
from mcref.cli.spoken import split_speaker
from mcref.game.calls import Completion, complete_move, split_word
from mcref.game.engine import Game
from mcref.game.table import TABLE_CALLS
from mcref.network.spelling import matching


def one_of(choices: Iterable[str]) -> Completer:
    offered = list(choices)
    return lambda text: [(0, choice) for choice in matching(offered, text)]


def game_completer(game: Game, viewer: str | None, commands: Mapping[str, Command[Any]]) -> Completer:
    variant, view = game.variant, game.view(viewer)
    call_words = [call.word for call in variant.calls if call.word]

    def complete(line: str) -> list[tuple[int, str]]:
        text = split_speaker(game, line)[1].lstrip()
        offset = len(line) - len(text)
        command = commands.get(split_word(text)[0]) if " " in text else None
        if command is None:
            wanted = variant.complete(view, text)
        else:
            wanted = complete_move(text, text.index(" ") + 1) if command.takes_station else Completion(len(text))
        choices = [*wanted.words, *(game.network.stations if wanted.stations else ())]
        if wanted.start == 0:
            # A variant that names some of its calls has chosen those that fit.
            fitting = [word for word in call_words if word in wanted.words] or call_words
            choices = [*fitting, *commands, *TABLE_CALLS, *choices]
        return [(offset + wanted.start, word) for word in matching(dict.fromkeys(choices), text[wanted.start :])]

    return complete
