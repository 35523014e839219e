"""The prompt's own commands. Registering one here also puts it in `help` and in completion."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple, Protocol

from mcref.cli import reports
from mcref.cli.commands.station import station_lines
from mcref.cli.output import Output
from mcref.cli.repl.console import Console
from mcref.cli.spoken import UNDO_CONFIRMED, hint_lines
from mcref.errors import IncompleteCall
from mcref.game.calls import parse_move
from mcref.game.engine import Game
from mcref.game.record import save_game
from mcref.game.table import TABLE_CALLS


class Seat(Protocol):
    """What a command may use of the game at the prompt."""

    game: Game
    console: Console
    output: Output
    viewer: str | None  # whose secrets may be on the screen
    leaving: bool


Action = Callable[[Seat, str], None]


class Command(NamedTuple):
    usage: str
    help: str
    action: Action

    @property
    def takes_station(self) -> bool:
        return "STATION" in self.usage


COMMANDS: dict[str, Command] = {}
SYNONYMS = {"?": "help", "exit": "quit"}


def command(usage: str, help: str) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        COMMANDS[usage.split()[0]] = Command(usage, help, action)
        return action

    return register


@command("help", "This list.")
def _help(seat: Seat, rest: str) -> None:
    def rows(entries: list[tuple[str, str]]) -> list[str]:
        return [f"  {usage:<22} {text}" if len(usage) < 23 else f"  {usage}\n{'':25}{text}" for usage, text in entries]

    calls = [*seat.game.variant.calls, *TABLE_CALLS.values()]
    seat.output.say("Calls", *rows([(call.usage, call.help) for call in calls]))
    seat.output.say("Commands", *rows([(entry.usage, entry.help) for entry in COMMANDS.values()]))
    seat.output.say("Tab completes. `NAME: CALL` says who speaks. Ctrl-C clears the line.")


@command("rules", "The rules of this game.")
def _rules(seat: Seat, rest: str) -> None:
    variant = seat.game.variant
    seat.output.say(*reports.rules(variant), *variant.rules_in_force(seat.game.view(seat.viewer)))


@command("moves", "Every station that may be called now.")
def _moves(seat: Seat, rest: str) -> None:
    generator, origin = seat.game.variant.situation(seat.game.view(seat.viewer))
    seat.output.say(", ".join(sorted(generator.destinations(origin))) or "There is no move.")


@command("why STATION", "The verdict on a move, without playing it.")
def _why(seat: Seat, rest: str) -> None:
    generator, origin = seat.game.variant.situation(seat.game.view(seat.viewer))
    call = parse_move(seat.game.network, _station_given("why", rest.removeprefix("not ").rstrip("?")))
    seat.output.say(str(generator.check(call.origin or origin, call.destination, call.via)))


@command("hint", "What the computer would call, and why.")
def _hint(seat: Seat, rest: str) -> None:
    seat.output.say(*hint_lines(seat.game))


@command("station STATION", "What the map says of a station.")
def _station(seat: Seat, rest: str) -> None:
    network = seat.game.network
    seat.output.say(*station_lines(network, network.resolve(_station_given("station", rest))))


@command("show", "The position.")
def _show(seat: Seat, rest: str) -> None:
    seat.output.say(*reports.position(seat.game, seat.viewer))


@command("log", "Every call so far.")
def _log(seat: Seat, rest: str) -> None:
    seat.output.say(*(list(reports.log(seat.game, None)) or ["Nothing has been called yet."]))


@command("undo", "Take back the last call.")
def _undo(seat: Seat, rest: str) -> None:
    if seat.game.undo_unsees() and f"undo {rest.lower()}" != UNDO_CONFIRMED:
        seat.output.say(reports.undo_warning(seat.game))
        if not seat.console.confirm("Does everyone agree?", default=False):
            seat.output.say(f"Nothing was undone. `{UNDO_CONFIRMED}` does it without asking.")
            return
    seat.output.say(reports.undo(seat.game))


@command("save [FILE]", "Say where the game is saved, or go on in a new file.")
def _save(seat: Seat, rest: str) -> None:
    game, path = seat.game, os.path.expanduser(rest.strip("\"'"))
    if path and not (game.journal and os.path.realpath(path) == os.path.realpath(game.journal.path)):
        save_game(game, path)
    if game.journal:
        seat.output.say(f"Saved in {game.journal.path}, as each later call will be.")


@command("quit", "Leave. The game is saved already.")
def _quit(seat: Seat, rest: str) -> None:
    seat.leaving = True


def _station_given(word: str, rest: str) -> str:
    if not rest:
        raise IncompleteCall("Which station?", word)
    return rest
