"""The moves that a player can count on in a later turn, whatever has happened meanwhile."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.successors import moves_towards, one_move, priced_pieces
from mcref.chancery.routes.formula import most_stops
from mcref.chancery.routes.search import Effort, route_along
from mcref.chancery.rules.board import Board, Token
from mcref.chancery.rules.logic import AllOf
from mcref.chancery.rules.node import Scene
from mcref.chancery.rules.table import Exists, OnBoard, Tokens
from mcref.network import Route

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


class Choices:
    """If `greedy`, only a few promising moves from each station, which is far cheaper and usually enough.

    A greedy player heeds no errand unless `errands_first`, and then runs them all in order before heading for the goal.
    """

    def __init__(self, outlook: Outlook, seat: int, *, greedy: bool = False, errands_first: bool = False) -> None:
        self.greedy = greedy
        self.errands_first = errands_first
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.seat = seat
        self.opponents = len(outlook.position.seats) - 1
        player = outlook.position.seats[seat]
        self.root = Standing(player.station, player.previous if "previous" in outlook.reads else (), opening=True)

    def faces(self, standing: Standing) -> list[int | None]:
        rolled = self.outlook.position.die
        return [rolled] if self.is_now(standing) and rolled else list(self.outlook.faces)

    def is_now(self, standing: Standing) -> bool:
        return standing.opening and self.seat == 0

    def board(self, standing: Standing, face: int | None) -> Board:
        outlook = self.outlook
        board = outlook.position.board(self.seat)._replace(die=face, previous=standing.previous)
        if not standing.opening:
            board = board._replace(first_turn=False, tokens=(*board.tokens, *sorted(standing.placed, key=str)))
        if "mover" not in outlook.reads:
            board = board._replace(mover=None)
        # Someone else may take the last token of a limited kind, so a plan does without them.
        return (
            board if self.is_now(standing) else board._replace(pawns=(), fog=outlook.meddling, used_up=outlook.limited)
        )

    def next_errand(self, standing: Standing) -> Token | None:
        for token, anywhere in self.wanted_tokens[len(standing.placed) :] if self.errands_first else ():
            return token._replace(station=standing.station) if anywhere else token
        return None

    def target(self, standing: Standing) -> str:
        errand = self.next_errand(standing)
        return errand.station if errand and errand.station != standing.station else self.outlook.goal

    def options(self, standing: Standing, face: int | None, effort: Effort) -> Iterator[Options]:
        board = self.board(standing, face)
        if standing.opening:
            yield Options(1, [standing._replace(opening=False)])
        moves = self.moves(standing, board, effort)
        yield Options(1, moves)
        if any(move.station == self.outlook.goal for move in moves):
            return
        considered = [self.next_errand(standing)] if self.greedy else self._errands
        errands = [t for t in considered if t and t not in board.tokens and board.has_left(t.kind)]
        yield from (Options(1, self.moves(standing, board, effort, errand)) for errand in errands)
        # Each opponent can stand on one destination, and in a turn can put a token on one more.
        spoilers = {"pawns": self.opponents} if "pawns" in self.outlook.reads else {}
        if "tokens" in self.outlook.reads and standing.opening:
            spoilers["tokens"] = self.seat
        if spoilers and not self.is_now(standing):
            needed, spared = sum(spoilers.values()) + 1, sparing(board, *spoilers)
            yield from (Options(needed, self.moves(standing, spared, effort, token)) for token in (None, *errands))

    def moves(self, standing: Standing, board: Board, effort: Effort, token: Token | None = None) -> list[Standing]:
        """Later turns are alike for every player, so one player's work serves the next."""
        outlook, target = self.outlook, self.target(standing) if self.greedy else None
        scene = Scene(self.atlas, board, standing.station)
        pieces = priced_pieces(outlook.rules, scene, effort, token, sure=True)
        if self.greedy and (errand := self.next_errand(standing)):
            away = self.atlas.stops_to(errand.station)[standing.station] if token else 0
            pieces = [p._replace(ends=p.ends & outlook.not_goal) for p in pieces if most_stops(p.formula) >= away]
        key = standing.station, tuple(pieces), target
        if key not in outlook.sure_moves:
            if target:
                trails = moves_towards(self.atlas, standing.station, pieces, target, 3 + 2 * self.opponents, effort)
            else:
                trails = one_move(outlook.rules, scene, effort, sure=True, token=token, enough=outlook.goal_bit)
            remembers = "previous" in outlook.reads
            effort.spend(len(trails) * (2 if remembers else 0))
            outlook.sure_moves[key] = [(end, route_along(trail) if remembers else ()) for end, trail in trails.items()]
        found = outlook.sure_moves[key]
        effort.spend(5 + len(found) // 2)
        placed = standing.placed | {token} if token else standing.placed
        return [Standing(end, route, placed) for end, route in found]

    @cached_property
    def wanted_tokens(self) -> list[tuple[Token, bool]]:
        """Those that would bring a count of tokens up to what a rule names, each with whether any station will do."""
        outlook, atlas, start = self.outlook, self.atlas, self.root.station
        scene, near = Scene(atlas, outlook.position.board(self.seat), start, outlook.goal), atlas.stops_to(start)
        countings: list[Exists | OnBoard] = [found for rule in outlook.rules for found in rule.find(Exists)]
        countings += [found for rule in outlook.rules for found in rule.find(OnBoard)]
        wanted = []
        for counting in countings:
            parts = counting.test.tests if isinstance(counting, Exists) and isinstance(counting.test, AllOf) else ()
            mask = AllOf(tuple(part for part in parts if "tokens" not in part.reads)).mask(scene, True)
            span = counting.amount.span(scene)
            nearest = sorted(atlas.members(mask & outlook.not_goal), key=near.__getitem__)
            for tokens in counting.find(Tokens):
                for kind, facing in [sort for sort in outlook.telling_sorts if tokens.includes(*sort)][-1:]:
                    stations = nearest[: max(span.least if span else 1, 1)]
                    wanted += [(Token(kind, name, facing), isinstance(counting, OnBoard)) for name in stations]
        return [each for each in dict.fromkeys(wanted) if each[1] or each[0] not in scene.board.tokens]

    @cached_property
    def _errands(self) -> list[Token]:
        """Tokens that the player might have to go and place."""
        sorts = self.outlook.telling_sorts[:3]
        guesses = (Token(kind, name, facing) for name in self.outlook.named for kind, facing in sorts)
        return list(dict.fromkeys([*(token for token, _ in self.wanted_tokens), *guesses]))[:MOST_ERRANDS]


def sparing(board: Board, *spoilers: str) -> Board:
    """The board on the assumption that no new `tokens`, or no `pawns`, have come to the destination."""
    return board._replace(fog=board.fog._replace(spared=frozenset(spoilers)))
