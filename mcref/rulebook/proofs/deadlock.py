"""Whether each player can force their way to the goal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mcref.network import Route
from mcref.rulebook.board import Token
from mcref.rulebook.proofs.choices import Plan, Standing
from mcref.rulebook.proofs.evidence import calls_of, tell_plan, tell_trap
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.plans import Planner
from mcref.rulebook.proofs.races import Racer
from mcref.rulebook.proofs.reach import Reach
from mcref.rulebook.proofs.sweeping import moves_from
from mcref.rulebook.proofs.traps import Trap, Trapper
from mcref.rulebook.proofs.treks import Trekker
from mcref.rulebook.routes.search import Effort
from mcref.rulebook.tree.base import Scene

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
    planner, trapper = Planner(outlook, seat), Trapper(outlook, seat)
    direct, restless = (Trekker(outlook, seat, restless=restless) for restless in (False, True))

    def by_trying_everything(effort: Effort) -> Plan | Trap | None:
        return planner.search(effort) or (Trap(None, None, False, shifting=True) if planner.is_exact else None)

    quick = [
        (direct.search_with_errands, 0.08),
        (direct.search, 0.08),
        (Planner(outlook, seat, hasty=True, dutiful=True).search, 0.5),
        (Planner(outlook, seat, hasty=True).search, 0.3),
    ]
    return [
        # A trek will take a roundabout route to suit the next move, so the planner's plainer ones come first.
        *(reversed(quick) if "previous" in outlook.reads else quick),
        (Racer(outlook, seat, hasty=True).search, 0.3),
        (trapper.by_waiting, 0.25),
        (restless.search_with_errands, 0.3),
        (restless.search, 0.3),
        (trapper.by_raid, 0.4),
        (trapper.by_dice, 0.3),
        (trapper.by_history, 0.5),
        (Racer(outlook, seat, hasty=False).search, 0.5),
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
