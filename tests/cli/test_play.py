"""`mcref play`, from a pipe and at a real pseudo-terminal."""

import os
import shlex
from pathlib import Path

import pytest

import mcref
from tests.support import SAVED_FORMS, WINNING_CALLS, Terminal, run_process

PLAY = ("play", "zonal", "--players", "Ann,Bob", "--save", "a.mcref")
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


def saved_games():
    return sorted(Path("data/games").glob("*.mcref"))


def called(path="a.mcref"):
    return [entry.verdict.destination for entry in mcref.open_game(path, write=False).history[1:]]


def test_empty_input_ends_at_once_and_starts_no_game():
    assert run_process("play") == (0, "", "")
    assert saved_games() == []


def test_piped_calls_are_all_read_with_no_warning_or_escape_codes():
    played = run_process("play", stdin="\n".join(["zonal", "Ann, Bob", *WINNING_CALLS]).encode())
    assert (played.status, played.err) == (0, "")
    assert "Mornington Crescent! Bob wins." in played.out and "\x1b" not in played.out
    assert called(*saved_games()) == WINNING_CALLS


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_piped_answers_read_the_same_in_any_saved_form(cli, form):
    text = "zonal\nZoë,Bob\nBarons Court\nTurnham Green\nEast Putney\nEarl’s Court\n"
    clean = cli("play", "--save", "a.mcref", stdin=text)
    Path("a.mcref").unlink()
    assert cli("play", "--save", "a.mcref", stdin=SAVED_FORMS[form](text)) == clean
    assert called() == ["East Putney", "Earl's Court"]


@pytest.mark.parametrize("options", [(), ("zonal",), ("zonal", "--bot", "Hal"), ("--players", "Player,Bob")])
def test_piped_calls_with_no_answers_before_them_take_the_defaults(cli, options):
    played = cli("play", *options, "--save", "a.mcref", stdin="leyton")
    assert (played.status, played.err) == (0, "") and "Player> leyton" in played.out and called()[0] == "Leyton"


def test_blank_answers_take_the_defaults(cli):
    cli("play", "--seed", 1, stdin="\n\nLeyton\n")
    game = mcref.open_game(*saved_games(), write=False)
    assert (game.variant.name, game.players, game.calls) == ("zonal", ("Player", "Computer"), 2)


@pytest.mark.parametrize(
    ("answers", "status"), [("Quit\n", 0), ("zonal\nexit\n", 0), ("chess\n", 2), ("zonal\nA,a\n", 2)]
)
def test_no_game_is_saved_until_the_questions_are_answered(cli, answers, status):
    assert cli("play", stdin=answers).status == status and saved_games() == []


def test_in_a_pipe_a_bad_line_is_explained_and_never_guessed_at(cli):
    played = cli(*PLAY, stdin=f"Leytn\ny\nStratford\nLey\x1b[2Jton\n{'x' * 3000}\nAnn: Leyton\nAnn: Mile End\n")
    for words in ("Did you mean Leyton", "Illegal (the opening rule)", "limit of 2,000", "out of turn"):
        assert words in played.out + played.err
    assert called() == ["Leyton"] and "\x1b" not in played.out + played.err


def test_the_prompt_s_own_commands(cli):
    lines = ["Leyton", "why Acton Town", "moves", "rules", "Mile End", "log", "undo", "save b.mcref", "Stratford"]
    played = cli(*PLAY, stdin="\n".join([*lines, "quit", "Leyton"])).out
    for words in ("Illegal (rule 3", "West Acton", "House rules", "2. Bob: Mile End", "Took back Bob's `Mile End`"):
        assert words in played
    assert (called(), called("b.mcref")) == (["Leyton"], ["Leyton", "Stratford"])


def test_resume_alone_takes_the_latest_game(cli):
    assert "No game is saved" in cli("play", "--resume").err
    cli("play", "zonal", "--players", "Ann,Bob", stdin="Leyton\n")
    (earlier,) = Path("data/games").glob("*.mcref")
    os.utime(earlier, (0, 0))
    cli("play", "zonal", "--players", "Cy,Di", stdin="Epping\n")
    assert "Di to move from Epping" in cli("play", "--resume").out


def test_leaving_prints_a_command_that_resumes(cli):
    left = cli("play", "zonal", "--players", "NO,On,&Co,Zoë", "--save", "it's mine.mcref", stdin="Leyton\nMile End\n")
    resumed = cli(*shlex.split(left.out.splitlines()[-1])[1:], stdin="Bank\n")
    assert "&Co to move from Mile End" in resumed.out and "Zoë to move from Bank" in resumed.out
    assert "give nothing else" in cli("play", "--resume", "it's mine.mcref", "--seed", 0).err


def test_games_begun_in_the_same_minute_get_their_own_records(cli):
    for opening in ("Leyton", "Epping"):
        cli("play", "zonal", "--players", "Ann,Bob", stdin=opening)
    assert sorted(map(called, saved_games())) == [["Epping"], ["Leyton"]]


def test_a_whole_game_at_a_terminal():
    with Terminal("play") as terminal:
        terminal.enter("chess", prompt="[zonal]:")
        terminal.wait_for('There is no variant "chess"')
        terminal.enter("", prompt="[zonal]:")
        terminal.enter("Ann, Bob", prompt="[Player]:")
        terminal.enter("leyton", prompt="Ann>")
        terminal.enter("Acton Town", prompt="Bob>")
        terminal.wait_for("Illegal (rule 3")
        terminal.until(lambda: any("Leyton" in row for row in terminal.display.display[-2:]))  # the toolbar
        for call, prompt in zip(WINNING_CALLS[1:], ("Bob>", "Ann>", "Bob>"), strict=True):
            terminal.enter(call, prompt)
        terminal.wait_for("Mornington Crescent! Bob wins.")
        assert terminal.finish() == 0
    assert called(*saved_games()) == WINNING_CALLS and "WARNING" not in terminal.text


def test_ctrl_c_clears_the_line_and_ctrl_d_leaves_with_the_game_saved():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for_prompt("Ann>")
        terminal.press("Epping")
        terminal.wait_for_prompt("Epping")
        terminal.press(CTRL_C)
        terminal.enter("Leyton", prompt="Ann>")
        terminal.wait_for_prompt("Bob>")
        terminal.press(CTRL_D)
        assert terminal.finish() == 0
    assert "mcref play --resume a.mcref" in terminal.text and called() == ["Leyton"]


def test_names_need_no_quoting_and_tab_and_history_fill_them_in():
    with Terminal(*PLAY) as terminal:
        for typed, meant in [("Earl's Court",) * 2, ("Earl’s Court", "Earl's Court"), ("Harrow & Wealdstone",) * 2]:
            verdicts = terminal.text.count(f"{meant} is ")
            terminal.enter(typed, prompt="Ann>")
            terminal.until(lambda meant=meant, verdicts=verdicts: terminal.text.count(f"{meant} is ") > verdicts)
        terminal.wait_for_prompt("Ann>")
        terminal.press(UP)
        terminal.wait_for_prompt("Ann> Harrow & Wealdstone")
        terminal.press("\x15theyd")
        terminal.wait_for("Theydon Bois")
        terminal.press("\t")
        terminal.enter("", prompt="Ann> Theydon Bois")
        terminal.enter("quit", prompt="Bob>")
        assert terminal.finish() == 0
    assert called() == ["Theydon Bois"]


def test_a_typo_is_one_key_from_mended_and_a_shared_name_is_asked_about():
    with Terminal(*PLAY) as terminal:
        terminal.enter("Leytn", prompt="Ann>")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press("y")
        terminal.enter("why Edgware Road", prompt="Bob>")
        terminal.wait_for("2 Edgware Road (")
        terminal.wait_for_prompt(":")
        terminal.press("1")
        terminal.wait_for("Illegal")
        terminal.enter("quit", prompt="Bob>")
        assert terminal.finish() == 0
    assert called() == ["Leyton"]


def test_a_call_typed_again_in_place_of_a_key_loses_no_letter():
    with Terminal(*PLAY) as terminal:
        terminal.enter("Leytn", prompt="Ann>")
        terminal.enter("Epping\rquit", prompt="[Y/n]")
        assert terminal.finish() == 0
    assert called() == ["Epping"]


@pytest.mark.parametrize("answer", ["y", "yes"])
def test_what_follows_a_key_answers_nothing_else(answer):
    with Terminal("play", "dvorak", "--players", "Ann,Bob", "--seed", 13) as terminal:
        terminal.enter("Euston", prompt="Ann>")
        terminal.enter("Eustn Square", prompt="Bob>")
        terminal.enter(answer, prompt="[Y/n]")
        terminal.enter("quit", prompt="press Enter.")
        assert terminal.finish() == 0
    assert b"Pass the keyboard to Ann" in terminal.raw and b"Playable" not in terminal.raw


def test_a_mistyped_command_is_not_taken_for_a_station(cli):
    played = cli(*PLAY, stdin="baord\nLeytn\nresgin\nwhere am I\nLeyton\npass\n").out
    assert all(f"Did you mean {meant}?" in played for meant in ("`board`", "Leyton", "`resign`"))
    assert "`help` lists what you can say." in played and "Nobody may pass." in played


def test_the_toolbar_holds_a_long_status_whole_and_a_move_is_drawn():
    with Terminal(*PLAY) as terminal:
        terminal.until(lambda: terminal.display.display[-1].strip() == "intersection.")
        terminal.enter("Leyton", prompt="Ann>")
        terminal.enter("Stratford", prompt="Bob>")
        terminal.wait_for_prompt("Ann>")
        assert "◎" not in terminal.screen
        terminal.enter("West Acton", prompt="Ann>")
        terminal.wait_for("◎┄ main-line jump ┄◎━ Central ━◎")
