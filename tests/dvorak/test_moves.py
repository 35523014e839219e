import math
from random import Random

import pytest

import mcref
from mcref.errors import McrefError
from mcref.game.referee import Referee
from tests.dvorak.tables import GOAL

LASTING_CARDS = [
    *("Straddling", "Parallel Shift", "BR Link", "Bridge Lock", "Circle Lock", "Mind the Gap", "Clockwise"),
    *("Anti-Clockwise", "Rush Hour", "Wild=Bank", "Home Declaration=Oval", "The Main Drag=east"),
    *("Increased Line Velocity=Central", "Directional Play"),
]


@pytest.mark.parametrize(("cards", "total"), [([], 3181), (["Straddling"], 5832), (["Circle Lock"], 2638)])
def test_destinations_summed_over_every_station(cards, total):
    referee = Referee("dvorak", card=cards)
    assert sum(len(referee.legal_moves(station)) for station in referee.network.stations) == total


def walked_apart(network, origin, most, changes):
    """Every route, one at a time, with the corner rule as the manual words it."""
    ends = set()

    def is_straight(bearings):
        return all(math.cos(math.radians(a - bearings[-1])) > 0 for a in bearings)

    def walk(path, line, bearings):
        here = path[-1]
        if here == GOAL and len(path) > 1:
            return
        ends.add(here)
        for link in network.stations[here].links:
            if link not in path and (changes or len(path) == 1):
                walk([*path, link], None, bearings)
        steps = {(by, there) for by, onward in network.track[here].items() for there in onward}
        for by, there in {(None, there) for _, there in steps} if changes else steps:
            onward = [*bearings, network.geometry.bearing(here, there)]
            if there not in path and line in (None, by) and (len(onward) <= most if most else is_straight(onward)):
                walk([*path, there], by, onward)

    walk([origin], None, [])
    return ends - {origin}


@pytest.mark.parametrize("straddling", [False, True])
def test_parallel_shift_agrees_with_walking_every_route(london, straddling):
    referee = Referee("dvorak", card=["Parallel Shift", *["Straddling"] * straddling])
    for origin in ["Bank", "Morden", "Euston", "Stratford"] if straddling else list(london.stations)[::4]:
        expected = walked_apart(london, origin, 3, straddling) | walked_apart(london, origin, None, straddling)
        assert set(referee.legal_moves(origin)) == expected, origin


@pytest.mark.parametrize("seed", range(25))
def test_the_judge_agrees_with_the_generator_and_explains_every_refusal(london, seed):
    random, stations = Random(seed), list(london.stations)
    origin = random.choice(["Bank", "Euston", "Waterloo", "Baker Street", "Hackney Downs", *random.sample(stations, 3)])
    near = list(Referee("dvorak", card=["Straddling"]).legal_moves(origin))
    referee = Referee("dvorak", card=random.sample(LASTING_CARDS, seed % 6), block=random.sample(near, 2))
    listed = set(referee.legal_moves(origin))
    for destination in [*random.sample(near, min(len(near), 15)), *random.sample(stations, 3)]:
        verdict = referee.check(origin, destination)
        assert verdict.legal == (destination in listed) or destination == origin
        assert (verdict.rule is None) == verdict.legal and verdict.reason.endswith((".", ")"))
        route = [hop.station for hop in verdict.route]
        assert (route[0], route[-1], len(set(route))) == (origin, destination, len(route))
        if verdict.legal and len(route) > 2:
            assert referee.check(origin, destination, route[1:-1][:20]).route == verdict.route


@pytest.mark.parametrize(
    ("origin", "destination", "position", "rule"),
    [
        ("Oval", "Oval", {}, None),
        ("Oval", "Oval", {"block": ["Oval"]}, None),
        ("Bank", "Monument", {}, None),
        ("Bank", "Blackfriars", {}, None),
        ("St Paul's", "Monument", {}, "line-change"),
        ("St Paul's", "Monument", {"card": ["Straddling"]}, None),
        ("Bank", "Cannon Street", {"block": ["Monument"]}, "blocked"),
        ("Chalk Farm", "Kentish Town", {}, None),
        ("Oval", "London Bridge", {}, "too-far"),
        ("Camden Town", "Euston", {}, None),
        ("Euston", GOAL, {}, "goal-blocked"),
        ("Euston", GOAL, {"card": ["Rush Hour"]}, None),
        ("Euston", GOAL, {"card": ["Terminus Run"], "block": [GOAL]}, "blocked"),
        ("Temple", "Blackfriars", {"card": ["Clockwise", "Anti-Clockwise"]}, None),
        ("Temple", "Blackfriars", {"card": ["Clockwise", "Wild=Blackfriars"]}, None),
        ("Oval", "Epping", {"card": ["Wild=Epping", "The Main Drag=south"]}, "heading"),
        ("Oval", "Epping", {"card": ["Home Declaration=Epping", "Triple Helsinki"]}, "line-change"),
        ("Oval", "Stockwell", {"card": ["Remote Block=Stockwell"]}, "blocked"),
        ("Oval", "Stockwell", {"card": ["Mind the Gap", "Mipplington Denial=Mind the Gap"]}, None),
        ("Oval", "Victoria", {"card": ["Straddling", "Increased Line Velocity=Victoria"]}, "too-far"),
    ],
)
def test_rulings(origin, destination, position, rule):
    assert mcref.check("dvorak", origin, destination, **position).rule == rule


@pytest.mark.parametrize(("via", "rule"), [(["Euston"], None), ([GOAL], "goal-blocked"), (["Chalk Farm"], "revisit")])
def test_via(via, rule):
    assert mcref.check("dvorak", "Camden Town", "Warren Street", via=via).rule == rule


def test_a_legal_move_says_what_it_costs():
    verdict = mcref.check("dvorak", "Oval", "Stockwell", card=["Directional Play", "Parks and Greens Cascade"])
    assert verdict.to_json()["discards"] == 4
    assert "It costs four discards" in verdict.reason


def test_any_station_but_the_goal_starts_a_game_unless_starts_are_distant(london):
    assert set(london.stations) - set(Referee("dvorak").legal_moves()) == {GOAL}
    distant = Referee("dvorak", houses=["distant-start"])
    assert [distant.check(None, name).rule for name in ("Green Park", "Victoria")] == ["distant-start", None]


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ("Wild", "Wild=STATION"),
        (f"Wild={GOAL}", "is the goal"),
        ("Straddling=Bank", "takes no argument"),
        ("The Main Drag=up", "no direction"),
        ("Increased Line Velocity=Fleet", "no line"),
        ("Bridge Lok", "Did you mean Bridge Lock"),
        ("", "no card"),
    ],
)
def test_a_bad_card_option_says_why(card, cause):
    with pytest.raises(McrefError, match=cause):
        Referee("dvorak", card=[card])
