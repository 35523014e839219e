"""A record on disk: lines of text, locked against a second writer, and synced as each is added."""

from __future__ import annotations

import contextlib
import json
import os
import time
from io import FileIO
from typing import Any, NamedTuple

from mcref import limits
from mcref.errors import McrefError, RecordError
from mcref.files.jsonline import json_line
from mcref.files.text import decode, file_error, sniff_encoding, too_large
from mcref.prose import quoted

LOCK_PATIENCE_SECONDS = 10.0


class Contents(NamedTuple):
    lines: list[str]
    whole_bytes: int  # where the last whole line ends
    torn: str  # what followed it, if a write was cut short
    encoding: str  # what new lines must be written in
    ends_in_newline: bool


def split_contents(data: bytes) -> Contents:
    encoding = sniff_encoding(data)
    end = max(_after_last(data, ending.encode(encoding)) for ending in "\r\n")
    last_character = len(data) - len(data) % len("\n".encode(encoding))
    tail = data[end:last_character].decode(encoding, "replace")
    if end == 0 or _is_json(tail):
        # Only the newline is missing, and an editor may have dropped that.
        end, tail = last_character, ""
    whole = data[:end]
    if encoding == "utf-8":
        try:
            whole.decode()
        except UnicodeDecodeError:
            encoding = "ascii"
    text = decode(whole)
    return Contents(text.split("\n"), end, tail.strip(), encoding, text.endswith("\n"))


def _after_last(data: bytes, ending: bytes) -> int:
    at = data.rfind(ending)
    while at > 0 and at % len(ending):
        at = data.rfind(ending, 0, at + len(ending) - 1)
    return 0 if at < 0 else at + len(ending)


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


class RecordFile:
    """An open record. While this exists, nobody else can write to the file."""

    def __init__(self, path: str, file: FileIO, contents: Contents) -> None:
        self.path = path
        self._file = file
        self._place = os.path.abspath(path)
        self._size = os.fstat(file.fileno()).st_size
        self._end = contents.whole_bytes
        self._encoding = contents.encoding
        self._lead = "" if contents.ends_in_newline else "\n"

    @classmethod
    def create(cls, path: str, values: list[Any]) -> RecordFile:
        if path in ("", "-"):
            raise McrefError("A record must be a file. Give it a name, such as friday.mcref.", code="usage")
        try:
            file = FileIO(path, "x+")
        except FileExistsError:
            raise exists_already(path) from None
        except OSError as error:
            raise file_error("create", path, error, "Choose another place for the record.") from None
        record = cls(path, file, Contents([], 0, "", "utf-8", True))
        try:
            _lock(file, path)
            record.append(*values)
            _sync_folder(path)
        except BaseException:
            file.close()
            with contextlib.suppress(OSError):
                os.unlink(path)
            raise
        return record

    @classmethod
    def open(cls, path: str) -> tuple[RecordFile, Contents]:
        try:
            file = FileIO(path, "r+")
        except FileNotFoundError as error:
            raise file_error("open", path, error, "Check the path, or start a game with `mcref new`.") from None
        except OSError as error:
            raise file_error(
                "write to", path, error, "No call was made. Play on in a copy that you can write."
            ) from None
        try:
            if not os.path.isfile(path):
                raise RecordError(f"{path} is not an ordinary file, so it cannot hold a game.")
            _lock(file, path)
            if os.fstat(file.fileno()).st_size > limits.RECORD_BYTES:
                raise too_large(path, limits.RECORD_BYTES)
            contents = split_contents(file.readall())
        except BaseException:
            file.close()
            raise
        return cls(path, file, contents), contents

    def append(self, *values: Any) -> None:
        """Adds a line for each value, or raises and leaves the record as it was."""
        if self._file.closed:
            raise RecordError(f"{self.path} has been closed. Open it again to go on.")
        self._check_untouched()
        lines = [json_line(value, ascii_only=self._encoding == "ascii") + "\n" for value in values]
        data = (self._lead + "".join(lines)).encode(self._encoding)
        if self._end + len(data) > limits.RECORD_BYTES:
            raise too_large(f"With this call, {self.path}", limits.RECORD_BYTES)
        try:
            self._file.truncate(self._end)
            self._file.seek(self._end)
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
            os.fsync(self._file.fileno())
        except BaseException as error:
            with contextlib.suppress(OSError):
                self._size = self._file.truncate(self._end)
            if isinstance(error, OSError):
                raise file_error("write to", self.path, error, "That was not recorded, and does not count.") from None
            raise
        self._size = self._end = self._end + len(data)
        self._lead = ""

    def _check_untouched(self) -> None:
        """An editor takes no notice of the lock. Writing on would lose its changes, or ours."""
        ours = os.fstat(self._file.fileno())
        try:
            in_place = os.path.samestat(ours, os.stat(self._place))
        except OSError as error:
            # A folder above may be closed to this user, though the file is not.
            in_place = isinstance(error, PermissionError)
        if in_place and ours.st_size == self._size:
            return
        cure = "That was not recorded. At the prompt, `save FILE` keeps the game."
        message = f"{self.path} has been changed, moved or deleted since it was opened. {cure}"
        raise RecordError(message, code="record-changed")

    def close(self) -> None:
        self._file.close()


def exists_already(path: str) -> RecordError:
    cure = "Choose another name, or resume that game with `mcref play --resume`."
    return RecordError(f"{path} exists already, and is left alone. {cure}", code="file-exists")


def torn_note(path: str, contents: Contents) -> str:
    return (
        f"{path} ends in the middle of line {len(contents.lines)}, as if a write was cut short. It opens at the "
        f"last whole call, without {quoted(contents.torn)}."
    )


def _lock(file: FileIO, path: str) -> None:
    import portalocker

    deadline = time.monotonic() + _patience()
    while True:
        try:
            portalocker.lock(file, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
            return
        except portalocker.AlreadyLocked:
            if time.monotonic() >= deadline:
                message = f"{path} is locked: another mcref is playing it. Quit that one, and try again."
                raise RecordError(message, code="record-locked") from None
            time.sleep(0.02)
        except portalocker.LockException as error:
            raise RecordError(f"{path} cannot be locked ({error}). Keep it on a local disk.") from None


def _patience() -> float:
    given = os.environ.get("MCREF_LOCK_WAIT") or str(LOCK_PATIENCE_SECONDS)
    with contextlib.suppress(ValueError):
        if float(given) >= 0:
            return float(given)
    raise McrefError(f"MCREF_LOCK_WAIT is {quoted(given)}. Set it to a number of seconds.", code="usage")


def _sync_folder(path: str) -> None:
    # Not every system can open a folder, and the file itself is synced already.
    with contextlib.suppress(OSError):
        folder = os.open(os.path.dirname(os.path.abspath(path)), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
