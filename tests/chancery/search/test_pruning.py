"""Searches that must end early. Work is counted in positions, so these hold on any machine."""

import pytest

import mcref
from mcref.chancery.routes.counters import InOrder, ReturnsToLines
from mcref.chancery.routes.formula import bound, every
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.routes.search import Effort, plainest_route
from mcref.chancery.rules.board import Board
from mcref.chancery.search.plainest import Wish, find_move
from tests.chancery.search.plain import legs_of

ODD = "you must travel an odd number of stops"


@pytest.mark.parametrize(
    ("rule", "origin", "positions"),
    [
        ("end on the line that you started on", "Whitechapel", 200),
        ("you must use at most four zones", "Amersham", 200),
        ("no passing through Euston or Camden Town", "Morden", 3_400),
    ],
)
def test_a_hopeless_move_is_refused_without_covering_the_map(london, rule, origin, positions):
    rules = mcref.Referee("chancery", rule=[ODD, "you must cross the river", rule]).generator.rules
    assert find_move(london, rules, Board(), Wish(origin, london.goal), Effort(positions)) == rules[-1:]


def test_a_ban_on_returning_to_a_line_is_decided_either_way(london):
    def route(destination):
        formula = every([bound(ReturnsToLines(), most=0), bound(InOrder(("Pimlico",)), 1)])
        return plainest_route(atlas_of(london), formula, "Morden", destination, Effort(5_000))

    assert route("Edgware") is None
    assert [line for line, _ in legs_of(route("Stanmore"))] == ["Northern", "Victoria", "Jubilee"]
