"""The prompt's own commands. Registering one here also puts it in `help` and in completion."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from mcref.cli import board, reports
from mcref.cli.commands.station import station_lines
from mcref.cli.output import Output, terminal_width
from mcref.cli.repl.console import Console
from mcref.cli.spoken import UNDO_CONFIRMED, hint_lines
from mcref.drawing.scene import game_scene
from mcref.errors import IncompleteCall, McrefError
from mcref.game.calls import parse_move
from mcref.game.engine import Game
from mcref.game.record import save_game
from mcref.game.table import TABLE_CALLS
from mcref.game.variant import Situation
from mcref.prose import printable, sampled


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
_HELP_MARGIN = 26


def command(usage: str, help: str) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        COMMANDS[usage.split()[0]] = Command(usage, help, action)
        return action

    return register


@command("help", "This list.")
def _help(seat: Seat, rest: str) -> None:
    width = terminal_width() if seat.output.on_terminal else 80
    margin = " " * min(_HELP_MARGIN, width // 3)

    def rows(entries: list[tuple[str, str]]) -> Iterator[str]:
        for usage, text in entries:
            first, *more = textwrap.wrap(text, width - len(margin), break_on_hyphens=False) or [""]
            if len(usage) + 4 <= len(margin):
                yield f"  {usage}".ljust(len(margin)) + first
            else:
                yield from (f"  {usage}", margin + first)
            yield from (margin + row for row in more)

    calls = [*seat.game.variant.calls, *TABLE_CALLS.values()]
    seat.output.say("Calls", *rows([(call.usage, call.help) for call in calls]))
    seat.output.say("Commands", *rows([(entry.usage, entry.help) for entry in COMMANDS.values()]))
    seat.output.say("Tab completes. `NAME: CALL` says who speaks. Ctrl-C clears the line.")


@command("rules", "The rules of this game.")
def _rules(seat: Seat, rest: str) -> None:
    variant = seat.game.variant
    seat.output.say(*reports.rules(variant), *variant.rules_in_force(seat.game.view(seat.viewer)))


@command("moves", "Every station that may be called now, by line.")
def _moves(seat: Seat, rest: str) -> None:
    if seat.game.turn is None:
        seat.output.say(f"The game is over. {seat.game.status()}")
        return
    situation = _situation(seat)
    board.show_moves(seat.output, seat.game.variant, situation)
    if undecided := situation.generator.undecided(situation.origin):
        seat.output.say(f"The referee cannot decide about {sampled(sorted(undecided))}.")


@command("why STATION", "The verdict on a move, without playing it.")
def _why(seat: Seat, rest: str) -> None:
    generator, origin = _situation(seat)
    call = parse_move(seat.game.network, _station_given("why", rest.removeprefix("not ").rstrip("?")))
    verdict = generator.check(call.origin or origin, call.destination, call.via)
    seat.output.say(str(verdict))
    board.show_strip(seat.output, seat.game.variant, verdict, always=True)


@command("board", "The pawns, the goal, and what lies round them.")
def _board(seat: Seat, rest: str) -> None:
    board.show_board(seat.output, seat.game, seat.viewer)


@command("draw [FILE]", "Save the board as a picture, by default board.svg.")
def _draw(seat: Seat, rest: str) -> None:
    from mcref.cli.picturefile import DEFAULT_PICTURE, is_someone_elses, save_picture, would_be_lost

    path = _path_given(rest) or DEFAULT_PICTURE
    if not path.lower().endswith(".svg"):
        # In a card game `draw two` or `draw a card` is no file's name.
        raise McrefError("`draw` saves a picture. Give it a name that ends in .svg, or none.")
    question = f"{printable(path)} is not a picture that mcref drew. Replace it?"
    if is_someone_elses(path) and not seat.console.confirm(question, default=False):
        raise would_be_lost(path, "It was left alone. Give `draw` another name.")
    # Anyone may open the file, so it shows only what an onlooker may see.
    game, scene = seat.game, game_scene(seat.game)
    save_picture(scene.with_moves(game.variant.situation(game.view())) if game.turn else scene, path)
    seat.output.say(f"Drew the board in {path}.")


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
    game, path = seat.game, _path_given(rest)
    if path and not (game.journal and os.path.realpath(path) == os.path.realpath(game.journal.path)):
        save_game(game, path)
    if game.journal:
        seat.output.say(f"Saved in {game.journal.path}, as each later call will be.")


@command("quit", "Leave. The game is saved already.")
def _quit(seat: Seat, rest: str) -> None:
    seat.leaving = True


def _situation(seat: Seat) -> Situation:
    return seat.game.variant.situation(seat.game.view(seat.viewer))


def _path_given(rest: str) -> str:
    return os.path.expanduser(rest.strip("\"'"))


def _station_given(word: str, rest: str) -> str:
    if not rest:
        raise IncompleteCall("Which station?", word)
    return rest
