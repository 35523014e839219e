"""A position with a task. A variant's `puzzle_setters` each take the variant and a `Random`, and give one of these.

A setter gives None if it found nothing this time.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from mcref.game.engine import Game
from mcref.game.registry import load_reference
from mcref.game.variant import AnyVariant

_MOST_FAILURES = 12  # in a row


class Puzzle(NamedTuple):
    game: Game  # it is the solver's call
    task: list[str]
    mark: Callable[[Game], tuple[bool, str]]  # of the game after their call: whether that is right, and why
    answer: str  # a call that is right


def puzzles(variant: AnyVariant, kinds: Sequence[str], random: Random) -> Iterator[tuple[str, Puzzle]]:
    """The kinds in turn, with no puzzle twice, for as long as more are found."""
    seen: set[tuple[str, ...]] = set()
    failures = 0
    for kind in cycle(kinds):
        puzzle = load_reference(variant.puzzle_setters[kind])(variant, random)
        failures += 1
        if puzzle and tuple(puzzle.task) not in seen:
            seen.add(tuple(puzzle.task))
            failures = 0
            yield kind, puzzle
        elif failures >= _MOST_FAILURES:
            return
