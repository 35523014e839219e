import os
import threading
import time
from collections.abc import Callable

import click

from mcref.cli import options
from mcref.cli.output import Output, note
from mcref.errors import McrefError
from mcref.network import load_map

_SECONDS_BETWEEN_LOOKS = 0.2


@click.command()
@click.argument("station", nargs=-1, metavar="[STATION]", shell_complete=options.complete_station)
@click.option("--game", "record", type=options.FILE, metavar="FILE", help="Follow a game, as an onlooker sees it.")
@options.map_option
def view(station: tuple[str, ...], record: str | None, map: str | None) -> None:
    """Look at the map on the whole screen. With --game it follows the record as calls are made.

    \b
    Examples:
      mcref map view "Baker Street"
      mcref map view --game friday.mcref
    """
    from mcref.cli.mapview.board import Board
    from mcref.cli.mapview.fullscreen import full_screen
    from mcref.cli.mapview.view import MapView
    from mcref.cli.prompt import open_console
    from mcref.drawing.layout import diagram_fault
    from mcref.game.conversation import Conversation
    from mcref.game.record import open_game

    if record is not None and map:
        raise click.UsageError("A game has its own map, so --game takes no --map.")
    stamp = record and _stamp(record)
    game = None if record is None else open_game(record, write=False)
    network = game.network if game else load_map(map or "london")
    wanted = network.resolve(" ".join(station)) if station else None
    if not open_console().can_draw:
        raise McrefError("`map view` needs a terminal that can draw. `mcref map draw` makes a picture.", code="usage")
    note(*diagram_fault(network))
    shown, trouble = MapView(Board(network, Conversation(game) if game else None), Output(network=network)), [""]
    shown.jump(wanted)
    app = full_screen(shown, lambda: trouble[0])

    def reopen() -> None:
        try:
            game = open_game(record or "", write=False)
        except McrefError as error:
            trouble[0] = error.message
        else:
            if game.network.source.text != shown.board.network.source.text:
                shown.board, shown.scene, shown.chosen = Board(game.network), None, None
            shown.board.conversation, trouble[0] = Conversation(game), ""
            shown.show_to(None)
        app.invalidate()

    if record:
        threading.Thread(target=_watch, args=(record, stamp, reopen), daemon=True).start()
    app.run()


def _stamp(path: str) -> object:
    try:
        about = os.stat(path)
    except OSError:
        return None
    return about.st_ino, about.st_size, about.st_mtime_ns


def _watch(path: str, stamp: object, changed: Callable[[], None]) -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if stamp != (stamp := _stamp(path)):
            changed()
