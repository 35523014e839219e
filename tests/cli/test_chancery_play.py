"""Chancery Lane by message, and at a real pseudo-terminal."""

import sys
from pathlib import Path

import pytest

import mcref
from tests.chancery.play.tables import VARIANT, poised, seated, stand, table
from tests.support import Terminal

RULE = "you may not travel more than two stops"


@pytest.fixture
def say(cli):
    return lambda player, call, *options: cli("call", "g.mcref", call, "--as", player, *options)


def test_a_game_by_message_has_the_fixed_keys_and_statuses(say):
    poised(path="g.mcref").close()
    for player, call, status, rule, turn in [
        ("Cy", f"veto {RULE}", 1, "out-of-turn", "Bob"),
        ("Bob", f"veto {RULE}", 0, None, "Cy"),
        ("Cy", "accept", 0, None, "Ann"),
        ("Ann", "accept all", 0, None, "Ann"),
        ("Ann", "Crescent", 1, "rule-2", "Ann"),
        ("Ann", "Bank", 0, None, "Bob"),
    ]:
        reply = say(player, call, "--json")
        assert (reply.status, reply.json["rule"], reply.json["turn"]) == (status, rule, turn), call
    before = Path("g.mcref").read_bytes()
    lost = say("Bob", "veto you must hum the anthem", "--json")
    assert (lost.status, lost.json["legal"], lost.json["understood"]) == (3, None, False)
    assert say("Bob", "veto", "--json").status == 2
    assert "The referee reads" in say("Bob", f"veto {RULE}", "--dry-run").out
    assert Path("g.mcref").read_bytes() == before


def test_with_as_nobody_accepts_for_the_others(say):
    poised(path="g.mcref").close()
    by_mover, by_bob = say("Ann", "accept all", "--json").json, say("Bob", "accept all", "--json").json
    assert (by_mover["rule"], by_mover["turn"], by_mover["winner"]) == ("out-of-turn", "Bob", None)
    assert (by_bob["legal"], by_bob["turn"], by_bob["winner"]) == (True, "Cy", None)


def test_players_and_a_rules_name_are_saved_and_resumed_as_typed(cli):
    players, name = ("NO", "On", "&Co", "Zoë"), "Amendment #3: no Bank"
    seated(players, path="g.mcref").close()
    calls = [f"Zoë: {VARIANT}", "accept all", "NO: Bank", "On: accept", f"&Co: veto {name}: you may not end at Bank"]
    for call in [*calls, "accept all"]:
        assert cli("call", "g.mcref", call).status == 0, call
    shown = cli("show", "g.mcref", "--json").json
    assert (shown["players"], shown["turn"], shown["chips"]["&Co"]) == (list(players), "NO", 1)
    assert (shown["rules"][1]["name"], shown["rules"][1]["maker"]) == (name, "&Co")
    assert f"Illegal ({name})" in cli("play", "--resume", "g.mcref", stdin="Bank\n").out


def test_a_bot_answers_in_a_scripted_game_and_its_reminder_is_heard(say):
    stand(table(2, bots={"Bob": "club"}, path="g.mcref"), "Archway", "pass").close()
    said = say("Ann", "Crescent").out
    assert "Bob: veto " in said and "Vetoed by Bob (2 chips left)" in said
    assert say("Ann", "hint").out.startswith("Hint: overrule")


def test_at_a_terminal_a_reading_is_confirmed_and_enter_lets_a_move_pass():
    poised(path="g.mcref").close()
    with Terminal("play", "--resume", "g.mcref") as terminal:
        terminal.enter("veto you may not end at Crescent", prompt="Bob [Enter: all accept]>")
        terminal.wait_for("Dubious. Ann is trapped at Archway")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press("n")
        terminal.wait_for("That call was not made.")
        terminal.wait_for_prompt("Bob [Enter: all accept]>")
        terminal.press("veto you may not end at Neas")
        terminal.wait_for("Neasden")
        terminal.press("\x15")
        terminal.enter(f"veto {RULE}")
        terminal.wait_for("Is that the rule you mean?")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press("\r")
        terminal.enter("", prompt="Cy [Enter: all accept]>")
        terminal.enter("Bank", prompt="Ann>")
        terminal.enter("", prompt="Bob [Enter: all accept]>")
        terminal.enter("quit", prompt="Bob>")
        assert terminal.finish() == 0
    state = mcref.open_game("g.mcref", write=False).state
    assert (state.stations[0], state.chips, state.laws[1].wording) == ("Bank", (2, 1, 2), RULE)


def test_enter_after_a_yes_accepts_nothing_however_long_the_referee_thinks():
    slowed = """
import time
from mcref.cli.main import run
from mcref.game.conversation import Conversation
confirm = Conversation.confirm
Conversation.confirm = lambda *given: print("Thinking") or time.sleep(2) or confirm(*given)
run()"""
    poised(path="g.mcref").close()
    with Terminal("play", "--resume", "g.mcref", program=[sys.executable, "-c", slowed]) as terminal:
        terminal.enter(f"veto {RULE}", prompt="Bob [Enter: all accept]>")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press("y")
        terminal.wait_for("Thinking")
        terminal.press("\n")
        terminal.enter("quit", prompt="Cy [Enter: all accept]>")
        assert terminal.finish() == 0
    assert mcref.open_game("g.mcref", write=False).state.proposal


def test_one_key_takes_an_offer_and_others_lead_on_from_it():
    poised(path="g.mcref").close()
    words = "Tut, you've barged clean through Bank!"
    with Terminal("play", "--resume", "g.mcref") as terminal:
        terminal.enter(words, prompt="Bob [Enter: all accept]>")
        terminal.wait_for("1 You may not pass through Bank.")
        terminal.wait_for_prompt("Enter back:")
        terminal.press("m")
        terminal.wait_for("Or do you mean:")
        for key, question in [("?", "About what?"), ("3", "How many?"), ("1", "What number?")]:
            terminal.wait_for_prompt("Enter back:")
            terminal.press(key)
            terminal.wait_for(question)
        terminal.enter("two", prompt="What number? (or undo)")
        terminal.wait_for("The referee reads: You must travel at most 2 stops.")
        terminal.wait_for_prompt("[Y/n]")
        terminal.press("\r")
        terminal.enter("quit", prompt="Cy [Enter: all accept]>")
        assert terminal.finish() == 0
    state = mcref.open_game("g.mcref", write=False).state
    assert (state.chips, state.proposal.law.wording) == ((2, 1, 2), words)


def test_in_a_script_an_offer_never_binds(say, cli):
    poised(path="g.mcref").close()
    before, words = Path("g.mcref").read_bytes(), "Tut, you've barged clean through Bank!"
    reply = say("Bob", words, "--json")
    assert (reply.status, reply.json["suggestions"][0]) == (3, "You may not pass through Bank.")
    assert Path("g.mcref").read_bytes() == before
    assert say("Bob", f"{words} => {reply.json['suggestions'][0]}").status == 0
    assert cli("show", "g.mcref", "--verify").status == 0
