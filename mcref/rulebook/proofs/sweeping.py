"""Where one move can end, by any route. Proofs need no plainest one, and this is several times cheaper."""

from __future__ import annotations

from collections.abc import Sequence

from mcref.rulebook.board import Token
from mcref.rulebook.demands import demands, end_blind
from mcref.rulebook.routes.automaton import first_fault
from mcref.rulebook.routes.formula import Formula, endings
from mcref.rulebook.routes.search import Effort, Sweep, Trail, dash, route_along
from mcref.rulebook.tree.base import Condition, Scene


def priced_demands(
    rules: Sequence[Condition], scene: Scene, effort: Effort, token: Token | None = None, *, sure: bool
) -> Formula:
    """A rule that compares stations with one end of the move may have to look at the whole map."""
    comparing = sum(not rule.reads.isdisjoint({"start", "end"}) for rule in rules)
    effort.spend(5 + 2 * len(rules) + comparing * len(scene.atlas.names) // 32)
    return demands(rules, scene, token, sure=sure)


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
    atlas, origin, blind = scene.atlas, scene.start or "", end_blind(rules)
    formula = priced_demands(blind, scene, effort, token, sure=sure)
    if not endings(formula, atlas.everywhere, now=False) & wanted:
        return {}
    if len(blind) == len(rules):
        shared = {} if shared is None else shared
        if formula not in shared:
            shared[formula] = Sweep(atlas, formula)
        return shared[formula].run(origin, wanted, effort, enough=enough)
    found: dict[str, Trail] = {}
    trails = Sweep(atlas, formula).run(origin, wanted, effort)
    for end in sorted(trails, key=lambda name: not atlas.bits[name] & enough):
        formula = priced_demands(rules, scene._replace(end=end), effort, token, sure=sure)
        if first_fault(atlas, formula, route_along(trails[end])) is None:
            found[end] = trails[end]
        else:
            found |= Sweep(atlas, formula).run(origin, atlas.bits[end], effort)
        if end in found and atlas.bits[end] & enough:
            break
    return found


def moves_towards(
    rules: Sequence[Condition], scene: Scene, target: str, most: int, effort: Effort, token: Token | None = None
) -> dict[str, Trail]:
    """Some sure moves, found cheaply: those met on the way to the target, and `most` more once they get no nearer."""
    atlas, origin, blind = scene.atlas, scene.start or "", end_blind(rules)
    distance = atlas.stops_to(target)
    found: dict[str, Trail] = {}
    nearest, to_go = distance[origin], most
    formula = priced_demands(blind, scene, effort, token, sure=True)
    for end, trail in dash(atlas, formula, origin, target, effort):
        if len(blind) < len(rules):
            formula = priced_demands(rules, scene._replace(end=end), effort, token, sure=True)
            if first_fault(atlas, formula, route_along(trail)) is not None:
                continue
        found[end] = trail
        nearest, to_go = (distance[end], most) if distance[end] < nearest else (nearest, to_go - 1)
        if not to_go:
            break
    return found
