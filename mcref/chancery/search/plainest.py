"""Finding the plainest move that obeys some rules, to one station or to all, by lazy constraint generation."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from mcref.chancery.routes.bestfirst import Explorer, piece_of
from mcref.chancery.routes.counters import STOPS, InOrder
from mcref.chancery.routes.formula import Formula, bound, bounds_in, endings, every, gauges_in
from mcref.chancery.routes.graph import Atlas, atlas_of
from mcref.chancery.routes.search import Effort, plainest_route, plainest_routes, route_along
from mcref.chancery.rules.acts import Act, Count
from mcref.chancery.rules.board import DIE_FACES, Board, Token
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.stations import Lines, Named
from mcref.chancery.search.demands import burden, demands, end_blind, fault_in, rule_formula, token_for
from mcref.chancery.search.successors import one_move
from mcref.limits import MOST_ROUTES_LISTED
from mcref.network import LINK, Network, Route
from mcref.network.plainest import plainest_ride
from mcref.network.route import describe_route
from mcref.prose import counted

_PLAUSIBLE_DETOUR = 4  # stops. Nobody would take a ride to mean a way round that is longer by more.


def landmarks(network: Network, route: Route) -> Iterator[str]:
    for line, steps in groupby(pairwise(route), key=lambda step: step[1].by):
        if line in network.lines:
            hops = list(steps)
            yield from _landmarks_of_ride(network, line, (hops[0][0].station, *(hop.station for _, hop in hops)))


@lru_cache(1 << 13)
def _landmarks_of_ride(network: Network, line: str, ride: tuple[str, ...]) -> list[str]:
    """The best-known station of each stretch between forks that the line has a way round."""
    if len(set(ride)) < len(ride):  # a loop, which no few names would pin down
        return []
    stretches = groupby(ride[1:-1], key=lambda name: len(network.track[name][line]) > 2)
    best = [max(each, key=lambda name: len(network.stations[name].lines)) for is_fork, each in stretches if not is_fork]
    return [station for station in best if _has_way_round(network, line, ride, station)]


def _has_way_round(network: Network, line: str, ride: Sequence[str], avoided: str) -> bool:
    seen, edge = {ride[0], avoided}, {ride[0]}
    for _ in range(len(ride) - 1 + _PLAUSIBLE_DETOUR):
        if not edge or ride[-1] in edge:
            break
        edge = {there for here in edge for there in network.track[here][line]} - seen
        seen |= edge
    return ride[-1] in edge


SURVEY_LIMIT = 2_000_000  # positions, for a whole list of moves


class Move(NamedTuple):
    route: Route
    token: Token | None = None

    def describe(self, network: Network, via: Sequence[str] = ()) -> str:
        stops = counted(sum(hop.by not in (None, LINK) for hop in self.route), "stop")
        placing = f", placing {self.token}" if self.token else ""
        named = [*via, *landmarks(network, self.route)]
        return f"{describe_route(network, self.route, named)} ({stops}){placing}"


class Wish(NamedTuple):
    """A move as called: the referee chooses the rest."""

    origin: str
    destination: str
    via: tuple[str, ...] = ()
    token: Token | None = None
    lines: tuple[str, ...] = ()  # that it must ride
    changes: tuple[str, ...] = ()  # stations where it must change lines


def boards_by_die(rules: Sequence[Condition], board: Board) -> list[Board]:
    """The board, or one for each face if the rules read a die that has not been rolled."""
    unrolled = board.die is None and any("die" in rule.reads for rule in rules)
    return [board._replace(die=face) for face in DIE_FACES] if unrolled else [board]


def find_move(
    network: Network,
    rules: Sequence[Condition],
    board: Board,
    wish: Wish,
    effort: Effort | None = None,
    suspects: Sequence[Condition] = (),
) -> Move | list[Condition]:
    """The plainest legal move, or else some rules that between them leave none. Raises `TooHard`.

    The search heeds a rule only once a route has broken it, which keeps it small however many rules there are.
    It heeds the `suspects` from the start.
    """
    scene, effort = Scene(atlas_of(network), board, wish.origin, wish.destination), effort or Effort()
    via = not wish.via or bound(scene.atlas.remember(("via", wish.via), lambda: InOrder(wish.via)), 1)
    acts = [Act("ride", lines=Lines((line,))) for line in wish.lines]
    acts += [Act("change", Named((station,))) for station in wish.changes]
    riding = not acts or demands(list(map(Count, acts)), scene)
    heeded = [rule for rule in rules if demands([rule], scene, wish.token) is False][:1] or list(suspects)
    while route := _route(scene.atlas, every([via, riding, demands(heeded, scene, wish.token)]), wish, effort):
        token = wish.token or token_for(heeded, scene, route)
        broken = [rule for rule in rules if fault_in(rule, scene, route, token) is not None]
        if not broken:
            return Move(route, wish.token or token_for(rules, scene, route))
        heeded.append(min(broken, key=partial(_order_of_heeding, scene)))
    return heeded


def _route(atlas: Atlas, formula: Formula, wish: Wish, effort: Effort) -> Route | None:
    """The plainest. Where that is too hard to tell, any will do: a verdict matters more."""
    if formula is True and wish.origin != wish.destination:
        route = plainest_ride(atlas.network, wish.origin, wish.destination)
        effort.spend(4 * len(route or ()))
        return route
    with effort.share(effort.left // 2) as part:
        return plainest_route(atlas, formula, wish.origin, wish.destination, part)
    explorer: Explorer[None] = Explorer(atlas, wish.destination, atlas.bits[wish.destination])
    explorer.set_out(wish.origin, [piece_of(formula, atlas.everywhere)], None)
    return next((route_along(arrival.trail) for arrival in explorer.arrivals(effort)), None)


def _order_of_heeding(scene: Scene, rule: Condition) -> tuple[bool, bool, int, bool]:
    """Limits first: they shrink a search and often end it. A detour can nearly always meet a minimum or a parity.

    Then the cheapest, and of those a limit on stops, which often settles the matter with no search.
    """
    formula = rule_formula(rule, scene)
    unlimited = [part for part in bounds_in(formula) if part.most is None]
    has_parity = any(part.parity is not None for part in unlimited)
    return has_parity, bool(unlimited), burden(formula), STOPS not in gauges_in(formula)


class Survey(NamedTuple):
    """Any station in no field is out of reach."""

    moves: dict[str, Move]
    unknown: set[str]
    reached: Collection[str] = ()  # by moves that have not been worked out


def survey(
    network: Network, rules: Sequence[Condition], board: Board, origin: str, token: Token | None, effort: Effort
) -> Survey:
    """The move that `find_move` gives for each destination. One search serves for all, as far as it can."""
    atlas = atlas_of(network)
    scene, blind = Scene(atlas, board, origin), end_blind(rules)
    if len(atlas.names) > MOST_ROUTES_LISTED:
        with effort.share(effort.left) as part:
            return Survey({}, set(), one_move(rules, scene, part, sure=True, token=token).keys())
        return Survey({}, set(atlas.names) - {origin})
    formula = demands(blind, scene, token)
    unsettled = set(atlas.members(endings(formula, atlas.everywhere, now=False))) - {origin}
    moves: dict[str, Move] = {}
    with effort.share(effort.left // 2) as part:
        reached = set()
        for route in plainest_routes(atlas, formula, origin, part):
            reached.add(end := route[-1].station)
            move = Move(route, token or token_for(rules, scene, route))
            if len(blind) < len(rules):
                part.spend(len(atlas.names) // 32)
            if len(blind) == len(rules) or all(fault_in(rule, scene, *move) is None for rule in rules):
                moves[end] = move
        unsettled &= reached
    unsettled -= moves.keys()
    for to_go, name in reversed(list(enumerate(sorted(unsettled, reverse=True)))):
        # Most take little, so each may have several times an even share.
        with effort.share(8 * effort.left // (to_go + 8)) as part:
            part.spend(len(atlas.names) // 2)
            found = find_move(network, rules, board, Wish(origin, name, (), token), part)
            unsettled.remove(name)
            if isinstance(found, Move):
                moves[name] = found
    return Survey(moves, unsettled)
