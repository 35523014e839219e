"""The prompt's commands that write files."""

import os
import re
import shlex
from itertools import chain, count

from mcref.cli.output import Output
from mcref.cli.prompt.console import Console
from mcref.cli.prompt.dialogue import Commands
from mcref.errors import McrefError
from mcref.game import CallSpec
from mcref.game.engine import Game
from mcref.game.record import is_saved, save_game
from mcref.prose import printable

SAVE = CallSpec("save", "save [FILE]", "Say where the game is saved, or go on in a new file.")
_DRAW = CallSpec("draw", "draw [FILE]", "Save the board as a picture, by default board.svg.")


class Saving:
    def __init__(self, game: Game, console: Console, output: Output) -> None:
        self.game, self.console, self.output = game, console, output
        self.commands: Commands = {_DRAW: self._draw, SAVE: self.save}

    def _draw(self, path: str) -> None:
        from mcref.cli.picturefile import DEFAULT_PICTURE, is_someone_elses, save_picture, would_be_lost
        from mcref.drawing.scene import game_scene

        path = _path(path) or DEFAULT_PICTURE
        if not path.lower().endswith((".svg", ".pdf")):
            # In a card game `draw two` or `draw a card` is no file's name.
            raise McrefError("`draw` saves a picture. Give it a name that ends in .svg or .pdf, or none.")
        question = f"{printable(path)} is not a picture that mcref drew. Replace it?"
        if is_someone_elses(path) and not self.console.confirm(question, default=False):
            raise would_be_lost(path, "It was left alone. Give `draw` another name.")
        # Anyone may open the file, so it shows only what an onlooker may see.
        game, scene = self.game, game_scene(self.game)
        save_picture(scene.with_moves(game.variant.situation(game.view())) if game.turn else scene, path)
        self.output.say(f"Drew the board in {path}.")

    def save(self, path: str) -> None:
        game, path = self.game, _path(path)
        is_the_same = game.journal and os.path.realpath(path or game.journal.path) == os.path.realpath(
            game.journal.path
        )
        if not (is_the_same and is_saved(game)) and (path := path or (game.journal.path if game.journal else "")):
            save_game(game, path)
        if game.journal:
            self.output.say(f"Saved in {game.journal.path}, as each later call will be.")

    def _rescue(self, path: str) -> None:
        self.output.say(f"The game is not saved: {path} has been changed, moved or deleted.")
        stem, ending = os.path.splitext(path)
        places = chain([path], (f"{stem}-{copy}{ending}" for copy in count(2)))
        place = next(place for place in places if not os.path.lexists(place))
        question = f"Save it in {printable(place)}?"
        while self.console.interactive and self.console.confirm(question, default=True):
            try:
                return save_game(self.game, place)
            except McrefError as error:
                self.output.say(error.message)
                place = os.path.expanduser((self.console.read("Where else? ") or "").strip())
                question = f"Save it in {printable(place)}?"
                if not place:
                    return

    def part(self, command: str) -> None:
        """Makes sure that the game is saved, and says which command resumes it."""
        game = self.game
        if game.journal and not is_saved(game):
            self._rescue(game.journal.path)
        if game.journal and is_saved(game):
            # A name that begins with a dash would be taken for a flag.
            path = quoted_for_the_shell(re.sub("^-", "./-", game.journal.path))
            self.output.say(
                "The game is saved. To resume it:" if game.turn else "To review the game, or read it again:"
            )
            # Not wrapped, so that it can be pasted.
            self.output.drawn([] if game.turn else [printable(f"  mcref review {path}")])
            self.output.drawn(
                [printable(f"  mcref {command} --resume {path}" if game.turn else f"  mcref show {path} --log")]
            )


def quoted_for_the_shell(path: str, system: str = os.name) -> str:
    """cmd.exe knows no single quotes."""
    return shlex.quote(path) if system != "nt" else path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def _path(typed: str) -> str:
    return os.path.expanduser(typed.strip("\"'"))
