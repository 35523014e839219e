"""The record format: a game as lines of JSON, and back again. docs/records.md describes it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from mcref import limits
from mcref.errors import McrefError, RecordError
from mcref.files.text import Source, StrPath, read_bytes
from mcref.game.engine import Entry, Game
from mcref.game.players import seat_players
from mcref.game.recordfile import Contents, RecordFile, split_contents, torn_note
from mcref.game.referee import OptionValue, split_options
from mcref.game.registry import bind_variant
from mcref.game.verdict import Explanation, Verdict
from mcref.network import Network, bundled_maps, load_map, map_from_source
from mcref.network.route import route_from_pairs
from mcref.prose import quoted

FORMAT = 1
_SIGNATURE = "mcref-record"


def new_game(
    variant: str,
    players: Iterable[str],
    *,
    bots: Iterable[str] | Mapping[str, str] = (),
    seed: int | None = None,
    path: StrPath | None = None,
    map: Network | StrPath | None = None,
    goal: str | None = None,
    houses: Iterable[str] = (),
    **options: OptionValue,
) -> Game:
    """A new game, recorded at `path` if one is given. Bots wait until `let_bots_play` is called."""
    position, files = split_options(variant, options)
    if position:
        raise McrefError(f"{', '.join(position)} describes a position, and a new game has none.", code="usage")
    rules = bind_variant(variant, map, goal, houses, files)
    if rules.goal is None:
        message = f"The map {rules.network.name} names no goal. Choose the winning station with --goal."
        raise McrefError(message, code="no-goal")
    seated, levels = seat_players(rules, players, bots)
    game = Game(rules, seated, levels, int.from_bytes(os.urandom(6)) if seed is None else seed)
    if path is not None:
        save_game(game, path)
    return game


def save_game(game: Game, path: StrPath) -> None:
    """Writes the game to a new file, and records there from now on. An existing file is never overwritten."""
    file = RecordFile.create(os.fspath(path), [_header(game), *map(_entry_line, game.history[1:])])
    game.close()
    game.journal = _Journal(file)


def open_game(path: StrPath, *, write: bool = True) -> Game:
    """The game in a record. With `write`, the record stays locked until the game is closed."""
    name = os.fspath(path)
    if not write:
        return _read_game(name, split_contents(read_bytes(name, limits.RECORD_BYTES)))
    file, contents = RecordFile.open(name)
    try:
        game = _read_game(name, contents)
    except BaseException:
        file.close()
        raise
    game.journal = _Journal(file)
    return game


class _Journal:
    def __init__(self, file: RecordFile) -> None:
        self.file = file
        self.path = file.path

    def write_entry(self, entry: Entry) -> None:
        self.file.append(_entry_line(entry))

    def write_undo(self, calls: int) -> None:
        self.file.append({"undo": calls})

    def close(self) -> None:
        self.file.close()


def _header(game: Game) -> dict[str, Any]:
    setup, network = game.variant.setup, game.network
    return {
        _SIGNATURE: FORMAT,
        "variant": game.variant.name,
        "players": game.players,
        "bots": game.bots,
        "seed": game.seed,
        "goal": setup.goal,
        "houses": sorted(setup.houses),
        "events": game.history[0].events,
        "chances": game.history[0].chances,
        "map": network.name if network.bundled else _copy(network.source),
        "files": {option: _copy(source) for option, source in setup.files.items()},
    }


def _copy(source: Source) -> dict[str, str]:
    return {"name": os.path.basename(source.name), "text": source.text}


def _entry_line(entry: Entry) -> dict[str, Any]:
    verdict = entry.verdict
    line: dict[str, Any] = {"player": entry.player, "call": entry.call, "reason": verdict.reason}
    if verdict.destination is not None:
        line |= {"from": verdict.origin, "to": verdict.destination, "route": verdict.route}
    return line | {"events": entry.events, "chances": entry.chances}


def _read_game(path: str, contents: Contents) -> Game:
    lines = [(number, line) for number, line in enumerate(contents.lines, 1) if line.strip()]
    if not lines or _SIGNATURE not in lines[0][1][:200]:
        cause = "is not an mcref record" if lines else "is empty"
        raise RecordError(f"{path} {cause}. Give a file made by `mcref new` or `mcref play`.")
    with _damage_at(path, lines[0][0]):
        game = _from_header(path, json.loads(lines[0][1]))
    for number, line in lines[1:]:
        with _damage_at(path, number):
            _add_line(game, json.loads(line))
    with _damage_at(path, lines[-1][0]):
        _check_playable(game)
    if contents.torn:
        game.notes.append(torn_note(path, contents))
    return game


@contextmanager
def _damage_at(path: str, line: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = "it is not whole JSON" if isinstance(error, json.JSONDecodeError) else quoted(repr(error), 90)
        cure = "Mend that line" + ("." if line == 1 else ", or delete it and those after it.")
        raise RecordError(f"{path} is damaged at line {line}: {cause}. {cure}") from error


def _field(values: Mapping[str, Any], key: str, kind: type) -> Any:
    if type(values.get(key)) is not kind:
        raise ValueError(f"`{key}` is missing or of the wrong type")
    return values[key]


def _from_header(path: str, header: dict[str, Any]) -> Game:
    version = _field(header, _SIGNATURE, int)
    if version > FORMAT:
        message = f"{path} is in record format {version}, and this mcref reads up to {FORMAT}. Upgrade mcref."
        raise RecordError(message, code="newer-format")
    if version < 1:
        raise ValueError(f"there is no format {version}")
    if not isinstance(header["map"], str):
        network = map_from_source(_source(header["map"]))
    elif header["map"] in bundled_maps():
        network = load_map(header["map"])
    else:
        raise RecordError(f"{path} uses the map {quoted(header['map'])}, which this mcref lacks. Upgrade mcref.")
    files = {option: _source(copy) for option, copy in _field(header, "files", dict).items()}
    houses = _field(header, "houses", list)
    rules = bind_variant(_field(header, "variant", str), network, _field(header, "goal", str), houses, files)
    players, bots = seat_players(rules, _field(header, "players", list), _field(header, "bots", dict))
    setup = _field(header, "events", list), _field(header, "chances", int)
    return Game(rules, players, bots, _field(header, "seed", int), setup)


def _source(copy: Mapping[str, Any]) -> Source:
    return Source(_field(copy, "name", str), _field(copy, "text", str))


def _add_line(game: Game, line: dict[str, Any]) -> None:
    if "undo" in line:
        if not 0 < _field(line, "undo", int) <= game.calls:
            raise ValueError("it undoes calls that were not made")
        del game.history[-line["undo"] :]
        return
    if _field(line, "player", str) not in game.players:
        raise ValueError(f"{line['player']} is not playing")
    explanation = Explanation(_field(line, "reason", str), route_from_pairs(line.get("route", ())))
    verdict = Verdict(True, explanation, line.get("from"), line.get("to"))
    outcome = _field(line, "events", list), _field(line, "chances", int)
    game.history.append(game.replay(game.history[-1], line["player"], _field(line, "call", str), verdict, *outcome))


def _check_playable(game: Game) -> None:
    """Events are applied on trust, so a damaged one may only show in the position that it leads to."""
    view = game.view()
    game.status()
    game.variant.describe(view)
    for piece in game.variant.pieces(view):
        if piece.station not in game.network.stations:
            raise ValueError(f"{piece.station} is not on the map")
    if game.turn not in (*game.players, None):
        raise ValueError(f"{game.turn} is not playing")
