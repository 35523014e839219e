"""One person's side of a game at a prompt: takes a line, helps to mend it, and shows the reply."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from mcref.cli.mapview.board import Board
from mcref.cli.output import Output
from mcref.cli.prompt.console import Console
from mcref.cli.prompt.corrections import corrected
from mcref.cli.replies import drawn_answer, show_route
from mcref.errors import McrefError
from mcref.game import CallSpec
from mcref.game.conversation import Confirmation, Conversation, Reply, UndoVote
from mcref.game.engine import Game
from mcref.game.reports import Heard

Commands = Mapping[CallSpec, Callable[[str], None]]  # a front end's own, each taking the words after it
_MAP = CallSpec("map", "map [STATION]", "The map, on the whole screen.")


class Dialogue:
    """Its methods are called with the board's lock held."""

    help_footer = "Tab completes. `NAME: CALL` says who speaks. Ctrl-C clears the line."

    def __init__(
        self,
        game: Game,
        console: Console,
        board: Board,
        output: Output,
        commands: Commands,
        undo_vote: UndoVote | None = None,
    ) -> None:
        self.game, self.console, self.board, self.output = game, console, board, output
        own = {_MAP: self._map, **commands} if console.can_draw else commands
        self.commands = {command.word: action for command, action in own.items()}
        self.conversation = Conversation(game, own, asks=console.interactive, runs_bots=False, undo_vote=undo_vote)
        self.viewer: str | None = None
        self.leaving = self.was_answered = False
        console.join(board, output)

    def say(self, line: str) -> Reply:
        return self.conversation.say(line, viewer=self.viewer)

    def confirm(self, asked: Confirmation) -> Reply:
        return self.conversation.confirm(asked)

    def read(self, prompt: Callable[[], str], toolbar: str = "", history: str = "calls") -> str | None:
        self.console.show_map_to(self.viewer, self.was_answered)
        self.was_answered = False
        return self.console.read_call(prompt, partial(self.conversation.complete, viewer=self.viewer), toolbar, history)

    def take(self, line: str | None) -> Reply | None:
        """The reply, unless the line was refused."""
        while line and line.strip():
            try:
                return self._show(self.say(line))
            except McrefError as error:
                line = self.mend(line, error)
        return None

    def mend(self, line: str, error: McrefError) -> str | None:
        completer = partial(self.conversation.complete, viewer=self.viewer)
        return corrected(self.console, self.output, line, error, completer, self.game.variant.goal)

    def tell(self, calls: Iterable[Heard]) -> None:
        for heard in calls:
            # At a terminal, what came of everyone's silence says enough.
            self.output.say(*(heard.news if heard.is_silent and self.console.interactive else heard.lines))
            self.output.stream.flush()

    def _show(self, reply: Reply) -> Reply | None:
        output, self.was_answered = self.output, reply.kind in ("help", "moves", "board", "report")
        if reply.kind == "command":
            word, rest = reply.command
            self.commands[word](rest)
        elif drawn := drawn_answer(output, self.conversation, reply, self.help_footer):
            output.drawn(drawn)
        elif reply.kind == "silence":
            self.tell(reply.later)
        elif not (reply.confirmation and reply.confirmation.preview):
            output.say(str(reply.verdict))
            # A single hop is told as well in words.
            if reply.kind == "why" or (output.on_terminal and len(reply.verdict.route) > 2):
                show_route(output, self.conversation, reply)
        if asked := reply.confirmation:
            output.say(*asked.preview)
            if not self.console.confirm(asked.question, asked.default):
                output.say("Nothing was undone." if reply.kind == "undo" else "That call was not made.")
                return None
            reply = self.confirm(asked)
            if asked.preview or reply.kind == "undo":
                output.say(*(line for line in str(reply.verdict).split("\n") if line not in asked.preview))
        output.say(*reply.news)
        return reply

    def _map(self, station: str) -> None:
        self.console.open_map(self.game.network.resolve(station) if station else None)

    def quit(self, rest: str) -> None:
        self.leaving = True
