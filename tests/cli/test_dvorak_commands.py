"""The Dvorak game from a script and at a terminal, where above all the hands must stay secret."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mcref.game.record import open_game
from tests.dvorak.tables import dealt, hand, own_deck
from tests.support import ROOT, Terminal

UP, CLEAR = "\x1b[A", b"\x1b[3J"
PASS = "press Enter."


@pytest.fixture
def hands():
    """g.mcref, in which Ann and Bob have been dealt these."""
    with dealt(seed=13, path="g.mcref") as game:
        return {player: hand(game, player) for player in game.players}


def cards_named(text, cards):
    return [card for card in cards if card in text]


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_show_reveals_one_hand_or_none(cli, hands, form):
    assert cards_named(cli("show", "g.mcref", "--log", *form).out, hands["Ann"] + hands["Bob"]) == []
    as_bob = cli("show", "g.mcref", "--log", "--as", "bob", *form).out
    assert cards_named(as_bob, hands["Ann"] + hands["Bob"]) == hands["Bob"]


@pytest.mark.parametrize("call", ["hand", "hint", "table", "play", "discard", "destroy", "play zzz", "undo", "Angel"])
@pytest.mark.parametrize("speaker", [[], ["--as", "Bob"]])
def test_no_reply_shows_the_hand_of_a_player_who_was_not_named(cli, hands, call, speaker):
    result = cli("call", "g.mcref", call, "--json", *speaker)
    # An unknown card is answered with the top of the deck's list, which says nothing of any hand.
    told = re.sub(r"There are .* more", "", result.out + result.err)
    assert result.json and cards_named(told, hands["Ann"]) == []


def test_a_turn_by_message(cli, hands):
    assert cards_named(cli("call", "g.mcref", "Ann: hand").out, hands["Ann"]) == hands["Ann"]
    assert cli("call", "g.mcref", "Ann: hand", "--as", "Bob").status == 2
    assert cli("call", "g.mcref", "end", "--as", "Bob", "--json").json["rule"] == "out-of-turn"
    assert cli("call", "g.mcref", "end", "--json").json["turn"] == "Ann"
    passed = cli("call", "g.mcref", "discard", hands["Ann"][0], "--as", "Ann", "--json").json
    assert (passed["turn"], passed["news"]) == ("Bob", ["Bob draws a card."])
    assert cli("call", "g.mcref", "undo").status == 1
    assert cli("call", "g.mcref", "undo confirm", "--json").json["turn"] == "Ann"


def test_a_dry_run_shows_no_chance_and_changes_nothing(cli, hands):
    before = Path("g.mcref").read_bytes()
    tried = cli("call", "g.mcref", "play South London Revanche", "--as", "Ann", "--dry-run", "--json")
    assert (tried.status, tried.json["news"], Path("g.mcref").read_bytes()) == (0, [], before)


def test_check_names_the_card_that_forbids_a_move(cli):
    refused = cli("check", "dvorak", "Waterloo", "Embankment", "--card", "bridge lock", "--json")
    assert (refused.status, refused.json["rule"], refused.json["card"]) == (1, "river", "Bridge Lock")
    listed = cli("moves", "dvorak", "Epping", "--card", "Directional Play", "--block", "Loughton", "--json").objects
    assert [(move["to"], move["discards"]) for move in listed] == [("Debden", 2), ("Theydon Bois", 2)]


def test_a_record_carries_its_deck_and_a_bad_deck_makes_no_record(cli):
    deck = own_deck(Path("my.yaml"), "- {name: Halo, kind: action, copies: 40, effects: [send: Angel]}")
    assert cli("new", "dvorak", "g.mcref", "--players", "A,B", "--deck", deck).status == 0
    own_deck(Path(deck), "- {name: Halo, kind: action, effects: [fly]}")
    assert "Halo (Action; 40 copies)" in cli("call", "g.mcref", "card halo").out
    assert cli("new", "dvorak", "h.mcref", "--players", "A,B", "--deck", deck, "--json").json["error"] == "bad-deck"
    assert not Path("h.mcref").exists()
    assert cli("check", "dvorak", "Oval", "--deck", deck).status == 2


def test_a_check_with_a_compiled_deck_imports_little():
    code = (
        "import sys, mcref; mcref.check('dvorak', 'Oval', 'Pimlico', card=['Straddling', 'Bridge Lock']);"
        "print(sorted({'yaml', 'networkx', 'rapidfuzz', 'mcref.dvorak.judge'} & set(sys.modules)))"
    )
    runs = [subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=os.environ) for _ in range(2)]
    assert runs[1].strip() == b"[]"


def test_three_people_share_a_keyboard_quit_and_resume():
    with Terminal("play", "dvorak", "--players", "Ann,Bob,Cy", "--seed", 13, "--save", "g.mcref") as terminal:
        for station in ("Euston", "Euston", "Oval"):
            terminal.enter(station)
        terminal.wait_for_prompt(PASS)
        first = open_game("g.mcref", write=False)
        assert cards_named(terminal.text, sum(first.state.hands, ())) == []

        terminal.enter("", PASS)
        terminal.enter("play")
        terminal.wait_for_prompt("Which card?")
        terminal.press("shu")
        terminal.wait_for("Which card? shu Shunt")
        terminal.press("\t")
        terminal.enter("", "Shunt")
        terminal.enter("bob", "Which player?")
        terminal.enter("Angle", "Which station?")
        terminal.wait_for("Take Angel")
        terminal.press("y")
        terminal.wait_for("Bob goes to Angel.")
        terminal.enter("card Rush Hour")
        terminal.enter("end")
        terminal.wait_for(f"to Bob, then {PASS}")
        assert CLEAR in terminal.raw and "Ann plays Shunt Bob to Angel." in terminal.text
        assert cards_named(terminal.text, set(sum(first.state.hands, ())) - {"Shunt"}) == []

        seen = len(terminal.raw)
        terminal.press(UP)
        terminal.enter("", PASS)
        terminal.wait_for_prompt("Bob>")
        terminal.press(UP)
        terminal.enter("undo")
        terminal.wait_for("Does everyone agree?")
        terminal.press("n")
        terminal.wait_for("Nothing was undone.")
        assert cards_named(terminal.text, hand(first, "Bob")) == hand(first, "Bob")
        assert b"Rush Hour" not in terminal.raw[seen:]
        terminal.enter("quit")
        assert terminal.finish() == 0
        assert "hand" not in terminal.text

    left = open_game("g.mcref", write=False)
    with Terminal("play", "--resume", "g.mcref") as terminal:
        terminal.wait_for_prompt(PASS)
        assert cards_named(terminal.text, hand(left, "Bob")) == []
        terminal.enter("", PASS)
        terminal.wait_for_prompt("Bob>")
        assert cards_named(terminal.text, hand(left, "Bob")) == hand(left, "Bob")
