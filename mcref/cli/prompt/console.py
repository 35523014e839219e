"""Where the players' lines come from: a terminal, or a pipe."""

import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from typing import TYPE_CHECKING, NamedTuple, cast

from mcref.cli.output import Output, Screen
from mcref.files.text import stream_lines
from mcref.network.spelling import matching

if TYPE_CHECKING:
    from mcref.cli.mapview.board import Board

CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def clear_screen(screen: Screen) -> None:
    screen.write(CLEAR_SCREEN_AND_SCROLLBACK)
    screen.stream.flush()
    screen.rows_written = 0
    if os.name == "nt" and screen.stream is sys.stdout:
        os.system("cls")  # the old console ignores the escapes, and another player's hand must go


Completer = Callable[[str], Sequence[tuple[int, str]]]
"""From the text so far to its completions, each with the index at which it would start."""


class Query(NamedTuple):
    """A question with a default. A pipe may leave it unanswered, so its lines have to be told apart."""

    text: str
    default: str
    completer: Completer | None = None
    is_answer: Callable[[str], bool] = bool  # surely an answer
    is_call: Callable[[str], bool] = lambda line: False  # surely meant for the game that follows


def one_of(choices: Iterable[str]) -> Completer:
    offered = list(choices)
    return lambda text: [(0, choice) for choice in matching(offered, text)]


def is_leaving(line: str | None) -> bool:
    return line is None or line.lower().strip(".! ") in ("quit", "exit")


class Console(ABC):
    interactive: bool
    can_draw = False  # a map, on the screen

    def __init__(self, screen: Screen | None = None) -> None:
        self.screen = screen or Screen()
        self.lock = threading.RLock()  # the game's, once there is one. Whoever reads from the console holds it.
        self.lock.acquire()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Others may use the game while this waits for someone to type."""
        self.lock.release()
        try:
            yield
        finally:
            self.lock.acquire()

    def interject(self, text: str) -> None:
        """Shows text from another thread, which holds the lock."""
        self.screen.write(text)
        self.screen.stream.flush()

    @abstractmethod
    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        """One line, or None at the end of input. Lines are remembered only under a name, `history`."""

    def read_call(self, prompt: Callable[[], str], completer: Completer, toolbar: str, history: str) -> str | None:
        """The same for the game's own prompt, whose words may change while it waits."""
        return self.read(prompt(), completer, toolbar, history)

    def ask(self, query: Query) -> str | None:
        answer = self.read(f"{query.text} [{query.default}]: ", query.completer)
        return None if answer is None else answer.strip() or query.default

    def key(self, question: str) -> str:
        """One keypress, with Enter as a newline. Empty where nobody is there to press one."""
        return ""

    def has_typed_ahead(self) -> bool:
        """Whether there is input that was sent before anything could have been asked."""
        return False

    def discard_typed_ahead(self) -> list[str]:
        """The lines of it."""
        return []

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """Keeps what was typed ahead from answering a question, and hands it on afterwards."""
        yield

    def put_back(self, key: str) -> None:
        """Begins the next line with a key that turned out to be no answer."""
        return

    def confirm(self, question: str, default: bool) -> bool:
        with self.afresh():
            pressed = self.key(f"{question} [{'Y/n' if default else 'y/N'}] ")
        if pressed.isalpha() and pressed.lower() not in "yn":
            self.put_back(pressed)
        return pressed.lower() == "y" or (default and pressed == "\n")

    def clear(self) -> None:
        """Wipes the screen, if there is one."""
        return

    def join(self, board: "Board", output: Output) -> None:
        """From now on the caller holds the board's lock."""
        self.lock = board.lock

    # Only a console that `can_draw` does anything with these

    def about_the_map(self) -> list[str]:
        return []

    def show_map_to(self, viewer: str | None, after_an_answer: bool) -> None:
        return

    def game_has_changed(self) -> None:
        return

    def open_map(self, station: str | None) -> None:
        return


class PipedConsole(Console):
    """Reads lines and asks nothing. Blank lines are passed over, so a file reads the same with or without."""

    interactive = False

    def __init__(self) -> None:
        super().__init__()
        stream = cast(BufferedIOBase, sys.stdin.buffer) if sys.stdin else BytesIO()
        self.lines = stream_lines(stream, sys.stdout.flush)
        self.unread: list[str] = []
        self.after_blank = False

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        if self.unread:
            return self.unread.pop()
        self.after_blank = False
        with self.waiting():
            for line in self.lines:
                if line.strip():
                    return line
                self.after_blank = True
        return None

    def ask(self, query: Query) -> str | None:
        line = self.read(query.text)
        if line is None:
            return None
        # A blank line before what is no answer was an answer after all: it took the default.
        if (self.after_blank and not query.is_answer(line.strip())) or query.is_call(line.strip()):
            self.unread.append(line)
            return query.default
        return line.strip()
