"""What a rule may read besides the map and the route."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

from mcref.chancery.routes.graph import FAR
from mcref.chancery.rules.letters import letters_of
from mcref.chancery.rules.log import Log
from mcref.network import Route

DIE_FACES = range(1, 7)
PLAIN_KIND = "plain"  # a token that is no more than a token
_IRREGULAR_KINDS = {"closure": "close", "dice": "die", "frozen": "freeze", "broken": "break", "marker": "mark"}
PIECE = r"(?:token|counter|marker|cube|disc|piece|tile|peg)s?"


@lru_cache(1 << 10)
def kind_key(kind: str) -> str:
    """What `block`, `blocks`, `blocked` and `block cube` have in common."""
    kind = re.sub(rf"(?i)(?<=\w)[ -]{PIECE}$", "", kind)
    word = letters_of(kind) + "".join(filter(str.isdigit, kind))
    word = _IRREGULAR_KINDS.get(word, word)
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = re.sub(r"(?<=\w\w\w)(?:es|ed|(?<!s)s|e)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", word)


class Token(NamedTuple):
    kind: str
    station: str
    facing: str | None = None

    def __str__(self) -> str:
        said = self._replace(kind="a token") if self.kind == PLAIN_KIND else self
        return f"{said.label} on {self.station}"

    @property
    def label(self) -> str:
        return self.kind + (f" facing {self.facing}" if self.facing else "")


class Turn(NamedTuple):
    player: str
    route: Route = ()  # empty for a pass
    vetoed: bool = False  # a move of this turn was taken back


class Past(NamedTuple):
    """The game so far, as one player looks back on it."""

    turns: tuple[Turn, ...] | Log[Turn] = ()
    homes: tuple[tuple[str, str], ...] = ()  # each player's starting terminus
    me: str = ""
    chips: int = 2
    kept: tuple[tuple[Hashable, Hashable], ...] = ()  # in a proof, all that the rules recall of the turns before
    others_chips: tuple[int, ...] = (2,)  # in order of play, so the previous player's are last
    retaking: bool = False  # a move of this turn has been taken back


class Fog(NamedTuple):
    """What is not known about a later turn. Only proofs use it."""

    tokens: tuple[tuple[str, int], ...] = ()  # for a kind's key, the stations where more may have been placed
    pawns: int = 0  # the stations where other pawns may be, besides the listed ones
    previous: bool = False  # the mover's previous move, and whether there was one
    spared: frozenset[str] = frozenset()  # of `tokens`, `pawns` and `landings`: assume none new at the destination
    turns: Literal["", "you", "others", "anyone"] = ""  # who may have taken turns that the past does not hold
    landed: int = 0  # where those may have ended
    visited: int = 0
    most_tokens: int = FAR  # that may have been placed
    vetoes: bool = False  # whether more may be made. Deadlock supposes that none are.

    @property
    def rival(self) -> bool:
        return self.turns in ("others", "anyone")


class Board(NamedTuple):
    """The position as one mover faces it."""

    tokens: tuple[Token, ...] = ()
    pawns: tuple[str, ...] = ()  # the other players'
    die: int | None = None
    previous: Route = ()
    first_turn: bool | None = True
    mover: str | None = None
    used_up: frozenset[str] = frozenset()  # keys of the kinds with none left to place
    fog: Fog = Fog()
    hands_off: bool = False  # a proof's move that is to place no token
    rival: Route = ()  # the previous player's last move
    past: Past = Past()

    def has_left(self, kind: str) -> bool:
        return kind_key(kind) not in self.used_up
