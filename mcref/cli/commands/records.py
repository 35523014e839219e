"""`new`, `call` and `show`: playing a recorded game from a script."""

from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output, note
from mcref.cli.replies import learn_from, show_whole_reply
from mcref.errors import McrefError
from mcref.game import reports
from mcref.game.autoplay import let_bots_play
from mcref.game.conversation import Conversation
from mcref.game.record import new_game, open_game
from mcref.game.recordformat import blaming_the_record
from mcref.game.verify import disagreements
from mcref.prose import counted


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


_FOR_THE_PROMPT = {
    "draw": "For a picture, use `mcref map draw --game FILE`. To propose a draw, call `offer draw`.",
    **dict.fromkeys(("save", "quit", "exit"), "Every call is saved in the record as it is made."),
}


@click.command()
@click.argument("file", type=options.FILE)
@click.argument("words", nargs=-1, required=True, metavar="CALL", shell_complete=options.complete_station)
@click.option("--as", "player", metavar="PLAYER", help="Who speaks, and whose secrets the reply may show.")
@click.option("--dry-run", is_flag=True, help="Judge the call without making it.")
@options.output_options
def call(file: str, words: tuple[str, ...], player: str | None, dry_run: bool, as_json: bool, quiet: bool) -> int:
    """Make one call in a recorded game. Any computer players then reply.

    CALL is what you would type at the prompt. `help` lists the calls, and the questions, such as `moves`.

    \b
    Example:
      mcref call friday.mcref Leyton --as Ann
    """
    line = " ".join(words)
    with open_game(file, write=not dry_run) as game, blaming_the_record(game):
        note(*game.notes)
        if line.lower() in _FOR_THE_PROMPT and line not in game.network.stations:
            raise McrefError(f"`{line.lower()}` is for the prompt. {_FOR_THE_PROMPT[line.lower()]}", code="usage")
        conversation, output = Conversation(game), Output(as_json, quiet, game.network)
        reply = conversation.say(line, player if player is None else game.player(player), dry_run=dry_run)
        show_whole_reply(output, conversation, reply)
        if not dry_run:
            learn_from(game, reply)
        if reply.warning:
            note(reply.warning)
        return reply.verdict.exit_status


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
    lines = [reports.heading(game), *(reports.log(game, viewer) if log else ()), *reports.position(game, viewer)]
    if log:
        data["log"] = [heard.to_json() for heard in Conversation(game).news(0, viewer)]
    differences = list(disagreements(game)) if verify else []
    if verify:
        data |= {"verified": not differences, "disagreements": [found._asdict() for found in differences]}
        lines += [f"Call {number} does not verify. {reason}" for number, reason in differences]
        lines += [] if differences else [f"Verified: {counted(game.calls, 'call')} judged again, all as recorded."]
    Output(as_json, quiet, game.network).result(data, lines)
    return 1 if differences else 0
