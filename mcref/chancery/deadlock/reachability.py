"""Where a player could get to in any number of moves on one board: the case of the search that has no AND in it.

With no cases to tell apart, all the moves share one route search, so the solver uses this to judge its nodes.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.routes.bestfirst import Arrival, Explorer, piece_of
from mcref.chancery.routes.formula import most_stops
from mcref.chancery.routes.search import Effort, approaches
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.search.demands import burden, fault_in, rule_formula
from mcref.chancery.search.successors import priced_demands, priced_pieces, routes_so_far
from mcref.network import Route

FIRST_TRY = 8_000  # positions. Most ways are found by then.
_FOR_EACH_END = 4  # the burden of a rule that asks something different of each destination
_NEAREST = 8  # stations. One of them usually has a winning move.


class Reach:
    """On a board with fog, a way that is found is a proof only if `sure`, and finding none is a proof only if not."""

    def __init__(self, outlook: Outlook, board: Board, sure: bool) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.board = board
        self.sure = sure
        self.dead_ends = 0
        self.known: dict[str, list[Route]] = {}  # ways to the goal, by where they begin
        self.heeded: list[Condition] | None = None  # once a first try under all the rules has failed

    def way_to_goal(self, origins: Iterable[str], effort: Effort) -> list[Route]:
        """The moves of one way from any of the origins, or none."""
        if not (origins := [origin for origin in origins if not self.atlas.bits[origin] & self.dead_ends]):
            return []
        if self.heeded is None:
            with effort.share(FIRST_TRY) as part:
                return self._learnt(self._explore(self.outlook.rules, origins, part, any_length=False))
        return self._heeding_few(origins, effort)

    def _learnt(self, way: list[Route]) -> list[Route]:
        way = way and way + self.known.get(way[-1][-1].station, [])
        self.known |= {route[0].station: way[made:] for made, route in enumerate(way)}
        return way

    def _heeding_few(self, origins: list[str], effort: Effort) -> list[Route]:
        """A rule that multiplies the search is heeded only once a way has broken it. Few are ever needed for a trap."""
        rules, scene = self.outlook.rules, Scene(self.atlas, self.board, origins[0], self.outlook.goal)
        burdens = {
            rule: burden(rule_formula(rule, scene, self.sure)) * (_FOR_EACH_END if "end" in rule.reads else 1)
            for rule in rules
        }
        self.heeded = heeded = self.heeded or [rule for rule in rules if burdens[rule] <= 1 or "placing" in rule.reads]
        unheeded = sorted((rule for rule in rules if rule not in heeded), key=burdens.__getitem__)
        with effort.share(effort.left // 3) as part:
            if not self.known and not self._learnt(self.winning_move(part)):
                self.dead_ends = self.outlook.not_goal
                return []
        if origin := next(filter(self.known.__contains__, origins), None):
            return self.known[origin]
        while way := self._explore(heeded, origins, effort, any_length=True):
            effort.spend(len(unheeded) * sum(map(len, way)))
            broken = next((rule for rule in unheeded if not all(self._obeys(rule, route) for route in way)), None)
            if broken is None:
                break
            heeded.append(broken)
            unheeded.remove(broken)
        return self._learnt(way)

    def _obeys(self, rule: Condition, route: Route) -> bool:
        return fault_in(rule, Scene(self.atlas, self.board, None), route, None, self.sure) is None

    def _explore(self, rules: Sequence[Condition], origins: list[str], effort: Effort, any_length: bool) -> list[Route]:
        """The moves of a way to the goal or, if `any_length`, to any station that is known to lead there."""
        goal, atlas, known = self.outlook.goal, self.atlas, self.known if any_length else {}
        won, wanted = {goal, *known}, atlas.everywhere & ~self.dead_ends & ~atlas.mask(origins)
        # Where a way is hard to find, being near the goal means little: the winning move may start far from it.
        target = next((station for station, way in known.items() if len(way) == 1), goal)
        explorer: Explorer[Any] = Explorer(atlas, target, wanted, any_length=any_length, urgent=atlas.mask(won))

        def set_out(origin: str, arrival: Arrival[Any] | None) -> None:
            pieces = priced_pieces(rules, Scene(atlas, self.board, origin), effort, sure=self.sure)
            explorer.set_out(origin, pieces, arrival, arrival.cost if arrival else 0)

        for origin in origins:
            set_out(origin, None)
        for arrival in explorer.arrivals(effort):
            if arrival.station in won:
                return routes_so_far(arrival)
            set_out(arrival.station, arrival)
        self.dead_ends = atlas.everywhere & ~explorer.wanted
        return []

    def winning_move(self, effort: Effort) -> list[Route]:
        """From anywhere. It gives later searches something to head for."""
        atlas, goal, rules = self.atlas, self.outlook.goal, self.outlook.rules
        formula = priced_demands(rules, Scene(atlas, self.board, None, goal), effort, sure=False)
        distance, most = atlas.stops_to(goal), most_stops(formula) if formula else -1
        arcs = approaches(atlas, formula, goal, effort.spend)
        near = (name for name in self.outlook.nearest(goal, self.outlook.not_goal) if distance[name] <= most)
        origins = [name for name in near if arcs is None or atlas.outset(name) in arcs]

        def from_any(origins: list[str], effort: Effort) -> list[Route]:
            explorer: Explorer[None] = Explorer(atlas, goal, atlas.bits[goal])
            for origin in origins:
                formula = priced_demands(rules, Scene(atlas, self.board, origin, goal), effort, sure=self.sure)
                explorer.set_out(origin, [piece_of(formula, atlas.everywhere)], None)
            return routes_so_far(next(explorer.arrivals(effort), None))

        with effort.share(FIRST_TRY // 4) as part:
            if found := from_any(origins[:_NEAREST], part):
                return found
        return from_any(origins, effort)


class Reaches(dict[tuple[Board, bool], Reach]):
    """What has been learnt about each board."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook

    def way_to_goal(self, board: Board, origins: Iterable[str], effort: Effort, *, sure: bool) -> list[Route]:
        key = self.outlook.as_read(board), sure
        return self.setdefault(key, Reach(self.outlook, *key)).way_to_goal(origins, effort)

    @cached_property
    def winning_move(self) -> Route:
        """One of the nearest, on the kindest board. Empty if none is soon found."""
        reach = Reach(self.outlook, self.outlook.anything_goes(self.outlook.position.board(0)), False)
        with Effort().share(3 * FIRST_TRY) as effort:
            return next(iter(reach.winning_move(effort)), ())
        return ()

    @cached_property
    def last_stop(self) -> str:
        """Where to head for: the goal, unless the nearest winning move begins far from it."""
        goal, start = self.outlook.goal, next((hop.station for hop in self.winning_move), self.outlook.goal)
        return start if self.outlook.atlas.stops_to(goal)[start] > 1 else goal
