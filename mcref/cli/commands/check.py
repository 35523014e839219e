from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output
from mcref.errors import UnknownStation
from mcref.game.calls import MoveCall, joins_two_names, parse_move
from mcref.game.referee import Referee
from mcref.network import Network

_MOST_WORDS = 20  # in a name without quotes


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
@options.game_option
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
    """Judge one move, or with one name an opening. With --game, one name is the next move of that game.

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
    call = _call(referee.network, stations)
    verdict = referee.check(call.origin or referee.origin, call.destination, (*call.via, *via))
    if not quiet:
        output.result(verdict.to_json(), [str(verdict)])
    if output.on_terminal if strip is None else strip:
        from mcref.cli import board

        output.drawn(board.strip(output, referee.variant, verdict))
    return verdict.exit_status


def _call(network: Network, words: tuple[str, ...]) -> MoveCall:
    """Names need no quotes where the words can be read only one way."""
    if any(not word.strip() for word in words):
        raise UnknownStation("A station's name is missing: an argument is empty.", "")
    if len(words) == 2 and all(word in network.stations or network.names.is_whole_name(word) for word in words):
        return MoveCall(words[0], words[1])
    text = " ".join(words)
    if len(words) == 1 or (len(words) > 2 and joins_two_names(network, text)):
        return parse_move(network, text)
    names = network.names
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), _MOST_WORDS))]
    possible = [pair for pair in cuts if all(map(names.candidates, pair))]
    exact = [pair for pair in possible if all(map(names.is_whole_name, pair))]
    if names.is_whole_name(text) and not exact:
        return MoveCall(None, text)
    if len(words) == 2:
        return MoveCall(*cuts[0])
    if len(exact) == len(possible) == 1 and not names.is_whole_name(text):
        return MoveCall(*exact[0])
    raise click.UsageError('Give one or two stations, with quotes round a name such as "West Acton".')
