"""A game round one keyboard: lets the bots play, says what is awaited, and passes the keyboard on."""

from mcref.cli.mapview.board import Board
from mcref.cli.output import Output, wrapped
from mcref.cli.prompt.console import Console, is_leaving
from mcref.cli.prompt.dialogue import Dialogue
from mcref.cli.prompt.saving import Saving
from mcref.cli.replies import learn_from
from mcref.game import CallSpec, reports
from mcref.game.conversation import Conversation
from mcref.game.engine import Entry, Game
from mcref.prose import counted, printable

MOST_CALLS_RECALLED = 12
_QUIT = CallSpec("quit", "quit", "Leave. The game is saved already.")


class Session(Dialogue):
    def __init__(self, game: Game, console: Console, plain: bool = False) -> None:
        output = Output(network=game.network, plain=plain, screen=console.screen)
        self.saving = Saving(game, console, output)
        board = Board(game.network, Conversation(game))
        super().__init__(game, console, board, output, {**self.saving.commands, _QUIT: self.quit})
        self.viewer = game.humans[0] if len(game.humans) == 1 else None  # who has the keyboard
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
            if self.takes_turns_to_look and game.turn and self.viewer:
                self.console.clear()
            self.saving.part("play")

    def _news(self, since: int, viewer: str | None) -> list[str]:
        return [line for heard in self.conversation.news(since, viewer) for line in heard.lines]

    def _announce(self) -> bool:
        """Lets the bots play, and says what is awaited. False once there is nothing more to ask."""
        game = self.game
        self.tell(self.conversation.bot_calls(self.viewer))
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
        line = self.read(lambda: prompt, toolbar, f"calls {history}")
        self.leaving = line is None
        return f"all {silent}" if silent and line is not None and not line.strip() else line

    def _take(self, line: str) -> None:
        if not self.console.interactive:
            self.output.say(f"{self.game.turn or 'mcref'}> {line.strip()[:200]}")
        if reply := self.take(line):
            learn_from(self.game, reply)
        if reply and reply.kind == "call" and reply.verdict.legal and self.viewer:
            self.heard[self.viewer] = self.game.calls
