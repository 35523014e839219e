import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.zonal.verdicts import LINE_CHANGE, MAIN_LINE_JUMP, ZONE_CHANGE, ZonalMoves, actions_of, attempts_using
from tests.zonal import oracle
from tests.zonal.small_maps import zoned_maps


@given(zoned_maps(), st.booleans())
def test_the_legal_sets_are_the_oracles(network, free_jump):
    moves = ZonalMoves(network, network.goal, free_jump)
    assert set(moves.destinations(None)) == oracle.legal_openings(network, network.goal)
    for origin in network.stations:
        assert set(moves.destinations(origin)) == oracle.legal_moves(network, origin, free_jump)


@given(zoned_maps(), st.booleans(), st.data())
def test_the_route_shown_is_the_plainest(network, free_jump, data):
    station = st.sampled_from(sorted(network.stations))
    origin, via = data.draw(station), tuple(data.draw(st.lists(station, max_size=2)))
    moves = ZonalMoves(network, network.goal, free_jump)
    for through in {(), via}:
        graph = oracle.travel_graph(network, origin, free_jump, through)
        for destination in sorted(set(network.stations) - {origin}):
            verdict, ride = (
                moves.check(origin, destination, through),
                moves.rides.plainest(origin, destination, through),
            )
            assert (ride and len(actions_of(network, ride))) == oracle.plain_ride(network, origin, destination, through)
            assert_agrees(network, verdict, ride, *oracle.plainest(graph, destination))


def assert_agrees(network, verdict, ride, actions, routes, goes_on_off_line):
    assert verdict.legal == (actions is not None and actions <= 1)
    assert verdict.route[1:] in (routes or {()})
    if routes:
        assert len(verdict.explanation.details["actions"]) == actions
    if not verdict.legal:
        start, end = network.stations[verdict.origin], network.stations[verdict.destination]
        no_jump = start.main_line and end.main_line and not set(start.zones) & set(end.zones)
        assert verdict.rule == ("rule-2" if no_jump else "rule-6" if goes_on_off_line and not ride else "rule-3")


@pytest.mark.parametrize("free_jump", [False, True])
@pytest.mark.parametrize("origin", ["Monument", "Stratford"])
def test_london_agrees_too(london_2005, origin, free_jump):
    legal = ZonalMoves(london_2005, None, free_jump).destinations(origin)
    assert set(legal) == oracle.legal_moves(london_2005, origin, free_jump)


@given(zoned_maps(), st.booleans())
def test_a_move_is_found_under_the_action_that_it_spends(network, free_jump):
    moves = ZonalMoves(network, None, free_jump)
    for origin in network.stations:
        for kind in (ZONE_CHANGE, LINE_CHANGE, MAIN_LINE_JUMP):
            attempts, legal = attempts_using(moves.search, origin, kind), moves.destinations(origin)
            plainly = {name for name in legal if moves.check(origin, name).explanation.details["actions"] == [kind]}
            assert plainly <= set(attempts) <= set(legal)
            for attempt in attempts.values():
                jumps = kind == MAIN_LINE_JUMP and any(leg.by == "jump" for leg in attempt.legs)
                assert jumps or [action.kind for action in actions_of(network, attempt)] == [kind]
