"""Text in and out: files and streams as people save them, and lines of JSON."""

import codecs
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from typing import Any, NamedTuple

from mcref import limits
from mcref.errors import McrefError
from mcref.prose import UNPRINTABLE

StrPath = str | os.PathLike[str]

BYTE_ORDER_MARK = "\ufeff"
_CHUNK_BYTES = 1 << 16


class Source(NamedTuple):
    """A file's text, with the name that messages call it by."""

    name: str
    text: str


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A list of names is no prose to judge an encoding by. Any even run of bytes would pass for UTF-16 with no mark.
    allowed = ["utf_16", *(["utf_16_le", "utf_16_be"] if b"\0" in data[:2] else ["utf_8", "cp1252"])]
    matches = from_bytes(data, cp_isolation=allowed, threshold=99, preemptive_behaviour=False)
    fitting = [match.encoding for match in matches]
    return fitting[0] if fitting and "utf_8" not in fitting else "utf_8"


def up_to_last(mark: bytes, data: bytes) -> bytes:
    """Bytes that may end in mid-character, cut at an ASCII mark so that they do not, in UTF-16 either."""
    at = data.rfind(mark)
    return data if at < 0 else data[: at + at % 2]


def tidied(text: str) -> str:
    """With plain newlines, and no byte-order mark."""
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip(BYTE_ORDER_MARK))


def decode(data: bytes) -> str:
    return tidied(data.decode(encoding_of(data), "replace"))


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


def read_standard_input(limit: int) -> Source:
    data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    if len(data) > limit:
        raise too_large("Standard input", limit)
    return Source("Standard input", decode(data))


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
        yield from lines
        if discarded or len(unfinished) > 4 * limits.LINE_CHARACTERS:
            if not discarded:
                yield unfinished[: limits.LINE_CHARACTERS + 1]
            discarded, unfinished = discarded + len(unfinished), ""
            if discarded > limits.RECORD_BYTES:
                raise too_large("One line of the input", limits.RECORD_BYTES)
    if unfinished:
        yield unfinished


def _stream_text(stream: BufferedIOBase, before_read: Callable[[], None]) -> Iterator[str]:
    before_read()
    block = stream.read1(_CHUNK_BYTES)
    if block and not block.rstrip(b"\0").endswith((b"\n", b"\r")):
        block += stream.readline(_CHUNK_BYTES)
    is_cut = len(block) >= _CHUNK_BYTES or block.endswith(b"\n")
    decoder = codecs.getincrementaldecoder(encoding_of(up_to_last(b"\n", block) if is_cut else block))("replace")
    after_return = False
    while block:
        if text := decoder.decode(block):
            # A CRLF may be split between two reads; waiting for its second half would stall a live caller.
            yield tidied(text.removeprefix("\n") if after_return else text)
            after_return = text[-1] == "\r"
        before_read()
        block = stream.read1(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True)


_readable = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_ascii = json.JSONEncoder(check_circular=False).encode


def json_line(value: Any, *, ascii_only: bool = False) -> str:
    if ascii_only:
        return _ascii(value)
    line = _readable(value)
    if line.isascii() and "\x7f" not in line:
        return line
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
