from __future__ import annotations

from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output
from mcref.game.calls import MoveCall, parse_move
from mcref.game.referee import Referee


@click.command(cls=VariantCommand, takes_position=True)
@options.variant_argument
@click.argument("stations", nargs=-1, metavar="[FROM] TO", shell_complete=options.complete_station)
@click.option(
    "--via",
    multiple=True,
    metavar="STATION",
    shell_complete=options.complete_station,
    help="A station on the way.",
)
@click.option("--batch", type=options.FILE, metavar="FILE|-", help="Check one call a line.")
@click.option(
    "--strip/--no-strip", default=None, help="Draw the route as a strip map. The default is to do so on a terminal."
)
@options.setup_options
@options.output_options
def check(
    variant: str,
    stations: tuple[str, ...],
    via: tuple[str, ...],
    batch: str | None,
    strip: bool | None,
    as_json: bool,
    quiet: bool,
    **position: Any,
) -> int:
    """Judge one move, or with one name an opening.

    \b
    Examples:
      mcref check zonal Leyton "West Acton"
      mcref check zonal Leyton --json
    """
    if batch is not None and (stations or via):
        raise click.UsageError("--batch takes its stations from the file, and none from the command line.")
    if batch is not None and strip:
        raise click.UsageError("--strip draws one move, so it cannot go with --batch.")
    if batch is None and not stations:
        raise click.UsageError("Name the station moved to, after the one moved from.")
    referee = Referee(variant, **position)
    output = Output(as_json, quiet, referee.network)
    if batch is not None:
        from mcref.cli.batch import check_batch

        return check_batch(referee, batch, output)
    call = _call(referee, stations)
    verdict = referee.check(call.origin, call.destination, (*call.via, *via))
    if not quiet:
        output.result(verdict.to_json(), [str(verdict)])
    if output.on_terminal if strip is None else strip:
        from mcref.cli.board import show_strip

        show_strip(output, referee.variant, verdict, always=True)
    return verdict.exit_status


def _call(referee: Referee, words: tuple[str, ...]) -> MoveCall:
    if len(words) == 2:
        return MoveCall(words[0], words[1])
    if len(words) > 2 and "to" not in words:
        raise click.UsageError('Give one or two stations, with quotes round a name such as "West Acton".')
    return parse_move(referee.network, " ".join(words))
