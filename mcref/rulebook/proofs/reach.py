"""Where a player could get to in any number of moves, while the board stays as it is."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from mcref.rulebook.board import Board
from mcref.rulebook.demands import demands
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.routes.formula import Formula, endings
from mcref.rulebook.routes.search import Effort, Sweep, TooHard
from mcref.rulebook.tree.base import Scene

_TRIES_BEFORE_SURVEY = 6


class Reach:
    """Exact on a board without fog. With fog it finds all that might be possible, so only a failure is a proof."""

    def __init__(self, outlook: Outlook, board: Board, effort: Effort) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.board = board
        self.effort = effort
        self.came_from: dict[str, str | None] = {}
        self._sweeps: dict[Formula, Sweep] = {}

    def way_to_goal(self, origins: Iterable[str]) -> list[str] | None:
        """The stations called on one way to the goal, the origin first. None if there is no way."""
        outlook, atlas = self.outlook, self.atlas
        distance = atlas.stops_to(outlook.goal)
        self.came_from = dict.fromkeys(origins)
        waiting = [(distance[origin], origin) for origin in self.came_from]
        heapify(waiting)
        wanted = atlas.everywhere & ~atlas.mask(self.came_from)
        tries = 0
        while waiting and outlook.goal not in self.came_from:
            tries += 1
            if tries == _TRIES_BEFORE_SURVEY:
                # Most ways are found by now. Before trying every station, rule out what is plainly out of reach.
                wanted &= outlook.roaming(self.came_from, self.board)[0]
                if not wanted & outlook.goal_bit or not any(
                    map(self._may_win, atlas.members(wanted | atlas.mask(self.came_from)))
                ):
                    return None
            origin = heappop(waiting)[1]
            for station in self._moves(origin, wanted):
                self.came_from[station] = origin
                wanted &= ~atlas.bits[station]
                heappush(waiting, (distance[station], station))
        way: list[str] = []
        at = outlook.goal if outlook.goal in self.came_from else None
        while at is not None:
            way.append(at)
            at = self.came_from[at]
        return way[::-1] or None

    def _formula(self, origin: str, end: str | None = None) -> Formula:
        self.effort.spend(10)
        return demands(self.outlook.rules, Scene(self.atlas, self.board, origin, end), sure=False)

    def _may_win(self, origin: str) -> bool:
        return origin != self.outlook.goal and self._formula(origin, self.outlook.goal) is not False

    def _moves(self, origin: str, wanted: int) -> list[str]:
        formula = self._formula(origin)
        if not endings(formula, self.atlas.everywhere, now=False) & wanted:
            return []
        if formula not in self._sweeps:
            self._sweeps[formula] = Sweep(self.atlas, formula)
        return list(self._sweeps[formula].run(origin, wanted, self.effort, enough=self.outlook.goal_bit))


def one_move(outlook: Outlook, origin: str, board: Board, effort: Effort, *, sure: bool) -> list[str]:
    """The stations that a single move surely, or possibly, can end at."""
    atlas = outlook.atlas
    effort.spend(10)
    formula = demands(outlook.rules, Scene(atlas, board, origin), sure=sure)
    return list(Sweep(atlas, formula).run(origin, atlas.everywhere, effort))


def nobody_can_win(outlook: Outlook) -> bool:
    """True only if no player could reach the goal even with everyone's help and lucky dice."""
    for seat, player in enumerate(outlook.position.seats):
        board = outlook.anything_goes(outlook.position.board(seat))
        board = board._replace(fog=board.fog._replace(tokens=outlook.meddling.tokens))
        try:
            if Reach(outlook, board, Effort()).way_to_goal([player.station]):
                return False
        except TooHard:
            return False
    return True
