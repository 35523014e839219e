"""A Chancery Lane game's turning points, from the referee's proofs and the strongest bot."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from mcref.chancery.bots.evaluation import PLAN_EFFORT, Weighed, let_in_by_token, moves_needed
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Stage, TableState
from mcref.chancery.routes.search import Effort
from mcref.chancery.search.examples import tell_move
from mcref.game.autoplay import advise
from mcref.game.engine import Entry
from mcref.game.review import GAVE_WIN, MISSED_WIN, Finding, Reviewer
from mcref.prose import counted, listed


class ChanceryReviewer(Reviewer):
    method = "The referee's proofs and the computer's judgement went into this. It may have missed something."

    def _findings(self) -> Iterator[Finding]:
        for number, (before, entry) in enumerate(pairwise(self.game.history), 1):
            clerk, happened = Clerk(self.game.variant.setup, before.state), {event["type"] for event in entry.events}
            for kind, reason in self._slips(number, clerk, entry, happened):
                yield Finding(number, entry.player, kind, reason)

    def _slips(self, number: int, clerk: Clerk, entry: Entry, happened: set[str]) -> Iterator[tuple[str, str]]:
        state, player, goal = clerk.state, entry.player, clerk.goal
        after = Clerk(clerk.setup, entry.state)
        if state.stage == Stage.MOVE and happened & {"announced", "passed"} and entry.verdict.destination != goal:
            if _can_force(state, player) and (verdict := clerk.moves().check(state.here, goal)):
                yield (
                    MISSED_WIN,
                    f"{player} could have called {goal}, with the chips to make it stand: {verdict.reason}",
                )
            if after.state.move and (rivals := let_in_by_token(clerk, after.state.move)):
                yield GAVE_WIN, f"The token that {player} placed opened the goal to {listed(rivals)}."
        if "proposed" in happened and (proposal := after.state.proposal) and proposal.law.tree:
            wins = [move for _, move in after.report(proposal).wins if move]
            if proposal.purpose == "veto" and state.destination == goal and wins:
                yield "open-veto", f"{player}'s veto left the goal open: {tell_move(clerk.network, wins[0])}."
            elif proposal.purpose == "variant" and not proposal.dubious:
                yield from self._head_start(after, player)
        if entry.verdict.reason == f"{player} accepts.":
            yield from self._missed_reply(number, state, player)

    def _head_start(self, clerk: Clerk, maker: str) -> Iterator[tuple[str, str]]:
        state, winner = clerk.state, self.game.winner
        assert state.proposal
        law = state.proposal.law
        needs = moves_needed(clerk, [law], state.opening_position(), Effort(4 * PLAN_EFFORT), PLAN_EFFORT)
        if needs and winner and Weighed(law, winner, needs).lead > 0:
            race = listed(f"{name} {counted(moves, 'move')}" for name, moves in needs.items())
            yield (
                "head-start",
                f"{maker}'s variant put {winner} first in the race. In order of play, it left {race} from the goal.",
            )

    def _missed_reply(self, number: int, state: TableState, player: str) -> Iterator[tuple[str, str]]:
        game, goal, proposal = self.game, self.game.variant.goal, state.proposal
        if player == game.winner:
            return
        if state.stage == Stage.REPLY and proposal:
            if proposal.dubious and not proposal.tested:
                yield (
                    "missed-challenge",
                    f"{player} accepted a rule that the referee could prove dubious. A challenge is free.",
                )
            elif (
                state.destination == goal
                and player == state.mover
                and 2 * state.chips_of(player) > sum(state.chips)
                and state.may_overrule(player)
            ):
                yield MISSED_WIN, f"{player} accepted a veto on a win, with the chips to overrule it and every other."
        elif state.stage == Stage.VETO and state.destination == goal and not _can_force(state, state.mover):
            stood = game.winner == state.mover and all(
                it.state.move in (state.move, None) for it in game.history[number:]
            )
            # It is sound play to leave the veto to a later player with a chip.
            is_last = state.chips_of(player) and not any(map(state.chips_of, state.queue[1:]))
            choice = advise(game.trial(number - 1), "club") if stood and is_last else None
            if choice and choice.call.startswith("veto"):
                yield GAVE_WIN, f"{player} let the win through with a chip in hand. This was sound: `{choice.call}`"

    def ending(self) -> str:
        game = self.game
        state, winner = game.state, game.winner
        if winner and state.outcome and sum(state.chips) == state.chips_of(winner):
            spent = Counter(
                entry.player
                for before, entry in pairwise(game.history)
                if entry.state.chips_of(entry.player) < before.state.chips_of(entry.player) and entry.player != winner
            )
            fight = listed(
                f"{player} had called {counted(times, 'veto or overrule', 'vetoes or overrules')}"
                for player, times in spent.items()
            )
            return f"{game.status()} Nobody else had a chip left to stop it{f': {fight}' if spent else ''}."
        if winner and state.outcome and _can_force(state, winner):
            return f"{game.status()} {winner} had the chips to overrule every veto."
        return game.status()


def _can_force(state: TableState, player: str) -> bool:
    """Whether a winning move of theirs would stand, whatever the others did."""
    against = sum(state.chips) - state.chips_of(player)
    return not state.table_rules and against <= state.chips_of(player) * state.self_defence
