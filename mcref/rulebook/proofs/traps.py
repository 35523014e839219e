"""Proving that a player cannot win: something that the others and the dice can do, after which no way is left."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mcref.network import Route
from mcref.rulebook.board import Board, Fog, Token, kind_key
from mcref.rulebook.demands import end_blind
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.reach import Reach
from mcref.rulebook.proofs.sweeping import one_move, priced_demands
from mcref.rulebook.routes.atlas import FAR
from mcref.rulebook.routes.search import Effort, Trail, every_route, plainest_route, route_along
from mcref.rulebook.tree.base import Scene

LONGEST_RAID = 12  # moves


class Raid(NamedTuple):
    """One opponent's moves, the last of which may place a token. Everyone passes from then on."""

    seat: int
    calls: list[str]
    token: Token | None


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
        nearest_first = sorted(atlas.members(outlook.not_goal), key=atlas.stops_to(outlook.goal).__getitem__)
        turns = [(self.player.station, now), *((origin, later) for origin in nearest_first)]
        if any(all(may_win(origin, board) for board in boards) for origin, boards in turns):
            return None
        return Trap(None, None, False, shifting=True)

    def by_history(self, effort: Effort) -> Trap | None:
        """Follows every route that the player has, where they are few and each move limits the next."""
        outlook, rules = self.outlook, end_blind(self.outlook.rules)
        for face in outlook.faces if "previous" in outlook.reads else ():
            now = outlook.position.board(self.seat, face)
            later = now._replace(die=face, first_turn=False, fog=self.own_tokens._replace(previous=False))
            waiting = [(self.player.station, now), (self.player.station, later)]
            seen: set[Route] = set()
            while waiting and waiting[-1][0] != outlook.goal:
                origin, board = waiting.pop()
                formula = priced_demands(rules, Scene(self.atlas, board, origin), effort, sure=False)
                routes = [route for route in every_route(self.atlas, formula, origin, effort) if route not in seen]
                seen.update(routes)
                waiting += [(route[-1].station, later._replace(previous=route)) for route in routes]
            if not waiting:
                return Trap(face, None, not seen)
        return None

    def by_raid(self, effort: Effort) -> Trap | None:
        for raid in self._raids(effort):
            if trap := self._trap(raid, effort):
                return trap
        return None

    def _trap(self, raid: Raid | None, effort: Effort) -> Trap | None:
        position = self.outlook.position
        turns_first = 0 if raid is None else len(raid.calls) - (raid.seat < self.seat)
        for face in self.outlook.faces:
            now = position.board(self.seat, face)
            moved = self._meanwhile(now, face, turns_first, raid, effort)
            if moved is None:
                continue
            final = now if raid is None else self._after(raid, now)
            # Until the player has moved, their previous move and the tokens are known.
            unmoved = [final._replace(die=face, first_turn=False), *([] if turns_first else [final])]
            for board in dict.fromkeys(unmoved):
                moved.update(self._may_reach(self.player.station, board, effort))
            later = final._replace(die=face, first_turn=False, fog=self.own_tokens)
            if self.outlook.goal not in moved and not Reach(self.outlook, later, effort).way_to_goal(sorted(moved)):
                return Trap(face, raid, not moved)
        return None

    def _may_reach(self, origin: str, board: Board, effort: Effort) -> dict[str, Trail]:
        scene = Scene(self.atlas, board, origin)
        return one_move(self.outlook.rules, scene, effort, sure=False, enough=self.outlook.goal_bit)

    def _meanwhile(
        self, now: Board, face: int | None, turns: int, raid: Raid | None, effort: Effort
    ) -> set[str] | None:
        """Where the player might have moved to before the raid is over. None if that includes the goal."""
        moved: set[str] = set()
        fresh = [self.player.station]
        for turn in range(turns):
            board = now
            if raid and (turn or raid.seat < self.seat):
                fog = self.own_tokens._replace(pawns=self.outlook.not_goal)
                board = now._replace(pawns=self._bystanders(raid.seat), die=face, first_turn=None, fog=fog)
            found = {s for origin in fresh for s in self._may_reach(origin, board, effort)}
            if self.outlook.goal in found:
                return None
            # The first turn's board was another, so the player may also still be where they began.
            fresh = sorted((found - moved) | ({self.player.station} if not turn else set()))
            moved |= found
        return moved

    def _bystanders(self, raider: int) -> tuple[str, ...]:
        seats = self.outlook.position.seats
        return tuple(other.station for index, other in enumerate(seats) if index not in (raider, self.seat))

    def _after(self, raid: Raid, board: Board) -> Board:
        tokens = (*board.tokens, raid.token) if raid.token else board.tokens
        return board._replace(tokens=tokens, pawns=(*self._bystanders(raid.seat), raid.calls[-1]))

    def _raids(self, effort: Effort) -> Iterator[Raid]:
        outlook, network, here = self.outlook, self.atlas.network, self.player.station
        near = [*network.adjacent(here), *network.adjacent(outlook.goal)]
        for target in dict.fromkeys([outlook.goal, here, *outlook.named, *near]):
            for raider in range(len(outlook.position.seats)):
                aims: list[Token | None] = [Token(kind, target, facing) for kind, facing in outlook.telling_sorts]
                aims += [None] if "pawns" in outlook.reads and target != outlook.goal else []
                for token in aims if raider != self.seat else ():
                    if calls := self._raid_calls(raider, target, token, effort):
                        yield Raid(raider, calls, token)

    def _raid_calls(self, raider: int, target: str, token: Token | None, effort: Effort) -> list[str] | None:
        """Moves that are legal whatever the trapped player does meanwhile, heading straight for the target."""
        outlook, atlas, position = self.outlook, self.atlas, self.outlook.position
        board, at, distance = position.board(raider), position.seats[raider].station, atlas.stops_to(target)
        calls: list[str] = []
        while len(calls) < LONGEST_RAID:
            if turns := len(calls) + (raider > self.seat):
                fog = outlook.fog({self.seat: turns})
                board = board._replace(pawns=self._bystanders(raider), fog=fog, used_up=outlook.limited)
            if token and kind_key(token.kind) in board.used_up:
                return None
            faces = [board.die] if board.die else outlook.faces
            scenes = [Scene(atlas, board._replace(die=face, hands_off=True), at) for face in faces]
            wanted = outlook.not_goal if token else atlas.bits[target]
            for scene in scenes:
                if found := one_move(
                    outlook.rules, scene, effort, sure=True, token=token, wanted=wanted, enough=wanted
                ):
                    return [*calls, next(iter(found))]
            trails: dict[str, Trail] = {}
            for scene in scenes:
                trails |= one_move(outlook.rules, scene, effort, sure=True, wanted=outlook.not_goal)
            nearest = min(trails, key=lambda name: (distance[name], name), default=at)
            if distance[nearest] >= distance[at]:
                return None
            at = nearest
            calls.append(at)
            board = board._replace(die=None, first_turn=False, previous=route_along(trails[at]))
        return None
