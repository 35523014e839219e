import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.errors import McrefError
from mcref.network.gtfs import import_gtfs, limits
from tests.network.gtfs.feeds import FeedBuilder, checked_import, crossroads, write_folder, write_zip
from tests.support import SAVED_FORMS

TABLES = crossroads().stop("E6", 6, name="Café, Zoë").stop("W6", -6, name="No").tables()
FORMS = SAVED_FORMS | {
    "spaces after commas": lambda text: re.sub(",(?! )", ", ", text),
    "semicolons": lambda text: re.sub(r"(?<=\d)\.(?=\d)", ",", re.sub(",(?! )", ";", text)),
    "tabs": lambda text: re.sub(",(?! )", "\t", text),
    "capital headers": lambda text: re.sub(".*", lambda found: found[0].upper(), text, count=1),
    "title row": lambda text: "Exported today\n\n" + text,
    "empty rows": lambda text: text + ",,,\n  \n\n",
    "rows reversed": lambda text: "\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]),
}


def refusal(path, **settings):
    with pytest.raises(McrefError) as caught:
        import_gtfs(path, **settings)
    return caught.value


@pytest.fixture
def clean():
    return checked_import(write_zip(TABLES, "clean.zip")).text


def test_a_clean_feed_gives_its_lines_in_order():
    network = checked_import(write_zip(TABLES)).network
    assert len(network.stations) == 25
    (run,) = network.lines["Blue"].runs
    assert run == ("Café, Zoë", "E5", "E4", "E3", "E2", "E1", "Hub", "W1", "W2", "W3", "W4", "W5", "No")
    assert network.lines["Red"].colour == "#FF0000"
    assert network.stations["Hub"].position == (0, 10)


@pytest.mark.parametrize("form", FORMS)
def test_a_feed_as_people_save_it_gives_the_same_map(form, clean):
    assert import_gtfs(write_zip({name: FORMS[form](text) for name, text in TABLES.items()})).text == clean


def test_a_feed_gives_the_same_map_with_or_without_direction_id(clean):
    header, *trips = TABLES["trips.txt"].splitlines()
    directed = [f"{header},direction_id", *(f"{trip},{number % 2}" for number, trip in enumerate(trips))]
    assert "direction_id" not in header
    assert import_gtfs(write_zip(TABLES | {"trips.txt": "\n".join(directed)})).text == clean


def test_names_that_are_not_utf8_are_mentioned():
    notes = import_gtfs(write_zip({name: text.encode("cp1252") for name, text in TABLES.items()})).notes
    assert "not UTF-8 as Windows-1252: Café, Zoë" in notes[0]


@pytest.mark.parametrize("write", [write_zip, write_folder])
@pytest.mark.parametrize("folder", ["", "gtfs/"])
def test_tables_are_found_in_a_zip_or_a_folder_or_just_below(write, folder, clean):
    litter = {"__MACOSX/._stops.txt": "\0\5", "__MACOSX/gtfs/._stops.txt": "\0\5"}
    assert import_gtfs(write({folder + name: text for name, text in TABLES.items()} | litter)).text == clean


@pytest.mark.parametrize("table", TABLES)
def test_a_missing_table_is_named(table):
    rest = {f"gtfs/{name}": text for name, text in TABLES.items() if name != table}
    assert f"has no {table}." in refusal(write_zip(rest | {f"__MACOSX/._{table}": "x"})).message


def test_several_feeds_in_one_zip_are_not_guessed_between():
    both = {f"{folder}/{name}": text for folder in ("a", "b") for name, text in TABLES.items()}
    assert "several feeds, in a and b" in refusal(write_zip(both)).message
    assert "It holds rail.zip" in refusal(write_zip({"rail.zip": "PK"})).message


def test_what_is_not_a_zip_is_refused():
    assert "Cannot read nowhere.zip" in refusal("nowhere.zip").message
    whole = Path(write_zip(TABLES)).read_bytes()
    Path("cut.zip").write_bytes(whole[:-40])
    assert "not a zip file, or is cut short" in refusal("cut.zip").message
    Path("damaged.zip").write_bytes(whole[:60] + b"\xff" * 20 + whole[80:])
    assert "stops.txt in damaged.zip cannot be unpacked" in refusal("damaged.zip").message


@pytest.mark.parametrize(
    ("table", "old", "new", "words"),
    [
        ("stops.txt", "stop_id", "id", "line 1: there is no column stop_id"),
        ("stops.txt", "N1,0.008993", "N1,north", 'line 3: "north, 10.000000" is not a latitude'),
        ("stops.txt", "N1,0.008993", "N1,5412345", "line 3:"),
        ("stops.txt", "\nN", "\nX", "which stops.txt lacks"),
        ("routes.txt", "Red,1", "Red,subway", 'line 2: route_type should be a whole number, not "subway"'),
        ("stop_times.txt", "t0,N5,2", "t0,N5,", "line 3: stop_sequence should be a whole number"),
        ("stop_times.txt", "t0,N5,2", 't0,"N5,2', "line 3: a quote is opened"),
        ("stop_times.txt", "\nt", "\nx", "No metro trip in feed.zip calls at two stations"),
        ("trips.txt", TABLES["trips.txt"], "", "the table is empty"),
    ],
)
def test_a_fault_in_a_table_is_named(table, old, new, words):
    path = write_zip(TABLES | {table: TABLES[table].replace(old, new)})
    assert words in refusal(path).message


def test_one_stop_missing_from_many_is_left_out():
    path = write_zip(TABLES | {"stops.txt": TABLES["stops.txt"].replace("E6,", "E7,")})
    assert 'Left out 1 stop that stops.txt lacks: "E6".' in checked_import(path).notes


def test_calls_are_ordered_by_number_not_by_row():
    tables = FeedBuilder().route("1", "A B C D").tables()
    tables["stop_times.txt"] = "trip_id,stop_id,stop_sequence\nt0,C,10\nt0,D,1e+05\nt1,C,0\nt0,A,1\nt1,B,1\nt0,B,2.0\n"
    assert import_gtfs(write_zip(tables)).network.lines["1"].runs == (("A", "B", "C", "D"),)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [*((kind, "metro") for kind in (1, 12, *range(400, 406))), (0, "tram"), (900, "tram"), (2, "rail"), (109, "rail")],
)
def test_route_types(kind, mode):
    feed = FeedBuilder().route("L", "A B", kind=kind).route("Bus", "B C", kind=3).route("Coach", "B D", kind=700)
    result = feed.imported(modes=mode)
    assert list(result.network.stations) == ["A", "B"]
    assert result.notes[0] == "Left out 2 bus routes."


def test_a_feed_without_the_mode_says_what_it_has():
    assert "no rail routes" in refusal(write_zip(FeedBuilder().route("9", "A B", kind=3).tables())).message
    trams = write_zip(FeedBuilder().route("9", "A B", kind=0).tables())
    assert "no metro routes, only 1 tram route. Try --modes tram." in refusal(trams).message
    assert refusal(trams, modes="boat").suggestions == ["metro", "tram", "rail", "funicular", "cableway"]


def test_a_table_that_unpacks_to_far_more_than_its_size_is_refused_unread():
    error = refusal(write_zip(TABLES | {"stop_times.txt": b"\n" * (limits.LOOSELY_PACKED_BYTES + 1)}))
    assert (error.code, "200 times its packed size" in error.message) == ("too-large", True)


def test_progress_rises_to_the_size_of_stop_times():
    tables = TABLES | {"stop_times.txt": TABLES["stop_times.txt"] + "bus,stop,1,0,0\n" * 20_000}
    reports = []
    import_gtfs(write_zip(tables), progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports)
    assert 0 < reports[0] < 0.5 and reports[-1] == 1


@given(
    st.sampled_from(sorted(TABLES)),
    st.floats(0, 1),
    st.integers(0, 30),
    st.binary(max_size=8) | st.text().map(str.encode),
)
def test_any_damage_gives_a_sound_map_or_a_refusal(table, where, length, junk):
    data = TABLES[table].encode()
    at = int(where * len(data))
    try:
        checked_import(write_zip(TABLES | {table: data[:at] + junk + data[at + length :]}), rings=4)
    except McrefError as error:
        assert error.code in ("bad-feed", "usage") and "The map made from" not in error.message


LABELS = st.text(max_size=12) | st.sampled_from(
    ["A", "a", "A (1)", "A 1", "A St", "A Street", "link", "1", "-", "A" * 300]
)
TRIPS = st.lists(st.sampled_from("abcdefgh"), min_size=2, max_size=7).map(" ".join)


@given(
    st.lists(st.tuples(LABELS, st.sampled_from([0, 0.05, 0.25, 1, 3]), st.integers(0, 2)), min_size=8, max_size=8),
    st.lists(st.tuples(LABELS, st.lists(TRIPS, min_size=1, max_size=3), st.booleans()), min_size=1, max_size=4),
    st.lists(st.tuples(*[st.sampled_from("abcdefgh")] * 2), max_size=3),
    st.lists(st.sampled_from(["", "", "", "", "a", "b", "z"]), min_size=8, max_size=8),
)
def test_any_names_and_trips_give_a_map_that_passes_its_check(stops, routes, transfers, parents):
    feed = FeedBuilder()
    for key, parent, (name, east, north) in zip("abcdefgh", parents, stops, strict=True):
        feed.stop(key, east, north, name.replace("\r", "").replace("\n", ""), parent_station=parent)
    for name, trips, both_ways in routes:
        feed.route(name.replace("\r", "").replace("\n", ""), *trips, both_ways=both_ways)
    for pair in transfers:
        feed.transfer(*pair)
    try:
        network = feed.network()
    except McrefError as error:
        assert "calls at two stations" in error.message
    else:
        assert all(network.resolve(f" {name} ") == name for name in network.stations)
