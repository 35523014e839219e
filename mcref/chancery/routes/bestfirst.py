"""One best-first search, with dominance pruning, over the routes of many moves whose destinations are still open.

A rule that compares the route with the destination asks something different for each. One search can serve them all
if they differ only in which steps are banned, or only in how far the same gauges may count: that is a `Piece`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from operator import ge, or_
from typing import Any, Generic, NamedTuple, TypeVar

from mcref.chancery.routes.automaton import Automaton
from mcref.chancery.routes.counters import Gauge
from mcref.chancery.routes.formula import Ends, Formula, bans_in, conjuncts, endings, ends, every, gauges_in, some
from mcref.chancery.routes.graph import Atlas, Step
from mcref.chancery.routes.search import Effort, Trail

Bans = frozenset[tuple[Gauge, int]]  # a step that the gauge counts rules out these destinations


class Piece(NamedTuple):
    formula: Formula
    ends: int
    bans: Bans = frozenset()


def piece_of(formula: Formula, everywhere: int) -> Piece:
    """With the destinations taken out, so that moves which differ only in those share their search."""
    on_the_way = every(part for part in conjuncts(formula) if not isinstance(part, Ends))
    return Piece(on_the_way, endings(formula, everywhere, now=False))


def pieces_of(by_destination: dict[Formula, int], everywhere: int) -> list[Piece]:
    """From what one rule asks, for each set of destinations."""
    if len(by_destination.keys() - {False}) < 2:
        return [Piece(formula, mask) for formula, mask in by_destination.items() if formula is not False]
    banned: dict[Gauge, int] = {}
    groups: dict[frozenset[Gauge], dict[Formula, int]] = {}
    for formula, mask in by_destination.items():
        bans = bans_in(formula)
        banned |= {ban.gauge: banned.get(ban.gauge, 0) | mask for ban in bans}
        if (rest := every(conjuncts(formula).difference(bans))) is not False:
            group = groups.setdefault(frozenset(gauges_in(rest)), {})
            group[rest] = group.get(rest, 0) | mask
    return [_merged(group, everywhere)._replace(bans=frozenset(banned.items())) for group in groups.values()]


def _merged(alike: dict[Formula, int], everywhere: int) -> Piece:
    either = some(every([formula, ends(mask, everywhere)]) for formula, mask in alike.items())
    return piece_of(either, everywhere)


def both(some_pieces: Iterable[Piece], others: list[Piece]) -> list[Piece]:
    met = (
        Piece(every([one.formula, other.formula]), one.ends & other.ends, one.bans | other.bans)
        for one in some_pieces
        for other in others
        if one.ends & other.ends
    )
    return list(dict.fromkeys(met))


T = TypeVar("T")

# What a position costs in the queue, against each stop that it is from the target.
_STOP_TO_GO = 4
_CHANGE = 2
_DEBT = 8
_REVISIT = 2  # so that a search which is getting nowhere tries other ground before other counts on the same ground
_MOVE = 12
_ASIDE = 20  # for a route that can no longer end at the target


class Arrival(NamedTuple, Generic[T]):
    station: str
    trail: Trail
    cost: int
    source: T  # what the move was set out with


class _Ground(NamedTuple):
    """What moves under the same gauges and bans share."""

    automaton: Automaton
    claims: dict[tuple[int, int], list[Any]]  # by arc and shape
    banned: Callable[[Step], int] | None


class Explorer(Generic[T]):
    """Finds every wanted station that some move can end at, roughly the nearest to the target first.

    If `any_length`, it would as soon begin another move as go on with one: quicker, but its ways take more moves.
    The target and the `urgent` stations are reported as soon as they are reached.
    """

    def __init__(self, atlas: Atlas, target: str, wanted: int, *, any_length: bool = False, urgent: int = 0) -> None:
        self.atlas = atlas
        self.target_bit = atlas.bits[target]
        self.urgent = urgent | self.target_bit
        self.distance = atlas.stops_to(target)
        self.wanted = wanted
        self.any_length = any_length
        self._aside = _ASIDE if any_length or wanted & self.target_bit else 0
        self._grounds: dict[tuple[frozenset[Gauge], Bans], _Ground] = {}
        self._visits: dict[int, int] = {}
        self._tickets = count()
        self._frontier: list[Any] = []

    def set_out(self, origin: str, pieces: Iterable[Piece], source: T, cost: int = 0) -> None:
        """Adds the moves from the origin that meet any of the pieces."""
        for formula, allowed, bans in pieces:
            if ends := allowed & self.wanted & ~self.atlas.bits[origin]:
                key = frozenset(gauges_in(formula)), bans
                if key not in self._grounds:
                    self._grounds[key] = _Ground(Automaton(self.atlas, formula), {}, _banning(self.atlas, bans))
                ground = self._grounds[key]
                state, trail = ground.automaton.state(formula), (None, origin, None)
                position = cost, self.atlas.outset(origin), state, ([state.slack, ends], ends), trail, ground, source
                heappush(self._frontier, (cost + _STOP_TO_GO * self.distance[origin], next(self._tickets), position))

    def arrivals(self, effort: Effort) -> Iterator[Arrival[T]]:
        """More moves may be set out between one arrival and the next."""
        frontier, distance, visits, tickets = self._frontier, self.distance, self._visits, self._tickets
        onward, spend, target_bit = self.atlas.onward, effort.spend, self.target_bit
        while frontier:
            position = heappop(frontier)[2]
            if type(position) is Arrival:
                yield position
                continue
            cost, arc, state, claim, trail, ground, source = position
            if not (open_ends := claim[0][1] & claim[1] & self.wanted & state.hopes):
                continue
            automaton, claims, banned = ground
            steps = onward(arc)
            spend(1 + len(steps) // 2)
            for step in steps:
                following = automaton.next(state, step, spend)
                if following is None:
                    continue
                ends, to_go = open_ends & following.hopes, distance[step.there]
                if banned:
                    ends &= ~banned(step)
                if not ends or (ends == target_bit and to_go > following.stops_left):
                    continue
                if not (claim := _claim(claims.setdefault((step.arc, following.shape), []), following.slack, ends)):
                    continue
                longer, dearer = (trail, step.there, step.by), cost + 1 + _CHANGE * step.changes
                seen = visits[step.arc] = visits.get(step.arc, -1) + 1
                rank = dearer + _STOP_TO_GO * max(to_go, following.stops_owed) + _DEBT * following.debt
                rank += _REVISIT * seen + (0 if ends & target_bit else self._aside)
                heappush(frontier, (rank, next(tickets), (dearer, step.arc, following, claim, longer, ground, source)))
                if step.bit & following.accepts & ends & self.wanted:
                    self.wanted ^= step.bit
                    arrival = Arrival(step.there, longer, 0 if self.any_length else dearer + _MOVE, source)
                    rank = arrival.cost + _STOP_TO_GO * to_go
                    heappush(frontier, (-1 if step.bit & self.urgent else rank, next(tickets), arrival))


def _banning(atlas: Atlas, bans: Bans) -> Callable[[Step], int] | None:
    """What gives the destinations that a step rules out."""
    known: dict[int, int] = atlas.table(("banned", bans), dict)

    def banned(step: Step) -> int:
        if step.number not in known:
            known[step.number] = reduce(or_, (ends for gauge, ends in bans if gauge.read(step)), 0)
        return known[step.number]

    return banned if bans else None


def _claim(claims: list[list[Any]], slack: tuple[Any, ...], ends: int) -> tuple[list[Any], int] | None:
    """Dominance pruning: a position keeps only the ends that no position at least as good is heading for.

    Each claim is a slack, and the ends answered for with it.
    """
    own = None
    for claim in claims:
        if claim[0] == slack:
            own = claim
        elif not all(map(ge, claim[0], slack)):
            continue
        if not (ends := ends & ~claim[1]):
            return None
    for claim in claims:
        if claim is not own and all(map(ge, slack, claim[0])):
            claim[1] &= ~ends
    if own is None:
        claims.append(own := [slack, 0])
    own[1] |= ends
    return own, ends
