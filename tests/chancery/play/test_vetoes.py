import pytest

from mcref.errors import IncompleteCall, InvalidCall, Undecidable
from mcref.game.conversation import Conversation
from tests.chancery.play.tables import answer, awaited, heard, play, poised, refusal, seated, stand, table

SOUND = "you may not travel more than two stops"
LEAKY = "you must pass through Neasden"
BESIDE_THE_POINT = "you may not end at Kew"


def test_opponents_answer_clockwise_from_the_mover():
    game = play(table(4), "pass", "Bank")
    assert "Cy (2 chips)" in game.status() and "`accept` or `veto RULE`" in game.status()
    assert "once Cy and Di have each said `accept`" in refusal(game, f"veto {SOUND}", "Ann").reason
    play(game, "Cy> accept", "Di> accept")
    assert "accepted this move already" in refusal(game, f"veto {SOUND}", "Cy").reason
    assert awaited(play(game, "Ann> accept")) == ("move", "Cy")


def test_a_veto_costs_a_chip_binds_everyone_and_sends_the_move_back_with_its_token():
    game = play(table(4), "Bank, place block", "accept", f"Cy> veto Webster shift: {SOUND}")
    assert game.state.chips == (2, 2, 1, 2) and len(game.state.laws) == 1
    play(game, "Di> accept", "Ann> accept", "Bob> accept")
    assert (game.state.here, game.state.tokens, awaited(game)) == ("Acton", (), ("move", "Ann"))
    assert refusal(game, "Bank").rule == "Webster shift"
    assert awaited(play(game, "Angel")) == ("veto", "Bob")
    play(game, "accept", "accept", "accept", "pass")
    assert refusal(game, "Bank", "Cy").rule == "Webster shift"


def test_the_reading_is_said_back_with_one_move_of_each_kind_before_the_rule_binds():
    game = poised()
    ruling = game.judge(f"veto {SOUND}")[2]
    reads, allows, forbids, effect = ruling.verdict.reason.splitlines()[1:]
    assert "2 stops" in reads and ruling.confirm == "Is that the rule you mean?"
    assert "allows: Archway to" in allows and "forbids: from Archway, Red line to Crescent" in forbids
    assert "Nobody is deadlocked" in effect


def test_the_vetoer_is_warned_of_a_win_by_another_route():
    game = poised()
    ruling = game.judge(f"veto {LEAKY}")[2]
    assert "Warning: Ann can still win" in ruling.verdict.reason and "anyway" in ruling.confirm
    assert "Neasden" in [hop.station for hop in stand(game, f"veto {LEAKY}").call("Crescent").route]


def test_an_overrule_loses_both_chips_and_the_same_move_faces_a_fresh_round():
    game = play(poised(4), "accept", f"Cy> veto {SOUND}")
    move = game.state.move
    play(game, "Di> accept", "Ann> overrule")
    assert (game.state.chips, len(game.state.laws), game.state.move) == ((1, 2, 1, 2), 1, move)
    assert game.state.queue == ("Bob", "Cy", "Di")
    assert refusal(game, "overrule").rule == "not-now", "an overrule cannot be overruled"


def test_a_player_with_no_chip_is_not_asked_and_cannot_overrule():
    game = play(poised(6), f"veto {SOUND}", "Cy> overrule")
    assert game.state.queue == ("Di", "Ed", "Flo")
    assert "no chip" in refusal(game, f"veto {SOUND}", "Bob").reason
    play(game, f"veto {SOUND}", "accept", "accept", "accept")
    assert game.turn == "Bob" and "`accept` or `challenge`" in game.status()
    assert refusal(game, "overrule").rule == "no-chips"


def test_a_move_stands_at_once_when_nobody_can_veto():
    game = play(poised(2), *[f"veto {SOUND}", "overrule"] * 3)
    assert (game.winner, game.state.chips) == ("Ann", (0, 0))


@pytest.mark.parametrize(
    ("rule", "proof"),
    [
        (BESIDE_THE_POINT, "does not forbid the vetoed move"),
        ("Ann may not end at Crescent", "singles out Ann"),
        ("you may not end at Crescent", "is trapped"),
        ("a player at Archway may only move to Archway", "Ann is trapped at Archway"),
        ("you may only leave Archway if another player is there", "Ann is trapped at Archway"),
    ],
)
def test_a_dubious_rule_falls_to_a_free_challenge_and_the_chip_comes_back(rule, proof):
    game = poised()
    assert "challenge" in game.judge(f"veto {rule}")[2].confirm
    play(game, f"veto {rule}", "Cy> challenge")
    assert "Upheld" in heard(game) and proof in heard(game)
    assert (game.state.chips, len(game.state.laws), awaited(game)) == ((2, 2, 2), 1, ("veto", "Bob"))


def test_a_rule_that_needs_a_lucky_die_is_a_deadlock():
    game = play(poised(), "veto you may only leave Archway if you roll a six", "challenge")
    assert "Upheld" in heard(game) and game.state.chips == (2, 2, 2)


def test_a_dubious_rule_that_nobody_challenges_stands():
    game = stand(poised(), f"veto {BESIDE_THE_POINT}")
    assert refusal(game, "Kew").rule == "rule-2" and game.state.chips == (2, 1, 2)


def test_a_rule_need_not_fit_earlier_moves():
    game = play(stand(table(), "Barking"), "Kew", f"veto {SOUND}", "challenge")
    assert "Dismissed" in heard(game)


def test_after_a_failed_challenge_the_rule_can_only_be_overruled():
    game = play(poised(), f"veto {SOUND}", "Cy> challenge")
    assert game.state.chips == (2, 1, 2) and "`accept` or `overrule`" in game.status()
    assert refusal(game, "challenge").rule == "challenge"
    assert play(game, "Cy> overrule").state.chips == (2, 1, 1)


def test_a_player_may_veto_again_however_often_shown_dubious():
    game = play(poised(), *[f"Bob> veto {BESIDE_THE_POINT}", "challenge"] * 3)
    assert awaited(game) == ("veto", "Bob") and game.state.chips == (2, 2, 2)


def test_an_acceptance_may_come_early():
    game = play(poised(4), "Di> accept", "Cy> fine by me")
    assert game.state.queue == ("Bob",) and play(game, "accept").winner == "Ann"
    game = play(poised(4), "Di> accept", f"Bob> veto {SOUND}", "Ann> accept", "Cy> overrule")
    assert game.state.queue == ("Bob", "Cy", "Di"), "it does not carry over to a fresh round"


def test_round_one_keyboard_an_early_veto_means_that_those_before_have_accepted():
    talk = Conversation(game := poised(4), asks=True)
    assert talk.say(f"veto {SOUND}", "Di").verdict.rule == "out-of-turn"
    question = talk.say(f"Di: veto {SOUND}").confirmation
    assert game.state.queue == ("Bob", "Cy", "Di"), "nothing happens until it is confirmed"
    reply = talk.confirm(question)
    assert reply.lines[:2] == ["Bob accepts.", "Cy accepts."] and game.state.chips == (2, 2, 2, 1)
    assert talk.say("Cy: overrule").verdict.legal and game.state.chips == (2, 2, 1, 1)


def test_a_move_out_of_turn_accepts_nothing():
    talk = Conversation(game := play(table(), "Bank"))
    assert not talk.say("Cy: Kew").verdict.legal and not talk.say("Ann: pass").verdict.legal
    assert game.state.queue == ("Bob", "Cy")


def test_under_no_self_defence_the_mover_cannot_overrule():
    game = play(poised(houses=["no-self-defence"]), f"veto {SOUND}", "Cy> accept")
    assert "`overrule`" not in game.status() and refusal(game, "overrule").rule == "no-self-defence"
    assert play(poised(houses=["no-self-defence"]), f"veto {SOUND}", "Cy> overrule").state.chips == (2, 1, 1)


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("only Ann may win, and nobody may pass", "singles out Ann"),
        ("bob has to hum", "singles out Bob"),
        ("only I may win", "favours its maker"),
        ("everyone except me must stand on one leg", "favours its maker"),
        ("nobody may pass", "restricts passing"),
        ("you can't pass twice running", "restricts passing"),
        ("passing is forbidden", "restricts passing"),
        ("you may not pass a station without humming", None),
        ("no passing through anywhere that I have lived", None),
        ("announce every station that you pass", None),
        ("Annual tickets are void", None),
    ],
)
def test_a_table_rule_may_be_dubious_on_its_face(rule, fault):
    game = play(seated(), f"variant table {rule}", "challenge")
    assert fault in heard(game) and "Upheld" in heard(game) if fault else game.state.stage == "vote"


def test_a_table_rule_is_refused_where_nobody_could_judge_it():
    game = seated(("Hal", "Ann"), bots={"Hal": "club"})
    assert refusal(game, "variant table no humming").rule == "table-rule"


def test_the_variant_is_not_said_to_stop_a_win_that_an_earlier_token_could_open():
    told = answer(seated(), "vet you may not end at Crescent unless Kew is blocked")
    assert "may open a first-turn win for Bob or Cy" in told and "stops every" not in told
    assert "stops every first-turn win" in answer(seated(), "vet you can't win from a terminus or a blocked station")


def test_a_rule_not_understood_costs_nothing_and_a_table_rule_is_offered():
    game = poised()
    with pytest.raises(Undecidable) as raised:
        game.call("veto you must hum the anthem")
    assert "`=> table`" in raised.value.message and raised.value.exit_status == 3
    with pytest.raises(IncompleteCall):
        game.call("veto")
    assert game.state.chips == (2, 2, 2) and awaited(game) == ("veto", "Bob")


def test_two_rules_cannot_share_a_name():
    game = play(stand(poised(), "veto table Hush: no humming"), "Crescent")
    with pytest.raises(InvalidCall, match="called hush already"):
        game.call("veto table hush: no whistling")


def test_trying_a_rule_or_asking_for_a_proof_changes_nothing():
    game = poised()
    assert "does not forbid" in answer(game, f"vet {BESIDE_THE_POINT}")
    assert "Bob from Brixton" in answer(game, "proof")
    assert "Ann is trapped" in answer(play(game, "veto you may not end at Crescent"), "proof")


def test_under_auto_pass_only_the_last_player_with_a_chip_is_asked():
    game = poised(4, houses=["auto-pass"])
    assert game.state.queue == ("Di",)
    assert "auto-pass" in refusal(game, f"veto {SOUND}", "Bob").reason
    play(game, f"Di> veto {SOUND}")
    assert game.state.queue == ("Ann", "Bob", "Cy"), "replies to a rule are not skipped"
    play(game, "overrule", f"Di> veto {SOUND}", "overrule")
    assert game.state.queue == ("Cy",)
    assert play(game, "accept").winner == "Ann"


def test_under_auto_pass_everyone_is_still_asked_while_a_table_rule_binds():
    game = stand(poised(4, houses=["auto-pass"]), "veto table no humming")
    assert play(game, "Bank").state.queue == ("Bob", "Cy", "Di")
