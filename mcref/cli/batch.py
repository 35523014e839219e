"""`check --batch`: answers each line as it arrives, in memory that does not grow."""

from __future__ import annotations

import contextlib
import select
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from typing import cast

from mcref import limits
from mcref.cli.batchlines import BatchReader, could_be_title, is_blank, read_header
from mcref.cli.output import Output, note
from mcref.errors import McrefError
from mcref.files.text import file_error, stream_lines
from mcref.game.referee import Referee
from mcref.prose import quoted

MOST_TITLE_ROWS = 10
SECONDS_TO_WAIT_FOR_A_HEADER = 0.25


def check_batch(referee: Referee, path: str, output: Output) -> int:
    """The highest exit status of any line."""
    with _opened(path) as stream:
        return _Batch(referee, stream, output).run()


@contextlib.contextmanager
def _opened(path: str) -> Iterator[BufferedIOBase]:
    if path == "-":
        if sys.stdin is None:
            raise McrefError("Standard input is closed. Give --batch a file.", code="file-error")
        yield cast(BufferedIOBase, sys.stdin.buffer)
        return
    try:
        stream = open(path, "rb")  # noqa: SIM115 - a failure to write an answer is no failure to read
    except OSError as error:
        raise file_error("read", path, error, "Check the path, or give - for standard input.") from None
    with stream:
        if stream.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise McrefError(f"{path} is a workbook or an archive, not text. Save it as CSV.", code="bad-file")
        yield stream


class _Batch:
    def __init__(self, referee: Referee, stream: BufferedIOBase, output: Output) -> None:
        self.referee = referee
        self.stream = stream
        self.output = output
        self.reader = BatchReader(referee.network)
        self.status = 0
        self.at_top = True
        # Opening lines that look like no call. They are a title if a header follows, and are answered if not.
        self.held: list[tuple[int, str]] = []

    def run(self) -> int:
        for number, line in enumerate(stream_lines(self.stream, self._before_read), 1):
            within_limit = len(line) <= limits.LINE_CHARACTERS
            if within_limit and is_blank(line):
                continue
            if within_limit and (header := read_header(line)):
                note(*(f"Skipped line {at}, a title above the header: {quoted(text)}." for at, text in self.held))
                self.reader.header, self.held, self.at_top = header, [], False
            elif within_limit and self._may_hold(line):
                self.held.append((number, line))
            else:
                self._release()
                self._answer(number, line)
        self._release()
        return self.status

    def _may_hold(self, line: str) -> bool:
        return self.at_top and len(self.held) < MOST_TITLE_ROWS and could_be_title(self.referee.network, line)

    def _release(self) -> None:
        if self.at_top:
            for number, line in self.held:
                self._answer(number, line)
            self.held, self.at_top = [], False

    def _before_read(self) -> None:
        if self.held and not self._more_is_coming():
            self._release()
        sys.stdout.flush()

    def _more_is_coming(self) -> bool:
        """A program at the other end of a pipe may be waiting for an answer before it sends more."""
        try:
            return bool(select.select([self.stream], [], [], SECONDS_TO_WAIT_FOR_A_HEADER)[0])
        except (OSError, ValueError):
            return True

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
        if output.quiet:
            return
        if output.as_json:
            output.data({"line": number, **verdict.to_json()})
        else:
            move = f"{verdict.origin} to {verdict.destination}" if verdict.origin else verdict.destination
            output.say(f"{number}: {move}: {verdict}")
