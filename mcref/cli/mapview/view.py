"""One person's view of the map, as a prompt_toolkit control: where they are looking, and what they are typing."""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import UIContent, UIControl

from mcref.cli.board import page_of
from mcref.cli.colours import is_light, mid_tone
from mcref.cli.mapview.board import Board
from mcref.cli.output import Output
from mcref.drawing import spans
from mcref.drawing.scene import Scene
from mcref.drawing.spans import Page
from mcref.drawing.terminal import frame, ground
from mcref.drawing.terminal.camera import Camera, following, whole_view
from mcref.drawing.terminal.captions import legend, status
from mcref.game.verdict import Verdict

Value = TypeVar("Value")
_CLOSE_UP = 1.5
_INKS = {
    spans.FAINT: ("#808080", ""),
    spans.ALARM: ("#E02020", "bold"),
    frame.GOAL: ("#D09000", "bold"),
    frame.MOVE: ("#10A030", "reverse"),
    frame.PREVIEW: ("#10A030", "bold"),
    frame.ROUTE: ("#D1009A", "bold"),
    ground.RIVER: ("#4090D0", ""),
}


class MapView(UIControl):
    def __init__(self, board: Board, output: Output) -> None:
        self.board, self.output = board, output
        self.viewer: str | None = None
        self.keys = ""  # the words that say what the keys do
        self.scene: Scene | None = None
        self.chosen: Camera | None = None  # None while it follows the game
        self.chosen_zoom: float | None = None
        self.focus: str | None = None
        self.preview: Verdict | None = None
        self.typed = ""
        self.is_stale = True
        self.size = 80 + 24j

    def show_to(self, viewer: str | None) -> None:
        """The last scene stays until the next is ready, unless it was someone else's."""
        self.scene = self.scene if viewer == self.viewer else None
        self.viewer, self.is_stale, self.typed, self.preview, self.focus = viewer, True, "", None, None

    def type(self, text: str) -> None:
        self.typed, self.is_stale = text, True

    def _work_out(self, viewer: str | None, typed: str, redraw: Callable[[], None]) -> None:
        if (viewer, typed) != (self.viewer, self.typed):
            return
        board = self.board
        _ = board.ground
        with board.lock:
            scene = board.scene(viewer)
            focus, preview = board.conversation.preview(typed, viewer) if board.conversation and typed else (None, None)
            if viewer != self.viewer:
                return
            if self.scene and scene is not self.scene:
                self.chosen = None
            if typed or self.preview:
                self.focus, self.preview = focus, preview
            self.scene = scene
        redraw()
        board.find_outlines(redraw)

    @property
    def camera(self) -> Camera:
        diagram = self.board.ground.diagram
        if self.chosen or not (self.scene and self.board.conversation):
            return self.chosen or whole_view(diagram, self.size)
        if self.chosen_zoom and (middle := self.focus or self.scene.origin):
            return Camera(diagram.points[middle], self.chosen_zoom)
        return following(self.scene, diagram, self.size, self.focus)

    def pan(self, way: complex) -> None:
        self.chosen = self.camera.panned(way, self.size, self.board.ground.diagram)

    def zoom(self, inwards: bool) -> None:
        self.chosen = self.camera.zoomed(inwards, self.size, self.board.ground.diagram)
        self.chosen_zoom = self.chosen.zoom if inwards else None

    def show_all(self) -> None:
        self.chosen = whole_view(self.board.ground.diagram, self.size)

    def jump(self, station: str | None) -> None:
        """With no station, it goes back to following the game."""
        self.chosen = Camera(self.board.ground.diagram.points[station], _CLOSE_UP) if station else None
        self.focus, self.chosen_zoom = station, None

    def bindings(self, pans: Sequence[Sequence[str]], closer: Sequence[str], further: Sequence[str]) -> KeyBindings:
        """Each of `pans` has its keys for left, right, up and down."""
        keys = KeyBindings()

        def act(action: Callable[[Any], None], argument: object, event: object) -> None:
            if self.scene:
                action(argument)

        for four in pans:
            for key, way in zip(four, (-1, 1, -1j, 1j), strict=True):
                keys.add(key)(partial(act, self.pan, way))
        for key in (*closer, *further):
            keys.add(key)(partial(act, self.zoom, key in closer))
        return keys

    def create_content(self, width: int, height: int) -> UIContent:
        self.size = complex(width, max(height - 3, 1))
        if self.is_stale:
            self.is_stale, app = False, get_app()
            job = partial(self._work_out, self.viewer, self.typed, app.invalidate)
            # Once this frame is out, so that the prompt does not share the processor with it.
            asyncio.get_running_loop().call_soon(self.board.worker.submit, job)
        rows = self._drawn(page_of(self.output)._replace(width=width), self.scene) if self.scene else []
        return UIContent(rows.__getitem__, len(rows), show_cursor=False)

    def _drawn(self, page: Page, scene: Scene) -> list[StyleAndTextTuples]:
        shown = self.board.ground, _Same(scene), _Same(self.preview), bool(self.board.ground.outlines.land)
        return _rows(
            *shown, self.camera, page, int(self.size.imag), self.focus, self.keys, self.output.screen.has_colour
        )


class _Same(Generic[Value]):
    """A key for what cannot be hashed."""

    def __init__(self, value: Value) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


@lru_cache(16)
def _rows(
    floor: ground.Ground,
    scene: _Same[Scene],
    preview: _Same[Verdict | None],
    has_outlines: bool,
    camera: Camera,
    page: Page,
    height: int,
    focus: str | None,
    keys: str,
    coloured: bool,
) -> list[StyleAndTextTuples]:
    """People who see the same view share one drawing of it."""
    drawn = frame.Frame(floor, scene.value, camera, page, height, preview.value, focus)
    rows = [legend(drawn, keys), *drawn.rows(), *status(drawn, preview.value)]
    return [[(_style(style, colour, coloured), text) for text, style, colour in row] for row in rows]


@lru_cache(1024)
def _style(style: str, colour: str | None, coloured: bool) -> str:
    """Nothing is told by colour alone, and every ink reads on light and on dark."""
    if style == spans.LINE_NAME and colour and coloured:
        return f"bold bg:{colour} fg:{'#000000' if is_light(colour) else '#ffffff'}"
    ink, weight = _INKS.get(style, (colour, "bold" if style in (spans.STRONG, spans.LINE_NAME) else ""))
    return f"{weight} fg:{mid_tone(ink).get_truecolor().hex}" if ink and coloured else weight
