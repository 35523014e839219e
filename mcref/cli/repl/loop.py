"""One sitting at the prompt: whose turn it is, what they typed, and what the referee says."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator

from mcref.cli import reports
from mcref.cli.colours import painted
from mcref.cli.output import Output, terminal_width, wants_colour, wrapped
from mcref.cli.questions import find_command
from mcref.cli.repl.commands import COMMANDS
from mcref.cli.repl.completion import game_completer
from mcref.cli.repl.console import Console, is_leaving
from mcref.cli.repl.mending import as_mistyped_command, mended
from mcref.cli.spoken import check_is_person, is_all_silent, split_speaker
from mcref.errors import McrefError, UnknownStation
from mcref.files.text import check_length
from mcref.game.autoplay import bot_turns, let_pass
from mcref.game.engine import Entry, Game
from mcref.game.table import TABLE_CALLS
from mcref.game.verdict import Verdict
from mcref.prose import counted, printable

MOST_CALLS_RECALLED = 12


class Sitting:
    def __init__(self, game: Game, console: Console) -> None:
        self.game = game
        self.console = console
        self.output = Output(network=game.network)
        self.leaving = False
        humans = game.humans
        self.viewer: str | None = humans[0] if len(humans) == 1 else None
        self.takes_turns_to_look = game.variant.has_secrets and len(humans) > 1
        self.heard = dict.fromkeys(game.players, game.calls)  # how many calls each has been told of in private
        self.taken_back: list[str] = []  # word of an undo that the last line made
        self.announced: Entry | None = None
        self.opened_at = game.history[-1]

    def run(self) -> None:
        game = self.game
        self.output.say(reports.heading(game), "Type `help` for what you can say, or `quit` to leave.")
        self.output.say(*reports.overheard(game, game.calls, None))
        try:
            while not self.leaving and self._announce():
                line = self._read()
                if line is None:
                    break
                calls = game.calls
                self._take(line)
                self._note_undo(calls - game.calls)
        finally:
            self._leave()

    def _note_undo(self, calls: int) -> None:
        self.taken_back = [f"Took back {counted(calls, 'call')}."] if calls > 0 else []
        if calls > 0:
            self.heard = {player: min(heard, self.game.calls) for player, heard in self.heard.items()}

    def _announce(self) -> bool:
        """Lets the bots play, and says what is awaited. False once there is nothing more to ask."""
        game = self.game
        self._overhear(bot_turns(game))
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
        game = self.game
        if self.takes_turns_to_look and self.console.interactive and player != self.viewer:
            # Until some secret has been dealt everyone watches the screen, so it must show nobody's.
            if not any(game.variant.reveals(event) for entry in game.history for event in entry.events):
                if self.viewer is not None:
                    self._wipe([])
                return
            missed = range(max(self.heard[player], game.calls - MOST_CALLS_RECALLED) + 1, game.calls + 1)
            public = [line for number in missed for line in reports.overheard(game, number, None)]
            if self.viewer is not None:
                self._wipe(public)
            if not self._wait_for(player):
                return
            private = [line for number in missed for line in reports.overheard(game, number, player)]
            self.output.say(*(line.strip() for line in private if line not in public))
        self.viewer = player
        self.heard[player] = game.calls

    def _wipe(self, public: list[str]) -> None:
        """Clears one player's secrets off the screen, and says again what everyone may know."""
        self.console.clear()
        self.viewer = None
        self.output.say(*public, *self.taken_back)

    def _wait_for(self, player: str) -> bool:
        answer = self.console.read(f"Pass the keyboard to {printable(player)}, then press Enter. ")
        self.leaving = is_leaving(answer)
        return not self.leaving

    def _read(self) -> str | None:
        game = self.game
        if not self.console.interactive:
            return self.console.read("")
        status = wrapped(printable(game.status()), terminal_width())
        toolbar = painted(game.network, status) if wants_colour() else status
        silent = game.variant.silence(game.view()) if game.turn else None
        prompt = f"{game.turn or 'mcref'}{f' [Enter: all {silent}]' if silent else ''}> "
        history = (self.viewer or "") if game.variant.has_secrets else ""
        return self.console.read(prompt, game_completer(game, self.viewer, COMMANDS), toolbar, f"calls {history}")

    def _take(self, line: str | None) -> None:
        if line is not None and not self.console.interactive:
            self.output.say(f"{self.game.turn or 'mcref'}> {line.strip()[:200]}")
        while line is not None:
            try:
                check_length(line)
                self._obey(" ".join(line.split()))
                return
            except McrefError as error:
                line = mended(self.console, self.output, line, error, game_completer(self.game, self.viewer, COMMANDS))

    def _obey(self, line: str) -> None:
        game = self.game
        command, rest = find_command(game, COMMANDS, line)
        if command:
            command.action(self, rest)
        elif not line or is_all_silent(game, line):
            self._overhear(let_pass(game))
        else:
            speaker, text = split_speaker(game, line)
            answer = game.variant.answer(game.view(self.viewer), text.strip())
            if answer is None:
                self._call(speaker, text)
            elif game.variant.has_secrets and self.viewer and speaker not in (None, self.viewer):
                self.output.say(f"{self.viewer} has the keyboard. {speaker} may ask when it is passed to them.")
            else:
                self.output.say(*answer)

    def _call(self, speaker: str | None, text: str) -> None:
        game = self.game
        check_is_person(game, speaker)
        try:
            player, call, ruling = game.judge(text, speaker)
        except UnknownStation as error:
            words = [*COMMANDS, *TABLE_CALLS, *(call.word for call in game.variant.calls)]
            raise as_mistyped_command(text, words, error) from None
        asks = bool(ruling.verdict.legal and ruling.confirm and self.console.interactive)
        if asks:
            self._give(ruling.verdict)
            if not self.console.confirm(ruling.confirm, default=True):
                self.output.say("That call was not made.")
                return
        if ruling.verdict.legal:
            game.commit(player, call, ruling)
        if not asks:
            self._give(ruling.verdict)
        if ruling.verdict.legal:
            self.output.say(*game.news(game.calls, self.viewer))
            if self.viewer:
                self.heard[self.viewer] = game.calls

    def _give(self, verdict: Verdict) -> None:
        self.output.say(str(verdict))
        # A single hop is told as well in words.
        if self.output.on_terminal and len(verdict.route) > 2:
            from mcref.cli.board import show_strip

            show_strip(self.output, self.game.variant, verdict)

    def _overhear(self, calls: Iterator[Entry]) -> None:
        for _ in calls:
            self.output.say(*reports.overheard(self.game, self.game.calls, self.viewer))
            sys.stdout.flush()

    def _leave(self) -> None:
        game = self.game
        if self.takes_turns_to_look and game.turn and self.viewer:
            self.console.clear()
        if game.journal:
            path = shlex.quote(game.journal.path)
            self.output.say("The game is saved. To resume it:" if game.turn else "To read the game again:")
            # Not wrapped, so that it can be pasted.
            print(printable(f"  mcref play --resume {path}" if game.turn else f"  mcref show {path} --log"))
