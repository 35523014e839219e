from __future__ import annotations

from collections.abc import Iterator
from io import StringIO
from typing import Any

import click

from mcref.cli import options, reports
from mcref.cli.output import Output, note
from mcref.cli.questions import QUESTIONS, Asker, Command, find_command
from mcref.cli.spoken import (
    HINT,
    UNDO,
    UNDO_CONFIRMED,
    check_is_person,
    hint_lines,
    is_all_silent,
    plainly,
    split_speaker,
)
from mcref.errors import McrefError
from mcref.files.text import check_length
from mcref.game.autoplay import bot_turns, let_pass
from mcref.game.engine import Entry, Game
from mcref.game.record import open_game
from mcref.game.verdict import Verdict

_FOR_THE_PROMPT = {
    "draw": "For a picture, use `mcref map draw --game FILE`. To propose a draw, call `offer draw`.",
    **dict.fromkeys(("save", "quit", "exit"), "Every call is saved in the record as it is made."),
}


@click.command()
@click.argument("file", type=options.FILE)
@click.argument("words", nargs=-1, required=True, metavar="CALL", shell_complete=options.complete_station)
@click.option("--as", "player", metavar="PLAYER", help="Who speaks, and whose secrets the reply may show.")
@click.option("--dry-run", is_flag=True, help="Judge the call without making it.")
@options.output_options
def call(file: str, words: tuple[str, ...], player: str | None, dry_run: bool, as_json: bool, quiet: bool) -> int:
    """Make one call in a recorded game. Any computer players then reply.

    CALL is what you would type at the prompt. `help` lists the calls, and the questions, such as `moves`.

    \b
    Example:
      mcref call friday.mcref Leyton --as Ann
    """
    with open_game(file, write=not dry_run) as game:
        note(*game.notes)
        speaker, text = _speaker_and_call(game, player, " ".join(words))
        output = Output(as_json, quiet, game.network)
        exchange = _Exchange(game, output, speaker, dry_run)
        verdict = exchange.run(text)
        output.result({**verdict.to_json(), **exchange.extra, **reports.standing_json(game)}, exchange.lines)
        return verdict.exit_status


def _speaker_and_call(game: Game, player: str | None, line: str) -> tuple[str | None, str]:
    check_length(line)
    named, text = split_speaker(game, line)
    speaker = named if player is None else game.player(player)
    if named not in (None, speaker):
        raise McrefError(f"The call is {named}'s, but --as names {speaker}. Give one of them.", code="usage")
    check_is_person(game, speaker)
    return speaker, text.strip()


class _Exchange:
    """One call and whatever follows from it, gathered into a reply."""

    def __init__(self, game: Game, output: Output, speaker: str | None, dry_run: bool) -> None:
        self.game = game
        self.output = output
        self.viewer = speaker
        self.dry_run = dry_run
        self.lines: list[str] = []
        self.extra: dict[str, Any] = {"news": [], "replies": []}

    def run(self, text: str) -> Verdict:
        game = self.game
        if not self.dry_run:
            # Bots are behind only if the last writer was stopped before they had replied.
            self._overhear(bot_turns(game))
        question, rest = find_command(game, QUESTIONS, " ".join(text.split()))
        if question:
            return self._ask(question, rest)
        if plainly(text) in _FOR_THE_PROMPT and text not in game.network.stations:
            raise McrefError(f"`{plainly(text)}` is for the prompt. {_FOR_THE_PROMPT[plainly(text)]}", code="usage")
        answer = self._hint() if plainly(text) == HINT else game.variant.answer(game.view(self.viewer), text)
        verdict = self._call(text) if answer is None else self._said(Verdict.accept("\n".join(answer)))
        if answer is None and verdict.legal and not self.dry_run and self.viewer and self.viewer == game.turn:
            self.lines += game.variant.briefing(game.view(self.viewer))
        self.lines.append(game.status())
        return verdict

    def _ask(self, question: Command[Asker], rest: str) -> Verdict:
        """Under --json, an answer that is no verdict becomes the reply's `reason`."""
        self.output.say(*self.lines)
        self.lines, gathered = [], StringIO()
        if self.output.as_json:
            self.output = Output(stream=gathered)
        verdict = question.action(self, rest)
        return Verdict.accept(gathered.getvalue().rstrip()) if verdict is None else verdict

    def _call(self, text: str) -> Verdict:
        game = self.game
        if plainly(text) in (UNDO, UNDO_CONFIRMED):
            return self._said(self._undo(plainly(text) == UNDO_CONFIRMED))
        if is_all_silent(game, text):
            verdict = Verdict.accept("Everyone lets it pass.")
            if self.dry_run:
                return self._said(verdict)
            self._overhear(let_pass(game))
        else:
            speaker, tidied, ruling = game.judge(text, self.viewer)
            verdict = self._said(ruling.verdict)
            if self.dry_run or not verdict.legal:
                return verdict
            game.commit(speaker, tidied, ruling)
            self.extra["news"] = list(game.news(game.calls, self.viewer))
            self.lines += self.extra["news"]
        try:
            self._overhear(bot_turns(game))
        except McrefError as error:
            note(f"Your call stands, but the computer's reply failed. {error.message}")
        return verdict

    def _said(self, verdict: Verdict) -> Verdict:
        self.lines.append(str(verdict))
        return verdict

    def _overhear(self, calls: Iterator[Entry]) -> None:
        for _ in calls:
            self.lines += reports.overheard(self.game, self.game.calls, self.viewer)
            self.extra["replies"].append(reports.call_json(self.game, self.game.calls, self.viewer))

    def _undo(self, confirmed: bool) -> Verdict:
        game = self.game
        if not game.undoable():
            return Verdict.refuse("undo", "There is nothing to undo.")
        if game.undo_unsees() and not confirmed:
            return Verdict.refuse("undo", f"{reports.undo_warning(game)} If all agree, call `{UNDO_CONFIRMED}`.")
        return Verdict.accept(f"That would undo `{game.undoable()[0].call}`." if self.dry_run else reports.undo(game))

    def _hint(self) -> list[str]:
        if self.game.variant.has_secrets and self.game.turn not in (None, self.viewer):
            message = f"A hint may show secrets, so it is given only with --as {self.game.turn}, whose call it is."
            raise McrefError(message, code="usage")
        return hint_lines(self.game)
