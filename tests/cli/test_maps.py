from pathlib import Path

import pytest

BROKEN = "lines:\n  Red: [A, B, C]\n  Blue: [X, Y]\ngoal: Z\n"


def test_list(cli):
    assert [(row["name"], row["stations"]) for row in cli("map", "list", "--json").objects] == [
        ("london", 420),
        ("london-2005", 302),
    ]
    assert cli("map", "list").out.startswith("london: 420 stations, 19 lines\n")


@pytest.mark.parametrize(("name", "stations", "lines"), [("london", 420, 19), ("london-2005", 302, 13)])
def test_the_bundled_maps_have_no_problems(cli, name, stations, lines):
    result = cli("map", "check", name, "--json")
    assert (result.status, result.json) == (0, {"stations": stations, "lines": lines, "problems": []})


def test_check_lists_every_problem_with_its_line(cli):
    Path("mine.yaml").write_text(BROKEN)
    status, out, _ = cli("map", "check", "mine.yaml")
    pieces, goal, summary = out.splitlines()
    assert pieces.startswith("mine.yaml, line 3: the network is in 2 pieces")
    assert goal.startswith('mine.yaml, line 4: the goal, "Z", is not a station')
    assert (status, summary) == (2, "mine.yaml: 5 stations, 2 lines, 2 problems.")
    assert cli("map", "check", "mine.yaml", "--quiet") == (2, "", "")


def test_check_reads_standard_input(cli):
    report = cli("map", "check", "-", "--json", stdin=BROKEN).json
    assert (report["error"], [problem["line"] for problem in report["problems"]]) == ("bad-map", [3, 4])


@pytest.mark.parametrize(("name", "error"), [("paris", "unknown-map"), (".", "file-error")])
def test_check_of_no_map(cli, name, error):
    result = cli("map", "check", name, "--json")
    assert (result.status, result.json["error"]) == (2, error)
