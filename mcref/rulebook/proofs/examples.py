"""One move that a rule allows and one that it forbids, so that a speaker can see it was understood."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from mcref.network import Network, Route
from mcref.rulebook.board import DIE_FACES, Board, Token
from mcref.rulebook.demands import demands, fault_in, token_for, token_sorts
from mcref.rulebook.moves import Move
from mcref.rulebook.proofs.sweeping import one_move
from mcref.rulebook.routes.atlas import atlas_of
from mcref.rulebook.routes.search import Effort, TooHard, plainest_route
from mcref.rulebook.tree.base import Condition, Scene
from mcref.rulebook.tree.logic import Not
from mcref.rulebook.tree.places import Named
from mcref.rulebook.tree.situation import Mover

EXAMPLE_EFFORT = 100_000
MOST_ORIGINS = 450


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
        if "turn" in reads:
            yield (
                rolled._replace(first_turn=not board.first_turn),
                f"{roll}, on a {'later' if board.first_turn else 'first'} turn",
            )
        for mover in rule.find(Mover):
            yield rolled._replace(mover=mover.player), f"{roll}, by {mover.player}"
            yield rolled._replace(mover=""), f"{roll}, by anyone else"


def _arrivals(network: Network, station: str) -> Iterator[Route]:
    atlas = atlas_of(network)
    near = atlas.stops_to(station)
    by_distance = {near[name]: name for name in reversed(atlas.names)}
    for stops in (1, 6):
        if stops in by_distance and (route := plainest_route(atlas, True, by_distance[stops], station, Effort())):
            yield route
