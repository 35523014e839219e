"""The console at a real terminal, on prompt_toolkit."""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile

from prompt_toolkit import PromptSession
from prompt_toolkit import completion as toolkit
from prompt_toolkit.application import get_app, get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.styles import Style

from mcref.cli.prompt.console import CLEAR_SCREEN_AND_SCROLLBACK, Completer, Console

_SECONDS_TO_FINISH_AN_ANSWER = 1.5
_REST_OF_WORD = {"y": "es", "n": "o"}
_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse"})


class TerminalConsole(Console):
    interactive = True

    def __init__(self) -> None:
        # History stays in memory, and each name has its own, so one player cannot page back through another's.
        self.histories: defaultdict[str, InMemoryHistory] = defaultdict(InMemoryHistory)
        self.begun = ""  # the start of the next line
        self.letter_taken = ""  # an answer that may yet prove to be the first letter of a call
        self.rest_of_answer = ""
        self.answered_at = -_SECONDS_TO_FINISH_AN_ANSWER

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        keys = KeyBindings()

        @keys.add("enter", filter=Condition(lambda: self._finishes_answer(get_app().current_buffer.text + "\n")))
        def drop(event: KeyPressEvent) -> None:
            self.rest_of_answer = ""
            event.current_buffer.reset()

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            """Each pasted line is a call, as in a pipe."""
            first, *others = re.split(r"\s*[\r\n]\s*", event.data.lstrip("\r\n"))
            event.current_buffer.insert_text(first)
            presses = [
                press for line in others for press in (KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, line))
            ]
            event.key_processor.feed_multiple([press for press in presses if press.data], first=True)

        def restore_letter(buffer: Buffer) -> None:
            whole = self.letter_taken + buffer.text
            if self.letter_taken and completer and not completer(buffer.text) and completer(whole):
                self.letter_taken = ""
                buffer.document = Document(whole)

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
            editor.default_buffer.on_text_changed += restore_letter
            try:
                return editor.prompt(default=self.begun)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
            finally:
                self.begun = self.letter_taken = self.rest_of_answer = ""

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
        @keys.add(Keys.BracketedPaste)
        def pressed(event: KeyPressEvent) -> None:
            key = event.data.replace("\r", "\n")
            if self._finishes_answer(key):
                self.rest_of_answer = self.rest_of_answer.partition(key.lower())[2]
                return
            event.current_buffer.text = key if key.isprintable() else ""
            event.app.exit(result=key)

        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        sys.stdout.flush()
        try:
            key = _editor(PromptSession(question, key_bindings=keys)).prompt()
        except (KeyboardInterrupt, EOFError):
            return ""
        self.rest_of_answer = _REST_OF_WORD.get(key.lower(), "") + "\n" if key.isprintable() else ""
        self.answered_at, self.letter_taken = time.monotonic(), key if key in ("n", "N") else ""
        return key

    def has_typed_ahead(self) -> bool:
        pressed = _typed_ahead()
        store_typeahead(get_app_session().input, list(dropwhile(_is_enter, pressed)))
        return bool(pressed)

    def discard_typed_ahead(self) -> list[str]:
        return "".join(press.data for press in _typed_ahead()).splitlines()

    @contextmanager
    def afresh(self) -> Iterator[None]:
        held = list(dropwhile(_is_enter, _typed_ahead()))
        try:
            yield
        finally:
            store_typeahead(get_app_session().input, held)

    def put_back(self, key: str) -> None:
        self.begun, self.letter_taken, self.rest_of_answer = key, "", ""

    def clear(self) -> None:
        sys.stdout.write(CLEAR_SCREEN_AND_SCROLLBACK)
        sys.stdout.flush()


def _typed_ahead() -> list[KeyPress]:
    keyboard = get_app_session().input
    with keyboard.raw_mode():
        pressed = [*get_typeahead(keyboard), *keyboard.read_keys(), *keyboard.flush_keys()]
    return [press for press in pressed if press.key != Keys.CPRResponse]


def _is_enter(press: KeyPress) -> bool:
    """A stray one would go on to accept a move."""
    return press.key in (Keys.ControlM, Keys.ControlJ)


def _editor(editor: PromptSession[str]) -> PromptSession[str]:
    # A terminal that cannot report its cursor only loses the toolbar, which is not worth a warning.
    editor.enable_suspend = True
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
