"""The prompt's commands: the questions that `mcref call` answers too, and those that need someone at the keyboard."""

from __future__ import annotations

import os
from typing import Protocol

from mcref.cli import reports
from mcref.cli.questions import QUESTIONS, Asker, Command, command, show_help
from mcref.cli.repl.console import Console
from mcref.cli.spoken import UNDO_CONFIRMED, hint_lines
from mcref.errors import McrefError
from mcref.game.record import save_game
from mcref.prose import printable


class Seat(Asker, Protocol):
    """What a command may use of the game at the prompt."""

    console: Console
    leaving: bool


COMMANDS: dict[str, Command[Seat]] = {word: Command(*question) for word, question in QUESTIONS.items()}


@command(COMMANDS, "help", QUESTIONS["help"].help)
def _help(seat: Seat, rest: str) -> None:
    show_help(seat, COMMANDS.values())
    seat.output.say("Tab completes. `NAME: CALL` says who speaks. Ctrl-C clears the line.")


@command(COMMANDS, "draw [FILE]", "Save the board as a picture, by default board.svg.")
def _draw(seat: Seat, rest: str) -> None:
    from mcref.cli.picturefile import DEFAULT_PICTURE, is_someone_elses, save_picture, would_be_lost
    from mcref.drawing.scene import game_scene

    path = _path_given(rest) or DEFAULT_PICTURE
    if not path.lower().endswith(".svg"):
        # In a card game `draw two` or `draw a card` is no file's name.
        raise McrefError("`draw` saves a picture. Give it a name that ends in .svg, or none.")
    question = f"{printable(path)} is not a picture that mcref drew. Replace it?"
    if is_someone_elses(path) and not seat.console.confirm(question, default=False):
        raise would_be_lost(path, "It was left alone. Give `draw` another name.")
    # Anyone may open the file, so it shows only what an onlooker may see.
    game, scene = seat.game, game_scene(seat.game)
    save_picture(scene.with_moves(game.variant.situation(game.view())) if game.turn else scene, path)
    seat.output.say(f"Drew the board in {path}.")


@command(COMMANDS, "hint", "What the computer would call, and why.")
def _hint(seat: Seat, rest: str) -> None:
    seat.output.say(*hint_lines(seat.game))


@command(COMMANDS, "undo", "Take back the last call.")
def _undo(seat: Seat, rest: str) -> None:
    if seat.game.undo_unsees() and f"undo {rest.lower()}" != UNDO_CONFIRMED:
        seat.output.say(reports.undo_warning(seat.game))
        if not seat.console.confirm("Does everyone agree?", default=False):
            seat.output.say(f"Nothing was undone. `{UNDO_CONFIRMED}` does it without asking.")
            return
    seat.output.say(reports.undo(seat.game))


@command(COMMANDS, "save [FILE]", "Say where the game is saved, or go on in a new file.")
def _save(seat: Seat, rest: str) -> None:
    game, path = seat.game, _path_given(rest)
    if path and not (game.journal and os.path.realpath(path) == os.path.realpath(game.journal.path)):
        save_game(game, path)
    if game.journal:
        seat.output.say(f"Saved in {game.journal.path}, as each later call will be.")


@command(COMMANDS, "quit", "Leave. The game is saved already.")
def _quit(seat: Seat, rest: str) -> None:
    seat.leaving = True


def _path_given(rest: str) -> str:
    return os.path.expanduser(rest.strip("\"'"))
