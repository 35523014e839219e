from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output, note
from mcref.errors import Undecidable
from mcref.game import reports
from mcref.game.referee import Referee
from mcref.game.variant import Situation


@click.command(cls=VariantCommand, takes_position=True)
@options.variant_argument
@click.argument("origin", nargs=-1, metavar="[FROM]", shell_complete=options.complete_station)
@click.option("--distance", is_flag=True, help="In a pipe or in JSON, add the stops from the goal.")
@options.game_option
@options.setup_options
@options.output_options
def moves(variant: str, origin: tuple[str, ...], distance: bool, as_json: bool, quiet: bool, **position: Any) -> int:
    """List every legal destination, or every legal opening.

    With no FROM it lists the openings, or with --game the next moves. They are grouped by line or action, and
    each has its distance from the goal in stops. In a pipe each has a row of its own, with its group after a tab.

    \b
    Example:
      mcref moves zonal Leyton
    """
    referee = Referee(variant, **position)
    output = Output(as_json, quiet, referee.network)
    start = referee.network.resolve(" ".join(origin)) if origin else referee.origin
    situation = Situation(referee.generator, start)
    stops = referee.network.stops_to(goal) if (goal := referee.variant.goal) else {}
    if as_json:
        for verdict in referee.moves(start):
            output.data(
                verdict.to_json() | ({"stops_to_goal": stops.get(verdict.destination or "")} if distance else {})
            )
    elif not quiet:
        from mcref.cli import board
        from mcref.drawing.movelist import grouped_moves
        from mcref.drawing.spans import plain

        if output.on_terminal:
            output.drawn(board.moves(output, referee.variant, situation))
        else:
            for way, names in grouped_moves(referee.network, situation).items():
                group = plain(way.heading(referee.network))
                output.table([name, group, *[str(stops.get(name, ""))] * distance] for name in names)
    if undecided := reports.undecided(situation):
        note(*undecided)
        return Undecidable.exit_status
    return 0
