"""Proving that a player cannot win: an obstruction by the others, or a run of dice, after which no way is left."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import count, cycle, islice, permutations
from typing import NamedTuple

from mcref.chancery.deadlock.history import fails_by_every_kind_of_move, fails_by_every_route
from mcref.chancery.deadlock.position import Outlook, Position
from mcref.chancery.deadlock.reachability import Reach
from mcref.chancery.deadlock.successors import moves_from, moves_towards, one_move, priced_demands, priced_pieces
from mcref.chancery.routes.bestfirst import Explorer, Piece
from mcref.chancery.routes.graph import FAR
from mcref.chancery.routes.search import Effort, Trail, plainest_route, route_along
from mcref.chancery.rules.board import Board, Fog, Token
from mcref.chancery.rules.node import Scene

LONGEST_RAID = 12  # rounds
_LARGEST_SIEGE = 4  # stations
_LINE_UPS = 4  # ways of sharing a siege among the players
_WEIGHED_MOVES = 10


class Aim(NamedTuple):
    seat: int
    station: str
    token: Token | None  # with none, the pawn is to stand there


class Obstruction(NamedTuple):
    """Everyone passes once it is over."""

    calls: list[Aim]  # each move in turn, by where it ends
    meanwhile: list[Position]  # at each of the victim's turns during it, but for what the victim has done
    outcome: Position


def obstructions(outlook: Outlook, victim: int, effort: Effort) -> Iterator[Obstruction]:
    outcome = outlook.position.board(victim)._replace(die=None, first_turn=None, fog=Fog(previous=True))
    here = outlook.position.seats[victim].station

    @cache
    def demanded(board: Board) -> list[list[Piece]]:
        scenes = (Scene(outlook.atlas, board, start) for start in (here, None))
        return [priced_pieces(outlook.rules, scene, effort, sure=False) for scene in scenes]

    for aims in _aims(outlook, victim):
        placed = sorted((aim.token for aim in aims if aim.token), key=str)
        effort.spend(len(aims))
        # A token that would change nothing is not worth the journey. A pawn may hurt just by leaving.
        if placed and demanded(outcome._replace(tokens=(*outcome.tokens, *placed))) == demanded(outcome):
            continue
        if (obstruction := _carry_out(outlook, victim, aims, effort)) and obstruction.calls:
            yield obstruction


def _aims(outlook: Outlook, victim: int) -> Iterator[list[Aim]]:
    """The likeliest first: the goal, then all the ways into it or out of the victim's station."""
    network, goal, here = outlook.atlas.network, outlook.goal, outlook.position.seats[victim].station
    others = [seat for seat in range(len(outlook.position.seats)) if seat != victim]
    rings = [sorted(network.adjacent(goal)), sorted(network.adjacent(here))]
    singles = dict.fromkeys([here, *outlook.named, *rings[1], *rings[0]])
    sieges = [ring for ring in rings if 1 < len(ring) <= _LARGEST_SIEGE]
    for targets in ([goal], *sieges, *([name] for name in singles if name != goal)):
        line_ups = list(islice(permutations(others, min(len(targets), len(others))), _LINE_UPS)) if others else []
        for raiders in line_ups:
            for kind, facing in outlook.telling_sorts:
                yield [Aim(seat, name, Token(kind, name, facing)) for seat, name in zip(cycle(raiders), targets)]
            if "pawns" in outlook.reads and goal not in targets and len(raiders) == len(targets):
                yield [Aim(seat, name, None) for seat, name in zip(raiders, targets, strict=True)]


def _carry_out(outlook: Outlook, victim: int, aims: list[Aim], effort: Effort) -> Obstruction | None:
    """By moves that are legal whatever the victim does meanwhile."""
    position, players = outlook.position, len(outlook.position.seats)
    aims = [aim for aim in aims if aim.token or position.seats[aim.seat].station != aim.station]
    calls: list[Aim] = []
    meanwhile: list[Position] = []
    for turn in count():
        seat = turn % players
        if not aims or turn > LONGEST_RAID * players:
            break
        if seat == victim:
            meanwhile.append(position)
        elif aim := next((aim for aim in aims if aim.seat == seat), None):
            board = position.board(seat)
            if meanwhile:
                pawns = (other.station for at, other in enumerate(position.seats) if at not in (seat, victim))
                board = board._replace(pawns=tuple(pawns), fog=outlook.fog({victim: len(meanwhile)}))
            if meanwhile or position.tokens != outlook.position.tokens:
                board = board._replace(used_up=outlook.limited)
            if not (move := _advance(outlook, board, position.seats[seat].station, aim, effort)):
                return None
            call, trail = move
            calls.append(call)
            if call.token or (call.station == aim.station and not aim.token):
                aims.remove(aim)
            position = _after(position, call, trail)
        position = position._replace(die=None)
    return None if aims else Obstruction(calls, meanwhile, position)


def _advance(outlook: Outlook, board: Board, origin: str, aim: Aim, effort: Effort) -> tuple[Aim, Trail] | None:
    """A move that achieves the aim, or else one that gets nearer. The die is on the obstructor's side."""
    atlas, rules, (seat, target, token) = outlook.atlas, outlook.rules, aim
    if token and not board.has_left(token.kind):
        return None
    faces = [board.die] if board.die else outlook.faces[::-1]
    scenes = [Scene(atlas, board._replace(die=face, hands_off=True), origin) for face in faces]
    wanted = outlook.not_goal if token else atlas.bits[target]
    for scene in scenes:
        with effort.share(effort.left // 8) as part:
            for end, trail in moves_from(rules, scene, target, part, sure=True, token=token, wanted=wanted):
                return Aim(seat, end, token), trail
    distance = atlas.stops_to(target)
    trails: dict[str, Trail] = {}
    for scene in scenes:
        trails |= moves_towards(
            atlas, origin, priced_pieces(rules, scene, effort, sure=True), target, _WEIGHED_MOVES, effort
        )
    nearest = min(trails.keys() - {outlook.goal}, key=lambda name: (distance[name], name), default=origin)
    return (Aim(seat, nearest, None), trails[nearest]) if distance[nearest] < distance[origin] else None


def _after(position: Position, call: Aim, trail: Trail) -> Position:
    seats = list(position.seats)
    seats[call.seat] = seats[call.seat]._replace(station=call.station, previous=route_along(trail), first_turn=False)
    tokens = (*position.tokens, call.token) if call.token else position.tokens
    return position._replace(seats=tuple(seats), tokens=tokens)


class Trap(NamedTuple):
    face: int | None  # what the die keeps showing
    obstruction: Obstruction | None  # None if the others need only pass
    stuck: bool  # whether the player cannot move at all
    shifting: bool = False  # the die shows whatever keeps the goal out of reach from where the player is


class TrapFinder:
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

    def by_obstruction(self, effort: Effort) -> Trap | None:
        for obstruction in obstructions(self.outlook, self.seat, effort):
            with effort.share(effort.left // 2) as part:
                if trap := self._trap(obstruction, part):
                    return trap
        return None

    def _trap(self, obstruction: Obstruction | None, effort: Effort) -> Trap | None:
        outlook, start = self.outlook, self.player.station
        during, outcome = (obstruction.meanwhile, obstruction.outcome) if obstruction else ([], outlook.position)
        for face in outlook.faces:
            final = outcome.board(self.seat, face)
            moved = self._meanwhile([position.board(self.seat, face) for position in during], effort)
            # Until the player has moved, their previous move and the tokens are known.
            unmoved = [final._replace(die=face, first_turn=False), *([] if during else [final])]
            for board in dict.fromkeys(unmoved):
                moved.update(() if outlook.goal in moved else self._may_reach(start, board, effort))
            later = final._replace(die=face, first_turn=False, fog=self.own_tokens)
            if outlook.goal not in moved and not Reach(outlook, later, effort).way_to_goal(sorted(moved)):
                return Trap(face, obstruction, not moved)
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
