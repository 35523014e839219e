import sys
from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output, note
from mcref.cli.picturefile import DEFAULT_PICTURE, is_someone_elses, save_picture, would_be_lost
from mcref.drawing.layout import diagram_fault
from mcref.drawing.scene import Scene, game_scene
from mcref.game.engine import Game
from mcref.game.record import open_game
from mcref.game.referee import Referee
from mcref.game.registry import variant_class, working_variants
from mcref.game.variant import Situation
from mcref.network import load_map
from mcref.prose import counted


class DrawCommand(VariantCommand):
    """Takes the options of the variant that follows --moves."""

    def _first_argument(self, args: list[str]) -> str | None:
        words = [part for word in args for part in (word.split("=", 1) if word.startswith("--moves=") else [word])]
        return words[words.index("--moves") + 1] if "--moves" in words[:-1] else None


@click.command(cls=DrawCommand, takes_position=True)
@click.option("--output", "-o", "file", type=options.FILE, metavar="FILE|-", help="Where to write the picture.")
@click.option("--game", "record", type=options.FILE, metavar="FILE", help="Add a game's pieces and last route.")
@click.option(
    "--moves",
    nargs=2,
    metavar="VARIANT FROM",
    shell_complete=options.complete_variant_and_station,
    help="Mark where one may go from a station.",
)
@options.paper_option
@click.option("--geographic", is_flag=True, help="Draw from the map's positions, and not its diagram.")
@options.force_option
@options.setup_options
@options.output_options
def draw(
    file: str | None,
    record: str | None,
    moves: tuple[str, str] | None,
    paper: str | None,
    geographic: bool,
    force: bool,
    map: str | None,
    goal: str | None,
    as_json: bool,
    quiet: bool,
    **position: Any,
) -> None:
    """Draw the whole network as SVG, or as a PDF to print.

    Without -o it goes to a pipe if there is one, and otherwise to board.svg. A PDF is tiled over as few sheets as
    keep the names readable.

    \b
    Examples:
      mcref map draw -o board.svg
      mcref map draw -o board.pdf --paper A4
      mcref map draw --moves zonal Leyton -o leyton.svg
    """
    output = Output(as_json, quiet)
    position = {name: value for name, value in position.items() if value}
    if record is not None and (
        given := [name for name, value in {"map": map, "goal": goal, **position}.items() if value]
    ):
        raise click.UsageError(f"A game has its own map, goal and position, so --game takes no {_flag(given[0])}.")
    if position and not moves:
        raise click.UsageError(f"{_flag(next(iter(position)))} describes a position, so it needs --moves VARIANT FROM.")
    if file == "-" and as_json:
        raise click.UsageError("The picture and the JSON cannot share standard output. Give -o a file.")
    if paper and not (file := file or "board.pdf").lower().endswith(".pdf"):
        raise click.UsageError("--paper is for a PDF, so give -o a name that ends in .pdf.")
    if not file:
        file = DEFAULT_PICTURE if output.on_terminal or as_json or quiet else "-"
    if file != "-" and not force and is_someone_elses(file):
        raise would_be_lost(file, "Give -o another name, or add --force to replace it.")

    game = None if record is None else open_game(record, write=False)
    if game:
        note(*game.notes)
        scene = game_scene(game)
    else:
        network = load_map(map or (variant_class(moves[0]).default_map if moves else "london"))
        scene = Scene(network, network.resolve(goal) if goal else network.goal)
    if moves:
        scene = _with_moves(scene, game, *moves, position)

    if not geographic:
        note(*diagram_fault(scene.network))
    if file == "-":
        from mcref.drawing.picture import draw_picture

        sys.stdout.buffer.write(draw_picture(scene, geographic).encode())
        return
    sheets = save_picture(scene, file, paper, geographic)
    network = scene.network
    about = {"file": file, "map": network.name, "stations": len(network.stations), "lines": len(network.lines)}
    drawn = f"Drew {network.name}, {counted(len(network.stations), 'station')}, in {file}"
    if file.lower().endswith(".pdf"):
        about, drawn = about | {"sheets": sheets}, f"{drawn}, on {counted(sheets, 'sheet')} of {paper or 'A4'}"
    output.result(about, [f"{drawn}."])
    if "sheets" in about and not (map or game or moves):
        others = (variant for variant in working_variants() if variant.default_map != network.name)
        output.say(*(f"For {variant.name}, add --map {variant.default_map}." for variant in others))


def _with_moves(scene: Scene, game: Game | None, variant: str, start: str, position: dict[str, Any]) -> Scene:
    """In a game, its own position judges the moves."""
    rules, origin = variant_class(variant), scene.network.resolve(start)
    name = rules.name
    if game and game.variant.name != name:
        raise click.UsageError(f"That game is {game.variant.name}, so give --moves {game.variant.name}.")
    if game:
        generator = game.variant.situation(game.view()).generator
    else:
        generator = Referee(name, scene.network, goal=scene.goal, **position).generator
    given = [
        f"{_flag(option)} {value}"
        for option, values in position.items()
        if isinstance(values, tuple)
        for value in values
    ]
    caption = f"{rules.printed_name()}: moves from {origin}{', with ' if given else ''}{'; '.join(given)}."
    return scene._replace(captions=[*scene.captions, caption]).with_moves(Situation(generator, origin))


def _flag(parameter: str) -> str:
    return "--house" if parameter == "houses" else "--" + parameter.replace("_", "-")
