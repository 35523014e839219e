"""Computer players for Chancery Lane. All three invent only sound rules; they differ in how well they choose."""

from __future__ import annotations

import contextlib
from random import Random
from typing import ClassVar

from mcref.bots.chancery_rules import as_reminder, candidate_rules, rule_name
from mcref.game.bot import Bot, Choice
from mcref.prose import counted
from mcref.rulebook.law import Law
from mcref.rulebook.moves import Wish
from mcref.rulebook.openings import openings
from mcref.rulebook.proofs.deadlock import prospect
from mcref.rulebook.proofs.fairness import Report
from mcref.rulebook.proofs.reach import Reach, nobody_can_win
from mcref.rulebook.rounds.clerk import Clerk
from mcref.rulebook.rounds.state import MOVE, PAWN, REPLY, VARIANT, VETO, Proposal, TableState
from mcref.rulebook.rounds.turns import starting_places
from mcref.rulebook.routes.atlas import FAR, atlas_of
from mcref.rulebook.routes.search import Effort, TooHard
from mcref.variants.chancery import Chancery

THINKING_EFFORT = 12_000  # positions for one player's proof; a rule that needs more is passed over
MOST_PROOFS = 14


class Club(Bot[Chancery, TableState]):
    rules_compared: ClassVar[int] = 3

    def choose(self, view: TableState, random: Random) -> Choice:
        stages = {
            PAWN: self._place,
            VARIANT: self._open,
            MOVE: self._move,
            VETO: self._answer_move,
            REPLY: self._answer_rule,
        }
        return stages.get(view.stage, self._vote)(self.variant.clerk(view), random)

    def accepts_draw(self, view: TableState) -> bool:
        if not all(view.seats):
            return False
        seat = [seat.name for seat in view.position().seats].index(self.player)
        return prospect(self.variant.clerk(view).outlook(), seat, THINKING_EFFORT).trapped is not False

    def _place(self, clerk: Clerk, random: Random) -> Choice:
        distance = atlas_of(clerk.network).stops_to(clerk.goal)
        free = sorted(starting_places(clerk).destinations(None), key=lambda name: (distance[name], name))
        near = [name for name in free[: max(len(free) // self.rules_compared, 1)] if distance[name] < FAR] or free
        return Choice(random.choice(near), "A terminus near the goal stays near it under most rules.")

    def _open(self, clerk: Clerk, random: Random) -> Choice:
        state = clerk.state
        position = state.position(state.after(state.mover)[0])
        working = list(openings(clerk.network, clerk.goal, position))
        if not working:
            return Choice("variant table nobody wins on their first turn", "No listed opening works from these pawns.")
        reports = {
            number: Report(clerk.network, clerk.goal, (), law, position, opening=True)
            for number, law in random.sample(working, min(self.rules_compared, len(working)))
        }
        best = max(reports, key=lambda number: self._advantage(reports[number]))
        return Choice(f"variant {best}", f"{reports[best].law.reading} {self._standing(reports[best])}")

    def _move(self, clerk: Clerk, random: Random) -> Choice:
        moves, here, outlook = clerk.moves(), clerk.state.position().seats[0].station, clerk.outlook()
        if moves.check(here, clerk.goal):
            return Choice(clerk.goal, "The goal is in reach: someone must spend a chip, or you win.")
        calls = list(prospect(outlook, 0, 5 * THINKING_EFFORT).plan)
        if not calls or calls[0][0] == here:
            with contextlib.suppress(TooHard):
                way = Reach(outlook, moves.board, Effort(3 * THINKING_EFFORT)).way_to_goal([here])
                calls = [(station, None) for station in way[1:]] if way else calls
        if calls and calls[0][0] != here and moves.judge(Wish(here, calls[0][0], (), calls[0][1]))[0]:
            station, token = calls[0]
            placing = f", place {token.label} on {token.station}" if token else ""
            return Choice(station + placing, f"From there the goal is {counted(len(calls) - 1, 'move')} away.")
        if nobody_can_win(outlook):
            return Choice("stalemate", "Nobody can win under these rules.")
        anywhere = [] if outlook.is_static or calls else moves.destinations(here)
        if anywhere:
            return Choice(random.choice(anywhere), "No way to the goal is open now, and the board may change.")
        return Choice("pass", "No move brings the goal nearer this turn.")

    def _answer_move(self, clerk: Clerk, random: Random) -> Choice:
        state = clerk.state
        if not state.move or state.move.route[-1].station != clerk.goal:
            return Choice("accept", "Chips are for stopping wins, and this move is not one.")
        if not state.chips_of(self.player):
            return Choice("accept", "There is no chip left to veto with.")
        if self._leaves_it_to_others(state):
            return Choice("accept", "A later player has a chip, and must spend it or lose.")
        report = self._invent(clerk, random)
        if report is None:
            return Choice("accept", "No fair rule was found that stops this win.")
        name = rule_name(random, [law.name for law in state.laws])
        why = f"It stops the win by every route, and deadlocks nobody. {self._standing(report)}"
        return Choice(f"veto {name}: {as_reminder(random, report.law.reading)}", why)

    def _leaves_it_to_others(self, state: TableState) -> bool:
        return False

    def _invent(self, clerk: Clerk, random: Random) -> Report | None:
        state, position = clerk.state, clerk.state.position()
        own = next(seat.station for seat in position.seats if seat.name == self.player)
        candidates = candidate_rules(clerk.network, clerk.goal, state.move, own, random) if state.move else []
        sound: list[Report] = []
        proofs = 0
        for rule in candidates:
            if len(sound) >= self.rules_compared or (proofs >= MOST_PROOFS and (sound or rule is not candidates[-1])):
                continue
            law = Law(state.next_number, "", rule)
            report = Report(clerk.network, clerk.goal, state.laws, law, position, state.move, effort=THINKING_EFFORT)
            if report.forbids_move and not report.wins:
                proofs += 1
                # Under a table rule nothing can be proved free of deadlock, so a plan for each player must do.
                if all(each.trapped is False for each in report.prospects):
                    sound.append(report)
        return max(sound, key=self._advantage, default=None)

    def _moves_needed(self, report: Report) -> tuple[int, int]:
        """By this player, and by the best placed of the others."""
        needs = {each.player: len(each.plan) or FAR for each in report.prospects}
        return needs.pop(self.player), min(needs.values(), default=FAR)

    def _advantage(self, report: Report) -> tuple[int, int]:
        own, rival = self._moves_needed(report)
        return min(rival, 20) - own, -own

    def _standing(self, report: Report) -> str:
        own, rival = self._moves_needed(report)
        return f"It leaves you {counted(own, 'move')} from the goal" + (
            f", and your rivals {rival} or more." if rival < FAR else "."
        )

    def _answer_rule(self, clerk: Clerk, random: Random) -> Choice:
        state, proposal = clerk.state, clerk.state.proposal
        if proposal is None:
            return Choice("accept")
        report = clerk.report(proposal)
        if report.dubious and not proposal.tested:
            return Choice("challenge", "The referee can prove the rule dubious, and a challenge is free.")
        own_win = state.mover == self.player and state.move and state.move.route[-1].station == clerk.goal
        if proposal.purpose == "veto" and own_win and not any(move for _, move in report.wins):
            chips, against = state.chips_of(self.player), sum(state.chips) - state.chips_of(self.player)
            if self._overrules(chips, against, random):
                return Choice("overrule", "You hold enough chips to overrule every veto that is left.")
        return Choice("accept", "The rule is not provably dubious, and a chip is worth more later.")

    def _overrules(self, chips: int, against: int, random: Random) -> bool:
        return chips > against

    def _vote(self, clerk: Clerk, random: Random) -> Choice:
        ballot = clerk.state.ballot
        if ballot and ballot.motion == "cite":
            own = clerk.state.mover == self.player
            return Choice(
                "vote no" if own else "vote yes", "A bot cannot judge a table rule, so it votes for its own pawn."
            )
        if ballot and ballot.motion == "challenge":
            return Choice("vote no", "The burden is the objector's, and there is no proof.")
        if ballot and ballot.law and ballot.motion in ("clarify", "amend"):
            if clerk.report(Proposal(ballot.law, "rewording")).dubious:
                return Choice("vote no", "The new wording is dubious.")
        return Choice("vote yes", "The change does no harm.")


class Novice(Club):
    """Takes the first rule that comes to mind, and overrules on a whim."""

    rules_compared = 1

    def _overrules(self, chips: int, against: int, random: Random) -> bool:
        return chips > 0 and random.random() < 0.3


class Master(Club):
    """Compares more rules, and makes others spend their chips first."""

    rules_compared = 8

    def _leaves_it_to_others(self, state: TableState) -> bool:
        return any(state.chips_of(player) for player in state.queue[1:])
