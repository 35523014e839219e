"""Where one move can end, by any route. Proofs need no plainest one, and this is several times cheaper."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from mcref.chancery.routes.bestfirst import Arrival, Explorer, Piece
from mcref.chancery.routes.formula import Formula
from mcref.chancery.routes.graph import Atlas
from mcref.chancery.routes.search import Effort, Sweep, Trail, route_along
from mcref.chancery.rules.board import Token
from mcref.chancery.rules.node import BOARD_READS, Condition, Scene, Test
from mcref.chancery.search.demands import demands, end_blind, open_demands
from mcref.network import Route


def _price(rules: Sequence[Condition], scene: Scene) -> int:
    return 5 + 2 * len(rules) + sum(map(_compares_with_start, rules)) * len(scene.atlas.names) // 32


@lru_cache(1 << 10)
def _compares_with_start(rule: Condition) -> bool:
    """Such a rule may have to look at the whole map."""
    return any("start" in test.reads for test in rule.find(Test))


def priced_demands(
    rules: Sequence[Condition], scene: Scene, effort: Effort, token: Token | None = None, *, sure: bool
) -> Formula:
    effort.spend(_price(rules, scene))
    return demands(rules, scene, token, sure=sure)


def priced_pieces(
    rules: Sequence[Condition], scene: Scene, effort: Effort, token: Token | None = None, *, sure: bool
) -> list[Piece]:
    for_each_end = sum("end" in rule.reads and bool(rule.reads & {"start", *BOARD_READS}) for rule in rules)
    effort.spend(_price(rules, scene) + for_each_end * len(scene.atlas.names))
    pieces = open_demands(rules, scene, token, sure=sure)
    effort.spend(4 * len(pieces))
    return pieces


def moves_from(
    rules: Sequence[Condition],
    scene: Scene,
    target: str,
    effort: Effort,
    *,
    sure: bool,
    token: Token | None = None,
    wanted: int = -1,
) -> Iterator[tuple[str, Trail]]:
    """Each wanted station that a move surely, or possibly, reaches: roughly the nearest to the target first."""
    explorer: Explorer[None] = Explorer(scene.atlas, target, scene.atlas.everywhere & wanted, any_length=True)
    explorer.set_out(scene.start or "", priced_pieces(rules, scene, effort, token, sure=sure), None)
    return ((arrival.station, arrival.trail) for arrival in explorer.arrivals(effort))


def one_move(
    rules: Sequence[Condition],
    scene: Scene,
    effort: Effort,
    *,
    sure: bool,
    token: Token | None = None,
    wanted: int = -1,
    enough: int = 0,
    shared: dict[Formula, Sweep] | None = None,
) -> dict[str, Trail]:
    """A trail to each wanted station that a move surely, or possibly, reaches. One in `enough` ends the search.

    Calls that pass the same `shared` do not go over each other's ground, so each must want only what none has found.
    """
    atlas, origin = scene.atlas, scene.start or ""
    if len(end_blind(rules)) == len(rules):
        formula, shared = priced_demands(rules, scene, effort, token, sure=sure), {} if shared is None else shared
        if formula not in shared:
            shared[formula] = Sweep(atlas, formula)
        return shared[formula].run(origin, wanted, effort, enough=enough)
    found: dict[str, Trail] = {}
    target = next(atlas.members(enough)) if enough.bit_count() == 1 else origin
    for end, trail in moves_from(rules, scene, target, effort, sure=sure, token=token, wanted=wanted):
        found[end] = trail
        if atlas.bits[end] & enough:
            break
    return found


def moves_towards(
    atlas: Atlas, origin: str, pieces: Sequence[Piece], target: str, most: int, allowance: int, effort: Effort
) -> tuple[dict[str, Trail], bool]:
    """The moves met on the way to the target and `most` more once they get no nearer, and whether those are all."""
    distance, explorer = atlas.stops_to(target), Explorer[None](atlas, target, atlas.everywhere, any_length=True)
    explorer.set_out(origin, pieces, None)
    found: dict[str, Trail] = {}
    nearest, to_go = distance[origin], most
    with effort.share(allowance) as part:
        for end, trail, *_ in explorer.arrivals(part):
            found[end] = trail
            nearest, to_go = (distance[end], most) if distance[end] < nearest else (nearest, to_go - 1)
            if not to_go:
                break
        else:
            return found, True
    effort.spend(1)  # raises if it was the whole effort that ran out
    return found, False


def routes_so_far(arrival: Arrival[Any] | None) -> list[Route]:
    """For a search in which each move is set out with the arrival before it."""
    routes = []
    while arrival:
        routes.append(route_along(arrival.trail))
        arrival = arrival.source
    return routes[::-1]
