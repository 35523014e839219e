"""A guest's terminal, or pipe, at the far end of an SSH channel.

Every guest's prompt runs on the server's one event loop. Their sitting waits for the game in a thread.
"""

import asyncio
import io
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TextIO, cast

import asyncssh
from prompt_toolkit import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyBindings, KeyPress
from prompt_toolkit.output.vt100 import Vt100_Output

from mcref.cli.output import Screen
from mcref.cli.prompt.console import Completer, Console
from mcref.cli.prompt.terminal import Result
from mcref.host import limits
from mcref.host.live import LiveConsole, Redraws
from mcref.limits import LINE_CHARACTERS

_KEYS_AT_A_TIME = 32  # and then the other guests have their turn
_LARGEST = 400, 120  # columns and rows; a larger window is used only so far


class ChannelStream(io.TextIOBase):
    """Writing never waits, and may be done from any thread."""

    encoding = "utf-8"

    def __init__(self, channel: asyncssh.SSHServerChannel[str], datatype: int | None = None) -> None:
        self.channel, self.datatype = channel, datatype
        self.loop, self.loop_thread = asyncio.get_running_loop(), threading.current_thread()
        self.is_terminal = channel.get_terminal_type() is not None

    def isatty(self) -> bool:
        return self.is_terminal

    def write(self, text: str) -> int:
        if threading.current_thread() is self.loop_thread:
            self._send(text)
        elif text:
            self.loop.call_soon_threadsafe(self._send, text)
        return len(text)

    def _send(self, text: str) -> None:
        if self.channel.get_write_buffer_size() > limits.UNREAD_BYTES:
            self.channel.abort()
        with suppress(OSError):
            self.channel.write(text.replace("\n", "\r\n") if self.is_terminal else text, self.datatype)


class RemoteScreen(Screen):
    def __init__(self, channel: asyncssh.SSHServerChannel[str]) -> None:
        super().__init__()
        self.channel, self._stream = channel, cast(TextIO, ChannelStream(channel))
        self._environment = {**channel.get_environment(), "TERM": channel.get_terminal_type() or ""}

    @property
    def stream(self) -> TextIO:
        return self._stream

    @property
    def environment(self) -> Mapping[str, str]:
        return self._environment

    def size(self) -> os.terminal_size:
        columns, rows, *_ = self.channel.get_terminal_size()
        return os.terminal_size((min(columns or 80, _LARGEST[0]), min(rows or 24, _LARGEST[1])))

    def toolkit_output(self) -> Vt100_Output:
        """It never asks where the cursor is, since that would cost a round trip at every prompt."""
        return Vt100_Output(
            self.stream, lambda: Size(*reversed(self.size())), self._environment["TERM"], enable_cpr=False
        )


class RemoteKeys(Input):
    """prompt_toolkit's own pipe would block the server once it was full."""

    def __init__(self) -> None:
        self.keys: deque[KeyPress] = deque()
        self.parser = Vt100Parser(self.keys.append)
        self.is_ended = False
        self.reader: Callable[[], None] | None = None

    def receive(self, text: str) -> None:
        self.parser.feed(text)
        self._wake()

    def end(self) -> None:
        self.is_ended = True
        self._wake()

    def _wake(self) -> None:
        if self.reader and (self.keys or self.is_ended):
            self.reader()
            if self.keys:
                asyncio.get_running_loop().call_later(0.001, self._wake)

    def read_keys(self) -> list[KeyPress]:
        count = min(len(self.keys), _KEYS_AT_A_TIME) if self.reader else len(self.keys)
        return [self.keys.popleft() for _ in range(count)]

    def flush_keys(self) -> list[KeyPress]:
        if self.reader:
            self.parser.flush()
        return self.read_keys()

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self.reader = input_ready_callback
        asyncio.get_running_loop().call_soon(self._wake)
        try:
            yield
        finally:
            self.reader = None

    @property
    def closed(self) -> bool:
        return self.is_ended and not self.keys

    def fileno(self) -> int:
        raise NotImplementedError

    def typeahead_hash(self) -> str:
        return f"guest-{id(self)}"

    def raw_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    cooked_mode = detach = raw_mode


class RemoteTerminal(LiveConsole):
    def __init__(self, screen: RemoteScreen, redraws: Redraws, is_player: bool) -> None:
        super().__init__(screen, redraws, is_player)
        self.keyboard, self.loop = RemoteKeys(), asyncio.get_running_loop()
        self.receive, self.end = self.keyboard.receive, self.keyboard.end

    def own_keys(self) -> KeyBindings:
        """No guest suspends the host. Repeat counts and macros go too, since a few keys could make endless work."""
        keys = KeyBindings()
        for sequence in ("c-z",), ("c-x", "("), *(("escape", key) for key in "-0123456789"):
            keys.add(*sequence)(lambda event: None)
        return keys

    def run_app(self, app: Application[Result], pre_run: Callable[[], None] | None) -> Result:
        async def run() -> Result | BaseException:
            # A `KeyboardInterrupt` that reached the loop would stop it for everyone.
            try:
                return await app.run_async(pre_run, set_exception_handler=False, handle_sigint=False)
            except (KeyboardInterrupt, EOFError) as error:
                return error

        result = asyncio.run_coroutine_threadsafe(run(), self.loop).result()
        if isinstance(result, EOFError) and app.full_screen:
            return cast(Result, None)
        if isinstance(result, BaseException):
            raise result
        return result


class RemotePipe(Console):
    """For a guest with no terminal: lines in, and plain words out."""

    interactive = False

    def __init__(self, screen: RemoteScreen) -> None:
        super().__init__(screen)
        self.lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self.unfinished = ""

    def receive(self, text: str) -> None:
        *lines, unfinished = (self.unfinished + text).split("\n")
        self.unfinished = unfinished[: LINE_CHARACTERS + 1]
        for line in filter(str.strip, lines):
            self.lines.put(line)

    def end(self) -> None:
        self.receive("\n")
        self.lines.put(None)

    def read(self, prompt: str, completer: Completer | None = None, toolbar: str = "", history: str = "") -> str | None:
        with self.waiting():
            return self.lines.get()
