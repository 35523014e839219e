"""The console for a screen reader or a dumb terminal: whole lines, and no escape codes."""

import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mcref.cli.prompt.console import Completer, Console, clear_screen


class PlainConsole(Console):
    interactive = True

    def __init__(self) -> None:
        super().__init__()
        self.typed_ahead: list[str] = []

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        print(prompt, end="", flush=True)
        if self.typed_ahead:
            print(self.typed_ahead[0])
            return self.typed_ahead.pop(0)
        try:
            with self.waiting():
                line = _next_line()
        except KeyboardInterrupt:
            print()
            return self.read(prompt)
        if line is None:
            print()
        return line

    def key(self, question: str) -> str:
        line = self.read(question)
        answer = (line or "").strip()
        answer = "yes" if answer.lower() in ("ok", "okay") else answer
        if line is None or len(answer) < 2 or answer.lower() in ("yes", "no"):
            return "" if line is None else answer[:1] or "\n"
        # Anything longer is the call typed again.
        self.typed_ahead.insert(0, line)
        return ""

    def has_typed_ahead(self) -> bool:
        with suppress(OSError, ValueError):
            if select.select([sys.stdin], [], [], 0)[0] and (line := _next_line()) is not None:
                self.typed_ahead += [line] * bool(line.strip())
                return True
        return bool(self.typed_ahead)

    def discard_typed_ahead(self) -> list[str]:
        lines: list[str] = []
        while self.has_typed_ahead():
            lines, self.typed_ahead = lines + self.typed_ahead, []
        return lines

    @contextmanager
    def afresh(self) -> Iterator[None]:
        held = self.discard_typed_ahead()
        try:
            yield
        finally:
            self.typed_ahead += held

    def clear(self) -> None:
        # Another player's hand must go, even at the cost of an escape code.
        if os.environ.get("TERM") == "dumb":
            print("\n" * self.screen.size().lines, end="", flush=True)
        else:
            clear_screen(self.screen)


def _next_line() -> str | None:
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
    return line.rstrip("\r\n") if line else None
