"""The drawings for a terminal: strip maps, grouped moves and the board."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from mcref.drawing.board import board_rows
from mcref.drawing.movelist import grouped_moves, move_rows
from mcref.drawing.scene import Scene
from mcref.drawing.spans import ASCII, TRACK, UNICODE, Page, plain
from mcref.drawing.strip import strip_map
from mcref.game import Piece, Situation
from mcref.game.referee import Referee
from mcref.network import Hop
from tests.drawing.maps import SCRIPTS, generated, network_of


def text(rows):
    return [plain(row) for row in rows]


def ride(line, *stations):
    return (Hop(stations[0], None), *(Hop(station, line) for station in stations[1:]))


def test_a_strip_marks_the_change_the_jump_the_boundary_and_the_fault(london_2005):
    route = (*ride("Central", "Leyton", "Stratford"), Hop("Kew Gardens", "jump"), Hop("Richmond", "District"))
    assert text(strip_map(london_2005, route, Page(), 3, "rule 6")) == [
        "  Leyton                         Kew Gardens",
        "  ◎━ Central ━◎┄ main-line jump ┄◎━ District ━✗━◎",
        "              Stratford                         Richmond",
        "  zone 3 ······················· │3/4 ········· │4",
        "                                              ▲ breaks rule 6",
    ]
    rows = strip_map(london_2005, ride("Central", "Stratford", "Mile End", "Bethnal Green"), Page(glyphs=ASCII))
    assert text(rows)[1] == "  O= Central =|=o==O"
    assert {span.colour for span in rows[1] if span.style == TRACK} == {"#E32017"}


def test_a_long_route_is_told_in_brief_but_keeps_its_fault(london):
    run = london.lines["Central"].runs[0]
    rows = text(strip_map(london, ride("Central", *run), Page(), run.index("Holborn")))
    shown = "\n".join(rows)
    assert all(name in shown for name in ("West Ruislip", "Tottenham Court Road", "Holborn", "Epping", " more "))
    assert "Marble Arch" not in shown
    assert shown.count("✗") == shown.count("▲") == 1


def test_an_opening_has_no_strip(london):
    assert strip_map(london, (Hop("Leyton", None),), Page()) == strip_map(london, (), Page()) == []


def test_wide_names_stand_under_their_stations():
    network = network_of({"海岸線": ["三宮", "みなと元町", "和田岬", "新長田"]})
    above, track, below = text(strip_map(network, ride("海岸線", "三宮", "みなと元町", "和田岬", "新長田"), Page()))
    symbols = [wcswidth(track[:index]) for index, mark in enumerate(track) if mark in "●◎"]
    names = [wcswidth(row[: row.index(name)]) for row in (above, below) for name in row.split()]
    assert symbols == sorted(names)


@given(
    seed=st.integers(0, 10**6),
    script=st.sampled_from(list(SCRIPTS)),
    width=st.integers(40, 120),
    encoding=st.sampled_from(["utf-8", "ascii"]),
    stops=st.integers(2, 24),
    fault=st.integers(0, 24),
)
def test_every_row_fits_the_page_and_its_encoding(seed, script, width, encoding, stops, fault):
    network = generated(seed, 2, stops, script)
    page = Page(width, ASCII if encoding == "ascii" else UNICODE, encoding)
    run = network.lines["L0"].runs[0]
    route = (*ride("L0", *run), Hop(network.lines["L1"].runs[0][0], "jump"))
    pieces = [Piece(kind, name, "\x1b[2J" + "名" * (seed % 40)) for kind in ("pawn", "block", "x") for name in run[:2]]
    situation = Situation(Referee("zonal", network).generator, run[0])
    strip = text(strip_map(network, route, page, fault, "a rule " * (seed % 15)))
    board = text(board_rows(Scene(network, network.goal, pieces, route), page))
    for row in [*strip, *board, *text(move_rows(network, situation, page))]:
        assert 0 <= wcswidth(row) <= width
        assert row.encode(encoding, "replace").decode() == row
    assert sum(page.glyphs.pointer in row for row in strip) == (fault < len(route))


def test_the_board_shows_pawns_counters_and_the_approaches_to_the_goal(london):
    pieces = [Piece("pawn", "Monument", "Ann"), Piece("pawn", "Monument", "Bob"), Piece("pawn", "Chalk Farm", "Cy")]
    pieces += [Piece("block", "Euston", "Block"), Piece("block", "Cannon Street", "Circle Lock")]
    pieces += [Piece("token", "Tower Hill", "flag")] * 2
    rows = text(board_rows(Scene(london, london.goal, pieces), Page()))
    assert rows[:3] == [
        "Ann and Bob at Monument (zone 1)",
        "   Circle    ┳━ ✗ Cannon Street ━ Mansion House ━ Blackfriars …",
        "             ┗━ Tower Hill <flag x2> ━ Aldgate ━ Liverpool Street …",
    ]
    assert "   link      ┄┄ Bank (Central, DLR, Northern, Waterloo & City)" in rows
    goal = rows.index("Goal: ★ Mornington Crescent (zone 2)")
    assert rows[goal + 1 : goal + 4] == [
        "   Northern  ┳━ Camden Town ━",
        "             ┃    Chalk Farm [Cy] or ✗ Euston (zone 1) or Kentish Town",
        "             ┗━ ✗ Euston (zone 1) ━",
    ]
    assert rows[-3:] == ["✗ Blocked (Circle Lock): Cannon Street", "✗ Blocked: Euston", "Tokens: Tower Hill <flag x2>"]


@pytest.mark.parametrize("origin", [None, "Leyton", "Bank", "King's Cross St. Pancras"])
def test_each_move_is_in_one_group(london_2005, origin):
    generator = Referee("zonal").generator
    groups = grouped_moves(london_2005, Situation(generator, origin))
    assert sorted(name for names in groups.values() for name in names) == sorted(generator.destinations(origin))
    assert 1 < len(groups) <= 24


def test_where_moves_are_many_the_longer_ones_go_under_their_first_line(london):
    groups = grouped_moves(london, Situation(Referee("chancery").generator, "Morden"))
    headings = {name: plain(way.heading(london)) for way, names in groups.items() for name in names}
    assert headings["Epping"] == "Northern line, then Central line"
    assert headings["Chingford"] == "Northern line, then two changes"


def test_groups_name_the_lines_and_the_action(london_2005):
    groups = grouped_moves(london_2005, Situation(Referee("zonal").generator, "Leyton"))
    headings = {name: plain(way.heading(london_2005)) for way, names in groups.items() for name in names}
    assert headings["Stratford"] == "Central line"
    assert headings["Mile End"] == "Central line, with a zone change"
    assert headings["West Ham"] == "Central line, then Jubilee line"
    assert headings["West Acton"] == "Central line, then main-line jump, then Central line"
