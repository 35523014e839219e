from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from mcref.drawing.layout.faults import check_diagram, faults
from mcref.drawing.layout.octilinear import lay_out
from mcref.files.text import Source
from mcref.network.diagram import heading
from mcref.network.diagramfile import write_diagram
from tests.drawing.maps import generated, network_of
from tests.drawing.reading import Picture
from tests.support import SAVED_FORMS

TOWN = """\
goal: Park
lines:
  Red: [Quay, Café, Cross, Park]
  Blue: [Hill, Cross, Mill]
  Green: [Moor, Dock]
links: [[Moor, Hill]]
stations:
  Quay: {at: [50.00, 0.00]}
  Café: {at: [50.001, 0.01]}
  Cross: {at: [50.00, 0.02]}
  Park: {at: [50.002, 0.03]}
  Hill: {at: [50.01, 0.02]}
  Mill: {at: [49.99, 0.02]}
  Moor: {at: [50.01, 0.005]}
  Dock: {at: [49.99, 0.005]}
"""
DIAGRAM = """\
format: 1
stations:
  Quay: [0, 4]
  Café: [4, 4]
  Cross: [8, 4]
  Park: [12, 6]
  Hill: [8, 0]
  Mill: [8, 8]
  Moor: [2, 0]
  Dock: [2, 8]
bends:
  - [Park, [10, 6], Cross]
"""


@pytest.fixture(autouse=True)
def _town(_own_folders):
    Path("town.yaml").write_text(TOWN, encoding="utf-8")


def store(text):
    Path("town.diagram.yaml").write_text(text, encoding="utf-8")


@pytest.mark.parametrize("name", mcref.bundled_maps())
def test_the_bundled_diagrams_agree_with_the_referee_and_leave_room(cli, name):
    assert cli("map", "check", name).status == 0
    network = mcref.load_map(name)
    points = network.diagram.points
    assert min(abs(points[a] - points[b]) for a in points for b in points if a < b) >= 2
    astray = [
        (a, b)
        for a, b in network.steps
        if ((points[b] - points[a]) * complex(*network.geometry.offset(a, b))).real < -1e-9
    ]
    assert len(astray) <= len(network.steps) / 50, astray


def star(arms):
    spokes = {
        f"S{n}": {"at": [(1j ** (4 * n / arms)).real / 100, (1j ** (4 * n / arms)).imag / 100]} for n in range(arms)
    }
    return network_of({f"L{name}": ["Hub", name] for name in spokes}, spokes | {"Hub": {"at": [0, 0]}})


SHAPES = {
    "crossing lines": lambda: generated(1, lines=4, stops=7),
    "other crossing lines": lambda: generated(5, lines=5, stops=5),
    "no positions": lambda: generated(2, lines=3, stops=6, placed=0),
    "one position for all": lambda: generated(2, lines=2, stops=4, spread=0),
    "two stations": lambda: network_of({"Red": ["A", "B"]}),
    "a ring": lambda: network_of({"Red": ["A", "B", "C", "D", "A"]}),
    "two pieces": lambda: network_of({"Red": ["A", "B", "C"], "Blue": ["D", "E"]}),
    "ten arms": lambda: star(10),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_any_map_is_laid_out_on_the_grid_with_its_crossings_kept(shape):
    network, told = SHAPES[shape](), []
    diagram = lay_out(network, lambda done, total: told.append(done / total))
    assert list(faults(network, diagram)) == []
    assert check_diagram(network, Source("d", write_diagram(diagram))) == []
    assert told == sorted(told) and told[-1] == 1
    for step in network.steps:
        path = diagram.path(*step)
        assert all(((b - a) / heading(b - a)).imag == 0 for a, b in pairwise(path))


def test_layout_stores_a_diagram_that_is_then_used_and_never_lost(cli):
    assert cli("map", "layout", "town.yaml") == (0, "Laid out town, 8 stations, in town.diagram.yaml.\n", "")
    assert cli("map", "check", "town.yaml").status == 0
    assert (
        len(
            {
                point.imag
                for name, point in mcref.load_map("town.yaml").diagram.points.items()
                if name in ("Quay", "Café", "Cross", "Park")
            }
        )
        == 1
    )
    store(DIAGRAM)
    assert "--force" in cli("map", "layout", "--map", "town.yaml").err
    at = Picture(cli("map", "draw", "--map", "town.yaml").out).places(mcref.load_map("town.yaml"))
    assert at["Park"] - at["Quay"] == 20 * (12 + 2j)


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_diagram_reads_however_it_was_saved(form):
    Path("town.diagram.yaml").write_bytes(SAVED_FORMS[form](DIAGRAM))
    assert mcref.load_map("town.yaml").diagram.path("Cross", "Park") == [8 + 4j, 10 + 6j, 12 + 6j]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("[4, 4]", "[4.5, 4]", 4, "two whole numbers"),
        ("[4, 4]", "[4, 9999999]", 4, "from -5000 to 5000"),
        ("[4, 4]", "[8, 4]", 5, 'at the same point as "Café"'),
        ("  Mill: [8, 8]\n", "", 2, "lacks Mill"),
        ("Mill:", "Milll:", 8, 'Did you mean "Mill"?'),
        ("6], Cross", "6], Quay", 12, "no track or link joins"),
        ("format: 1", "format: 2", 1, "Upgrade mcref"),
        ("[2, 8]", "[2, 3]", 4, "Café to Quay should cross the track from Dock to Moor"),
        ("[4, 4]", "[2, 4]", 4, "runs through Café, where it does not stop"),
        ("Mill: [8, 8]", "Mill: [11, 1]", 5, "clockwise round Cross"),
        ("Mill: [8, 8]", "Mill: [0, 12]", 5, ""),
    ],
)
def test_check_names_each_fault_and_its_line(cli, old, new, line, words):
    store(DIAGRAM.replace(old, new) + "  - [Dock, [2, 11], [5, 11], [5, 12], [1, 12], [1, 1], Moor]\n" * (not words))
    result = cli("map", "check", "town.yaml", "--json")
    found = [it for it in result.json["problems"] if (words or "should not cross") in it["message"]]
    assert (result.status, found[0]["line"], found[0]["file"]) == (2, line, "town.diagram.yaml")


def test_a_faulty_diagram_is_reported_and_the_map_still_draws(cli):
    store(DIAGRAM.replace("  Mill: [8, 8]\n", ""))
    status, out, err = cli("map", "draw", "--map", "town.yaml")
    assert (status, len(Picture(out).words("names"))) == (0, 8)
    assert "lacks Mill" in err and "drawn from its positions" in err
    assert cli("new", "dvorak", "g.mcref", "--map", "town.yaml", "--players", "A,B").status == 0
    assert "lacks Mill" in cli("check", "dvorak", "Quay", "--map", "town.yaml", "--house", "by-the-diagram").err


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(DIAGRAM)),
            st.integers(0, 9),
            st.sampled_from([*"[],:-0 \n", "", "Hill", "1e9", "[]", "{a: b}"]),
        ),
        max_size=4,
    )
)
def test_no_damage_to_a_diagram_is_a_crash(edits):
    text = DIAGRAM
    for at, length, new in edits:
        text = text[:at] + new + text[at + length :]
    problems = check_diagram(mcref.load_map("town.yaml"), Source("d", text))
    assert all(0 < problem.line <= text.count("\n") + 1 and problem.message for problem in problems)


def test_by_the_diagram_corners_and_directions_are_the_drawn_ones(cli):
    store(DIAGRAM)

    def verdicts(*arguments):
        return [
            cli("check", *arguments, "--map", "town.yaml", "--goal", "Dock", *house, "--json").json
            for house in ((), ("--house", "by-the-diagram"))
        ]

    assert [it["legal"] for it in verdicts("chancery", "Cross", "Park", "--rule", "you may not move south")] == [
        True,
        False,
    ]
    assert [it["legal"] for it in verdicts("chancery", "Quay", "Café", "--rule", "you may not move north")] == [
        False,
        True,
    ]
    ground, drawn = (
        mcref.Referee("dvorak", houses=houses, card=["Parallel Shift"]) for houses in ((), ["by-the-diagram"])
    )
    assert ground.is_legal("Morden", "Kennington") and drawn.is_legal("Morden", "Borough")
    assert ground.is_legal("Queensway", "Holborn")
    assert "corner of 45 degrees" in drawn.check("Queensway", "Holborn").reason
    assert all(
        drawn.check("Queensway", name).legal == drawn.is_legal("Queensway", name) for name in drawn.network.stations
    )


def test_a_record_keeps_its_diagram(cli):
    store(DIAGRAM)
    assert (
        cli("new", "chancery", "g.mcref", "--map", "town.yaml", "--players", "A,B", "--house", "by-the-diagram").status
        == 0
    )
    store("broken")
    network = mcref.open_game("g.mcref", write=False).network
    assert network.geometry.gains("Cross", "Park", "south")
    with mcref.new_game("dvorak", ["A", "B"], houses=["by-the-diagram"], path="london.mcref"):
        assert "Reading: [0, 87]" in Path("london.mcref").read_text(encoding="utf-8")
