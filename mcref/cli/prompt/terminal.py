"""The console at a real terminal, on prompt_toolkit."""

from __future__ import annotations

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import dropwhile
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

from prompt_toolkit import Application, PromptSession
from prompt_toolkit import completion as toolkit
from prompt_toolkit.application import get_app, get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI, AnyFormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent, merge_key_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.styles import Style

from mcref import limits
from mcref.cli.output import Output, Screen
from mcref.cli.prompt.console import Completer, Console, clear_screen
from mcref.drawing.layout import diagram_fault

if TYPE_CHECKING:
    from mcref.cli.mapview.board import Board
    from mcref.cli.mapview.pane import Pane

Result = TypeVar("Result")
_MOST_SECONDS_HELD_UP = 0.05
_SECONDS_TO_FINISH_AN_ANSWER = 1.5
_REST_OF_WORD = {"y": "es", "n": "o"}
_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse"})


class TerminalConsole(Console):
    interactive = can_draw = True

    def __init__(self, screen: Screen | None = None) -> None:
        super().__init__(screen)
        self.pane: Pane | None = None
        # History stays in memory, and each name has its own, so one player cannot page back through another's.
        self.histories: defaultdict[str, InMemoryHistory] = defaultdict(InMemoryHistory)
        self.begun = ""  # the start of the next line
        self.letter_taken = ""  # an answer that may yet prove to be the first letter of a call
        self.rest_of_answer = ""
        self.answered_at: float | None = None  # counted from the next prompt, since the referee may think first

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        return self._read(prompt, completer, toolbar, history)

    def read_call(self, prompt: Callable[[], str], completer: Completer, toolbar: str, history: str) -> str | None:
        # Beside the map there is no row to spare for what has just been said.
        is_spare = self.pane and self.pane.is_shown() and self.screen.last_written.endswith(toolbar + "\n")
        try:
            return self._read(prompt, completer, "" if is_spare else toolbar, history, self.pane)
        finally:
            self.screen.rows_written = 1

    def _read(
        self,
        prompt: AnyFormattedText,
        completer: Completer | None,
        toolbar: str,
        history: str,
        pane: Pane | None = None,
    ) -> str | None:
        keys = self.own_keys()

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
            if self.letter_taken and completer and self.lock.acquire(timeout=_MOST_SECONDS_HELD_UP):
                try:
                    is_call = not completer(buffer.text) and completer(whole)
                finally:
                    self.lock.release()
                if is_call:
                    self.letter_taken = ""
                    buffer.document = Document(whole)

        while True:
            editor = PromptSession[str](
                prompt,
                history=self.histories[history] if history else None,
                completer=completer and _Completions(completer, self.lock),
                bottom_toolbar=ANSI(toolbar) if toolbar else None,
                reserve_space_for_menu=5,
                style=_STYLE,
                key_bindings=merge_key_bindings([keys, pane.bindings()]) if pane else keys,
            )
            editor.default_buffer.on_text_changed += restore_letter
            editor.default_buffer.on_text_changed += _cut_short
            if pane:
                pane.attach(editor)
            try:
                return self.run(editor.app, partial(editor.default_buffer.insert_text, self.begun))
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
            finally:
                self.begun = self.letter_taken = self.rest_of_answer = ""

    def run(self, app: Application[Result], pre_run: Callable[[], None] | None = None) -> Result:
        self.screen.stream.flush()
        self.answered_at = self.answered_at or time.monotonic()
        # A terminal that cannot report its cursor only loses the toolbar, which is not worth a warning.
        app.renderer.cpr_not_supported_callback = None
        with self.waiting():
            return self.run_app(app, pre_run)

    def run_app(self, app: Application[Result], pre_run: Callable[[], None] | None) -> Result:
        return app.run(pre_run)

    def own_keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        return keys

    def _finishes_answer(self, typed: str) -> bool:
        """People follow `y` with Enter, or `es`. That must not go on to accept a move, or show the next hand."""
        in_time = time.monotonic() - (self.answered_at or 0) < _SECONDS_TO_FINISH_AN_ANSWER
        is_rest = typed == "\n" or self.rest_of_answer.startswith(typed.lower())
        return in_time and is_rest and bool(self.rest_of_answer)

    def key(self, question: str) -> str:
        keys = self.own_keys()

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

        try:
            key = self.run(PromptSession[str](question, key_bindings=keys).app)
        except (KeyboardInterrupt, EOFError):
            return ""
        self.rest_of_answer = _REST_OF_WORD.get(key.lower(), "") + "\n" if key.isprintable() else ""
        self.answered_at, self.letter_taken = None, key if key in ("n", "N") else ""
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
        clear_screen(self.screen)

    def join(self, board: Board, output: Output) -> None:
        from mcref.cli.mapview.pane import Pane
        from mcref.cli.mapview.view import MapView

        super().join(board, output)
        self.pane = Pane(MapView(board, output))

    def about_the_map(self) -> list[str]:
        if self.pane and self.pane.is_shown():
            return diagram_fault(self.pane.view.board.network)
        return ["`map` shows the map. In a window of 100 columns by 30 rows, it stays in view as you play."]

    def show_map_to(self, viewer: str | None, after_an_answer: bool) -> None:
        if self.pane:
            self.pane.view.show_to(viewer)
            self.pane.gives_way = after_an_answer

    def game_has_changed(self) -> None:
        if self.pane:
            self.pane.view.is_stale = True

    def open_map(self, station: str | None) -> None:
        from mcref.cli.mapview.fullscreen import full_screen

        if self.pane:
            view = self.pane.view
            view.show_to(view.viewer)
            view.jump(station)
            self.run(full_screen(view))
            view.jump(None)


def _typed_ahead() -> list[KeyPress]:
    keyboard = get_app_session().input
    with keyboard.raw_mode():
        pressed = [*get_typeahead(keyboard), *keyboard.read_keys(), *keyboard.flush_keys()]
    return [press for press in pressed if press.key != Keys.CPRResponse]


def _is_enter(press: KeyPress) -> bool:
    """A stray one would go on to accept a move."""
    return press.key in (Keys.ControlM, Keys.ControlJ)


def _cut_short(buffer: Buffer) -> None:
    """One character too many is enough for the line to be refused."""
    if len(buffer.text) > limits.LINE_CHARACTERS + 1:
        buffer.document = Document(buffer.text[: limits.LINE_CHARACTERS + 1])


class _Completions(toolkit.Completer):
    def __init__(self, completer: Completer, lock: RLock) -> None:
        self.completer, self.lock = completer, lock

    def get_completions(self, document: Document, event: toolkit.CompleteEvent) -> Iterator[toolkit.Completion]:
        text = document.text_before_cursor
        if text.strip() or event.completion_requested:
            yield from (toolkit.Completion(word, start - len(text)) for start, word in self.completer(text))

    async def get_completions_async(
        self, document: Document, event: toolkit.CompleteEvent
    ) -> AsyncGenerator[toolkit.Completion, None]:
        """While the game is in use elsewhere, typing goes on without them."""
        while not self.lock.acquire(blocking=False):
            await asyncio.sleep(0.01)
        try:
            found = list(self.get_completions(document, event))
        finally:
            self.lock.release()
        for completion in found:
            yield completion
