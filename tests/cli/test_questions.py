"""The prompt's questions, asked through `mcref call`."""

from pathlib import Path

import pytest

from tests.support import Terminal


@pytest.mark.parametrize("question", ["rules", "moves", "why Bank", "board", "station Oval", "show", "log"])
def test_a_question_gets_the_answer_that_the_prompt_gives_and_changes_nothing(cli, record, question):
    before = record.read_bytes()
    asked = cli("call", record, question)
    assert (asked.status, asked.err) == (0, "")
    assert f"> {question}\n{asked.out}The game is saved." in cli("play", "--resume", record, stdin=question).out
    reply = cli("call", record, question, "--json").json
    assert reply["reason"] in asked.out and reply["turn"] == "Ann"
    assert cli("call", record, question, "--quiet") == (0, "", "")
    assert record.read_bytes() == before


def test_help_lists_only_what_a_script_can_say(cli, record):
    told = cli("call", record, "HELP").out
    assert all(word in told for word in ("offer draw", "why STATION", "`undo`", "`hint`"))
    assert "quit" not in told and "Tab" not in told


def test_why_exits_as_the_move_would(cli, record):
    refused = cli("call", record, "why Epping", "--json")
    assert (refused.status, refused.json["rule"]) == (1, "rule-3")


def test_json_holds_no_colour_even_on_a_terminal(record):
    with Terminal("call", record, "board", "--json") as terminal:
        assert terminal.finish() == 0
    assert b"Last move" in terminal.raw and b"\x1b" not in terminal.raw and b"u001b" not in terminal.raw


def test_a_station_that_is_named_like_a_command_can_be_called(cli):
    Path("m.yaml").write_text("goal: End\nlines: {Red: [Board, Draw, Station Road, End]}")
    assert cli("new", "dvorak", "g.mcref", "--map", "m.yaml", "--players", "A,B").status == 0
    for name in ("Board", "Draw", "Station Road"):
        assert cli("call", "g.mcref", name, "--dry-run", "--json").json["to"] == name


@pytest.mark.parametrize("words", [("resign", "--as", "Hal"), ("Hal: resign",), ("hand", "--as", "hal")])
def test_nobody_speaks_for_a_bot(cli, words):
    cli("new", "dvorak", "g.mcref", "--players", "Ann", "--bot", "Hal")
    before = Path("g.mcref").read_bytes()
    assert cli("call", "g.mcref", *words) == (2, "", "Hal is a computer player, and speaks for itself.\n")
    assert Path("g.mcref").read_bytes() == before
