"""Move ordering for plans: what a player seems to have to do before the goal will open. No proof rests on it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mcref.chancery.deadlock.reachability import Reaches
from mcref.chancery.routes.automaton import Automaton
from mcref.chancery.rules.board import Board, Token
from mcref.chancery.rules.logic import AllOf
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.table import Exists, OnBoard, Tokens
from mcref.chancery.search.demands import demands, fault_in

_TASK = 10  # stops that each thing still to be done is worth
_MOST_GUESSES = 4


class Errand(NamedTuple):
    distance: int  # roughly, to the goal
    tries: list[tuple[str, Token | None]]  # where to head, and with what token


class Errands:
    def __init__(self, reaches: Reaches, seat: int) -> None:
        self.reaches, self.outlook, self.atlas = reaches, reaches.outlook, reaches.outlook.atlas
        self.start = self.outlook.position.seats[seat].station
        self.changeable = [rule for rule in self.outlook.rules if rule.reads & {"tokens", "previous", "past"}]
        self._tasks: dict[Board, tuple[int, list[Token], list[str]]] = {}

    @cached_property
    def guesses(self) -> list[Token]:
        """Tokens that might help in some other way than by opening the goal."""
        named = self.outlook.named_in(rule for rule in self.changeable if "tokens" in rule.reads)
        return [Token(kind, at, facing) for at in named for kind, facing in self.outlook.telling_sorts][:_MOST_GUESSES]

    def next(self, station: str, board: Board) -> Errand:
        if board not in self._tasks:
            scene = Scene(self.atlas, board, None, self.outlook.goal)
            locks = [rule for rule in self.changeable if self._closes_goal(rule, scene)]
            tokens = [token for rule in locks for token in self._wanted(rule, scene)] or [*self._mending(scene)][:1]
            self._tasks[board] = len(locks) + len(tokens), tokens, self.outlook.named_in(locks)
        tasks, tokens, named = self._tasks[board]
        token = tokens[0]._replace(station=tokens[0].station or station) if tokens else None
        by = token.station if token else next(iter(named), station)
        goal, last = self.outlook.goal, self.reaches.last_stop
        distance = self.atlas.stops_to(by)[station] + self.atlas.stops_to(last)[by] + _TASK * tasks
        target = next(name for name in (by, last, goal) if name != station)
        return Errand(distance, [(goal, None)] * (target == last) + [(target, None), (target, token)])

    def _closes_goal(self, rule: Condition, scene: Scene) -> bool:
        atlas, goal, formula = self.atlas, self.outlook.goal, demands([rule], scene, sure=False)

        def bans_every_way_in() -> bool:
            automaton = Automaton(atlas, formula)
            steps = (step for name in atlas.network.adjacent(goal) for step in atlas.onward(atlas.outset(name)))
            steps = (step for step in steps if step.there == goal)
            return not any(automaton.next(automaton.initial, step, lambda _: None) for step in steps)

        return not formula or atlas.remember(("closes", goal, formula), bans_every_way_in)

    def _mending(self, scene: Scene) -> Iterator[Token]:
        """Those along the likeliest winning move that would make it legal. For one at its start, any station serves."""
        route, rules = self.reaches.winning_move, [rule for rule in self.changeable if "tokens" in rule.reads]

        def is_legal(*more: Token) -> bool:
            supposed = scene._replace(board=scene.board._replace(tokens=scene.board.tokens + more))
            return all(fault_in(rule, supposed, route, None) is None for rule in rules)

        if route and not is_legal():
            sorts = self.outlook.telling_sorts
            tokens = (Token(kind, hop.station, facing) for hop in route[1:] for kind, facing in sorts)
            yield from filter(is_legal, tokens)

    def _wanted(self, rule: Condition, scene: Scene) -> Iterator[Token]:
        """Those that would bring a count up to what the rule names. One with no station may go anywhere."""
        countings: list[Exists | OnBoard] = [*rule.find(Exists), *rule.find(OnBoard)]
        for counting in countings:
            span = counting.amount.span(scene)
            least = max(span.least if span else 1, 1)
            if isinstance(counting, Exists):
                parts = counting.test.tests if isinstance(counting.test, AllOf) else ()
                fitting = AllOf(tuple(part for part in parts if "tokens" not in part.reads)).mask(scene, True)
                done = counting.test.mask(scene, True)
                stations = self.outlook.nearest(self.start, fitting & ~done)[: max(least - done.bit_count(), 0)]
            else:
                stations = [""] * (least - sum(counting.tokens.includes(t.kind, t.facing) for t in scene.board.tokens))
            for tokens in counting.find(Tokens):
                for kind, facing in [sort for sort in self.outlook.telling_sorts if tokens.includes(*sort)][-1:]:
                    yield from (Token(kind, station, facing) for station in stations)
