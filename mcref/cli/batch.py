"""`check --batch`: reads `A to B` or columns, and answers each line as it arrives, in memory that does not grow."""

import contextlib
import csv
import re
import select
import sys
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedIOBase
from typing import NamedTuple, cast

from mcref import limits
from mcref.cli.output import Output, note
from mcref.errors import InvalidCall, McrefError
from mcref.files.text import check_length, file_error, stream_lines
from mcref.game.calls import MoveCall, joins_two_names, parse_move, parse_stations, printed_move
from mcref.game.referee import Referee
from mcref.network import Network
from mcref.network.names import PLAINLY_A_TYPO
from mcref.network.spelling import name_key
from mcref.prose import quoted

SEPARATORS = "\t;,"
PADDING = ' "\xa0' + SEPARATORS
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_QUOTED, _BARE = r' *+"(?:[^"]|"")*+', rf'(?! *")[^{SEPARATORS}]*+'
_CELLS_BEFORE = rf'(?:(?:{_QUOTED}" *|{_BARE})[{SEPARATORS}])*'
_OPEN_CELL = re.compile(_CELLS_BEFORE + _QUOTED)
_CLOSED_CELLS = re.compile(rf'{_CELLS_BEFORE}(?:{_QUOTED}"\s*|{_BARE})')
_CELLS_REMEMBERED = 10_000
_NO_DESTINATION = "The `to` column is empty. For an opening, leave `from` empty instead."


class Header(NamedTuple):
    separator: str
    columns: list[str]


def is_blank(line: str) -> bool:
    """A spreadsheet writes an empty row as its separators alone."""
    return not line.strip(PADDING).strip()


def read_header(line: str) -> Header | None:
    """The header, if the line has a `from` column and a `to` column."""
    if "from" in line.lower():
        for separator in SEPARATORS:
            columns = _split(line.lower(), separator)
            if "from" in columns and "to" in columns:
                return Header(separator, columns)
    return None


def csv_records(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each record with its first line's number. A quoted cell may hold line breaks, which become spaces."""
    numbered, unread = enumerate(lines, 1), deque[tuple[int, str]]()
    while first := unread.popleft() if unread else next(numbered, None):
        record, rest = first[1], list[tuple[int, str]]()
        while '"' in record and _OPEN_CELL.fullmatch(record) and len(record) <= limits.LINE_CHARACTERS:
            if not (more := unread.popleft() if unread else next(numbered, None)):
                break
            record, rest = f"{record} {more[1]}", [*rest, more]
        if rest and (_OPEN_CELL.fullmatch(record) or not _CLOSED_CELLS.fullmatch(record)):
            # The quote was a stray one, and the lines after it are calls of their own.
            record = first[1]
            unread.extendleft(reversed(rest))
        yield first[0], record


def _split(line: str, separator: str) -> list[str]:
    """The cells, without the empty ones that pad the end of a row."""
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    while cells and not cells[-1]:
        cells.pop()
    return cells


class BatchReader:
    """Turns a line into a call. A comma parts two columns unless it is quoted, or the map has it in a name."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.header: Header | None = None
        self._commas_by_opening = _commas_by_opening(network)
        self._commas_after = lru_cache(_CELLS_REMEMBERED)(self._count_commas_after)

    def read(self, line: str) -> MoveCall:
        check_length(line)
        # A plain `from,to` says no more than is assumed without it.
        if self.header and self.header.columns != ["from", "to"] and self.header.separator in line.strip():
            return self._by_header(line, self.header)
        if not any(mark in line for mark in '"\t;,'):
            return parse_move(self.network, line.strip())
        if (whole := printed_move(self.network, line.strip())) and whole.origin:
            return whole
        if plain := self._printed_columns(line):
            return plain
        unquoted = re.sub('"[^"]*"', "", line).strip()
        cells = self._cells(line, next((mark for mark in SEPARATORS if mark in unquoted), ","))
        filled = [cell for cell in cells if cell]
        if len(filled) == 1:
            call = parse_move(self.network, filled[0])
            if self.header and cells[0] and not call.origin and line.rstrip(" ").endswith(self.header.separator):
                raise InvalidCall(_NO_DESTINATION)
            return call
        if "\t" not in unquoted and any(joins_two_names(self.network, cell) for cell in filled):
            return parse_move(self.network, line.strip(PADDING))
        if len(filled) != 2:
            raise InvalidCall(
                f"{quoted(line.strip())} has {len(filled)} columns, and a call has two. Quote a name that holds "
                "a comma, or add a header such as from,to,via."
            )
        return MoveCall(self.network.resolve(filled[0]), self.network.resolve(filled[1]))

    def _printed_columns(self, line: str) -> MoveCall | None:
        """Two printed names and one separator, as a program writes them, need no closer reading."""
        cells = _SEPARATOR.split(line.lower())
        if len(cells) != 2 or self._commas_after(cells[0]):
            return None
        origin, destination = (self.network.names.by_lower_case.get(cell.strip()) for cell in cells)
        return MoveCall(origin, destination) if origin and destination else None

    def _by_header(self, line: str, header: Header) -> MoveCall:
        cells = self._cells(line, header.separator)
        if len(cells) > len(header.columns):
            raise InvalidCall("This row has more columns than the header. Quote a cell that holds a comma.")
        row = dict(zip(header.columns, cells, strict=False))
        origin, destination = row.get("from"), row.get("to")
        if origin and len(cells) == 1 and joins_two_names(self.network, origin):
            return parse_move(self.network, origin)
        if not destination:
            raise InvalidCall(_NO_DESTINATION)
        resolve = self.network.resolve
        via = parse_stations(self.network, row.get("via") or None)
        return MoveCall(resolve(origin) if origin else None, resolve(destination), via)

    def _cells(self, line: str, separator: str) -> list[str]:
        """The cells, with any name that was cut at its own commas put together again."""
        cells = _split(line, separator)
        if separator != "," or not any(self._commas_after(cell.lower()) for cell in cells):
            return cells
        joined: list[str] = []
        start = 0
        while start < len(cells):
            end = self._end_of_name(line, cells, start)
            name = ", ".join(cells[start:end])
            if end - start > 1 and self._reads_two_ways(line, cells, start, end):
                raise InvalidCall(f"{quoted(name)} may be one name or several. Put quotes round each name.")
            joined.append(name)
            start = end
        return joined

    def _end_of_name(self, line: str, cells: list[str], start: int) -> int:
        """Where the longest name that begins at this cell ends."""
        for end in range(min(start + self._commas_after(cells[start]) + 1, len(cells)), start + 1, -1):
            parts = cells[start:end]
            if all(part and f'"{part}"' not in line for part in parts) and self._is_one_name(parts):
                return end
        return start + 1

    def _is_one_name(self, parts: list[str]) -> bool:
        """A suffix such as `station` may end it, but a second station that is also a line's name may not."""
        names, joined = self.network.names, ", ".join(parts)
        return names.is_whole_name(joined) or (bool(names.whole(joined)) and not names.whole(", ".join(parts[:-1])))

    def _reads_two_ways(self, line: str, cells: list[str], start: int, end: int) -> bool:
        if len(cells) == 2:
            return all(map(self.network.names.is_whole_name, cells))
        return any(self._end_of_name(line, cells, inside) > end for inside in range(start + 1, end))

    def _count_commas_after(self, cell: str) -> int:
        """The most commas in any name on the map that has its first comma after these words."""
        return self._commas_by_opening.get(name_key(cell), 0)


def _commas_by_opening(network: Network) -> dict[str, int]:
    names = [name for station in network.stations.values() for name in (station.name, *station.other_names)]
    counted = sorted((name.count(","), name_key(name.partition(",")[0])) for name in names if "," in name)
    return {opening: commas for commas, opening in counted}


def could_be_title(network: Network, line: str) -> bool:
    """Whether the line is unlike any call, even a mistyped one."""
    # The goal gives the game its name, so a title is likely to hold it.
    rest = re.sub(re.escape(network.goal), "", line, flags=re.IGNORECASE) if network.goal else line
    parts = [part.strip(PADDING) for part in re.split(r"(?i)[\t;,]|\s(?:to|via)\s|->|→", rest)]
    parts = [part for part in parts if len(part) > 2 or part in network.stations][:8]
    if any(map(network.names.candidates, parts)):
        return False
    if any(network.names.nearest(part, PLAINLY_A_TYPO) for part in parts):
        return False
    return len(parts) < 2 or not all(network.names.nearest(part) for part in parts)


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
        for number, line in csv_records(stream_lines(self.stream, self._before_read)):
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
            # Windows cannot wait on a pipe, and to guess that more is coming could hang the program at its other end.
            return self.stream.seekable()

    def _answer(self, number: int, line: str) -> None:
        output = self.output
        try:
            call = self.reader.read(line)
            verdict = self.referee.check_call(call if call.origin else call._replace(origin=self.referee.origin))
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
