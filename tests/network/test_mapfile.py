import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref import limits
from mcref.errors import BadFile, McrefError
from mcref.files.text import Source
from mcref.network import Line, Station, load_map
from mcref.network.mapcheck import check_map
from mcref.network.mapwriter import write_map
from mcref.prose import has_controls
from tests.support import ROOT, SAVED_FORMS, small_map

FIXTURE = ROOT / "tests/fixtures/format-1/map.yaml"
TEXT = FIXTURE.read_text(encoding="utf-8")


def problems(text):
    return list(map(str, check_map(Source("map.yaml", text)).problems))


def facts(network):
    about = {key: getattr(network, key) for key in ("name", "title", "city", "river", "goal", "credits")}
    return about, network.lines, network.stations, network.zones, network.links, network.ring


def rewritten(network):
    about, lines, stations, zones, links, ring = facts(network)
    return small_map(write_map(about, lines.values(), stations.values(), zones=zones, links=links, ring=ring))


def test_a_map_in_format_1_opens():
    about, lines, stations, zones, links, ring = facts(load_map(FIXTURE))
    assert about == {
        "name": "harbour",
        "title": "Harbour Metro, with every key of the format",
        "city": "Harbour",
        "river": "Wend",
        "goal": "Zoë's Corner",
        "credits": "Invented for the tests.",
    }
    runs = (("Quay", "No", "010", "Quay"), ("010", "Mill Lane, East"))
    assert lines["N"] == Line("N", "#1B6FC2", runs, ("Mill Lane, East", "Quay"), ("blue",), "Metro")
    assert stations["Quay"] == Station(
        "Quay", ("inner",), ("N",), ("Pier",), True, True, "south", (50, -1), ("Old Quay",)
    )
    assert stations["010"].zones == stations["Zoë's Corner"].zones == zones == ("inner", "outer")
    assert (links, ring) == ((("Quay", "Pier"),), ("Quay", "No", "010"))
    assert problems(TEXT) == []


def test_only_lines_are_required():
    network = small_map("lines:\n  Red: [A, B, C]")
    assert (network.name, network.goal, network.zones, network.adjacent("B")) == ("small", None, (), ["A", "C"])


def test_numbered_zones_need_no_list():
    network = small_map("lines: {Red: [A, B]}\nstations:\n  A:\n    zones: 2/3\n  B: {zones: [5, 4]}")
    assert (network.zones, network.stations["A"].zones, network.stations["B"].zones) == (
        tuple("12345"),
        ("2", "3"),
        ("4", "5"),
    )


FORMS = SAVED_FORMS | {
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "one accent decomposed": lambda text: text.replace("ë", "e\u0308", 1).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_map_as_people_save_it_reads_like_a_clean_one(form):
    Path("saved.yaml").write_bytes(FORMS[form](TEXT))
    assert facts(load_map("saved.yaml")) == facts(load_map(FIXTURE))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format: 1", "format: 2", 1, "Upgrade mcref"),
        ("river:", "rivers:", 5, 'unknown key, "rivers". Did you mean "river"?'),
        ("city: Harbour", "name: again", 4, 'the key "name" is given twice (first on line 2)'),
        ("goal: Zoë's", "goal: Zoe's", 6, 'Did you mean "Zoë\'s Corner"?'),
        ("zones: [inner, outer]\n\n", "zones: [inner, outer, inner]\n\n", 10, "each zone once"),
        ('"#1b6fc2"', "#1b6fc2", 14, "in quotes"),
        ("termini: [Quay]", "termini: [Pier]", 17, "where it does not call"),
        ("[Quay, No, 010, Quay]", "[Quay, No, No, 010, Quay]", 19, "twice in a row"),
        ('[010, "Mill', '[10, "Mill', 20, '"10", is not a station'),
        ("Shuttle:", "jump:", 21, "needs another name"),
        ("[Pier, Zoë's Corner]", "[Pier]", 21, "two stations or more"),
        ("[Quay, Pier]", "[Quay, Quay]", 24, "two different stations"),
        ("ring: [Quay, No, 010]", "ring: [Quay, No, Pier]", 26, "but no line does"),
        ("ring: [Quay, No, 010]", "ring: [010, No, Quay]", 26, "anticlockwise"),
        ("main_line: yes", "main_line: perhaps", 29, "yes or no"),
        ("No: {zones: inner", "No: {zones: 1:2", 30, 'the zones "1:2"'),
        ("[50.01, -1.0]", "[150.01, -1.0]", 30, "from -90 to 90"),
        ("[50.01, -1.0]", "50.01", 30, "[latitude, longitude]"),
        ("outer, bank: north, at: [50.02", "outer, bank: west, at: [50.02", 32, "third bank"),
        ("  Pier: {", "  Lost: {}\n  Pier: {", 33, "on no line"),
        ("  - [Quay, Pier]", "", 33, "in 2 pieces: 2 stations (Pier and Zoë's Corner)"),
        ("Pier", "QUAY", 33, "spellings of one name"),
        ("  Pier: {", "\tPier: {", 33, "indented with a tab"),
        ("Old Quay", '"Old\\e[31m"', 29, "control character"),
        ("Old Quay", "Q" * 201, 29, "limit of 200 characters"),
    ],
)
def test_each_problem_has_its_line(old, new, line, words):
    assert old in TEXT
    found = problems(TEXT.replace(old, new))
    assert [problem for problem in found if problem.startswith(f"line {line}: ") and words in problem], found


def test_zones_written_with_a_colon_are_never_read_as_a_number():
    with pytest.raises(BadFile, match=r'line 4: "A" has the zones "1:2"'):
        small_map("lines: {Red: [A, B]}\nstations:\n  A:\n    zones: 1:2\n  B: {zones: 62}")


def test_a_stations_zones_must_be_neighbours():
    assert "not next to each other" in problems("lines: {R: [A, B]}\nstations: {A: {zones: 1/3}, B: {}}")[0]


@pytest.mark.parametrize(("text", "words"), [("", "empty"), ("- A", "not a map"), ("name: x", "no lines")])
def test_what_is_no_map_is_refused(text, words):
    with pytest.raises(BadFile, match=words):
        small_map(text)


def test_a_map_past_the_size_limit_is_refused():
    Path("huge.yaml").write_bytes(b"#" * (limits.YAML_BYTES + 1))
    with pytest.raises(McrefError, match="larger than the limit of 8 MB"):
        load_map("huge.yaml")


def test_a_changed_file_is_read_afresh():
    for last in "BC":
        Path("mine.yaml").write_text(f"lines: {{Red: [A, {last}]}}")
        assert list(load_map("mine.yaml").stations) == ["A", last]


@pytest.mark.parametrize("name", ["london", "london-2005", FIXTURE])
def test_a_written_map_reads_back_the_same(name):
    assert facts(rewritten(load_map(name))) == facts(load_map(name))


NAMES = (
    (st.text(min_size=1, max_size=12) | st.text("-?:,[]{}#&*!|>'\"%@`~. a1\\", min_size=1, max_size=5))
    .map(lambda text: " ".join(unicodedata.normalize("NFC", text).split()))
    .filter(lambda text: text and not has_controls(text) and max(text) < "\ufffd")
)


@given(st.lists(NAMES, min_size=3, max_size=6, unique=True))
def test_any_names_survive_writing(names):
    title, *stops = names
    stations = [Station(name, (), (), (), False, False, None, None, (title,)) for name in stops]
    line = Line(f"{title}!", None, (tuple(stops),), (), (title,), title)
    network = small_map(write_map({"title": title, "credits": title, "goal": stops[0]}, [line], stations))
    assert (network.title, network.credits, network.goal) == (title, title, stops[0])
    assert network.lines[line.name].runs == line.runs
    assert {name: station.other_names for name, station in network.stations.items()} == dict.fromkeys(stops, (title,))


JUNK = st.text(max_size=5) | st.sampled_from(
    ["[", "]", "{}", "[]", "[[]]", ": ", "\n- ", "&a ", "*a", "? ", "''", "{a: b}"]
)


@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, 25), JUNK), min_size=1, max_size=3))
def test_any_damage_gives_problems_with_lines_or_a_map_that_works(edits):
    text = TEXT
    for at, length, junk in edits:
        text = text[:at] + junk + text[at + length :]
    report = check_map(Source("map.yaml", text))
    assert all(1 <= line <= text.count("\n") + 1 and not has_controls(message) for line, message in report.problems)
    if not report.problems:
        network = small_map(text)
        assert all(network.adjacent(name) and network.describe_station(name) for name in network.stations)


@pytest.mark.parametrize("again", ["Earl’s Court", "EARL'S COURT", "Earls Court"])
def test_a_name_spelt_two_ways_on_the_lines_never_makes_two_stations(again):
    with pytest.raises(BadFile, match=r"line 3: .* \(line 2\) are spellings of one name"):
        small_map(f"lines:\n  A: [Earl's Court, Oak]\n  B: [{again}, Oak]")


def test_a_faulty_stop_is_one_problem_and_not_its_neighbours_too():
    report = check_map(Source("m.yaml", "lines: {A: [Oak, Elm], B: [Ash, Yew]}\nstations: [Oak, Elm, Ash]"))
    assert ["Yew" in problem.message for problem in report.problems] == [True]
