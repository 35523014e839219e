"""Simple ways to play, as a person might find them, against which the bots are measured."""

import networkx

from mcref.chancery.play.state import Stage
from mcref.game.autoplay import advise


def matching(game, random):
    """Zonal under no-repeats: calls the marker's mate in a maximum matching of the safe stations that are left."""
    moves, state, options = game.variant.moves, game.state, list(game.legal_calls())
    if moves.wins_from(state.station):
        return moves.goal
    left = {name for name in game.network.stations if name != moves.goal and not moves.wins_from(name)} - state.called
    graph = networkx.Graph()
    for a in sorted(left):
        graph.add_edges_from(
            ((a, b) for b in moves.destinations(a) if b in left and a in moves.destinations(b)), weight=2
        )
    safe = [move for move in options if move in left]
    graph.add_edges_from((("", move) for move in safe), weight=1)
    mates = [max(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True) if "" in pair]
    return mates[0] if mates else random.choice(safe or options)


def is_the_known_opening(game, station):
    """On the Edgware branch, from which few safe stations can be reached."""
    moves, seen, unexplored = game.variant.moves, {station}, [station]
    while unexplored and len(seen) < 30:
        fresh = {name for name in moves.destinations(unexplored.pop()) if not moves.wins_from(name)} - seen
        seen |= fresh
        unexplored += fresh
    return len(seen) < 30


def hints(game, random):
    """Chancery Lane: follows `hint`, but overrules every veto on its own move."""
    state = game.state
    if state.stage == Stage.REPLY and state.mover == game.turn and state.may_overrule(game.turn):
        return "overrule"
    return advise(game).call


def oval(game, random):
    """The same, after a variant under which the goal is reached only from Oval, and the others cannot go there."""
    state = game.state
    if state.stage != Stage.VARIANT:
        return hints(game, random)
    theirs = " or ".join(seat.station for seat in state.seats if seat.name != game.turn)
    return (
        f"variant If you end at {game.variant.goal}, you must start at Oval. "
        f"If you start at {theirs}, you may not end at Oval."
    )


POLICIES = {policy.__name__: policy for policy in (matching, hints, oval)}
