"""What the optional tables and columns of a feed decide."""

import pytest
import yaml

from tests.network.gtfs.feeds import FeedBuilder, steps


def two_lines(first="Market", second="Temple", apart=0.1, **red):
    feed = FeedBuilder().stop("b", 0, 0, first).stop("y", 0, apart, second)
    return feed.route("Red", "a b c Docks", **red).route("Blue", "x y z Docks")


@pytest.mark.parametrize(
    ("first", "second"), [("Market_1", "Market_1_2"), ("Market_7", "Market_9"), ("Market", "Market_B")]
)
def test_codes_after_underscores_do_not_part_a_station(first, second):
    assert two_lines(first, second, 0.145).network().stations["Market"].lines == ("Blue", "Red")


def test_an_express_folds_in_either_case():
    assert list(FeedBuilder().route("B", "a b c d").route("Bx", "a d").network().lines) == ["B"]


def test_one_trip_out_of_order_is_left_out_but_a_rare_way_round_a_loop_is_not():
    _, network, notes = FeedBuilder().route("1", *["a b c d e"] * 20, "a c b d e", both_ways=False).imported()
    assert steps(network, "1") == {"a b", "b c", "c d", "d e"}
    assert any("Left out 1 trip on 1" in note for note in notes)
    assert "a e" in steps(FeedBuilder().route("1", *["a b c d e"] * 20, "d e a b").network(), "1")


@pytest.mark.parametrize(
    ("short", "long", "name"),
    [("R", "Red", "Red"), ("GR", "Green Line", "Green Line"), ("A", "Red", "A"), ("S", "Sea Beach Local", "S")],
)
def test_an_initial_gives_way_to_its_word(short, long, name):
    line = FeedBuilder().route(short, "a b c", route_long_name=long).network().lines[name]
    assert {line.name, *line.other_names} == {short, long}


def test_ids_stand_in_for_missing_names_with_a_note():
    _, network, notes = FeedBuilder().stop("p", 0, name="").stop("q", 1, name="").route("1", "p q").imported()
    assert list(network.stations) == ["p", "q"] and any("Ids stand in" in note for note in notes)


def test_a_bar_stops_a_link_unless_it_is_only_for_some_trips():
    assert two_lines().network().links == (("Market", "Temple"),)
    assert two_lines().transfer("b", "y", 3).network().links == ()
    feed = two_lines("Market", "Market", 0.2).transfer("b", "y", 3)
    assert "Market" not in feed.network().stations
    feed.rows["transfers"][0]["from_trip_id"] = "t0"
    assert "Market" in feed.network().stations


def test_a_passage_links_stations_and_joins_namesakes():
    for second, links in ("Temple", (("Market", "Temple"),)), ("Market", ()):
        feed = two_lines("Market", second, 0.6)
        feed.rows["pathways"] = [
            {"from_stop_id": "b", "to_stop_id": "hall"},
            {"from_stop_id": "hall", "to_stop_id": "y"},
        ]
        assert (feed.network().links, feed.network().stations["Market"].interchange) == (links, True)


def test_every_translation_names_the_right_station():
    feed = FeedBuilder().stop("P", 0, name="Airport").stop("North", 0, name="Airport", parent_station="P")
    feed.stop("n", 5, name="North").route("1", "North n")
    names = ["Flughafen", "Aéroport", "Aeroporto", "Aeropuerto", "Luchthaven", "Lotnisko", "空港", "Аэропорт"]
    feed.rows["translations"] = [
        {"field_name": "stop_name", "translation": name, "record_id": "North"} for name in names
    ]
    network = feed.network()
    assert {network.resolve(name) for name in names} == {"Airport"}


def test_flexible_calls_are_skipped():
    feed = FeedBuilder().route("1", "a b c")
    feed.rows["stop_times"].append({"trip_id": "t0", "stop_id": "", "stop_sequence": 9})
    assert list(feed.network().stations) == ["a", "b", "c"]


def test_two_agencies_lines_of_one_name_stay_apart():
    feed = FeedBuilder().route("1", "a hub c", agency_id="n").route("1", "x hub z", agency_id="s")
    assert len(feed.network().lines) == 2


def test_fare_areas_give_zones_or_a_note():
    feed = FeedBuilder().route("1", "a b c d e f")
    feed.rows["stop_areas"] = [{"area_id": f"k{n // 2}", "stop_id": stop} for n, stop in enumerate("abcdef")]
    assert any("stop_areas.txt" in note for note in feed.imported().notes)
    feed.rows["stop_areas"].append({"area_id": "air", "stop_id": "f"})
    feed.rows["areas"] = [{"area_id": f"k{n}", "area_name": f"Zone {n + 1}"} for n in range(3)]
    assert ["".join(station.zones) for station in feed.network().stations.values()] == list("112233")


def test_a_funicular_has_a_mode():
    assert list(FeedBuilder().route("1", "a b", kind=7).network(modes="funicular").stations) == ["a", "b"]


def test_any_yaml_reader_sees_names_as_text():
    names = ["010", "No", "Null", "1e3", "7", "2020-01-01", "0x1F"]
    written = yaml.safe_load(FeedBuilder().route("01", " ".join(names)).imported().text)
    assert (list(written["lines"]), set(written["stations"])) == (["01"], set(names))
