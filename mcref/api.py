"""One-line forms of `Referee`. To ask many questions of one position, keep a `Referee` instead."""

from collections.abc import Sequence
from typing import Any

from mcref.game.referee import Referee
from mcref.game.verdict import Verdict


def check(variant: str, first: str, second: str | None = None, *, via: Sequence[str] = (), **position: Any) -> Verdict:
    """The verdict on a move between two stations, or on opening at one. `position` is passed to `Referee`."""
    origin, destination = (None, first) if second is None else (first, second)
    return Referee(variant, **position).check(origin, destination, via)


def moves(variant: str, origin: str | None = None, **position: Any) -> list[Verdict]:
    """A verdict for each legal destination, or with no origin for each legal opening."""
    return list(Referee(variant, **position).moves(origin))
