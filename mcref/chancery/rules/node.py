"""What every node of a rule has in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, cast, dataclass_transform

from mcref.chancery.routes.formula import Formula
from mcref.chancery.routes.graph import Atlas
from mcref.chancery.rules.board import Board, Fog

# A station of the move, where the mover's previous move began, or where the previous player's ended.
RoleName = Literal["start", "end", "previous", "rival"]
BOARD_READS = frozenset({"tokens", "pawns", "die", "previous", "turn", "mover", "placing", "rival", "past"})
MAP_READS = frozenset({"zones", "positions", "river", "ring"})  # a map need not have these

N = TypeVar("N", bound="Node")


class Placing(NamedTuple):
    """The token that a move adds, on any one of some stations that no rule tells apart."""

    kind: str
    facing: str | None
    mask: int


class Scene(NamedTuple):
    """All that is fixed before a route is chosen. A start of None is unknown; an end of None is still open."""

    atlas: Atlas
    board: Board
    start: str | None
    end: str | None = None
    placing: Placing | None = None
    spared: frozenset[str] = frozenset()  # the fog that does not apply to the station being tested

    def unknown(self, sure: bool) -> int:
        return 0 if sure else self.atlas.everywhere

    def station(self, role: RoleName) -> str | None:
        """None if it is not known."""
        if role == "end" and self.end is None:
            raise NeedsEnd
        if role == "previous":
            return None if self.board.fog.previous or not self.board.previous else self.board.previous[0].station
        if role == "rival":
            return None if self.board.fog.rival or not self.board.rival else self.board.rival[-1].station
        return self.end if role == "end" else self.start

    def as_rival(self) -> Scene:
        """With the previous player's move in place of the mover's own."""
        board = self.board
        return self._replace(board=Board(previous=board.rival, fog=Fog(previous=board.fog.rival)))


class NeedsEnd(Exception):
    """The rule compares something with the destination, so it must be worked out for each one in turn."""


@dataclass_transform(frozen_default=True, eq_default=False)
class Node:
    """Every subclass is a frozen dataclass. Searches key their memory by whole trees, so a node keeps its hash."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)

    @cached_property
    def values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field) for field in self.__dataclass_fields__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and type(self) is type(other) and self.values == other.values

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((type(self), self.values))

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def transformed(self, change: Callable[[Node], Node]) -> Self:
        """The tree with a change applied to every node, from the leaves up."""

        def within(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(within, value))
            return value.transformed(change) if isinstance(value, Node) else value

        return cast(Self, change(type(self)(*map(within, self.values))))

    def children(self) -> Iterator[Node]:
        for value in self.values:
            yield from (item for item in (value if isinstance(value, tuple) else (value,)) if isinstance(item, Node))

    def find(self, kind: type[N]) -> Iterator[N]:
        """This node and those below it that are of a kind."""
        if isinstance(self, kind):
            yield self
        for child in self.children():
            yield from child.find(kind)

    def own_reads(self) -> set[str]:
        """What this node itself reads: `start`, `end`, any of `BOARD_READS`, `comparison` with the previous move or
        `rivalry` with the previous player's, or any of `MAP_READS`."""
        return set()

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset(self.own_reads()).union(*(child.reads for child in self.children()))


class Test(Node):
    """Something that is true of some stations."""

    def mask(self, scene: Scene, sure: bool) -> int:
        """The stations of which it is surely true, or with `sure` false, possibly true."""
        reads = self.reads
        if not reads.isdisjoint(BOARD_READS) or "end" in reads:
            return self.stations(scene, sure)
        key = (self, scene.start, sure) if "start" in reads else self
        return scene.atlas.remember(key, lambda: self.stations(scene, sure))

    def stations(self, scene: Scene, sure: bool) -> int:
        raise NotImplementedError

    def says(self) -> str:
        """What follows `a station that`. It begins with a verb."""
        raise NotImplementedError

    def noun(self) -> str:
        says = self.says()
        if region := self.region():
            return f"a station {region}"
        return f"a station with {says[4:]}" if says.startswith("has ") and "has as" not in says else self.long_noun()

    def long_noun(self) -> str:
        return f"a station that {self.says()}"

    def region(self) -> str:
        """Such as `in zone 1`, if the stations are a stretch of the map."""
        return ""

    def place(self) -> str:
        """What follows `end`."""
        return self.region() or f"at {self.noun()}"


class Condition(Node):
    """Something that is true of some moves. A rule is a condition that every move must meet."""

    def formula(self, scene: Scene, sure: bool) -> Formula:
        """The routes of which it is surely true, or with `sure` false, possibly true."""
        raise NotImplementedError

    def does(self) -> str | None:
        """What follows `you must`, if it is something that the mover does."""
        return None

    def clause(self) -> str:
        """What follows `if`."""
        return f"you {self.does()}"
