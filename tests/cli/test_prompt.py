"""What can go wrong between a keyboard and a call, at a real pseudo-terminal."""

import os
import shlex
import sys
from pathlib import Path

import pytest

import mcref
from tests.support import WINNING_CALLS, Terminal

PLAY = ("play", "zonal", "--players", "Ann,Bob", "--save", "a.mcref")
CHANCERY = ("play", "chancery", "--players", "Ann,Bob", "--seed", 1, "--save", "a.mcref")
DUMB = {"TERM": "dumb"}


def called():
    return [entry.verdict.destination for entry in mcref.open_game("a.mcref", write=False).history[1:]]


@pytest.fixture
def nearly_won():
    with mcref.new_game("zonal", ["Ann", "Bob"], path="a.mcref") as game:
        for call in WINNING_CALLS[:3]:
            game.play(call)
    return "play", "--resume", "a.mcref"


@pytest.mark.parametrize("env", [{}, DUMB])
@pytest.mark.parametrize("keys", ["Mornington Croissant\r\r", "Not Mornington Crescent!\ryour move\r", "Eustn\ry\r"])
def test_what_is_typed_ahead_answers_no_question(nearly_won, keys, env):
    with Terminal(*nearly_won, env=env) as terminal:
        terminal.wait_for_prompt("Bob>")
        terminal.press(keys + "quit\r")
        assert terminal.finish() == 0
    assert called() == WINNING_CALLS[:3]


@pytest.mark.parametrize(("key", "wins"), [("\r", False), ("y", False), ("1", True)])
def test_the_goal_is_never_a_default(nearly_won, key, wins):
    with Terminal(*nearly_won) as terminal:
        terminal.enter("Mornington Croissant")
        terminal.wait_for_prompt("go back:")
        terminal.press(key)
        terminal.wait_for("wins") if wins else terminal.until(lambda: terminal.cursor_row.startswith("Bob>"))
    assert called() == WINNING_CALLS[: 3 + wins]


def test_a_paste_is_a_call_to_a_line():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for_prompt("Ann>")
        terminal.press("\x1b[200~Leyton\r\n\r\nStratford\nWest Ham\r\x1b[201~quit\r")
        assert terminal.finish() == 0
    assert called() == ["Leyton", "Stratford", "West Ham"]


@pytest.mark.parametrize("env", [{}, DUMB])
@pytest.mark.parametrize(("keys", "meant"), [("Newbury Park\r", "Newbury Park"), ("n\rLeyton\r", "Leyton")])
def test_a_call_typed_at_the_question_stands(keys, meant, env):
    with Terminal(*PLAY, env=env) as terminal:
        terminal.wait_for_prompt("Ann>")
        terminal.press("Newbry Park\r")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press(keys)
        terminal.wait_for_prompt("Bob>")
    assert called() == [meant]


@pytest.mark.parametrize(("flags", "env"), [((), DUMB), (("--plain",), {})])
def test_enter_is_yes_with_no_escape_codes(flags, env):
    with Terminal(*PLAY, *flags, env=env) as terminal:
        for prompt, line in (("Ann>", "Leytn"), ("[Y/n]", ""), ("Bob>", "quit")):
            terminal.wait_for_prompt(prompt)
            terminal.press(line + "\r")
        assert terminal.finish() == 0
    assert called() == ["Leyton"] and b"\x1b" not in terminal.raw


def test_plain_is_words_only():
    with Terminal(*PLAY, "--plain") as terminal:
        terminal.press("Leyton\rWest Acton\rboard\rmoves\rwhy Bank\rhelp\rquit\r")
        assert terminal.finish() == 0
    assert terminal.raw.isascii() and b"\x1b" not in terminal.raw and b"White City" in terminal.raw


def test_ctrl_z_suspends():
    env = {"PS1": "$ ", "HISTFILE": os.devnull}
    with Terminal(program=["bash", "--norc", "--noprofile"], env=env) as bash:
        bash.wait_for_prompt("$")
        bash.press(shlex.join([sys.executable, "-m", "mcref", *PLAY]) + "\r")
        bash.wait_for_prompt("Ann>")
        bash.press("Ley\x1a")
        bash.wait_for("Stopped")
        bash.press("fg\r")
        bash.wait_for_prompt("Ann> Ley")
        bash.press("ton\r")
        bash.wait_for_prompt("Bob>")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("Back to Dollis Hill", "Dollis Hill"),
        ("Central line to Stratford", "Stratford"),
        ("Camden Town, blocking Mornington Crescent", "Camden Town"),
        ("Stratford via Mile Edn", "Mile End"),
    ],
)
def test_the_station_that_is_called_is_offered_first(cli, record, line, first):
    assert cli("call", record, line, "--json").json["suggestions"][0] == first


def test_a_deleted_record_is_owned_up_to_and_saved_again():
    with Terminal(*PLAY) as terminal:
        terminal.enter("Leyton")
        terminal.wait_for_prompt("Bob>")
        Path("a.mcref").unlink()
        terminal.enter("quit")
        terminal.wait_for("The game is not saved")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press("\r")
        assert terminal.finish() == 0
    assert called() == ["Leyton"]


def test_the_resume_command_works_for_a_name_with_a_dash(cli):
    out = cli("play", "zonal", "--players", "A,B", "--save=-x.mcref", stdin="Leyton").out
    assert "from Leyton" in cli(*shlex.split(out.splitlines()[-1])[1:]).out


def test_a_call_after_the_end_gives_the_result_once(cli, nearly_won):
    cli("call", "a.mcref", WINNING_CALLS[3])
    assert cli("call", "a.mcref", "Bank").out.count("Bob wins") == 1


def test_an_empty_argument_is_no_opening(cli):
    assert [cli("check", "zonal", *names).status for names in (("", "Bank"), ("Leyton", " "))] == [2, 2]


def test_the_marker_blames_only_the_rule_that_breaks_there(cli):
    rules = ("--rule", "no changing lines", "--rule", "at most five stops")
    out = cli("check", "chancery", "Charing Cross", "Mornington Crescent", *rules, "--strip").out
    (marker,) = (row for row in out.splitlines() if "▲" in row)
    assert "rule 1 and rule 2" in out and marker.count("rule") == 1


def test_a_dry_run_tells_nobody_else_what_is_held(cli):
    with mcref.new_game("dvorak", ["Ann", "Bob"], seed=13, path="g.mcref") as game:
        game.play("Euston")
        game.play("Euston")
        held = game.view("Ann").hand[0]
    tries = [cli("call", "g.mcref", f"play {card}", "--dry-run") for card in (held, "Knip")]
    assert tries[0] == tries[1] and tries[0].status == 2
    assert cli("call", "g.mcref", "Warren Street", "--dry-run").status == 0
    assert "tried only" not in cli("call", "g.mcref", f"play {held}", "--dry-run", "--as", "Ann").err


def chancery_at_a_move(terminal):
    for line in ("Morden", "Brixton", "variant no more than 3 stops"):
        terminal.enter(line)
    terminal.wait_for_prompt("[Y/n]")
    terminal.press("\r")
    terminal.enter("")
    terminal.enter("Vauxhall")


def test_a_chip_is_not_spent_until_its_veto_is_confirmed_and_silence_is_quiet():
    with Terminal(*CHANCERY, rows=80) as terminal:
        chancery_at_a_move(terminal)
        terminal.enter("veto no ending at Vauxhall")
        terminal.wait_for_prompt("[Y/n]")
        assert "You may not end at Vauxhall." in terminal.text and "chips left" not in terminal.text
        terminal.press("\r")
        terminal.wait_for("2 chips left")
        assert terminal.text.count("You may not end at Vauxhall.") == 1 and "accepts." not in terminal.text


def test_help_fits_a_small_screen():
    with Terminal(*CHANCERY, rows=24) as terminal:
        terminal.enter("help")
        terminal.wait_for("help all")
        assert "> help" in terminal.text and "supply NUMBER KIND" in terminal.text
        terminal.enter("help overrule")
        terminal.wait_for("Spend a chip to cancel the veto.")


def test_a_bot_says_its_rule_once(cli):
    out = cli("play", "chancery", "--bot", "A:master", "--bot", "B", "--bot", "C", "--seed", 3).out
    assert ": veto " in out and "The referee reads" not in out.partition(": veto ")[2]


def test_a_card_s_text_is_given_only_as_it_comes_to_hand(cli):
    out = cli("play", "dvorak", "--players", "Ann", "--bot", "Hal:random", "--seed", 13, stdin="Epping\nend\n").out
    told = [line for line in out.splitlines() if line.startswith("  ") and ": " in line and len(line) > 60]
    assert told and out.count("Playable: ") >= 1 and len(told) <= 7
