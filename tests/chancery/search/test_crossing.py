"""Crossing a line or the river, on London's real geometry."""

import pytest

from mcref.chancery.routes.automaton import first_fault
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.rules.acts import Act, Count, Crossing
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Scene
from mcref.chancery.search.generator import RuledMoves
from tests.chancery.search.invented import as_laws


def times(london, what, stations):
    """On the plainest route through the stations."""
    origin, *via, destination = stations.split(", ")
    route, atlas = RuledMoves(london, None, [], Board()).check(origin, destination, via).route, atlas_of(london)
    scene = Scene(atlas, Board(), origin, destination)
    counts = (Count(what, Amount("exactly", count)).formula(scene, True) for count in range(9))
    return [first_fault(atlas, formula, route) for formula in counts].index(None)


@pytest.mark.parametrize(
    ("line", "stations", "crossings"),
    [
        ("Central", "Baker Street, Green Park", 1),  # through a station
        ("Central", "Acton Central, Willesden Junction", 1),  # over the track
        ("Central", "Baker Street, Bond Street", 0),  # ending on it
        ("Central", "Oxford Circus, Green Park", 0),  # starting on it
        ("Central", "Ealing Broadway, Epping", 0),  # riding it all the way, past its forks
        ("Central", "Epping, Mornington Crescent", 0),
        ("Central", "Warren Street, Oxford Circus, Holborn, Covent Garden", 1),  # on at one side and off at the other
        (
            "Central",
            "Warren Street, Oxford Circus, Tottenham Court Road, Holborn, Russell Square",
            0,
        ),  # on and off at the same side
        ("Central", "Hanwell, Ealing Common", 0),  # round the end of a branch
        ("Central", "Ealing Common, Park Royal", 1),  # into the fork between two branches
        ("Central", "Monument, Moorgate", 1),  # by a link
        ("Circle", "Oxford Circus, Holborn", 0),
        ("Circle", "Brixton, Oxford Circus", 1),
        ("Circle", "Brixton, Mornington Crescent", 2),  # into the loop and out again
        ("Circle", "Brixton, Earl's Court", 0),  # on the District's share of its track
        ("Circle", "Holland Park, White City", 1),  # its Hammersmith branch
        ("Northern", "Bond Street, Mile End", 2),  # both central branches
        ("Northern", "Holborn, Chancery Lane", 0),  # between them
        ("Northern", "Pimlico, Brixton", 2),  # the Battersea branch, and then at Stockwell
    ],
)
def test_how_often_a_route_crosses_a_line(london, line, stations, crossings):
    assert times(london, Crossing(line), stations) == crossings
    assert times(london, Crossing(line), ", ".join(reversed(stations.split(", ")))) == crossings


@pytest.mark.parametrize(
    ("stations", "crossings"),
    [("Waterloo, Bank", 1), ("Canada Water, Canning Town", 3), ("Richmond, Gunnersbury", 1), ("Morden, Waterloo", 0)],
)
def test_how_often_a_route_crosses_the_river(london, stations, crossings):
    assert times(london, Act("river"), stations) == crossings


@pytest.mark.parametrize(("origin", "inside"), [("Oxford Circus", True), ("Brixton", False)])
def test_no_route_gets_past_a_loop_without_crossing_it(london, origin, inside):
    """The ring's polygon is worked out apart from the crossings."""
    reached = RuledMoves(london, None, as_laws([Not(Count(Crossing("Circle")))]), Board()).destinations(origin)
    off_the_line = [name for name in reached if "Circle" not in london.stations[name].lines]
    assert len(off_the_line) > 10 and {london.geometry.inside_ring(name) for name in off_the_line} == {inside}
    assert set(reached) >= set(london.ring)
