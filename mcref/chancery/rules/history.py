"""Tests and conditions that read the game so far, and the previous player's move."""

from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import Any, Literal

from mcref.chancery.routes.formula import Formula
from mcref.chancery.routes.graph import FAR, Atlas
from mcref.chancery.rules.acts import Act, Count
from mcref.chancery.rules.amounts import SOME, Amount, Quantity
from mcref.chancery.rules.board import Board, Past, Turn
from mcref.chancery.rules.node import Condition, Node, Scene, Test
from mcref.chancery.rules.stations import Lines
from mcref.chancery.rules.table import USES, AsBefore, Likeness, Previously, in_the_past, stations_of
from mcref.network import Network, Route

Whose = Literal["you", "others", "anyone"]
WHOM = {"you": "you", "others": "another player", "anyone": "anyone"}


class Recollection(Node):
    """Something that a rule recalls. It is a fold over the turns, so a proof need keep only its answer."""

    def own_reads(self) -> set[str]:
        return {"past"}

    @property
    def whose(self) -> Whose:
        return getattr(self, "by", "you")

    @property
    def reads_routes(self) -> bool:
        """Whether it may tell apart two moves with the same ends, other than by a condition that it holds."""
        return False

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Hashable:
        return 0

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        raise NotImplementedError

    def recalled(self, atlas: Atlas, past: Past) -> Any:
        def heeds(player: str) -> bool:
            return self.whose == "anyone" or (player == past.me) == (self.whose == "you")

        def fold() -> Hashable:
            kept = dict(past.kept)
            answer = kept[self] if self in kept else self.at_first(atlas, (at for who, at in past.homes if heeds(who)))
            for turn in past.turns:
                answer = self.after(atlas, answer, turn) if heeds(turn.player) else answer
            return answer

        return atlas.remember((self, past), fold)

    def may_have_changed(self, board: Board) -> bool:
        return bool(board.fog.turns) and (board.fog.turns == self.whose or "anyone" in (board.fog.turns, self.whose))

    def counts(self, amount: Amount, scene: Scene, sure: bool, first: int = 0) -> bool:
        """For an answer that is a count, which can only rise."""
        count = self.recalled(scene.atlas, scene.board.past) + first
        return amount.holds_between(scene, count, FAR if self.may_have_changed(scene.board) else count, sure)


def remembered(atlas: Atlas, past: Past, recollections: Iterable[Recollection]) -> Past:
    """The past cut down to what these recall, so that two which the rules cannot tell apart are equal."""
    kept = tuple((each, each.recalled(atlas, past)) for each in recollections)
    return past._replace(turns=(), homes=(), kept=kept)


class Been(Recollection, Test):
    """Landed on, visited or changed at, so many times or more. A starting terminus counts as the first two."""

    how: Literal["landed", "visited", "changed"]
    by: Whose
    times: int = 1

    @property
    def reads_routes(self) -> bool:
        return self.how != "landed"

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Hashable:
        """For once, twice and so on, the stations that have been reached so often."""
        return (atlas.mask(homes) * (self.how != "changed"), *[0] * (self.times - 1))

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        for station in stations_of(turn.route, self.how)[self.how == "visited" :]:
            bit = atlas.bits.get(station, 0)
            answer = tuple(mask | (fewer & bit) for fewer, mask in zip((bit, *answer), answer, strict=False))
        return tuple(answer)

    def stations(self, scene: Scene, sure: bool) -> int:
        fog, known = scene.board.fog, int(self.recalled(scene.atlas, scene.board.past)[-1])
        is_spared = self.how == "landed" and "landings" in scene.spared
        if sure or is_spared or not self.may_have_changed(scene.board):
            return known
        return known | (fog.landed if self.how == "landed" else fog.visited)

    def says(self) -> str:
        when = {1: "earlier", 2: "twice or more"}.get(self.times, f"{self.times} times or more")
        return f"was {USES[self.how]} by {WHOM[self.by]} {when}"


class Home(Recollection, Test):
    by: Whose

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Hashable:
        return atlas.mask(homes)

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        return int(answer)

    def stations(self, scene: Scene, sure: bool) -> int:
        return int(self.recalled(scene.atlas, scene.board.past))

    def says(self) -> str:
        return f"is {self.noun()}"

    def noun(self) -> str:
        return "your home terminus" if self.by == "you" else f"{WHOM[self.by]}'s home terminus"


def _enough_to_tell(amount: Amount, count: int) -> int:
    """The least count that the amount treats alike, now and after any more."""
    span = amount.fixed_span()
    if isinstance(span.pattern, str):
        return count
    period = span.pattern or (span.parity is not None and 2)
    return count % period if period else min(count, max(span.least, span.most or 0) + 1)


class Ever(Recollection, Condition):
    """So many of the moves that stood met a condition about the map alone."""

    condition: Condition
    by: Whose
    amount: Amount = SOME

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        met = Previously(self.condition).formula(Scene(atlas, Board(previous=turn.route), None), True)
        return _enough_to_tell(self.amount, answer + bool(met))

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return self.counts(self.amount, scene, sure)

    def clause(self) -> str:
        moves = "an earlier move" if self.amount == SOME else self.amount.says("earlier moves")
        return f"{moves} by {WHOM[self.by]} {in_the_past(self.condition)}"


class RidesUsed(Recollection, Condition):
    """The route rides a line that was ridden before, or `lately` on a player's last move, or if `fresh` was not."""

    by: Whose
    lately: bool = False
    fresh: bool = False

    @property
    def reads_routes(self) -> bool:
        return True

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Hashable:
        return frozenset()

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        rider = turn.player if self.lately else ""
        earlier = (pair for pair in answer if not (self.lately and turn.route and pair[0] == rider))
        return frozenset([*earlier, *((rider, hop.by) for hop in turn.route[1:])])

    def formula(self, scene: Scene, sure: bool) -> Formula:
        used = Lines(tuple(sorted({line for _, line in self.recalled(scene.atlas, scene.board.past)})), self.fresh)
        # A line once ridden stays ridden, so what is known is half of the answer.
        if self.may_have_changed(scene.board) and (self.lately or sure == self.fresh):
            return not sure
        return Count(Act("ride", lines=used)).formula(scene, sure)

    def does(self) -> str:
        when = "on their last move" if self.lately else "earlier"
        return f"ride a line that was {'not ' * self.fresh}ridden by {WHOM[self.by]} {when}"


class Round(Recollection, Condition):
    amount: Amount

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        return _enough_to_tell(self.amount, answer + 1)

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return self.counts(self.amount, scene, sure, first=1)

    def clause(self) -> str:
        return f"the round is {self.amount.figure().replace('fewer', 'lower').replace('more', 'higher')}"


TurnSort = Literal["vetoed", "passed", "moved"]


def _was(what: TurnSort, turn: Turn) -> bool:
    return turn.vetoed if what == "vetoed" else bool(turn.route) == (what == "moved")


def _did(who: str, what: TurnSort) -> str:
    return f"{who} {('were ' if who == 'you' else 'was ') * (what == 'vetoed')}{what}"


class LastTurn(Recollection, Condition):
    """The mover's own, or the last by `anyone`, which is the previous player's."""

    what: Literal["vetoed", "passed"]
    by: Literal["you", "anyone"] = "you"

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        return _was(self.what, turn)

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return not sure if self.may_have_changed(scene.board) else bool(self.recalled(scene.atlas, scene.board.past))

    def clause(self) -> str:
        who, whose = ("you", "your") if self.by == "you" else ("the previous player", "their")
        return f"{_did(who, self.what)} on {whose} last turn"


class Turns(Recollection, Condition):
    """So many of the turns that are over were of a sort."""

    what: TurnSort
    by: Whose
    amount: Amount = SOME

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        return _enough_to_tell(self.amount, answer + _was(self.what, turn))

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return self.counts(self.amount, scene, sure)

    def clause(self) -> str:
        turns = "an earlier turn" if self.amount == SOME else self.amount.says("earlier turns")
        return f"{_did(WHOM[self.by], self.what)} on {turns}"


class Retake(Condition):
    def own_reads(self) -> set[str]:
        return {"past"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        past, fog = scene.board.past, scene.board.fog
        return not sure if fog.vetoes or (past.retaking and fog.turns in ("you", "anyone")) else past.retaking

    def clause(self) -> str:
        return "you are retaking a vetoed move"


class Chips(Condition):
    """A proof supposes that no more rules are made, so no chip is ever spent in one."""

    amount: Amount

    def own_reads(self) -> set[str]:
        return {"past"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        chips = scene.board.past.chips
        return self.amount.holds_between(scene, 0 if scene.board.fog.vetoes else chips, chips, sure)

    def clause(self) -> str:
        words = {SOME: "a chip", Amount("at most", 0): "no chips"}
        return f"you hold {words.get(self.amount) or self.amount.says('chips')}"


class ThisRound(Recollection, Condition):
    """A condition about the game so far, as if the game had begun with this round."""

    condition: Condition

    @property
    def whose(self) -> Whose:
        return "anyone"

    @property
    def reads_routes(self) -> bool:
        return True

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Hashable:
        return len(list(homes)), ()

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        players, turns = answer
        return players, (*turns, turn) if len(turns) + 1 < players else ()

    def formula(self, scene: Scene, sure: bool) -> Formula:
        if self.may_have_changed(board := scene.board):
            return not sure
        past = board.past._replace(turns=self.recalled(scene.atlas, board.past)[1], homes=(), kept=())
        return self.condition.formula(scene._replace(board=board._replace(past=past)), sure)

    def does(self) -> str | None:
        return (done := self.condition.does()) and f"{done} this round"

    def clause(self) -> str:
        return f"{self.condition.clause()} this round"


_TOTALS: dict[str, Callable[[Network, Route], Any]] = {
    "round": lambda network, route: 1,
    "stops so far": lambda network, route: sum(hop.by in network.lines for hop in route),
    "changes so far": lambda network, route: len(stations_of(route, "changed")),
    "river crossings so far": lambda network, route: sum(
        network.crosses_river(here.station, there.station) for here, there in pairwise(route)
    ),
    "different lines so far": lambda network, route: frozenset(hop.by for hop in route if hop.by in network.lines),
    "different zones landed in so far": lambda network, route: frozenset(
        network.stations[name].zones[0] for name in stations_of(route, "landed")
    ),
}


class SoFar(Recollection, Quantity):
    """The `round`, or one of the mover's `_TOTALS` over the moves that stood."""

    def own_reads(self) -> set[str]:
        return {"past"} | {"river", "zones"}.intersection(self.measure.split())

    @property
    def reads_routes(self) -> bool:
        return self.measure != "round"

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Any:
        return _TOTALS[self.measure](atlas.network, ())

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Any:
        more = _TOTALS[self.measure](atlas.network, turn.route)
        return answer + more if isinstance(more, int) else answer | more

    def measured(self, scene: Scene) -> int | None:
        total = self.recalled(scene.atlas, scene.board.past)
        return None if self.may_have_changed(scene.board) else total if isinstance(total, int) else len(total)

    def noun(self) -> str:
        return "the round number" if self.measure == "round" else f"your {self.measure}"


class RivalDid(Condition):
    """The previous player's move met a condition about the map alone. False before their first."""

    condition: Condition

    def own_reads(self) -> set[str]:
        return {"rival"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return Previously(self.condition).formula(scene.as_rival(), sure)

    def clause(self) -> str:
        return f"the previous player's move {in_the_past(self.condition)}"


class AsRival(Condition):
    """As `AsBefore`, beside the previous player's move."""

    aspect: Likeness

    def own_reads(self) -> set[str]:
        return {"rival", "rivalry"} | AsBefore(self.aspect).reads - {"previous", "comparison"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return AsBefore(self.aspect).formula(scene.as_rival(), sure)

    def does(self) -> str:
        own = AsBefore(self.aspect).does().replace("your previous", "the previous player's")
        return own.replace("you arrived", "the previous player arrived")
