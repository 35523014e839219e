"""Tests and conditions that read the table: tokens, other pawns, the die, and the mover's previous move."""

from collections import Counter
from itertools import pairwise
from typing import Literal

from mcref.chancery.routes.automaton import first_fault
from mcref.chancery.routes.formula import Formula, ends
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import MOVE_NOUNS, SOME, Amount
from mcref.chancery.rules.board import DIE_FACES, Board, kind_key
from mcref.chancery.rules.letters import VOWELS
from mcref.chancery.rules.logic import AllOf, all_of
from mcref.chancery.rules.node import Condition, Node, Scene, Test
from mcref.chancery.rules.stations import ANYWHERE, OPPOSITES, Beyond, Lines, Named, Ways, inner_noun, main_heading
from mcref.network import Route
from mcref.network.route import is_change
from mcref.prose import listed

Likeness = Literal["line", "fresh", "arrival", "heading", "reversal"]
_PAST = {
    "end": "ended", "start": "started", "travel": "travelled", "ride": "rode", "pass": "passed", "change": "changed",
    "cross": "crossed", "use": "used", "take": "took", "walk": "walked", "arrive": "arrived", "board": "boarded",
}  # fmt: skip


class Tokens(Node):
    """Which tokens are meant: those of one kind or of any, and perhaps only with some facings."""

    kind: str | None = None
    facings: tuple[str, ...] = ()
    others: bool = False  # any facing but those, or none

    def includes_kind(self, key: str) -> bool:
        return self.kind is None or kind_key(self.kind) == key

    def includes(self, kind: str, facing: str | None) -> bool:
        return self.includes_kind(kind_key(kind)) and (not self.facings or (facing in self.facings) != self.others)

    def says(self, amount: Amount = SOME) -> str:
        article = "an" if self.kind and self.kind[0].lower() in VOWELS else "a"
        return f"{article} {self.plural('token')}" if amount == SOME else amount.says(self.plural())

    def plural(self, noun: str = "tokens") -> str:
        kind = f'"{self.kind}" ' if self.kind else ""
        facing = f" facing {'any way but ' * self.others}{listed(self.facings, 'or')}" if self.facings else ""
        return f"{kind}{noun}{facing}"


class Bears(Test):
    tokens: Tokens = Tokens()
    amount: Amount = SOME

    def own_reads(self) -> set[str]:
        return {"tokens"}

    def stations(self, scene: Scene, sure: bool) -> int:
        atlas, board, span = scene.atlas, scene.board, self.amount.span(scene)
        if span is None:
            return scene.unknown(sure)
        foggy = 0
        for key, mask in () if "tokens" in scene.spared else board.fog.tokens:
            foggy |= mask if self.tokens.includes_kind(key) else 0
        counts = Counter(t.station for t in board.tokens if self.tokens.includes(t.kind, t.facing))
        bare = atlas.everywhere & ~atlas.mask(counts)
        found = (bare & ~foggy) * span.holds(0) | (bare & foggy) * span.holds_between(0, board.fog.most_tokens, sure)
        for station, count in counts.items():
            bit = atlas.bits[station]
            found |= bit * span.holds_between(count, count + board.fog.most_tokens * bool(bit & foggy), sure)
        return found

    def says(self) -> str:
        return f"has {self.tokens.says(self.amount)}"


class Occupied(Test):
    def own_reads(self) -> set[str]:
        return {"pawns"}

    def stations(self, scene: Scene, sure: bool) -> int:
        hidden = 0 if sure or "pawns" in scene.spared else scene.board.fog.pawns
        return scene.atlas.mask(scene.board.pawns) | hidden

    def says(self) -> str:
        return "has another player on it"


class Pointed(Test):
    """Lying the way that each such token on the start faces, if that is a point of the compass."""

    tokens: Tokens

    def own_reads(self) -> set[str]:
        return {"tokens", "start", "positions"}

    def stations(self, scene: Scene, sure: bool) -> int:
        start, board, mask = scene.start, scene.board, scene.atlas.everywhere
        if start is None:
            return scene.unknown(sure)
        if sure and any(
            self.tokens.includes_kind(key) and at & scene.atlas.bits[start] for key, at in board.fog.tokens
        ):
            return 0
        for kind, station, facing in board.tokens:
            if station == start and facing and self.tokens.includes(kind, facing) and is_compass_point(facing):
                mask &= Beyond(Named((start,)), Ways((facing,))).mask(scene, sure)
        return mask

    def says(self) -> str:
        return f"is the way that any {self.tokens.plural('token')} on your start points"


def is_compass_point(facing: str) -> bool:
    return OPPOSITES.keys() >= set(facing.split("-"))


Use = Literal["passed", "visited", "changed", "started", "landed"]
USES = {
    "passed": "passed",
    "visited": "visited",
    "changed": "changed at",
    "started": "started from",
    "landed": "landed on",
}


def stations_of(route: Route, use: Use) -> list[str]:
    if use == "changed":
        return [here.station for here, onward in pairwise(route[1:]) if is_change(here.by, onward.by)]
    part = {"passed": route[1:-1], "visited": route, "started": route[:1], "landed": route[-1:]}[use]
    return [hop.station for hop in part]


class OnPreviousRoute(Test):
    """Used in some way by the mover's `previous` move, or by the previous player's."""

    use: Use = "passed"
    role: Literal["previous", "rival"] = "previous"

    def own_reads(self) -> set[str]:
        return {self.role}

    def stations(self, scene: Scene, sure: bool) -> int:
        board = (scene.as_rival() if self.role == "rival" else scene).board
        return scene.unknown(sure) if board.fog.previous else scene.atlas.mask(stations_of(board.previous, self.use))

    def says(self) -> str:
        return f"was {USES[self.use]} on {MOVE_NOUNS[self.role]}"


class Places(Condition):
    """The move adds a token. Its station is tested as it was before the token went down."""

    tokens: Tokens = Tokens()
    where: Test = ANYWHERE

    def own_reads(self) -> set[str]:
        return {"placing"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        placing = scene.placing
        if placing is None or not self.tokens.includes(placing.kind, placing.facing):
            return False
        return bool(self.where.mask(scene, sure) & placing.mask)

    def does(self) -> str:
        return f"place {self.tokens.says()}" + (
            "" if self.where == ANYWHERE else f" {self.where.region() or f'on {self.where.noun()}'}"
        )


class Exists(Condition):
    """So many stations of the map pass a test, wherever the move goes."""

    test: Test
    amount: Amount = SOME

    def formula(self, scene: Scene, sure: bool) -> Formula:
        low, high = (self.test.mask(scene, surely).bit_count() for surely in (True, False))
        return self.amount.holds_between(scene, low, high, sure)

    def clause(self) -> str:
        first, *rest = self.test.tests if isinstance(self.test, AllOf) else (self.test,)
        if (
            self.amount == SOME
            and isinstance(first, Named)
            and len(rest) == 1
            and isinstance(rest[0], Bears | Occupied)
        ):
            return f"{first.noun()} {all_of(rest).says()}"
        if self.amount == SOME:
            return f"the map has {inner_noun(self.test)}"
        return f"the map has {self.amount.says('places')} like {inner_noun(self.test)}"


class OnBoard(Condition):
    """So many tokens have been placed, wherever they are."""

    tokens: Tokens
    amount: Amount

    def own_reads(self) -> set[str]:
        return {"tokens"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        board = scene.board
        placed = sum(self.tokens.includes(token.kind, token.facing) for token in board.tokens)
        more = any(mask and self.tokens.includes_kind(key) for key, mask in board.fog.tokens)
        return self.amount.holds_between(scene, placed, placed + board.fog.most_tokens * more, sure)

    def clause(self) -> str:
        if self.amount == SOME:
            return f"there is {self.tokens.says()} on the board"
        return f"there are {self.amount.says(self.tokens.plural())} on the board"


class Rolls(Condition):
    faces: tuple[int, ...]

    def own_reads(self) -> set[str]:
        return {"die"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        if scene.board.die is None:
            return set(DIE_FACES) <= set(self.faces) if sure else bool(self.faces)
        return scene.board.die in self.faces

    def clause(self) -> str:
        return f"the die shows {listed(map(str, self.faces), 'or')}"


class Previously(Condition):
    """The mover's previous move met a condition about the map alone. False before their first."""

    condition: Condition

    def own_reads(self) -> set[str]:
        return {"previous"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        route = scene.board.previous
        if scene.board.fog.previous or not route:
            return scene.board.fog.previous and not sure
        then = Scene(scene.atlas, Board(), route[0].station, route[-1].station)
        return first_fault(scene.atlas, self.condition.formula(then, True), route) is None

    def clause(self) -> str:
        return f"your previous move {in_the_past(self.condition)}"


def in_the_past(condition: Condition) -> str:
    deed = condition.does() or ""
    verb, space, rest = deed.partition(" ")
    return _PAST[verb] + space + rest if isinstance(condition, At | Count) and verb in _PAST else f"did ({deed})"


class AsBefore(Condition):
    """Beside the previous move, this one rides a `line` of it or a `fresh` one, sets off on the line of its `arrival`,
    or has its `heading` or the `reversal` of that."""

    aspect: Likeness

    def own_reads(self) -> set[str]:
        return {"previous", "comparison", *(("start", "positions") if self.aspect in ("heading", "reversal") else ())}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        atlas, route, start = scene.atlas, scene.board.previous, scene.start
        if scene.board.fog.previous or not route:
            return not sure
        if self.aspect in ("line", "fresh", "arrival"):
            hops = route[-1:] if self.aspect == "arrival" else route[1:]
            lines = Lines(tuple(sorted({hop.by or "" for hop in hops})), others=self.aspect == "fresh")
            return Count(Act("depart" if self.aspect == "arrival" else "ride", lines=lines)).formula(scene, sure)
        if start is None:
            return not sure
        before = main_heading(atlas.network, route[0].station, route[-1].station)
        before = OPPOSITES[before] if self.aspect == "reversal" else before
        mask = atlas.remember(
            (self, start, before), lambda: atlas.where(lambda name: main_heading(atlas.network, start, name) == before)
        )
        return ends(mask, atlas.everywhere) if scene.end is None else bool(mask & atlas.bits[scene.end])

    def does(self) -> str:
        return {
            "line": "ride a line that your previous move rode",
            "fresh": "ride a line that your previous move did not ride",
            "reversal": "head the opposite way to your previous move",
            "arrival": "set off on the line that you arrived on",
            "heading": "head the same way as your previous move",
        }[self.aspect]


class First(Condition):
    """It is the mover's first `turn`, or their first `move`, since a pass is a turn but no move."""

    what: Literal["turn", "move"]

    def own_reads(self) -> set[str]:
        return {"turn" if self.what == "turn" else "previous"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        board = scene.board
        known = board.first_turn if self.what == "turn" else None if board.fog.previous else not board.previous
        return not sure if known is None else known

    def clause(self) -> str:
        return f"it is your first {self.what}"


class Mover(Condition):
    player: str

    def own_reads(self) -> set[str]:
        return {"mover"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return not sure if scene.board.mover is None else scene.board.mover == self.player

    def clause(self) -> str:
        return f"the mover is {self.player}"
