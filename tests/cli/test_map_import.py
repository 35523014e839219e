import os
from pathlib import Path

import pytest

from mcref.network import load_map
from tests.network.gtfs.feeds import FeedBuilder, crossroads, write_folder, write_zip
from tests.support import Terminal, run_process, small_map


@pytest.fixture
def feed():
    return write_zip(crossroads().route("9", "Hub Depot", kind=3).route("T", "Hub Quay", kind=0).tables())


def test_the_map_goes_to_standard_output_and_the_notes_to_standard_error(cli, feed):
    status, out, err = cli("map", "import", feed)
    assert (status, len(small_map(out).stations)) == (0, 25)
    assert "Left out 1 bus route and 1 tram route. For more lines, give --modes metro,tram." in err
    assert err.endswith("The map has 25 stations and 2 lines. It has no goal, so a game on it needs --goal.\n")
    assert cli("map", "import", feed, "--quiet") == (0, out, "")
    assert cli("map", "check", "-", stdin=out).status == 0


@pytest.mark.parametrize("modes", [["--modes", "metro,tram"], ["--modes", "Tram", "--modes", "metro"]])
def test_modes(cli, feed, modes):
    assert cli("map", "import", feed, *modes, "--json").json["lines"] == 3


def test_a_zonal_game_is_won_on_an_imported_map(cli, feed):
    assert cli("map", "import", feed, "--rings", 3, "--goal", "n3", "-o", "city.yaml")[:2] == (0, "")
    assert load_map("city.yaml").goal == "N3"
    assert cli("new", "zonal", "game.mc", "--map", "city.yaml", "--players", "Ann,Bob").status == 0
    assert cli("call", "game.mc", "N6").status == 0
    assert cli("call", "game.mc", "N3", "--json").json["winner"] == "Bob"


def test_json_holds_the_map_or_its_file(cli, feed):
    piped = cli("map", "import", feed, "--rings", 3, "--json").json
    saved = cli("map", "import", feed, "--rings", 3, "--json", "-o", "city.yaml").json
    assert (piped["stations"], piped["zones"], piped["goal"]) == (25, ["1", "2", "3"], None)
    assert Path(saved["file"]).read_text() == piped["map"]
    assert "Made 3 zones around Hub." in saved["notes"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--goal", "Hubb"], "unknown-station"),
        (["--modes", "rail"], "bad-feed"),
        (["--modes", "boat"], "unknown-mode"),
        (["--rings", "0"], "usage"),
        (["-o", "no/such/folder.yaml"], "file-error"),
        (["-o", "feed.zip"], "usage"),
    ],
)
def test_a_refusal_changes_no_file(cli, feed, arguments, error):
    Path("city.yaml").write_text("mine")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    result = cli("map", "import", feed, "-o", "city.yaml", *arguments, "--json")
    assert (result.status, result.json["error"]) == (2, error)
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


def test_a_table_of_the_feed_is_never_overwritten(cli):
    assert (
        "would destroy the feed"
        in cli("map", "import", write_folder(crossroads().tables()), "-o", "feed/stops.txt").err
    )


def test_the_map_is_utf8_whatever_the_terminal_is():
    tables = FeedBuilder().stop("a", 0, 0, "三宮\x1b[31m").route("海岸線", "a 新長田").tables()
    result = run_process("map", "import", write_zip(tables), env={"PYTHONIOENCODING": "cp1252"})
    assert list(small_map(result.out).stations) == ["三宮 [31m", "新長田"]


def test_a_terminal_shows_progress(feed):
    with Terminal("map", "import", feed, "-o", "city.yaml") as terminal:
        assert terminal.finish() == 0
        assert b"Reading stop_times.txt" in terminal.raw
        assert "city.yaml has 25 stations" in terminal.text
