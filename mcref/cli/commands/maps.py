"""`map list`, `map check`, `map layout` and `map import`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from mcref import limits
from mcref.cli import options
from mcref.cli.groups import LazyGroup
from mcref.cli.output import Output, note
from mcref.errors import BadFile, McrefError
from mcref.files.atomic import write_text
from mcref.files.text import Source, decode, too_large
from mcref.network import bundled_maps, load_map
from mcref.network.library import diagram_path, diagram_source, map_source
from mcref.prose import counted

SUBCOMMANDS = {
    "list": "mcref.cli.commands.maps:list_maps",
    "check": "mcref.cli.commands.maps:check_map_file",
    "draw": "mcref.cli.commands.map_draw:draw",
    "view": "mcref.cli.commands.map_view:view",
    "layout": "mcref.cli.commands.maps:lay_out_map",
    "import": "mcref.cli.commands.maps:import_feed",
}


@click.group(cls=LazyGroup, references=SUBCOMMANDS, no_args_is_help=False)
def map() -> None:
    """List, check, draw, view, lay out and import maps.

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
    for network in (load_map(name) for name in bundled_maps()):
        stations, lines = len(network.stations), len(network.lines)
        about = {key: getattr(network, key) for key in ("name", "title", "goal", "credits")}
        text = [f"{network.name}: {stations} stations, {lines} lines", f"  {network.title}"]
        Output(as_json, quiet).result({**about, "stations": stations, "lines": lines}, text)


@click.command("check")
@click.argument("file", type=options.FILE)
@options.output_options
def check_map_file(file: str, as_json: bool, quiet: bool) -> int:
    """List every problem in a map and its diagram, each with its line. Exits 2 if there is one.

    FILE may also be a bundled map, or - for standard input.

    \b
    Example:
      mcref map check london
    """
    from mcref.files.yamlfile import cut_by_comments
    from mcref.network.mapcheck import check_map

    stations, lines, problems = check_map(source := _piped_map() if file == "-" else map_source(file))
    note(*(f"{file}, {doubt}" for doubt in cut_by_comments(source.text)))
    faulty, code = file, "bad-map"
    if not problems and file != "-" and (diagram := diagram_source(file)):
        from mcref.drawing.layout.faults import check_diagram

        faulty, code, problems = diagram.name, "bad-diagram", check_diagram(load_map(file), diagram)
    data = {"stations": stations, "lines": lines, "problems": [it._asdict() | {"file": faulty} for it in problems]}
    if problems:
        data = BadFile(faulty, problems, code=code).to_json() | data
    found = counted(len(problems), "problem") if problems else "no problems"
    summary = f"{file}: {counted(stations, 'station')}, {counted(lines, 'line')}, {found}."
    Output(as_json, quiet).result(data, [*(f"{faulty}, {problem}" for problem in problems), summary])
    return BadFile.exit_status if problems else 0


def _piped_map() -> Source:
    data = sys.stdin.buffer.read(limits.YAML_BYTES + 1)
    if len(data) > limits.YAML_BYTES:
        raise too_large("The map on standard input", limits.YAML_BYTES)
    return Source("-", decode(data))


@click.command("layout")
@click.argument("file", required=False, type=options.FILE, metavar="[MAP]")
@options.map_option
@click.option("--output", "-o", metavar="FILE|-", type=options.FILE, help="Write the diagram here instead.")
@click.option("--force", is_flag=True, help="Replace the file, with any corrections made in it.")
@options.output_options
def lay_out_map(file: str | None, map: str | None, output: str | None, force: bool, as_json: bool, quiet: bool) -> None:
    """Compute a map's diagram, and store it beside the map as NAME.diagram.yaml.

    The diagram is text that you can correct. `map draw`, `map view` and `play` use it from then on.

    \b
    Example:
      mcref map layout city.yaml
    """
    from mcref.drawing.layout.octilinear import lay_out
    from mcref.network.diagramfile import write_diagram

    if file and map:
        raise click.UsageError("Give the map once.")
    if output == "-" and as_json:
        raise click.UsageError("The diagram and the JSON cannot share standard output. Give -o a file.")
    network = load_map(named := file or map or "london")
    beside = diagram_path(named)
    output = output or (os.path.basename(beside) if network.bundled else beside)
    if not network.bundled and os.path.realpath(output) == os.path.realpath(named):
        raise McrefError(f"Writing {output} would destroy the map. Give -o another file.", code="usage")
    if os.path.isfile(output) and os.path.getsize(output) and not force:
        raise McrefError(f"{output} exists, and may hold corrections. Add --force to replace it.", code="file-exists")
    with _progress_bar(f"Laying out {network.name}", quiet) as progress:
        text = write_diagram(lay_out(network, progress))
    if output == "-":
        sys.stdout.buffer.write(text.encode())
        return
    write_text(output, text)
    said = [f"Laid out {network.name}, {counted(len(network.stations), 'station')}, in {output}."]
    if os.path.realpath(output) != os.path.realpath(beside):
        said.append("To use it, keep it as NAME.diagram.yaml beside a map file called NAME.yaml.")
    Output(as_json, quiet).result({"file": output, "map": network.name, "stations": len(network.stations)}, said)


@click.command("import")
@click.argument("feed", type=options.FILE)
@click.option("--output", "-o", metavar="FILE", type=options.FILE, help="Write the map here, not to standard output.")
@click.option(
    "--modes", metavar="A,B", multiple=True, help="Any of metro, tram, rail, funicular and cableway.  [default: metro]"
)
@click.option("--rings", metavar="N", type=int, help="Make N zones around the centre, if the feed has none to play in.")
@click.option("--goal", metavar="STATION", help="The station that wins.")
@options.json_option
@click.option("--quiet", "-q", is_flag=True, help="Do not say what was merged and left out.")
def import_feed(
    feed: str,
    output: str | None,
    modes: tuple[str, ...],
    rings: int | None,
    goal: str | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Make a map from a GTFS feed, given as a zip or a folder.

    \b
    Example:
      mcref map import feed.zip --rings 6 -o city.yaml
    """
    from mcref.network.gtfs import import_gtfs

    output = None if output == "-" else output
    if output is not None and _is_part_of(feed, output):
        raise McrefError(f"Writing {output} would destroy the feed. Give -o another file.", code="usage")
    with _progress_bar("Reading stop_times.txt", quiet) as progress:
        text, network, notes = import_gtfs(feed, modes=modes or "metro", rings=rings, goal=goal, progress=progress)
    if output is not None:
        write_text(output, text)
    elif not as_json:
        # A map file is UTF-8 whatever the terminal's encoding is.
        sys.stdout.buffer.write(text.encode())
    counts = {"stations": len(network.stations), "lines": len(network.lines)}
    written = {"map": text} if output is None else {"file": output}
    Output(as_json).data({**counts, "zones": network.zones, "goal": network.goal, "notes": notes, **written})
    if not quiet:
        size = f"{counted(counts['stations'], 'station')} and {counted(counts['lines'], 'line')}"
        aim = f"The goal is {network.goal}." if network.goal else "It has no goal, so a game on it needs --goal."
        note(*notes, f"{'The map' if output is None else output} has {size}. {aim}")


def _is_part_of(feed: str, output: str) -> bool:
    source, target = os.path.realpath(feed), os.path.realpath(output)
    is_table = os.path.isfile(target) and target.lower().endswith((".txt", ".csv"))
    return source == target or (is_table and target.startswith(source + os.sep))


@contextmanager
def _progress_bar(title: str, quiet: bool) -> Iterator[Callable[[int, int], None] | None]:
    if quiet or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(title), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
