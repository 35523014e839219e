"""The route search, against trying every route on small maps."""

from random import Random
from typing import NamedTuple
from unittest.mock import patch

from hypothesis import assume, example, given, reject, settings
from hypothesis import strategies as st

from mcref.chancery.routes import search
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.routes.search import Effort, route_along
from mcref.chancery.rules.acts import Act
from mcref.chancery.rules.board import Board, Token
from mcref.chancery.rules.node import Scene
from mcref.chancery.rules.order import InTurn
from mcref.chancery.rules.stations import Named
from mcref.chancery.search.generator import RuledMoves, Wish
from mcref.chancery.search.plainest import find_move
from mcref.chancery.search.successors import moves_from
from tests.chancery.search.invented import CHANCES, SHAPES, Inventor, as_laws, invented_map, invented_past
from tests.chancery.search.plain import Plain, plainness, visits_in_order, walks, with_any_token

MOST_STEPS = 5
READS = ["tokens", "placing", "placing", "pawns", "die", "turn", "previous", "past", "past", "rival"]
SORTS = [(kind, facing) for kind in ("block", "flag", "plain", "bead") for facing in (None, "north")]


class Case(NamedTuple):
    network: object
    rules: list
    board: Board
    origin: str
    token: Token | None
    routes: list

    def generator(self, rules=None, **changes):
        laws = as_laws(self.rules if rules is None else rules)
        return RuledMoves(self.network, None, laws, self.board._replace(**changes), self.token)

    def allows(self, route, rules):
        if self.token:
            tokens = [self.token] * any(hop.station == self.token.station for hop in route)
        else:
            placing = any("placing" in rule.reads for rule in rules)
            tokens = with_any_token(route, [sort for sort in SORTS if placing and sort[0] not in self.board.used_up])
        return any(Plain(self.network, self.board, route, token).obeys(rules) for token in tokens)

    def plainest(self, destination, via, rules):
        fitting = (route for route in self.routes if route[-1].station == destination and visits_in_order(route, via))
        return next((route for route in fitting if self.allows(route, rules)), None)


def invented_case(chance, reads=None, also=()):
    network = invented_map(chance, chance.randint(4, 7))
    stations = sorted(network.stations)
    inventor = Inventor(chance, network, [*(reads or chance.sample(READS, chance.randint(0, 3))), *also], rich=True)
    origin = chance.choice(stations)

    def token():
        kind, facing = chance.choice(SORTS[:4])
        return Token(kind, chance.choice(stations), facing)

    arrivals = [route for start in stations for route in walks(network, start, 2) if route[-1].station == origin]
    placed = token() if chance.random() < 0.2 else None
    board = Board(
        tokens=tuple(token() for _ in range(chance.randint(0, 4))),
        pawns=tuple(chance.choices(stations, k=2)),
        die=chance.randint(1, 6),
        previous=chance.choice([(), chance.choice(arrivals), chance.choice(arrivals)]),
        first_turn=chance.random() < 0.5,
        used_up=frozenset(chance.sample(["block", "flag", "plain"], 0 if placed else chance.randint(0, 3))),
    )
    if inventor.reads & {"past", "rival"}:
        moves = [route for start in stations for route in walks(network, start, 3)]
        board = board._replace(rival=chance.choice([(), *moves]), past=invented_past(chance, moves, ["Ann", "Bob"]))
    rules = [inventor.rule() for _ in range(chance.randint(1, 4))]
    return Case(network, rules, board, origin, placed, sorted(walks(network, origin, MOST_STEPS), key=plainness))


def assert_legal_and_plainest(case, move, destination, via, rules):
    """Only short routes were tried, so a longer one may be plainer than the best of them."""
    route, token = move
    assert (route[0].station, route[-1].station) == (case.origin, destination)
    assert visits_in_order(route, via)
    assert Plain(case.network, case.board, route, token).obeys(rules)
    assert token is None or (token.station in dict(route) and token.kind not in case.board.used_up)
    if case.token:
        assert token == case.token
    elif token:
        assert not Plain(case.network, case.board, route).obeys(rules), "a needless token"
    best = case.plainest(destination, via, rules)
    if len(route) - 1 <= MOST_STEPS:
        assert route == best
    else:
        assert best is None or plainness(route) < plainness(best)


@given(CHANCES, SHAPES, st.sampled_from([0, search.LOOK_BACK_AFTER]))
def test_a_verdict_gives_the_plainest_route_or_just_the_rules_that_leave_none(chance, shape, look_back_after):
    with patch.object(search, "LOOK_BACK_AFTER", look_back_after):  # on a small map, no search runs that long
        assert_verdicts_are_right(invented_case(chance, also=shape), chance)


def test_a_station_is_passed_before_a_change_is_made_there(london):
    def route(what, other, after):
        wish = Wish("Brixton", "Oval", ("Stockwell",))
        return find_move(london, [InTurn(what, other, after)], Board(), wish).route

    passing, changing = Act("pass", Named(("Stockwell",))), Act("change")
    assert len(route(passing, changing, False)) == len(route(changing, passing, True)) == 3


def assert_verdicts_are_right(case, chance):
    stations = sorted(case.network.stations)
    for destination in (name for name in stations if name != case.origin):
        via = tuple(chance.choices(stations, k=chance.choice([0, 0, 0, 1, 2])))
        wish = Wish(case.origin, destination, via, case.token)
        verdict, move = case.generator().judge(wish)
        if verdict.legal:
            assert_legal_and_plainest(case, move, destination, via, case.rules)
            continue
        assume(verdict.rule != "search-limit")  # rare, and honest
        assert verdict.legal is False
        cited = verdict.explanation.details.get("rules", [])
        blamed = [law.tree for law in as_laws(case.rules) if law.id in cited]
        assert verdict.rule in (cited or ["no-route"])
        assert case.plainest(destination, via, blamed) is None
        for spared in blamed:
            others = [rule for rule in blamed if rule is not spared]
            verdict, move = case.generator(others).judge(wish)
            assume(verdict.rule != "search-limit")
            assert_legal_and_plainest(case, move, destination, via, others)


@settings(max_examples=settings().max_examples * 2 // 3)
@given(CHANCES, SHAPES)
@example(Random(5004), ())  # a longer route that owes fewer stops is met before the plainest
def test_the_list_of_moves_agrees_with_each_verdict(chance, shape):
    case = invented_case(chance, also=shape)
    listing = case.generator()
    verdicts = {name: case.generator().check(case.origin, name) for name in sorted(case.network.stations)}
    assume(all(verdict.rule != "search-limit" for verdict in verdicts.values()))
    assert listing.destinations(case.origin) == [name for name, verdict in verdicts.items() if verdict.legal]
    assert listing.undecided(case.origin) == []
    scene = Scene(atlas_of(case.network), case.board, case.origin)
    try:
        explored = dict(moves_from(case.rules, scene, case.origin, Effort(), sure=True, token=case.token))
    except search.TooHard:
        reject()
    assert sorted(explored) == listing.destinations(case.origin), "the quicker search that proofs use"
    assert all(case.allows(route_along(trail), case.rules) for trail in explored.values())
    for name, verdict in verdicts.items():
        assert listing.check(case.origin, name).to_json() == verdict.to_json()
        assert verdict.legal or name == case.origin or case.plainest(name, (), case.rules) is None


@settings(max_examples=settings().max_examples // 3)  # each case is searched seven times over
@given(CHANCES)
def test_with_no_roll_a_move_is_decided_only_if_every_face_agrees(chance):
    case = invented_case(chance, ["die"])
    by_face = [set(case.generator(die=face).destinations(case.origin)) for face in range(1, 7)]
    always, sometimes = set.intersection(*by_face), set.union(*by_face)
    unrolled = case.generator(die=None)
    assert set(unrolled.destinations(case.origin)) == always
    assert set(unrolled.undecided(case.origin)) == sometimes - always
    for name in case.network.stations:
        verdict = case.generator(die=None).check(case.origin, name)
        assert verdict.legal is (True if name in always else None if name in sometimes else False)
        assert verdict.reason
