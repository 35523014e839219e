"""A record on disk: lines of text, locked against a second writer, and synced as each is added."""

from __future__ import annotations

import codecs
import contextlib
import json
import os
from typing import IO, TYPE_CHECKING, Any, Literal, NamedTuple

from mcref import limits
from mcref.errors import McrefError, RecordError
from mcref.files.atomic import replace_file, replacing, sync_file, sync_folder
from mcref.files.text import encoding_of, file_error, json_line, tidied, too_large, up_to_last
from mcref.prose import quoted

if TYPE_CHECKING:
    import portalocker

LOCK_PATIENCE_SECONDS = 10.0
LOCKS_STOP_READERS = os.name == "nt"


class Contents(NamedTuple):
    text: str  # the whole lines
    torn: str  # what followed them, if a write was cut short
    end: int | None  # the byte at which the next line goes; None if the file is not UTF-8


def split_contents(data: bytes) -> Contents:
    encoding = encoding_of(up_to_last(b"}", data))
    text = tidied(codecs.getincrementaldecoder(encoding)("replace").decode(data))
    whole, newline, tail = text.rpartition("\n")
    if not newline or _is_json(tail):
        # Only the newline is missing, and an editor may have dropped that.
        return Contents(text, "", len(data) if encoding == "utf_8" else None)
    end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
    return Contents(whole + newline, tail.strip(), end if encoding == "utf_8" else None)


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


class RecordFile:
    """An open record. While this exists, nobody else can write to the file."""

    def __init__(self, path: str, lock: _Held) -> None:
        self.path = path
        self._place = os.path.realpath(path)
        self._hold(lock)

    def _hold(self, lock: _Held) -> None:
        self._lock, self._file = lock, lock.file
        self._size = os.fstat(self._file.fileno()).st_size
        self._end: int | None = self._size
        self._unwritten = ""  # what has to go before the next line

    @classmethod
    def create(cls, path: str, values: list[Any]) -> RecordFile:
        if path in ("", "-"):
            raise McrefError("A record must be a file. Give it a name, such as friday.mcref.", code="usage")
        try:
            record = cls(path, _locked(path, "xb+"))
        except FileExistsError:
            raise exists_already(path) from None
        except OSError as error:
            raise file_error("create", path, error, "Choose another place for the record.") from None
        try:
            record.append(*values)
            sync_folder(path)
        except BaseException:
            record.close()
            with contextlib.suppress(OSError):
                os.unlink(path)
            raise
        return record

    @classmethod
    def open(cls, path: str) -> tuple[RecordFile, Contents]:
        if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            raise RecordError(f"{path} is not an ordinary file, so it cannot hold a game.")
        try:
            record = cls(path, _locked(path, "rb+"))
        except FileNotFoundError as error:
            raise file_error("open", path, error, "Check the path, or start a game with `mcref new`.") from None
        except OSError as error:
            cure = "No call was made. Play on in a copy that you can write."
            raise file_error("write to", path, error, cure) from None
        if not record._is_in_place():
            # The writer before rewrote it while this one waited for the lock.
            record.close()
            return cls.open(path)
        if record._size > limits.RECORD_BYTES:
            record.close()
            raise too_large(path, limits.RECORD_BYTES)
        contents = split_contents(record._file.read())
        record._end = contents.end
        record._unwritten = contents.text * (contents.end is None) + "\n" * (not contents.text.endswith("\n"))
        return record, contents

    def append(self, *values: Any) -> None:
        """Adds a line for each value, or raises and leaves the record as it was."""
        if self._file.closed:
            raise RecordError(f"{self.path} has been closed. Open it again to go on.")
        if not self.is_untouched():
            # An editor takes no notice of the lock. Writing on would lose its changes, or ours.
            cure = "That was not recorded. At the prompt, `save FILE` keeps the game."
            message = f"{self.path} has been changed, moved or deleted since it was opened. {cure}"
            raise RecordError(message, code="record-changed")
        data = (self._unwritten + "".join(json_line(value) + "\n" for value in values)).encode()
        if (self._end or 0) + len(data) > limits.RECORD_BYTES:
            raise too_large(f"With this call, {self.path}", limits.RECORD_BYTES)
        try:
            self._rewrite(data) if self._end is None else self._write_at(self._end, data)
        except OSError as error:
            raise file_error("write to", self.path, error, "That was not recorded, and does not count.") from None

    def _write_at(self, end: int, data: bytes) -> None:
        try:
            self._file.truncate(end)
            self._file.seek(end)
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
            sync_file(self._file.fileno())
        except BaseException:
            with contextlib.suppress(OSError):
                self._size = self._file.truncate(end)
            raise
        self._size = self._end = end + len(data)
        self._unwritten = ""

    def _rewrite(self, data: bytes) -> None:
        """The new file is whole, and locked, before it takes the place of the old."""
        if LOCKS_STOP_READERS:
            # The lock is on another file, and an open one cannot be replaced there.
            self._file.close()
            try:
                replace_file(self._place, data)
            finally:
                reopened = self._file = open(self._place, "rb+", buffering=0)  # noqa: SIM115
                self._lock = self._lock._replace(file=reopened)
            return self._hold(self._lock)
        with replacing(self._place, data) as draft:
            lock = _locked(draft, "rb+")
        self.close()
        self._hold(lock)

    def is_untouched(self) -> bool:
        return self._is_in_place() and os.fstat(self._file.fileno()).st_size == self._size

    def _is_in_place(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._file.fileno()), os.stat(self._place))
        except OSError as error:
            # A folder above may be closed to this user, though the file is not.
            return isinstance(error, PermissionError)

    def close(self) -> None:
        self._lock.release()


def exists_already(path: str) -> RecordError:
    cure = "Choose another name, or resume that game with `mcref play --resume`."
    return RecordError(f"{path} exists already, and is left alone. {cure}", code="file-exists")


class _Held(NamedTuple):
    file: IO[bytes]
    lock: portalocker.Lock[IO[bytes]]

    def release(self) -> None:
        self.lock.release()
        self.file.close()


def _locked(path: str, mode: Literal["xb+", "rb+"]) -> _Held:
    import portalocker

    # A Windows lock stops readers too, so there it goes on a file of its own.
    place = f"{path}.lock" if LOCKS_STOP_READERS else path
    how: Literal["ab+", "xb+", "rb+"] = "ab+" if LOCKS_STOP_READERS else mode
    lock = portalocker.Lock(place, how, _patience(), check_interval=0.02, fail_when_locked=False, buffering=0)
    try:
        locked = lock.acquire()
    except portalocker.AlreadyLocked:
        message = f"{path} is locked: another mcref is playing it. Quit that one, and try again."
        raise RecordError(message, code="record-locked") from None
    except portalocker.LockException as error:
        raise RecordError(f"{path} cannot be locked ({error}). Keep it on a local disk.") from None
    try:
        return _Held(open(path, mode, buffering=0) if LOCKS_STOP_READERS else locked, lock)
    except OSError:
        lock.release()
        raise


def _patience() -> float:
    given = os.environ.get("MCREF_LOCK_WAIT") or str(LOCK_PATIENCE_SECONDS)
    with contextlib.suppress(ValueError):
        if float(given) >= 0:
            return float(given)
    raise McrefError(f"MCREF_LOCK_WAIT is {quoted(given)}. Set it to a number of seconds.", code="usage")
