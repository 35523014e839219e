"""`check --batch`: answers each line as it arrives, in memory that does not grow."""

from __future__ import annotations

import contextlib
import select
import sys
from io import BufferedIOBase
from typing import cast

from mcref import limits
from mcref.cli.batchlines import BatchReader, is_blank
from mcref.cli.output import Output, note
from mcref.errors import McrefError
from mcref.files.text import file_error, stream_lines
from mcref.game.referee import Referee
from mcref.prose import quoted

MOST_TITLE_ROWS = 10
SECONDS_TO_WAIT_FOR_A_HEADER = 0.25


def check_batch(referee: Referee, path: str, output: Output) -> int:
    """The highest exit status of any line."""
    if path == "-":
        return _Batch(referee, cast(BufferedIOBase, sys.stdin.buffer), output).run()
    with contextlib.ExitStack() as stack:
        try:
            stream = stack.enter_context(open(path, "rb"))
        except OSError as error:
            raise file_error("read", path, error, "Check the path, or give - for standard input.") from None
        return _Batch(referee, stream, output).run()


class _Batch:
    def __init__(self, referee: Referee, stream: BufferedIOBase, output: Output) -> None:
        self.referee = referee
        self.stream = stream
        self.output = output
        self.reader = BatchReader(referee.network)
        self.status = 0
        self.at_top = True
        # Opening lines that name no station. They are a title if a header follows, and errors if not.
        self.held: list[tuple[int, str]] = []

    def run(self) -> int:
        for number, line in enumerate(stream_lines(self.stream, self._before_read), 1):
            if is_blank(line):
                continue
            if self.reader.take_header(line):
                note(*(f"Skipped line {at}, a title above the header: {quoted(text)}." for at, text in self.held))
                self.held, self.at_top = [], False
            elif self.at_top and len(self.held) < MOST_TITLE_ROWS and self._could_be_title(line):
                self.held.append((number, line))
            else:
                self._release()
                self._answer(number, line)
        self._release()
        return self.status

    def _could_be_title(self, line: str) -> bool:
        try:
            self.reader.read(line)
        except McrefError:
            return len(line) <= limits.LINE_CHARACTERS and self.reader.could_be_title(line)
        return False

    def _release(self) -> None:
        if self.at_top:
            for number, line in self.held:
                self._answer(number, line)
            self.held, self.at_top = [], False

    def _before_read(self) -> None:
        # A program at the other end of a pipe may be waiting for this answer before it sends more.
        with contextlib.suppress(OSError, ValueError):
            if self.held and not select.select([self.stream], [], [], SECONDS_TO_WAIT_FOR_A_HEADER)[0]:
                self._release()
        sys.stdout.flush()

    def _answer(self, number: int, line: str) -> None:
        output = self.output
        try:
            verdict = self.referee.check_call(self.reader.read(line))
        except McrefError as error:
            self.status = max(self.status, error.exit_status)
            output.result({"line": number, **error.to_json()}, [f"{number}: Error. {error.message}"])
            if output.quiet:
                note(f"Line {number}: {error.message}")
            return
        self.status = max(self.status, verdict.exit_status)
        if output.as_json and not output.quiet:
            output.data({"line": number, **verdict.to_json()})
        elif not output.quiet:
            move = f"{verdict.origin} to {verdict.destination}" if verdict.origin else verdict.destination
            output.say(f"{number}: {move}: {verdict}")
