"""Writing a whole file so that a failure leaves either the old one or the new one."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator

from mcref.files.text import StrPath, file_error

_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+")


def replace_file(path: StrPath, data: bytes, *, sync: bool = True) -> None:
    """Raises `OSError`, leaving no partial file behind."""
    if os.path.exists(path) and (not os.path.isfile(path) or _DESCRIPTOR.fullmatch(os.path.abspath(path))):
        # A device or a pipe is written to and never replaced, and so is whatever /dev/stdout leads to.
        with open(path, "ab") as device:
            device.write(data)
        return
    with replacing(os.path.realpath(path), data, sync=sync):
        pass


@contextlib.contextmanager
def replacing(target: str, data: bytes, *, sync: bool = True, private: bool = False) -> Iterator[str]:
    """Gives the path of the finished draft, which takes the target's place as the block ends.

    A `private` file is its owner's alone from the moment that it exists. Any other keeps the target's permissions.
    """
    if private:
        import tempfile

        descriptor, draft = tempfile.mkstemp(".tmp", dir=os.path.dirname(os.path.abspath(target)))
    else:
        draft = f"{target}.{os.getpid()}.tmp"
    try:
        with open(descriptor if private else draft, "wb") as file:
            if not private:
                with contextlib.suppress(OSError):
                    os.chmod(draft, os.stat(target).st_mode)
            file.write(data)
            if sync:
                file.flush()
                sync_file(file.fileno())
        yield draft
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise
    if sync:
        sync_folder(target)


def sync_file(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        # There fsync leaves the data in the drive's own cache. Not every file system can do more.
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(path: str) -> None:
    # Not every system can open a folder, and the file itself is synced already.
    with contextlib.suppress(OSError):
        folder = os.open(os.path.dirname(os.path.abspath(path)), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_secret(path: str, text: str) -> None:
    try:
        with replacing(path, text.encode(), private=True):
            pass
    except OSError as error:
        raise file_error("write", path, error, "Nothing was changed.") from None


def write_text(path: StrPath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: StrPath, data: bytes) -> None:
    try:
        replace_file(path, data)
    except OSError as error:
        raise file_error("write", path, error, "Nothing was written; choose another place.") from None
