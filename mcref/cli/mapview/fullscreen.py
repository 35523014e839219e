"""The map on the whole screen."""

from collections.abc import Callable

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import has_focus
from prompt_toolkit.key_binding import ConditionalKeyBindings, KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import (
    ConditionalContainer,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.widgets import TextArea

from mcref.cli.mapview.view import MapView
from mcref.errors import McrefError
from mcref.prose import printable

_KEYS = "arrows pan  +/- zoom  0 all  / find  f follow  q close"


def full_screen(view: MapView, warning: Callable[[], str] = str) -> Application[None]:
    network, trouble = view.board.network, [""]
    view.keys = _KEYS

    def status() -> str:
        return warning() or " ".join(view.scene.captions if view.scene else ())

    def find(buffer: Buffer) -> bool:
        try:
            view.jump(network.resolve(buffer.text) if buffer.text.strip() else None)
        except McrefError as error:
            trouble[0] = error.message
        app.layout.focus(line)
        return False

    names = WordCompleter(list(network.stations), ignore_case=True, sentence=True, match_middle=True)
    search = TextArea(
        prompt="Find: ", multiline=False, completer=names, complete_while_typing=True, accept_handler=find
    )
    words = FormattedTextControl(lambda: printable(trouble[0] or status()).replace("\n", " "), focusable=True)
    line, searching = Window(words, height=1, always_hide_cursor=True), has_focus(search)
    body = HSplit([Window(view), ConditionalContainer(line, ~searching), ConditionalContainer(search, searching)])

    keys = view.bindings([("left", "right", "up", "down"), "hlkj"], ["+", "=", "pageup"], ["-", "pagedown"])
    keys.add("0")(lambda event: view.show_all())
    keys.add("f")(lambda event: view.jump(None))
    keys.add("/")(lambda event: event.app.layout.focus(search))
    keys.add("q")(lambda event: event.app.exit())
    leaving = KeyBindings()

    @leaving.add("escape", eager=True)
    @leaving.add("c-c")
    @leaving.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        search.buffer.reset()
        event.app.layout.focus(line) if searching() else event.app.exit()

    menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
    bindings = merge_key_bindings([ConditionalKeyBindings(keys, ~searching), leaving])
    app: Application[None] = Application(
        Layout(FloatContainer(body, [menu]), line), key_bindings=bindings, full_screen=True
    )
    app.key_processor.before_key_press += lambda processor: trouble.__setitem__(0, "")
    return app
