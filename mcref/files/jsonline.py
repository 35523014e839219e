"""One JSON object on one line, readable by people and safe to print."""

from __future__ import annotations

import json
from typing import Any

from mcref.prose import UNPRINTABLE

_readable = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_ascii = json.JSONEncoder(check_circular=False).encode


def json_line(value: Any, *, ascii_only: bool = False) -> str:
    if ascii_only:
        return _ascii(value)
    line = _readable(value)
    if line.isascii() and "\x7f" not in line:
        return line
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
