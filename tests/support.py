"""What the tests share: running mcref as a process, at a terminal, and files as people save them."""

import codecs
import ctypes
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect
import pyte
import pytest
from hypothesis import strategies as st

from mcref.files.text import Source
from mcref.network import map_from_source

ROOT = Path(__file__).parent.parent
EXAMPLE_PLUGIN = ROOT / "examples" / "mcref-dash"
WINNING_CALLS = ["Leyton", "Bethnal Green", "Tottenham Court Road", "Mornington Crescent"]  # a whole zonal game
MCREF = [sys.executable, "-m", "mcref"]

SAVED_FORMS = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}

# Names that hold the words and marks which join names.
AWKWARD_MAP = """
lines:
  A: [Road to Nowhere, Via Roma, Piazza Via Appia, Go Kart Track, To Kwa Wan, Salt and Pepper,
      "Paris, Texas", Paris, Texas]
"""

_PIECES = ["Leyton", "bank", "Heathrow Terminals 1", "2", " 3", "Edgware Road", "Leytn", "from", "to", "via", " to "]
_MARKS = [" via ", " and ", "->", *' ,,;\t"(\r\n\0']
CALL_LIKE_TEXT = st.lists(st.sampled_from(_PIECES + _MARKS) | st.text(max_size=3), max_size=12).map("".join)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.objects
        return only


def small_map(text):
    return map_from_source(Source("small.yaml", text))


def run_process(*arguments, stdin=b"", env=None, **settings):
    done = subprocess.run(
        [*MCREF, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        **settings,
    )
    return Result(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))


def run_unprivileged(*arguments, **settings):
    """Like `run_process`, but file permissions bind even when the tests run as root."""
    if os.geteuid():
        return run_process(*arguments, **settings)

    def give_up_overriding():
        capbset_drop, dac_override, dac_read_search = 24, 1, 2
        for capability in (dac_override, dac_read_search):
            if ctypes.CDLL(None).prctl(capbset_drop, capability, 0, 0, 0):
                raise PermissionError

    try:
        return run_process(*arguments, preexec_fn=give_up_overriding, **settings)
    except subprocess.SubprocessError:
        pytest.skip("root cannot give up its power over files here")


def run_on_full_disk(room, *arguments, **settings):
    """Like `run_process`, but a write stops short where a file would grow past `room` bytes."""
    settings["env"] = settings.get("env", {}) | {"PYTHONDONTWRITEBYTECODE": "1"}
    return run_process(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)), **settings
    )


class Terminal:
    """mcref on a real pseudo-terminal, with an emulator that shows what a person would see."""

    def __init__(self, *arguments, env=None, rows=50, columns=80, program=MCREF):
        environment = os.environ | {"TERM": "xterm-256color"} | (env or {})
        self.child = pexpect.spawn(
            program[0], [*program[1:], *map(str, arguments)], env=environment, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = None
        self.display = pyte.Screen(columns, rows)
        self.display.write_process_input = self.child.send
        self.stream = pyte.ByteStream(self.display)
        self.raw = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def screen(self):
        return "\n".join(row.rstrip() for row in self.display.display).rstrip()

    @property
    def text(self):
        """The screen with its wrapping undone."""
        return " ".join(self.screen.split())

    @property
    def cursor_row(self):
        return self.display.display[self.display.cursor.y].rstrip()

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert self._read() and time.monotonic() < deadline, self.screen

    def wait_for(self, words):
        self.until(lambda: words in self.text)

    def wait_for_prompt(self, ending):
        self.until(lambda: self.cursor_row.endswith(ending))

    def resize(self, rows, columns):
        self.display.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def press(self, keys):
        self.child.send(keys)

    def enter(self, line, prompt=">"):
        """Types a line once the prompt is up, and returns when it has been taken."""
        self.wait_for_prompt(prompt)
        self.press(line + "\r")
        start = len(self.raw)
        # The line editor switches bracketed paste off as it hands a line over.
        self.until(lambda: b"\x1b[?2004l" in self.raw[start:])

    def finish(self):
        """It declines a rematch."""
        deadline, has_declined = time.monotonic() + 60, False
        while self._read():
            if not has_declined and (has_declined := self.cursor_row.endswith("leave:")):
                self.press("q")
            assert time.monotonic() < deadline, self.screen
        self.child.close()
        return self.child.exitstatus
