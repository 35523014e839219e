"""An immutable, append-only sequence. Every state of a game is kept, so tuples would take quadratic room."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


class Log(Sequence[T]):
    """It shares its storage with the longer ones made from it, and keeps a running hash."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._shared, self._length, self._digest = list(items), 0, 0
        for item in self._shared:
            self._length, self._digest = self._length + 1, hash((self._digest, item))

    def plus(self, item: T) -> "Log[T]":
        longer = Log[T]()
        following = self._shared[self._length : self._length + 1]
        longer._shared = self._shared if following in ([], [item]) else list(self)
        if len(longer._shared) == self._length:
            longer._shared.append(item)
        longer._length, longer._digest = self._length + 1, hash((self._digest, item))
        return longer

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        places = range(self._length)[index]
        return tuple(map(self._shared.__getitem__, places)) if isinstance(places, range) else self._shared[places]

    def __iter__(self) -> Iterator[T]:
        return islice(self._shared, self._length)

    def __hash__(self) -> int:
        return self._digest

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and self._digest == other._digest and list(self) == list(other)
