"""The game as one player must fear it, for the solver: a win here is a plan that nothing can stop.

Fog covers all that the others could have done by each turn. The cases of a node are the faces of the die.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple

from mcref.chancery.deadlock.errands import Errands
from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.reachability import Reaches
from mcref.chancery.deadlock.solver import Expansion, Option
from mcref.chancery.routes.bestfirst import Piece, both
from mcref.chancery.routes.formula import most_stops
from mcref.chancery.routes.graph import FAR
from mcref.chancery.routes.search import Effort, Trail, route_along
from mcref.chancery.rules.amounts import SOME
from mcref.chancery.rules.board import Board, Fog, Past, Token, Turn, kind_key
from mcref.chancery.rules.history import Been, Ever, Recollection
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Node, Scene
from mcref.chancery.rules.table import Bears, First, OnBoard, Previously
from mcref.chancery.search.demands import fault_in, may_need_token
from mcref.chancery.search.successors import moves_towards, priced_pieces
from mcref.network import Route

STATIC_EFFORT = 1_200_000  # positions. Where an exact answer always exists, it is worth waiting for.
LONGEST_RACE = 12  # turns. After that the others may have done anything.
_MOST_QUESTIONS = 3


class Call(NamedTuple):
    station: str
    token: Token | None = None
    route: Route = ()  # only if a later move depends on it


@dataclass(frozen=True)
class Standing:
    """A player at the start of a turn, with no more of how they came there than the rules can tell apart."""

    station: str
    turn: int = 0  # how many they have taken, or `FAR` once that makes no difference
    placed: tuple[Token, ...] = ()
    past: Past = Past()  # noqa: RUF009 (it is immutable)
    last_move: Hashable = None
    previous: Route = field(default=(), compare=False)
    calls: tuple[Call, ...] = field(default=(), compare=False)  # since the standing before


class Threat(NamedTuple):
    """What the others may have done by some turn."""

    fog: Fog
    pawns: tuple[str, ...]  # of those who have had no turn
    choices: tuple[tuple[int, frozenset[str]], ...]  # so many destinations that one must be clear of these things
    taken: int  # tokens, from any limited supply


class Plans:
    def __init__(self, outlook: Outlook, seat: int, reaches: Reaches) -> None:
        self.outlook, self.atlas, self.seat, self.reaches = outlook, outlook.atlas, seat, reaches
        player = outlook.position.seats[seat]
        self.root = Standing(player.station, past=outlook.position.past(seat), previous=player.previous)
        self.allowances: Sequence[int] = (25_000, STATIC_EFFORT) if outlook.is_static else (1_200, 6_000, 30_000)
        self.errands = Errands(reaches, seat)
        self._now = outlook.position.board(seat)
        asked = [each.condition for rule in outlook.rules for each in rule.find(Previously)]
        asked += [each.condition for each in outlook.recollections if isinstance(each, Ever) and each.by != "others"]
        questions = list(dict.fromkeys(asked))
        # Moves are sorted by their answers to what later turns will ask about them.
        self.answers = list(product(*((question, Not(question)) for question in questions[:_MOST_QUESTIONS])))
        self.answers_tell_all = len(questions) <= _MOST_QUESTIONS and all(map(_asks_little, outlook.rules))
        countings = (each for rule in outlook.rules for each in rule.find(Node) if isinstance(each, Bears | OnBoard))
        spans = [each.amount.fixed_span() for each in countings if each.amount != SOME]
        self._tokens_counted = max((span.most or span.least for span in spans), default=-1)
        self._threats: dict[int, Threat] = {}
        self._trails: dict[Hashable, tuple[dict[str, Trail], bool]] = {}
        self._visits: Counter[str] = Counter()
        self._is_whole = True

    @property
    def is_exact(self) -> bool:
        """Whether the player has nothing to fear that cannot happen, so that finding no plan proves there is none."""
        outlook = self.outlook
        is_blind = outlook.reads.isdisjoint({"tokens", "placing"}) and not outlook.others_matter
        return outlook.is_static or (is_blind and self.answers_tell_all)

    def rank(self, standing: Standing) -> int:
        """Nearest to the goal by way of any errand, and then new ground before old. A pass leads to no new ground."""
        if standing.station == self.outlook.goal:
            return -1
        errand = self.errands.next(standing.station, self._as_known(standing))
        self._visits[standing.station] += standing.calls[0].route != () or not self.outlook.remembers
        return errand.distance + self._visits[standing.station]

    def expand(self, standing: Standing, allowance: int, effort: Effort) -> Expansion[Standing]:
        outlook, is_first = self.outlook, allowance == self.allowances[0]
        if standing.station == outlook.goal:
            return Expansion([[Option(0)]])
        if outlook.is_static or not is_first:
            with effort.share(allowance) as part:
                way = self.reaches.way_to_goal(self._for_ever(standing), [standing.station], part, sure=True)
                calls = tuple(Call(route[-1].station) for route in way)
                if way or outlook.is_static:
                    return Expansion([[Option(1, [Standing(outlook.goal, calls=calls)] * bool(way))]])
            if outlook.is_static:
                return Expansion([[]], False)
        rolled = outlook.position.die if (standing.turn, self.seat) == (0, 0) else None
        self._is_whole = not (is_first and outlook.telling_sorts)
        faces = [rolled] if rolled else outlook.faces
        cases = [list(self._options(standing, face, allowance, effort)) for face in faces]
        return Expansion(cases, self._is_whole)

    # What the player faces

    def _threat(self, turn: int) -> Threat:
        if turn not in self._threats:
            outlook, seats = self.outlook, self.outlook.position.seats
            turns = {seat: turn + (seat < self.seat) for seat in outlook.seats if seat != self.seat}
            # The tokens that rules call for are left to the referee, so they are as unknown as the others'.
            own = turn * any(map(may_need_token, outlook.rules))
            fog = outlook.fog(turns if outlook.others_matter else {}, self.seat)
            fog = fog._replace(tokens=outlook.fog(turns | {self.seat: own}, self.seat).tokens) if own else fog
            made, pawns = sum(turns.values()), sum(map(bool, turns.values()))
            fog = fog._replace(most_tokens=made + own) if made + own <= self._tokens_counted else fog
            landings = any(isinstance(each, Been) and each.by != "you" for each in outlook.recollections)
            counts = {"pawns": pawns, "tokens": made + own, "landings": made * landings}
            spoilers = [what for what in counts if 0 < counts[what] < FAR and what in {*outlook.reads, "landings"}]
            subsets = (frozenset(some) for size in range(4) for some in combinations(spoilers, size))
            choices = tuple((1 + sum(map(counts.__getitem__, spared)), spared) for spared in subsets)
            waiting = tuple(seats[seat].station for seat in turns if not turns[seat])
            self._threats[turn] = Threat(fog, waiting, choices, min(made + own, FAR) * bool(outlook.limited))
        return self._threats[turn]

    def _as_known(self, standing: Standing) -> Board:
        board = self._now
        return board._replace(
            tokens=board.tokens + standing.placed,
            previous=standing.previous,
            first_turn=board.first_turn and not standing.turn,
            past=standing.past,
        )

    def _board(self, standing: Standing, threat: Threat, face: int | None) -> Board:
        placed = Counter(kind_key(token.kind) for token in standing.placed)
        gone = frozenset(key for key, left in self.outlook.position.supply if left <= placed[key] + threat.taken)
        return self._as_known(standing)._replace(pawns=threat.pawns, die=face, used_up=gone, fog=threat.fog)

    def _for_ever(self, standing: Standing) -> Board:
        """A move that is sure on this board is sure at every turn from now on."""
        board = self._board(standing, self._threat(FAR), None)
        unknown = self.outlook.anything_goes(board).fog._replace(tokens=board.fog.tokens, pawns=board.fog.pawns)
        return board._replace(first_turn=None if board.first_turn else False, previous=(), fog=unknown)

    # What the player can do

    def _options(
        self, standing: Standing, face: int | None, allowance: int, effort: Effort
    ) -> Iterator[Option[Standing]]:
        outlook, threat, is_first = self.outlook, self._threat(standing.turn), allowance == self.allowances[0]
        board = self._board(standing, threat, face)
        errand = self.errands.next(standing.station, self._as_known(standing))
        if standing.turn == 0 or "past" in outlook.reads:
            yield Option(1, [self._after(standing, Call(standing.station), standing.last_move)])
        guesses = [] if is_first else [(errand.tries[-1][0], token) for token in self.errands.guesses]
        for target, token in dict.fromkeys(errand.tries + guesses):
            if token and not board.has_left(token.kind):
                continue
            away, tried = self.atlas.stops_to(token.station)[standing.station] if token else 0, []
            for needed, spared in threat.choices:
                scene = Scene(self.atlas, board._replace(fog=board.fog._replace(spared=spared)), standing.station)
                pieces = priced_pieces(outlook.rules, scene, effort, token, sure=True)
                if pieces in tried or all(most_stops(piece.formula) < away for piece in pieces):
                    continue
                tried.append(pieces)
                most = needed + 3 if is_first else FAR
                for kind, trails in enumerate(self._moves(scene, pieces, target, most, allowance, effort)):
                    if needed == 1 and outlook.goal in trails:
                        yield Option(1, [Standing(outlook.goal, calls=(Call(outlook.goal, token),))])
                        return
                    for calls in self._with_tokens(scene, trails, token, not is_first, effort):
                        yield Option(needed, [self._after(standing, call, kind) for call in calls])

    def _moves(
        self, scene: Scene, pieces: list[Piece], target: str, most: int, allowance: int, effort: Effort
    ) -> Iterator[dict[str, Trail]]:
        """Those of each kind."""
        origin = scene.start or ""
        for answers in self.answers:
            kind = priced_pieces(answers, Scene(self.atlas, Board(), origin), effort, sure=True) if answers else None
            narrowed = pieces if kind is None else both(pieces, kind)
            if (key := (origin, tuple(narrowed), target, most, allowance)) not in self._trails:
                self._trails[key] = moves_towards(self.atlas, origin, narrowed, target, most, allowance, effort)
            trails, is_whole = self._trails[key]
            self._is_whole &= is_whole
            yield trails

    def _with_tokens(
        self, scene: Scene, trails: dict[str, Trail], token: Token | None, or_at_end: bool, effort: Effort
    ) -> Iterator[list[Call]]:
        """The moves as they are, and then perhaps with each sort of token left at the destination."""
        effort.spend(len(trails) * (12 if self.outlook.remembers else 2))
        yield [Call(end, token, route_along(trail) if self.outlook.remembers else ()) for end, trail in trails.items()]
        rules = [rule for rule in self.outlook.rules if "placing" in rule.reads]
        for kind, facing in self.outlook.telling_sorts if or_at_end and not token else ():
            ends = self.outlook.nearest(self.outlook.goal, self.atlas.mask(trails))[:12] * scene.board.has_left(kind)
            calls = [Call(end, Token(kind, end, facing), route_along(trails[end])) for end in ends]
            effort.spend(len(calls) * (12 + 20 * len(rules)))
            yield [
                call for call in calls if all(fault_in(rule, scene, call.route, call.token) is None for rule in rules)
            ]

    def _after(self, standing: Standing, call: Call, kind: Hashable) -> Standing:
        outlook, turn, past = self.outlook, standing.turn + 1, standing.past
        if turn >= LONGEST_RACE or self._threat(turn) == self._threat(FAR):
            turn = FAR
        if "past" in outlook.reads:
            past = outlook.reduced(past._replace(turns=(Turn(past.me, call.route, past.retaking),), retaking=False))
        placed = tuple(sorted((*standing.placed, call.token), key=str)) if call.token else standing.placed
        previous = call.route or standing.previous
        last_move = None if "previous" not in outlook.reads else kind if self.answers_tell_all else previous
        return Standing(call.station, turn, placed, past, last_move, previous, (call,))


def _asks_little(node: Node) -> bool:
    """Whether all that it reads of the player's own moves is their ends, and their answers to questions."""
    if isinstance(node, Previously | First):
        return True
    reads_routes = isinstance(node, Recollection) and node.reads_routes
    return not reads_routes and "previous" not in node.own_reads() and all(map(_asks_little, node.children()))
