from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from mcref.cli import options, reports
from mcref.cli.output import Output, note
from mcref.cli.spoken import HINT, UNDO, UNDO_CONFIRMED, hint_lines, is_all_silent, plainly, split_speaker
from mcref.errors import McrefError
from mcref.files.text import check_length
from mcref.game.autoplay import bot_turns, let_pass
from mcref.game.engine import Entry, Game
from mcref.game.record import open_game
from mcref.game.verdict import Verdict


@click.command()
@click.argument("file", type=options.FILE)
@click.argument("words", nargs=-1, required=True, metavar="CALL", shell_complete=options.complete_station)
@click.option("--as", "player", metavar="PLAYER", help="Who speaks, and whose secrets the reply may show.")
@click.option("--dry-run", is_flag=True, help="Judge the call without making it.")
@options.output_options
def call(file: str, words: tuple[str, ...], player: str | None, dry_run: bool, as_json: bool, quiet: bool) -> int:
    """Make one call in a recorded game. Any computer players then reply.

    CALL is what you would type at the prompt, `undo` and `hint` included.

    \b
    Example:
      mcref call friday.mcref Leyton --as Ann
    """
    with open_game(file, write=not dry_run) as game:
        note(*game.notes)
        speaker, text = _speaker_and_call(game, player, " ".join(words))
        exchange = _Exchange(game, speaker, dry_run)
        verdict = exchange.run(text)
        if speaker and speaker == game.turn and verdict.legal and not (exchange.was_question or dry_run):
            exchange.lines += game.variant.briefing(game.view(speaker))
        reply = {**verdict.to_json(), **exchange.extra, **reports.standing_json(game)}
        Output(as_json, quiet, game.network).result(reply, [*exchange.lines, game.status()])
        return verdict.exit_status


def _speaker_and_call(game: Game, player: str | None, line: str) -> tuple[str | None, str]:
    check_length(line)
    named, text = split_speaker(game, line)
    speaker = named if player is None else game.player(player)
    if named not in (None, speaker):
        raise McrefError(f"The call is {named}'s, but --as names {speaker}. Give one of them.", code="usage")
    return speaker, text.strip()


class _Exchange:
    """One call and whatever follows from it, gathered into a reply."""

    def __init__(self, game: Game, player: str | None, dry_run: bool) -> None:
        self.game = game
        self.player = player
        self.dry_run = dry_run
        self.was_question = False
        self.lines: list[str] = []
        self.extra: dict[str, Any] = {"news": [], "replies": []}

    def run(self, text: str) -> Verdict:
        game = self.game
        if not self.dry_run:
            # Bots are behind only if the last writer was stopped before they had replied.
            self._overhear(bot_turns(game))
        if plainly(text) in (UNDO, UNDO_CONFIRMED):
            return self._said(self._undo(plainly(text) == UNDO_CONFIRMED))
        answer = self._hint() if plainly(text) == HINT else game.variant.answer(game.view(self.player), text)
        if answer is not None:
            self.was_question = True
            return self._said(Verdict.accept("\n".join(answer)))
        if is_all_silent(game, text):
            verdict = Verdict.accept("Everyone lets it pass.")
            if self.dry_run:
                return self._said(verdict)
            self._overhear(let_pass(game))
        else:
            speaker, tidied, ruling = game.judge(text, self.player)
            verdict = self._said(ruling.verdict)
            if self.dry_run or not verdict.legal:
                return verdict
            game.commit(speaker, tidied, ruling)
            self.extra["news"] = list(game.news(game.calls, self.player))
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
            self.lines += reports.overheard(self.game, self.game.calls, self.player)
            self.extra["replies"].append(reports.call_json(self.game, self.game.calls, self.player))

    def _undo(self, confirmed: bool) -> Verdict:
        game = self.game
        if not game.undoable():
            return Verdict.refuse("undo", "There is nothing to undo.")
        if game.undo_unsees() and not confirmed:
            return Verdict.refuse("undo", f"{reports.undo_warning(game)} If all agree, call `{UNDO_CONFIRMED}`.")
        return Verdict.accept(f"That would undo `{game.undoable()[0].call}`." if self.dry_run else reports.undo(game))

    def _hint(self) -> list[str]:
        if self.game.variant.has_secrets and self.game.turn not in (None, self.player):
            message = f"A hint may show secrets, so it is given only with --as {self.game.turn}, whose call it is."
            raise McrefError(message, code="usage")
        return hint_lines(self.game)
