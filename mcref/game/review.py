"""Where a game was won and lost. This reviewer knows no variant: it asks the variant's strongest bot."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from mcref.errors import McrefError
from mcref.game.autoplay import advise
from mcref.game.draws import table_call
from mcref.game.engine import Game
from mcref.game.registry import load_reference
from mcref.game.verdict import Verdict
from mcref.prose import listed

MISSED_WIN, GAVE_WIN = "missed-win", "gave-win"
_LONGEST_TURN, _MOST_CALLS_TRIED, _MOST_SAVES_TESTED, _MOST_SAVES_TOLD, _MOST_WINS_TRACED = 20, 120, 16, 3, 4


class Finding(NamedTuple):
    call: int
    player: str
    finding: str
    reason: str
    better: Sequence[str] = ()  # calls that would have done better
    rules: Sequence[str] = ()  # the ids of those that it turns on

    def to_json(self) -> dict[str, Any]:
        return self._asdict()

    def __str__(self) -> str:
        return f"Call {self.call}: {self.reason}"


def reviewer_of(game: Game) -> "Reviewer":
    reviewer: Reviewer = load_reference(game.variant.reviewer)(game)
    return reviewer


class Reviewer:
    is_exact = False
    method = "The computer replayed each turn, with every card and die known. It may have missed something."

    def __init__(self, game: Game) -> None:
        self.game = game
        self._found: list[Finding] | None = None

    @property
    def must_wait(self) -> bool:
        """Any finding could give a hand away."""
        return self.game.variant.has_secrets and self.game.turn is not None

    def findings(self) -> list[Finding]:
        """Worked out once, for the game as it stands."""
        if self._found is None:
            self._found = [] if self.must_wait else sorted(self._findings(), key=lambda finding: finding.call)
        return self._found

    def summary(self, findings: Sequence[Finding]) -> list[str]:
        return [*["No slip was found."] * (not findings), self.ending(), self.method]

    def ending(self) -> str:
        """How it ended, in words."""
        game = self.game
        if not game.winner or table_call(game.history[-1].call):
            return game.status()
        turn = list(takewhile(lambda entry: entry.player == game.winner, reversed(game.history)))
        return (
            f"{game.status()} The winning turn was {said([entry.call for entry in reversed(turn)])}."
            if turn
            else game.status()
        )

    def learn_from_slips(self, findings: Sequence[Finding]) -> bool:
        """Whether the variant will make use of them, as in a quiz."""
        return False

    def learn_from_refusal(self, verdict: Verdict) -> None:
        return

    def _findings(self) -> Iterator[Finding]:
        game = self.game
        played = [number for number in range(1, game.calls + 1) if not table_call(game.history[number].call)]
        turns = [list(numbers) for _, numbers in groupby(played, lambda number: game.history[number].player)]
        wins: list[tuple[int, list[str]]] = []
        for index, turn in enumerate(turns):
            player = game.history[turn[0]].player
            if turn[-1] == game.calls and game.winner == player:
                wins.append((index, [game.history[number].call for number in turn]))
            elif (turn[-1] < game.calls or game.turn != player) and (calls := _win(game.trial(turn[0] - 1), player)):
                wins.append((index, calls))
                yield Finding(turn[0], player, MISSED_WIN, f"{player} could have won, with {said(calls)}.", calls)
        for index, calls in wins[-_MOST_WINS_TRACED:]:
            winner = game.history[turns[index][0]].player
            for turn in reversed(turns[max(index - len(game.players) + 1, 0) : index]):
                if (player := game.history[turn[0]].player) == winner:
                    break
                if saves := self._saves(turn, turns[index][0], calls):
                    ways = listed(map(said, saves), "or")
                    reason = f"This turn left {winner} a win. {player} could have saved the game with {ways}."
                    yield Finding(turn[0], player, GAVE_WIN, reason, [save[0] for save in saves])

    def _saves(self, turn: list[int], win_at: int, winning: Sequence[str]) -> list[Sequence[str]]:
        """Other ways to play that turn, after which neither the same calls nor the computer's would have won."""
        game, history = self.game, self.game.history
        player, winner = history[turn[0]].player, history[win_at].player
        near = {hop.station for entry in history[win_at - 1 : win_at + len(winning)] for hop in entry.verdict.route}
        others: list[tuple[int, list[str]]] = [(turn[0], _bot_s_turn(game.trial(turn[0] - 1), player))]
        for number in dict.fromkeys((turn[0], turn[-1])):
            calls = sorted(game.trial(number - 1).legal_calls(), key=lambda call: not any(at in call for at in near))
            first_of_kind = {tuple(call.split()[:2]): call for call in reversed(calls)}
            others += [
                (number, [call])
                for call in list(dict.fromkeys([*calls[:40], *first_of_kind.values(), *calls]))[:_MOST_CALLS_TRIED]
            ]
        saves: dict[tuple[str, ...], Sequence[str]] = {}
        tests = _MOST_SAVES_TESTED
        for number, calls in others:
            kind, trial = tuple(" ".join(calls).split()[:3]), game.trial(number - 1)
            if kind in saves or not tests or len(saves) == _MOST_SAVES_TOLD:
                continue
            _try_calls(trial, [(player, call) for call in calls])
            _try_calls(trial, [(entry.player, entry.call) for entry in history[number:win_at]])
            for _ in game.players:
                if trial.turn not in (None, winner):
                    _bot_s_turn(trial, trial.turn)
            if (
                trial.turn == winner
                and _try_calls(trial.trial(), [(winner, call) for call in winning]).winner != winner
            ):
                tests -= 1
                if not _win(trial, winner):
                    saves[kind] = calls
        return sorted(saves.values(), key=len)


def said(calls: Sequence[str]) -> str:
    return " then ".join(f"`{call}`" for call in calls)


def _try_calls(game: Game, calls: Sequence[tuple[str, str]]) -> Game:
    """Makes those that are still legal."""
    for player, call in calls:
        with suppress(McrefError):
            if game.turn == player:
                game.call(call, player)
    return game


def _bot_s_turn(game: Game, player: str) -> list[str]:
    calls: list[str] = []
    while game.turn == player and len(calls) < _LONGEST_TURN and (choice := advise(game)):
        game.play(choice.call, player)
        calls.append(choice.call)
    return calls


def _win(game: Game, player: str) -> list[str]:
    """Calls that win in this turn, if any are found. A variant with no bot of its own has every call tried."""
    for call in () if game.variant.bots or game.turn != player else game.legal_calls():
        if _try_calls(game.trial(), [(player, call)]).winner == player:
            return [call]
    calls = _bot_s_turn(game, player)
    return calls if game.winner == player else []
