import click

from mcref.cli import options
from mcref.cli.output import Output, note
from mcref.cli.replies import show_review
from mcref.game.record import open_game
from mcref.game.recordformat import blaming_the_record
from mcref.game.review import reviewer_of


@click.command()
@click.argument("file", type=options.FILE)
@options.output_options
def review(file: str, as_json: bool, quiet: bool) -> None:
    """Say where a recorded game was won and lost.

    It is exact for a game that can be solved, and otherwise asks the computer. A game with secrets must be over.

    \b
    Example:
      mcref review friday.mcref
    """
    game = open_game(file, write=False)
    note(*game.notes)
    with blaming_the_record(game):
        show_review(Output(as_json, quiet, game.network), reviewer_of(game))
