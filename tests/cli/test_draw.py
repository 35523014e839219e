from pathlib import Path

import pytest

import mcref
from tests.drawing.reading import Picture
from tests.support import SAVED_FORMS, Terminal, run_process

TOWN = """\
goal: Park
credits: Drawn from memory.
lines:
  Red: [Quay, Café, Cross, Park]
  Blue: [Hill, Cross, Mill]
stations:
  Quay: {zones: 3, at: [50.00, 0.00]}
  Café: {zones: 2, at: [50.00, 0.01]}
  Cross: {zones: 1, at: [50.00, 0.02]}
  Park: {zones: 1, at: [50.00, 0.03]}
  Hill: {zones: 2, at: [50.01, 0.02]}
  Mill: {zones: 2, at: [49.99, 0.02]}
"""
DRAW = "map", "draw", "--map", "town.yaml"


@pytest.fixture(autouse=True)
def _town(_own_folders):
    Path("town.yaml").write_text(TOWN, encoding="utf-8")


@pytest.fixture
def record():
    with mcref.new_game("zonal", ["Ann", "Bob"], map="town.yaml", path="game.mcref") as game:
        game.play("Quay")
        game.play("Café")
    return "game.mcref"


def saved(path="board.svg"):
    return Picture(Path(path).read_text(encoding="utf-8"))


def marked(picture):
    places = picture.places(mcref.load_map("town.yaml"))
    return sorted(name for name in places if places[name] in dict(picture.discs("moves")))


def test_it_draws_to_a_file_or_a_pipe(cli):
    assert cli(*DRAW, "-o", "board.svg") == (0, "Drew town, 6 stations, in board.svg.\n", "")
    assert cli(*DRAW).out == cli(*DRAW, "-o", "-").out == Path("board.svg").read_text(encoding="utf-8")
    assert "Goal: Park" in saved().words("key")
    assert "Drawn from memory." in " ".join(saved().words("key"))
    assert cli(*DRAW, "--goal", "mill", "--json").json == {
        "file": "board.svg",
        "map": "town",
        "stations": 6,
        "lines": 2,
    }
    assert "Goal: Mill" in saved().words("key")


def test_the_picture_is_the_same_in_every_process_and_encoding():
    environments = {"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "PYTHONIOENCODING": "ascii"}
    first, second = (run_process(*DRAW, "--moves", "zonal", "Hill", env=env) for env in environments)
    assert first == second
    assert "Café" in Picture(first.out).words("names")


def test_a_game_brings_its_map_its_pieces_and_its_last_route(cli, record):
    Path("town.yaml").rename("elsewhere.yaml")
    picture = Picture(cli("map", "draw", "--game", record).out)
    assert picture.words("pieces") == ["Play"]
    assert len(picture.part("route")) == 1
    assert picture.words("heading")[1].startswith("Ann to move from Café")


def test_moves_are_marked_with_the_variants_own_options(cli, record):
    assert marked(Picture(cli(*DRAW, "--moves", "zonal", "quay").out)) == ["Café"]
    in_game = cli("map", "draw", "--game", record, "--moves", "zonal", "Café")
    assert marked(Picture(in_game.out)) == ["Cross", "Park", "Quay"]
    blocked = Picture(cli(*DRAW, "--block", "Hill", "--moves=dvorak", "Mill").out)
    assert marked(blocked) == ["Cross"]
    assert blocked.words("heading")[1] == "Dvorak: moves from Mill, with --block Hill."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*DRAW, "-o", "town.yaml"), "town.yaml exists, and is not a picture that mcref drew"),
        ((*DRAW, "-o", "board.png"), "SVG, not PNG"),
        ((*DRAW, "-o", "board.svg", "--paper", "A4"), "--paper is for a PDF"),
        ((*DRAW, "-o", "board.pdf", "--paper", "A9"), "'A9' is not one of"),
        (("cards", "-o", "cards.svg"), "ends in .pdf"),
        (("map", "view", "--map", "town.yaml"), "needs a terminal"),
        (("map", "layout", "town.yaml", "-o", "town.yaml", "--force"), "would destroy the map"),
        (("check", "dvorak", "Quay", "--map", "town.yaml", "--house", "by-the-diagram"), "has no diagram"),
        ((*DRAW, "-o", "missing/board.svg"), "Cannot write missing/board.svg"),
        ((*DRAW, "-o", "."), "Cannot write ."),
        ((*DRAW, "--moves", "zonal", "Nowhere"), "Nowhere"),
        ((*DRAW, "--moves", "chess", "Quay"), 'no variant "chess"'),
        ((*DRAW, "--moves", "zonal"), "requires 2 arguments"),
        ((*DRAW, "--block", "Hill"), "needs --moves"),
        ((*DRAW, "--game", "game.mcref"), "--game takes no --map"),
        (("map", "draw", "--game", "game.mcref", "--moves", "dvorak", "Quay"), "That game is zonal"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(cli, record, arguments, cause):
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_our_own_picture_is_replaced_however_it_was_saved(cli, form):
    Path("board.svg").write_bytes(SAVED_FORMS[form](cli(*DRAW).out))
    assert cli(*DRAW, "-o", "board.svg", "--goal", "Mill").status == 0
    assert "Goal: Mill" in saved().words("key")


def test_force_replaces_any_file(cli):
    Path("board.svg").write_text("<svg/>")
    assert cli(*DRAW, "-o", "board.svg").status == 2
    assert cli(*DRAW, "-o", "board.svg", "--force").status == 0
    assert len(saved().words("names")) == 6


def test_draw_at_the_prompt_marks_the_moves_and_spares_other_files(cli, record):
    Path("mine.svg").write_text("<svg/>")
    result = cli("play", "--resume", record, stdin='draw\ndraw\ndraw mine.svg\ndraw a card\ndraw "my game.svg"\n')
    said = result.out + result.err
    assert said.count("Drew the board in board.svg.") == 2
    assert "It was left alone" in said
    assert "a name that ends in .svg" in said
    assert Path("mine.svg").read_text() == "<svg/>"
    assert marked(saved()) == marked(saved("my game.svg")) == ["Cross", "Park", "Quay"]


def test_at_a_terminal_draw_asks_before_replacing(record):
    Path("board.svg").write_text("<svg/>")
    with Terminal("play", "--resume", record) as terminal:
        terminal.enter("draw")
        terminal.wait_for_prompt("Replace it? [y/N]")
        assert Path("board.svg").read_text() == "<svg/>"
        terminal.press("y")
        terminal.wait_for("Drew the board")
    assert saved().words("pieces") == ["Play"]
