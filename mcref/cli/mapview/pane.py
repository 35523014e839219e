"""The map in a pane under the prompt. It lies below the cursor, so the conversation scrolls as it always does."""

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app_session
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.key_binding import KeyBindingsBase, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, Dimension, Float, FloatContainer, HSplit, Layout, Window
from prompt_toolkit.layout.menus import CompletionsMenu

from mcref.cli.mapview.view import MapView
from mcref.errors import McrefError

_LEAST_COLUMNS, _LEAST_ROWS = 96, 28
_SHARE, _LOWEST, _FOR_THE_PROMPT, _FOR_THE_MENU = 0.7, 12, 2, 5
_KEYS = "Shift+arrows pan  PgUp/PgDn zoom  Ctrl-G go to  F2 hide"


class Pane:
    def __init__(self, view: MapView) -> None:
        self.view = view
        self.screen = view.output.screen
        self.is_hidden = False
        self.gives_way = False  # to a long answer, until a key is pressed

    def is_shown(self) -> bool:
        rows, columns = get_app_session().output.get_size()
        is_in_the_way = self.gives_way and rows - self.screen.rows_written - _FOR_THE_PROMPT < _LOWEST
        return not (self.is_hidden or is_in_the_way) and columns >= _LEAST_COLUMNS and rows >= _LEAST_ROWS

    def _height(self) -> Dimension:
        """After a long reply it gives way, so that the reply can be read."""
        rows = get_app_session().output.get_size().rows
        return Dimension.exact(max(min(int(rows * _SHARE), rows - self.screen.rows_written - _FOR_THE_PROMPT), _LOWEST))

    def attach(self, editor: PromptSession[str]) -> None:
        """The menu of completions floats over the pane."""
        self.view.keys, line = _KEYS, editor.layout.current_window
        next(part for part in editor.layout.walk() if isinstance(part, FloatContainer)).floats = []
        floats = [Float(CompletionsMenu(max_height=_FOR_THE_MENU, scroll_offset=1), xcursor=True, ycursor=True)]
        shown = Condition(self.is_shown)
        line.dont_extend_height = shown
        line.height = lambda: Dimension(min=0 if shown() or is_done() else _FOR_THE_MENU + 1)
        pane = ConditionalContainer(Window(self.view, height=self._height), shown & ~is_done)
        rest = ConditionalContainer(Window(), shown & ~is_done)
        editor.app.layout = Layout(FloatContainer(HSplit([editor.layout.container, pane, rest]), floats), line)
        editor.app.key_processor.before_key_press += lambda keys: setattr(self, "gives_way", False)
        self.view.type("")
        editor.default_buffer.on_text_changed += lambda buffer: self.view.type(buffer.text)

    def bindings(self) -> KeyBindingsBase:
        keys = self.view.bindings([("s-left", "s-right", "s-up", "s-down")], ["pageup"], ["pagedown"])

        @keys.add("f2")
        def hide(event: KeyPressEvent) -> None:
            self.is_hidden = not self.is_hidden

        @keys.add("c-g", filter=Condition(self.is_shown))
        def jump(event: KeyPressEvent) -> None:
            """To the station typed, or with an empty line back to the game."""
            text = event.current_buffer.text
            try:
                station = text.strip() and (self.view.focus or self.view.board.network.resolve(text))
            except McrefError:
                return event.app.output.bell()
            event.current_buffer.reset()
            self.view.show_to(self.view.viewer)
            self.view.jump(station or None)

        return keys
