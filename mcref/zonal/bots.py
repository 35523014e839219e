"""The zonal game's computer players. docs/playing.md says how each one plays."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from mcref.game.bot import Bot, Choice
from mcref.network import JUMP, LINK
from mcref.zonal.norepeats import NoRepeats
from mcref.zonal.solver import DRAW, LOSS, WIN, Solution, solved, tell_slips
from mcref.zonal.state import ZonalBase, ZonalState
from mcref.zonal.verdicts import LINE_CHANGE, MAIN_LINE_JUMP, ZONE_CHANGE

PLAIN_RIDE = "plain ride"
MOVES_TO_WAIT_FOR_A_SLIP = 20  # of each player's
MOVES_AS_GOOD = 5  # the master picks among this many, so that its games differ


class _ZonalBot(Bot[ZonalBase, ZonalState]):
    def __init__(self, variant: ZonalBase, player: str) -> None:
        super().__init__(variant, player)
        self.moves = variant.moves
        self.goal = variant.goal or ""

    def _winning(self, station: str | None) -> Choice:
        return Choice(self.goal, self.moves.check(station, self.goal).reason)

    def _replies(self, view: ZonalState, move: str) -> list[str]:
        return [reply for reply in self.moves.destinations(move) if reply not in view.called]

    def accepts_draw(self, view: ZonalState) -> bool:
        return not (self.variant.turn(view) == self.player and self.moves.wins_from(view.station))


class _Fallible(_ZonalBot):
    """Plays as a person does: drifts towards the goal, looks one move ahead, and overlooks the less obvious routes."""

    overlooks_a_win: ClassVar[Mapping[str, float]]  # how often, by what the route to the goal takes
    overlooks_a_danger: ClassVar[Mapping[str, float]]

    def choose(self, view: ZonalState, random: Random) -> Choice:
        options = list(self.variant.legal_calls(view))
        if view.station is not None and self.goal in options:
            if len(options) == 1 or self._notices(view.station, self.overlooks_a_win, random):
                return self._winning(view.station)
            options.remove(self.goal)
        # The order in which the moves come to mind: a shuffle that favours the goal's zone.
        options.sort(key=lambda option: random.expovariate(1) * (1 + self._zones_from_goal(option)) ** 2)
        for option in options:
            if not (self.moves.wins_from(option) and self._notices(option, self.overlooks_a_danger, random)):
                return Choice(option, f"There seems to be no way to {self.goal} from there.")
        return Choice(options[0], "Every move gives a win away.")

    def _notices(self, station: str, overlooks: Mapping[str, float], random: Random) -> bool:
        why = self.moves.check(station, self.goal).explanation
        ways = [hop.by for hop in why.route]
        # A jump or a link is as easy to miss when it is free as when it costs the action.
        takes = [PLAIN_RIDE, *why.details["actions"], *(_HIDDEN[by] for by in ways if by in _HIDDEN)]
        return random.random() >= max(overlooks[kind] for kind in takes)

    def _zones_from_goal(self, station: str) -> int:
        zones = self.moves.search.zones
        return min(abs(here - there) for here in zones[station] for there in zones[self.goal])


_HIDDEN = {JUMP: MAIN_LINE_JUMP, LINK: LINE_CHANGE}


class Novice(_Fallible):
    overlooks_a_win: ClassVar = {PLAIN_RIDE: 0, ZONE_CHANGE: 0.1, LINE_CHANGE: 0.3, MAIN_LINE_JUMP: 0.7}
    overlooks_a_danger: ClassVar = {PLAIN_RIDE: 0.5, ZONE_CHANGE: 0.9, LINE_CHANGE: 1, MAIN_LINE_JUMP: 1}


class Club(_Fallible):
    overlooks_a_win: ClassVar = {PLAIN_RIDE: 0, ZONE_CHANGE: 0, LINE_CHANGE: 0, MAIN_LINE_JUMP: 0}
    overlooks_a_danger: ClassVar = {PLAIN_RIDE: 0.05, ZONE_CHANGE: 0.3, LINE_CHANGE: 0.4, MAIN_LINE_JUMP: 0.7}


class Master(_ZonalBot):
    """Perfect where the game is solved. Elsewhere it never gives a win away while it has a choice."""

    def choose(self, view: ZonalState, random: Random) -> Choice:
        if self.moves.wins_from(view.station):
            return self._winning(view.station)
        if solution := self._solution(view):
            best = solution.best_moves(view.station)
            # A move that ends the game in a draw leaves no chance of a slip.
            tempting = [move for move in best if solution.slips(move)] or [m for m in best if solution.options(m)]
            move = random.choice(tempting[:MOVES_AS_GOOD] or best)
            return Choice(move, solution.why(move))
        return self._unsolved(view, random)

    def _solution(self, view: ZonalState) -> Solution | None:
        return solved(self.moves, self.goal) if len(view.players) == 2 and not self.variant.no_repeats else None

    def _unsolved(self, view: ZonalState, random: Random) -> Choice:
        options = list(self.variant.legal_calls(view))
        random.shuffle(options)
        safe = {move: self._replies(view, move) for move in options if not self.moves.wins_from(move)}
        if not safe:
            return Choice(options[0], "Every move gives a win away.")
        if self.variant.no_repeats and (last := next((move for move in safe if not safe[move]), None)):
            return Choice(last, "It leaves no reply, and so it wins.")
        if len(view.players) > 2:
            # The next player's slip would be a gift to the one after, so the best move is the least treacherous.
            move = min(safe, key=lambda move: self._share_of_slips(safe[move]) if safe[move] else 0.99)
            aside = " A slip by the next player would help only the one after."
        else:
            prospects = NoRepeats(self.moves, view.called).prospects(safe)
            rank = {move: ({True: 0, None: 1, False: 2}[it.wins], it.good_replies) for move, it in prospects.items()}
            move = min(safe, key=lambda move: (*rank[move], -self._share_of_slips(safe[move])))
            if prospects[move].wins:
                return Choice(move, "It wins with best play: the safe stations run out on the other player's turn.")
            aside = ""
        if not safe[move]:
            return Choice(move, "There is no move from there, so it draws the game.")
        replies = tell_slips(self._slips(safe[move]), len(safe[move]))
        return Choice(move, f"{self.goal} is out of reach from there, and {replies}.{aside}")

    def _slips(self, replies: Sequence[str]) -> int:
        return sum(map(self.moves.wins_from, replies))

    def _share_of_slips(self, replies: Sequence[str]) -> float:
        return self._slips(replies) / len(replies)

    def offers_draw(self, view: ZonalState) -> bool:
        """Once the others have long made no slip, or when no line of play leaves room for one."""
        if self.variant.no_repeats or view.station is None or self.moves.wins_from(view.station):
            return False
        solution = self._solution(view)
        if solution and solution.value(view.station).result != DRAW:
            return False
        return view.moves_made >= MOVES_TO_WAIT_FOR_A_SLIP * len(view.players) or not self._goal_in_play(view.station)

    def _goal_in_play(self, station: str) -> bool:
        seen, unexplored = {station}, [station]
        while unexplored and self.goal not in seen:
            fresh = self.moves.destinations(unexplored.pop()).keys() - seen
            seen |= fresh
            unexplored += fresh
        return self.goal in seen

    def accepts_draw(self, view: ZonalState) -> bool:
        """Unless it can force a win."""
        mine = self.variant.turn(view) == self.player
        if solution := self._solution(view):
            return solution.value(view.station).result != (WIN if mine else LOSS)
        if len(view.players) == 2 and not self.moves.wins_from(view.station):
            return NoRepeats(self.moves, view.called).mover_wins(self.variant.legal_calls(view)) is not mine
        return super().accepts_draw(view)
