from collections import Counter
from pathlib import Path

import pytest

import mcref

THREE_STOPS = "lines: {Red: [A, B, C]}\nstations: {A: {zones: 1}, B: {zones: 2}, C: {zones: 3}}\n"


def test_a_win(cli):
    assert cli("solve", "euston") == (0, "Euston: win in 1 ply. Best: Mornington Crescent. It wins.\n", "")


def test_a_draw_names_a_move_that_holds_it(cli):
    answer = cli("solve", "West", "Acton", "--json").json
    assert (answer["station"], answer["value"], answer["plies"]) == ("West Acton", "draw", None)
    assert mcref.check("zonal", "West Acton", answer["best"])
    assert not mcref.check("zonal", answer["best"], "Mornington Crescent")


def test_every_station(cli):
    answers = cli("solve", "--map", "london", "--json").objects
    assert Counter(answer["value"] for answer in answers) == {"win": 37, "draw": 382, "loss": 1}


def test_any_map_and_goal(cli):
    Path("three.yaml").write_text(THREE_STOPS)
    assert cli("solve", "--map", "three.yaml", "--json").json["error"] == "no-goal"
    assert cli("solve", "--map", "three.yaml", "--goal", "A").out.splitlines() == [
        "A: loss. It is the goal: whoever called it has won.",
        "B: win in 1 ply. Best: A.",
        "C: loss in 2 plies. Best: B.",
        "",
        "For the player about to move, with A to reach: 1 win, 1 loss and 0 draws.",
        "For the opener it is a win in 3 plies. Best: C.",
    ]


def test_a_free_opening_jump_changes_the_answer(cli):
    values = [
        cli("solve", "Queen's Park", "--json", *house).json["value"] for house in ([], ["--house=free-opening-jump"])
    ]
    assert values == ["draw", "win"]


def test_under_no_repeats_it_answers_where_it_has_a_proof(cli, monkeypatch):
    values = [cli("solve", name, "--house", "no-repeats", "--json").json for name in ("Euston", "Leyton")]
    assert [(it["value"], it["plies"]) for it in values] == [("win", 1), ("win", None)]
    monkeypatch.setattr("mcref.zonal.norepeats.NoRepeats._pairs_answer", lambda *arguments: False)
    unproved = cli("solve", "Leyton", "--house", "no-repeats", "--json")
    assert (unproved.status, unproved.json["value"]) == (3, None)


@pytest.mark.parametrize(("arguments", "status", "words"), [(["Laytn"], 2, "Leyton")])
def test_refusals(cli, arguments, status, words):
    result = cli("solve", *arguments)
    assert (result.status, result.out) == (status, "") and words in result.err
