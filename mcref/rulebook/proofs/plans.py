"""Proving that a player can force a win: a plan whose every move is legal whatever the others and the dice do."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from mcref.network import Route
from mcref.rulebook.board import Board, Token, kind_key
from mcref.rulebook.demands import demands, token_sorts
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.routes.search import Effort, Sweep, Trail, route_along
from mcref.rulebook.tree.base import Scene
from mcref.rulebook.tree.logic import AllOf
from mcref.rulebook.tree.places import Named
from mcref.rulebook.tree.situation import Bears, Exists

MOST_ERRANDS = 6


class Standing(NamedTuple):
    """A player at the start of a turn."""

    station: str
    previous: Route = ()  # only if the rules read it
    placed: frozenset[Token] = frozenset()
    opening: bool = False  # the turn that comes next for this player


class Options(NamedTuple):
    """Moves of which at least `needed` must lead to a win, since the others can spoil one fewer."""

    needed: int
    leading_to: list[Standing]


class Plan(NamedTuple):
    standings: list[Standing]  # one line of play, from now to the goal
    varies: bool  # whether the dice or the other players may call for another line


class Planner:
    def __init__(self, outlook: Outlook, seat: int) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.seat = seat
        player = outlook.position.seats[seat]
        self.root = Standing(player.station, player.previous if "previous" in outlook.reads else (), opening=True)
        self.options: dict[Standing, list[list[Options]]] = {}  # for each face of the die
        self.won: dict[Standing, int] = {}  # with the order in which each was proved
        self.seen = {self.root}
        self.parents: dict[Standing, list[Standing]] = {}
        self.tickets = count()
        self.waiting: list[tuple[tuple[int, ...], int, Standing]] = [((), 0, self.root)]
        self.errands = self._errands()

    @property
    def is_exact(self) -> bool:
        """Whether, having tried everything, finding no plan proves that there is none."""
        return self.outlook.reads <= {"die", "turn", "mover"}

    def search(self, effort: Effort) -> Plan | None:
        """None once everything has been tried. After `TooHard` it can be called again to go on."""
        distance = self.atlas.stops_to(self.outlook.goal)
        visits: dict[str, int] = {}
        while self.waiting and self.root not in self.won:
            standing = self.waiting[0][2]
            options = [list(self._options(standing, face, effort)) for face in self._faces(standing)]
            heappop(self.waiting)
            self.options[standing] = options
            for following in dict.fromkeys(s for each in options for option in each for s in option.leading_to):
                self.parents.setdefault(following, []).append(standing)
                if following.station == self.outlook.goal:
                    self.won.setdefault(following, -1)
                elif following not in self.seen:
                    self.seen.add(following)
                    visits[following.station] = again = visits.get(following.station, -1) + 1
                    order = -len(following.placed), distance[following.station] + again
                    heappush(self.waiting, (order, next(self.tickets), following))
            self._spread_wins(standing)
        return self._plan() if self.root in self.won else None

    def _faces(self, standing: Standing) -> list[int | None]:
        rolled = self.outlook.position.die
        return [rolled] if standing.opening and self.seat == 0 and rolled else list(self.outlook.faces)

    def _options(self, standing: Standing, face: int | None, effort: Effort) -> Iterator[Options]:
        outlook, position = self.outlook, self.outlook.position
        board = position.board(self.seat)._replace(die=face, previous=standing.previous)
        if standing.opening:
            yield Options(1, [standing._replace(opening=False)])
        else:
            board = board._replace(first_turn=False, tokens=(*board.tokens, *sorted(standing.placed, key=str)))
        undisturbed = standing.opening and self.seat == 0
        if not undisturbed:
            # Someone else may take the last token of a limited kind, so the plan does without them.
            board = board._replace(pawns=(), fog=outlook.meddling, used_up=outlook.limited)
        moves = self._moves(standing, board, None, effort)
        yield Options(1, moves)
        if any(move.station == outlook.goal for move in moves):
            return
        for errand in self.errands:
            if errand not in standing.placed and errand not in board.tokens:
                yield Options(1, self._moves(standing, board, errand, effort))
        if not undisturbed:
            yield from self._spoilable(standing, board, effort)

    def _spoilable(self, standing: Standing, board: Board, effort: Effort) -> Iterator[Options]:
        """Each opponent can stand on one destination, and in a turn can put a token on one more."""
        reads, opponents = self.outlook.reads, max(len(self.outlook.position.seats) - 1, 1)
        spoilers = {"pawns": opponents} if "pawns" in reads else {}
        if "tokens" in reads and standing.opening:
            spoilers["tokens"] = self.seat
        if spoilers:
            spared = board._replace(fog=board.fog._replace(spared=frozenset(spoilers)))
            yield Options(sum(spoilers.values()) + 1, self._moves(standing, spared, None, effort))

    def _moves(self, standing: Standing, board: Board, token: Token | None, effort: Effort) -> list[Standing]:
        if token and kind_key(token.kind) in board.used_up:
            return []
        atlas = self.atlas
        formula = demands(self.outlook.rules, Scene(atlas, board, standing.station), token)
        trails = Sweep(atlas, formula).run(standing.station, atlas.everywhere, effort, enough=self.outlook.goal_bit)
        effort.spend(20 + len(trails) // 3)
        placed = standing.placed | {token} if token else standing.placed
        return [Standing(station, self._remembered(trail), placed) for station, trail in trails.items()]

    def _remembered(self, trail: Trail) -> Route:
        return route_along(trail) if "previous" in self.outlook.reads else ()

    def _errands(self) -> list[Token]:
        """Tokens that the player might have to go and place."""
        outlook, atlas = self.outlook, self.atlas
        if "tokens" not in outlook.reads:
            return []
        start = outlook.position.seats[self.seat].station
        scene, near = Scene(atlas, Board(), start, outlook.goal), atlas.stops_to(start)
        stations: list[str] = []
        for exists in (found for rule in outlook.rules for found in rule.find(Exists)):
            parts = exists.test.tests if isinstance(exists.test, AllOf) else ()
            mask = AllOf(tuple(part for part in parts if "tokens" not in part.reads)).mask(scene, True)
            most = exists.amount.value if isinstance(exists.amount.value, int) else 1
            stations += sorted(atlas.members(mask & outlook.not_goal), key=near.__getitem__)[: max(most, 1)]
        stations += [name for rule in outlook.rules for named in rule.find(Named) for name in named.names]
        wanted = [bears.tokens for rule in outlook.rules for bears in rule.find(Bears)]
        sorts = [sort for sort in token_sorts(outlook.rules) if any(tokens.includes(*sort) for tokens in wanted)]
        errands = (Token(kind, name, facing) for name in stations if name in atlas.bits for kind, facing in sorts[:3])
        return list(dict.fromkeys(errands))[:MOST_ERRANDS]

    def _winning(self, choices: list[Options]) -> Standing | None:
        for needed, leading_to in choices:
            wins = [standing for standing in leading_to if standing in self.won]
            if len(wins) >= needed:
                return min(wins, key=self.won.__getitem__)
        return None

    def _spread_wins(self, standing: Standing) -> None:
        unchecked = [standing]
        while unchecked:
            standing = unchecked.pop()
            if standing not in self.won and all(map(self._winning, self.options[standing])):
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
