from __future__ import annotations

import click

from mcref.cli import options, reports
from mcref.cli.output import Output, note
from mcref.game.record import open_game
from mcref.game.verify import disagreements
from mcref.prose import counted


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--as", "player", metavar="PLAYER", help="Show that player's secrets too.")
@click.option("--log", is_flag=True, help="List every call that stands.")
@click.option("--verify", is_flag=True, help="Judge every call again, and exit 1 if any ruling differs.")
@options.output_options
def show(file: str, player: str | None, log: bool, verify: bool, as_json: bool, quiet: bool) -> int:
    """Show a recorded game.

    \b
    Example:
      mcref show friday.mcref --log
    """
    game = open_game(file, write=False)
    note(*game.notes)
    viewer = None if player is None else game.player(player)
    data = reports.game_json(game, viewer)
    lines = [
        reports.heading(game),
        *(reports.log(game, viewer) if log else ()),
        *reports.position(game, viewer),
    ]
    if log:
        data["log"] = [reports.call_json(game, number, viewer) for number in range(1, game.calls + 1)]
    differences = list(disagreements(game)) if verify else []
    if verify:
        data |= {"verified": not differences, "disagreements": [found._asdict() for found in differences]}
        lines += [f"Call {number} does not verify. {reason}" for number, reason in differences]
        lines += [] if differences else [f"Verified: {counted(game.calls, 'call')} judged again, all as recorded."]
    Output(as_json, quiet, game.network).result(data, lines)
    return 1 if differences else 0
