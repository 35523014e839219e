"""A whole position, what each player faces in it, and what can and cannot change in later turns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from mcref.chancery.routes.formula import Formula, every
from mcref.chancery.routes.graph import FAR, atlas_of
from mcref.chancery.routes.search import Effort, Sweep, TooHard
from mcref.chancery.rules.amounts import Quantity
from mcref.chancery.rules.board import DIE_FACES, Board, Fog, Past, Token, Turn, kind_key
from mcref.chancery.rules.history import Recollection, Round, remembered
from mcref.chancery.rules.node import BOARD_READS, Condition, Node, Scene
from mcref.chancery.rules.stations import Named
from mcref.chancery.rules.table import Bears, OnBoard, Pointed, Rolls
from mcref.chancery.search.demands import demands, end_blind, placings, rule_formula, token_sorts
from mcref.network import Network, Route

ROAMING_LIMIT = 12_000
_FIELDS = {read: read for read in ("pawns", "die", "previous", "mover", "rival", "past")} | {"turn": "first_turn"}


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
    pasts: tuple[Past, ...] = ()  # for each seat. With none, the game begins here.
    vetoed: bool = False  # a move of this turn has been taken back

    def past(self, seat: int) -> Past:
        homes = () if self.pasts else tuple((each.name, each.station) for each in self.seats)
        past = self.pasts[seat] if self.pasts else Past((), homes, self.seats[seat].name)
        return past._replace(retaking=self.vetoed and seat == 0)

    def board(self, seat: int, die: int | None = None) -> Board:
        """What a player would face if nothing changed before their turn."""
        me = self.seats[seat]
        others = tuple(other.station for index, other in enumerate(self.seats) if index != seat)
        used_up = frozenset(key for key, left in self.supply if left <= 0)
        board = Board(self.tokens, others, self.die if seat == 0 and self.die else die, me.previous, me.first_turn)
        rival = self.seats[seat - 1].previous if others else ()
        return board._replace(mover=me.name, used_up=used_up, rival=rival, past=self.past(seat))

    def after(self, seat: int, route: Route = (), token: Token | None = None) -> Position:
        """Once a player has moved, or with no route passed. The seats keep their numbers."""
        me, seats = self.seats[seat], list(self.seats)
        seats[seat] = Seat(me.name, route[-1].station if route else me.station, route or me.previous, False)
        turn = Turn(me.name, route, self.vetoed and seat == 0)
        pasts = (past._replace(turns=(*past.turns, turn)) for past in map(self.past, range(len(seats))))
        supply = ((key, left - (token is not None and kind_key(token.kind) == key)) for key, left in self.supply)
        return Position(tuple(seats), (*self.tokens, token) if token else self.tokens, tuple(supply), None, (*pasts,))


class Range(NamedTuple):
    """No fewer than the stations where some moves could end, and those that they could touch."""

    ends: int
    touches: int


class Outlook:
    """A position under some rules. Of the past it keeps only what they recall."""

    def __init__(self, network: Network, goal: str, rules: Sequence[Condition], position: Position) -> None:
        self.atlas = atlas_of(network)
        self.goal = goal
        self.goal_bit = self.atlas.bits[goal]
        self.not_goal = self.atlas.everywhere & ~self.goal_bit
        self.rules = rules = [rule for rule in rules if not self._has_lapsed(rule, position)]
        self.recollections = list(dict.fromkeys(found for rule in rules for found in rule.find(Recollection)))
        self.seats = range(len(position.seats))
        self._whole = position
        self.position = position._replace(pasts=tuple(self.reduced(position.past(seat)) for seat in self.seats))
        self.reads = frozenset[str]().union(*(rule.reads for rule in rules)) & BOARD_READS
        self.limited = frozenset(key for key, _ in position.supply)
        self._ranges: dict[int, list[Range]] = {}

    def _has_lapsed(self, rule: Condition, position: Position) -> bool:
        """Whether it can never again forbid anything, like a rule about the first three rounds in the fourth."""
        reads = rule.reads & {"end", *BOARD_READS}
        if reads != {"past"} or not all(isinstance(it, Round) for it in rule.find(Recollection)):
            return False
        boards = (position.board(seat)._replace(fog=Fog(turns="anyone")) for seat in range(len(position.seats)))
        return all(rule_formula(rule, Scene(self.atlas, board, None), True) is True for board in boards)

    @cached_property
    def faces(self) -> Sequence[int | None]:
        """One of each sort that the rules can tell apart."""
        rolls = [roll.faces for rule in self.rules for roll in rule.find(Rolls)]
        counts = any(each.measure == "die" for rule in self.rules for each in rule.find(Quantity))
        sorts = {(counts and face, *(face in faces for faces in rolls)): face for face in reversed(DIE_FACES)}
        return sorted(sorts.values()) if "die" in self.reads else [None]

    def under(self, rules: Sequence[Condition]) -> Outlook:
        return Outlook(self.atlas.network, self.goal, rules, self._whole)

    def reduced(self, past: Past) -> Past:
        return remembered(self.atlas, past, self.recollections)

    def as_read(self, board: Board) -> Board:
        """The board without what no rule reads, so that work done for one player can serve another."""
        blank = Board()._asdict()
        return board._replace(**{field: blank[field] for read, field in _FIELDS.items() if read not in self.reads})

    @property
    def is_static(self) -> bool:
        """Whether the rules read only the move and the map, so that nobody can help or hinder anyone."""
        return self.reads <= {"mover"} or (self.reads <= {"mover", "placing"} and not self.limited)

    @cached_property
    def remembers(self) -> bool:
        """Whether a player's later moves can depend on the routes of their earlier ones."""
        return not self.reads.isdisjoint({"previous", "past"})

    @cached_property
    def others_matter(self) -> bool:
        is_shared = self.reads & {"tokens", "pawns", "rival"} or ("placing" in self.reads and self.limited)
        return len(self.seats) > 1 and bool(is_shared or any(each.whose != "you" for each in self.recollections))

    @cached_property
    def stand_ins(self) -> list[int]:
        """For each seat, the first that shares its fate. Pawns gather on the few stations that lead to the goal."""
        stations = [seat.station for seat in self.position.seats]
        are_alike = self.is_static and "mover" not in self.reads
        return [stations.index(station) if are_alike else seat for seat, station in enumerate(stations)]

    def nearest(self, station: str, mask: int = -1) -> list[str]:
        return sorted(self.atlas.members(self.atlas.everywhere & mask), key=self.atlas.stops_to(station).__getitem__)

    def named_in(self, rules: Iterable[Node]) -> list[str]:
        names = (name for rule in rules for named in rule.find(Named) for name in named.names)
        return [name for name in dict.fromkeys(names) if self.atlas.bits.get(name, 0) & self.not_goal]

    @cached_property
    def telling_sorts(self) -> list[tuple[str, str | None]]:
        """The kinds and facings of token whose presence some rule reads."""
        nodes = (node for rule in self.rules for node in rule.find(Node))
        read = [node.tokens for node in nodes if isinstance(node, Bears | OnBoard | Pointed)]
        return [sort for sort in token_sorts(self.rules, self.limited) if any(each.includes(*sort) for each in read)]

    def anything_goes(self, board: Board) -> Board:
        """The board with everything unknown that could ever change."""
        everywhere, sorts = self.atlas.everywhere, token_sorts(self.rules, board.used_up)
        kinds = dict.fromkeys((kind_key(kind), everywhere) for kind, _ in sorts if board.has_left(kind))
        fog = Fog(tuple(kinds), self.not_goal, True, frozenset(), "anyone", self.not_goal, everywhere)
        return board._replace(pawns=(), die=None, previous=(), first_turn=None, fog=fog)

    def fog(self, moves: Mapping[int, int], viewer: int) -> Fog:
        """All that some seats could do to the board, each in so many turns. The viewer's own pawn is no obstacle."""
        moves = {seat: count for seat, count in moves.items() if count}
        pawns = landed = touched = 0
        for seat, count in moves.items() if self.reads & {"tokens", "pawns", "past"} else ():
            ends, touches = self._range_of(seat, count)
            pawns, landed, touched = pawns | ends * (seat != viewer), landed | ends, touched | touches
        tokens = tuple((key, mask & touched) for key, mask in self._placeable)
        fog = Fog(tokens, pawns & self.not_goal, landed=landed & self.not_goal, visited=touched)
        return fog._replace(
            turns="" if not moves else "others" if viewer not in moves else "anyone" if len(moves) > 1 else "you"
        )

    def _range_of(self, seat: int, moves: int = FAR) -> Range:
        """How far a player could get in so many moves, with all the help and luck that there is."""
        if seat not in self._ranges:
            # Leaving the start unknown lets one sweep serve every origin.
            scene = Scene(self.atlas, self.anything_goes(self.position.board(seat)), None)
            key = demands(end_blind(self.rules), scene, sure=False), self.position.seats[seat].station
            self._ranges[seat] = self.atlas.remember(("roaming", self.goal, *key), lambda: self._roam(*key))
        return self._ranges[seat][: moves + 1][-1]

    def _roam(self, formula: Formula, start: str) -> list[Range]:
        """The range of no moves, one move, and so on. The last holds for any number."""
        atlas, fresh = self.atlas, [start]
        sweep, effort = Sweep(atlas, formula), Effort(ROAMING_LIMIT)
        ranges = [Range(reached := atlas.bits[start], 0)]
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

    @cached_property
    def _placeable(self) -> tuple[tuple[str, int], ...]:
        """For each kind, no fewer than the stations where the rules could ever let one be put."""
        if "tokens" not in self.reads:
            return ()
        boards = [self.anything_goes(self.position.board(seat)) for seat in self.seats]
        rules = end_blind(self.rules)
        if len(rules) < len(self.rules):
            return boards[0].fog.tokens
        masks: dict[str, int] = {}
        for scene in (Scene(self.atlas, board, None) for board in dict.fromkeys(map(self.as_read, boards))):
            for placing in placings(rules, scene):
                if every(rule_formula(rule, scene._replace(placing=placing), False) for rule in rules):
                    masks[kind_key(placing.kind)] = masks.get(kind_key(placing.kind), 0) | placing.mask
        return tuple(masks.items())
