"""Proving that a player can force a win: by AND/OR search, by outrunning the others, or by one line of sure moves."""

from collections import Counter
from functools import reduce
from heapq import heappop, heappush
from itertools import count

from mcref.chancery.deadlock.choices import Choices, Options, Plan, Standing, sparing
from mcref.chancery.deadlock.history import Kinds
from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.successors import priced_pieces
from mcref.chancery.routes.bestfirst import Explorer, Piece, both
from mcref.chancery.routes.search import Effort, route_along
from mcref.chancery.rules.board import Token
from mcref.chancery.rules.node import Scene
from mcref.chancery.search.demands import may_need_token


class Planner:
    def __init__(self, outlook: Outlook, seat: int, *, greedy: bool = False, errands_first: bool = False) -> None:
        self.outlook = outlook
        self.choices = Choices(outlook, seat, greedy=greedy, errands_first=errands_first)
        self.root = self.choices.root
        self.options: dict[Standing, list[list[Options]]] = {}  # for each face of the die
        self.won: dict[Standing, int] = {}  # with the order in which each was proved
        self.queued = {self.root}
        self.parents: dict[Standing, list[tuple[Standing, int]]] = {}  # each with the index of its face
        self.unmet: dict[Standing, set[int]] = {}  # the faces for which no winning choice is known yet
        self.tickets = count()
        self.visits: Counter[str] = Counter()
        self.waiting: list[tuple[tuple[int, ...], int, Standing]] = [((), 0, self.root)]

    @property
    def is_exact(self) -> bool:
        """Whether, having tried everything, finding no plan proves that there is none."""
        return not self.choices.greedy and self.outlook.reads <= {"die", "turn", "mover"}

    def search(self, effort: Effort) -> Plan | None:
        """None once everything has been tried."""
        if self.choices.errands_first and not self.choices.wanted_tokens:
            return None
        while self.waiting and self.root not in self.won:
            standing = self.waiting[0][2]
            if standing == self.root or any(face in self.unmet[parent] for parent, face in self.parents[standing]):
                options = [list(self.choices.options(standing, face, effort)) for face in self.choices.faces(standing)]
                heappop(self.waiting)
                self._expand(standing, options)
            else:
                self.queued.remove(heappop(self.waiting)[2])
        return self._plan() if self.root in self.won else None

    def _expand(self, standing: Standing, options: list[list[Options]]) -> None:
        goal = self.outlook.goal
        self.options[standing], self.unmet[standing] = options, set(range(len(options)))
        for face, choices in enumerate(options):
            for following in dict.fromkeys(s for option in choices for s in option.leading_to):
                self.parents.setdefault(following, []).append((standing, face))
                if following.station == goal:
                    self.won.setdefault(following, -1)
                elif following not in self.queued:
                    self.queued.add(following)
                    distance = self.outlook.atlas.stops_to(self.choices.target(following))
                    order = -len(following.placed), distance[following.station] + self.visits[following.station]
                    self.visits[following.station] += len(self.parents[following]) == 1
                    heappush(self.waiting, (order, next(self.tickets), following))
        self._spread_wins([(standing, face) for face in range(len(options))])

    def _spread_wins(self, unchecked: list[tuple[Standing, int]]) -> None:
        while unchecked:
            standing, face = unchecked.pop()
            unmet, choices = self.unmet[standing], self.options[standing][face]
            if face in unmet and any(sum(map(self.won.__contains__, moves)) >= needed for needed, moves in choices):
                unmet.remove(face)
                if not unmet:
                    self.won[standing] = len(self.won)
                    unchecked += self.parents.get(standing, ())

    def _plan(self) -> Plan:
        line, varies = [self.root], False
        while line[-1].station != self.outlook.goal:
            choices, rank = self.options[line[-1]], self.won[line[-1]]
            earlier = [
                (self.won[following], needed, following)
                for needed, leading_to in choices[0]
                if len(wins := [s for s in leading_to if self.won.get(s, rank) < rank]) >= needed
                for following in wins
            ]
            _, needed, following = min(earlier, key=lambda each: each[:2])
            varies = varies or needed > 1 or len(choices) > 1
            line.append(following)
        return Plan(line, varies)


MOST_ROUNDS = 30


class RacePlanner:
    def __init__(self, outlook: Outlook, seat: int, *, greedy: bool) -> None:
        self.outlook = outlook
        self.seat = seat
        self.choices = Choices(outlook, seat, greedy=greedy)
        self.distance = outlook.atlas.stops_to(outlook.goal)
        self.places_tokens = any(map(may_need_token, outlook.rules))
        self.onward: dict[tuple[Standing, int], Standing | None] = {}

    def search(self, effort: Effort) -> Plan | None:
        line = [self.choices.root]
        if self.outlook.reads.isdisjoint({"tokens", "pawns"}) or not self._wins(line[0], 0, effort):
            return None
        while following := self.onward.get((line[-1], len(line) - 1)):
            line.append(following)
        return Plan(line, True)

    def _wins(self, standing: Standing, turn: int, effort: Effort) -> bool:
        """Whether the player wins from here, having taken so many turns."""
        if standing.station == self.outlook.goal:
            return True
        if (standing, turn) not in self.onward:
            move = None
            for face in self.choices.faces(standing) if turn < MOST_ROUNDS else ():
                if (move := self._winning_move(standing, face, turn, effort)) is None:
                    break
            self.onward[standing, turn] = move
        return self.onward[standing, turn] is not None

    def _winning_move(self, standing: Standing, face: int | None, turn: int, effort: Effort) -> Standing | None:
        outlook, distance = self.outlook, self.distance
        moves_made = {seat: turn + (seat < self.seat) for seat in range(len(outlook.position.seats))}
        if not self.places_tokens:
            del moves_made[self.seat]
        board = self.choices.board(standing, face)
        if not self.choices.is_now(standing):
            board = board._replace(fog=outlook.fog(moves_made, self.seat))
        spoilt = sum(moves_made.values()) * ("tokens" in outlook.reads)
        spoilt += self.choices.opponents * ("pawns" in outlook.reads)
        for supposed, needed in ((board, 1), (sparing(board, "tokens", "pawns"), spoilt + 1)):
            moves = self.choices.moves(standing, supposed, effort)
            moves = [move for move in moves if distance[move.station] <= distance[standing.station]]
            wins: list[Standing] = []
            for tried, move in enumerate(sorted(moves, key=lambda move: distance[move.station])):
                if len(wins) + len(moves) - tried < needed:
                    break
                if self._wins(move, turn + 1, effort):
                    wins.append(move)
                    if len(wins) == needed:
                        return wins[0]
        return None


Line = tuple[Standing, ...]


class LinePlanner:
    def __init__(self, outlook: Outlook, seat: int, *, any_length: bool) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.choices = Choices(outlook, seat)
        self.any_length = any_length
        self.remembers = "previous" in outlook.reads
        self.kinds = Kinds(outlook.rules)

    def search(self, effort: Effort) -> Plan | None:
        line = self._go((self.choices.root,), self.outlook.goal, effort)
        return Plan(list(line), False) if line else None

    def search_with_errands(self, effort: Effort) -> Plan | None:
        """First goes to each station that wants a token, and places it on leaving."""
        line: Line | None = (self.choices.root,) if self.choices.wanted_tokens else None
        for token, anywhere in self.choices.wanted_tokens:
            if line and not anywhere:
                line = self._go(line, token.station, effort)
            if line and line[-1].station != self.outlook.goal:
                line = self._go(line, None, effort, token._replace(station=line[-1].station))
        line = line and self._go(line, self.outlook.goal, effort)
        return Plan(list(line), False) if line else None

    def _go(self, line: Line, target: str | None, effort: Effort, token: Token | None = None) -> Line | None:
        """The line carried on to the target or the goal, or with no target by any one move."""
        atlas, goal, last = self.atlas, self.outlook.goal, line[-1]
        if last.station in (target, goal):
            return line
        explorer: Explorer[Line] = Explorer(
            atlas, target or goal, atlas.everywhere, any_length=self.any_length, repeats=self.remembers
        )

        def set_out(so_far: Line, cost: int) -> None:
            pieces = self._pieces(so_far[-1], effort, token)
            self.kinds.set_out(explorer, so_far[-1].station, pieces, so_far, cost, effort)

        set_out(line, 0)
        if last.opening:
            set_out((*line, last._replace(opening=False)), 1)
        placed = last.placed | {token} if token else last.placed
        seen = set()
        for arrival in explorer.arrivals(effort):
            if (key := self.kinds.key(arrival)) not in seen:
                seen.add(key)
                route = route_along(arrival.trail) if self.remembers else ()
                longer = (*arrival.source, Standing(arrival.station, route, placed))
                if target is None or arrival.station in (target, goal):
                    return longer
                effort.spend(len(route) // 2 + len(longer) // 8)
                set_out(longer, arrival.cost)
        return None

    def _pieces(self, standing: Standing, effort: Effort, token: Token | None = None) -> list[Piece]:
        boards = [self.choices.board(standing, face) for face in self.choices.faces(standing)]
        if token and not boards[0].has_left(token.kind):
            return []
        scenes = (Scene(self.atlas, board, standing.station) for board in boards)
        each_roll = (priced_pieces(self.outlook.rules, scene, effort, token, sure=True) for scene in scenes)
        return reduce(lambda kept, more: both(kept, more)[: len(more)], each_roll)
