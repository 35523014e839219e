"""The map in the terminal: a redraw, beside prompt_toolkit writing a screen of plain words, and laying out a feed."""

import asyncio
import io
import os
import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path

from prompt_toolkit import Application
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output.vt100 import Vt100_Output

import mcref
from benchmarks.measure import MCREF, Figure, milliseconds, process_seconds, side_by_side, timed
from mcref.cli.mapview.board import Board
from mcref.cli.mapview.fullscreen import full_screen
from mcref.cli.mapview.view import MapView
from mcref.cli.output import Output, Screen
from mcref.drawing.outlines import outlines_of
from mcref.game.conversation import Conversation


class Coloured(Screen):
    has_colour = True


def redraw(app, change):
    change()
    app.render_counter += 1
    with set_app(app):
        return timed(partial(app.renderer.render, app, app.layout))


async def redraws(columns, rows):
    """Each pans to a view that has not been drawn before."""
    game = mcref.new_game("zonal", ["Ann", "Bob"], map="london")
    game.play("Leyton")
    view = MapView(Board(game.network, Conversation(game)), Output(screen=Coloured()))
    view.scene, view.is_stale, ground = view.board.scene(None), False, view.board.ground
    ground.outlines = outlines_of(game.network, ground.diagram)
    view.jump("Bank")
    view.chosen, words = view.chosen._replace(zoom=0.5), cycle(["Bank ", "Oval "])

    def pan():
        view.chosen = view.chosen._replace(centre=view.chosen.centre - 1)

    with create_app_session(DummyInput(), Vt100_Output(io.StringIO(), lambda: Size(rows, columns), enable_cpr=False)):
        text = FormattedTextControl(lambda: "\n".join([next(words) * (columns // 5)] * rows))
        plain = Application(Layout(Window(text)), full_screen=True)
        return side_by_side(partial(redraw, full_screen(view), pan), partial(redraw, plain, str))


def figures():
    for columns, rows in (100, 30), (200, 50):
        ours, plain = asyncio.run(redraws(columns, rows))
        baseline = f"a screen of plain words: {milliseconds(plain)}"
        yield Figure(f"redrawing london, {columns} by {rows}", milliseconds(ours), baseline, "under 50 ms", ours < 0.05)
    if feed := os.environ.get("MCREF_BENCH_FEED"):
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder, "city.yaml"))
            importing = f"importing it: {process_seconds([MCREF, 'map', 'import', feed, '-o', path]):.1f} s"
            seconds = process_seconds([MCREF, "map", "layout", path])
        yield Figure(f"`map layout` of {Path(feed).name}", f"{seconds:.0f} s", importing, "under 2 min", seconds < 120)
