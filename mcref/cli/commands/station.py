from __future__ import annotations

import click

from mcref.cli import options
from mcref.cli.output import Output
from mcref.network import Network, load_map
from mcref.prose import listed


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
    Output(as_json, quiet, network).result(data, station_lines(network, found.name))


def station_lines(network: Network, name: str) -> list[str]:
    found = network.stations[name]
    marks = [f"zone {'/'.join(found.zones)}"] if found.zones else []
    marks += ["main-line"] * found.main_line + ["interchange"] * found.interchange + ["terminus"] * found.terminus
    marks += [f"{found.bank} bank"] if found.bank else []
    lines = [f"{name}: {', '.join(marks)}" if marks else name]
    for line in found.lines:
        lines.append(f"  {network.lines[line].label} to {listed(sorted(network.track[name][line]), 'or')}")
    lines += [f"  Link to {partner}" for partner in found.links]
    return lines + ([f"  Also called {listed(found.other_names, 'or')}"] if found.other_names else [])
