"""Where a player could get to in any number of moves, while the board stays as it is."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.successors import moves_so_far, priced_demands, priced_pieces
from mcref.chancery.routes.automaton import first_fault
from mcref.chancery.routes.bestfirst import Arrival, Explorer, piece_of
from mcref.chancery.routes.formula import most_stops
from mcref.chancery.routes.search import Effort, TooHard, approaches, route_along
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.search.demands import burden, rule_formula

FIRST_TRY = 8_000  # positions. Most ways are found by then.
_FOR_EACH_END = 4  # the burden of a rule that asks something different of each destination
_NEAREST = 8  # stations. One of them usually has a winning move.


class Reach:
    """Exact on a board without fog. With fog it finds all that might be possible, so only a failure is a proof."""

    def __init__(self, outlook: Outlook, board: Board, effort: Effort) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.board = outlook.as_read(board)
        self.effort = effort

    def way_to_goal(self, origins: Iterable[str]) -> list[str] | None:
        """The stations called on one way to the goal, the origin first. None if there is no way."""
        outlook, dead = self.outlook, self.outlook.dead_ends.get(self.board, 0)
        origins = [origin for origin in origins if not self.atlas.bits[origin] & dead]
        if outlook.goal in origins:
            return [outlook.goal]
        if not origins:
            return None
        if self.board not in outlook.telling_rules:  # or a first try has failed here before
            with self.effort.share(FIRST_TRY) as part:
                return self._calls(self._explore(outlook.rules, origins, part, any_length=False))
        return self._heeding_few(origins)

    def _calls(self, way: list[Arrival[Any]]) -> list[str] | None:
        if not way:
            return None
        known = self.outlook.known_ways.setdefault(self.board, {})
        calls = [route_along(way[0].trail)[0].station, *(move.station for move in way)]
        calls += known.get(calls[-1], ())
        known |= {station: calls[made:] for made, station in enumerate(calls, 1)}
        return calls

    def _heeding_few(self, origins: list[str]) -> list[str] | None:
        """A rule that multiplies the search is heeded only once a way has broken it. Few are ever needed for a trap."""
        outlook = self.outlook
        scene = Scene(self.atlas, self.board, origins[0], outlook.goal)
        burdens = {
            rule: burden(rule_formula(rule, scene, False)) * (_FOR_EACH_END if "end" in rule.reads else 1)
            for rule in outlook.rules
        }
        light = [rule for rule in outlook.rules if burdens[rule] <= 1 or "placing" in rule.reads]
        heeded = outlook.telling_rules.setdefault(self.board, light)
        unheeded = sorted((rule for rule in outlook.rules if rule not in heeded), key=burdens.__getitem__)
        with self.effort.share(self.effort.left // 3) as part:
            if not self._can_be_won_from_somewhere(part):
                outlook.dead_ends[self.board] = outlook.not_goal
                return None
        known = outlook.known_ways.get(self.board, {})
        if origin := next(filter(known.__contains__, origins), None):
            return [origin, *known[origin]]
        while way := self._explore(heeded, origins, self.effort, any_length=True):
            broken = next((rule for rule in unheeded if not all(self._obeys(rule, move) for move in way)), None)
            if broken is None:
                return self._calls(way)
            heeded.append(broken)
            unheeded.remove(broken)
        return None

    def _obeys(self, rule: Condition, move: Arrival[Any]) -> bool:
        route = route_along(move.trail)
        self.effort.spend(len(route))
        scene = Scene(self.atlas, self.board, route[0].station, move.station)
        return first_fault(self.atlas, rule_formula(rule, scene, False), route) is None

    def _explore(
        self, rules: Sequence[Condition], origins: list[str], effort: Effort, *, any_length: bool
    ) -> list[Arrival[Any]]:
        """The moves of a way to the goal or, if `any_length`, to any station that is known to lead there."""
        outlook, atlas = self.outlook, self.atlas
        dead = outlook.dead_ends.get(self.board, 0)
        known = outlook.known_ways.get(self.board, {}) if any_length else {}
        won, wanted = {outlook.goal, *known}, atlas.everywhere & ~dead & ~atlas.mask(origins)
        # Where a way is hard to find, being near the goal means little: the winning move may start far from it.
        target = next((station for station, calls in known.items() if len(calls) == 1), outlook.goal)
        explorer: Explorer[Any] = Explorer(atlas, target, wanted, any_length=any_length, urgent=atlas.mask(won))

        def set_out(origin: str, arrival: Arrival[Any] | None) -> None:
            pieces = priced_pieces(rules, Scene(atlas, self.board, origin), effort, sure=False)
            explorer.set_out(origin, pieces, arrival, arrival.cost if arrival else 0)

        for origin in origins:
            set_out(origin, None)
        for arrival in explorer.arrivals(effort):
            if arrival.station in won:
                return moves_so_far(arrival)
            set_out(arrival.station, arrival)
        outlook.dead_ends[self.board] = atlas.everywhere & ~explorer.wanted
        return []

    def _can_be_won_from_somewhere(self, effort: Effort) -> bool:
        """The winning move that this finds is kept, and gives later searches something to head for."""
        if self.outlook.known_ways.get(self.board):
            return True
        origins = self._within_one_move(effort)
        with effort.share(FIRST_TRY // 4) as part:
            if self._calls(self._winning_move(origins[:_NEAREST], part)):
                return True
        return bool(self._calls(self._winning_move(origins, effort)))

    def _within_one_move(self, effort: Effort) -> list[str]:
        """No fewer than the stations from which one move could win, the nearest first."""
        outlook, atlas = self.outlook, self.atlas
        formula = priced_demands(outlook.rules, Scene(atlas, self.board, None, outlook.goal), effort, sure=False)
        distance, most = atlas.stops_to(outlook.goal), most_stops(formula) if formula else -1
        arcs = approaches(atlas, formula, outlook.goal, effort.spend)
        near = (name for name in outlook.nearest_first if distance[name] <= most)
        return [name for name in near if arcs is None or atlas.outset(name) in arcs]

    def _winning_move(self, origins: list[str], effort: Effort) -> list[Arrival[Any]]:
        outlook, atlas = self.outlook, self.atlas
        explorer: Explorer[None] = Explorer(atlas, outlook.goal, outlook.goal_bit)
        for origin in origins:
            formula = priced_demands(outlook.rules, Scene(atlas, self.board, origin, outlook.goal), effort, sure=False)
            explorer.set_out(origin, [piece_of(formula, atlas.everywhere)], None)
        return list(islice(explorer.arrivals(effort), 1))


def nobody_can_win(outlook: Outlook) -> bool:
    """True only if no player could reach the goal even with everyone's help and lucky dice."""
    effort = Effort()
    for seat, player in enumerate(outlook.position.seats):
        board = outlook.anything_goes(outlook.position.board(seat))
        board = board._replace(fog=board.fog._replace(tokens=outlook.meddling.tokens))
        try:
            if Reach(outlook, board, effort).way_to_goal([player.station]):
                return False
        except TooHard:
            return False
    return True
