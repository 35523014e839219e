"""Programs and plugins written against release 0.1.0 keep working."""

import importlib
import inspect
import shutil
from functools import reduce

import pytest

import mcref
from tests.support import ROOT

RELEASE = ROOT / "tests" / "fixtures" / "release-0.1"
NAMES = (RELEASE / "python-names.txt").read_text().splitlines()[1:]


def written(parameter):
    stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    return stars + parameter.name + "=" * (parameter.default is not parameter.empty)


@pytest.mark.parametrize("module", sorted({line.partition(":")[0] for line in NAMES}))
def test_each_name_is_where_it_was_and_takes_what_it_took(module):
    for line in (line.removeprefix(f"{module}:") for line in NAMES if line.startswith(f"{module}:")):
        name, bracket, listed = line.rstrip(")").partition("(")
        found = reduce(getattr, name.split("."), importlib.import_module(module))
        if bracket:
            then = listed.split(", ") if listed else []
            now = [written(parameter) for parameter in inspect.signature(found).parameters.values()]
            assert now[: len(then)] == then, name
            assert all(added.endswith("=") for added in now[len(then) :]), name


def opened(name):
    return mcref.open_game(ROOT / "tests" / "fixtures" / "format-1" / f"{name}.mcref", write=False)


def has_fields(value, fields):
    return list(value._fields[: len(fields.split())]) == fields.split()


def test_the_zonal_view_keeps_its_fields():
    assert has_fields(opened("zonal-half-played").view(), "players moves_made station called outcome")


def test_the_dvorak_view_keeps_its_fields():
    game = opened("dvorak-finished")
    boards = [entry.state.board for entry in game.history]
    in_play = next(entry for board in boards for entry in board.in_play)
    task = next(task for board in boards for task in board.tasks)
    assert has_fields(game.view(), "board viewer hand hand_sizes pile_size")
    assert has_fields(
        game.view().board,
        "players stations pack turn fresh moved ending blocks in_play laid resolving discards tasks winner",
    )
    assert has_fields(in_play, "number play owner holder here is_thing first_turn last_turn counter spent doomed")
    assert has_fields(in_play.play, "card player line direction things stations")
    assert has_fields(task, "kind player cards why") and task.kind == "discard"


def test_the_chancery_view_keeps_its_fields():
    game = opened("chancery-finished")
    states = [entry.state for entry in (*game.history, *opened("chancery-half-played").history)]
    assert has_fields(
        game.view(),
        "players chips seats stage queue mover laws vetoed taken_back tokens supplies die move strikes proposal ballot "
        "defeated chips_lost next_number outcome",
    )
    assert {state.stage for state in states} == {"pawn", "variant", "move", "veto", "reply", "vote"}
    parts = {
        "name station previous first_turn": (state.seats[0] for state in states),
        "number wording tree name maker": (law for state in states for law in state.laws),
        "kind station facing": (token for state in states for token in state.tokens),
        "route token": (state.move for state in states),
        "law purpose tested dubious": (state.proposal for state in states),
        "motion proposer law resume votes": (state.ballot for state in states),
    }
    for fields, values in parts.items():
        assert has_fields(next(filter(None, values)), fields)


def test_the_example_plugin_of_the_release_goes_on_with_its_record(cli, install_plugin):
    install_plugin({"dash": "plugin:Dash"}, (RELEASE / "mcref_dash.py").read_text().replace("mcref_dash:", "plugin:"))
    shutil.copy(RELEASE / "dash.mcref", ".")
    assert cli("check", "dash", "Leyton", "Woodford", "--roll", 4).status == 0
    assert cli("show", "dash.mcref", "--verify", "--json").json["calls"] == 4
    assert [reply["player"] for reply in cli("call", "dash.mcref", "Debden", "--json").json["replies"]] == ["Hal"]
