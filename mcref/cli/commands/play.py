from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import note
from mcref.cli.prompt import open_console
from mcref.cli.prompt.match import Match
from mcref.cli.prompt.newgame import latest_game, start_game
from mcref.game.record import open_game


@click.command(cls=VariantCommand)
@click.argument("variant", required=False, shell_complete=options.complete_variant)
@options.seating_options
@options.record_options
@click.option("--best-of", type=click.IntRange(1), metavar="N", help="Play a match, changing seats after each game.")
@options.plain_option
@options.setup_options
def play(resume: str | None, best_of: int | None, plain: bool, **choices: Any) -> None:
    """Play at a prompt. Whatever is not given is asked for.

    \b
    Examples:
      mcref play zonal --players Ann,Bob
      mcref play zonal --players Ann --bot Humph
    """
    options.refuse_setup_with_resume(resume, choices)
    console = open_console(plain)
    game = start_game(console, **choices) if resume is None else open_game(resume or latest_game())
    if game is not None:
        note(*game.notes)
        Match(game, console, plain, best_of).play()
