import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from mcref.drawing import spans
from mcref.drawing.scene import Scene
from mcref.drawing.terminal.camera import ZOOMS, Camera, following, whole_view
from mcref.drawing.terminal.captions import legend, status
from mcref.drawing.terminal.frame import MOVE, Frame
from mcref.drawing.terminal.ground import Ground
from mcref.game import Piece, Situation
from tests.drawing.maps import SCRIPTS, generated

LONDON = Ground(mcref.load_map("london-2005"))


def zonal_scene(origin):
    referee = mcref.Referee("zonal")
    scene = Scene(referee.network, referee.network.goal, [Piece("pawn", origin, "Play")])
    return scene.with_moves(Situation(referee.generator, origin))


def text_of(frame):
    return "\n".join(map(spans.plain, frame.rows()))


@pytest.mark.parametrize("name", mcref.bundled_maps())
def test_close_up_every_station_is_named_and_zoomed_out_all_are_in_view(name):
    ground = Ground(mcref.load_map(name))
    scene = Scene(ground.network, ground.network.goal)
    assert set(Frame(ground, scene, Camera(115 + 65j, 2), spans.Page(1100), 300).named) == set(ground.network.stations)
    whole = Frame(ground, scene, whole_view(ground.diagram, 80 + 20j), spans.Page(80), 20)
    assert set(whole.in_view) == set(ground.network.stations)
    assert scene.goal in whole.named


def test_from_any_station_the_mover_and_the_goal_are_shown_and_only_moves_are_marked():
    for origin in list(LONDON.network.stations)[::7]:
        scene = zonal_scene(origin)
        frame = Frame(LONDON, scene, following(scene, LONDON.diagram, 100 + 16j), spans.Page(100), 16)
        assert origin in frame.named
        assert "★" in text_of(frame) and "[Play]" in text_of(frame)
        marked = {
            name for name in frame.in_view if frame.cells[frame.places[name][1]][frame.places[name][0]].style == MOVE
        }
        assert {frame.places[name] for name in marked} <= {frame.places[name] for name in scene.moves}
        assert scene.marked_moves()[0] in spans.plain(status(frame, None)[1])
        assert "Goal on Northern" in spans.plain(status(frame, None)[0])


def test_pieces_zones_and_main_line_marks_need_no_colour():
    pieces = [
        Piece("pawn", "Euston", "Ann"),
        Piece("block", "Angel", "Block"),
        *[Piece("token", "Holborn", "flag")] * 2,
    ]
    scene = Scene(LONDON.network, "Mornington Crescent", pieces)
    for page, marks in (spans.Page(120), "◆✗★"), (spans.Page(120, spans.ASCII, "ascii"), "MX*"):
        text = text_of(Frame(LONDON, scene, Camera(LONDON.diagram.points["Russell Square"], 1.5), page, 50))
        assert all(words in text for words in ("1 main [Ann]", "1 <flag x2>", *marks))
        assert text.isascii() == (page.encoding == "ascii")


@given(
    script=st.sampled_from(list(SCRIPTS)),
    width=st.integers(4, 130),
    height=st.integers(1, 40),
    zoom=st.sampled_from(ZOOMS),
    at=st.integers(0, 9),
    label=st.text(max_size=30),
)
def test_every_row_is_exactly_as_wide_as_the_screen(script, width, height, zoom, at, label):
    ground = Ground(generated(3, lines=3, stops=5, script=script))
    names = list(ground.network.stations)
    scene = Scene(ground.network, names[0], [Piece("pawn", names[-1], label), Piece("token", names[at], label)])
    frame = Frame(ground, scene, Camera(ground.diagram.points[names[at]], zoom), spans.Page(width), height)
    assert [spans.row_columns(row) for row in frame.rows()] == [width] * height
    assert spans.row_columns(legend(frame, "keys")) <= width + 1
    assert not any(character < " " for row in frame.rows() for span in row for character in span.text)
