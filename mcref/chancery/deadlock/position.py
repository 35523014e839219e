"""A whole position, what each player faces in it, and what can and cannot change in later turns."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from mcref.chancery.routes.formula import Formula, every
from mcref.chancery.routes.graph import FAR, atlas_of
from mcref.chancery.routes.search import Effort, Sweep, TooHard
from mcref.chancery.rules.board import Board, Fog, Token, kind_key
from mcref.chancery.rules.node import BOARD_READS, Condition, Scene
from mcref.chancery.rules.stations import Named
from mcref.chancery.rules.table import Bears, OnBoard
from mcref.chancery.search.demands import demands, end_blind, may_need_token, placings, rule_formula, token_sorts
from mcref.network import Network, Route

ROAMING_LIMIT = 12_000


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


class Range(NamedTuple):
    """No fewer than the stations where some moves could end, and those that they could touch."""

    ends: int
    touches: int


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
        self._ranges: dict[int, list[Range]] = {}
        self.sure_moves: dict[Hashable, list[tuple[str, Route]]] = {}  # kept by `Choices`
        self.proofs: dict[int, tuple[Any, int]] = {}  # under static rules, a stand-in's proof and the effort allowed
        # Kept by `Reach`: for a board, stations that lead nowhere, ways to the goal, and rules that a way has broken.
        self.dead_ends: dict[Board, int] = {}
        self.known_ways: dict[Board, dict[str, list[str]]] = {}
        self.telling_rules: dict[Board, list[Condition]] = {}

    def as_read(self, board: Board) -> Board:
        """The board without what no rule reads, so that work done for one player can serve another."""
        unread = {"pawns": "pawns", "die": "die", "previous": "previous", "turn": "first_turn", "mover": "mover"}
        blank = Board()._asdict()
        return board._replace(**{field: blank[field] for read, field in unread.items() if read not in self.reads})

    @cached_property
    def nearest_first(self) -> list[str]:
        """Every station but the goal."""
        return sorted(self.atlas.members(self.not_goal), key=self.atlas.stops_to(self.goal).__getitem__)

    @property
    def is_static(self) -> bool:
        """Whether the rules read only the move and the map, so that nobody can help or hinder anyone."""
        return self.reads <= {"mover"} or (self.reads <= {"mover", "placing"} and not self.limited)

    @cached_property
    def stand_ins(self) -> list[int]:
        """For each seat, the first that shares its fate. Pawns gather on the few stations that lead to the goal."""
        stations = [seat.station for seat in self.position.seats]
        are_alike = self.is_static and "mover" not in self.reads
        return [stations.index(station) if are_alike else seat for seat, station in enumerate(stations)]

    def roaming(self, origins: Iterable[str], board: Board) -> list[Range]:
        """The range of no moves, one move, and so on. The last holds for any number.

        Leaving the start unknown lets one sweep serve every origin.
        """
        formula = demands(end_blind(self.rules), Scene(self.atlas, board, None), sure=False)
        starts = sorted(set(origins))
        # Rules that differ only in the tokens that they wait for ask the same of a move here.
        return self.atlas.remember(("roaming", formula, self.goal, *starts), lambda: self._roam(formula, starts))

    def _roam(self, formula: Formula, fresh: list[str]) -> list[Range]:
        atlas = self.atlas
        sweep, effort = Sweep(atlas, formula), Effort(ROAMING_LIMIT)
        reached = atlas.mask(fresh)
        ranges = [Range(reached, 0)]
        try:
            while fresh:
                before = reached
                for origin in fresh:
                    reached |= atlas.mask(sweep.run(origin, atlas.everywhere & ~reached, effort, whole=True))
                ranges.append(Range(reached, reached | sweep.touched))
                fresh = list(atlas.members(reached & ~before & self.not_goal))
        except TooHard:
            ranges.append(Range(reached | sweep.candidates, atlas.everywhere))
        return ranges

    def range_of(self, seat: int, moves: int = FAR) -> Range:
        """How far a player could get in so many moves, with all the help and luck that there is."""
        if seat not in self._ranges:
            board = self.anything_goes(self.position.board(seat))
            self._ranges[seat] = self.roaming([self.position.seats[seat].station], board)
        return self._ranges[seat][: moves + 1][-1]

    def anything_goes(self, board: Board) -> Board:
        """The board with everything unknown that could ever change."""
        kinds = tuple((kind_key(kind), self.atlas.everywhere) for kind, _ in token_sorts(self.rules, board.used_up))
        fog = Fog(tuple(kind for kind in dict(kinds).items() if kind[0] not in board.used_up), self.not_goal, True)
        return board._replace(pawns=(), die=None, previous=(), first_turn=None, fog=fog)

    def fog(self, moves: Mapping[int, int], viewer: int | None = None) -> Fog:
        """All that some seats could do to the board, each in so many moves. The viewer's own pawn is no obstacle."""
        pawns = touched = 0
        for seat, count in moves.items() if self.reads & {"tokens", "pawns"} else ():
            reach = self.range_of(seat, count)
            pawns |= 0 if seat == viewer else reach.ends
            touched |= reach.touches
        return self._fog_over(pawns, touched)

    def _fog_over(self, pawns: int, touched: int) -> Fog:
        return Fog(tuple((key, mask & touched) for key, mask in self._placeable), pawns & self.not_goal)

    @cached_property
    def _placeable(self) -> tuple[tuple[str, int], ...]:
        """For each kind, no fewer than the stations where the rules could ever let one be put."""
        if "tokens" not in self.reads:
            return ()
        open_board = self.anything_goes(self.position.board(0)._replace(mover=None))
        scene, rules = Scene(self.atlas, open_board, None), end_blind(self.rules)
        if len(rules) < len(self.rules):
            return open_board.fog.tokens
        masks: dict[str, int] = {}
        for placing in placings(rules, scene):
            if every(rule_formula(rule, scene._replace(placing=placing), False) for rule in rules):
                masks[kind_key(placing.kind)] = masks.get(kind_key(placing.kind), 0) | placing.mask
        return tuple(masks.items())

    @cached_property
    def telling_sorts(self) -> list[tuple[str, str | None]]:
        """The kinds and facings of token whose presence some rule reads."""
        read = [node.tokens for rule in self.rules for node in rule.find(Bears)]
        read += [node.tokens for rule in self.rules for node in rule.find(OnBoard)]
        return [sort for sort in token_sorts(self.rules, self.limited) if any(each.includes(*sort) for each in read)]

    @cached_property
    def named(self) -> list[str]:
        """The stations that the rules name."""
        names = (name for rule in self.rules for named in rule.find(Named) for name in named.names)
        return [name for name in dict.fromkeys(names) if name in self.atlas.bits]

    @cached_property
    def meddling(self) -> Fog:
        """All that the players between them could do to the board, besides the tokens that a plan names."""
        seats = range(len(self.position.seats))
        if len(seats) == 1:
            return self.fog({0: FAR} if any(map(may_need_token, self.rules)) else {}, 0)
        if "mover" in self.reads or self.reads.isdisjoint({"tokens", "pawns"}):
            return self.fog(dict.fromkeys(seats, FAR))
        stations = (seat.station for seat in self.position.seats)
        return self._fog_over(*self.roaming(stations, self.anything_goes(self.position.board(0)))[-1])
