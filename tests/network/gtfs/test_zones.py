import pytest

from mcref.errors import McrefError
from mcref.zonal.verdicts import ZonalMoves
from tests.network.gtfs.feeds import FeedBuilder, crossroads


def zoned(zone_id):
    """`zone_id` is given a station's arm, and how many stops it is from the hub."""
    feed = crossroads()
    for key, stop in feed.stops.items():
        stop["zone_id"] = zone_id("N", 0) if key == "Hub" else zone_id(key[0], int(key[1]))
    return feed


def zones_going_north(network):
    return " ".join("/".join(network.stations[name].zones) for name in ["Hub", *(f"N{n}" for n in range(1, 7))])


def openings(network):
    return ZonalMoves(network, network.goal).destinations(None)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1 1 2 2 3 3 4", "1 1 2 2 3 3 4"),
        ("1 1/2 2 2+3 3 3 3", "1 1/2 2 2/3 3 3 3"),
        ("Zone_01 Zone_01 Z2 zone2 2.0 3 3", "1 1 2 2 2 3 3"),
        ("A A B1 B2 BC C C", "A A B B B/C C C"),
        ("0 0 1 1 2 2 2", "0 0 1 1 2 2 2"),
    ],
)
def test_real_zones_are_taken(written, read):
    assert zones_going_north(zoned(lambda arm, out: written.split()[out]).network()) == read


def test_a_station_that_the_feed_forgot_takes_its_neighbours_zone():
    network = zoned(lambda arm, out: "" if (arm, out) == ("N", 6) else 1 + out // 2).network()
    assert zones_going_north(network) == "1 1 2 2 3 3 3"


@pytest.mark.parametrize(
    "zone_id",
    [
        lambda arm, out: f"{arm}{out}",
        lambda arm, out: "NESW".index(arm) * 6 + out,
        lambda arm, out: 1 if arm in "NS" else 2,
        lambda arm, out: "NESW".index(arm) + 1,
        lambda arm, out: 1,
        lambda arm, out: 5600 + out,
        lambda arm, out: 4 - out // 2,
        lambda arm, out: ["Inner", "Outer"][out > 3],
        lambda arm, out: out if arm == "N" else "",
    ],
)
def test_zone_ids_that_are_not_ordered_zones_are_left_out(zone_id):
    result = zoned(zone_id).imported()
    assert result.network.zones == ()
    assert any(note.startswith("Left out zone_id") for note in result.notes)


def test_rings_go_out_from_the_interchanges():
    network = crossroads().network(rings=3)
    assert zones_going_north(network) == "1 1 1 2 2 3 3"
    assert len(openings(network)) == 8


def test_rings_replace_the_feeds_zones_only_when_those_give_no_opening():
    assert zoned(lambda arm, out: 1 + out // 3).network(rings=6).zones == tuple("123")
    assert zoned(lambda arm, out: 1 + out // 4).network(rings=6).zones == tuple("123456")


@pytest.mark.parametrize("rings", [3, 4, 6, 12, 20])
@pytest.mark.parametrize(
    "shared", ["N6 N5 N4 N3 N2 N1 Hub S1 S2 S3 S4 S5 S6", "W6 W5 W4 W3 W2 N2 N3 N4 N5 N6 E6 E5 E4 E3 E2 S2 S3 S4 S5 S6"]
)
def test_any_number_of_rings_leaves_an_opening(rings, shared):
    assert openings(crossroads().route("Green", shared).network(rings=rings, goal="E1"))


def test_rings_are_crossed_one_at_a_time_on_the_way_to_a_far_station():
    network = crossroads().stop("Airport", 30, 30).route("Air", "Hub Airport").network(rings=6)
    assert network.stations["Airport"].zones == ("2",)


@pytest.mark.parametrize(("rings", "words"), [(2, "from 3 to 20"), (21, "from 3 to 20"), (5, "4 stations cannot fill")])
def test_rings_that_cannot_work_are_refused(rings, words):
    with pytest.raises(McrefError, match=words):
        FeedBuilder().route("1", "A B C D").network(rings=rings)
