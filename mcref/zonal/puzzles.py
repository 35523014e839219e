"""Zonal puzzles, found by the solver.

On the London maps the plain game has no win longer than one move, so most are set under no-repeats, with a few stations
called already.
"""

from collections.abc import Collection
from random import Random

from mcref.game.engine import Game
from mcref.game.puzzle import Puzzle
from mcref.prose import listed
from mcref.zonal.norepeats import NoRepeats
from mcref.zonal.state import ZonalBase, ZonalState
from mcref.zonal.verdicts import NO_REPEATS, ZonalMoves

_PLAYERS = "You", "Computer"
_MOST_CALLED, _FEWEST_OPTIONS = 7, 3


def _safe(moves: ZonalMoves, station: str, called: Collection[str] = ()) -> list[str]:
    return [
        to for to in moves.destinations(station) if to != moves.goal and to not in called and not moves.wins_from(to)
    ]


def _candidates(moves: ZonalMoves, random: Random) -> list[str]:
    """Safe stations with few safe moves, and some that are not."""
    safe = [name for name in moves.network.stations if name != moves.goal and not moves.wins_from(name)]
    few = [name for name in safe if len(_safe(moves, name)) <= min(_MOST_CALLED + 1, len(moves.destinations(name)) - 1)]
    return random.sample(few, len(few))


def _position(variant: ZonalBase, station: str, called: Collection[str], task: str) -> tuple[Game, list[str]]:
    rules = type(variant)(variant.setup._replace(houses=variant.houses | {NO_REPEATS}))
    game = Game(rules, _PLAYERS, {}, 0)
    game.history[0] = game.history[0]._replace(state=ZonalState(_PLAYERS, 0, station, frozenset([station, *called])))
    barred = f", and these have been called: {listed(sorted(called))}" if called else ""
    where = f"Play is at {station} ({variant.network.describe_station(station)}), and the goal is {variant.goal}."
    return game, [f"{where} No station may be called twice{barred}.", task]


def _gives_away(moves: ZonalMoves, station: str) -> str:
    return f"From {station} the other player wins. {moves.check(station, moves.goal or '').reason}"


def _on_any_goal(variant: ZonalBase, random: Random) -> ZonalBase:
    """A goal has only a few puzzles, so unless one was asked for, most are set on another."""
    goal = random.choice(
        [name for name, station in variant.network.stations.items() if station.interchange] or [variant.goal]
    )
    is_kept = variant.goal != variant.network.goal or random.random() < 0.3
    return variant if is_kept else type(variant)(variant.setup._replace(goal=goal))


def only_safe_move(variant: ZonalBase, random: Random) -> Puzzle | None:
    variant = _on_any_goal(variant, random)
    moves = variant.moves

    def mark(game: Game) -> tuple[bool, str]:
        called = game.state.station
        return (
            (False, _gives_away(moves, called))
            if moves.wins_from(called)
            else (True, f"{variant.goal} is out of reach from there.")
        )

    for station in _candidates(moves, random):
        safe = _safe(moves, station)
        if safe and len(moves.destinations(station)) - len(safe) + 1 >= _FEWEST_OPTIONS:
            answer = safe.pop(random.randrange(len(safe)))
            return Puzzle(
                *_position(variant, station, safe, "Find the only move that gives no win away."), mark, answer
            )
    return None


def forced_win(variant: ZonalBase, random: Random) -> Puzzle | None:
    variant = _on_any_goal(variant, random)
    moves = variant.moves

    def mark(game: Game) -> tuple[bool, str]:
        called, replies = game.state.station, game.legal_calls()
        if moves.wins_from(called):
            return False, _gives_away(moves, called)
        if not (safe := _safe(moves, called, game.state.called)):
            return True, f"Every reply puts the goal in reach: {listed(replies)}." if replies else "There is no reply."
        if NoRepeats(moves, game.state.called).mover_wins(replies) is False:
            return True, "That wins too, though more slowly: the safe stations run out on the other player's turn."
        return False, f"The other player can call {safe[0]}, which is safe."

    for trap in _candidates(moves, random):
        starts = [name for name in _safe(moves, trap) if trap in moves.destinations(name)]
        for station in random.sample(starts, len(starts)):
            called = _safe(moves, trap, [station])
            if len(moves.destinations(station).keys() - called) >= _FEWEST_OPTIONS:
                return Puzzle(*_position(variant, station, called, "Win from here: leave no safe reply."), mark, trap)
    return None
