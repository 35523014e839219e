"""The prover, against tiny games solved outright."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, reject, settings

from mcref.chancery.deadlock import reachability
from mcref.chancery.deadlock.position import Outlook, Position, Seat
from mcref.chancery.deadlock.prover import Prover, prospect
from mcref.chancery.deadlock.stalemate import nobody_can_win
from mcref.chancery.routes.search import Effort, TooHard
from mcref.chancery.rules.acts import Act, Count
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.board import Token
from tests.chancery.deadlock.exhaustive import REMEMBERING, Solved, TooBig
from tests.chancery.search.invented import CHANCES, OBSTRUCTING, SHAPES, Inventor, invented_map, invented_past
from tests.chancery.search.plain import walks

MOST_STATES = 300
FEWER = settings(max_examples=settings().max_examples // 3)  # solving a game outright is slow


def invented_game(chance, reads):
    """Every game limits the length of a move, or its routes could not all be tried."""
    network = invented_map(chance, chance.randint(4, 5 if reads & {"tokens", *REMEMBERING} else 6), most_links=1)
    goal, *others = chance.sample(sorted(network.stations), len(network.stations))
    most_steps = chance.randint(1, 2 if reads & REMEMBERING else 3)
    inventor = Inventor(chance, network, reads)
    rules = [Count(Act("enter"), Amount("at most", most_steps))]
    rules += [inventor.obstruction()] if reads & OBSTRUCTING and chance.random() < 0.6 else []
    rules += [inventor.rule() for _ in range(chance.choice([2, 2, 3, 3, 4]) - len(rules))]
    seats = []
    for name in ["Ann", "Bob", "Cat"][: chance.choice([2, 2, 3])]:
        station = chance.choice(others)
        arrivals = [route for start in others for route in walks(network, start, 1) if route[-1].station == station]
        previous = chance.choice([(), *arrivals[:1]]) if reads & {"previous", "rival"} else ()
        seats.append(Seat(name, station, previous, not previous and chance.random() < 0.7))
    tokens = tuple(Token("block", name) for name in chance.sample(others, chance.choice([0, 0, 1])))
    limited = reads & {"tokens", "placing"} and chance.random() < 0.4
    supply = (("block", chance.randint(0, 2)),) if limited else ()
    die = chance.choice([None, chance.randint(1, 6)]) if "die" in reads else None
    position = Position(tuple(seats), tokens, supply, die)
    if "past" in reads:
        routes = [route for start in others for route in walks(network, start, 1)]
        past = invented_past(chance, routes, [seat.name for seat in seats])
        pasts = tuple(past._replace(me=seat.name, chips=chance.randint(0, 3)) for seat in seats)
        position = position._replace(pasts=pasts, vetoed=chance.random() < 0.3)
    reads = reads & frozenset().union(*(rule.reads for rule in rules))
    try:
        return Outlook(network, goal, rules, position), Solved(
            network, goal, rules, position, reads, most_steps, MOST_STATES
        )
    except TooBig:
        reject()


def assert_never_wrong(outlook, solved):
    """Each of the two searches is run alone too, or the quicker would hide the mistakes of the other."""
    truth = [not solved.can_force_a_win(seat) for seat in outlook.seats]
    for seat, (proof, trapped) in enumerate(zip(Prover(outlook).proofs, truth, strict=True)):
        for solver, proves in ((proof.planning, False), (proof.trapping, True))[: 2 - outlook.is_static]:
            effort = Effort(10_000)
            with suppress(TooHard):
                while not solver.is_over:
                    solver.step(effort)
            assert not solver.is_won or trapped is proves, (seat, outlook.rules, outlook.position)
    with patch.object(reachability, "FIRST_TRY", 0):  # as on a large map, where the first try is often too short
        fates = [each.trapped for each in Prover(outlook).prospects(lambda seat: False, 40_000)]
    fates += [prospect(outlook, seat, 20_000).trapped for seat in range(len(truth))]
    assert all(fate in (None, trapped) for fate, trapped in zip(fates, truth * 2, strict=True))
    assert not (nobody_can_win(outlook) and solved.anyone_could_win)
    return fates


@pytest.mark.parametrize("reads", ["tokens placing", "pawns", "previous", "past", "rival"])
@FEWER
@given(chance=CHANCES, shape=SHAPES)
def test_the_prover_is_never_wrong(reads, chance, shape):
    assert_never_wrong(*invented_game(chance, {*reads.split(), *shape}))


@FEWER
@given(CHANCES, SHAPES)
def test_the_prover_is_never_wrong_whatever_the_rules_read(chance, shape):
    reads = chance.sample(
        ["tokens", "placing", "pawns", "previous", "die", "turn", "past", "rival"], chance.randint(2, 3)
    )
    assert_never_wrong(*invented_game(chance, {*reads, *shape}))


@FEWER
@given(CHANCES, SHAPES)
def test_rules_that_read_only_the_move_and_the_map_always_get_an_answer(chance, shape):
    outlook, solved = invented_game(chance, set(shape))
    assert None not in assert_never_wrong(outlook, solved)
    assert nobody_can_win(outlook) is not solved.anyone_could_win


@FEWER
@given(CHANCES)
def test_so_do_rules_that_also_read_the_die_and_the_turn(chance):
    assert None not in assert_never_wrong(*invented_game(chance, {"die", "turn"}))


@pytest.mark.parametrize(
    ("reads", "seed"),
    [
        pytest.param("previous", 81, id="two ways to one station leave different choices"),
        pytest.param("past", 2879, id="the goal waits on a count of zones"),
        pytest.param("pawns", 461, id="the victim can get in a obstructor's way"),
        pytest.param("pawns", 159, id="the victim can get away during an obstruction"),
    ],
)
def test_games_that_seldom_come_up(reads, seed):
    assert_never_wrong(*invented_game(Random(seed), {reads}))
