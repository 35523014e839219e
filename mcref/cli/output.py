"""Everything that reaches standard output or standard error goes through here."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TextIO

from mcref.errors import McrefError
from mcref.files.text import json_line
from mcref.prose import printable

if TYPE_CHECKING:
    from mcref.network import Network


class Screen:
    """Where text goes: this process's own standard output, unless a subclass says otherwise."""

    def __init__(self) -> None:
        self.rows_written = 0  # the console winds this back at each prompt
        self.last_written = ""

    @property
    def stream(self) -> TextIO:
        return sys.stdout

    @property
    def environment(self) -> Mapping[str, str]:
        return os.environ

    def size(self) -> os.terminal_size:
        import shutil

        return shutil.get_terminal_size()

    @property
    def width(self) -> int:
        return max(self.size().columns, 20)

    @property
    def has_colour(self) -> bool:
        return self.stream.isatty() and not self.environment.get("NO_COLOR") and self.environment.get("TERM") != "dumb"

    def write(self, text: str) -> None:
        self.rows_written += text.count("\n")
        self.last_written = text or self.last_written
        self.stream.write(text)


def wrapped(text: str, width: int) -> str:
    import textwrap

    rows = []
    for row in text.split("\n"):
        indent = " " * (len(row) - len(row.lstrip()))
        fits = len(row) <= width
        rows += [row] if fits else textwrap.wrap(row, width, subsequent_indent=indent + "  ", break_on_hyphens=False)
    return "\n".join(rows)


@lru_cache(32)
def _for_terminal(text: str, width: int, network: Network | None) -> str:
    """A host says the same to many people."""
    if network is None:
        return wrapped(text, width)
    from mcref.cli.colours import painted

    return painted(network, wrapped(text, width))


class Output:
    """Results, as text or as JSON. On a terminal text is wrapped, and lines are named in their colours."""

    def __init__(
        self,
        as_json: bool = False,
        quiet: bool = False,
        network: Network | None = None,
        plain: bool = False,
        screen: Screen | None = None,
    ) -> None:
        self.plain = plain  # words only: no drawings, colours or tables
        self.screen = screen or Screen()
        self.stream = self.screen.stream
        self.as_json = as_json
        self.quiet = quiet
        self.network = network
        self.on_terminal = self.stream.isatty() and not as_json
        self._ascii_only = (self.stream.encoding or "").lower().replace("-", "") != "utf8"

    @property
    def width(self) -> int:
        return self.screen.width if self.on_terminal else 80

    def say(self, *lines: str) -> None:
        """Text for people. It is dropped under --json and --quiet."""
        if not (self.as_json or self.quiet):
            self.screen.write(self.formatted(*lines))

    def formatted(self, *lines: str) -> str:
        text = printable("\n".join(lines))
        if self.on_terminal:
            text = _for_terminal(text, self.width, self.network if self.screen.has_colour and not self.plain else None)
        return text + "\n" if lines else ""

    def drawn(self, rows: Iterable[str]) -> None:
        """Rows that are laid out, coloured and safe to print already."""
        if not (self.as_json or self.quiet):
            self.screen.write("".join(row + "\n" for row in rows))

    def table(self, rows: Iterable[Iterable[str]]) -> None:
        """Text for `cut` and `grep`, with tabs between the columns."""
        self.drawn("\t".join(map(printable, row)) for row in rows)

    def columns(self, rows: Iterable[Iterable[str]], first_width: int | None = None) -> list[str]:
        """Indented rows for `drawn`, with their cells aligned and wrapped."""
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        table = Table.grid(Column(width=first_width, overflow="fold"), padding=(0, 2, 0, 0))
        for row in rows:
            table.add_row(*(Text(printable(cell), overflow="fold") for cell in row))
        laid_out = Console(width=self.width - 2).render_lines(table)
        return ["  " + "".join(segment.text for segment in row).rstrip() for row in laid_out]

    def data(self, value: dict[str, Any]) -> None:
        """An object for programs. It is printed only under --json."""
        if self.as_json and not self.quiet:
            self.stream.write(json_line(value, ascii_only=self._ascii_only) + "\n")

    def result(self, value: dict[str, Any], lines: Iterable[str]) -> None:
        self.data(value)
        self.say(*lines)


def note(*messages: str) -> None:
    """Diagnostics, on standard error."""
    for message in map(printable, messages):
        sys.stdout.flush()
        sys.stderr.write((wrapped(message, Screen().width) if sys.stderr.isatty() else message) + "\n")


def report_error(error: McrefError, as_json: bool) -> None:
    if as_json:
        Output(as_json=True).data(error.to_json())
    else:
        note(error.message)
