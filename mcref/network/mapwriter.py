"""Writing a map for people to read and correct: a station a line, and runs wrapped like prose."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mcref.files.yamlfile import yaml_scalar
from mcref.network.mapfile import FORMAT
from mcref.network.stations import Line, Station

_WIDTH = 100


def write_map(
    about: Mapping[str, str],
    lines: Iterable[Line],
    stations: Iterable[Station],
    *,
    zones: Sequence[str] = (),
    links: Sequence[Sequence[str]] = (),
    ring: Sequence[str] = (),
) -> str:
    """The text of a map file. `about` holds any of name, title, city, river, goal and credits."""
    out = [f"format: {FORMAT}"]
    out += [f"{key}: {yaml_scalar(value)}" for key, value in about.items() if value and key != "credits"]
    if about.get("credits"):
        folded = textwrap.wrap(about["credits"], _WIDTH - 2, break_long_words=False, break_on_hyphens=False)
        out += ["credits: >-", *(f"  {row}" for row in folded)]
    if zones:
        out.append(f"zones: [{', '.join(map(_zones, zones))}]")
    out += ["", "lines:"]
    for line in lines:
        out += _line(line)
    if links:
        out += ["", "links:", *(row for link in links for row in _flow("  - ", link, "     "))]
    if ring:
        out += ["", *_flow("ring: ", ring, "       ")]
    out += ["", "stations:", *map(_station, stations)]
    return "\n".join(out) + "\n"


def _line(line: Line) -> Iterator[str]:
    yield f"  {yaml_scalar(line.name)}:"
    if line.colour:
        yield f'    colour: "{line.colour}"'
    if line.group:
        yield f"    group: {yaml_scalar(line.group)}"
    for key, names in (("other_names", line.other_names), ("termini", line.termini)):
        if names:
            yield from _flow(f"    {key}: ", names, "      ")
    yield "    runs:"
    for run in line.runs:
        yield from _flow("      - ", run, "         ")


def _station(station: Station) -> str:
    facts = {
        "zones": station.zones and _zones("/".join(station.zones)),
        "main_line": station.main_line and "yes",
        "bank": station.bank and yaml_scalar(station.bank),
        "at": station.position and "[{:.5f}, {:.5f}]".format(*station.position),
        "other_names": station.other_names and f"[{', '.join(map(yaml_scalar, station.other_names))}]",
    }
    return f"  {yaml_scalar(station.name)}: {{{', '.join(f'{k}: {v}' for k, v in facts.items() if v)}}}"


def _zones(text: str) -> str:
    return text if re.fullmatch("0|[1-9][0-9]*", text) else yaml_scalar(text)


def _flow(opening: str, names: Sequence[str], indent: str) -> list[str]:
    rows = [f"{opening}[{yaml_scalar(names[0])}"]
    for name in map(yaml_scalar, names[1:]):
        if len(rows[-1]) + len(name) + 3 > _WIDTH:
            rows[-1] += ","
            rows.append(indent + name)
        else:
            rows[-1] += f", {name}"
    rows[-1] += "]"
    return rows
