"""Writing a whole file so that a failure leaves either the old one or the new one."""

from __future__ import annotations

import contextlib
import os

from mcref.files.text import StrPath, file_error


def replace_file(path: StrPath, data: bytes, *, sync: bool = True) -> None:
    """Raises `OSError`, leaving no partial file behind."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe, such as /dev/stdout, is written to and never replaced.
        with open(path, "wb") as device:
            device.write(data)
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb") as file:
            with contextlib.suppress(OSError):
                os.chmod(draft, os.stat(target).st_mode)
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise


def write_text(path: StrPath, text: str) -> None:
    try:
        replace_file(path, text.encode())
    except OSError as error:
        raise file_error("write", path, error, "Nothing was written; choose another place.") from None
