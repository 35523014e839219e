"""A whole position, what each player faces in it, and what can and cannot change in later turns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from mcref.network import Network, Route
from mcref.rulebook.board import Board, Fog, Token, kind_key
from mcref.rulebook.demands import demands, end_blind, placings, rule_formula, token_sorts
from mcref.rulebook.routes.atlas import atlas_of
from mcref.rulebook.routes.formula import every
from mcref.rulebook.routes.search import Effort, Sweep, TooHard
from mcref.rulebook.tree.base import BOARD_READS, Condition, Scene
from mcref.rulebook.tree.places import Named
from mcref.rulebook.tree.situation import Bears, OnBoard

ROAMING_LIMIT = 30_000


class Seat(NamedTuple):
    name: str
    station: str
    previous: Route = ()
    first_turn: bool = True


class Position(NamedTuple):
    """The seats are in order of play, from the player about to move."""

    seats: tuple[Seat, ...]
    tokens: tuple[Token, ...] = ()
    supply: tuple[tuple[str, int], ...] = ()  # for each limited kind's key, how many are left
    die: int | None = None  # if it has been rolled this turn

    def board(self, seat: int, die: int | None = None) -> Board:
        """What a player would face if nothing changed before their turn."""
        me = self.seats[seat]
        others = tuple(other.station for index, other in enumerate(self.seats) if index != seat)
        used_up = frozenset(key for key, left in self.supply if left <= 0)
        rolled = self.die if seat == 0 and self.die else die
        return Board(self.tokens, others, rolled, me.previous, me.first_turn, me.name, used_up)


class Outlook:
    """A position under some rules."""

    def __init__(self, network: Network, goal: str, rules: Sequence[Condition], position: Position) -> None:
        self.atlas = atlas_of(network)
        self.goal = goal
        self.goal_bit = self.atlas.bits[goal]
        self.rules = list(rules)
        self.position = position
        self.reads = frozenset[str]().union(*(rule.reads for rule in rules)) & BOARD_READS
        self.limited = frozenset(key for key, _ in position.supply)
        self.faces: Sequence[int | None] = range(1, 7) if "die" in self.reads else [None]
        self.not_goal = self.atlas.everywhere & ~self.goal_bit
        self.sure_moves: dict[tuple[str, Board, Token | None], list[tuple[str, Route]]] = {}  # kept by `Choices`

    @property
    def is_static(self) -> bool:
        """Whether the rules read only the move and the map, so that nobody can help or hinder anyone."""
        return self.reads <= {"mover"} or (self.reads <= {"mover", "placing"} and not self.limited)

    def roaming(self, origins: Iterable[str], board: Board) -> tuple[int, int]:
        """No fewer than the stations that any number of moves could end at, and could touch.

        Leaving the start unknown lets one sweep serve every origin.
        """
        atlas = self.atlas
        sweep = Sweep(atlas, demands(end_blind(self.rules), Scene(atlas, board, None), sure=False))
        waiting, effort = list(origins), Effort(ROAMING_LIMIT)
        reached = atlas.mask(waiting)
        try:
            while waiting:
                found = sweep.run(waiting.pop(), atlas.everywhere & ~reached, effort, whole=True)
                reached |= atlas.mask(found)
                waiting += [station for station in found if station != self.goal]
        except TooHard:
            return reached | sweep.candidates, atlas.everywhere
        return reached, reached | sweep.touched

    def anything_goes(self, board: Board) -> Board:
        """The board with everything unknown that could ever change."""
        kinds = tuple((kind_key(kind), self.atlas.everywhere) for kind, _ in token_sorts(self.rules, board.used_up))
        fog = Fog(tuple(kind for kind in dict(kinds).items() if kind[0] not in board.used_up), self.not_goal, True)
        return board._replace(pawns=(), die=None, previous=(), first_turn=None, fog=fog)

    def placeable(self, origins: Iterable[str], board: Board) -> tuple[tuple[str, int], ...]:
        """For each kind, no fewer than the stations where players from these origins could ever put one."""
        if "tokens" not in self.reads:
            return ()
        open_board = self.anything_goes(board)
        touched = self.roaming(origins, open_board)[1]
        scene, rules = Scene(self.atlas, open_board, None), end_blind(self.rules)
        if len(rules) < len(self.rules):
            return tuple((key, touched) for key, _ in open_board.fog.tokens)
        masks: dict[str, int] = {}
        for placing in placings(rules, scene):
            if every(rule_formula(rule, scene._replace(placing=placing), False) for rule in rules):
                masks[kind_key(placing.kind)] = masks.get(kind_key(placing.kind), 0) | placing.mask & touched
        return tuple(masks.items())

    @cached_property
    def telling_sorts(self) -> list[tuple[str, str | None]]:
        """The kinds and facings of token whose presence some rule reads."""
        read = [node.tokens for rule in self.rules for node in (*rule.find(Bears), *rule.find(OnBoard))]
        return [sort for sort in token_sorts(self.rules, self.limited) if any(each.includes(*sort) for each in read)]

    @cached_property
    def named(self) -> list[str]:
        """The stations that the rules name."""
        names = (name for rule in self.rules for named in rule.find(Named) for name in named.names)
        return [name for name in dict.fromkeys(names) if name in self.atlas.bits]

    @cached_property
    def meddling(self) -> Fog:
        """All that the players between them could do to the board."""
        board = self.position.board(0)._replace(mover=None)
        return Fog(self.placeable((seat.station for seat in self.position.seats), board), self.not_goal)
