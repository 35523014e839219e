import math

import pytest

from mcref.errors import UnknownStation
from tests.network.gtfs.feeds import FeedBuilder, steps

ALL_STOPS = {"A B", "B C", "C D", "D E"}


def placed(**points):
    feed = FeedBuilder()
    for key, point in points.items():
        feed.stop(key, *point)
    return feed


def circle():
    """A to F, anticlockwise."""
    return placed(**{key: (math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n, key in enumerate("ABCDEF")})


@pytest.mark.parametrize(
    ("slow", "fast"),
    [("7", "7"), ("7", "7X"), ("F", "FX"), ("Red", "Red Express"), ("Red", "Red (Limited)"), ("9호선", "9호선 급행"),
     ("東西線", "東西線快速"), ("Coast", "Express")],
)  # fmt: skip
def test_an_express_variant_folds_into_its_line_and_adds_no_shortcut(slow, fast):
    result = FeedBuilder().route(slow, "A B C D E").route(fast, "A C E", "A E").imported()
    assert list(result.network.lines) == [slow]
    assert steps(result.network, slow) == ALL_STOPS
    assert "Dropped 3 steps that only skip stations." in result.notes


@pytest.mark.parametrize(
    ("there", "back", "line"),
    [
        ({"name": "Yellow-N"}, {"name": "Yellow-S"}, "Yellow"),
        ({"name": "2 Northbound"}, {"name": "2 Southbound"}, "2"),
        ({"name": "M1 (to E)"}, {"name": "M1 (to A)"}, "M1"),
        ({"name": "", "route_long_name": "A - E"}, {"name": "", "route_long_name": "E - A"}, "A - E"),
        ({"name": "R_AE", "route_long_name": "RED_A to E"}, {"name": "R_EA", "route_long_name": "RED_E to A"}, "Red"),
    ],
)
def test_a_route_for_each_direction_makes_one_line(there, back, line):
    feed = FeedBuilder()
    for columns, trip in ((there, "A B C D E"), (back, "E D C B A")):
        feed.route(columns["name"], trip, both_ways=False, route_long_name=columns.get("route_long_name", ""))
    assert {name: found.runs for name, found in feed.network().lines.items()} == {line: (tuple("ABCDE"),)}


@pytest.mark.parametrize("names", [("M2a", "M2b"), ("M2", "M2"), ("M2", "M2 Branch")])
def test_a_route_for_each_branch_makes_one_line(names):
    feed = FeedBuilder().route(names[0], "A B C D E").route(names[1], "A B C X")
    assert {name: line.runs for name, line in feed.network().lines.items()} == {"M2": (tuple("ABCDE"), ("C", "X"))}


def test_lines_that_share_track_or_a_colour_stay_separate():
    feed = FeedBuilder().route("N", "A B C D", route_color="FCCC0A").route("W", "A B C", route_color="FCCC0A")
    feed.route("3", "C D E", route_color="111111").route("3B", "D E F", route_color="222222")
    assert list(feed.network().lines) == ["3", "3B", "N", "W"]


def test_a_line_that_is_always_express_keeps_its_own_steps():
    assert steps(FeedBuilder().route("1", "A B C").route("3", "A C").network(), "3") == {"A C"}


def test_lines_of_one_name_that_never_meet_are_told_apart():
    feed = FeedBuilder().route("1", "A B C D").route("S", "A X", route_long_name="Park Shuttle")
    feed.route("S", "D Y", route_long_name="Bay Shuttle").route("1", "B Z", kind=0).route("link", "C W")
    network = feed.network(modes="metro,tram")
    assert list(network.lines) == ["Bay Shuttle", "Link", "Metro 1", "Park Shuttle", "Tram 1"]
    assert network.lines["Tram 1"].group == "Tram"


def test_lines_without_colours_get_different_ones():
    feed = FeedBuilder()
    for number in range(14):
        feed.route(str(number), f"Hub s{number}", route_color=["", "FFFFFF", "red"][number % 3])
    colours = {line.colour for line in feed.network().lines.values()}
    assert len(colours - {None, "#FFFFFF"}) == 14


@pytest.mark.parametrize("trips", [["A B C D E", "E C A"], ["A B C", "C D E", "A E"], ["A B C D E", "A B D", "B E"]])
def test_skips_are_dropped_whichever_trips_make_them(trips):
    assert steps(FeedBuilder().route("1", *trips, both_ways=False).network(), "1") == ALL_STOPS


def test_a_skip_round_a_bend_is_dropped():
    feed = placed(A=(0, 0), B=(0, 1), C=(0.5, 1.5), D=(1, 1), E=(1.2, 0))
    assert steps(feed.route("1", "A B C D E", "A E").network(), "1") == ALL_STOPS


def test_a_train_passing_through_does_not_serve_the_station():
    network = FeedBuilder().route("1", "A ~Closed B ~C D").route("2", "B C").network()
    assert network.lines["1"].runs == (("A", "B", "D"),)
    assert list(network.stations) == list("ABCD")


@pytest.mark.parametrize(
    "trips",
    [["A B C D E F A"], ["A B C D", "D E F A"], ["A B C D E F A", "A B C D E F"], ["A B C D E F A", "A C E A"]],
)
def test_a_loop_is_kept_and_becomes_the_ring(trips):
    network = circle().route("O", *trips, both_ways=False).network()
    assert steps(network, "O") == ALL_STOPS | {"E F", "A F"}
    assert network.ring == tuple("AFEDCB")
    assert not any(station.terminus for station in network.stations.values())


def test_a_one_way_loop_at_the_end_of_a_line_is_kept():
    feed = placed(A=(-2, 0), B=(0, 0), C=(1, 0.3), D=(2, 0))
    network = feed.route("1", "A B C D B A", "A B D", both_ways=False).network()
    assert steps(network, "1") == {"A B", "B C", "C D", "B D"}


def test_branches_that_part_and_meet_again_are_kept_and_make_no_ring():
    network = circle().stop("X", 3).route("1", "X A B C D", "X A F E D").network()
    assert (len(steps(network, "1")), network.ring) == (7, ())


def test_a_triangle_of_services_is_kept():
    feed = placed(A=(0, 0), B=(2, 0), C=(1, 1.7)).route("1", "A B", "B C", "C A")
    assert steps(feed.network(), "1") == {"A B", "B C", "A C"}


def test_a_feed_with_no_positions_still_drops_skips():
    feed = FeedBuilder().route("1", "A B C D E", "A C E")
    for stop in feed.stops.values():
        stop.update(stop_lat="", stop_lon="")
    network = feed.network(rings=3)
    assert steps(network, "1") == ALL_STOPS
    assert (network.stations["C"].zones, network.stations["C"].position) == (("1",), None)


def test_of_several_pieces_the_largest_is_kept_unless_the_goal_is_in_another():
    feed = FeedBuilder().route("Main", "A B C").route("Island", "Quay Yard")
    result = feed.imported()
    assert list(result.network.lines) == ["Main"]
    assert any(note.startswith("Left out 2 stations on Island") for note in result.notes)
    assert list(feed.network(goal="quay").stations) == ["Quay", "Yard"]
    with pytest.raises(UnknownStation) as caught:
        feed.network(goal="Quai")
    assert caught.value.suggestions == ["Quay"]


def test_pieces_a_short_walk_apart_are_linked():
    feed = placed(A=(0, 0), B=(1, 0), X=(1.3, 0), Y=(4, 0)).route("1", "A B").route("2", "X Y")
    assert feed.network().links == (("B", "X"),)
