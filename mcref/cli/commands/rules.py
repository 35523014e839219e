from __future__ import annotations

from typing import Any

import click

from mcref.cli import options, reports
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output
from mcref.game.referee import Referee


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
