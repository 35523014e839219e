"""Rules by which each move limits the next: the kinds of move that they tell apart, and proofs of a dead end."""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import Any

from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.successors import priced_demands, priced_pieces
from mcref.chancery.routes.bestfirst import Arrival, Explorer, Piece, both
from mcref.chancery.routes.search import Effort, every_route, route_along
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Node, Scene
from mcref.chancery.rules.table import AsBefore, First, Previously
from mcref.chancery.search.demands import end_blind
from mcref.network import Route

_MOST_QUESTIONS = 3
_ARRIVAL = AsBefore("arrival")


class Kinds:
    """Sorts moves by their answers to what some rules will ask about them on the next turn."""

    def __init__(self, rules: Sequence[Condition]) -> None:
        questions = list(dict.fromkeys(asked.condition for rule in rules for asked in rule.find(Previously)))
        self.answers = list(product(*((question, Not(question)) for question in questions[:_MOST_QUESTIONS])))
        self.are_complete = len(questions) <= _MOST_QUESTIONS and all(map(_asks_little, rules))
        self._line_matters = any(_ARRIVAL in rule.find(AsBefore) for rule in rules)

    def set_out(
        self, explorer: Explorer[Any], origin: str, pieces: list[Piece], source: Any, cost: int, effort: Effort
    ) -> None:
        scene = Scene(explorer.atlas, Board(), origin)
        for kind, answers in enumerate(self.answers) if pieces else ():
            narrowed = both(pieces, priced_pieces(answers, scene, effort, sure=True)) if answers else pieces
            explorer.set_out(origin, narrowed, source, cost, kind)

    def key(self, arrival: Arrival[Any]) -> Hashable:
        """The same for arrivals that leave the same choices."""
        if not self.are_complete:
            return route_along(arrival.trail)
        return arrival.station, arrival.kind, self._line_matters and arrival.trail[2]


def _asks_little(node: Node) -> bool:
    if isinstance(node, Previously | First) or node == _ARRIVAL:
        return True
    return "previous" not in node.own_reads() and all(map(_asks_little, node.children()))


def fails_by_every_route(outlook: Outlook, start: str, now: Board, later: Board, effort: Effort) -> bool:
    """Follows every route that the player has, which ends only where they are few."""
    rules, waiting = end_blind(outlook.rules), [(start, now), (start, later)]
    seen: set[Route] = set()
    while waiting and waiting[-1][0] != outlook.goal:
        origin, board = waiting.pop()
        formula = priced_demands(rules, Scene(outlook.atlas, board, origin), effort, sure=False)
        routes = [route for route in every_route(outlook.atlas, formula, origin, effort) if route not in seen]
        seen.update(routes)
        waiting += [(route[-1].station, later._replace(previous=route)) for route in routes]
    return not waiting


def fails_by_every_kind_of_move(outlook: Outlook, start: str, now: Board, later: Board, effort: Effort) -> bool:
    """Rules that read more of the previous move than its kind are left out, which can only help the player."""
    atlas, rules = outlook.atlas, [rule for rule in outlook.rules if _asks_little(rule)]
    kinds = Kinds(rules)
    if not kinds.are_complete or not any("previous" in rule.reads for rule in rules):
        return False
    explorer: Explorer[None] = Explorer(atlas, outlook.goal, atlas.everywhere, any_length=True, repeats=True)

    def set_out(origin: str, board: Board) -> None:
        pieces = priced_pieces(rules, Scene(atlas, board, origin), effort, sure=False)
        kinds.set_out(explorer, origin, pieces, None, 0, effort)

    set_out(start, now)
    set_out(start, later)
    seen = set()
    for arrival in explorer.arrivals(effort):
        if arrival.station == outlook.goal:
            return False
        if (key := kinds.key(arrival)) not in seen:
            seen.add(key)
            set_out(arrival.station, later._replace(previous=route_along(arrival.trail)))
    return True
