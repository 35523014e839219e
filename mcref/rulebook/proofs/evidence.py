"""Plans and traps in a referee's words."""

from __future__ import annotations

from itertools import pairwise

from mcref.network import Route
from mcref.prose import listed
from mcref.rulebook.board import Token
from mcref.rulebook.proofs.choices import Plan
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.raids import Raid
from mcref.rulebook.proofs.traps import Trap


def calls_of(plan: Plan) -> list[tuple[str, Token | None]]:
    return [(to.station, next(iter(to.placed - at.placed), None)) for at, to in pairwise(plan.standings)]


def tell_plan(outlook: Outlook, seat: int, plan: Plan) -> str:
    player = outlook.position.seats[seat]
    steps = [
        "a pass" if at.station == to.station else _call(to.station + _via(outlook, to.previous), token)
        for (at, to), (_, token) in zip(pairwise(plan.standings), calls_of(plan), strict=True)
    ]
    shown = steps if len(steps) <= 6 else [*steps[:3], f"{len(steps) - 5} more moves", *steps[-2:]]
    causes = ["the others"] * _others_matter(outlook) + ["the die"] * ("die" in outlook.reads)
    proviso = f", or another way to suit {listed(causes)}" if plan.varies and causes else ""
    comma = ", then " if any(" via " in step for step in shown) else ", "
    return f"{player.name} from {player.station}: {comma.join(shown)}{proviso}."


def tell_trap(outlook: Outlook, seat: int, trap: Trap) -> str:
    player, needs = outlook.position.seats[seat], []
    if trap.raid:
        needs += [*_tell_raid(outlook, trap.raid), "the others then only pass"]
    elif _others_matter(outlook):
        needs.append("the others only pass")
    if trap.face:
        needs.append(f"the die keeps showing {trap.face}")
    if trap.shifting and "die" in outlook.reads:
        needs.append("the die falls badly at every turn")
    fate = "no move is legal" if trap.stuck else f"no run of moves reaches {outlook.goal}"
    return f"{player.name} is trapped at {player.station}: {f'if {listed(needs)}, ' if needs else ''}{fate}."


def _tell_raid(outlook: Outlook, raid: Raid) -> list[str]:
    by_seat: dict[int, list[str]] = {}
    for seat, station, token in raid.calls:
        by_seat.setdefault(seat, []).append(_call(station, token))
    return [f"{outlook.position.seats[seat].name} moves to {' then '.join(calls)}" for seat, calls in by_seat.items()]


def _call(station: str, token: Token | None) -> str:
    return f"{station} (placing {token})" if token else station


def _via(outlook: Outlook, route: Route) -> str:
    """A route is kept only where the next move depends on it, so its changes and any named stations are told."""
    hops = pairwise(route[1:])
    passed = [hop.station for hop, onward in hops if hop.by != onward.by or hop.station in outlook.named]
    return f" via {listed(passed)}" if passed and route[-1].station != outlook.goal else ""


def _others_matter(outlook: Outlook) -> bool:
    return len(outlook.position.seats) > 1 and not outlook.reads.isdisjoint({"tokens", "pawns"})
