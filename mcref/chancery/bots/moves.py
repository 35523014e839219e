"""A Chancery Lane bot's own turn: the way to the goal, and what to do when there is none."""

import contextlib
from random import Random
from typing import NamedTuple

from mcref import limits
from mcref.chancery.bots.evaluation import PLAN_EFFORT, can_win, let_in_by_token, shortest_way
from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.prover import Prospect, prospect
from mcref.chancery.deadlock.stalemate import nobody_can_win
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.routes.search import Effort, TooHard
from mcref.chancery.rules.board import Token
from mcref.chancery.search.generator import trees
from mcref.chancery.search.plainest import Move, Wish, find_move, survey
from mcref.game.bot import Choice
from mcref.prose import counted

_MOST_PLACES_TRIED = 6
MOST_TRIES = 3  # in one turn, at moves that a table rule may forbid


class Way(NamedTuple):
    calls: list[tuple[str, Token | None]]
    sure: bool  # whether nothing can stop it
    via: tuple[str, ...] = ()  # for the first call


def choose_move(clerk: Clerk, random: Random) -> Choice:
    state, moves, outlook = clerk.state, clerk.moves(), clerk.outlook()
    # Only the players can judge a table rule, so a move that they have sent back is not tried again this turn.
    barred = [move.route[-1].station for move in state.taken_back] if state.table_rules else []
    if len(barred) >= MOST_TRIES + len(state.vetoed):
        return Choice("pass", "The table has sent back every move tried this turn.")
    if clerk.goal not in barred and moves.check(state.here, clerk.goal):
        return Choice(clerk.goal, "The goal is in reach: someone must spend a chip, or you win.")
    calls, sure, via = _plan(clerk, outlook)
    if calls and calls[0][0] not in (state.here, *barred) and not _dithers(clerk, calls[0][0], random):
        station, token = calls[0]
        if (move := moves.judge(Wish(state.here, station, via, token))[1]) and (rivals := let_in_by_token(clerk, move)):
            return _another_token(clerk, move, barred) or Choice(
                "pass", f"The token needed would let {rivals[0]} win first."
            )
        if move:
            placing = f", place {token.label} on {token.station}" if token else ""
            words = station + (f" via {', '.join(via)}" if via else "") + placing
            return Choice(words, f"From there the goal is {counted(len(calls) - 1, 'move')} away.")
    if not calls and nobody_can_win(outlook):
        return _way_out(clerk)
    # A plan may begin with a pass that it does not need, and so may the next.
    has_waited = not any(
        turn.route or turn.vetoed for turn in state.turns[-2 * len(state.players) :] if turn.player == state.mover
    )
    waits = (sure and calls[0][0] == state.here and not has_waited) or (outlook.is_static and not calls)
    if not waits and (anywhere := [name for name in moves.destinations(state.here) if name not in barred]):
        move = moves.judge(Wish(state.here, station := random.choice(anywhere)))[1]
        if not (move and let_in_by_token(clerk, move)):
            return Choice(station, "No way to the goal is open from here, and one may be from there.")
    return Choice("pass", "No move brings the goal nearer this turn.")


def _another_token(clerk: Clerk, planned: Move, barred: list[str]) -> Choice | None:
    """A move that puts the same kind of token down on its own destination, for this player's benefit alone."""
    state, moves, stops = clerk.state, clerk.moves(), clerk.network.stops_to(clerk.goal)
    near = sorted(stops.keys() - {clerk.goal, *state.stations, *barred}, key=lambda name: (stops[name], name))
    for station in near[:_MOST_PLACES_TRIED] if planned.token else ():
        token = planned.token and planned.token._replace(station=station)
        move = moves.judge(Wish(state.here, station, (), token))[1]
        if token and move and can_win(clerk, state.position().after(0, *move), 0) and not let_in_by_token(clerk, move):
            return Choice(f"{station}, place {token.label} on {station}", "From there the goal is 1 move away.")
    return None


def _plan(clerk: Clerk, outlook: Outlook) -> Way:
    first_turn = {"turn"} if outlook.position.seats[0].first_turn else set()
    lasting = outlook.reads.isdisjoint({"die", "previous", "past", *first_turn})
    if lasting and (calls := _as_things_stand(outlook)):
        return Way(calls, outlook.is_static)
    proved = prospect(outlook, 0, 3 * PLAN_EFFORT)
    calls, via = [(call.station, call.token) for call in proved.plan], None
    if outlook.remembers:
        via = _via_for(clerk, outlook, proved)
        if (len(calls) != 2 or via is None) and (station := _run_up(clerk, outlook)):
            return Way([(station, None), (clerk.goal, None)], False)
    if not lasting and (not calls or calls[0][0] == clerk.state.here) and (hopeful := _as_things_stand(outlook)):
        return Way(hopeful, False)
    return Way(calls, bool(calls), via or ())


def _as_things_stand(outlook: Outlook) -> list[tuple[str, Token | None]]:
    with contextlib.suppress(TooHard):
        return [(station, None) for station in shortest_way(outlook, 0, Effort(4 * PLAN_EFFORT))]
    return []


def _via_for(clerk: Clerk, outlook: Outlook, proved: Prospect) -> tuple[str, ...] | None:
    """The stations to name so that the referee takes the plan's first route, or one as good. None if none will do."""
    if not proved.plan or proved.plan[0][0] == clerk.state.here:
        return ()
    station, token, route = proved.plan[0]
    passed = tuple(hop.station for hop in route[1:-1])
    board, effort = outlook.position.board(0), Effort(PLAN_EFFORT)
    with contextlib.suppress(TooHard):
        for via in dict.fromkeys([(), *((name,) for name in passed), passed[: limits.VIA_STATIONS]]):
            move = find_move(clerk.network, outlook.rules, board, Wish(clerk.state.here, station, via, token), effort)
            if isinstance(move, Move) and (move.route == route or _leaves_a_win(outlook, move, effort)):
                return via
    return None


def _run_up(clerk: Clerk, outlook: Outlook) -> str | None:
    """A move after which the rules about the previous move would allow a win."""
    board, effort = outlook.position.board(0), Effort(4 * PLAN_EFFORT)
    moves = survey(clerk.network, outlook.rules, board, clerk.state.here, None, effort).moves
    distance = outlook.atlas.stops_to(clerk.goal)
    with contextlib.suppress(TooHard):
        for station in sorted(moves.keys() - {clerk.goal}, key=lambda name: (distance[name], name)):
            if _leaves_a_win(outlook, moves[station], effort):
                return station
    return None


def _leaves_a_win(outlook: Outlook, move: Move, effort: Effort) -> bool:
    after = outlook.position.after(0, *move).board(0)._replace(die=outlook.position.die)
    wish = Wish(move.route[-1].station, outlook.goal)
    return isinstance(find_move(outlook.atlas.network, outlook.rules, after, wish, effort), Move)


def _dithers(clerk: Clerk, station: str, random: Random) -> bool:
    """A proof's plan is not always the shortest, so two stations can lead to each other. Chance breaks the circle."""
    previous = clerk.state.position().seats[0].previous
    return bool(previous) and previous[0].station == station and random.random() < 0.25


def _way_out(clerk: Clerk) -> Choice:
    """When nobody can win: the repeal of the latest rule that is to blame, or failing that a stalemate."""
    state = clerk.state
    for law in reversed(state.laws) if not any(motion == "repeal" for motion, _ in state.defeated) else ():
        others = trees([other for other in state.laws if other is not law])
        if law.tree and not nobody_can_win(Outlook(clerk.network, clerk.goal, others, state.position())):
            return Choice(f"repeal {law.number}", f"Nobody can win while {law.title} stands.")
    return Choice("stalemate", "Nobody can win under these rules.")
