"""A zonal game's slips, from the solver."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from mcref.files.cache import fingerprint
from mcref.game import Verdict
from mcref.game.engine import Game
from mcref.game.review import GAVE_WIN, MISSED_WIN, Finding, Reviewer
from mcref.network import JUMP
from mcref.prose import sampled
from mcref.zonal.norepeats import NoRepeats
from mcref.zonal.quiz.progress import Progress
from mcref.zonal.quiz.topics import ANY_LINE, FIRST_JUMP, JUMPS, ONE_ACTION, TOPICS, WINNING
from mcref.zonal.solver import LOSS, WIN, solved
from mcref.zonal.state import ZonalBase, ZonalState

_SAFE_MOVES_NAMED = 8


class ZonalReviewer(Reviewer):
    is_exact = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game.variant, ZonalBase)
        self.moves = game.variant.moves
        self.goal = game.variant.goal or ""
        self.no_repeats = game.variant.no_repeats
        self.method = "This is exact: the game is solved."
        if len(game.players) > 2:
            self.method = "This is exact for wins in one move. Nothing longer can be forced on several players."
        elif self.no_repeats:
            self.method = "Each of these is proved. Under no-repeats there may be slips that the solver cannot prove."

    def _outcomes(self, state: ZonalState) -> dict[str, bool | None]:
        """For each move, whether it wins or loses by force."""
        options = [move for move in self.moves.destinations(state.station) if move not in state.called]
        known: dict[str, bool | None] = {}
        if len(state.players) == 2 and self.no_repeats:
            known = {move: it.wins for move, it in NoRepeats(self.moves, state.called).prospects(options).items()}
        elif len(state.players) == 2:
            solution = solved(self.moves, self.goal)
            known = {move: {LOSS: True, WIN: False}.get(solution.value(move).result) for move in options}
        return {
            move: True if move == self.goal else False if self.moves.wins_from(move) else known.get(move)
            for move in options
        }

    def _findings(self) -> Iterator[Finding]:
        history = self.game.history
        for number, entry in enumerate(history[1:], 1):
            before, move, player = history[number - 1].state, entry.verdict.destination, entry.player
            if move is None or move == self.goal or (outcomes := self._outcomes(before)).get(move, "") == "":
                continue
            wins = [option for option, outcome in outcomes.items() if outcome]
            if self.goal in outcomes and before.station:
                how = self.moves.check(before.station, self.goal).reason.removesuffix(" That wins.")
                reason = f"{player} called {move}, and missed a win from {before.station}: {how}"
                yield Finding(number, player, MISSED_WIN, reason, [self.goal], self._rules(before.station))
            elif wins and (outcomes[move] is False or not (outcomes[move] or self.no_repeats)):
                reason = f"{player} called {move}, and could have forced a win with {sampled(wins)}."
                yield Finding(number, player, MISSED_WIN, reason, wins, [WINNING])
            safe = [option for option, outcome in outcomes.items() if outcome is not False]
            if outcomes[move] is False and safe:
                yield self._gave_win(number, player, move, safe)

    def _gave_win(self, number: int, player: str, move: str, safe: list[str]) -> Finding:
        stops = self.game.network.stops_to(self.goal)
        safe.sort(key=lambda name: stops.get(name, len(stops)))
        others = f"Safe: {sampled(safe, _SAFE_MOVES_NAMED)}."
        if not self.moves.wins_from(move):
            reason = f"{player} called {move}, from which the other player can force a win. {others}"
            return Finding(number, player, GAVE_WIN, reason, safe, [WINNING])
        how = self.moves.check(move, self.goal).reason.removesuffix(" That wins.")
        return Finding(
            number,
            player,
            GAVE_WIN,
            f"{player} called {move}, which put the goal in reach: {how} {others}",
            safe,
            self._rules(move),
        )

    def _rules(self, station: str) -> list[str]:
        """Those that the win from there turns on."""
        why = self.moves.check(station, self.goal).explanation
        ways = [hop.by for hop in why.route[1:]]
        used = {
            JUMPS: JUMP in ways,
            ONE_ACTION: JUMP not in ways and why.details["actions"],
            ANY_LINE: JUMP not in ways and len(self.game.network.stations[station].lines) > 1,
            FIRST_JUMP: ways[0] == JUMP,
            WINNING: True,
        }
        return [rule for rule, is_used in used.items() if is_used]

    def ending(self) -> str:
        game = self.game
        if game.winner and game.calls > 1 and game.history[-1].verdict.wins:
            before = game.history[-3].state
            if game.history[-2].verdict.destination and not any(
                it is not False for it in self._outcomes(before).values()
            ):
                return f"{game.status()} Every move from {before.station} gave a win away."
        return game.status()

    @cached_property
    def _progress(self) -> Progress:
        return Progress(warn=lambda trouble: None)

    def learn_from_slips(self, findings: Sequence[Finding]) -> bool:
        game, has_learnt = self.game, False
        for finding in (finding for finding in findings if finding.player not in game.bots):
            # Reviewing a game again must not count its slips twice.
            calls = [entry.call for entry in game.history[: finding.call + 1]]
            self._progress.note_slip(finding.rules, fingerprint(repr((game.seed, calls))))
            has_learnt = True
        return has_learnt

    def learn_from_refusal(self, verdict: Verdict) -> None:
        if verdict.rule and verdict.rule in TOPICS:
            self._progress.note_slip([verdict.rule])
