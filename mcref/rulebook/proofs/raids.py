"""What the other players can surely do to get in one player's way: go and stand somewhere, or put tokens down."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import count, cycle, islice, permutations
from typing import NamedTuple

from mcref.rulebook.board import Board, Fog, Token
from mcref.rulebook.proofs.outlook import Outlook, Position
from mcref.rulebook.proofs.sweeping import moves_from, moves_towards, priced_pieces
from mcref.rulebook.routes.pieces import Piece
from mcref.rulebook.routes.search import Effort, Trail, route_along
from mcref.rulebook.tree.base import Scene

LONGEST_RAID = 12  # rounds
_LARGEST_SIEGE = 4  # stations
_LINE_UPS = 4  # ways of sharing a siege among the players
_WEIGHED_MOVES = 10


class Aim(NamedTuple):
    seat: int
    station: str
    token: Token | None  # with none, the pawn is to stand there


class Raid(NamedTuple):
    """Everyone passes once it is over."""

    calls: list[Aim]  # each move in turn, by where it ends
    meanwhile: list[Position]  # at each of the victim's turns during it, but for what the victim has done
    outcome: Position


def raids(outlook: Outlook, victim: int, effort: Effort) -> Iterator[Raid]:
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
        if (raid := _carry_out(outlook, victim, aims, effort)) and raid.calls:
            yield raid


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


def _carry_out(outlook: Outlook, victim: int, aims: list[Aim], effort: Effort) -> Raid | None:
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
    return None if aims else Raid(calls, meanwhile, position)


def _advance(outlook: Outlook, board: Board, origin: str, aim: Aim, effort: Effort) -> tuple[Aim, Trail] | None:
    """A move that achieves the aim, or else one that gets nearer. The die is on the raider's side."""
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
