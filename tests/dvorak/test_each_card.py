"""One case for each card of the bundled deck."""

import pytest

from tests.dvorak.tables import GOAL, hand, legal, news, play, refused, table, things, where

SPARE = ("Block", "Strile", "Shunt", "Knip", "Wild")


def test_terminus_run_opens_the_goal_for_its_owner_alone():
    game = table(("Highbury & Islington", "Terminus Run"), ("Camden Town",))
    play(game, "play Terminus Run", "Euston", "end")
    assert refused(game, GOAL).rule == "goal-blocked"
    assert play(game, "end", GOAL, "end").winner == "Ann"


@pytest.mark.parametrize(
    ("station", "cause"),
    [
        ("Oval", "not a terminus"),
        ("Bank", "not outside the ring"),
        ("Aldgate", "not outside the ring"),
        ("Euston", "within three stops of the goal"),
    ],
)
def test_terminus_run_needs_a_distant_terminus_outside_the_ring(station, cause):
    assert cause in refused(table((station, "Terminus Run"), ("Oval",)), "play Terminus Run").reason


def test_rush_hour_opens_the_goal_for_everyone():
    game = play(table(("Oval", "Rush Hour"), ("Euston",)), "play Rush Hour", "end")
    assert "Rush Hour now takes effect." in news(game)
    assert play(game, GOAL, "end").winner == "Bob"


def test_bonanza_costs_the_whole_hand():
    game = play(table(("Euston", "Bonanza", *SPARE), ("Oval",)), "play Bonanza")
    assert hand(game) == []
    assert sorted(game.state.board.discards) == sorted(SPARE)
    assert play(game, GOAL, "end").winner == "Ann"


def test_bonanza_needs_five_other_cards():
    game = table(("Euston", "Bonanza", *SPARE[:4]), ("Oval",))
    assert refused(game, "play Bonanza").reason == "It needs five other cards in hand, not 4."


def test_podume_goes_to_morden_even_if_blocked_and_is_not_the_move():
    game = table(("Euston", "Podume of Infinite Darkness", "Wild"), ("Oval",), blocks=["Morden"])
    assert where(play(game, "play Podume")) == "Morden"
    play(game, "play Wild on Camden Town", "Camden Town", "end", "end")
    assert play(game, GOAL, "end").winner == "Ann"


def test_triple_helsinki_clears_counters_but_not_the_standing_block():
    game = play(table(("Euston", "Triple Helsinki"), ("Oval",), blocks=["Angel", GOAL]), "play Triple Helsinki")
    assert game.state.board.blocks == set()
    assert refused(game, GOAL).rule == "goal-blocked"


def test_block_adds_or_removes_a_counter_next_door():
    game = table(("Oval", "Block", "Block"), ("Bank",))
    assert "not next to Oval" in refused(game, "play Block on Borough").reason
    play(game, "play Block on Kennington")
    assert refused(game, "Waterloo").rule == "blocked"
    assert legal(play(game, "play Block on Kennington"), "Waterloo")


def test_block_reaches_across_a_link():
    assert play(table(("Bank", "Block"), ("Oval",)), "play Block on Monument").state.board.blocks == {"Monument"}


def test_double_block_takes_two_different_free_neighbours():
    game = table(("Oval", "Double-Block"), ("Bank",))
    assert "named twice" in refused(game, "play Double-Block on Stockwell and Stockwell").reason
    assert "not next to Oval" in refused(game, "play Double-Block on Stockwell and Vauxhall").reason
    assert play(game, "play double block Stockwell, Kennington").state.board.blocks == {"Stockwell", "Kennington"}


def test_double_block_takes_one_if_only_one_is_free_and_cannot_be_played_on_none():
    game = table(("Oval", "Double-Block"), ("Bank",), blocks=["Stockwell"])
    assert "already" in refused(game, "play Double-Block on Stockwell and Kennington").reason
    assert legal(game, "play Double-Block on Kennington")
    boxed_in = table(("Oval", "Double-Block"), ("Bank",), blocks=["Stockwell", "Kennington"])
    assert refused(boxed_in, "play Double-Block").rule == "no-target"


def test_remote_block_reaches_anywhere_and_a_blocked_station_may_be_left():
    game = play(table(("Oval", "Remote Block"), ("Epping",)), "play Remote Block on Epping", "end", "Debden", "end")
    assert refused(play(game, "end"), "Epping").rule == "blocked"


@pytest.mark.parametrize(("station", "owed"), [("Westminster", 0), ("Southwark", 0), ("Embankment", 2)])
def test_directional_play_charges_for_a_name_with_no_compass_point(station, owed):
    game = play(table(("Waterloo", "Directional Play", *SPARE), ("Oval",)), "play Directional Play", station)
    assert sum(task.cards for task in game.state.board.tasks) == owed


@pytest.mark.parametrize(
    ("start", "end", "owed"), [("Northolt", "Greenford", 2), ("Acton Town", "Turnham Green", 0), ("Oval", "Oval", 2)]
)
def test_parks_and_greens_wants_a_whole_word(start, end, owed):
    game = play(table((start, "Parks and Greens Cascade", *SPARE), ("Oval",)), "play Parks & Greens", end)
    assert sum(task.cards for task in game.state.board.tasks) == owed


@pytest.mark.parametrize("arrival", ["Green Park", "play Strile to Green Park"])
def test_parks_and_greens_goes_when_a_piece_stops_at_green_park(arrival):
    game = table(("Victoria", "Parks and Greens Cascade", "Strile"), ("Oval",))
    play(game, "play Parks and Greens Cascade", arrival)
    assert things(game) == []
    assert "Parks and Greens Cascade is destroyed" in news(game)


def test_parks_and_greens_survives_a_piece_that_passes_through():
    game = play(table(("Victoria", "Parks and Greens Cascade"), ("Oval",)), "play Parks", "Oxford Circus")
    assert things(game) == ["Parks and Greens Cascade"]


def test_the_circle_line_cards_bind_every_line_on_the_ring_and_replace_each_other():
    game = table(("Temple", "Circle-Line : Clockwise", "Circle-Line : Anti-Clockwise"), ("Oval",))
    play(game, "play circle line clockwise")
    assert refused(game, "Blackfriars").rule == "one-way"
    assert legal(game, "Embankment")
    play(game, "play anticlockwise")
    assert things(game) == ["Circle-Line : Anti-Clockwise"]
    assert (legal(game, "Blackfriars"), legal(game, "Embankment")) == (True, False)


def test_strile_is_one_step_and_leaves_the_move():
    game = table(("Bank", "Strile"), ("Oval",))
    assert "not next to Bank" in refused(game, "play Strile to Cannon Street").reason
    assert where(play(game, "play Strile to Monument", "Blackfriars")) == "Blackfriars"


def test_straddling_changes_lines_for_one_turn():
    game = table(("Oval", "Straddling"), ("Oval",))
    assert refused(game, "Pimlico").rule == "line-change"
    assert legal(play(game, "play Straddling"), "Pimlico")
    assert "Straddling is over." in news(play(game, "end"))
    assert not legal(game, "Pimlico")


def test_br_link_joins_main_line_stations_before_the_move():
    assert refused(table(("Oval", "BR Link"), ("Oval",)), "play BR Link").rule == "condition"
    assert "before the Move" in refused(play(table(("Balham", "BR Link"), ("Oval",)), "stay"), "play BR Link").reason
    game = play(table(("Balham", "BR Link"), ("Oval",)), "play BR Link")
    assert "BR Link gives no direct Move to Epping" in refused(game, "Epping").reason
    assert game.play("Upminster").route[-1].by == "direct"


def test_parallel_shift_runs_straight_and_names_the_corner():
    game = play(table(("Morden", "Parallel Shift"), ("Oval",)), "play Parallel Shift")
    verdict = refused(game, "Angel")
    assert verdict.rule == "corner"
    assert "Old Street to Angel make a corner" in verdict.reason
    assert legal(game, "Stockwell")


def test_bridge_lock_stops_every_crossing_until_the_end_of_the_turn_that_destroys_it():
    game = play(table(("Waterloo", "Bridge Lock", "Strile", "BR Link"), ("Waterloo",)), "play Bridge Lock")
    play(game, "play BR Link", "destroy Bridge Lock")
    assert [refused(game, call).rule for call in ("Embankment", "play Strile to Bank", "Euston")] == ["river"] * 3
    assert legal(play(game, "end"), "Embankment")


def test_only_its_owner_may_destroy_a_thing_and_only_if_it_says_so():
    game = play(table(("Oval", "Bridge Lock", "Mind the Gap"), ("Oval",)), "play Bridge Lock", "play Mind the Gap")
    assert "cannot be given up" in refused(game, "destroy Mind the Gap").reason
    assert "only its owner" in refused(play(game, "end"), "destroy Bridge Lock").reason


def test_home_declaration_is_for_its_owner_and_leaves_with_the_card():
    game = table(("Epping", "Home Declaration", "The Call of Dollis", "Mipplington Denial"), ("Oval",))
    play(game, "play Home Declaration", "play The Call of Dollis")
    assert legal(game, "Epping")
    assert not legal(play(game, "end"), "Epping")
    play(game, "end", "play Mipplington Denial on Home Declaration")
    assert not legal(game, "Epping")
    assert not [piece for piece in game.variant.pieces(game.view()) if piece.station == "Epping"]


def test_south_london_revanche_takes_a_card_from_everyone_north_of_the_river():
    game = table(("Euston", "South London Revanche", "Knip", "Wild"), ("Oval", "Block"), ("Bank", "Strile"))
    play(game, "play South London Revanche")
    assert list(map(len, game.state.hands)) == [1, 1, 0]
    assert game.turn == "Ann"


def test_the_main_drag_binds_every_move_through_its_players_next_turn():
    game = play(table(("Oval", "The Main Drag", "Strile"), ("Oval",)), "play The Main Drag north")
    assert legal(game, "play Strile to Stockwell")
    for _ in range(3):
        assert refused(game, "Stockwell").rule == "heading"
        play(game, "end")
    assert legal(game, "Stockwell")


def test_increased_line_velocity_is_for_anyone_on_that_line():
    game = table(("Oval", "Increased Line Velocity"), ("Stockwell",))
    play(game, "play Increased Line Velocity on the Victoria line", "end")
    assert (legal(game, "Green Park"), legal(game, "Oxford Circus"), legal(game, "Borough")) == (True, False, False)


def test_shunt_pushes_a_player_at_your_station_up_to_five_stops():
    game = table(("Oval", "Shunt"), ("Oval",), ("Bank",))
    assert "not at Oval" in refused(game, "play Shunt Cy to Angel").reason
    assert "opponent" in refused(game, "play Shunt Ann to Balham").reason
    assert refused(game, "play Shunt Bob to Tooting Bec").rule == "too-far"
    assert refused(game, "play Shunt Bob to Vauxhall").rule == "line-change"
    assert "already" in refused(game, "play Shunt Bob to Oval").reason
    assert where(play(game, "play Shunt Bob to Balham"), "Bob") == "Balham"


def test_circle_lock_blocks_the_whole_circle_line_and_euston():
    game = play(table(("Goldhawk Road", "Circle Lock", "Remote Block"), ("Warren Street",)), "play Circle Lock")
    assert refused(game, "Hammersmith (Circle)").rule == "closed"
    assert refused(play(game, "end"), "Euston").explanation.title == "Circle Lock"


def test_septimus_divergence_draws_four_at_seven_sisters():
    assert "not Seven Sisters" in refused(table(("Oval", "Septimus Divergence"), ("Oval",)), "play Septimus").reason
    game = play(table(("Seven Sisters", "Septimus Divergence"), ("Oval",), pile=SPARE), "play Septimus Divergence")
    assert hand(game) == sorted(SPARE[:4])


def test_mipplington_denial_destroys_one_thing():
    game = table(("Oval", "Mipplington Denial", "Bridge Lock"), ("Oval",))
    assert refused(game, "play Mipplington Denial").rule == "no-target"
    play(game, "play Bridge Lock")
    assert "not a Thing in play" in refused(game, "play Mipplington Denial on Knip").reason
    assert things(play(game, "play Mipplington Denial on Bridge Lock")) == []


def test_pitchfork_revocation_destroys_two_things_or_the_only_one():
    game = table(("Oval", "Pitchfork Revocation", "Bridge Lock", "Parks and Greens Cascade", "Knip"), ("Oval",))
    assert legal(play(game, "play Bridge Lock"), "play Pitchfork Revocation on Bridge Lock")
    play(game, "play Knip on Bob", "play Parks and Greens Cascade")
    assert things(play(game, "play Pitchfork on Parks and Greens Cascade and Bridge Lock")) == ["Knip"]


def test_knip_charges_its_holder_for_actions_but_not_for_things():
    game = table(("Oval", "Knip"), ("Oval", "Straddling", "Bridge Lock", "Wild", "Block"))
    play(game, "play Knip on Bob", "end", "play Bridge Lock", "play Straddling")
    assert refused(game, "end").rule == "discard-first"
    assert hand(play(game, "discard Wild"), "Bob") == ["Block"]


def test_mind_the_gap_forbids_ending_at_an_interchange_but_not_passing_one():
    game = play(table(("Oval", "Mind the Gap", "Strile"), ("Oval",)), "play Mind the Gap")
    assert refused(game, "Stockwell").rule == "no-ending"
    assert legal(game, "Clapham North")
    assert refused(play(game, "play Strile to Stockwell"), "end").rule == "no-ending"


def test_wild_is_open_to_everyone_until_its_owners_next_turn():
    game = table(("Oval", "Wild"), ("Oval",), pile=SPARE[:4])
    assert "is the goal" in refused(game, f"play Wild on {GOAL}").reason
    assert legal(play(game, "play Wild on Epping", "end"), "Epping")
    assert "Wild is destroyed" in news(play(game, "end"))
    assert not legal(game, "Epping")


def test_driveback_needs_a_line_that_serves_both():
    game = table(("Morden", "Driveback"), ("Euston",), ("Epping",))
    assert "No line serves both" in refused(game, "play Driveback Cy to Debden").reason
    assert "not on the Northern line" in refused(game, "play Driveback Bob to Pimlico").reason
    assert where(play(game, "play Driveback Bob to Highgate"), "Bob") == "Highgate"


def test_the_call_of_dollis_moves_everyone_whatever_is_in_play():
    game = table(("Oval", "The Call of Dollis", "Bridge Lock"), ("Epping",), blocks=["Dollis Hill"])
    assert play(game, "play Bridge Lock", "play call of dollis").state.board.stations == ("Dollis Hill",) * 2


@pytest.mark.parametrize(("station", "is_playable"), [("Euston", True), ("Kentish Town", False), ("Bank", False)])
def test_terminus_run_as_printed_rules_out_only_kentish_town_and_the_ring(station, is_playable):
    game = table((station, "Terminus Run"), ("Oval",), houses=["terminus-run-as-printed"])
    assert game.call("play Terminus Run").legal is is_playable
