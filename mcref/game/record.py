"""Starting, saving and opening games."""

import os
from collections.abc import Iterable, Mapping

from mcref import limits
from mcref.errors import McrefError, NoGoal
from mcref.files.text import StrPath, read_bytes
from mcref.game.engine import Entry, Game
from mcref.game.players import seat_players
from mcref.game.recordfile import RecordFile, split_contents
from mcref.game.recordformat import entry_line, header_line, read_game, undo_line
from mcref.game.registry import OptionValue, bind_variant, split_options
from mcref.network import Network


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
        raise NoGoal(rules.network.name)
    seated, levels = seat_players(rules, players, bots)
    game = Game(rules, seated, levels, int.from_bytes(os.urandom(6)) if seed is None else seed)
    if path is not None:
        save_game(game, path)
    return game


def save_game(game: Game, path: StrPath) -> None:
    """Writes the game to a new file, and records there from now on. An existing file is never overwritten."""
    file = RecordFile.create(os.fspath(path), [header_line(game), *map(entry_line, game.history[1:])])
    game.close()
    game.journal = _Journal(file)


def open_game(path: StrPath, *, write: bool = True) -> Game:
    """The game in a record. With `write`, the record stays locked until the game is closed."""
    name = os.fspath(path)
    if not write:
        return read_game(name, split_contents(read_bytes(name, limits.RECORD_BYTES)))
    file, contents = RecordFile.open(name)
    try:
        game = read_game(name, contents)
    except BaseException:
        file.close()
        raise
    game.journal = _Journal(file)
    return game


def is_saved(game: Game) -> bool:
    """False once another program has changed, moved or deleted the record."""
    return isinstance(game.journal, _Journal) and game.journal.file.is_untouched()


class _Journal:
    def __init__(self, file: RecordFile) -> None:
        self.file = file
        self.path = file.path

    def write_entry(self, entry: Entry) -> None:
        self.file.append(entry_line(entry))

    def write_undo(self, calls: int) -> None:
        self.file.append(undo_line(calls))

    def close(self) -> None:
        self.file.close()
