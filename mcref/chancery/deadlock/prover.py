"""Whether each player can force their way to the goal, with the plan or the trap in a referee's words."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from mcref.chancery.deadlock.plans import STATIC_EFFORT, Call, Plans
from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.reachability import Reaches
from mcref.chancery.deadlock.solver import Solver
from mcref.chancery.deadlock.traps import Trap, Traps
from mcref.chancery.routes.search import Effort, TooHard, time_limit
from mcref.chancery.rules.board import Token
from mcref.chancery.rules.node import Scene
from mcref.chancery.search.successors import moves_from
from mcref.prose import listed

PROOF_EFFORT = 260_000  # positions, for all the players
PROOF_SECONDS = 2.2
GLANCE_EFFORT = 15_000  # for each of the others, once one is trapped


class Prospect(NamedTuple):
    """One player's fate. `trapped` is None when neither a plan nor a trap was found."""

    player: str
    trapped: bool | None
    evidence: str
    plan: Sequence[Call] = ()  # one winning line. A call of the station where the player stands is a pass.


class Proof:
    """The solver's work for one player, on the two bounds of the game. It can be taken up again."""

    def __init__(self, outlook: Outlook, seat: int, reaches: Reaches) -> None:
        self.plans, self.traps = Plans(outlook, seat, reaches), Traps(outlook, seat, reaches)
        self.planning, self.trapping = Solver(self.plans), Solver(self.traps)

    @property
    def trapped(self) -> bool | None:
        if self.planning.is_won:
            return False
        is_hopeless = self.planning.is_over and self.planning.has_tried_all and self.plans.is_exact
        return True if is_hopeless or self.trapping.is_won else None

    def unfinished(self) -> list[Solver[Any]]:
        solvers: list[Solver[Any]] = [self.planning, *[self.trapping] * (not self.plans.outlook.is_static)]
        return [solver for solver in solvers if self.trapped is None and not solver.is_over]


class Prover:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, reaches = outlook, Reaches(outlook)
        proofs = {seat: Proof(outlook, seat, reaches) for seat in outlook.stand_ins}
        self.proofs = [proofs[seat] for seat in outlook.stand_ins]
        self.full_effort = STATIC_EFFORT if outlook.is_static else PROOF_EFFORT

    def _settle_one(self, seats: Iterable[int], effort: Effort) -> bool:
        """Always advances the search that has had least, until it decides a player. False if none can."""
        proofs = [self.proofs[seat] for seat in seats]
        with suppress(TooHard):
            while all(proof.trapped is None for proof in proofs):
                if not (solvers := [solver for proof in proofs for solver in proof.unfinished()]):
                    break
                min(solvers, key=lambda solver: sum(solver.spent) + solver.problem.allowances[0]).step(effort)
        return any(proof.trapped is not None for proof in proofs)

    def prospect(self, seat: int, effort: Effort) -> Prospect:
        self._settle_one([seat], effort)
        player, proof = self.outlook.position.seats[seat], self.proofs[seat]
        if proof.trapped is None:
            told = f"For {player.name} at {player.station}, neither a sure plan nor a trap was found."
            return Prospect(player.name, None, told)
        if proof.trapped:
            return Prospect(player.name, True, self._tell_trap(seat))
        line, varies = proof.planning.line()
        calls = [call for standing in line for call in standing.calls]
        return Prospect(player.name, False, self._tell_plan(seat, calls, varies), calls)

    def prospects(self, counts: Callable[[int], bool], most: int | None = None) -> list[Prospect]:
        """Everyone's. A trap that `counts` is the whole answer, so the rest then get only a glance."""
        effort = Effort(most or self.full_effort)
        waiting = list(self.outlook.seats)[::-1]  # the last to move are the easiest to trap
        while self._settle_one(waiting, effort):
            settled = [seat for seat in waiting if self.proofs[seat].trapped is not None]
            waiting = [seat for seat in waiting if seat not in settled]
            if [seat for seat in settled if self.proofs[seat].trapped and counts(seat)]:
                return [self.prospect(seat, Effort(GLANCE_EFFORT)) for seat in self.outlook.seats]
        return [self.prospect(seat, Effort(0)) for seat in self.outlook.seats]

    def _tell_plan(self, seat: int, calls: list[Call], varies: bool) -> str:
        outlook, player = self.outlook, self.outlook.position.seats[seat]
        steps = [
            "a pass" if at.station == to.station else _said(to.station + self._via(to), to.token)
            for at, to in pairwise([Call(player.station), *calls])
        ]
        shown = steps if len(steps) <= 6 else [*steps[:3], f"{len(steps) - 5} more moves", *steps[-2:]]
        causes = ["the others"] * outlook.others_matter + ["the die"] * ("die" in outlook.reads)
        proviso = f", or another way to suit {listed(causes)}" if varies and causes else ""
        comma = ", then " if any(" via " in step for step in shown) else ", "
        return f"{player.name} from {player.station}: {comma.join(shown)}{proviso}."

    def _via(self, call: Call) -> str:
        """Where a later move depends on the route, its changes and any named stations are told."""
        named, hops = self.outlook.named_in(self.outlook.rules), pairwise(call.route[1:])
        passed = [hop.station for hop, onward in hops if hop.by != onward.by or hop.station in named]
        return f" via {listed(passed)}" if passed and self.outlook.remembers else ""

    def _tell_trap(self, seat: int) -> str:
        outlook, seats = self.outlook, self.outlook.position.seats
        with suppress(TooHard):  # If the lack of a plan was the proof, a trap tells it better.
            if self.proofs[seat].trapping.spent[0] == 0 and not outlook.is_static:
                self.proofs[seat].trapping.step(Effort(GLANCE_EFFORT))
        trap = self.proofs[seat].traps.trap or Trap([], None, self._is_stuck(seat))
        by_seat: dict[int, list[str]] = {}
        for other, (route, token) in trap.moves:
            by_seat.setdefault(other, []).append(_said(route[-1].station, token))
        needs = [f"{seats[other].name} moves to {' then '.join(calls)}" for other, calls in by_seat.items()]
        if outlook.others_matter:
            needs.append("the others then only pass" if needs else "the others only pass")
        if "die" in outlook.reads:
            needs.append(f"the die keeps showing {trap.face}" if trap.face else "the die falls badly at every turn")
        fate = "no move is legal" if trap.stuck else f"no run of moves reaches {outlook.goal}"
        return f"{seats[seat].name} is trapped at {seats[seat].station}: {f'if {listed(needs)}, ' * bool(needs)}{fate}."

    def _is_stuck(self, seat: int) -> bool:
        outlook, start = self.outlook, self.outlook.position.seats[seat].station
        scene = Scene(outlook.atlas, outlook.anything_goes(outlook.position.board(seat)), start)
        with suppress(TooHard):
            return not any(moves_from(outlook.rules, scene, start, Effort(GLANCE_EFFORT), sure=False))
        return False


def _said(station: str, token: Token | None) -> str:
    return f"{station} (placing {token})" if token else station


@time_limit(PROOF_SECONDS)
def prospect(outlook: Outlook, seat: int, effort: int | None = None) -> Prospect:
    prover = Prover(outlook)
    return prover.prospect(seat, Effort(effort or prover.full_effort // max(len(outlook.seats), 2)))
