"""Shuffles and dice that depend only on the seed and on how many chance events came before."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Each method is one chance event. A hash is used because `random` may differ between Pythons."""

    __slots__ = ("count", "seed")

    def __init__(self, seed: int, count: int = 0) -> None:
        self.seed = seed
        self.count = count

    def roll(self, sides: int = 6) -> int:
        self.count += 1
        return 1 + self._below(sides, 0)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        self.count += 1
        left = list(items)
        return [left.pop(self._below(len(left), draw)) for draw in range(len(left))]

    def _below(self, bound: int, draw: int) -> int:
        from hashlib import blake2b  # slow to import, and no check needs it

        digest = blake2b(f"{self.seed}/{self.count}/{draw}".encode(), digest_size=16).digest()
        return int.from_bytes(digest, "big") % bound
