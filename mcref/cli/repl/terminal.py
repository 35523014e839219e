"""The console at a real terminal, on prompt_toolkit."""

from __future__ import annotations

import sys
import time
from collections import defaultdict
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit import completion as toolkit
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from mcref.cli.repl.console import Completer, Console

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_SECONDS_FOR_A_STRAY_ENTER = 1.0
_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse"})


class TerminalConsole(Console):
    interactive = True

    def __init__(self) -> None:
        # History stays in memory, and each name has its own, so one player cannot page back through another's.
        self.histories: defaultdict[str, InMemoryHistory] = defaultdict(InMemoryHistory)
        self.stray_enter_until = 0.0

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        sys.stdout.flush()
        while True:
            editor = _editor(
                PromptSession(
                    prompt,
                    history=self.histories[history] if history else None,
                    completer=completer and _Completions(completer),
                    bottom_toolbar=ANSI(toolbar) if toolbar else None,
                    reserve_space_for_menu=5,
                    style=_STYLE,
                )
            )
            try:
                line = editor.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
            if not self._is_stray_enter(line == ""):
                return line

    def _is_stray_enter(self, is_enter: bool) -> bool:
        """People follow `y` with Enter. That must not go on to accept a move, or to show the next player's hand."""
        until, self.stray_enter_until = self.stray_enter_until, 0.0
        return is_enter and time.monotonic() < until

    def key(self, question: str) -> str:
        keys = KeyBindings()

        @keys.add("<any>")
        @keys.add("enter")
        @keys.add("c-c")
        @keys.add("c-d")
        def pressed(event: KeyPressEvent) -> None:
            key = event.data.replace("\r", "\n")
            event.current_buffer.text = key if key.isprintable() else ""
            event.app.exit(result=key)

        sys.stdout.flush()
        try:
            key = _editor(PromptSession(question, key_bindings=keys)).prompt()
        except (KeyboardInterrupt, EOFError):
            return ""
        if self._is_stray_enter(key == "\n"):
            return self.key(question)
        if key.isprintable():
            self.stray_enter_until = time.monotonic() + _SECONDS_FOR_A_STRAY_ENTER
        return key

    def clear(self) -> None:
        sys.stdout.write(_CLEAR_SCREEN_AND_SCROLLBACK)
        sys.stdout.flush()


def _editor(editor: PromptSession[str]) -> PromptSession[str]:
    # A terminal that cannot report its cursor only loses the toolbar, which is not worth a warning.
    editor.app.renderer.cpr_not_supported_callback = None
    return editor


class _Completions(toolkit.Completer):
    def __init__(self, completer: Completer) -> None:
        self.completer = completer

    def get_completions(self, document: Document, event: toolkit.CompleteEvent) -> Iterator[toolkit.Completion]:
        text = document.text_before_cursor
        if text.strip() or event.completion_requested:
            for start, word in self.completer(text):
                yield toolkit.Completion(word, start - len(text))
