from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.zonal.solver import Solution, tell_slips
from mcref.zonal.verdicts import ZonalMoves
from tests.zonal.small_maps import one_line, zoned_maps


def solution_of(network, free_jump=False):
    return Solution(ZonalMoves(network, network.goal, free_jump), network.goal)


def searched_forwards(moves):
    """The value of a station, by looking ahead a ply further each time."""

    @cache
    def wins(station, plies):
        return station != moves.goal and plies > 0 and any(loses(to, plies - 1) for to in moves.destinations(station))

    @cache
    def loses(station, plies):
        options = moves.destinations(station)
        return station == moves.goal or (bool(options) and plies > 0 and all(wins(to, plies - 1) for to in options))

    def value(station):
        for plies in range(len(moves.network.stations) + 2):
            if wins(station, plies) or loses(station, plies):
                return "win" if wins(station, plies) else "loss", plies
        return "draw", None

    return value


@given(zoned_maps(), st.booleans())
def test_working_back_agrees_with_searching_forwards(network, free_jump):
    solution = solution_of(network, free_jump)
    value = searched_forwards(solution.moves)
    for station in [None, *network.stations]:
        result, plies = value(station)
        assert solution.value(station) == (result, plies)
        assert (solution.best(station) is None) == (not solution.options(station))
        for move in solution.best_moves(station):
            assert value(move) == ({"win": "loss", "loss": "win"}.get(result, "draw"), plies and plies - 1)


@pytest.mark.parametrize(("map", "wins", "draws"), [("london_2005", 35, 266), ("london", 37, 382)])
def test_london_is_a_draw_unless_the_goal_is_one_move_away(request, map, wins, draws):
    network = request.getfixturevalue(map)
    solution = solution_of(network)
    assert Counter(solution.value(name) for name in network.stations) == {
        ("win", 1): wins,
        ("draw", None): draws,
        ("loss", 0): 1,
    }


def test_a_forced_loss_and_the_words_for_it():
    solution = solution_of(one_line(1, 2, 3, goal="A"))
    assert [solution.value(name) for name in ("A", "B", "C", None)] == [
        ("loss", 0),
        ("win", 1),
        ("loss", 2),
        ("win", 3),
    ]
    assert solution.why("A") == "It wins."
    assert solution.why("B") == "Every move loses to best play. This leaves A 1 move away."
    assert solution.why("C") == "Every reply loses: you reach A within 1 more move."


def test_a_station_with_no_move_is_a_draw():
    solution = solution_of(one_line(1, 1, 3, goal="A"))
    assert (solution.value("C"), solution.best("C")) == (("draw", None), None)
    assert solution.why("C") == "There is no move from there, so it draws the game."


@pytest.mark.parametrize(
    ("slips", "replies", "words"),
    [
        (0, 1, "the only reply is safe"),
        (1, 1, "the only reply loses"),
        (0, 2, "both replies are safe"),
        (0, 5, "all 5 replies are safe"),
        (1, 5, "1 of the 5 replies gives a win away"),
        (2, 5, "2 of the 5 replies give a win away"),
    ],
)
def test_slips_in_words(slips, replies, words):
    assert tell_slips(slips, replies) == words
