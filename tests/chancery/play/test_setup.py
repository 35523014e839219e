import pytest

from mcref.chancery.play.questions import suggestions
from mcref.errors import InvalidCall, MapLacks, McrefError
from mcref.game.record import new_game
from tests.chancery.play.tables import NAMES, TOWN, VARIANT, answer, awaited, heard, play, refusal, seated, stand
from tests.support import small_map


@pytest.mark.parametrize(("players", "chips"), [(2, 3), (3, 2), (4, 2), (5, 2), (6, 1), (7, 1), (8, 1), (9, 1)])
def test_chips_go_by_the_number_of_players(players, chips):
    assert new_game("chancery", NAMES[:players], map=TOWN).state.chips == (chips,) * players


@pytest.mark.parametrize("players", [["Ann"], [*NAMES, "Jo"]])
def test_two_to_nine_play(players):
    with pytest.raises(McrefError, match="9"):
        new_game("chancery", players, map=TOWN)


def test_anyone_may_start_and_the_pawns_go_down_clockwise():
    games = {(game := new_game("chancery", NAMES[:3], seed=seed, map=TOWN)).turn: game for seed in range(20)}
    assert games.keys() == {"Ann", "Bob", "Cy"}
    game = play(games["Bob"], "Bob> Acton", "Cy> Epping", "Ann> Morden")
    assert game.state.stations == ["Morden", "Acton", "Epping"] and awaited(game) == ("variant", "Bob")
    assert awaited(stand(game, VARIANT)) == ("move", "Cy")


def test_a_pawn_starts_on_a_free_terminus_that_is_not_the_goal():
    game = play(new_game("chancery", NAMES[:2], map=TOWN, goal="Edgware"), "Acton")
    for station, why in [("Acton", "is taken"), ("Bank", "not at the end of a line"), ("Edgware", "is the goal")]:
        assert why in refusal(game, station).reason
        assert station not in game.legal_calls()
    assert refusal(game, "pass").rule == "not-now"
    for call in ("Epping via Bank", "Epping, place block"):
        with pytest.raises(InvalidCall, match="Play has not begun"):
            game.call(call)


def test_a_terminus_cut_off_from_the_goal_is_no_start():
    islands = small_map("goal: B\nlines:\n  One: [A, B, C]\n  Two: [X, Y]\n")
    game = new_game("chancery", NAMES[:2], map=islands)
    assert game.legal_calls() == ["A", "C"] and "No track joins" in refusal(game, "X").reason
    with pytest.raises(MapLacks, match="has 2 from which the goal can be reached"):
        new_game("chancery", NAMES[:3], map=islands)


def test_a_variant_that_leaves_a_first_turn_win_is_replaced_by_its_maker_at_no_cost():
    game = play(seated(), "variant no changing lines")
    assert "leaves Ann a first-turn win" in heard(game) and "dubious rule" in game.status()
    for _ in range(2):
        play(game, "challenge")
        assert "Upheld" in heard(game) and awaited(game) == ("variant", "Cy")
        play(game, "variant no changing lines")
    assert game.state.chips == (2, 2, 2) and not game.state.laws


def test_the_variant_is_tested_on_its_maker_too_and_with_lucky_dice():
    assert "leaves Cy a first-turn win" in heard(
        play(seated(), "variant you may only win from a station that begins with E")
    )
    game = play(seated(), "variant you can't win from a terminus unless you roll a six", "challenge")
    assert "Upheld" in heard(game) and game.state.die is None


def test_the_variant_cannot_be_overruled():
    game = play(seated(), VARIANT)
    assert refusal(game, "overrule").rule == "overrule" and "overrule" not in game.status()


def test_a_sound_variant_binds_as_soon_as_a_challenge_fails():
    game = play(seated(), VARIANT, "challenge")
    assert "Dismissed" in heard(game) and len(game.state.laws) == 1 and awaited(game) == ("move", "Ann")


def test_no_move_is_made_before_the_variant():
    assert "variant RULE" in refusal(seated(), "I'll go to Bank").reason


def test_at_least_twelve_openings_are_offered_and_only_those_that_work(london):
    far, near = (seated(2, starts, map=london) for starts in (("Epping", "Richmond"), ("Euston", "Morden")))
    offered = suggestions(far.variant.clerk(far.state))
    assert len({law.tree for law in offered}) >= 12
    assert {"Season Ticket", "Sunday Service"} <= {law.name for law in offered}
    listing = answer(near, "suggest")
    assert "Season Ticket" not in listing and "Sunday Service" not in listing
    for call in near.legal_calls():
        assert f" {call.split()[1]}  " in listing
        stand(near, call)
        for _ in near.players:
            refusal(near, "Mornington Crescent")
            play(near, "pass")
        while near.state.stage != "variant":
            near.undo()


@pytest.mark.parametrize("call", ["variant 16", "16", "variant #16", "Doorstep Convention", "the doorstep convention"])
def test_an_opening_is_taken_by_number_or_name(call):
    (law,) = stand(seated(), call).state.laws
    assert (law.number, law.name, law.maker) == (1, "Doorstep Convention", "Cy")


def test_an_opening_that_needs_what_the_map_lacks_is_not_on_offer():
    game = seated()
    assert "Excess Fare" not in answer(game, "suggest")
    with pytest.raises(InvalidCall, match="no suggestion 4"):
        game.call("variant 4")
