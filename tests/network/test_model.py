import subprocess
import sys

import networkx
import pytest

from mcref.errors import MapLacks
from mcref.network import JUMP, LINK, Hop, Line
from mcref.network.route import describe_route
from tests.support import small_map


@pytest.mark.parametrize(
    ("edition", "stations", "pairs", "crossings", "served"),
    [
        ("london", 420, 495, 16, {"Central": 49, "Circle": 35, "Northern": 52, "DLR": 45, "Elizabeth": 41}),
        ("london_2005", 302, 349, 12, {"Central": 49, "Circle": 27, "Northern": 50, "DLR": 34, "East London": 9}),
    ],
)
def test_the_bundled_maps_have_their_counts(request, edition, stations, pairs, crossings, served):
    network = request.getfixturevalue(edition)
    steps = [(a, b) for a, b, lines in network.graph.edges(data="lines") if lines]
    assert (len(network.stations), len(steps), len(network.ring)) == (stations, pairs, 27)
    assert sum(network.crosses_river(*step) for step in steps) == crossings
    assert {line: sum(line in s.lines for s in network.stations.values()) for line in served} == served
    assert [network.missing(feature) for feature in ("zones", "positions", "river", "ring")] == [None] * 4
    assert network.goal == "Mornington Crescent"


def test_the_editions_differ(london, london_2005):
    assert (london.stations["Stratford"].zones, london_2005.stations["Stratford"].zones) == (("2", "3"), ("3",))
    assert london_2005.stations["Moor Park"].zones == ("6", "A")
    assert london.zones[-1] == "outer"


def test_shared_track_or_a_link_makes_an_interchange_and_a_branch_does_not(london_2005):
    assert london_2005.stations["Plaistow"].interchange
    assert not london_2005.stations["Camden Town"].interchange
    assert small_map("lines: {Red: [A, B], Blue: [C, D]}\nlinks: [[B, C]]").stations["B"].interchange


def test_termini(london):
    ends = {name for name, station in london.stations.items() if station.terminus}
    assert {"Epping", "Heathrow Terminal 4", "Edgware Road (Circle)", "Bank"} <= ends
    assert not {"Woodford", "Hainault", "Kennington", "Baker Street"} & ends


def test_adjacent_stations_are_a_step_or_a_link_away(london):
    assert london.adjacent("Monument") == ["Bank", "Cannon Street", "Tower Hill"]


def test_a_step_is_on_the_ring_whichever_line_makes_it(london):
    assert london.ring_direction("Baker Street", "Great Portland Street") == 1
    assert london.ring_direction("Baker Street", "Edgware Road (Circle)") == -1
    assert london.ring_direction("Baker Street", "Bond Street") == 0


def test_only_a_bracket_that_tells_namesakes_apart_is_no_part_of_the_name(london):
    assert london.plain_name("Edgware Road (Circle)") == "Edgware Road"
    assert london.plain_name("Kensington (Olympia)") == "Kensington (Olympia)"


def test_the_graph_is_frozen_and_carries_the_facts(london):
    graph = london.graph
    assert graph.edges["Bank", "Monument"] == {"lines": (), "link": True, "stops": 0}
    assert graph.nodes["Leyton"]["zones"] == ("3",)
    assert networkx.shortest_path_length(graph, "St Paul's", "Tower Hill", weight="stops") == 2
    assert networkx.is_frozen(graph)


def test_a_map_says_what_it_lacks():
    network = small_map("lines: {Red: [A, B]}\nstations: {A: {zones: 1}, B: {}}")
    with pytest.raises(MapLacks, match="Play needs zones and a ring, and the map small gives no `zones` for B and no"):
        network.require("Play", "zones", "ring")
    with pytest.raises(MapLacks, match="no `at` for any station"):
        _ = network.geometry


@pytest.mark.parametrize(
    ("name", "label"),
    [("Central", "the Central line"), ("DLR", "the DLR"), ("4", "line 4"), ("N", "line N"), ("Linha 2", "Linha 2"),
     ("Red Line", "the Red Line"), ("海岸線", "the 海岸線")],
)  # fmt: skip
def test_what_a_line_is_called(name, label):
    assert Line(name, None, (), (), (), None).the_label == label


def test_a_route_is_read_out_a_leg_at_a_time(london):
    hops = [("Leyton", None), ("Stratford", "Central"), ("Mile End", "Central"), ("Bank", JUMP), ("Monument", LINK)]
    words = describe_route(london, tuple(Hop(*hop) for hop in hops), ["Stratford"])
    assert words == "Central line to Mile End via Stratford, main-line jump to Bank, link to Monument"


def test_resolving_a_name_on_a_cached_map_imports_no_heavy_library(london, london_2005):
    script = "import sys, mcref.network as n; n.load_map().resolve('kings x stn'); print(*sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"yaml", "networkx", "rapidfuzz", "click", "mcref.network.gtfs"} & set(loaded)
