"""What a sentence is read against, and the error for one that cannot be."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from mcref.chancery.rules.board import Board
from mcref.chancery.search.plainest import Move
from mcref.errors import NeedsChoice
from mcref.network import Network

MORE, GUIDE, TABLE = "more", "?", "table"  # what a speaker may answer in place of taking an offer


class Definition(NamedTuple):
    term: str
    meaning: str

    def __str__(self) -> str:
        return f"{self.term} means {self.meaning}"


class Setting(NamedTuple):
    network: Network
    goal: str | None
    players: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # of the tokens placed or mentioned so far
    definitions: tuple[Definition, ...] = ()


class Vetoed(NamedTuple):
    """The move that a rule is meant to forbid."""

    move: Move
    board: Board
    unknown: frozenset[str] = frozenset()  # what a rule may read that `board` does not really tell


class NotUnderstood(NeedsChoice):
    """`stopped_at` is the index in the sentence of the first word that could not be read, if there is one."""

    code = "rule-not-understood"

    def __init__(
        self, cause: str, suggestions: Iterable[str] = (), stopped_at: int | None = None, **choice: Any
    ) -> None:
        super().__init__(cause, suggestions, **choice)
        self.stopped_at = stopped_at

    def to_json(self) -> dict[str, Any]:
        undecided = {"understood": False, "legal": None, "rule": self.code, "reason": self.message}
        return {**super().to_json(), **undecided, "stopped_at": self.stopped_at}
