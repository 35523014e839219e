"""`rules` and `station`: looking things up."""

from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output
from mcref.game import reports
from mcref.game.referee import Referee
from mcref.network import load_map


@click.command(cls=VariantCommand)
@options.variant_argument
@options.setup_options
@options.output_options
def rules(variant: str, as_json: bool, quiet: bool, **setup: Any) -> None:
    """Print a variant's rules, as refereed.

    \b
    Example:
      mcref rules zonal
    """
    bound = Referee(variant, **setup).variant
    data = {
        "variant": bound.name,
        "rules": bound.rules_text(),
        "house_rules": dict(bound.house_rules),
        "calls": [{"usage": call.usage, "help": call.help} for call in bound.calls],
    }
    Output(as_json, quiet, bound.network).result(data, reports.rules(bound))


@click.command()
@click.argument("name", nargs=-1, required=True, shell_complete=options.complete_station)
@options.map_option
@options.output_options
def station(name: tuple[str, ...], map: str | None, as_json: bool, quiet: bool) -> None:
    """Show what the map says of a station.

    \b
    Example:
      mcref station "kings x"
    """
    network = load_map("london" if map is None else map)
    found = network.station(" ".join(name))
    data = found._asdict() | {"interchange": found.interchange, "adjacent": network.adjacent(found.name)}
    Output(as_json, quiet, network).result(data, reports.station(network, found.name))
