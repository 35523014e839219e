"""Compiled forms of maps, decks and rules, kept as JSON and keyed by their content.

A missing, damaged or unwritable cache costs only time.
"""

import contextlib
import json
import os
import re
import zlib
from collections.abc import Callable
from importlib.util import source_hash
from typing import Any

MOST_ENTRIES = 2_000


def cache_folder() -> str:
    # platformdirs would add a fifth to the start-up of every scripted check.
    given = (os.environ.get(name, "") for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"))
    base = next(filter(os.path.isabs, given), None) or os.path.expanduser("~/.cache")
    return os.environ.get("MCREF_CACHE_DIR") or os.path.join(base, "mcref")


def fingerprint(text: str) -> str:
    # The hash that Python keys its own compiled files by. Importing hashlib would slow every check.
    return source_hash(text.encode("utf-8", "surrogatepass")).hex()


def cached(kind: str, content: str, compiler: str, build: Callable[[], Any]) -> Any:
    """What `build` returns for this content, as it reads back from JSON.

    `compiler` is a file of the package that does the building: a change to any file beside it retires the entry.
    """
    key = f"{kind}-{fingerprint(code_stamp(os.path.dirname(compiler)) + content)}"
    # The checksum covers the key, so an entry is no good under another's name.
    path, start = os.path.join(cache_folder(), f"{key}.json"), zlib.crc32(key.encode())
    with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
        checksum, body = int(file.readline()), file.read()
        if checksum == zlib.crc32(body, start):
            return json.loads(body)
    body = json.dumps(build(), separators=(",", ":")).encode()
    with contextlib.suppress(OSError):
        _store(path, b"%d\n%b" % (zlib.crc32(body, start), body))
    return json.loads(body)


def code_stamp(folder: str) -> str:
    """Changes when any file in the folder does."""
    with os.scandir(folder) as entries:
        return repr(sorted((e.name, e.stat().st_mtime_ns, e.stat().st_size) for e in entries if e.is_file()))


def _store(path: str, data: bytes) -> None:
    from mcref.files.atomic import replace_file

    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    replace_file(path, data, sync=False)
    with os.scandir(folder) as entries:
        ours = [entry for entry in entries if _is_entry(entry.name)]
    if len(ours) > MOST_ENTRIES:
        for entry in sorted(ours, key=lambda entry: entry.stat().st_mtime)[: MOST_ENTRIES // 2]:
            os.unlink(entry.path)


def _is_entry(name: str) -> bool:
    """The folder may be one that holds other files too."""
    return re.fullmatch(r"[\w-]+-[0-9a-f]{16}\.json", name) is not None
