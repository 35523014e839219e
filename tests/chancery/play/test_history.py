"""Rules about the game so far, and about what names mean, at the table and from a record."""

import pytest

import mcref
from mcref.chancery.rules.board import Turn
from mcref.chancery.rules.log import Log
from mcref.errors import McrefError
from tests.chancery.play.tables import answer, heard, play, poised, refusal, stand, table


def test_history_includes_homes_and_moves_from_before_the_rule_but_not_those_taken_back():
    game = stand(play(stand(table(2), "Bank", "Kew"), "Kew"), "veto no station may be landed on twice")
    assert [refusal(game, station).rule for station in ("Kew", "Acton", "Brixton")] == ["rule-2"] * 3
    assert game.judge("Angel")[2].verdict.legal, "passing through is not landing"


def test_a_round_is_a_turn_for_each_and_a_pass_counts():
    game = table(2, "nobody can win before round three")
    for _ in range(4):
        assert refusal(game, "Crescent").rule == "rule-1"
        play(game, "pass")
    assert game.state.round == 3 and stand(game, "Crescent").winner == "Ann"
    assert game.state.round == 3


def test_the_previous_players_move_is_their_last_that_stood():
    game = stand(
        play(stand(table(2), "Bank"), "Bank via Kew"), "veto you may not end at the previous player's destination"
    )
    stand(game, "Kew", "pass")
    assert refusal(game, "Bank").rule == "rule-2"


def test_a_rule_may_read_chips_and_vetoes():
    game = stand(poised(2), "veto unless you hold at least four chips, you may not travel more than two stops")
    assert refusal(game, "Bow").rule == "rule-2"
    game = stand(
        play(game, "Bank"), "veto if you were vetoed on your last turn, you may not end at Kew", "Angel", "pass"
    )
    assert refusal(game, "Kew").reason.count("vetoed") == 1


def test_a_retake_is_the_rest_of_the_turn_in_which_a_move_was_vetoed():
    game = stand(play(table(2), "Bank"), "veto if you are retaking a vetoed move, you may not end at Bank")
    assert refusal(game, "Bank").rule == "rule-2"
    assert stand(game, "pass", "pass").judge("Bank")[2].verdict.legal


def test_this_round_begins_again_with_the_first_mover():
    game = stand(table(2), "Bank")
    stand(
        play(game, "Bank via Kew"), "veto you may not end at a station that was landed on by anyone earlier this round"
    )
    assert refusal(game, "Bank").rule == "rule-2"
    assert stand(game, "Kew").judge("Kew")[2].verdict.legal


def test_chips_are_compared_with_the_others_as_they_now_stand():
    rule = "veto if you hold more chips than the richest opponent's chips, you may not end at Bank"
    assert refusal(stand(play(table(2), "Bank"), rule), "Bank").rule == "rule-2"


def test_chips_that_could_yet_be_spent_make_no_stalemate():
    game = stand(poised(2), "veto if you hold a chip, you may not win")
    assert not game.state.hopeless


def test_turns_that_share_their_storage_stay_apart():
    first = Log().plus(Turn("Ann"))
    one, other = first.plus(Turn("Bob")), first.plus(Turn("Cy"))
    assert [[turn.player for turn in each] for each in (first, one, other)] == [["Ann"], ["Ann", "Bob"], ["Ann", "Cy"]]
    assert one == first.plus(Turn("Bob")) != other


@pytest.fixture
def zoo(london):
    """Ann is at Oval and to move, and animals are banned."""
    game = table(2, "nobody can win before round three", map=london, starts=["Morden", "Epping"], path="g.mcref")
    stand(play(stand(game, "Oval", "Bank"), "Elephant & Castle"), "veto no stations with animals in them")
    yield game
    game.close()


def test_the_read_back_names_the_stations_of_a_list(zoo):
    told = answer(zoo, "vet you may not end at an airport")
    assert "On the list of airports: Heathrow Terminal 4" in told


def test_the_table_may_add_to_a_list_for_rules_old_and_new(zoo):
    assert zoo.judge("Angel")[2].verdict.legal and "already" in refusal(zoo, "add Elephant & Castle to animals").reason
    assert play(zoo, "add Angel to animals", "no").judge("Angel")[2].verdict.legal
    assert refusal(play(zoo, "add Angel to the list of animals", "yes"), "Angel").rule == "rule-2"
    assert (
        "Angel" in heard(play(zoo, "Bank", "veto you must end at a station with an animal in its name")).split("\n")[1]
    )
    assert mcref.open_game("g.mcref", write=False).state == zoo.state and not list(mcref.disagreements(zoo))
    with pytest.raises(McrefError, match="animal"):
        play(zoo, "challenge", "accept", "add Bank to aminals")


def test_check_moves_and_vet_take_the_position_from_a_record(zoo, cli):
    twice = "no station may be landed on twice"
    assert cli("check", "chancery", "--game", "g.mcref", "Mornington Crescent", "--json").json["rule"] == "rule-1"
    assert cli("check", "chancery", "--game", "g.mcref", "Oval", "Bank").status == 0
    assert cli("check", "chancery", "--game", "g.mcref", "Bank", "--rule", twice, "--json").json["rule"] == "rule-3"
    listed = cli("moves", "chancery", "--game", "g.mcref").out
    assert "Bank" in listed and "Elephant" not in listed
    assert cli("vet", twice, "--game", "g.mcref", "--move", "Morden", "--json").json["forbids_move"] is True
    play(zoo, "Angel")
    vetted = cli("vet", twice, "--game", "g.mcref", "--json").json
    assert vetted["forbids_move"] is False and [each["player"] for each in vetted["players"]] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "zonal", "Bank"], "is a game of chancery"),
        (["check", "chancery", "Bank", "--map", "london"], "its own map"),
        (["moves", "chancery", "--pawn", "Bank"], "Leave out --pawn"),
        (["vet", "no changing lines", "--move", "Bank to Angel"], "from Oval"),
    ],
)
def test_what_contradicts_the_record_is_an_error(zoo, cli, arguments, cause):
    result = cli(*arguments, "--game", "g.mcref")
    assert result.status == 2 and cause in result.err


def test_without_a_record_the_referee_says_what_it_assumed(cli):
    assert "no --game" in cli("check", "chancery", "Oval", "Bank", "--rule", "no station may be landed on twice").out
