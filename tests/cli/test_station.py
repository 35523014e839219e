from pathlib import Path

import pytest

from tests.support import run_process


def test_text(cli):
    assert cli("station", "monument").out.splitlines() == [
        "Monument: zone 1, interchange, north bank",
        "  Circle line to Cannon Street or Tower Hill",
        "  District line to Cannon Street or Tower Hill",
        "  Link to Bank",
        "  Also called Eastcheap",
    ]


def test_json(cli):
    found = cli("station", "new", "x", "--map", "london-2005", "--json").json
    expected = {
        "name": "New Cross",
        "zones": ["2"],
        "lines": ["East London"],
        "main_line": True,
        "interchange": False,
        "terminus": True,
        "bank": "south",
        "adjacent": ["Surrey Quays"],
    }
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("typed", "error", "words"),
    [
        ("Aldwych", "unknown-station", "is not on the map london"),
        ("Edgware Road", "ambiguous-station", "could be Edgware Road (Bakerloo) or Edgware Road (Circle)"),
        ("Brixtn", "unknown-station", "Did you mean Brixton"),
    ],
)
def test_a_name_that_picks_no_one_station(cli, typed, error, words):
    status, out, err = cli("station", typed)
    assert (status, out) == (2, "")
    assert words in err
    assert cli("station", typed, "--json").json["error"] == error


def test_a_terminal_that_cannot_show_the_name_gets_escapes():
    Path("kobe.yaml").write_text("lines: {海岸線: [三宮, 新長田]}", encoding="utf-8")
    result = run_process("station", "三宮", "--map", "kobe.yaml", env={"PYTHONIOENCODING": "cp1252"})
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("\\u4e09\\u5bae: terminus")
