"""What may be asked about a game without changing it, at the prompt and through `mcref call` alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Generic, NamedTuple, Protocol, TypeVar

from mcref.cli import reports
from mcref.cli.output import Output, terminal_width
from mcref.errors import IncompleteCall
from mcref.game.calls import parse_move, split_word
from mcref.game.engine import Game
from mcref.game.table import TABLE_CALLS
from mcref.game.variant import Situation
from mcref.game.verdict import Verdict


class Asker(Protocol):
    game: Game
    output: Output
    viewer: str | None  # whose secrets may be shown


Who = TypeVar("Who", bound=Asker)
Action = Callable[[Who, str], Verdict | None]
"""Given the words after the command's own. It prints its answer, and returns the verdict if it gave one."""


class Command(NamedTuple, Generic[Who]):
    usage: str
    help: str
    action: Action[Who]

    @property
    def takes_station(self) -> bool:
        return "STATION" in self.usage


QUESTIONS: dict[str, Command[Asker]] = {}
SYNONYMS = {"?": "help", "exit": "quit"}
_HELP_MARGIN = 26


def command(table: dict[str, Command[Who]], usage: str, help: str) -> Callable[[Action[Who]], Action[Who]]:
    """Registering a command also puts it in `help` and in completion."""

    def register(action: Action[Who]) -> Action[Who]:
        table[usage.split()[0]] = Command(usage, help, action)
        return action

    return register


def find_command(game: Game, table: Mapping[str, Command[Who]], line: str) -> tuple[Command[Who] | None, str]:
    """The command that the line begins with, unless the line is a station's name, and the rest of the line."""
    word, rest = split_word(line)
    found = table.get(SYNONYMS.get(word, word))
    is_station = found and (line in game.network.stations or (rest and game.network.names.is_whole_name(line)))
    return None if is_station else found, rest


def show_help(asker: Asker, commands: Iterable[Command[Who]]) -> None:
    import textwrap

    width = terminal_width() if asker.output.on_terminal else 80
    margin = " " * min(_HELP_MARGIN, width // 3)

    def rows(entries: list[tuple[str, str]]) -> Iterator[str]:
        for usage, text in entries:
            first, *more = textwrap.wrap(text, width - len(margin), break_on_hyphens=False) or [""]
            if len(usage) + 4 <= len(margin):
                yield f"  {usage}".ljust(len(margin)) + first
            else:
                yield from (f"  {usage}", margin + first)
            yield from (margin + row for row in more)

    calls = [*asker.game.variant.calls, *TABLE_CALLS.values()]
    asker.output.say("Calls", *rows([(call.usage, call.help) for call in calls]))
    asker.output.say("Commands", *rows([(entry.usage, entry.help) for entry in commands]))


@command(QUESTIONS, "help", "This list.")
def _help(asker: Asker, rest: str) -> None:
    show_help(asker, QUESTIONS.values())
    asker.output.say("`hint` says what the computer would call, and `undo` takes back the last call.")


@command(QUESTIONS, "rules", "The rules of this game.")
def _rules(asker: Asker, rest: str) -> None:
    variant = asker.game.variant
    asker.output.say(*reports.rules(variant), *variant.rules_in_force(asker.game.view(asker.viewer)))


@command(QUESTIONS, "moves", "Every station that may be called now, by line.")
def _moves(asker: Asker, rest: str) -> None:
    from mcref.cli.board import show_moves

    if asker.game.turn is None:
        asker.output.say(f"The game is over. {asker.game.status()}")
        return
    situation = _situation(asker)
    show_moves(asker.output, asker.game.variant, situation)
    asker.output.say(*reports.undecided(situation))


@command(QUESTIONS, "why STATION", "The verdict on a move, without playing it.")
def _why(asker: Asker, rest: str) -> Verdict:
    from mcref.cli.board import show_strip

    generator, origin = _situation(asker)
    call = parse_move(asker.game.network, _station_given("why", rest.removeprefix("not ").rstrip("?")))
    verdict = generator.check(call.origin or origin, call.destination, call.via)
    asker.output.say(str(verdict))
    show_strip(asker.output, asker.game.variant, verdict, always=True)
    return verdict


@command(QUESTIONS, "board", "The pawns, the goal, and what lies round them.")
def _board(asker: Asker, rest: str) -> None:
    from mcref.cli.board import show_board

    show_board(asker.output, asker.game, asker.viewer)


@command(QUESTIONS, "station STATION", "What the map says of a station.")
def _station(asker: Asker, rest: str) -> None:
    from mcref.cli.commands.station import station_lines

    network = asker.game.network
    asker.output.say(*station_lines(network, network.resolve(_station_given("station", rest))))


@command(QUESTIONS, "show", "The position.")
def _show(asker: Asker, rest: str) -> None:
    asker.output.say(*reports.position(asker.game, asker.viewer))


@command(QUESTIONS, "log", "Every call so far.")
def _log(asker: Asker, rest: str) -> None:
    asker.output.say(*(list(reports.log(asker.game, None)) or ["Nothing has been called yet."]))


def _situation(asker: Asker) -> Situation:
    return asker.game.variant.situation(asker.game.view(asker.viewer))


def _station_given(word: str, rest: str) -> str:
    if not rest:
        raise IncompleteCall("Which station?", word)
    return rest
