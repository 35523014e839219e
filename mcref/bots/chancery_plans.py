"""How far a rule would leave each player from the goal, worked out within an allowance that keeps replies quick."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mcref.rulebook.law import Law
from mcref.rulebook.moves import trees
from mcref.rulebook.proofs.deadlock import prospect
from mcref.rulebook.proofs.fairness import Report
from mcref.rulebook.proofs.outlook import Outlook, Position
from mcref.rulebook.proofs.reach import Reach
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.routes.search import Effort

# Counted in positions and not in seconds, so that a bot makes the same choice on every machine.
PLAN_EFFORT = 12_000  # for one player's plan
REPLY_EFFORT = 110_000  # for all the rules that one reply weighs
LAST_RESORT_EFFORT = 110_000
SCREENING_COST = 500  # of seeing whether a rule stops the win


class Weighed(NamedTuple):
    """A rule that is proved sound, with the moves that this player and the best placed rival would need."""

    law: Law
    own: int
    rival: int

    @property
    def advantage(self) -> tuple[int, int]:
        return self.rival - self.own, -self.own


def sound_rules(clerk: Clerk, player: str, laws: Iterable[Law], last_resort: Law) -> Iterator[Weighed]:
    """Those that stop the win by every route and deadlock nobody, for as long as the allowance lasts."""
    effort, found = Effort(REPLY_EFFORT), False
    for law in laws:
        if effort.left <= 0:
            break
        if weighed := _weigh(clerk, player, law, effort, PLAN_EFFORT):
            found = True
            yield weighed
    if not found and (weighed := _weigh(clerk, player, last_resort, Effort(LAST_RESORT_EFFORT), 3 * PLAN_EFFORT)):
        yield weighed


def _weigh(clerk: Clerk, player: str, law: Law, effort: Effort, each: int) -> Weighed | None:
    state = clerk.state
    opening = state.move is None
    position = state.opening_position() if opening else state.position()
    report = Report(clerk.network, clerk.goal, state.laws, law, position, state.move, opening=opening)
    if not (opening or report.forbids_move):
        return None
    effort.left -= SCREENING_COST * (len(position.seats) if opening else 1)
    needs = None if report.wins else moves_needed(clerk, [*state.laws, law], position, effort, each)
    return None if needs is None else Weighed(law, needs.pop(player), min(needs.values()))


def moves_needed(
    clerk: Clerk, laws: list[Law], position: Position, effort: Effort, each: int = PLAN_EFFORT
) -> dict[str, int] | None:
    """The length of a sure plan for every player, table rules aside. None as soon as one has none that is found."""
    outlook, needs = Outlook(clerk.network, clerk.goal, trees(laws), position), {}
    for index, seat in enumerate(position.seats):
        moves = _plan_length(outlook, index, effort, each) if effort.left > 0 else 0
        if not moves:
            return None
        needs[seat.name] = moves
    return needs


def _plan_length(outlook: Outlook, seat: int, effort: Effort, most: int) -> int:
    if not outlook.is_static:
        # This proof does not say what it spent.
        plan = prospect(outlook, seat, most).plan
        effort.left -= most // 3 if plan else most
        return len(plan)
    way = None
    with effort.share(most) as part:
        way = Reach(outlook, outlook.position.board(seat), part).way_to_goal([outlook.position.seats[seat].station])
    return len(way) - 1 if way else 0
