"""Searching the product of the map and a formula's automaton. Every search is exact, or raises `TooHard`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import ge
from time import process_time
from typing import Any

from mcref.chancery.routes.automaton import Automaton
from mcref.chancery.routes.formula import Formula, bans_in, endings, most_stops
from mcref.chancery.routes.graph import FAR, Atlas
from mcref.network import LINK, Hop, Route


def approaches(atlas: Atlas, formula: Formula, destination: str, spend: Callable[[int], None]) -> set[int] | None:
    """The arcs from which the destination can be reached by no step that the formula bans. None if it bans none."""
    banned = [(ban.gauge, atlas.table(("read by", ban.gauge), dict[int, object])) for ban in bans_in(formula)]
    if not banned:
        return None
    found = set(waiting := list(atlas.arcs_at(destination)))
    while waiting:
        for arc, step in atlas.inward(waiting.pop()):
            if arc in found:
                continue
            for gauge, read in banned:
                if step.number not in read:
                    read[step.number] = gauge.read(step)
                if read[step.number]:
                    break
            else:
                found.add(arc)
                waiting.append(arc)
    spend(len(found) // 4)
    return found


SEARCH_LIMIT = 1_000_000  # positions, for one verdict
LOOK_BACK_AFTER = 250  # positions. Most searches are over by then.

Trail = tuple[Any, ...]  # the trail so far or None, a station, and what it was reached by
Visited = dict[tuple[int, int], list[tuple[Any, ...]]]


class TooHard(Exception):
    """A search has used up its effort. The answer is unknown."""


_deadline = ContextVar("deadline", default=inf)
_CLOCK_EVERY = 1_000  # positions


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Every effort runs out after so much processor time, since under some rules one position is very slow."""
    before = _deadline.set(min(_deadline.get(), process_time() + seconds))
    try:
        yield
    finally:
        _deadline.reset(before)


class Effort:
    """An allowance of work, counted in positions so that it runs out at the same place on every machine."""

    def __init__(self, positions: int = SEARCH_LIMIT) -> None:
        self.left = self._next_check = max(positions, 0)

    def spend(self, positions: int) -> None:
        self.left -= positions
        if self.left < self._next_check:
            if self.left < 0 or process_time() > _deadline.get():
                self.left = min(self.left, -1)
                raise TooHard
            self._next_check = max(self.left - _CLOCK_EVERY, 0)

    @contextmanager
    def share(self, positions: int) -> Iterator[Effort]:
        """Part of the allowance. Running out of that only ends the block."""
        part = Effort(granted := max(min(positions, self.left), 0))
        with suppress(TooHard):
            yield part
        self.left -= granted - part.left


def route_along(trail: Trail | None) -> Route:
    hops = []
    while trail is not None:
        trail, station, by = trail
        hops.append(Hop(station, by))
    return tuple(reversed(hops))


def _is_new(visited: Visited, key: tuple[int, int], slack: tuple[Any, ...]) -> bool:
    earlier = visited.get(key)
    if earlier is None:
        visited[key] = [slack]
        return True
    for other in earlier:
        if other == slack or all(map(ge, other, slack)):
            return False
    earlier.append(slack)
    return True


def plainest_route(atlas: Atlas, formula: Formula, origin: str, destination: str, effort: Effort) -> Route | None:
    """Fewest changes, then fewest stops, then alphabetical. None if no route meets the formula."""
    return next(plainest_routes(atlas, formula, origin, effort, destination), None)


def plainest_routes(
    atlas: Atlas, formula: Formula, origin: str, effort: Effort, destination: str | None = None
) -> Iterator[Route]:
    """The plainest route to each other station, or by A* to just one."""
    wanted = endings(formula, atlas.everywhere, now=False)
    wanted &= ~atlas.bits[origin] if destination is None else atlas.bits[destination]
    if not wanted or (destination and atlas.stops_to(destination)[origin] > most_stops(formula)):
        return
    automaton, spend, served = Automaton(atlas, formula), effort.spend, atlas.network.stations
    if destination is None:
        stops_to, changes_to = dict.fromkeys(atlas.names, 0), dict.fromkeys(atlas.network.lines, 0)
    else:
        stops_to, changes_to = atlas.stops_to(destination), atlas.changes_to(destination)
    visited: Visited = {}
    live, expanded = None, count()
    # The estimates of changes and stops in all, the stations and lines so far, and then what does not affect order.
    frontier: list[Any] = [(0, 0, (), (), 0, 0, atlas.outset(origin), automaton.initial, 0)]
    while frontier and wanted:
        _, _, stations, lines, changes, stops, arc, state, bit = heappop(frontier)
        if bit & wanted & state.accepts:
            wanted ^= bit
            yield (Hop(origin, None), *map(Hop, stations, lines))
        if not _is_new(visited, (arc, state.owing), state.slack):
            continue
        if destination and next(expanded) == LOOK_BACK_AFTER:
            live = approaches(atlas, formula, destination, spend)
        steps = atlas.onward(arc)
        spend(1 + len(steps) * (16 + len(stations)) // 32)
        for step in steps:
            following = automaton.next(state, step, spend)
            if following is None or not following.hopes & wanted or (live and step.arc not in live):
                continue
            there, by = step.there, step.by
            stops_ahead = stops_to[there]
            changes_ahead = min(changes_to[line] for line in served[there].lines) if by == LINK else changes_to[by]
            if stops_ahead < FAR and stops_ahead <= following.stops_left and changes_ahead <= following.changes_left:
                made, ridden = changes + step.changes, stops + step.stops
                if following.debt:  # a link is a change that boards no line yet
                    changes_ahead = max(changes_ahead, following.changes_owed, following.lines_owed - (by == LINK))
                estimate = made + changes_ahead, ridden + max(stops_ahead, following.stops_owed)
                so_far = (*stations, there), (*lines, by), made, ridden
                heappush(frontier, (*estimate, *so_far, step.arc, following, step.bit))


class Sweep:
    """Every station that routes under one formula can end at.

    Sweeps from several origins may share one object. Each then reports only what the earlier ones could not reach,
    which is all that a question of reachability needs.
    """

    def __init__(self, atlas: Atlas, formula: Formula) -> None:
        self.atlas = atlas
        self.automaton = Automaton(atlas, formula)
        self.candidates = endings(formula, atlas.everywhere, now=False)
        self.visited: Visited = {}
        self.touched = 0  # every station entered, whether or not a route could end there

    def run(
        self, origin: str, wanted: int, effort: Effort, *, enough: int = 0, whole: bool = False
    ) -> dict[str, Trail]:
        """A trail to each wanted station. It stops once all are found, or one in `enough`, unless `whole`."""
        atlas, automaton, visited = self.atlas, self.automaton, self.visited
        wanted &= self.candidates & ~atlas.bits[origin]
        found: dict[str, Trail] = {}
        queue = deque([(atlas.outset(origin), automaton.initial, (None, origin, None))] if self.candidates else [])
        onward, following_state, spend = atlas.onward, automaton.next, effort.spend
        while queue and (wanted or whole):
            arc, state, trail = queue.popleft()
            steps = onward(arc)
            spend(1 + len(steps) // 4)
            for step in steps:
                following = following_state(state, step, spend)
                if following is not None and _is_new(visited, (step.arc, following.shape), following.slack):
                    longer: Any = (trail, step.there, step.by)
                    queue.append((step.arc, following, longer))
                    if whole:
                        self.touched |= step.bit
                    if step.bit & wanted & following.accepts:
                        wanted = 0 if step.bit & enough else wanted ^ step.bit
                        found[step.there] = longer
        return found
