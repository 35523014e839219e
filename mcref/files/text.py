"""Text as people save it: any usual encoding and any line ending reads like a clean file."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from typing import NamedTuple

from mcref import limits
from mcref.errors import McrefError

StrPath = str | os.PathLike[str]

BYTE_ORDER_MARK = "\ufeff"
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CHUNK_BYTES = 1 << 16


class Source(NamedTuple):
    """A file's text, with the name that messages call it by."""

    name: str
    text: str


def sniff_encoding(start: bytes) -> str:
    """The encoding of a file that begins so. `utf-8` stands for Windows-1252 as well: see `decode`."""
    for mark, encoding in _MARKED_ENCODINGS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text of a whole file, with plain newlines and no byte-order mark."""
    encoding = sniff_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding == "utf-8":
            text = "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
        else:
            text = data.decode(encoding, "replace")
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip(BYTE_ORDER_MARK))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def file_error(action: str, path: StrPath, error: OSError, cure: str = "") -> McrefError:
    cause = error.strerror or str(error)
    message = f"Cannot {action} {os.fspath(path)}: {cause[:1].lower()}{cause[1:]}. {cure}"
    return McrefError(message.rstrip(), code="file-error")


def too_large(name: str, limit: int) -> McrefError:
    return McrefError(f"{name} is larger than the limit of {limit >> 20} MB.", code="too-large")


def read_bytes(path: StrPath, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise file_error("read", path, error, "Check the path.") from None
    if len(data) > limit:
        raise too_large(os.fspath(path), limit)
    return data


def read_source(path: StrPath, limit: int = limits.YAML_BYTES) -> Source:
    return Source(os.fspath(path), decode(read_bytes(path, limit)))


def check_length(line: str) -> None:
    if len(line) > limits.LINE_CHARACTERS:
        message = f"That line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
        raise McrefError(message, code="too-large")


def stream_lines(stream: BufferedIOBase, before_read: Callable[[], None] = lambda: None) -> Iterator[str]:
    """Each line as it arrives, without its ending.

    A line past the length limit is given at once, cut just past the limit, so that `check_length` refuses it
    and memory stays flat. `before_read` runs whenever the next line may have to be waited for.
    """
    unfinished, discarded = "", 0
    for text in _stream_text(stream, before_read):
        *lines, unfinished = (unfinished + text).split("\n")
        if discarded and lines:
            lines, discarded = lines[1:], 0
        yield from map(_mended, lines)
        if discarded or len(unfinished) > 4 * limits.LINE_CHARACTERS:
            if not discarded:
                yield unfinished[: limits.LINE_CHARACTERS + 1]
            discarded, unfinished = discarded + len(unfinished), ""
            if discarded > limits.RECORD_BYTES:
                raise too_large("One line of the input", limits.RECORD_BYTES)
    if unfinished:
        yield _mended(unfinished)


def _stream_text(stream: BufferedIOBase, before_read: Callable[[], None]) -> Iterator[str]:
    before_read()
    chunk = stream.read1(_CHUNK_BYTES)
    if len(chunk) == 1 and chunk != b"\n":
        chunk += stream.read1(_CHUNK_BYTES)
    encoding = sniff_encoding(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    after_return = False
    while chunk:
        text = decoder.decode(chunk)
        if text:
            # A CRLF may be split between two reads; waiting for its second half would stall a live caller.
            skipped = int(after_return and text[0] == "\n")
            after_return = text[-1] == "\r"
            yield text[skipped:].replace("\r\n", "\n").replace("\r", "\n")
        before_read()
        chunk = stream.read1(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True)


def _mended(line: str) -> str:
    if line.isascii():
        return line
    return _decode_line(line.lstrip(BYTE_ORDER_MARK).encode("utf-8", "surrogateescape"))
