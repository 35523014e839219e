"""Chancery Lane's legal-move generator: a route that obeys every rule, or a minimal set of rules that leaves none."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile

from mcref.chancery.routes.graph import FAR, atlas_of
from mcref.chancery.routes.search import SEARCH_LIMIT, Effort, TooHard, time_limit
from mcref.chancery.rules.acts import Act
from mcref.chancery.rules.board import Board, Token
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.search.demands import demands, fault_in
from mcref.chancery.search.plainest import SURVEY_LIMIT, Move, Survey, Wish, boards_by_die, find_move, survey
from mcref.game import Explanation, MoveGenerator, Verdict
from mcref.network import Hop, Network, Route
from mcref.prose import listed, sentence

_VERDICT_SECONDS, _BLAME_SECONDS, _SURVEY_SECONDS = 2.5, 1.0, 3.0
_SURVEYS_KEPT = 8
_WITHOUT = {
    "previous": " With no --previous, this is the mover's first turn.",
    "turn": " With no --previous, this is the mover's first turn.",
    "past": " With no --game, there have been no other turns.",
    "rival": " With no --game, there have been no other turns.",
}


def explain_refusal(
    network: Network, laws: Sequence[Law], wish: Wish, boards: list[Board], blamed: list[Condition]
) -> Explanation:
    """`blamed` is what `find_move` gave on each board."""
    nearest = find_move(network, [], boards[0], wish, Effort(10**9))
    if not isinstance(nearest, Move):
        stations = [*wish.via, *([wish.token.station] if wish.token else [])]
        through = f" by way of {listed(stations)} without turning straight back" if stations else ""
        through += f" on {listed(network.lines[line].the_label for line in wish.lines)}" * bool(wish.lines)
        return Explanation(f"No route joins {wish.origin} to {wish.destination}{through}.", (), "no-route", "no route")
    in_order = list(dict.fromkeys(law.tree for law in laws if law.tree and law.tree in blamed))
    # The rule heeded last turned a legal move into none, so with one board it is certainly needed.
    needed = _needed(network, in_order, wish, boards, blamed[-1] if len(boards) == 1 else None)
    cited = [next(law for law in laws if law.tree == rule) for rule in needed]
    scene = Scene(atlas_of(network), boards[0], wish.origin, wish.destination)
    faults = [(fault_in(rule, scene, *nearest), law) for rule, law in zip(needed, cited, strict=True)]
    hop, broken = min(((hop, law) for hop, law in faults if hop is not None), key=lambda fault: fault[0])
    attempt = nearest.describe(network, [*wish.via, *_offending(broken, scene, nearest.route[hop - 1 : hop + 1])])
    if len(cited) > 1:
        each = " ".join(f"{sentence(law.title)[:-1]}: {law.reading}" for law in cited)
        reason = f"No route obeys them all. {each} The plainest breaks {broken.title}: {attempt}."
    elif demands(needed, scene, wish.token) is False:
        reason = broken.reading
    else:
        reason = f"{broken.reading} No route obeys that. The plainest is {attempt}."
    if len(boards) == 1 and any("die" in rule.reads for rule in needed):
        reason += f" The die shows {boards[0].die}."
    elif any("die" in rule.reads for rule in needed):
        reason += " No roll of the die helps."
    details = {"rules": [law.id for law in cited]}
    return Explanation(
        reason, nearest.route, broken.id, listed(law.title for law in cited), hop, details, None, broken.title
    )


@lru_cache(64)
def _acts_in(rule: Condition) -> list[Act]:
    return list(rule.find(Act))


def _offending(law: Law, scene: Scene, step: Route) -> Iterator[str]:
    """The end of the faulty step that the rule is about, if it is about stations on the way."""
    for act in _acts_in(law.tree) if law.tree else ():
        if act.where and act.kind in ("pass", "enter"):
            station = step[0 if act.kind == "pass" else -1].station
            if act.where.mask(scene, True) & scene.atlas.bits[station]:
                yield station


@time_limit(_BLAME_SECONDS)
def _needed(
    network: Network, rules: list[Condition], wish: Wish, boards: list[Board], certain: Condition | None
) -> list[Condition]:
    """Those of the rules without any one of which the move would be legal, or too hard to decide."""
    effort = Effort()
    needed = [certain] if certain else []
    while doubtful := [rule for rule in rules if rule not in needed]:
        fewer = [rule for rule in rules if rule != doubtful[-1]]
        with effort.share(effort.left // 2) as part:
            found = (find_move(network, fewer, board, wish, part, needed * (len(boards) == 1)) for board in boards)
            refusals = list(takewhile(lambda each: not isinstance(each, Move), found))
            if len(refusals) == len(boards):
                rules = [rule for rule in fewer if any(rule in blamed for blamed in refusals)]
        if doubtful[-1] in rules:
            needed.append(doubtful[-1])
    return rules


__all__ = ["Move", "RuledMoves", "Wish", "boards_by_die", "find_move", "trees"]


def trees(laws: Sequence[Law]) -> list[Condition]:
    return [law.tree for law in laws if law.tree]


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
        self.board = board
        self.token = token
        self.unjudged = [] if at_table else [law for law in laws if not self._can_judge(law)]
        self.rules = trees([law for law in laws if law not in self.unjudged])
        is_in_game = at_table or board.mover is not None
        self._untold = set() if is_in_game else {"past", "rival"} if board.previous else set(_WITHOUT)
        self._assumed = self._caveat(self.rules)
        self._boards = boards_by_die(self.rules, board)
        self._surveys: dict[str, list[Survey]] = {}

    def _can_judge(self, law: Law) -> bool:
        return law.tree is not None and (self.board.mover is not None or "mover" not in law.tree.reads)

    def _caveat(self, rules: Sequence[Condition]) -> str:
        """What had to be assumed of the game so far."""
        reads = (read for read in _WITHOUT if read in self._untold and any(read in rule.reads for rule in rules))
        return "".join(dict.fromkeys(map(_WITHOUT.__getitem__, reads)))

    def destinations(self, origin: str | None) -> list[str]:
        if origin is None:
            return [name for name in sorted(self.network.stations) if self._check_start(name)]
        if self.unjudged:
            return []
        return sorted(set.intersection(*({*each.moves, *each.reached} for each in self._survey(origin))))

    def undecided(self, origin: str | None) -> list[str]:
        if origin is None:
            return []
        possible = {name for each in self._survey(origin) for part in each for name in part}
        return sorted(possible.difference(self.destinations(origin)))

    def _survey(self, origin: str) -> list[Survey]:
        """One for each roll that the die may show."""
        if self._token_refusal(self.token):
            return [Survey({}, set())]
        if origin not in self._surveys:
            if len(self._surveys) >= _SURVEYS_KEPT:
                self._surveys.clear()
            share = SURVEY_LIMIT // len(self._boards)
            with time_limit(_SURVEY_SECONDS):
                self._surveys[origin] = [
                    survey(self.network, self.rules, board, origin, self.token, Effort(share)) for board in self._boards
                ]
        return self._surveys[origin]

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        if origin is None:
            return self._check_start(destination)
        return self.judge(Wish(origin, destination, tuple(via), self.token))[0]

    def _find(self, wish: Wish) -> list[Move | list[Condition]]:
        is_plain = not wish.via and not wish.lines and wish.token == self.token
        surveys = self._surveys.get(wish.origin) if is_plain else None
        if surveys and all(wish.destination in each.moves for each in surveys):
            return [each.moves[wish.destination] for each in surveys]
        effort = Effort(SEARCH_LIMIT)
        with time_limit(_VERDICT_SECONDS):
            return [find_move(self.network, self.rules, board, wish, effort) for board in self._boards]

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

    def _token_refusal(self, token: Token | None) -> Explanation | None:
        if token and not self.board.has_left(token.kind):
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
        boards = self._boards
        try:
            found = self._find(wish)
        except TooHard:
            reason = "The search reached its limit. Naming via stations may settle it."
            return self._undecided(wish, reason, "search-limit"), None
        move = next((move for move in found if isinstance(move, Move)), None)
        if move is None:
            blamed = [rule for rules in found if isinstance(rules, list) for rule in rules]
            return Verdict(False, partial(self._refusal, wish, blamed), origin, destination), None
        faces = [str(board.die) for board, move in zip(boards, found, strict=True) if isinstance(move, Move)]
        if len(faces) < len(boards):
            reason = f"It is legal only if the die shows {listed(faces, 'or')}. Give the roll with --roll."
            return self._undecided(wish, reason, "die", move.route), None
        told = sentence(move.describe(self.network, wish.via))
        if self.unjudged:
            titles = listed(f"{law.title} ({law.wording})" for law in self.unjudged)
            return self._undecided(wish, f"{told} Only the players can judge {titles}.", "table-rule", move.route), None
        details = {"token": move.token and move.token._asdict()}
        why = Explanation(told + self._assumed, move.route, details=details)
        return Verdict(True, why, origin, destination, destination == self.goal), move

    def _refusal(self, wish: Wish, blamed: list[Condition]) -> Explanation:
        why = explain_refusal(self.network, self.laws, wish, self._boards, blamed)
        return why._replace(reason=why.reason + self._caveat(blamed)) if self._assumed else why

    def _undecided(self, wish: Wish, reason: str, rule: str, route: Route = ()) -> Verdict:
        return Verdict(None, Explanation(reason, route, rule), wish.origin, wish.destination)


class StartingPlaces(MoveGenerator):
    """The free termini, less any that are cut off from the goal: a pawn there would make every rule a deadlock."""

    def __init__(self, network: Network, goal: str, taken: Sequence[str] = ()) -> None:
        self.goal = goal
        self.distance = atlas_of(network).stops_to(goal)
        self.moves = RuledMoves(network, goal, (), Board(pawns=tuple(taken)), at_table=True)

    def destinations(self, origin: str | None) -> Collection[str]:
        return [name for name in self.moves.destinations(origin) if origin or self.distance[name] < FAR]

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        verdict = self.moves.check(origin, destination, via)
        if origin or not verdict.legal or self.distance[destination] < FAR:
            return verdict
        reason = f"No track joins {destination} to {self.goal}, so a pawn there could never win."
        return Verdict(False, Explanation(reason, verdict.route, "opening", "the start", 0), None, destination)
