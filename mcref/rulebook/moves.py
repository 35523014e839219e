"""Chancery Lane's legal-move generator: a route that obeys every rule at once, or the rules that leave none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mcref.game import Explanation, MoveGenerator, Verdict
from mcref.network import LINK, Hop, Network, Route
from mcref.network.route import describe_route
from mcref.prose import counted, listed, sentence
from mcref.rulebook.board import DIE_FACES, Board, Token, kind_key
from mcref.rulebook.demands import demands, fault_in, token_for
from mcref.rulebook.law import Law
from mcref.rulebook.routes.atlas import atlas_of
from mcref.rulebook.routes.formula import bound, endings, every
from mcref.rulebook.routes.gauges import InOrder
from mcref.rulebook.routes.search import SEARCH_LIMIT, Effort, Sweep, TooHard, plainest_route
from mcref.rulebook.tree.base import Condition, Scene

SWEEP_LIMIT = 60_000  # past this, the stations not yet reached are searched for one at a time


class Move(NamedTuple):
    route: Route
    token: Token | None = None

    def describe(self, network: Network, via: Sequence[str] = ()) -> str:
        stops = counted(sum(hop.by not in (None, LINK) for hop in self.route), "stop")
        placing = f", placing {self.token}" if self.token else ""
        return f"{describe_route(network, self.route, via)} ({stops}){placing}"


class Wish(NamedTuple):
    """A move as called: the referee chooses the rest."""

    origin: str
    destination: str
    via: tuple[str, ...] = ()
    token: Token | None = None


def trees(laws: Sequence[Law]) -> list[Condition]:
    return [law.tree for law in laws if law.tree]


def boards_by_die(rules: Sequence[Condition], board: Board) -> list[Board]:
    """The board, or one for each face if the rules read a die that has not been rolled."""
    unrolled = board.die is None and any("die" in rule.reads for rule in rules)
    return [board._replace(die=face) for face in DIE_FACES] if unrolled else [board]


def find_move(network: Network, rules: Sequence[Condition], board: Board, wish: Wish) -> Move | list[Condition]:
    """The plainest legal move, or else some rules that between them leave none. Raises `TooHard`.

    The search heeds a rule only once a route has broken it, which keeps it small however many rules there are.
    """
    scene = Scene(atlas_of(network), board, wish.origin, wish.destination)
    heeded = [rule for rule in rules if demands([rule], scene, wish.token) is False][:1]
    effort = Effort()
    while (move := _search(scene, heeded, wish, effort)) is not None:
        broken = next((rule for rule in rules if fault_in(rule, scene, *move) is not None), None)
        if broken is None:
            return move
        heeded.append(broken)
    return heeded


def _search(scene: Scene, rules: Sequence[Condition], wish: Wish, effort: Effort) -> Move | None:
    via = not wish.via or bound(scene.atlas.remember(("via", wish.via), lambda: InOrder(wish.via)), 1)
    formula = every([via, demands(rules, scene, wish.token)])
    route = plainest_route(scene.atlas, formula, wish.origin, wish.destination, effort)
    return None if route is None else Move(route, wish.token or token_for(rules, scene, route))


class RuledMoves(MoveGenerator):
    def __init__(
        self,
        network: Network,
        goal: str | None,
        laws: Sequence[Law],
        board: Board,
        token: Token | None = None,
        *,
        at_table: bool = False,
    ) -> None:
        """Away from the table, nobody is there to judge a table rule, so one leaves a legal move undecided."""
        self.network = network
        self.goal = goal
        self.laws = laws
        self.rules = trees(laws)
        self.board = board
        self.token = token
        self.unjudged = [] if at_table else [law for law in laws if law.tree is None or "mover" in law.tree.reads]
        if not at_table:
            self.rules = trees([law for law in laws if law not in self.unjudged])
        self._surveys: dict[str, tuple[set[str], set[str]]] = {}

    def destinations(self, origin: str | None) -> list[str]:
        if origin is None:
            return [name for name in sorted(self.network.stations) if self._check_start(name)]
        return sorted(self._survey(origin)[0])

    def undecided(self, origin: str | None) -> list[str]:
        return [] if origin is None else sorted(self._survey(origin)[1])

    def _survey(self, origin: str) -> tuple[set[str], set[str]]:
        if origin not in self._surveys:
            sweeps = [self._sweep(origin, board) for board in boards_by_die(self.rules, self.board)]
            legal = set() if self.unjudged else set.intersection(*(found for found, _ in sweeps))
            self._surveys[origin] = legal, {name for sweep in sweeps for names in sweep for name in names} - legal
        return self._surveys[origin]

    def _sweep(self, origin: str, board: Board) -> tuple[set[str], set[str]]:
        atlas = atlas_of(self.network)
        if self._token_refusal():
            return set(), set()
        formula = demands(self.rules, Scene(atlas, board, origin), self.token)
        try:
            return set(Sweep(atlas, formula).run(origin, atlas.everywhere, Effort(SWEEP_LIMIT))), set()
        except TooHard:
            legal, unknown = set(), set()
        for name in atlas.members(endings(formula, atlas.everywhere, now=False) & ~atlas.bits[origin]):
            try:
                if isinstance(find_move(self.network, self.rules, board, Wish(origin, name, (), self.token)), Move):
                    legal.add(name)
            except TooHard:
                unknown.add(name)
        return legal, unknown

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        if origin is None:
            return self._check_start(destination)
        return self.judge(Wish(origin, destination, tuple(via), self.token))[0]

    def _check_start(self, name: str) -> Verdict:
        if name == self.goal:
            fault = "is the goal"
        elif not self.network.stations[name].terminus:
            fault = "is not at the end of a line"
        else:
            fault = "is taken" if name in self.board.pawns else ""
        route = (Hop(name, None),)
        if fault:
            reason = f"{name} {fault}. A pawn starts on a free terminus."
            return Verdict(False, Explanation(reason, route, "opening", "the start", 0), None, name)
        return Verdict(True, Explanation(f"{name} is a free terminus.", route), None, name)

    def _token_refusal(self, token: Token | None = None) -> Explanation | None:
        token = token or self.token
        if token and kind_key(token.kind) in self.board.used_up:
            return Explanation(f"Every {token.kind} token is on the board already.", (), "supply", "the token supply")
        return None

    def judge(self, wish: Wish) -> tuple[Verdict, Move | None]:
        """The verdict, and the move if it is legal."""
        origin, destination = wish.origin, wish.destination
        if origin == destination:
            why = Explanation("A move goes to another station. To stay, pass.", (), "must-move", "going nowhere")
            return Verdict(False, why, origin, destination), None
        if refusal := self._token_refusal(wish.token):
            return Verdict(False, refusal, origin, destination), None
        boards = boards_by_die(self.rules, self.board)
        try:
            found = [find_move(self.network, self.rules, board, wish) for board in boards]
        except TooHard:
            reason = f"The search reached its limit of {SEARCH_LIMIT:,} positions. Naming via stations may settle it."
            return self._undecided(wish, reason, "search-limit"), None
        move = next((move for move in found if isinstance(move, Move)), None)
        if move is None:
            blamed = [rule for rules in found if isinstance(rules, list) for rule in rules]
            return Verdict(False, lambda: self._explain_refusal(wish, boards, blamed), origin, destination), None
        faces = [str(board.die) for board, move in zip(boards, found, strict=True) if isinstance(move, Move)]
        if len(faces) < len(boards):
            reason = f"It is legal only if the die shows {listed(faces, 'or')}. Give the roll with --roll."
            return self._undecided(wish, reason, "die", move.route), None
        told = sentence(move.describe(self.network, wish.via))
        if self.unjudged:
            titles = listed(f"{law.title} ({law.wording})" for law in self.unjudged)
            return self._undecided(wish, f"{told} Only the players can judge {titles}.", "table-rule", move.route), None
        details = {"token": move.token and move.token._asdict()}
        why = Explanation(told, move.route, details=details)
        return Verdict(True, why, origin, destination, destination == self.goal), move

    def _undecided(self, wish: Wish, reason: str, rule: str, route: Route = ()) -> Verdict:
        return Verdict(None, Explanation(reason, route, rule), wish.origin, wish.destination)

    def _explain_refusal(self, wish: Wish, boards: list[Board], blamed: list[Condition]) -> Explanation:
        needed = self._needed(wish, boards, blamed)
        nearest = find_move(self.network, [], boards[0], wish)
        if not isinstance(nearest, Move):
            stations = [*wish.via, *([wish.token.station] if wish.token else [])]
            through = f" by way of {listed(stations)} without turning straight back" if stations else ""
            reason = f"No route joins {wish.origin} to {wish.destination}{through}."
            return Explanation(reason, (), "no-route", "no route")
        laws = [next(law for law in self.laws if law.tree is rule) for rule in needed]
        scene = Scene(atlas_of(self.network), boards[0], wish.origin)
        faults = [(fault_in(rule, scene, *nearest), law) for rule, law in zip(needed, laws, strict=True)]
        hop, broken = min(((hop, law) for hop, law in faults if hop is not None), key=lambda fault: fault[0])
        attempt = nearest.describe(self.network, wish.via)
        if len(laws) > 1:
            each = " ".join(f"{sentence(law.title)[:-1]}: {law.reading}" for law in laws)
            reason = f"No route obeys them all. {each} The plainest breaks {broken.title}: {attempt}."
        elif demands(needed, scene._replace(end=wish.destination), wish.token) is False:
            reason = broken.reading
        else:
            reason = f"{broken.reading} No route obeys that. The plainest is {attempt}."
        if self.board.die and any("die" in rule.reads for rule in needed):
            reason += f" The die shows {self.board.die}."
        details = {"rules": [law.id for law in laws]}
        return Explanation(reason, nearest.route, broken.id, listed(law.title for law in laws), hop, details)

    def _needed(self, wish: Wish, boards: list[Board], blamed: list[Condition]) -> list[Condition]:
        """Those of the blamed rules without any one of which the move would be legal, in the order made."""

        def rule_it_out(rules: list[Condition]) -> bool:
            try:
                return not any(isinstance(find_move(self.network, rules, board, wish), Move) for board in boards)
            except TooHard:
                return False

        needed = [rule for rule in dict.fromkeys(self.rules) if rule in blamed]
        # The rule heeded last turned a legal move into none, so with one board it is certainly needed.
        for rule in [rule for rule in reversed(needed) if len(boards) > 1 or rule != blamed[-1]]:
            fewer = [other for other in needed if other is not rule]
            if rule_it_out(fewer):
                needed = fewer
        return needed
