from __future__ import annotations

from typing import Any

import click

from mcref.cli import options, reports
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output
from mcref.game.autoplay import let_bots_play
from mcref.game.record import new_game


@click.command(cls=VariantCommand)
@options.variant_argument
@click.argument("file", type=options.FILE)
@options.seating_options
@options.setup_options
@options.output_options
def new(variant: str, file: str, players: str | None, as_json: bool, quiet: bool, **setup: Any) -> None:
    """Start a game in a new record, to be played with `mcref call`.

    \b
    Example:
      mcref new zonal friday.mcref --players Ann,Bob
    """
    with new_game(variant, [] if players is None else players.split(","), path=file, **setup) as game:
        let_bots_play(game)
        lines = [reports.heading(game), *reports.log(game, None), game.status()]
        Output(as_json, quiet, game.network).result({**reports.game_json(game, None), "file": file}, lines)
