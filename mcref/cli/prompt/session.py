"""A game at the prompt: reads lines for the conversation, shows its replies, and passes the keyboard round."""

import os
import re
import shlex
import sys
from collections.abc import Iterable
from functools import partial
from itertools import chain, count

from mcref.cli.mapview.board import Board
from mcref.cli.output import Output, wrapped
from mcref.cli.prompt.console import Console, is_leaving
from mcref.cli.prompt.corrections import corrected
from mcref.cli.replies import drawn_answer, show_route
from mcref.errors import McrefError
from mcref.game import CallSpec, reports
from mcref.game.conversation import Conversation, Reply
from mcref.game.engine import Entry, Game
from mcref.game.record import is_saved, save_game
from mcref.game.reports import Heard
from mcref.prose import counted, printable

MOST_CALLS_RECALLED = 12
COMMANDS = (
    CallSpec("draw", "draw [FILE]", "Save the board as a picture, by default board.svg."),
    CallSpec("save", "save [FILE]", "Say where the game is saved, or go on in a new file."),
    CallSpec("quit", "quit", "Leave. The game is saved already."),
)
MAP_COMMAND = CallSpec("map", "map [STATION]", "The map, on the whole screen.")
_HELP_FOOTER = "Tab completes. `NAME: CALL` says who speaks. Ctrl-C clears the line."


class Session:
    def __init__(self, game: Game, console: Console, plain: bool = False) -> None:
        self.game = game
        self.console = console
        commands = [*[MAP_COMMAND] * console.can_draw, *COMMANDS]
        self.conversation = Conversation(game, commands, asks=console.interactive, runs_bots=False)
        self.output = Output(network=game.network, plain=plain, screen=console.screen)
        self.board = Board(game.network, self.conversation)
        console.add_map(self.board, self.output)
        self.leaving = False
        self.viewer: str | None = game.humans[0] if len(game.humans) == 1 else None  # who has the keyboard
        self.takes_turns_to_look = game.variant.has_secrets and len(game.humans) > 1
        self.heard = dict.fromkeys(game.players, game.calls)  # how many calls each has been told of in private
        self.taken_back: list[str] = []  # word of an undo that the last line made
        self.announced: Entry | None = None
        self.opened_at = game.history[-1]

    def run(self) -> None:
        with self.board.lock:
            self._play()

    def _play(self) -> None:
        game = self.game
        self.output.say(reports.heading(game), "Type `help` for what you can say, or `quit` to leave.")
        self.output.say(*self.console.about_the_map())
        self.output.say(*self._news(game.calls - 1, None))
        try:
            while not self.leaving and self._announce() and (line := self._read()) is not None:
                calls = game.calls
                self._take(line)
                self.taken_back = [f"Took back {counted(calls - game.calls, 'call')}."] if calls > game.calls else []
                self.heard = {player: min(heard, game.calls) for player, heard in self.heard.items()}
        finally:
            self._leave()

    def _news(self, since: int, viewer: str | None) -> list[str]:
        return [line for heard in self.conversation.news(since, viewer) for line in heard.lines]

    def _announce(self) -> bool:
        """Lets the bots play, and says what is awaited. False once there is nothing more to ask."""
        game = self.game
        self._tell(self.conversation.bot_calls(self.viewer))
        if game.history[-1] is not self.announced:
            self.announced = game.history[-1]
            if game.turn is None:
                self.output.say(game.status())
            else:
                self._pass_keyboard(game.turn)
                if not self.leaving:
                    self.output.say(*game.variant.briefing(game.view(self.viewer)), game.status())
        # A finished game stays open only if it was finished already, so that it can be looked at or undone.
        return not self.leaving and (game.turn is not None or game.history[-1] is self.opened_at)

    def _tell(self, calls: Iterable[Heard]) -> None:
        for heard in calls:
            # At a terminal, what came of everyone's silence says enough.
            self.output.say(*(heard.news if heard.is_silent and self.console.interactive else heard.lines))
            sys.stdout.flush()

    def _pass_keyboard(self, player: str) -> None:
        if self.takes_turns_to_look and self.console.interactive and player != self.viewer:
            # Until some secret has been dealt everyone watches the screen, so it must show nobody's.
            is_dealt = self.conversation.has_dealt_secrets()
            since = max(self.heard[player], self.game.calls - MOST_CALLS_RECALLED)
            public = self._news(since, None) if is_dealt else []
            if self.viewer is not None:
                self.console.clear()
                self.viewer = None
                self.output.say(*public, *self.taken_back)
            if not is_dealt:
                return
            # What the last player typed ahead must neither show this one's hand nor be played for them.
            self.leaving = any(map(is_leaving, self.console.discard_typed_ahead())) or is_leaving(
                self.console.read(f"Pass the keyboard to {printable(player)}, then press Enter. ")
            )
            if self.leaving:
                return
            self.output.say(*(line.strip() for line in self._news(since, player) if line not in public))
        self.viewer = player
        self.heard[player] = self.game.calls

    def _read(self) -> str | None:
        game = self.game
        if not self.console.interactive:
            return self.console.read("")
        toolbar = wrapped(printable(game.status()), self.output.width)
        if self.console.screen.has_colour:
            from mcref.cli.colours import painted

            toolbar = painted(game.network, toolbar)
        silent = self.conversation.silence()
        prompt = f"{game.turn or 'mcref'}{f' [Enter: all {silent}]' if silent else ''}> "
        history = (self.viewer or "") if game.variant.has_secrets else ""
        self.console.show_map_to(self.viewer)
        completer = partial(self.conversation.complete, viewer=self.viewer)
        line = self.console.read_call(lambda: prompt, completer, lambda: toolbar, f"calls {history}")
        return f"all {silent}" if silent and line is not None and not line.strip() else line

    def _take(self, line: str | None) -> None:
        if line is not None and not self.console.interactive:
            self.output.say(f"{self.game.turn or 'mcref'}> {line.strip()[:200]}")
        while line and line.strip():
            try:
                self._show(self.conversation.say(line, viewer=self.viewer))
                return
            except McrefError as error:
                completer = partial(self.conversation.complete, viewer=self.viewer)
                line = corrected(self.console, self.output, line, error, completer, self.game.variant.goal)

    def _show(self, reply: Reply) -> None:
        output = self.output
        if reply.kind == "command":
            word, rest = reply.command
            {"draw": self._draw, "save": self._save, "quit": self._quit, "map": self._map}[word](
                os.path.expanduser(rest.strip("\"'"))
            )
        elif drawn := drawn_answer(output, self.conversation, reply, _HELP_FOOTER):
            output.drawn(drawn)
        elif reply.kind == "silence":
            self._tell(reply.later)
        elif not (reply.confirmation and reply.confirmation.preview):
            output.say(str(reply.verdict))
            # A single hop is told as well in words.
            if reply.kind == "why" or (output.on_terminal and len(reply.verdict.route) > 2):
                show_route(output, self.conversation, reply)
        if asked := reply.confirmation:
            output.say(*asked.preview)
            if not self.console.confirm(asked.question, asked.default):
                output.say("Nothing was undone." if reply.kind == "undo" else "That call was not made.")
                return
            reply = self.conversation.confirm(asked)
            if asked.preview or reply.kind == "undo":
                output.say(*(line for line in str(reply.verdict).split("\n") if line not in asked.preview))
        output.say(*reply.news)
        if reply.kind == "call" and reply.verdict.legal and self.viewer:
            self.heard[self.viewer] = self.game.calls

    def _map(self, station: str) -> None:
        self.console.open_map(self.game.network.resolve(station) if station else None)

    def _draw(self, path: str) -> None:
        from mcref.cli.picturefile import DEFAULT_PICTURE, is_someone_elses, save_picture, would_be_lost
        from mcref.drawing.scene import game_scene

        path = path or DEFAULT_PICTURE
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

    def _save(self, path: str) -> None:
        game = self.game
        is_the_same = game.journal and os.path.realpath(path or game.journal.path) == os.path.realpath(
            game.journal.path
        )
        if not (is_the_same and is_saved(game)) and (path := path or (game.journal.path if game.journal else "")):
            save_game(game, path)
        if game.journal:
            self.output.say(f"Saved in {game.journal.path}, as each later call will be.")

    def _quit(self, rest: str) -> None:
        self.leaving = True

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

    def _leave(self) -> None:
        game = self.game
        if self.takes_turns_to_look and game.turn and self.viewer:
            self.console.clear()
        if game.journal and not is_saved(game):
            self._rescue(game.journal.path)
        if game.journal and is_saved(game):
            # A name that begins with a dash would be taken for a flag.
            path = shlex.quote(re.sub("^-", "./-", game.journal.path))
            self.output.say("The game is saved. To resume it:" if game.turn else "To read the game again:")
            # Not wrapped, so that it can be pasted.
            print(printable(f"  mcref play --resume {path}" if game.turn else f"  mcref show {path} --log"))
