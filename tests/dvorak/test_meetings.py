"""Where cards meet each other, the turn and the house rules."""

import pytest

from mcref.errors import IncompleteCall, InvalidCall, UnresolvedName
from mcref.game.record import new_game
from tests.dvorak.tables import GOAL, all_cards, dealt, hand, legal, news, play, refused, table, things, where

SPARE = ("Block", "Strile", "Shunt", "Knip", "Wild")


def test_rush_hour_runs_from_the_next_turn_to_the_end_of_its_players_next():
    game = play(table(("Euston", "Rush Hour"), ("Euston",), ("Euston",), pile=SPARE), "play Rush Hour")
    open_in_turn = []
    for _ in range(5):
        open_in_turn.append(legal(game, GOAL))
        play(game, "end")
    assert open_in_turn == [False, True, True, True, False]


def test_circle_lock_outlasts_an_unblocking_card_and_a_counter_removed():
    game = table(("Warren Street", "Circle Lock", "Block", "Bonanza", *SPARE), ("Camden Town",), blocks=["Euston"])
    play(game, "play Circle Lock", "play Block on Euston", "play Bonanza")
    assert refused(game, GOAL).rule == "closed"


def test_a_goal_on_the_circle_line_stays_shut_under_circle_lock():
    game = table(("Waterloo", "Circle Lock", "Bonanza", *SPARE), ("Oval",), goal="Embankment")
    assert refused(play(game, "play Circle Lock", "play Bonanza"), "Embankment").rule == "closed"


def test_a_counter_on_the_goal_shuts_out_a_player_who_lifted_the_standing_block():
    game = play(table(("Euston", "Bonanza", *SPARE), ("Oval",), blocks=[GOAL]), "play Bonanza")
    assert refused(game, GOAL).rule == "blocked"


def test_mind_the_gap_lets_a_player_stay_when_there_is_no_way_out():
    game = table(("Stockwell", "Mind the Gap"), ("Oval",), blocks=["Oval", "Clapham North", "Vauxhall", "Brixton"])
    play(game, "play Mind the Gap")
    assert game.legal_calls() == ["stay", "end"]
    assert play(game, "end").turn == "Bob"


def test_knip_takes_nothing_from_an_empty_hand():
    game = play(table(("Oval", "Knip"), ("Oval", "Straddling")), "play Knip on Bob", "end", "play Straddling")
    assert "Bob has no card left to discard (Knip)." in news(game)
    assert legal(game, "end")


def test_an_action_that_destroys_knip_escapes_it():
    game = table(("Oval", "Knip"), ("Oval", "Mipplington Denial", "Wild", "Block"))
    play(game, "play Knip on Bob", "end", "play Mipplington Denial on Bob's Knip")
    assert (hand(game, "Bob"), game.state.board.tasks) == (["Block", "Wild"], ())


def test_both_discard_cards_stack_and_staying_put_pays_too():
    game = table(("Oval", "Directional Play", "Parks and Greens Cascade", *SPARE), ("Oval",))
    play(game, "play Directional Play", "play Parks and Greens Cascade", "end")
    assert game.status().startswith("Ann must discard four cards")
    assert "no more" in refused(game, "discard " + ", ".join(SPARE)).reason
    play(game, "discard Block and Strile", "discard Shunt")
    assert game.turn == "Ann"
    assert (hand(play(game, "discard Knip")), game.turn) == (["Wild"], "Bob")


def test_a_forced_discard_takes_what_there_is():
    game = play(table(("Oval", "Directional Play", "Wild"), ("Oval",)), "play Directional Play", "Stockwell")
    assert (hand(game), game.state.board.tasks) == ([], ())


def test_triple_helsinki_leaves_a_home_declaration_that_does_nothing():
    game = table(("Epping", "Home Declaration", "The Call of Dollis", "Triple Helsinki"), ("Oval",))
    play(game, "play Home Declaration", "play The Call of Dollis", "play Triple Helsinki")
    assert things(game) == ["Home Declaration"]
    assert not legal(game, "Epping")


def test_a_piece_is_shunted_onto_the_goal_only_if_it_is_open_for_that_piece():
    game = play(
        table(("Euston", "Bonanza", *SPARE), ("Euston",), pile=["Block", "Shunt"]), "play Bonanza", "end", "end"
    )
    assert refused(game, f"play Shunt Bob to {GOAL}").rule == "goal-blocked"


def test_a_player_pushed_onto_the_goal_wins_only_by_ending_their_own_turn_there():
    def pushed():
        game = table(("Euston", "Shunt", "Driveback"), ("Euston",), houses=["card-moves-ignore-blocks"])
        return play(game, f"play Shunt Bob to {GOAL}")

    assert play(pushed(), "end").winner is None
    assert play(pushed(), "end", "end").winner == "Bob"
    assert play(pushed(), "end", "Euston", "end").winner is None
    assert play(pushed(), "play Driveback Bob to Angel", "end", "end").winner is None


def test_strile_enters_the_goal_only_under_the_house_rule():
    call = f"play Strile to {GOAL}"
    assert refused(table(("Camden Town", "Strile"), ("Oval",)), call).rule == "goal-blocked"
    assert play(table(("Camden Town", "Strile"), ("Oval",), houses=["card-moves-ignore-blocks"]), call, "end").winner


def test_double_block_anywhere_takes_any_two_neighbours():
    game = table(("Oval", "Double-Block"), ("Oval",), houses=["double-block-anywhere"])
    assert "not next to Stockwell" in refused(game, "play Double-Block on Stockwell and Kennington").reason
    assert "play Double-Block on Epping and Theydon Bois" in game.legal_calls()
    assert len(play(game, "play Double-Block on Theydon Bois and Epping").state.board.blocks) == 2


def test_six_players_run_the_pile_out_and_the_discards_are_shuffled():
    game = dealt(players=6)
    assert len(game.state.pile) == 1
    told = []
    for _ in range(3):
        play(game, "end")
        play(game, f"discard {hand(game, game.turn)[0]}")
        told.append(news(game))
    assert ["shuffled" in text for text in told] == [False, True, False]
    assert all_cards(game.state).total() == 32


def test_nothing_is_drawn_when_pile_and_discards_are_both_empty():
    assert news(play(table(("Oval",), ("Oval",)), "end")) == "There is no card left for Bob to draw."


def test_septimus_divergence_reshuffles_part_way_and_never_draws_itself():
    game = table(("Seven Sisters", "Septimus Divergence"), ("Oval",), pile=["Wild"], discards=["Knip"])
    assert hand(play(game, "play Septimus Divergence")) == ["Knip", "Wild"]
    assert game.state.board.discards == ("Septimus Divergence",)


def test_there_is_one_move_a_turn_and_cards_go_either_side_of_it():
    game = play(table(("Oval", "Strile", "Block"), ("Oval",)), "play Strile to Stockwell", "Brixton")
    assert refused(game, "Stockwell").rule == "one-move"
    assert legal(game, "play Block on Stockwell")


def test_the_hand_limit_is_paid_after_end_and_never_before():
    game = table(("Oval", "Straddling", *SPARE), ("Oval",))
    assert refused(game, "discard Wild").rule == "no-discard"
    play(game, "end")
    assert refused(game, "play Straddling").rule == "discard-first"
    assert refused(game, "discard Bonanza").rule == "not-in-hand"
    assert play(game, "discard Wild").turn == "Bob"


def test_no_card_is_dealt_or_played_before_everyone_has_started():
    game = new_game("dvorak", ["Ann", "Bob"], seed=1)
    assert [refused(game, call).rule for call in (GOAL, "end", "play Knip", "Oval to Bank")] == ["opening"] * 4
    assert play(game, "Oval").state.hands == ((), ())
    assert list(map(len, play(game, "Oval").state.hands)) == [6, 5]


@pytest.mark.parametrize(
    ("call", "stem", "choice"),
    [
        ("play Shunt", "play Shunt", "Bob"),
        ("play shunt bob", "play Shunt Bob to", "Balham"),
        ("play Shunt Bob to", "play Shunt Bob to", "Balham"),
        ("play Knip", "play Knip on", "Bob"),
        ("play Double-Block on Stockwell", "play Double-Block on Stockwell and", "Kennington"),
        ("play main drag", "play The Main Drag", "north"),
    ],
)
def test_a_missing_target_is_asked_for(call, stem, choice):
    game = table(("Oval", "Shunt", "Knip", "Double-Block", "The Main Drag"), ("Oval",))
    with pytest.raises(IncompleteCall) as raised:
        game.call(call)
    assert raised.value.stem == stem
    assert choice in raised.value.suggestions


def test_a_mistyped_card_is_offered_but_never_played():
    with pytest.raises(UnresolvedName) as raised:
        table(("Oval", "Remote Block"), ("Oval",)).call("play Remote Blok on Euston")
    assert (raised.value.typed, raised.value.suggestions) == ("Remote Blok", ["Remote Block"])


@pytest.mark.parametrize(("call", "cure"), [("Straddling", "play Straddling"), ("play Straddling on Bob", "more than")])
def test_words_that_are_no_call_say_what_would_be(call, cure):
    with pytest.raises(InvalidCall, match=cure):
        table(("Oval", "Straddling"), ("Oval",)).call(call)


@pytest.mark.parametrize("name", ["On", "To", "Mary Ann", "&Co", "&", "The", "Zoë", "Oval"])
def test_any_player_can_be_a_target(name):
    game = new_game("dvorak", ["Ann", name], seed=1)
    game.history[0] = game.history[0]._replace(state=table(("Oval", "Shunt", "Knip"), ("Oval",)).state)
    game.history[0] = game.history[0]._replace(
        state=game.state._replace(board=game.state.board._replace(players=game.players))
    )
    play(game, f"play Knip on {name}", f"play Shunt {name} to Balham")
    assert (where(game, name), game.state.board.things["Knip"].holder) == ("Balham", name)
