"""What every view of one game's map shares: the ground, the scenes, and a thread to work them out in."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from mcref.drawing.scene import Scene, game_scene
from mcref.errors import McrefError
from mcref.game.conversation import Conversation
from mcref.game.engine import Entry
from mcref.network import Network

if TYPE_CHECKING:
    from mcref.drawing.terminal.ground import Ground


class Board:
    """Finding the legal moves can be slow, and typing must never wait for it.

    Whoever uses the game holds `lock`, since a variant's caches are not made for threads.
    """

    def __init__(self, network: Network, conversation: Conversation | None = None) -> None:
        self.network, self.conversation = network, conversation
        self.lock = threading.RLock()
        self.worker = ThreadPoolExecutor(1)
        self._scenes: dict[str | None, tuple[Entry, Scene]] = {}
        self._has_outlines = False

    @cached_property
    def ground(self) -> "Ground":
        from mcref.drawing.terminal.ground import Ground

        return Ground(self.network)

    def scene(self, viewer: str | None) -> Scene:
        """It is built from the viewer's own view of the game, so it holds nobody else's secret."""
        if self.conversation is None:
            return Scene(self.network, self.network.goal)
        game = self.conversation.game
        with self.lock:
            last = game.history[-1]
            if viewer not in self._scenes or self._scenes[viewer][0] is not last:
                scene = game_scene(game, viewer)
                with suppress(McrefError):
                    scene = scene.with_moves(game.variant.situation(game.view(viewer))) if game.turn else scene
                self._scenes[viewer] = last, scene
            return self._scenes[viewer][1]

    def find_outlines(self, then: Callable[[], None]) -> None:
        """In a thread of its own, so as not to hold up the moves."""

        def find() -> None:
            from mcref.drawing.outlines import outlines_of

            self.ground.outlines = outlines_of(self.network, self.ground.diagram)
            then()

        if not self._has_outlines:
            self._has_outlines = True
            threading.Thread(target=find).start()
