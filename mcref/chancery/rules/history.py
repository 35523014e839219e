"""Tests and conditions that read the game so far, and the previous player's move."""

from collections.abc import Hashable, Iterable
from typing import Any, Literal

from mcref.chancery.routes.formula import Formula
from mcref.chancery.routes.graph import FAR, Atlas
from mcref.chancery.rules.acts import Act, Count
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.board import Board, Past, Turn
from mcref.chancery.rules.node import Condition, Node, Scene, Test
from mcref.chancery.rules.stations import Lines
from mcref.chancery.rules.table import AsBefore, Likeness, Previously, in_the_past

Whose = Literal["you", "others", "anyone"]
WHOM = {"you": "you", "others": "another player", "anyone": "anyone"}


class Recollection(Node):
    """Something that a rule recalls. It is a fold over the turns, so a proof need keep only its answer."""

    def own_reads(self) -> set[str]:
        return {"past"}

    @property
    def whose(self) -> Whose:
        return getattr(self, "by", "you")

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


def remembered(atlas: Atlas, past: Past, recollections: Iterable[Recollection]) -> Past:
    """The past cut down to what these recall, so that two which the rules cannot tell apart are equal."""
    kept = tuple((each, each.recalled(atlas, past)) for each in recollections)
    return past._replace(turns=(), homes=(), kept=kept)


class Been(Recollection, Test):
    """Landed on, or visited, so many times or more. A starting terminus counts as both."""

    how: Literal["landed", "visited"]
    by: Whose
    times: int = 1

    def at_first(self, atlas: Atlas, homes: Iterable[str]) -> Hashable:
        """For once, twice and so on, the stations that have been reached so often."""
        return (atlas.mask(homes), *[0] * (self.times - 1))

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        for hop in turn.route[-1:] if self.how == "landed" else turn.route[1:]:
            bit = atlas.bits.get(hop.station, 0)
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
        return f"was {'landed on' if self.how == 'landed' else 'visited'} by {WHOM[self.by]} {when}"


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
        count = self.recalled(scene.atlas, scene.board.past)
        most = FAR if self.may_have_changed(scene.board) else count
        return self.amount.holds_between(scene, count, most, sure)

    def clause(self) -> str:
        moves = "an earlier move" if self.amount == SOME else self.amount.says("earlier moves")
        return f"{moves} by {WHOM[self.by]} {in_the_past(self.condition)}"


class RidesUsed(Recollection, Condition):
    """The route rides a line that was ridden before, or `lately` on a player's last move, or if `fresh` was not."""

    by: Whose
    lately: bool = False
    fresh: bool = False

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
        now = self.recalled(scene.atlas, scene.board.past) + 1
        latest = FAR if self.may_have_changed(scene.board) else now
        return self.amount.holds_between(scene, now, latest, sure)

    def clause(self) -> str:
        return f"the round is {self.amount.figure().replace('fewer', 'lower').replace('more', 'higher')}"


class LastTurn(Recollection, Condition):
    what: Literal["vetoed", "passed"]

    def after(self, atlas: Atlas, answer: Any, turn: Turn) -> Hashable:
        return turn.vetoed if self.what == "vetoed" else not turn.route

    def formula(self, scene: Scene, sure: bool) -> Formula:
        return not sure if self.may_have_changed(scene.board) else bool(self.recalled(scene.atlas, scene.board.past))

    def clause(self) -> str:
        return f"you {'were vetoed' if self.what == 'vetoed' else 'passed'} on your last turn"


class Chips(Condition):
    """A proof supposes that no more rules are made, so no chip is ever spent in one."""

    amount: Amount

    def own_reads(self) -> set[str]:
        return {"past"}

    def formula(self, scene: Scene, sure: bool) -> Formula:
        chips = scene.board.past.chips
        return self.amount.holds_between(scene, chips, chips, sure)

    def clause(self) -> str:
        words = {SOME: "a chip", Amount("at most", 0): "no chips"}
        return f"you hold {words.get(self.amount) or self.amount.says('chips')}"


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
