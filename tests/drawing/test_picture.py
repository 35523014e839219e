from functools import cache
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcref.drawing.picture import draw_picture
from mcref.drawing.scene import Scene
from mcref.drawing.textsize import text_width
from mcref.game import Piece
from mcref.network import Hop, load_map
from tests.drawing.maps import SCRIPTS, generated, network_of
from tests.drawing.reading import SVG, Picture, crossings, gap, overlap, points_of


def picture_of(network, **scene):
    return Picture(draw_picture(Scene(network, network.goal, **scene)))


@cache
def bundled(name):
    return picture_of(load_map(name))


@pytest.fixture(params=["london", "london-2005"])
def drawn(request):
    return load_map(request.param), bundled(request.param)


def assert_readable(network, picture):
    assert picture.words("names") == list(network.stations)
    assert picture.overlapping() == []
    assert picture.overlapping([*picture.rows("heading"), *picture.rows("key")]) == []
    assert picture.off_the_page() == []


def test_london_has_every_name_clear_of_everything(drawn):
    network, picture = drawn
    assert_readable(network, picture)
    assert picture.obscured() == set()
    assert all(abs(a - b) > one + other for (a, one), (b, other) in combinations(picture.discs(), 2))
    assert float(picture.root.get("viewBox").split()[2]) < 5000


def test_a_name_is_nearest_its_own_station_or_is_led_to(drawn):
    network, picture = drawn
    discs = dict(zip(network.stations, picture.discs(), strict=True))
    boxes = {}
    for name, box in picture.rows("names"):
        boxes.setdefault(name, []).append(box)
    starts = [points_of(path.get("d"))[0] for path in picture.part("leaders")]
    assert len(starts) <= len(discs) / 14
    notes = [box for _, box in picture.rows("zone-notes")]
    for name, rows in boxes.items():
        rows += [note for note in notes if 0 < note[0] - rows[-1][2] < 5 and abs(note[3] - rows[-1][3]) < 2]
        left, top, right, bottom = zip(*rows, strict=True)
        box = min(left), min(top), max(right), max(bottom)
        nearest = min(discs, key=lambda other: gap(box, discs[other][0]) - discs[other][1])
        assert nearest == name or any(abs(start - discs[name][0]) < discs[name][1] + 1 for start in starts), name


def test_no_track_runs_through_a_station_where_it_does_not_stop(drawn):
    _, picture = drawn
    discs = picture.discs()
    for line, _, half, points in picture.strands():
        reach = abs(points[-1] - points[0]) + 30
        for centre, radius in discs:
            if radius < min(abs(centre - points[0]), abs(centre - points[-1])) < reach:
                assert min(abs(centre - point) for point in points) > radius + half, line


def test_bands_and_notes_give_every_zone_and_the_river_parts_the_banks(drawn):
    network, picture = drawn
    places, noted = picture.places(network), {}
    last_rows = dict(picture.rows("names"))
    for note, box in picture.rows("zone-notes"):
        (name,) = [n for n, row in last_rows.items() if 0 < box[0] - row[2] < 5 and abs(box[3] - row[3]) < 2]
        noted[name] = note
    shaded = picture.inside("zones", places)
    assert len(noted) < len(places) / 4
    for name, station in network.stations.items():
        if name in noted:
            assert noted[name] == "/".join(station.zones)
        else:
            (zone,) = station.zones
            assert (name in shaded) == network.zones.index(zone) % 2, name
    river = picture.edges("river")
    origin = places[network.goal] - 20 * network.diagram.points[network.goal]
    for step in network.steps:
        course = [origin + 20 * point + 0.13 + 0.29j for point in network.diagram.path(*step)]
        assert sum(crossings(*piece, river) for piece in pairwise(course)) % 2 == network.crosses_river(*step), step
    assert set(picture.words("zone-names")) >= set("123456")


@pytest.mark.parametrize("geographic", [False, True])
def test_the_centre_is_enlarged_and_north_is_up(geographic):
    network = load_map("london")
    picture = Picture(draw_picture(Scene(network), geographic=True)) if geographic else bundled("london")
    at = picture.places(network)
    assert picture.overlapping() == []
    assert all((place - at["Bank"]).real % 20 == 0 for place in at.values()) != geographic

    def scale(a, b):
        return abs(at[a] - at[b]) / network.geometry.distance(a, b)

    assert scale("Leicester Square", "Covent Garden") > 5 * scale("Amersham", "Rickmansworth")
    assert at["High Barnet"].imag < at["Euston"].imag < at["Waterloo"].imag < at["Morden"].imag
    assert at["Uxbridge"].real < at["Paddington"].real < at["Bank"].real < at["Upminster"].real


def test_symbols_key_and_credits(drawn):
    network, picture = drawn
    key = " ".join(picture.words("key"))
    for words in [*(line.label for line in network.lines.values()), network.credits, "Interchange", "Main-line"]:
        assert words in key
    assert len(picture.part("stations", "path")) == sum(station.main_line for station in network.stations.values())
    large = [radius > 9 for _, radius in picture.discs()]
    assert large == [station.interchange for station in network.stations.values()]
    assert {colour for line, colour, _, _ in picture.strands() if line == "Central line"} == {
        network.lines["Central"].colour
    }


def test_shared_track_runs_side_by_side_and_never_swaps():
    places = {"A": [1, 0], "B": [0, 1], "C": [0, 2], "Z": [0, 3], "D": [0, 4], "E": [1, 5], "a": [-1, 0], "e": [-1, 5]}
    lines = {"Upper": list("ABCZDE"), "Lower": list("eDZCBa")}
    network = network_of(
        {line: [f"{stop}{ord(stop)}" for stop in stops] for line, stops in lines.items()},
        {f"{stop}{ord(stop)}": {"at": [north / 100, east / 100]} for stop, (north, east) in places.items()},
    )
    middles = {"Upper line": [], "Lower line": []}
    for line, _, _, points in picture_of(network).strands():
        middles[line].append(points[len(points) // 2])
    upper, lower = (sorted(points, key=lambda point: point.real)[1:-1] for points in middles.values())
    assert [round((below - above).imag) for above, below in zip(upper, lower, strict=True)] == [7, 7, 7]


@settings(max_examples=settings.default.max_examples // 4)
@given(
    seed=st.integers(0, 10**6),
    lines=st.integers(1, 6),
    stops=st.integers(2, 9),
    script=st.sampled_from(list(SCRIPTS)),
    placed=st.sampled_from([1, 0.6, 0]),
    spread=st.sampled_from([0.01, 1, 0.00001, 0]),
)
def test_no_name_overlaps_another_on_any_map(**shape):
    network = generated(**shape)
    assert_readable(network, picture_of(network))


@pytest.mark.parametrize("script", SCRIPTS)
def test_names_in_any_script_keep_off_the_track(script):
    network = generated(7, script=script)
    picture = picture_of(network)
    assert_readable(network, picture)
    assert picture.obscured() == set()


def test_a_hub_of_many_lines_with_the_longest_names():
    network = network_of({f"L{n}": ["Hub", "Next", f"{'W海'[n % 2] * 190} {n}"] for n in range(12)})
    assert_readable(network, picture_of(network))


def test_one_mistyped_position_does_not_dwarf_the_rest():
    stations = {f"Stop {n}": {"at": [51 + n / 100, n % 3 / 100]} for n in range(20)} | {"Far": {"at": [-51, 170]}}
    picture = picture_of(network_of({"Red": list(stations)}, stations))
    assert max(map(float, picture.root.get("viewBox").split())) < 5000


def test_a_map_with_no_positions_is_laid_out_from_its_track_and_says_so():
    network = network_of({"Red": [f"Stop {letter}" for letter in "ABCDEF"]})
    picture = picture_of(network)
    heights = [place.imag for place in picture.places(network).values()]
    assert heights in (sorted(heights), sorted(heights, reverse=True))
    assert "The map gives no positions" in " ".join(picture.words("key"))
    partly = network_of({"Red": ["A", "B", "C"]}, {"A": {"at": [0, 0]}, "B": {}, "C": {"at": [0, 0.02]}})
    picture = picture_of(partly)
    assert all(a.real < b.real for a, b in pairwise(picture.places(partly).values()))
    assert "Placed by the track alone: B." in " ".join(picture.words("key"))


def test_words_stay_text_whatever_they_hold():
    hostile = ["<script>alert(1)</script>", 'A & B "C" ]]> -->', "&amp; <!-- x"]
    network = network_of({"</text><a>": hostile}, title="<b>", credits="a < b & c", goal=hostile[0])
    picture = picture_of(network, pieces=[Piece("pawn", hostile[1], "<i>\x1b\uffff")], captions=["\x00</svg>"])
    assert picture.words("names") == sorted(hostile)
    assert picture.words("pieces") == ["<i>\\x1b\\uffff"]
    assert picture.words("heading") == ["<b>", "\\x00</svg>"]
    tags = {element.tag.removeprefix(SVG) for element in picture.root.iter()}
    assert tags <= {"svg", "title", "g", "rect", "circle", "path", "text", "tspan"}


def test_pieces_route_and_moves_are_marked_where_they_are():
    network = generated(3)
    a, b, c, d, *_, far = network.lines["L0"].runs[0]
    pieces = [Piece("pawn", c, "Ann"), Piece("pawn", c, "Bob"), Piece("block", d, "Block")]
    pieces += [Piece("token", a, "flag")] * 2 + [Piece("dragon", b, "Smaug")]
    route = Hop(far, None), Hop(a, "jump"), Hop(b, "L0"), Hop(c, "L0")
    picture = picture_of(network, pieces=pieces, route=route, origin=c, moves={a, b}, undecided={far})
    at = picture.places(network)
    assert picture.words("pieces") == ["Ann", "Bob", "flag ×2", "Smaug"]
    assert [centre for centre, _ in picture.discs("pieces")] == [at[c], at[c]]
    assert {centre for centre, _ in picture.discs("moves")} == {at[a], at[b], at[far]}
    first_step, second_step, dashes, _ = (points_of(path.get("d")) for path in picture.part("route"))
    assert [dashes[0], first_step[0], second_step[0], second_step[-1]] == [at[far], at[a], at[b], at[c]]
    assert all(gap(box, point) for _, box in picture.rows("names") for point in dashes)
    assert {"Blocked", "Token", "The last route", "The referee cannot decide"} <= set(picture.words("key"))
    assert_readable(network, picture)
    for plate in picture.part("pieces", "rect"):
        x, y, width, height = (float(plate.get(key)) for key in ("x", "y", "width", "height"))
        assert not any(overlap((x, y, x + width, y + height), box) for _, box in picture.rows("names"))


def test_lines_of_one_colour_are_told_apart_and_white_ones_show():
    runs = {"N": ["Aa", "Bb"], "Q": ["Bb", "Cc"], "Snow": ["Cc", "Dd"]}
    colours = {"N": "#FCCC0A", "Q": "#FCCC0A", "Snow": "#FFFFFF"}
    picture = picture_of(network_of({name: {"colour": colours[name], "runs": [runs[name]]} for name in runs}))
    used = {colour for _, colour, _, _ in picture.strands()}
    assert len(used) == 3
    assert "#FFFFFF" not in used
    assert picture.words("pieces") == ["N", "N", "Q", "Q"]


def test_widths_are_those_of_the_named_fonts():
    assert text_width("Mornington Crescent", 1000) == pytest.approx(9283, abs=5)
    assert text_width("三宮", 12) == text_width("서면", 12) == 24
    assert text_width("Se\u0301", 12) == text_width("Sé", 12) == text_width("Se", 12)


def test_overground_and_dlr_lines_differ_in_style_from_tube_lines():
    styles = {
        line[0].text: [path.get("stroke-dasharray") for path in line[2:]]
        for line in bundled("london").part("track", "g")
    }
    assert styles["Central line"] == styles["Northern line"] == []
    assert styles["Windrush line"] == styles["Mildmay line"] == ["none"]
    assert styles["DLR"] not in ([], ["none"])


def test_zones_and_river_follow_the_grid(drawn):
    for part in "zones", "river":
        long = [b - a for a, b in drawn[1].edges(part) if abs(b - a) > 60]
        astray = [
            way
            for way in long
            if min(abs(way.real), abs(way.imag), abs(abs(way.real) - abs(way.imag))) > 1 + abs(way) / 50
        ]
        assert long
        assert astray == []
