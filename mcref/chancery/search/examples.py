"""A move that a rule allows or forbids, to show what it means."""

import contextlib
from collections.abc import Iterator

from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.routes.search import Effort, TooHard, plainest_route, time_limit
from mcref.chancery.rules.amounts import Quantity
from mcref.chancery.rules.board import DIE_FACES, Board, Past, Token, Turn
from mcref.chancery.rules.history import Chips, LastTurn, Retake, Round, ThisRound, Turns
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.stations import Named
from mcref.chancery.rules.table import Mover
from mcref.chancery.search.demands import demands, fault_in, token_for, token_sorts
from mcref.chancery.search.generator import Move
from mcref.chancery.search.successors import one_move
from mcref.network import Network, Route
from mcref.prose import counted

EXAMPLE_EFFORT = 100_000
MOST_ORIGINS = 450


@time_limit(0.2)
def example(network: Network, rule: Condition, board: Board, origin: str, *, allowed: bool) -> str | None:
    """A move judged by this rule alone, from near the origin if possible. None if none was found."""
    atlas, effort = atlas_of(network), Effort(EXAMPLE_EFFORT)
    wanted = rule if allowed else Not(rule)
    named = [name for found in rule.find(Named) for name in found.names if name in atlas.bits]
    near = atlas.stops_to(origin)
    origins = list(dict.fromkeys([origin, *named, *sorted(atlas.names, key=near.__getitem__)]))[:MOST_ORIGINS]
    with contextlib.suppress(TooHard):
        for start in origins:
            for supposed, supposing in _suppositions(network, rule, board, start, named):
                scene = Scene(atlas, supposed, start)
                for end in one_move([wanted], scene, effort, sure=True, enough=atlas.everywhere):
                    formula = demands([wanted], scene._replace(end=end))
                    route = plainest_route(atlas, formula, start, end, effort) or ()
                    move = Move(route, token_for([wanted], scene, route))
                    if (fault_in(rule, scene, *move) is None) == allowed:
                        return tell_move(network, move) + supposing
    return None


def tell_move(network: Network, move: Move) -> str:
    origin, destination = move.route[0].station, move.route[-1].station
    by = move.route[1].by
    if len(move.route) == 2 and by in network.lines and not move.token:
        return f"{origin} to {destination} on {network.lines[by].the_label}"
    return f"from {origin}, {move.describe(network)}"


def _suppositions(
    network: Network, rule: Condition, board: Board, start: str, named: list[str]
) -> Iterator[tuple[Board, str]]:
    """The board as it is, and then with one thing changed that the rule reads."""
    reads = rule.reads
    dice = [(board, "")]
    if "die" in reads:
        dice = [(board._replace(die=face), f", on a roll of {face}") for face in DIE_FACES]
    for rolled, roll in dice:
        yield rolled, roll
    others = "every other player" if board.pawns else "another player"
    movers = [(board.past.me, "the mover"), ("?", "another player")][any(rule.find(ThisRound)) :]
    neighbours = network.adjacent(start)
    for rolled, roll in dice[:1] + dice[1:][-1:]:
        for station in dict.fromkeys([*named[:3], *neighbours[:2], start]):
            for kind, facing in token_sorts([rule]) if "tokens" in reads else ():
                token = Token(kind, station, facing)
                yield rolled._replace(tokens=(*board.tokens, token)), f"{roll}, given {token}"
            if "pawns" in reads:
                yield rolled._replace(pawns=(station,)), f"{roll}, with {others} at {station}"
        if "previous" in reads:
            for route in _arrivals(network, start):
                yield rolled._replace(previous=route), f"{roll}, after a move from {route[0].station}"
        for route in _earlier_moves(network, start, named) if reads & {"past", "rival"} else ():
            told = f"{roll}, after a move from {route[0].station} to {route[-1].station} by"
            if "rival" in reads:
                yield rolled._replace(rival=route), f"{told} the previous player"
            for player, who in movers if "past" in reads else ():
                past = board.past._replace(turns=(*board.past.turns, Turn(player, route)))
                yield rolled._replace(past=past), f"{told} {who}"
        for past, told in _other_pasts(rule, board.past):
            yield rolled._replace(past=past), f"{roll}, {told}"
        if "turn" in reads:
            yield (
                rolled._replace(first_turn=not board.first_turn),
                f"{roll}, on a {'later' if board.first_turn else 'first'} turn",
            )
        for mover in rule.find(Mover):
            yield rolled._replace(mover=mover.player), f"{roll}, by {mover.player}"
            yield rolled._replace(mover=""), f"{roll}, by anyone else"


def _other_pasts(rule: Condition, past: Past) -> Iterator[tuple[Past, str]]:
    counts_chips = any(rule.find(Chips)) or any("chips" in quantity.measure for quantity in rule.find(Quantity))
    for chips in range(4) if counts_chips else ():
        yield past._replace(chips=chips), f"holding {counted(chips, 'chip')}"
    if any(rule.find(Retake)):
        yield past._replace(retaking=not past.retaking), "at a first try" if past.retaking else "on a retake"
    recalled: list[LastTurn | Turns] = [*rule.find(LastTurn), *rule.find(Turns)]
    for each in (each for each in recalled if each.what != "moved"):
        times = max(each.amount.fixed_span().least, 1) if isinstance(each, Turns) else 1
        turn = Turn(past.me if each.by == "you" else "?", vetoed=each.what == "vetoed")
        told = f"after {counted(times, 'turn')} {'with a veto' if turn.vetoed else 'passed'}"
        yield (
            past._replace(turns=(*past.turns, *[turn] * times)),
            told if times > 1 else f"after a {'veto' if turn.vetoed else 'pass'}",
        )
    for value in (each.amount.value for each in rule.find(Round)):
        for number in (1, 2, value, value + 1) if isinstance(value, int) else ():
            yield past._replace(turns=(Turn(past.me),) * (number - 1)), f"in round {number}"


def _earlier_moves(network: Network, start: str, named: list[str]) -> Iterator[Route]:
    atlas = atlas_of(network)
    for origin, end in ((start, name) for name in [*named[:2], *network.adjacent(start)[:1]] if name != start):
        yield from filter(None, [plainest_route(atlas, True, origin, end, Effort())])
    yield from _arrivals(network, start)


def _arrivals(network: Network, station: str) -> Iterator[Route]:
    atlas = atlas_of(network)
    near = atlas.stops_to(station)
    by_distance = {near[name]: name for name in reversed(atlas.names)}
    for stops in (1, 6):
        if stops in by_distance and (route := plainest_route(atlas, True, by_distance[stops], station, Effort())):
            yield route
