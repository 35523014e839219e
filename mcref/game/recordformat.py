"""The record format: a game as lines of JSON, and back again. docs/records.md describes it."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from mcref.errors import McrefError, RecordError
from mcref.files.text import Source
from mcref.game.engine import Entry, Game
from mcref.game.players import seat_players
from mcref.game.recordfile import Contents
from mcref.game.registry import bind_variant
from mcref.game.variant import AnyVariant, Event
from mcref.game.verdict import Explanation, Verdict
from mcref.game.verify import disagreements
from mcref.network import Network, bundled_maps, load_map, map_from_source
from mcref.network.route import route_from_pairs
from mcref.prose import quoted

FORMAT = 1
_PIECES_A_LINE = 50
_SIGNATURE = "mcref-record"


class _Damage(Exception):
    """What is wrong with a line, in words."""


def header_line(game: Game) -> dict[str, Any]:
    setup, network = game.variant.setup, game.network
    return {
        _SIGNATURE: FORMAT,
        "variant": game.variant.name,
        "players": game.players,
        "bots": game.seated_bots,
        "seed": game.seed,
        "goal": setup.goal,
        "houses": sorted(setup.houses),
        "events": game.history[0].events,
        "chances": game.history[0].chances,
        "map": network.name if network.bundled and not network.is_by_diagram else _map_copy(network),
        "files": {option: _copy(source) for option, source in setup.files.items()},
    }


def _map_copy(network: Network) -> dict[str, Any]:
    """A diagram fits only the map that it was made for, so the two are kept together."""
    with suppress(McrefError):
        if network.diagram and (source := network.diagram_source()):
            return _copy(network.source) | {"diagram": _copy(source)}
    return _copy(network.source)


def _copy(source: Source) -> dict[str, Any]:
    return {"name": os.path.basename(source.name), "text": source.text}


def entry_line(entry: Entry) -> dict[str, Any]:
    verdict = entry.verdict
    line: dict[str, Any] = {"player": entry.player, "call": entry.call, "reason": verdict.reason}
    if verdict.destination is not None:
        line |= {"from": verdict.origin, "to": verdict.destination, "route": verdict.route}
    if verdict.wins:
        line["wins"] = True
    return line | {"events": entry.events, "chances": entry.chances}


def undo_line(calls: int) -> dict[str, Any]:
    return {"undo": calls}


def read_game(path: str, contents: Contents) -> Game:
    lines = _numbered_lines(contents.text)
    number, header = next(lines, (0, ""))
    if f'"{_SIGNATURE}"' not in header:
        cause = "is not an mcref record" if header or contents.torn else "is empty"
        raise RecordError(f"{path} {cause}. Give a file made by `mcref new` or `mcref play`.")
    with _damage_at(path, number, "Mend that line, or go back to a copy."):
        game = _from_header(path, _object(header))
        _check_last_entry(game)
        _check_pieces(game)
    game.read_from, previous, unchecked = [(path, number)], header, 0
    for number, line in lines:
        with _damage_at(path, number):
            _add_line(game, _object(line), is_repeat=line == previous)
            # Pieces may pile up, and looking at all of them after every line would not be linear.
            unchecked = unchecked - 1 if unchecked else _check_pieces(game) // _PIECES_A_LINE
        game.read_from.append((path, number))
        del game.read_from[game.calls + 1 :]
        previous = line
    with _damage_at(path, number):
        _check_pieces(game)
        _check_showable(game)
    if contents.torn:
        torn_line = contents.text.count("\n") + 1
        game.notes.append(
            f"{path} ends in the middle of line {torn_line}, as if a write was cut short. It opens at the "
            f"last whole call, without {quoted(contents.torn)}."
        )
    return game


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Blank ones are counted, but take no memory."""
    number, counted_to = 1, 0
    for found in re.finditer(r"\S.*", text):
        number, counted_to = number + text.count("\n", counted_to, found.start()), found.start()
        yield number, found[0]


@contextmanager
def blaming_the_record(game: Game) -> Iterator[None]:
    """Opening judges nothing, so an edited line may show only as a crash in play. This names the line instead."""
    try:
        yield
    except (McrefError, OSError):
        raise
    except Exception as error:
        found = next(disagreements(game), None)
        if found is None or found.number >= len(game.read_from):
            raise
        with _damage_at(*game.read_from[found.number]):
            raise _Damage(f"it is not what the referee would have written. {found.reason.rstrip('.')}") from error


@contextmanager
def _damage_at(path: str, line: int, cure: str = "Mend that line, or delete it and those after it.") -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except McrefError as error:
        raise RecordError(f"{path}, line {line}, cannot be used. {error.message}") from error
    except Exception as error:
        # A variant applies events on trust, so a damaged one can make it fail in any way.
        detail = str(error) if isinstance(error, ValueError) else repr(error)
        cause = str(error) if isinstance(error, _Damage) else f"it does not fit the game ({detail[:90]})"
        raise RecordError(f"{path} is damaged at line {line}: {cause}. {cure}") from error


def _object(line: str) -> dict[str, Any]:
    try:
        values = json.loads(line)
    except (ValueError, RecursionError):
        raise _Damage("it is not whole JSON") from None
    if not isinstance(values, dict):
        raise _Damage("it is not a JSON object")
    return values


def _field(values: Mapping[str, Any], key: str, *kinds: type) -> Any:
    if type(values.get(key)) not in kinds:
        raise _Damage(f"`{key}` is missing or of the wrong type")
    return values.get(key)


def _from_header(path: str, header: dict[str, Any]) -> Game:
    version = _field(header, _SIGNATURE, int)
    if version > FORMAT:
        message = f"{path} is in record format {version}, and this mcref reads up to {FORMAT}. Upgrade mcref."
        raise RecordError(message, code="newer-format")
    if version < 1:
        raise _Damage(f"there is no format {version}")
    network = _network(path, _field(header, "map", str, dict))
    files = {option: _source(copy) for option, copy in _field(header, "files", dict).items()}
    houses = _field(header, "houses", list)
    rules = bind_variant(_field(header, "variant", str), network, _field(header, "goal", str), houses, files)
    players, bots = seat_players(rules, _field(header, "players", list), _field(header, "bots", dict))
    return Game(rules, players, bots, _field(header, "seed", int), _outcome(rules, header))


def _outcome(variant: AnyVariant, line: dict[str, Any]) -> tuple[list[Event], int]:
    return list(map(variant.restore, _field(line, "events", list))), _field(line, "chances", int)


def _network(path: str, recorded: str | dict[str, Any]) -> Network:
    if isinstance(recorded, dict):
        diagram = _source(recorded["diagram"]) if "diagram" in recorded else None
        return map_from_source(_source(recorded), diagram=lambda: diagram)
    if recorded not in bundled_maps():
        raise RecordError(f"{path} uses the map {quoted(recorded)}, which this mcref lacks. Upgrade mcref.")
    return load_map(recorded)


def _source(copy: Mapping[str, Any]) -> Source:
    return Source(_field(copy, "name", str), _field(copy, "text", str))


def _add_line(game: Game, line: dict[str, Any], is_repeat: bool) -> None:
    if "undo" in line:
        if not 0 < _field(line, "undo", int) <= game.calls:
            raise _Damage("it undoes calls that were not made")
        del game.history[-line["undo"] :]
        return
    player = _field(line, "player", str)
    if player not in game.players:
        raise _Damage(f"{quoted(player)} is not playing")
    if game.outcome:
        raise _Damage("the game was over before it")
    if is_repeat and game.judge(line["call"], player)[2].verdict.rule == "out-of-turn":
        raise _Damage("it repeats the line before")
    current = game.network.current_name
    route = route_from_pairs((current(station), by) for station, by in line.get("route", ()))
    explanation = Explanation(_field(line, "reason", str), route)
    origin, destination = (_field(line, end, str, type(None)) and current(line[end]) for end in ("from", "to"))
    verdict = Verdict(True, explanation, origin, destination, line.get("wins") is True)
    outcome = _outcome(game.variant, line)
    game.history.append(game.replay(game.history[-1], player, _field(line, "call", str), verdict, *outcome))
    _check_last_entry(game)


def _check_last_entry(game: Game) -> None:
    """A damaged event may show only in the position that it leads to, and `undo` can return to any of those."""
    for player in (game.turn, game.winner, *game.history[-1].table.agreed):
        if player is not None and player not in game.players:
            raise _Damage(f"{quoted(player)} is not playing")
    list(game.news(game.calls))


def _check_pieces(game: Game) -> int:
    """How many there are."""
    pieces = game.variant.pieces(game.view())
    for piece in pieces:
        if piece.station not in game.network.stations:
            raise _Damage(f"{quoted(piece.station)} is not on the map")
    return len(pieces)


def _check_showable(game: Game) -> None:
    game.status()
    for viewer in (None, *game.players):
        game.variant.describe(game.view(viewer))
