import pytest

from mcref.errors import AmbiguousStation
from mcref.network.gtfs.labels import house_style, without_platform
from tests.network.gtfs.feeds import FeedBuilder

TOWNS = ["Alder", "Birch", "Cedar", "Damson"]


def two_lines(first, second, apart, **columns):
    """Lines 1 and 2 meet at Junction. Their stops p and q have these names, and stand so far apart."""
    feed = FeedBuilder().stop("p", 0, 5, first, **columns).stop("q", apart, 5, second, **columns)
    return feed.route("1", "Junction Left p").route("2", "Junction Right q")


def runs_with_suffixes(names, there, back):
    feed = FeedBuilder()
    for east, name in enumerate(names):
        feed.stop(f"{east}>", east, 0, name + there).stop(f"{east}<", east, 0.03, name + back)
    order = range(len(names))
    trips = " ".join(f"{east}>" for east in order), " ".join(f"{east}<" for east in order[::-1])
    return feed.route("1", *trips, both_ways=False).network().lines["1"].runs


@pytest.mark.parametrize(
    ("there", "back"),
    [
        (" - Northbound Platform", " - Southbound Platform Towards Alder"),
        (" Station - Eastbound Platform", " Station Westbound Platform"),
        (" Platform 1", " Platform 2"),
        (", platform A", ", platform B"),
        (" (Inbound)", " (Outbound)"),
        (" NB", " SB"),
        (" Gleis 1", " Gl. 2"),
        (" (Richtung Damson)", " (Richtung Alder)"),
        (" - Quai 1", " - Direction Alder"),
        (" Andén 1", " vía 2"),
        (" sentido Damson", " sentido Alder"),
        (" (to Damson)", " (to Alder)"),
        (" - Damson-bound", " - Alder-bound"),
        (" spår 1", " spår 2"),
        (" путь 1", " путь 2"),
        ("1番線", "2番線"),
        ("(上り)", "(下り)"),
        (" N", " S"),
        ("_1", "_2"),
        (" 01", " 02"),
        (" [A]", " [B]"),
        (" (kuelekea mjini)", " (kuelekea pwani)"),
        (" cuerpo oriente", " cuerpo poniente"),
        (" jukwaa 1", " jukwaa 2"),
        ("", " 2"),
    ],
)
def test_platforms_told_apart_only_by_a_suffix_are_one_station(there, back):
    assert runs_with_suffixes(TOWNS, there, back) == (tuple(TOWNS),)


@pytest.mark.parametrize("word", [" ", " Platform ", " - North Platform ", " Tor ", " - Vía ", " (Pl. "])
def test_a_name_keeps_a_last_word_that_could_begin_a_suffix(word):
    names = ("Clapham North", "Clapham South", "Gran Vía", "Hallesches Tor", "Park Pl")
    close = ")" * ("(" in word)
    assert runs_with_suffixes(names, f"{word}1{close}", f"{word}2{close}") == (names,)


def test_tram_stops_a_block_apart_on_one_street_stay_apart():
    names = [f"Main St & {town}" for town in TOWNS]
    feed = FeedBuilder()
    for number, name in enumerate(names):
        feed.stop(f"n{number}", 0, 0.15 * number, name).stop(f"s{number}", 0.01, 0.15 * number + 0.1, name)
    assert list(feed.route("1", "n0 n1 n2 n3", "s3 s2 s1 s0", both_ways=False).network().stations) == names


def test_like_names_that_a_train_runs_between_stay_apart():
    feed = FeedBuilder().stop("a", 0, 0, "Airport (North)").stop("b", 0.25, 0, "Airport (South)")
    assert len(feed.route("1", "a b City").network().stations) == 3


def test_a_terminus_with_one_platform_loses_the_suffix_too():
    feed = FeedBuilder().stop("a", 0, 0, "Alder N").stop("d", 3, 0, "Damson S")
    for east, town in ((1, "Birch"), (2, "Cedar")):
        feed.stop(f"{town}N", east, 0, f"{town} N").stop(f"{town}S", east, 0, f"{town} S")
    assert list(feed.route("1", "a BirchN CedarN d", "d CedarS BirchS a", both_ways=False).network().stations) == TOWNS


@pytest.mark.parametrize(
    "name",
    ["Terminal 2", "Avenue N", "Acton North", "Gran Vía", "Quai de la Gare", "Park Pl", "Porte de Via Roma",
     "Tor di Valle", "Al Bin Ali", "Aqueduct Race Track", "Road to Nowhere", "Platform 9",
     "Downtown Crossing", "Hallesches Tor", "Yangsu-ri Station"],
)  # fmt: skip
def test_a_name_that_only_looks_like_a_platform_is_left_alone(name):
    assert without_platform(name) == name


def test_neighbours_with_numbered_names_stay_apart():
    feed = FeedBuilder().stop("a", 0, 0, "Terminal 1").stop("b", 0.08, 0, "Terminal 2").stop("City", 4)
    assert feed.route("1", "a b City").transfer("a", "b").network().adjacent("Terminal 2") == ["City", "Terminal 1"]


def test_boarding_areas_and_platforms_take_their_stations_name_and_entrances_are_ignored():
    feed = FeedBuilder().stop("S", 0, 0, "Central", location_type=1)
    feed.stop("P1", 0, 0, "Upper level", parent_station="S").stop("P2", 0.4, 0, "", parent_station="S")
    feed.stop("B", 0, 0, "Front", location_type=4, parent_station="P1")
    feed.stop("E", 0, 0, "Way out", location_type=2, parent_station="S")
    network = feed.route("1", "B Alder").route("2", "P2 Birch").network()
    assert list(network.stations) == ["Alder", "Birch", "Central"]
    assert network.stations["Central"].lines == ("1", "2")


def test_a_parent_that_the_feed_lacks_still_joins_its_platforms():
    assert len(two_lines("Upper", "Lower", 0.2, parent_station="gone").network().stations) == 4
    assert len(two_lines("Upper", "Lower", 2, parent_station="0").network().stations) == 5


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("Oak", "Oak", "Oak"),
        ("Oak", "Oak (monorail)", "Oak"),
        ("Oak (Red)", "Oak (Blue)", "Oak"),
        ("Oak Metro Station", "Oak", "Oak"),
        ("U Oak", "S+U Oak", "Oak"),
        ("Oak_1", "Oak_2", "Oak"),
        ("Oak - Line 1", "Oak. Línea 2", "Oak"),
        ("Oak St", "OAK STREET", "Oak St"),
        ("Oak Sq - 14 St", "14 St - Oak Sq", "14 St - Oak Sq"),
    ],
)
def test_like_names_close_together_are_one_station(first, second, joined):
    assert two_lines(first, second, 0.2).network().stations[joined].lines == ("1", "2")


def test_unlike_names_stay_apart_and_are_linked_only_when_next_door():
    assert two_lines("Oak", "Oak East", 0.2).network().links == ()
    assert len(two_lines("3 St & 4 Av", "4 St & 3 Av", 0.2).network().stations) == 5
    assert two_lines("Oak", "Elm", 0.08).network().links == (("Elm", "Oak"),)


def test_a_transfer_joins_unlike_names_and_keeps_both():
    network = two_lines("Oak Lane", "Elm", 0.3).transfer("p", "q").network()
    assert network.station("Elm") == network.stations["Oak Lane"]


@pytest.mark.parametrize(("apart", "kind"), [(0.9, 2), (0.2, 3), (0.2, 4)])
def test_a_long_walk_or_a_barred_transfer_joins_nothing(apart, kind):
    assert len(two_lines("Oak", "Elm", apart).transfer("p", "q", kind).network().stations) == 5


def test_a_feed_that_lists_its_interchanges_is_believed_about_the_rest():
    feed = FeedBuilder()
    for east, town in enumerate(TOWNS):
        feed.stop(f"{town}1", east, 0, town).stop(f"{town}2", east, 0.15, town)
    for line in "12":
        feed.route(line, " ".join(town + line for town in TOWNS))
    assert list(feed.network().stations) == TOWNS
    for town in TOWNS[:3]:
        feed.transfer(f"{town}1", f"{town}2")
    assert list(feed.network().stations) == TOWNS, "a list that leaves stations out may have left this change out"
    feed.transfer("Damson1", "Damson1").transfer("Damson2", "Damson2")
    assert list(feed.network().stations) == [*TOWNS[:3], "Damson (1)", "Damson (2)"]


def test_namesakes_that_stand_apart_carry_their_lines():
    network = two_lines("86 St", "86th Street", 0.8).route("N", "q Far").network()
    assert network.resolve("86 St (N)") == "86th Street (2, N)"
    assert network.plain_name("86 St (1)") == "86 St"
    with pytest.raises(AmbiguousStation):
        network.resolve("86 St")


def test_namesakes_that_the_feed_tells_apart_keep_its_brackets():
    network = two_lines("Western (Park Branch)", "Western (Lake Branch)", 3).network()
    assert network.plain_name("Western (Park Branch)") == "Western"


def test_a_line_number_on_every_name_is_dropped():
    assert list(FeedBuilder().route("7", " ".join(f"{town}_7" for town in TOWNS)).network().stations) == TOWNS


def test_namesakes_on_one_line_carry_a_neighbour():
    feed = FeedBuilder().stop("a", -5, 0, "Harlem").stop("b", 9, 0, "Harlem")
    network = feed.route("Blue", "a Alder Birch b").network()
    assert network.adjacent("Birch") == ["Alder", "Harlem (near Birch)"]
    assert network.plain_name("Harlem (near Alder)") == "Harlem"


def test_a_name_that_a_joined_station_also_bears_is_never_guessed():
    feed = two_lines("Oak Lane", "Elm", 0.2).transfer("p", "q").stop("far", 9, 9, "Elm").route("3", "Junction far")
    with pytest.raises(AmbiguousStation) as caught:
        feed.network().resolve("Elm")
    assert caught.value.suggestions == ["Elm (3)", "Oak Lane"]


@pytest.mark.parametrize(
    "styled",
    [
        {
            "KING'S CROSS": "King's Cross",
            "42ND ST": "42nd St",
            "PLAZA DE PÍO XII": "Plaza de Pío XII",
            "MG RD": "MG Rd",
        },
        {"ŞİŞLİ": "Şişli", "KADIKÖY": "Kadıköy", "ΣΥΝΤΑΓΜΑ": "ΣΥΝΤΑΓΜΑ"},
        {"A METRORAIL STATION": "A", "BAY STATION": "Bay", "OAK STATION": "Oak"},
        {"U Zoo (Berlin)": "Zoo", "S+U Ost (Berlin)": "Ost", "U West (Berlin)": "West", "Dorf (Nord)": "Dorf (Nord)"},
        {"BEXCO": "BEXCO", "Port Station": "Port Station", "Gaya": "Gaya", "Mora": "Mora"},
    ],
)
def test_names_are_printed_without_capitals_or_words_that_all_share(styled):
    assert house_style(styled) == styled


def test_translations_become_other_names():
    feed = FeedBuilder().stop("a", 0, 0, "三宮").stop("b", 1, 0, "新神戸").route("1", "a b")
    feed.rows["translations"] = [
        {"field_name": "stop_name", "translation": "Sannomiya", "record_id": "a"},
        {"field_name": "stop_name", "translation": "Shin-Kōbe", "field_value": "新神戸"},
    ]
    network = feed.network()
    assert [network.resolve(name) for name in ("sannomiya", "Shin Kobe", "三宮駅")] == ["三宮", "新神戸", "三宮"]


def test_a_station_where_rail_routes_call_is_main_line():
    feed = FeedBuilder().route("1", "Alder Birch Cedar").stop("b", 2.1, 0, "Birch Station").stop("c", 9, 0, "Cedar")
    network = feed.route("R", "Alder b c", kind=2).network()
    assert [station.main_line for station in network.stations.values()] == [True, True, False]


def test_near_neighbours_on_lines_that_never_meet_are_mentioned_unless_the_feed_lists_transfers():
    def feed():
        square = FeedBuilder().stop("Oak", 0).stop("Hub", 3).stop("Elm", 0, 0.4).stop("Far", 0, 3)
        return square.route("1", "Oak Hub").route("2", "Hub Far").route("3", "Far Elm")

    def mentioned(feed):
        return any("stay apart: Elm to Oak." in note for note in feed.imported().notes)

    assert mentioned(feed()) and feed().network().links == ()
    assert not mentioned(feed().transfer("Hub", "Far"))
    assert not mentioned(feed().route("3", "Far Hub"))
