"""Why a move has no legal route: the fewest rules that rule it out, and where its plainest route breaks one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from mcref.game import Explanation
from mcref.network import Network, Route
from mcref.prose import listed, sentence
from mcref.rulebook.board import Board
from mcref.rulebook.demands import demands, fault_in
from mcref.rulebook.finding import Move, Wish, find_move
from mcref.rulebook.law import Law
from mcref.rulebook.routes.atlas import atlas_of
from mcref.rulebook.routes.search import Effort
from mcref.rulebook.tree.acts import Act
from mcref.rulebook.tree.base import Condition, Scene


def explain_refusal(
    network: Network, laws: Sequence[Law], wish: Wish, boards: list[Board], blamed: list[Condition]
) -> Explanation:
    """`blamed` is what `find_move` gave on each board."""
    nearest = find_move(network, [], boards[0], wish, Effort(10**9))
    if not isinstance(nearest, Move):
        stations = [*wish.via, *([wish.token.station] if wish.token else [])]
        through = f" by way of {listed(stations)} without turning straight back" if stations else ""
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
    return Explanation(reason, nearest.route, broken.id, listed(law.title for law in cited), hop, details)


def _offending(law: Law, scene: Scene, step: Route) -> Iterator[str]:
    """The end of the faulty step that the rule is about, if it is about stations on the way."""
    for act in law.tree.find(Act) if law.tree else ():
        if act.where and act.kind in ("pass", "enter"):
            station = step[0 if act.kind == "pass" else -1].station
            if act.where.mask(scene, True) & scene.atlas.bits[station]:
                yield station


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
