"""Proving that a player cannot win: something that the others and the dice can do, after which no way is left."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from mcref.rulebook.board import Board, Fog
from mcref.rulebook.proofs.histories import fails_by_every_kind_of_move, fails_by_every_route
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.raids import Raid, raids
from mcref.rulebook.proofs.reach import Reach
from mcref.rulebook.proofs.sweeping import one_move, priced_demands, priced_pieces
from mcref.rulebook.routes.atlas import FAR
from mcref.rulebook.routes.exploring import Explorer
from mcref.rulebook.routes.search import Effort, Trail, plainest_route
from mcref.rulebook.tree.base import Scene


class Trap(NamedTuple):
    face: int | None  # what the die keeps showing
    raid: Raid | None  # None if the others need only pass
    stuck: bool  # whether the player cannot move at all
    shifting: bool = False  # the die shows whatever keeps the goal out of reach from where the player is


class Trapper:
    def __init__(self, outlook: Outlook, seat: int) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.seat = seat
        self.player = outlook.position.seats[seat]

    @cached_property
    def own_tokens(self) -> Fog:
        """What the player might do to the board, and that their previous move could be any."""
        return self.outlook.fog({self.seat: FAR}, self.seat)._replace(previous=True)

    def by_waiting(self, effort: Effort) -> Trap | None:
        return self._trap(None, effort)

    def by_dice(self, effort: Effort) -> Trap | None:
        """Wherever the player goes, some roll rules out the winning move."""
        outlook, atlas = self.outlook, self.atlas
        if "die" not in outlook.reads:
            return None

        def may_win(origin: str, board: Board) -> bool:
            formula = priced_demands(outlook.rules, Scene(atlas, board, origin, outlook.goal), effort, sure=False)
            return plainest_route(atlas, formula, origin, outlook.goal, effort) is not None

        now = [outlook.position.board(self.seat, face) for face in outlook.faces]
        later = [now[0]._replace(die=face, first_turn=False, fog=self.own_tokens) for face in outlook.faces]
        turns = [(self.player.station, now), *((origin, later) for origin in outlook.nearest_first)]
        if any(all(may_win(origin, board) for board in boards) for origin, boards in turns):
            return None
        return Trap(None, None, False, shifting=True)

    def by_history(self, effort: Effort) -> Trap | None:
        outlook, start = self.outlook, self.player.station
        for face in outlook.faces if "previous" in outlook.reads else ():
            now = outlook.position.board(self.seat, face)
            later = now._replace(die=face, first_turn=False, fog=self.own_tokens._replace(previous=False))
            for fails, most in ((fails_by_every_route, effort.left // 8), (fails_by_every_kind_of_move, effort.left)):
                with effort.share(most) as part:
                    if fails(outlook, start, now, later, part):
                        return Trap(face, None, False)
        return None

    def by_raid(self, effort: Effort) -> Trap | None:
        for raid in raids(self.outlook, self.seat, effort):
            with effort.share(effort.left // 2) as part:
                if trap := self._trap(raid, part):
                    return trap
        return None

    def _trap(self, raid: Raid | None, effort: Effort) -> Trap | None:
        outlook, start = self.outlook, self.player.station
        during, outcome = (raid.meanwhile, raid.outcome) if raid else ([], outlook.position)
        for face in outlook.faces:
            final = outcome.board(self.seat, face)
            moved = self._meanwhile([position.board(self.seat, face) for position in during], effort)
            # Until the player has moved, their previous move and the tokens are known.
            unmoved = [final._replace(die=face, first_turn=False), *([] if during else [final])]
            for board in dict.fromkeys(unmoved):
                moved.update(() if outlook.goal in moved else self._may_reach(start, board, effort))
            later = final._replace(die=face, first_turn=False, fog=self.own_tokens)
            if outlook.goal not in moved and not Reach(outlook, later, effort).way_to_goal(sorted(moved)):
                return Trap(face, raid, not moved)
        return None

    def _may_reach(self, origin: str, board: Board, effort: Effort) -> dict[str, Trail]:
        scene = Scene(self.atlas, board, origin)
        return one_move(self.outlook.rules, scene, effort, sure=False, enough=self.outlook.goal_bit)

    def _meanwhile(self, boards: list[Board], effort: Effort) -> set[str]:
        """Where the player might have moved to in some turns, or only the goal if that is among them."""
        atlas, goal, start = self.atlas, self.outlook.goal, self.player.station
        moved: set[str] = set()
        for turn, board in enumerate(boards):
            board = board._replace(first_turn=False, fog=self.own_tokens) if turn else board
            explorer: Explorer[None] = Explorer(atlas, goal, atlas.everywhere & ~atlas.mask(moved))
            for origin in sorted({start, *moved}):
                pieces = priced_pieces(self.outlook.rules, Scene(atlas, board, origin), effort, sure=False)
                explorer.set_out(origin, pieces, None)
            for arrival in explorer.arrivals(effort):
                if arrival.station == goal:
                    return {goal}
                moved.add(arrival.station)
        return moved
