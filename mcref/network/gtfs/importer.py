"""From a feed's path to the text of a map, with notes on what was merged and left out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mcref.errors import BadFile, McrefError, Problem, UnknownStation
from mcref.files.text import Source, StrPath
from mcref.network.gtfs import limits
from mcref.network.gtfs.draft import Draft, Piece
from mcref.network.gtfs.feed import Progress, bad_feed, open_feed
from mcref.network.gtfs.modes import parse_modes
from mcref.network.gtfs.timetable import read_about, read_timetable
from mcref.network.mapfile import read_map
from mcref.network.model import Network
from mcref.prose import listed

FEWEST_RINGS = 3


class ImportedMap(NamedTuple):
    text: str
    network: Network
    notes: list[str]


def import_gtfs(
    path: StrPath,
    *,
    modes: str | Iterable[str] = "metro",
    rings: int | None = None,
    goal: str | None = None,
    progress: Progress | None = None,
) -> ImportedMap:
    """Reads a GTFS zip or folder. `progress` is told the bytes read of stop_times.txt, and its size."""
    wanted = parse_modes([modes] if isinstance(modes, str) else modes)
    if rings is not None and not FEWEST_RINGS <= rings <= limits.RINGS:
        raise McrefError(f"--rings takes a number from {FEWEST_RINGS} to {limits.RINGS}.", code="usage")
    notes: list[str] = []
    with open_feed(path) as feed:
        about = read_about(feed)
        timetable = read_timetable(feed, wanted, notes, progress)
    draft = Draft(timetable, notes)
    if not draft.pieces:
        cure = "Check that trips.txt and stop_times.txt are whole, and that their ids agree."
        raise bad_feed(f"No {listed(wanted, 'or')} trip in {feed.name} calls at two stations. {cure}")
    piece, goal = (Piece(draft, draft.pieces[0]), None) if goal is None else _piece_with(goal, draft, feed.name)
    piece.choose_zones(rings, goal)
    text = piece.map_text({**about, "goal": goal or ""})
    return ImportedMap(text, _network(text, feed.name), notes + piece.notes)


def _piece_with(goal: str, draft: Draft, name: str) -> tuple[Piece, str]:
    """The largest piece that has this station, and the station's printed name."""
    failures = []
    for members in draft.pieces:
        piece = Piece(draft, members)
        try:
            return piece, _network(piece.map_text({}), name).resolve(goal)
        except UnknownStation as error:
            failures.append(error)
    raise next((error for error in failures if error.suggestions), failures[0])


def _network(text: str, name: str) -> Network:
    problems: list[Problem] = []
    data = read_map(text, problems)
    if data is None or problems:
        raise BadFile(f"The map made from {name}", problems, code="bad-feed")
    return Network(data, Source(name.rstrip("/\\"), text))
