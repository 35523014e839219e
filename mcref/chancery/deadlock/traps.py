"""The game as the others must fear it, for the solver: a win here is an obstruction after which a player has no way.

A node is what the others set out to do. Wherever the player can still escape, the children are the further aims that
would break that escape (counterexample-guided refinement).
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import count, cycle, islice, product
from typing import Any, NamedTuple

from mcref.chancery.deadlock.position import Outlook, Position
from mcref.chancery.deadlock.reachability import Reaches
from mcref.chancery.deadlock.solver import Expansion, Option
from mcref.chancery.routes.automaton import first_fault
from mcref.chancery.routes.bestfirst import Explorer
from mcref.chancery.routes.graph import FAR
from mcref.chancery.routes.search import Effort, plainest_route, route_along
from mcref.chancery.rules.board import Board, Fog, Token
from mcref.chancery.rules.node import BOARD_READS, MAP_READS, Scene, Test
from mcref.chancery.search.plainest import Move
from mcref.chancery.search.successors import moves_from, priced_demands, priced_pieces, routes_so_far
from mcref.network import Hop, Route

LONGEST_OBSTRUCTION = 12  # rounds
_MOST_AIMS = 10
_SHORT_CUT = 400  # positions
_LARGEST_HEAP = 6  # tokens that are placed only for their number


class Aim(NamedTuple):
    """To stand on a station, or to put a token there. With no station, the token may go anywhere."""

    seat: int
    station: str
    sort: tuple[str, str | None] | None = None


class Obstruction(NamedTuple):
    """Everyone passes once it is over."""

    moves: list[tuple[int, Move]]
    meanwhile: list[Position]  # at each of the victim's turns during it, but for what the victim has done
    outcome: Position


class Trap(NamedTuple):
    moves: list[tuple[int, Move]]  # the others', by seat
    face: int | None = None  # what the die keeps showing. With None, it shows whatever is worst at each turn.
    stuck: bool = False  # the player cannot move at all


Aims = tuple[Aim, ...]


class Traps:
    allowances: Sequence[int] = (12_000, 50_000, 200_000)

    def __init__(self, outlook: Outlook, victim: int, reaches: Reaches) -> None:
        self.outlook, self.atlas, self.victim, self.reaches = outlook, outlook.atlas, victim, reaches
        self.start = outlook.position.seats[victim].station
        self.others = [seat for seat in outlook.seats if seat != victim] * outlook.others_matter
        self.root: Aims = ()
        self.trap: Trap | None = None
        self._ranks: dict[frozenset[Aim], int] = {frozenset(): 0}
        self._advances: dict[Hashable, Move | None] = {}

    def rank(self, aims: Aims) -> int:
        """Limited discrepancy: each aim costs more the further down its list it came."""
        return self._ranks[frozenset(aims)]

    def expand(self, aims: Aims, allowance: int, effort: Effort) -> Expansion[Aims]:
        with effort.share(allowance) as part:
            if (obstruction := self._carried_out(aims, part)) is None:
                return Expansion([[]])
            escapes = []
            for face in self.outlook.faces:
                way, has_moved = self._escape(obstruction, face, part)
                if not way:
                    self.trap = Trap(obstruction.moves, face, not has_moved)
                    return Expansion([[Option(0)]])
                escapes.append(way)
            if escapes[1:] and not obstruction.meanwhile and self._some_roll_always_fails(obstruction, part):
                self.trap = Trap(obstruction.moves)
                return Expansion([[Option(0)]])
            children: list[Aims] = []
            for more in self._answers(aims, obstruction, escapes[0], part) if len(aims) < _MOST_AIMS else ():
                # Pawns settle last, and an aim that meets a quick escape cannot wait.
                together = (*more, *aims) if obstruction.meanwhile else (*aims, *more)
                child = tuple(sorted(together, key=lambda aim: not aim.sort))
                if frozenset(child) not in self._ranks or len(more) > 1:
                    self._ranks[frozenset(child)] = self.rank(aims) + len(more) + len(children)
                    children.append(child)
            return Expansion([[Option(1, children)]])
        return Expansion([[]], False)

    # The victim's side

    def _board(self, position: Position, face: int | None, turns: int, turns_with_supply: int, moved: bool) -> Board:
        """After so many turns of the victim's own. Until they move, only how often they passed is unknown."""
        outlook, board = self.outlook, position.board(self.victim, face)
        if not turns:
            return board
        fog = outlook.fog({self.victim: FAR}, self.victim)._replace(previous=True)
        early = dict(outlook.fog({self.victim: turns_with_supply}, self.victim).tokens)
        tokens = tuple((key, early[key] if key in board.used_up else mask) for key, mask in fog.tokens)
        return board._replace(
            die=face, first_turn=False, fog=fog._replace(tokens=tokens) if moved else Fog(turns="you")
        )

    def _final(self, obstruction: Obstruction, face: int | None) -> Board:
        return self._board(obstruction.outcome, face, FAR, len(obstruction.meanwhile), True)

    def _escape(self, obstruction: Obstruction, face: int | None, effort: Effort) -> tuple[list[Route], bool]:
        """A way that the victim might take to the goal, or none. Also whether they might move at all."""
        outlook, atlas, final = self.outlook, self.atlas, self._final(obstruction, face)
        way = self.reaches.way_to_goal(final, [self.start], effort, sure=False) if obstruction.moves else []
        unmoved = self._board(obstruction.outcome, face, FAR, 0, False)
        if way and (obstruction.meanwhile or self._allows(unmoved, way[0], effort)):
            return way, True
        ways: dict[str, Any] = {}
        last = len(obstruction.meanwhile)
        for turn, position in enumerate([*obstruction.meanwhile, obstruction.outcome, obstruction.outcome]):
            explorer: Explorer[Any] = Explorer(atlas, outlook.goal, atlas.everywhere & ~atlas.mask(ways))
            for origin, source in [(self.start, None), *(ways.items() if turn < last else ())]:
                board = self._board(position, face, turn, turn, source is not None)
                pieces = priced_pieces(outlook.rules, Scene(atlas, board, origin), effort, sure=False)
                explorer.set_out(origin, pieces, source)
            for arrival in explorer.arrivals(effort):
                ways[arrival.station] = arrival
                if arrival.station == outlook.goal:
                    return routes_so_far(arrival), True
        way = self.reaches.way_to_goal(final, sorted(ways), effort, sure=False)
        return way and [*routes_so_far(ways[way[0][0].station]), *way], bool(ways)

    def _allows(self, board: Board, route: Route, effort: Effort) -> bool:
        rules = [rule for rule in self.outlook.rules if rule.reads & BOARD_READS]
        effort.spend(20 + len(route))
        scene = Scene(self.atlas, board, route[0].station, route[-1].station)
        return first_fault(self.atlas, priced_demands(rules, scene, effort, sure=False), route) is None

    def _some_roll_always_fails(self, obstruction: Obstruction, effort: Effort) -> bool:
        """Whether there is no station from which every roll might win."""
        outlook, goal = self.outlook, self.outlook.goal

        def may_win(origin: str, board: Board) -> bool:
            formula = priced_demands(outlook.rules, Scene(self.atlas, board, origin, goal), effort, sure=False)
            return plainest_route(self.atlas, formula, origin, goal, effort) is not None

        now = [obstruction.outcome.board(self.victim, face) for face in outlook.faces]
        later = [self._final(obstruction, face) for face in outlook.faces]
        turns = [(self.start, now), *((origin, later) for origin in outlook.nearest(goal, outlook.not_goal))]
        return not any(all(may_win(at, board) for board in boards) for at, boards in turns)

    # The others' side

    def _answers(self, aims: Aims, obstruction: Obstruction, way: list[Route], effort: Effort) -> Iterator[Aims]:
        """Aims that would break the escape's first or last move, the likeliest first."""
        outlook, atlas, outcome = self.outlook, self.atlas, obstruction.outcome

        def allows(position: Position, route: Route) -> bool:
            moved = route != way[0] or bool(obstruction.meanwhile)
            board = self._board(position, outlook.faces[0], FAR, len(obstruction.meanwhile), moved)
            return self._allows(board, route, effort)

        def would_break(more: Aims) -> bool:
            position = outcome
            for seat, station, sort in more:
                here = position.seats[seat].station
                route: Route = () if sort else (Hop(here, None), Hop(station, None))
                if route and outlook.reads & {"rival", "past"}:
                    route = plainest_route(atlas, True, here, station, effort) or ()
                position = position.after(seat, route, sort and Token(sort[0], station or here, sort[1]))
            return not all(allows(position, route) for route in open_moves)

        open_moves = [route for route in dict.fromkeys([way[-1], way[0]]) if self.others and allows(outcome, route)]
        scarce = [(key, None) for key in sorted(outlook.limited)] if "placing" in outlook.reads else []
        for sort in [*outlook.telling_sorts, *scarce] if open_moves and not aims else ():
            heap = tuple(Aim(seat, "", sort) for seat in islice(cycle(self.others), _LARGEST_HEAP))
            yield from islice(filter(would_break, (heap[:size] for size in range(1, len(heap) + 1))), 1)
        if open_moves and not aims and "pawns" in outlook.reads:
            yield from filter(would_break, self._migrations(outcome))
        sorts = [*outlook.telling_sorts, *[None] * bool(outlook.reads & {"pawns", "rival", "past"})]
        for stations, most in self._places(way, outcome) if open_moves else ():
            wishes = (wish for wish in product(stations, sorts) if wish != (outlook.goal, None))
            tries = ((Aim(seat, at, sort),) for at, sort in wishes for seat in self._who(aims, outcome, at))
            yield from islice(filter(would_break, tries), most)

    def _migrations(self, position: Position) -> Iterator[Aims]:
        """All the others go into, or out of, some stations that a rule about pawns speaks of, or far away."""
        outlook, scene = self.outlook, Scene(self.atlas, Board(), None)
        tests = (test for rule in outlook.rules if "pawns" in rule.reads for test in rule.find(Test))
        masks = [test.mask(scene, True) for test in tests if test.reads <= MAP_READS]
        far = ~self.atlas.mask(outlook.nearest(outlook.goal)[: len(self.atlas.names) // 2])
        for mask in dict.fromkeys([*masks, *(~mask for mask in masks), far]):
            pawns = ((seat, position.seats[seat].station) for seat in self.others)
            ends = ((seat, at, end) for seat, at in pawns for end in outlook.nearest(at, mask & outlook.not_goal)[:1])
            yield tuple(Aim(seat, end) for seat, at, end in ends if end != at)

    def _places(self, way: list[Route], position: Position) -> Iterator[tuple[list[str], int]]:
        """Where an aim might be, with how many to take from each list."""
        outlook, to_goal = self.outlook, self.atlas.stops_to(self.outlook.goal)
        yield [hop.station for hop in way[-1][::-1]][:6], 3
        yield [*outlook.named_in(outlook.rules)[:4], *(hop.station for hop in way[0][:3])], 3
        yield outlook.nearest(outlook.goal)[:8], 2
        for here in (position.seats[seat].station for seat in self.others[:3]):
            away = self.atlas.stops_to(here)
            on_the_way = (name for name in outlook.nearest(here) if away[name] + to_goal[name] == to_goal[here])
            yield [*outlook.nearest(here)[1:3], *islice(on_the_way, 2, 30, 2)], 1

    def _who(self, aims: Aims, position: Position, station: str) -> list[int]:
        """Of those with least to do, the nearest, and the nearest who moves before the victim."""
        away, loads = self.atlas.stops_to(station), [aim.seat for aim in aims]
        seats = sorted(self.others, key=lambda seat: (loads.count(seat), away[position.seats[seat].station]))
        if "rival" in self.outlook.reads:
            seats.insert(0, (self.victim - 1) % len(position.seats))
        return list(dict.fromkeys([seats[0], *[seat for seat in seats if seat < self.victim][:1]]))

    def _carried_out(self, aims: Aims, effort: Effort) -> Obstruction | None:
        """By moves that are legal whatever the victim does meanwhile."""
        outlook, position, left = self.outlook, self.outlook.position, list(aims)
        moves: list[tuple[int, Move]] = []
        meanwhile: list[Position] = []
        for turn in count():
            if not left or turn > LONGEST_OBSTRUCTION * len(outlook.seats):
                break
            seat = turn % len(outlook.seats)
            if seat == self.victim:
                meanwhile.append(position)
                position = position._replace(die=None, vetoed=False)
            elif aim := next((aim for aim in left if aim.seat == seat), None):
                fog = outlook.fog({self.victim: len(meanwhile)}, seat)
                board = position.board(seat)._replace(fog=fog, hands_off=True)
                if meanwhile:
                    pawns = (other.station for at, other in enumerate(position.seats) if at not in (seat, self.victim))
                    gone = frozenset(key for key, number in position.supply if number <= len(meanwhile))
                    board = board._replace(pawns=tuple(pawns), used_up=gone)
                if (key := (outlook.as_read(board), position.seats[seat].station, aim)) not in self._advances:
                    self._advances[key] = self._advance(*key, effort)
                if not (move := self._advances[key]):
                    return None
                moves.append((seat, move))
                if move.token or (not aim.sort and move.route[-1].station == aim.station):
                    left.remove(aim)
                position = position.after(seat, *move)
            else:
                position = position.after(seat)
        return None if left else Obstruction(moves, meanwhile, position)

    def _advance(self, board: Board, origin: str, aim: Aim, effort: Effort) -> Move | None:
        """A move that achieves the aim, or else the first of a way there. The die is on the obstructor's side."""
        outlook, atlas, target, not_goal = self.outlook, self.atlas, aim.station or origin, self.outlook.not_goal
        boards = [board] if board.die else [board._replace(die=face) for face in outlook.faces[::-1]]
        if aim.sort:
            if not board.has_left(aim.sort[0]):
                return None
            token = Token(aim.sort[0], target, aim.sort[1])
            for scene in (Scene(atlas, each, origin) for each in boards):
                with effort.share(effort.left // 4) as part:
                    moves = moves_from(outlook.rules, scene, target, part, sure=True, token=token, wanted=not_goal)
                    for _, trail in moves:
                        return Move(route_along(trail), token)
        distance, near_enough = atlas.stops_to(target), 1 if aim.sort else 0
        if distance[origin] <= near_enough and (aim.sort or origin == target):
            return None
        explorer: Explorer[Any] = Explorer(atlas, target, not_goal & ~atlas.bits[origin])

        def set_out(start: str, source: Any) -> None:
            for scene in (Scene(atlas, each, start) for each in boards):
                pieces = priced_pieces(outlook.rules, scene, effort, sure=True)
                explorer.set_out(start, pieces, source, source.cost if source else 0)

        set_out(origin, None)
        for arrival in explorer.arrivals(effort):
            if arrival.station == target or (aim.sort and distance[arrival.station] <= near_enough):
                return Move(self._first_of_fewest(routes_so_far(arrival), boards, effort))
            set_out(arrival.station, arrival)
        return None

    def _first_of_fewest(self, way: list[Route], boards: list[Board], effort: Effort) -> Route:
        """The search is greedy, so one move can often do the work of the way's first few. In a race that tells."""
        for end, board in product((route[-1].station for route in way[2:0:-1]), boards):
            with effort.share(_SHORT_CUT) as part:
                scene, wanted = Scene(self.atlas, board, way[0][0].station), self.atlas.bits[end]
                for _, trail in moves_from(self.outlook.rules, scene, end, part, sure=True, wanted=wanted):
                    return route_along(trail)
        return way[0]
