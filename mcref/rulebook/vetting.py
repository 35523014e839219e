"""`vet`: the report on a rule, for a position given as options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from mcref.errors import InvalidCall, NoGoal
from mcref.game import Setup
from mcref.prose import listed, quoted
from mcref.rulebook.moves import Move, Wish, boards_by_die, find_move, trees
from mcref.rulebook.placing import parse_move_with_token
from mcref.rulebook.proofs.fairness import Report
from mcref.rulebook.proofs.outlook import Position, Seat
from mcref.rulebook.routes.atlas import FAR, atlas_of
from mcref.rulebook.routes.search import TooHard
from mcref.rulebook.scripted import ScriptedPosition
from mcref.rulebook.speech import read_law


def vet_rule(
    setup: Setup, rule: str, options: Mapping[str, Sequence[str]], move: str | None = None, *, opening: bool = False
) -> tuple[Report, list[str]]:
    """The report, and notes on anything that had to be assumed. The `pawn` option lists every player, mover first."""
    network, goal = setup.network, setup.goal
    if goal is None:
        raise NoGoal(network.name)
    given = ScriptedPosition(setup, options)
    pawns, notes, wish = list(given.board.pawns), [], None
    if move is not None:
        call, token = parse_move_with_token(network, move)
        origin = call.origin or next(iter(pawns), None)
        if origin in (None, call.destination):
            raise InvalidCall(f'{quoted(move)} is not a move. Give both of its ends, as in "Morden to Bank".')
        wish = Wish(origin or "", call.destination, call.via, token or given.placed)
        if wish.origin not in pawns:
            notes += [f"No --pawn is at {wish.origin}, so the mover is taken to be one more player."] if pawns else []
            pawns.insert(0, wish.origin)
        mover = pawns.index(wish.origin)
        pawns = pawns[mover:] + pawns[:mover]
    if not pawns:
        distance = atlas_of(network).stops_to(goal)
        ends = [name for name, station in network.stations.items() if station.terminus and 0 < distance[name] < FAR]
        pawns = sorted(ends or network.adjacent(goal), key=lambda name: (-distance[name], name))[:2]
        notes.append(f"No --pawn was given, so the players are taken to be at {listed(pawns)}.")
    if goal in pawns:
        raise InvalidCall(f"A pawn at {goal} has won already. Put it somewhere else.")
    kinds = sorted({*given.setting.kinds, *([wish.token.kind] if wish and wish.token else [])})
    law = read_law(rule, given.setting._replace(kinds=tuple(kinds)), len(given.laws) + 1)
    if len(pawns) == 1 and any(rule.reads & {"tokens", "pawns"} for rule in trees([*given.laws, law])):
        notes.append("With only one player there is nobody to get in the way. Give a --pawn for every player.")
    seats = [Seat(f"Player {number}", station) for number, station in enumerate(pawns, 1)]
    seats[0] = seats[0]._replace(previous=given.board.previous, first_turn=not given.board.previous)
    position = Position(tuple(seats), given.board.tokens, (), given.board.die)
    vetoed = None if wish is None else _vetoed_move(given, position, wish, notes)
    if vetoed and not given.board.previous and law.tree and "previous" in law.tree.reads:
        notes.append("No --previous was given, so this is taken to be the mover's first move.")
    return Report(network, goal, given.laws, law, position, vetoed, opening=opening), notes


def _vetoed_move(given: ScriptedPosition, position: Position, wish: Wish, notes: list[str]) -> Move:
    """The move as the referee would have announced it under the earlier rules."""
    for rules in (trees(given.laws), []):
        for board in boards_by_die(rules, position.board(0)):
            try:
                found = find_move(given.network, rules, board, wish)
            except TooHard:
                continue
            if isinstance(found, Move):
                return found
        notes.append("The earlier rules leave that move no route, so its plainest route is used.")
    raise InvalidCall(f"No route joins {wish.origin} to {wish.destination} in that way.")
