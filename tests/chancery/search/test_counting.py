"""Rules that count, against every short route through the middle of London.

The searches drop a route when another has reached the same place with more to spare. On small maps routes seldom meet.
"""

from functools import cache
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.routes.search import Effort, route_along
from mcref.chancery.rules.acts import Act, Count, Legs, Returns, Spread
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.node import Scene
from mcref.chancery.rules.spelling import Shares
from mcref.chancery.rules.stations import Feature, Role
from mcref.chancery.search.generator import RuledMoves
from mcref.chancery.search.successors import moves_from, one_move
from tests.chancery.search.invented import CHANCES, as_laws
from tests.chancery.search.plain import Plain, plainness, walks

MOST_STEPS = 5
BY_DESTINATION = Act("pass", Shares(Role("end"), "first", "first"))
COUNTED = [
    Act("ride"),
    Act("change"),
    Act("river"),
    Act("pass", Feature("interchange")),
    BY_DESTINATION,
    Spread("lines"),
    Spread("lines"),
    Spread("zones"),
]
BY_LEGS = [Returns(), Returns(), Legs(2, True), Legs(2, False), Act("change"), Spread("lines")]


@pytest.fixture(scope="module")
def counts_from(london):
    @cache
    def counts(origin):
        routes = sorted(walks(london, origin, MOST_STEPS), key=plainness)
        return {
            route: {what: Plain(london, Board(), route).count(what) for what in {*COUNTED, *BY_LEGS}}
            for route in routes
        }

    return counts


@given(chance=CHANCES, counted=st.sampled_from([COUNTED, COUNTED, BY_LEGS]))
@example(chance=Random(90), counted=COUNTED)  # routes meet that owe different amounts
@example(chance=Random(1598), counted=COUNTED)  # routes meet that have used different lines
@example(chance=Random(75), counted=BY_LEGS)  # the route ends on a line that it has come back to
def test_every_search_finds_just_the_moves_that_trying_every_route_does(london, counts_from, chance, counted):
    origin = chance.choice(["Pimlico", "Canada Water"])
    counts, plain = counts_from(origin), Plain(london, Board(), ())
    rules = []
    for what in chance.sample(counted, chance.randint(1, 3)):
        value = 0 if what == BY_DESTINATION else chance.choice(sorted({each[what] for each in counts.values()}))
        rules.append(Count(what, Amount(chance.choice(["at most", "at most", "at least"]), value)))
    passing = {rule: {count for count in range(9) if plain.amounts_to(count, rule.amount)} for rule in rules}
    legal = dict.fromkeys(route for route in counts if all(counts[route][r.what] in passing[r] for r in rules))
    plainest = {route[-1].station: route for route in reversed(legal)}
    rules.append(Count(Act("enter"), Amount("at most", MOST_STEPS)))

    moves = RuledMoves(london, None, as_laws(rules), Board())
    for destination in chance.sample(sorted(plainest), min(len(plainest), 4)):
        assert moves.check(origin, destination).route == plainest[destination]
    scene, target = Scene(atlas_of(london), Board(), origin), chance.choice(sorted(london.stations))
    for trails in (
        one_move(rules, scene, Effort(), sure=True),
        dict(moves_from(rules, scene, target, Effort(), sure=True)),
    ):
        assert trails.keys() == plainest.keys()
        assert all(route_along(trail) in legal for trail in trails.values())
