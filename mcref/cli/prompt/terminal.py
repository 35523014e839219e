"""The console at a real terminal, on prompt_toolkit."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit import completion as toolkit
from prompt_toolkit.application import get_app
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from mcref.cli.prompt.console import Completer, Console

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_SECONDS_TO_FINISH_AN_ANSWER = 1.5
_REST_OF_WORD = {"y": "es", "n": "o"}
_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse"})


class TerminalConsole(Console):
    interactive = True

    def __init__(self) -> None:
        # History stays in memory, and each name has its own, so one player cannot page back through another's.
        self.histories: defaultdict[str, InMemoryHistory] = defaultdict(InMemoryHistory)
        self.begun = ""  # the start of the next line
        self.rest_of_answer = ""
        self.answered_at = -_SECONDS_TO_FINISH_AN_ANSWER

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        keys = KeyBindings()

        @keys.add("enter", filter=Condition(lambda: self._finishes_answer(get_app().current_buffer.text + "\n")))
        def drop(event: KeyPressEvent) -> None:
            self.rest_of_answer = ""
            event.current_buffer.reset()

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
                    key_bindings=keys,
                )
            )
            try:
                return editor.prompt(default=self.begun)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
            finally:
                self.begun = self.rest_of_answer = ""

    def _finishes_answer(self, typed: str) -> bool:
        """People follow `y` with Enter, or `es`. That must not go on to accept a move, or show the next hand."""
        in_time = time.monotonic() - self.answered_at < _SECONDS_TO_FINISH_AN_ANSWER
        is_rest = typed == "\n" or self.rest_of_answer.startswith(typed.lower())
        return in_time and is_rest and bool(self.rest_of_answer)

    def key(self, question: str) -> str:
        keys = KeyBindings()

        @keys.add("<any>")
        @keys.add("enter")
        @keys.add("c-c")
        @keys.add("c-d")
        def pressed(event: KeyPressEvent) -> None:
            key = event.data.replace("\r", "\n")
            if self._finishes_answer(key):
                self.rest_of_answer = self.rest_of_answer.partition(key.lower())[2]
                return
            event.current_buffer.text = key if key.isprintable() else ""
            event.app.exit(result=key)

        sys.stdout.flush()
        try:
            key = _editor(PromptSession(question, key_bindings=keys)).prompt()
        except (KeyboardInterrupt, EOFError):
            return ""
        self.rest_of_answer = _REST_OF_WORD.get(key.lower(), "") + "\n" if key.isprintable() else ""
        self.answered_at = time.monotonic()
        return key

    def put_back(self, key: str) -> None:
        self.begun, self.rest_of_answer = key, ""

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
