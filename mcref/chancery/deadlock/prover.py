"""Whether each player can force their way to the goal, with the plan or the trap in a referee's words."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from mcref.chancery.deadlock.choices import Plan, Standing
from mcref.chancery.deadlock.plans import LinePlanner, Planner, RacePlanner
from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.reachability import Reach
from mcref.chancery.deadlock.successors import moves_from
from mcref.chancery.deadlock.traps import Obstruction, Trap, TrapFinder
from mcref.chancery.routes.search import Effort
from mcref.chancery.rules.board import Token
from mcref.chancery.rules.node import Scene
from mcref.network import Route
from mcref.prose import listed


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
    if trap.obstruction:
        needs += [*_tell_raid(outlook, trap.obstruction), "the others then only pass"]
    elif _others_matter(outlook):
        needs.append("the others only pass")
    if trap.face:
        needs.append(f"the die keeps showing {trap.face}")
    if trap.shifting and "die" in outlook.reads:
        needs.append("the die falls badly at every turn")
    fate = "no move is legal" if trap.stuck else f"no run of moves reaches {outlook.goal}"
    return f"{player.name} is trapped at {player.station}: {f'if {listed(needs)}, ' if needs else ''}{fate}."


def _tell_raid(outlook: Outlook, obstruction: Obstruction) -> list[str]:
    by_seat: dict[int, list[str]] = {}
    for seat, station, token in obstruction.calls:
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


PROOF_EFFORT = 250_000  # positions, for all the players
STATIC_EFFORT = 2_000_000  # where an exact answer always exists, it is worth waiting for
GLANCE_EFFORT = 25_000  # for one player. It settles most.


class Prospect(NamedTuple):
    """One player's fate. `trapped` is None when neither a plan nor a trap was found."""

    player: str
    trapped: bool | None
    evidence: str
    plan: Sequence[tuple[str, Token | None]] = ()  # the calls of one winning line; the first may be a pass
    first_route: Route = ()  # that of the first call, if the rules read the previous move


def full_effort(outlook: Outlook) -> int:
    return STATIC_EFFORT if outlook.is_static else PROOF_EFFORT


def prospect(outlook: Outlook, seat: int, effort: int | None = None) -> Prospect:
    most = effort or full_effort(outlook) // max(len(outlook.position.seats), 2)
    return prospect_within(outlook, seat, Effort(most), most)


def prospect_within(outlook: Outlook, seat: int, effort: Effort, most: int) -> Prospect:
    player, stand_in = outlook.position.seats[seat], outlook.stand_ins[seat]
    found, tried = outlook.proofs.get(stand_in, (None, 0))
    if found is None and (most := min(most, effort.left)) > tried:
        with effort.share(most) as part:
            found = (_static_proof if outlook.is_static else _contested_proof)(outlook, seat, part)
        if outlook.is_static:
            outlook.proofs[stand_in] = found, most
    if isinstance(found, Plan):
        first_route = next((standing.previous for standing in found.standings[1:]), ())
        return Prospect(player.name, False, tell_plan(outlook, seat, found), calls_of(found), first_route)
    if isinstance(found, Trap):
        return Prospect(player.name, True, tell_trap(outlook, seat, found))
    return Prospect(
        player.name, None, f"For {player.name} at {player.station}, neither a sure plan nor a trap was found."
    )


def prospects(outlook: Outlook, settles: Callable[[int, Prospect], Prospect]) -> list[Prospect]:
    """Everyone's, each passed through `settles`. The effort goes to the hard cases, and stops once one is trapped."""
    seats, effort = range(len(outlook.position.seats)), Effort(full_effort(outlook))
    glance = min(GLANCE_EFFORT, PROOF_EFFORT // 3 // len(seats))
    found = [settles(seat, prospect_within(outlook, seat, effort, glance)) for seat in seats]
    # Those who move last are the easiest to trap, and a trap for anyone is the whole answer.
    for tried, seat in enumerate(hard := [seat for seat in reversed(seats) if found[seat].trapped is None]):
        if not any(each.trapped for each in found):
            most = effort.left if outlook.is_static else 2 * effort.left // (len(hard) - tried + 1)
            found[seat] = settles(seat, prospect_within(outlook, seat, effort, most))
    return found


def _contested_proof(outlook: Outlook, seat: int, effort: Effort) -> Plan | Trap | None:
    for method, fraction in methods(outlook, seat):
        with effort.share(int(effort.left * fraction)) as part:
            if found := method(part):
                return found
    return None


def methods(outlook: Outlook, seat: int) -> list[tuple[Callable[[Effort], Plan | Trap | None], float]]:
    """The ways of proof in the order tried, each with its share of the effort that is still left."""
    planner, trapper = Planner(outlook, seat), TrapFinder(outlook, seat)
    direct, any_length = (LinePlanner(outlook, seat, any_length=any_length) for any_length in (False, True))

    def by_trying_everything(effort: Effort) -> Plan | Trap | None:
        return planner.search(effort) or (Trap(None, None, False, shifting=True) if planner.is_exact else None)

    quick = [
        (direct.search_with_errands, 0.08),
        (direct.search, 0.08),
        (Planner(outlook, seat, greedy=True, errands_first=True).search, 0.5),
        (Planner(outlook, seat, greedy=True).search, 0.3),
    ]
    return [
        # A single line will take a roundabout route to suit the next move, so the planner's plainer ones come first.
        *(reversed(quick) if "previous" in outlook.reads else quick),
        (RacePlanner(outlook, seat, greedy=True).search, 0.3),
        (trapper.by_waiting, 0.25),
        (any_length.search_with_errands, 0.3),
        (any_length.search, 0.3),
        (trapper.by_obstruction, 0.4),
        (trapper.by_dice, 0.3),
        (trapper.by_history, 0.5),
        (RacePlanner(outlook, seat, greedy=False).search, 0.5),
        (by_trying_everything, 1),
    ]


def _static_proof(outlook: Outlook, seat: int, effort: Effort) -> Plan | Trap:
    start, board = outlook.position.seats[seat].station, outlook.position.board(seat)
    if way := Reach(outlook, board, effort).way_to_goal([start]):
        return Plan([Standing(station) for station in way], False)
    stuck = False
    with effort.share(GLANCE_EFFORT) as part:
        stuck = not any(moves_from(outlook.rules, Scene(outlook.atlas, board, start), start, part, sure=False))
    return Trap(None, None, stuck)
