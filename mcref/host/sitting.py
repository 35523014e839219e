"""One person at a hosted game: a prompt that speaks for one seat, and hears the others as they speak."""

from mcref.cli.output import Output
from mcref.cli.prompt.console import Console
from mcref.cli.prompt.dialogue import Commands, Dialogue
from mcref.errors import McrefError
from mcref.game import CallSpec, reports
from mcref.game.conversation import Confirmation, Reply
from mcref.host import limits
from mcref.host.limits import Allowance
from mcref.host.table import TABLE_COMMANDS, Table
from mcref.prose import printable

_QUIT = CallSpec("quit", "quit", "Leave. Your invitation brings you back.")


def count_call(allowance: Allowance) -> None:
    if not allowance.spend():
        message = f"That is past the limit of {limits.CALLS_A_SECOND} calls a second, and was not taken. Say it again."
        raise McrefError(message, code="too-fast")


class Sitting(Dialogue):
    help_footer = "Tab completes. Ctrl-C clears the line. An undo needs everyone to say `undo`."
    name = ""

    def __init__(
        self,
        table: Table,
        seat: str,
        console: Console,
        output: Output,
        allowance: Allowance | None,
        commands: Commands | None = None,
    ) -> None:
        super().__init__(table.game, console, table.board, output, commands or {_QUIT: self.quit}, table.undo_vote)
        self.conversation.commands |= {command.word: command for command in TABLE_COMMANDS}
        self.table, self.seat, self.viewer, self.allowance = table, seat, seat or None, allowance
        self.silent: str | None = None

    def run(self) -> None:
        table, game = self.table, self.game
        with table.lock:
            part = f"You are {self.seat}." if self.seat else "You are looking on."
            self.output.say(reports.heading(game), f"{part} Type `help` for what you can say, or `quit` to leave.")
            self.output.say(*self.console.about_the_map(), *table.arrive(self))
            try:
                self.look()
                if self.seat == game.turn and self.console.interactive:
                    self.console.screen.write("\a")
                while not self.leaving and (line := self.read(self._prompt)) is not None:
                    reply = self.take(line.strip() or self.silent)
                    if reply and reply.verdict.legal and reply.kind in ("call", "undo") and not reply.announcement:
                        self.output.say(*table.awaited(self.seat))
                self.at_end_of_input()
            finally:
                table.leave(self)

    def at_end_of_input(self) -> None:
        return

    def _prompt(self) -> str:
        return f"{printable(self.seat or self.name or 'onlooker')}{f' [Enter: {self.silent}]' if self.silent else ''}> "

    def say(self, line: str) -> Reply:
        if self.allowance:
            count_call(self.allowance)
        return self.table.say(self.conversation, line, self.seat, self)

    def confirm(self, asked: Confirmation) -> Reply:
        return self.table.confirm(self.conversation, asked, self)

    def hear(self, lines: list[str], rings: bool = False) -> None:
        if not self.output.as_json:
            self.console.interject(self.output.formatted(*lines) + "\a" * (rings and self.output.on_terminal))

    def look(self) -> None:
        self.silent = self.conversation.silence() if self.seat == self.game.turn else None
        self.console.game_has_changed()
