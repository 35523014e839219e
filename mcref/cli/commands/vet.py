from typing import Any

import click

from mcref.chancery.language.setting import NotUnderstood
from mcref.chancery.scripted import vet_rule
from mcref.cli import options
from mcref.cli.groups import variant_params
from mcref.cli.output import Output, note
from mcref.game.referee import recorded_game
from mcref.game.registry import bind_variant, split_options
from mcref.variants.chancery import Chancery

_EXIT_STATUS = {False: 0, True: 1, None: 3}


@click.command(params=list(variant_params(Chancery, with_position=True)))
@click.argument("words", nargs=-1, required=True, metavar="RULE")
@click.option("--move", metavar='"A to B"', help="The move that the rule vetoes.")
@click.option("--opening", is_flag=True, help="Test the rule as the opening variant.")
@options.game_option
@options.setup_options
@options.output_options
def vet(
    words: tuple[str, ...],
    move: str | None,
    opening: bool,
    game: str | None,
    map: str | None,
    goal: str | None,
    houses: tuple[str, ...],
    as_json: bool,
    quiet: bool,
    **position: Any,
) -> int:
    """Say whether a Chancery Lane rule is understood, and fair.

    Here --pawn lists every player, the mover first. Exit status: 0 sound, 1 dubious, 3 neither.

    \b
    Example:
      mcref vet "at most five stops" --opening --pawn Morden --pawn Epping
    """
    if move is not None and opening:
        raise click.UsageError("A rule is either a veto (--move) or the variant (--opening).")
    if len(position["pawn"]) > Chancery.max_players:
        raise click.UsageError(f"Give at most {Chancery.max_players} pawns, one for each player.")
    recorded = None if game is None else recorded_game(Chancery.name, game, any([map, goal, houses]))
    setup = (recorded.variant if recorded else bind_variant(Chancery.name, map, goal, houses)).setup
    output = Output(as_json, quiet, setup.network)
    given = split_options(Chancery.name, position)[0]
    try:
        report, notes = vet_rule(
            setup, " ".join(words), given, move, opening=opening, state=recorded.view() if recorded else None
        )
    except NotUnderstood as error:
        output.result({**error.to_json(), "reading": None, "deadlock": None}, [error.message])
        return error.exit_status
    if not quiet:
        note(*notes)
        if as_json:
            output.data({**report.to_json(), "assumptions": notes})
        else:
            output.say(*report.said_back(), *report.findings())
    return _EXIT_STATUS[report.dubious]
