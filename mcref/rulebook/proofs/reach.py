"""Where a player could get to in any number of moves, while the board stays as it is."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from mcref.rulebook.board import Board
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.sweeping import one_move, priced_demands
from mcref.rulebook.routes.formula import Formula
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
                wanted &= outlook.roaming(self.came_from, self.board)[-1].ends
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

    def _may_win(self, origin: str) -> bool:
        scene = Scene(self.atlas, self.board, origin, self.outlook.goal)
        return origin != scene.end and priced_demands(self.outlook.rules, scene, self.effort, sure=False) is not False

    def _moves(self, origin: str, wanted: int) -> Iterable[str]:
        rules, scene, goal = self.outlook.rules, Scene(self.atlas, self.board, origin), self.outlook.goal_bit
        return one_move(rules, scene, self.effort, sure=False, wanted=wanted, enough=goal, shared=self._sweeps)


def nobody_can_win(outlook: Outlook) -> bool:
    """True only if no player could reach the goal even with everyone's help and lucky dice."""
    effort = Effort()
    for seat, player in enumerate(outlook.position.seats):
        board = outlook.anything_goes(outlook.position.board(seat))
        board = board._replace(fog=board.fog._replace(tokens=outlook.meddling.tokens))
        try:
            if Reach(outlook, board, effort).way_to_goal([player.station]):
                return False
        except TooHard:
            return False
    return True
