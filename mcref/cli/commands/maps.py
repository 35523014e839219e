from __future__ import annotations

import sys

import click

from mcref import limits
from mcref.cli import options
from mcref.cli.groups import LazyGroup
from mcref.cli.output import Output
from mcref.errors import BadFile
from mcref.files.text import Source, decode, too_large
from mcref.network import bundled_maps, load_map
from mcref.network.library import map_source
from mcref.prose import counted

SUBCOMMANDS = {
    "list": "mcref.cli.commands.maps:list_maps",
    "check": "mcref.cli.commands.maps:check_map_file",
    "draw": "mcref.cli.commands.map_draw:draw",
    "import": "mcref.cli.commands.map_import:import_feed",
}


@click.group("map", cls=LazyGroup, references=SUBCOMMANDS, no_args_is_help=False)
def maps() -> None:
    """List, check, draw and import maps.

    \b
    Example:
      mcref map list
    """


@click.command("list")
@options.output_options
def list_maps(as_json: bool, quiet: bool) -> None:
    """List the bundled maps.

    \b
    Example:
      mcref map list
    """
    for network in map(load_map, bundled_maps()):
        stations, lines = len(network.stations), len(network.lines)
        about = {key: getattr(network, key) for key in ("name", "title", "goal", "credits")}
        text = [f"{network.name}: {stations} stations, {lines} lines", f"  {network.title}"]
        Output(as_json, quiet).result({**about, "stations": stations, "lines": lines}, text)


@click.command("check")
@click.argument("file", type=options.FILE)
@options.output_options
def check_map_file(file: str, as_json: bool, quiet: bool) -> int:
    """List every problem in a map, each with its line. Exits 2 if there is one.

    FILE may also be a bundled map, or - for standard input.

    \b
    Example:
      mcref map check london
    """
    from mcref.network.mapcheck import check_map

    stations, lines, problems = check_map(_piped_map() if file == "-" else map_source(file))
    data = {"stations": stations, "lines": lines, "problems": [problem._asdict() for problem in problems]}
    if problems:
        data |= BadFile(file, problems, code="bad-map").to_json()
    found = counted(len(problems), "problem") if problems else "no problems"
    summary = f"{file}: {counted(stations, 'station')}, {counted(lines, 'line')}, {found}."
    Output(as_json, quiet).result(data, [*(f"{file}, {problem}" for problem in problems), summary])
    return BadFile.exit_status if problems else 0


def _piped_map() -> Source:
    data = sys.stdin.buffer.read(limits.YAML_BYTES + 1)
    if len(data) > limits.YAML_BYTES:
        raise too_large("The map on standard input", limits.YAML_BYTES)
    return Source("-", decode(data))
