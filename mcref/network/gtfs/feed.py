"""A feed's tables, from a zip or a folder, a row at a time."""

from __future__ import annotations

import csv
import io
import lzma
import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import IO

from mcref.errors import McrefError
from mcref.files.text import BYTE_ORDER_MARK, StrPath, encoding_of, file_error, too_large, up_to_last
from mcref.network.gtfs import limits
from mcref.prose import listed, quoted, sampled

Progress = Callable[[int, int], None]  # bytes read, bytes in all

_REQUIRED = ("stops", "routes", "trips", "stop_times")
_OPTIONAL = ("agency", "feed_info", "transfers", "translations", "pathways", "areas", "stop_areas")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, UnicodeError, ValueError)
_MOST_LINES_ABOVE_HEADER = 20
_MOST_LINES_IN_A_ROW = 20
_FIRST_BLOCK_BYTES = 4 << 20  # the whole of most tables of names
_LINES_BETWEEN_REPORTS = 8192


def bad_feed(message: str) -> McrefError:
    return McrefError(message, code="bad-feed")


def past_limit(what: str, limit: int) -> McrefError:
    message = f"The feed has more {what} than the limit of {limit:,}. Ask for fewer --modes, or use a smaller feed."
    return McrefError(message, code="too-large")


@contextmanager
def open_feed(path: StrPath) -> Iterator[Feed]:
    name = os.fspath(path)
    try:
        if os.path.isdir(path):
            found = [file for pattern in ("*", "*/*") for file in Path(path).glob(pattern) if file.is_file()]
            files = {file.relative_to(path).as_posix(): file for file in found}
            yield Feed(name, {key: file.stat().st_size for key, file in files.items()}, lambda k: files[k].open("rb"))
            return
        with _open_zip(name) as archive:
            members = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
            feed = Feed(
                name, {key: info.file_size for key, info in members.items()}, lambda k: archive.open(members[k])
            )
            for info in map(members.__getitem__, feed.files.values()):
                if info.file_size > max(limits.LOOSELY_PACKED_BYTES, limits.PACKING_RATIO * info.compress_size):
                    limit = f"{limits.PACKING_RATIO} times its packed size"
                    message = f"{info.filename} in {name} unpacks to more than the limit of {limit}."
                    raise McrefError(f"{message} If you trust it, unzip it and give the folder.", code="too-large")
            yield feed
    except OSError as error:
        raise file_error("read", name, error, "Give a GTFS zip or folder.") from None


def _open_zip(name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(name)
    except _ZIP_FAULTS:
        raise bad_feed(f"{name} is not a zip file, or is cut short. Give a GTFS zip or folder.") from None


class Feed:
    def __init__(self, name: str, sizes: dict[str, int], open_file: Callable[[str], IO[bytes]]) -> None:
        self.name = name
        self.sizes = sizes
        self.open_file = open_file
        self.files = self._find_tables()
        self.encodings: dict[str, str] = {}  # of the tables read so far
        self.line = 0  # of the row last given
        for table, file in self.files.items():
            limit = limits.STOP_TIMES_BYTES if table == "stop_times" else limits.TABLE_BYTES
            if sizes[file] > limit:
                raise too_large(f"{table}.txt in {name}", limit)

    def _find_tables(self) -> dict[str, str]:
        folders: dict[str, dict[str, str]] = {}
        for file in sorted(self.sizes):
            folder, base = posixpath.split(file)
            table, extension = posixpath.splitext(base.lower())
            if table in _REQUIRED + _OPTIONAL and extension in (".csv", ".txt") and "__MACOSX" not in folder:
                folders.setdefault(folder, {})[table] = file
        whole = [folder for folder, tables in folders.items() if set(_REQUIRED) <= set(tables)]
        if len(whole) == 1 or "" in whole:
            return folders[min(whole)]
        if whole:
            raise bad_feed(f"{self.name} holds several feeds, in {sampled(whole)}. Give one of those folders.")
        nearest: dict[str, str] = max(folders.values(), key=len, default={})
        missing = listed((f"{table}.txt" for table in _REQUIRED if table not in nearest), "or")
        zips = [file for file in sorted(self.sizes) if file.lower().endswith(".zip") and not nearest]
        cure = f"It holds {sampled(zips)}: give one by itself." if zips else "Give a whole GTFS feed."
        raise bad_feed(f"{self.name} has no {missing}. {cure}")

    def fault(self, table: str, cause: str) -> McrefError:
        return bad_feed(f"{table}.txt in {self.name}, line {self.line}: {cause}")

    def rows(
        self, table: str, needed: Sequence[str], optional: Sequence[str] = (), progress: Progress | None = None
    ) -> Iterator[tuple[str, ...]]:
        """These columns (two or more) of each row. Values may end in spaces."""
        if table not in self.files:
            return
        try:
            with self.open_file(self.files[table]) as start:
                block = start.read(_FIRST_BLOCK_BYTES)
            encoding = encoding_of(block if len(block) < _FIRST_BLOCK_BYTES else up_to_last(b"\n", block))
            self.encodings[table] = encoding
            with self.open_file(self.files[table]) as file, io.TextIOWrapper(file, encoding, "replace") as text:
                yield from self._columns(table, self._lines(table, text, file, progress), needed, optional)
        except csv.Error:
            raise self.fault(table, "a quote is opened below here and never closed. Mend that row.") from None
        except _ZIP_FAULTS as error:
            raise bad_feed(f"{table}.txt in {self.name} cannot be unpacked ({error}). Fetch the feed again.") from None

    def _lines(self, table: str, text: IO[str], file: IO[bytes], progress: Progress | None) -> Iterator[str]:
        size, number = self.sizes[self.files[table]], 0
        while line := text.readline(limits.ROW_CHARACTERS + 1):
            number += 1
            if len(line) > limits.ROW_CHARACTERS:
                self.line = number
                raise self.fault(table, f"it is longer than the limit of {limits.ROW_CHARACTERS:,} characters.")
            if progress and number % _LINES_BETWEEN_REPORTS == 0:
                progress(file.tell(), size)
            yield line
        if progress:
            progress(size, size)

    def _columns(
        self, table: str, lines: Iterator[str], needed: Sequence[str], optional: Sequence[str]
    ) -> Iterator[tuple[str, ...]]:
        above, header = _find_header(lines, [*needed, *optional])
        delimiter = max(",;\t|", key=header.count)
        reader = csv.reader(chain([header], lines), delimiter=delimiter, skipinitialspace=True)
        names = [name.strip().lower() for name in next(reader)]
        self.line = above + 1
        if missing := [name for name in needed if name not in names]:
            if table in _OPTIONAL:
                return
            cause = f"there is no column {listed(missing, 'or')}" if header else "the table is empty"
            raise self.fault(table, f"{cause}. It should begin with a header such as {quoted(','.join(needed))}.")
        places = [names.index(name) if name in names else -1 for name in (*needed, *optional)]
        pick, width = itemgetter(*places), max(places) + 1
        for row in reader:
            spanned = above + reader.line_num - self.line
            if spanned > 1 and (spanned > _MOST_LINES_IN_A_ROW or len(row) < len(names)):
                self.line += 1
                raise self.fault(table, "a quote is opened and never closed. Mend that row.")
            self.line += spanned
            if not (row and row[0].strip()) and not "".join(row).strip():
                continue
            if len(row) < width:
                row += [""] * (width - len(row))
            row.append("")  # what an absent column reads as
            yield pick(row)


def _find_header(lines: Iterator[str], columns: Sequence[str]) -> tuple[int, str]:
    """The header, and how many lines are above it. Spreadsheets leave blank lines and titles there."""
    first = (0, "")
    for above, line in zip(range(_MOST_LINES_ABOVE_HEADER), lines, strict=False):
        line = line.lstrip(BYTE_ORDER_MARK).strip(" \n")
        if any(column in line.lower() for column in columns):
            return above, line
        if line.strip() and not first[1]:
            first = (above, line)
    return first
