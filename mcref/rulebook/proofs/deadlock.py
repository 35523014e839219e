"""Whether each player can force their way to the goal, with the evidence in a referee's words."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from mcref.prose import listed
from mcref.rulebook.board import Token
from mcref.rulebook.proofs.choices import Plan, Standing
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.plans import Planner
from mcref.rulebook.proofs.races import Racer
from mcref.rulebook.proofs.reach import Reach
from mcref.rulebook.proofs.traps import Trap, Trapper
from mcref.rulebook.routes.search import Effort, TooHard

PROOF_EFFORT = 300_000  # positions, shared among the players
STATIC_EFFORT = 4_000_000  # where an exact answer always exists, it is worth waiting for
HASTY_EFFORT = 20_000


class Prospect(NamedTuple):
    """One player's fate. `trapped` is None when neither a plan nor a trap was found."""

    player: str
    trapped: bool | None
    evidence: str
    plan: Sequence[tuple[str, Token | None]] = ()  # the calls of one winning line; the first may be a pass


def prospect(outlook: Outlook, seat: int, effort: int | None = None) -> Prospect:
    player = outlook.position.seats[seat]
    allowed = effort or (STATIC_EFFORT if outlook.is_static else PROOF_EFFORT) // max(len(outlook.position.seats), 2)
    with contextlib.suppress(TooHard):
        if found := (_static_prospect if outlook.is_static else _contested_prospect)(outlook, seat, Effort(allowed)):
            return found
    told = f"For {player.name} at {player.station}, neither a sure plan nor a trap was found."
    return Prospect(player.name, None, told)


def _contested_prospect(outlook: Outlook, seat: int, effort: Effort) -> Prospect | None:
    name, planner, trapper = outlook.position.seats[seat].name, Planner(outlook, seat), Trapper(outlook, seat)
    # Each with its share of the effort that is still left.
    attempts: list[tuple[Callable[[Effort], Plan | Trap | None], float]] = [
        (Planner(outlook, seat, hasty=True).search, 0.4),
        (trapper.by_waiting, 0.3),
        (trapper.by_dice, 0.5),
        (Racer(outlook, seat).search, 0.4),
        (trapper.by_history, 0.1),
        (trapper.by_raid, 0.5),
        (planner.search, 1),
    ]
    for attempt, fraction in attempts:
        with effort.share(int(effort.left * fraction)) as part:
            found = attempt(part)
            if isinstance(found, Plan):
                return _planned(outlook, seat, found)
            if isinstance(found, Trap):
                return Prospect(name, True, _tell_trap(outlook, seat, found))
    if planner.is_exact and not planner.waiting:
        return Prospect(name, True, _tell_trap(outlook, seat, Trap(None, None, False, shifting=True)))
    return None


def _static_prospect(outlook: Outlook, seat: int, effort: Effort) -> Prospect:
    player = outlook.position.seats[seat]
    with effort.share(min(effort.left // 4, HASTY_EFFORT)) as part:
        if plan := Planner(outlook, seat, hasty=True).search(part):
            return _planned(outlook, seat, plan)
    reach = Reach(outlook, outlook.position.board(seat), effort)
    way = reach.way_to_goal([player.station])
    if way is None:
        return Prospect(player.name, True, _tell_trap(outlook, seat, Trap(None, None, len(reach.came_from) == 1)))
    return _planned(outlook, seat, Plan([Standing(station) for station in way], False))


def _planned(outlook: Outlook, seat: int, plan: Plan) -> Prospect:
    player = outlook.position.seats[seat]
    calls = [(to.station, next(iter(to.placed - at.placed), None)) for at, to in pairwise(plan.standings)]
    steps = [
        "a pass" if to == at.station else f"{to} (placing {token})" if token else to
        for at, (to, token) in zip(plan.standings, calls, strict=False)
    ]
    shown = steps if len(steps) <= 6 else [*steps[:3], f"{len(steps) - 5} more moves", *steps[-2:]]
    proviso = ", or another such way as the table and the die require" if plan.varies else ""
    return Prospect(player.name, False, f"{player.name} from {player.station}: {', '.join(shown)}{proviso}.", calls)


def _tell_trap(outlook: Outlook, seat: int, trap: Trap) -> str:
    seats = outlook.position.seats
    player, needs = seats[seat], []
    if raid := trap.raid:
        placing = f", placing {raid.token}" if raid.token else ""
        needs.append(f"{seats[raid.seat].name} moves to {', then '.join(raid.calls)}{placing}")
    if raid or not outlook.reads.isdisjoint({"tokens", "pawns"}):
        needs.append("the others then only pass" if raid else "the others only pass")
    if trap.face:
        needs.append(f"the die keeps showing {trap.face}")
    if trap.shifting and "die" in outlook.reads:
        needs.append("the die falls badly at every turn")
    fate = "no move is legal" if trap.stuck else f"no run of moves reaches {outlook.goal}"
    return f"{player.name} is trapped at {player.station}: {f'if {listed(needs)}, ' if needs else ''}{fate}."
