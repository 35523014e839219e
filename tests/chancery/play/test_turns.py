import pytest

from mcref.chancery.rules.board import Token
from mcref.errors import InvalidCall
from tests.chancery.play.tables import answer, awaited, heard, play, poised, refusal, stand, table

SIX_STOPS = "you may not travel more than two stops unless you roll a six"


def test_a_move_is_announced_with_its_route_and_stands_once_everyone_accepts():
    game = play(table(), "Barking")
    assert heard(game) == "Red line to Bank, Blue line to Barking (5 stops)."
    assert game.state.here == "Acton"
    play(game, "Bob> accept", "Cy> accept")
    assert game.state.stations[0] == "Barking" and awaited(game) == ("move", "Bob")


def test_pawns_may_share_a_station():
    assert stand(table(), "Brixton").state.stations[:2] == ["Brixton", "Brixton"]


def test_a_route_may_loop_but_not_turn_straight_back():
    game = table()
    route = [hop.station for hop in game.judge("Archway via Bank")[2].verdict.route]
    assert route.count("Angel") == 2 and all(a != b for a, b in zip(route, route[2:], strict=False))
    assert refusal(game, "Bank via Epping").rule == "no-route"


def test_a_move_starts_where_the_pawn_is_and_goes_somewhere_else():
    game = table()
    assert refusal(game, "Epping to Bank").rule == "wrong-start"
    assert refusal(game, "Acton").rule == "must-move"
    assert game.call("Acton to Bank")


def test_a_pass_ends_the_turn_and_cannot_be_vetoed():
    game = play(table(), "pass")
    assert awaited(game) == ("move", "Bob")
    assert "a pass cannot be vetoed" in refusal(game, "veto no changing lines").reason


def test_a_move_that_breaks_a_rule_is_refused_by_that_rules_name_at_no_cost():
    game = table(variant="Stovold's Gambit: you can't win from a terminus")
    assert refusal(game, "Crescent").rule == "Stovold's Gambit"
    assert refusal(table(), "Crescent").rule == "rule-1"


def test_ending_a_turn_at_the_goal_wins_and_passing_through_it_does_not():
    game = poised()
    assert game.winner is None and "winning move" in game.status()
    assert play(game, "accept", "accept").winner == "Ann"
    assert stand(table(), "Camden via Crescent").outcome is None


@pytest.mark.parametrize("station", ["Acton", "Angel", "Bank"])
def test_a_token_goes_where_the_move_started_passed_or_ended(station):
    game = play(table(), f"Bank, place coin on {station}")
    assert game.state.tokens == ()
    assert play(game, "accept", "accept").state.tokens == (Token("coin", station),)


def test_the_route_is_bent_to_reach_the_token_or_else_the_move_is_refused():
    game = table()
    assert refusal(game, "Bank, place coin on Epping").rule == "no-route"
    assert "Neasden" in [hop.station for hop in game.call("Bank, place coin on Neasden").route]


def test_a_move_adds_one_token_and_a_pass_none():
    for call in ("Bank, place two coins on Bank", "place coin on Acton"):
        with pytest.raises(InvalidCall):
            table().call(call)


def test_tokens_pile_up_and_mean_nothing_until_a_rule_mentions_them():
    game = stand(table(), "Bank, place block", "Bank, place blocks", "Bow via Bank, place arrow on Bank facing north")
    assert game.state.tokens == (Token("block", "Bank"), Token("block", "Bank"), Token("arrow", "Bank", "north"))


def test_a_rule_may_wait_for_a_token_that_nobody_has_placed():
    game = stand(poised(), "veto Crescent is out of bounds until Neasden has been revanched")
    assert refusal(game, "Crescent").rule == "rule-2"
    stand(game, "Neasden, revanching it", "pass", "pass", "Crescent")
    assert game.winner == "Ann"


def test_rules_read_the_board_as_it_stood_before_the_token_went_down():
    game = stand(poised(), "veto you may not end at Crescent unless Bank has a coin token")
    refusal(game, "Crescent, place coin on Bank")
    game = stand(table(), "Angel, place block")
    stand(play(game, "Angel"), "veto you may not end at a blocked station", "Bow, place block on Bow")
    assert game.state.stations[1] == "Bow"


def test_a_veto_may_restrict_where_a_token_is_placed():
    game = stand(play(table(), "Bow, place block on Bank"), "veto you may not place a block on an interchange")
    assert game.state.tokens == ()
    assert refusal(game, "Bow, place block on Bank").rule == "rule-2"
    assert game.call("Bow, place block on Archway")


def test_a_rule_may_read_a_tokens_facing():
    game = stand(table(), "Bank, place arrow on Archway facing south", "Bow, place arrow facing north")
    stand(play(game, "Bow"), "veto you may not end at a station with an arrow token facing north")
    refusal(game, "Bow")
    assert game.call("Archway")


@pytest.mark.parametrize("call", ["supply 1 crown", "supply one crown", "supply a crown", "supply of crowns: 1"])
def test_a_declared_supply_runs_out(call):
    game = stand(table(), f"Cy> {call}", "Bank, place crown")
    assert refusal(game, "Bow, place a crown").rule == "supply"
    assert "Supply of crown: 0 of 1 left" in answer(game, "tokens")
    assert game.call("Bow, place coin")


def test_a_supply_needs_the_whole_table():
    game = play(table(), "Cy> supply 0 blocks", "Ann> yes", "Bob> no")
    assert game.state.supplies == () and game.call("Bank, place block")


def test_the_word_for_the_piece_is_no_part_of_a_kind():
    game = stand(table(), "Bank, put a block cube there")
    assert game.state.tokens[0].kind == "block"
    assert refusal(stand(play(game, "Bank"), "veto you may not end at a blocked station"), "Bank").rule == "rule-2"


def test_a_token_may_face_the_goal():
    assert stand(table(), "Bank, place matchstick facing the goal").state.tokens[0].facing == "Crescent"


@pytest.mark.parametrize(
    ("call", "lines"),
    [
        ("Victoria by the Circle line", {"Circle"}),
        ("Victoria on the District", {"District"}),
        ("Victoria via the Circle line, place block", {"Circle"}),
        ("Brixton by the District and Victoria lines", {"District", "Victoria"}),
        ("Pimlico via Victoria by the District line", {"District", "Victoria"}),
    ],
)
def test_a_move_may_name_its_lines_on_shared_track(london, call, lines):
    game = stand(table(2, "nobody wins on their first move", map=london, starts=["Morden", "Epping"]), "Temple", "pass")
    assert {hop.by for hop in game.call(call).route[1:]} == lines


def test_a_token_that_is_taken_back_returns_to_the_supply():
    game = stand(play(stand(table(), "supply 1 crown"), "Bow, place crown"), "veto no changing lines at Bank")
    assert game.call("Angel, place crown")


def test_a_supply_cannot_be_declared_twice_too_low_or_after_a_rule_mentions_it():
    game = stand(table(), "supply 3 coins", "Angel, place block", "Bow, place block")
    assert "already" in refusal(game, "supply 4 coins").reason
    assert "2 block tokens" in refusal(game, "supply 1 block").reason
    stand(play(game, "Bow"), "veto you may not end at a blocked station")
    assert "too late" in refusal(game, "supply 5 blocks").reason


def rolls(game):
    return [event["face"] for entry in game.history for event in entry.events if event["type"] == "rolled"]


def test_the_die_is_rolled_openly_once_a_turn_from_when_a_rule_mentions_it():
    game = play(table(), "Barking")
    assert rolls(game) == [] and "No rule mentions a die" in answer(game, "roll")
    play(game, f"veto {SIX_STOPS}")
    (face,) = rolls(game)
    assert f"The die shows {face}" in heard(game)
    play(game, "accept", "accept")
    assert game.call("Barking").legal is (face == 6)
    assert rolls(game) == [face] == [game.state.die]


def test_each_turn_has_its_own_roll_and_the_rules_obey_it():
    game = table(variant=f"{SIX_STOPS}. You can't win from a terminus")
    for turn in range(1, 25):
        assert len(rolls(game)) == turn and f"having rolled {game.state.die}" in game.status()
        assert game.judge("Barking")[2].verdict.legal is (game.state.die == 6)
        play(game, "pass")
    assert {6} < set(rolls(game))


def test_a_roll_stands_when_the_veto_that_called_for_it_falls_or_is_undone():
    game = play(table(), "Barking", f"veto {SIX_STOPS}")
    face = game.state.die
    game.undo()
    play(game, f"veto {SIX_STOPS}", "overrule", f"veto {SIX_STOPS}")
    assert rolls(game) == [face]
