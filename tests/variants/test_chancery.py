"""Whole games of Chancery Lane: the source's examples, random play, and records. Each ruling is in tests/chancery."""

import re
import shutil
import subprocess
import sys
from random import Random

import pytest

from mcref.chancery.rules.board import Token
from mcref.errors import RecordError
from mcref.game.record import new_game, open_game
from mcref.game.verify import disagreements
from tests.chancery.play.tables import NAMES, TOWN, awaited, heard, play, refusal, stand, table
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
PANEL = ("Cryer", "Rushton", "Garden", "Brooke-Taylor")
GOAL = "Mornington Crescent"
WILD_RULES = (
    "you may not travel more than two stops",
    "you may not end at Crescent",
    "you may not end at a blocked station",
    "you may not travel more than two stops unless you roll a six",
    "table no humming",
)


def test_the_four_player_turn_from_south_acton(london):
    initials = "the first letter of a player's starting station must appear in the station they are moving to"
    game = table(PANEL, initials, map=london, starts=("Hammersmith", "Aldgate", "Watford", "Bank"))
    stand(game, "South Acton", "pass", "pass", "pass")
    assert refusal(game, "Bank").rule == "rule-1"

    play(game, f"Cryer> {GOAL}", "Rushton> accept", "Garden> accept")
    play(game, "Brooke-Taylor> veto under Regency rules, players can't cross the Central Line")
    assert "leaves no win this turn" in heard(game)
    play(game, "Cryer> accept", "Rushton> accept", "Garden> accept")
    assert refusal(game, GOAL).rule == "Regency rules"

    stand(game, "Cryer> Oxford Circus")
    assert (game.state.stations[0], game.state.chips) == ("Oxford Circus", (2, 2, 2, 1))
    assert awaited(game) == ("move", "Rushton") and len(game.state.laws) == 2


def test_the_block_on_holland_park(london):
    game = table(("Garden", "Rushton", "Cryer"), map=london, starts=("Epping", "West Ruislip", "Stanmore"))
    stand(game, "Dollis Hill via Holland Park, placing a wooden cube on Holland Park, which blocks it")
    assert game.state.tokens == (Token("block", "Holland Park"),)

    stand(play(game, "Rushton> Notting Hill Gate"), "Cryer> veto you can't move through a blocked station")
    assert refusal(game, "Notting Hill Gate via Holland Park").rule == "rule-2"
    play(game, "Rushton> Kilburn via Willesden Green, and put a block on Willesden Green")
    assert game.judge("veto you may not place a block on the Jubilee line", "Cryer")[2].verdict.legal
    play(game, "Cryer> accept", "Garden> accept")
    assert game.state.tokens[1:] == (Token("block", "Willesden Green"),) and game.state.chips == (2, 2, 1)


def any_call(game, random):
    """Each kind of call is about as likely as each other, however many stations there are. Not all are legal."""
    kinds = {}
    for call in game.legal_calls():
        kinds.setdefault("" if call in TOWN.stations else call, []).append(call)
    if game.state.laws and random.random() < 0.4:
        rule, number = random.choice(WILD_RULES), random.choice(game.state.laws).number
        return random.choice([*[f"veto {rule}"] * 4, f"clarify {number}: {rule}", f"repeal {number}", "Bank, block it"])
    return random.choice(random.choice(list(kinds.values())))


@pytest.mark.parametrize("players", [2, 4, 9])
def test_in_random_games_the_chips_always_add_up(players):
    random, houses = Random(players), ["auto-pass"] * (players == 4)
    with new_game("chancery", NAMES[:players], seed=players, map=TOWN, houses=houses, path="g.mcref") as game:
        dealt, spent = sum(game.state.chips), 0
        while game.turn and game.calls < 60:
            before = game.state
            if not game.call(any_call(game, random)):
                continue
            said, state = heard(game), game.state
            spent += said.startswith("Vetoed by") + (" overrules " in said) - ("has the chip back" in said)
            assert sum(state.chips) + spent == dealt and 0 <= min(state.chips) <= max(state.chips) <= dealt // players
            assert state.tokens[: len(before.tokens)] == before.tokens
    assert spent
    reopened = open_game("g.mcref", write=False)
    assert reopened.state == game.state and list(disagreements(reopened)) == []


def test_golden_transcript(cli):
    golden = (ROOT / "tests" / "variants" / "chancery_transcript.txt").read_text(encoding="utf-8")
    calls = "\n".join(re.findall(r"^(?:Ann|Bob|Cy|Di)> (.*)", golden, re.MULTILINE))
    played = cli("play", "chancery", "--players", "Ann,Bob,Cy,Di", "--seed", 1, "--save", "game.mcref", stdin=calls)
    assert played.out == golden


def test_the_finished_format_1_record_still_opens():
    game = open_game(FIXTURES / "chancery-finished.mcref", write=False)
    assert (game.players, game.winner, game.state.chips) == (("Ann", "Bob", "Cy", "Di"), "Bob", (0, 2, 1, 0))
    assert [law.maker for law in game.state.laws] == ["Ann", "Di", "Di", "Ann"]
    assert [token.station for token in game.state.tokens] == ["Holland Park", "Neasden"]


def test_the_half_played_format_1_record_resumes_in_the_middle_of_a_vote():
    with open_game(shutil.copy(FIXTURES / "chancery-half-played.mcref", "g.mcref")) as game:
        assert game.players == ("NO", "On", "&Co", "Zoë") and awaited(game) == ("vote", "NO")
        assert game.state.tokens == (Token("arrow", "Stockwell", "north"),) and game.state.supplies == (("arrow", 1),)
        assert [law.tree is None for law in game.state.laws] == [False, False, True, False]
        play(game, "yes", "yes", "yes")
        assert awaited(game) == ("move", "&Co") and game.state.die
        assert refusal(game, "Bank").rule == "Amendment #3: no Bank"
        assert refusal(game, "Oval, place arrow").rule == "supply"


def test_a_record_reopens_and_enforces_its_rules_without_the_grammar():
    script = (
        "import sys; sys.modules['lark'] = sys.modules['mcref.chancery.language.reader'] = None\n"
        "import mcref\n"
        "game = mcref.open_game(sys.argv[1], write=False)\n"
        "print(game.judge('Bank', at=game.calls - 2)[2].verdict.rule)"
    )
    path = FIXTURES / "chancery-half-played.mcref"
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Amendment #3: no Bank\n", "")


def test_a_rule_from_a_newer_release_is_refused_clearly():
    text = (FIXTURES / "chancery-finished.mcref").read_text(encoding="utf-8")
    with open("g.mcref", "w", encoding="utf-8") as file:
        file.write(re.sub(r'("tree_version": ?)\d+', r"\g<1>999", text))
    with pytest.raises(RecordError, match="newer mcref"):
        open_game("g.mcref", write=False)
