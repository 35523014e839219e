"""A terminal console on which other people's words appear above a half-typed line."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prompt_toolkit import Application

from mcref.cli.output import Screen
from mcref.cli.prompt.terminal import Result, TerminalConsole

_SECONDS_FOR_WORDS = 0.01


class Redraws:
    """Words are quick to send and a map is slow to draw, so everyone gets the words first, and then maps one by one."""

    def __init__(self) -> None:
        self.waiting: dict[Application[Any], bool] = {}
        self.last_asked = 0.0
        self.task: asyncio.Task[None] | None = None

    def ask(self, app: Application[Any], is_urgent: bool) -> None:
        self.waiting[app], self.last_asked = is_urgent, time.monotonic()
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._redraw())

    async def _redraw(self) -> None:
        await asyncio.sleep(_SECONDS_FOR_WORDS)
        while self.waiting:
            app = max(self.waiting, key=self.waiting.__getitem__)
            del self.waiting[app]
            app.invalidate()
            await asyncio.sleep(
                0.001 if time.monotonic() - self.last_asked > _SECONDS_FOR_WORDS else _SECONDS_FOR_WORDS
            )


class LiveConsole(TerminalConsole):
    def __init__(self, screen: Screen | None = None, redraws: Redraws | None = None, is_player: bool = True) -> None:
        super().__init__(screen)
        self.redraws, self.is_player = redraws, is_player
        self.unshown: deque[str] = deque(maxlen=1_000)
        self.app: Application[Any] | None = None

    def interject(self, text: str) -> None:
        self.unshown.append(text)
        if (app := self.app) and (loop := app.loop):
            # The host's own loop closes with each prompt.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._show_above, app)

    def _show_above(self, app: Application[Any]) -> None:
        if not (self.unshown and app.is_running) or app.is_done:
            return
        if app.full_screen:
            # The words wait until the map is closed, but the bell does not.
            app.output.write_raw("\a" * self.unshown[-1].endswith("\a"))
        else:
            app.renderer.erase()
            self.screen.rows_written = 0
            self._show_unshown()
        self.redraws.ask(app, self.is_player) if self.redraws else app.invalidate()

    def _show_unshown(self) -> None:
        self.screen.write("".join(self.unshown.popleft() for _ in range(len(self.unshown))))
        self.screen.stream.flush()

    def run(self, app: Application[Result], pre_run: Callable[[], None] | None = None) -> Result:
        def begin() -> None:
            self.app = app
            asyncio.get_running_loop().call_soon(self._show_above, app)
            if pre_run:
                pre_run()

        app.max_render_postpone_time = None
        try:
            return super().run(app, begin)
        finally:
            self.app = None
            self._show_unshown()
