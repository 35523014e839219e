import pytest

import mcref
from mcref.game import Ruling, Setup, Verdict
from mcref.game.autoplay import CALLS_BETWEEN_OFFERS, bot_turns, let_pass
from mcref.game.bot import RandomBot, make_bot
from mcref.variants.zonal import Zonal
from tests.zonal.small_maps import one_line

# Nothing here can reach the goal, so only an agreement or the turn limit ends a game.
ENDLESS = one_line(1, 3, 3, 3, goal="A")


def new_game(players, bots, **setup):
    return mcref.new_game("zonal", players, bots=bots, seed=4, **setup)


def calls(entries):
    return [(entry.player, entry.call) for entry in entries]


def test_bots_play_until_a_person_is_awaited():
    game = new_game(["P", "Q", "Ann"], {"P": "random", "Q": "club"})
    assert [entry.player for entry in mcref.let_bots_play(game)] == ["P", "Q"]
    assert (game.turn, mcref.let_bots_play(game)) == ("Ann", [])


def test_a_resumed_game_goes_on_as_it_would_have():
    whole = new_game([], {"P": "club", "Q": "novice"})
    mcref.let_bots_play(whole)
    with new_game([], {"P": "club", "Q": "novice"}, path="game.mcref") as stopped:
        next(bot_turns(stopped))
    with mcref.open_game("game.mcref") as resumed:
        mcref.let_bots_play(resumed)
        assert calls(resumed.history) == calls(whole.history)


def test_advice_changes_nothing_and_ends_with_the_game():
    game = new_game(["Ann", "Bob"], {})
    assert mcref.advise(game) == mcref.advise(game, "master") != mcref.advise(game, "random")
    assert game.calls == 0
    game.play("resign")
    assert mcref.advise(game) is None


def test_a_level_that_does_not_exist_is_refused():
    game = new_game(["Ann", "Bob"], {})
    assert isinstance(make_bot(game.variant, "Ann", "random"), RandomBot)
    with pytest.raises(mcref.McrefError, match="There is no level"):
        mcref.advise(game, "mastr")


def test_bots_answer_an_offer_out_of_turn():
    game = new_game(["Ann"], {"P": "club", "Q": "master"})
    game.play("offer draw")
    assert calls(mcref.let_bots_play(game)) == [("P", "accept draw"), ("Q", "accept draw")]
    assert (game.turn, game.winner) == (None, None)


def test_a_bot_with_a_win_declines_and_takes_it():
    game = new_game(["Ann"], {"P": "club"})
    for call in ("Leyton", "Mile End", "Bank"):
        game.play(call)
    game.play("offer draw", "Ann")
    assert calls(mcref.let_bots_play(game)) == [("P", "decline draw"), ("P", "Mornington Crescent")]


def test_a_bots_offer_stands_after_its_move():
    game = new_game(["Ann"], {"P": "master"}, map=ENDLESS)
    game.play("B")
    assert [entry.call == "offer draw" for entry in mcref.let_bots_play(game)] == [True, False]
    game.play("accept draw")
    assert game.status() == "The game is drawn by agreement."


def test_a_bot_does_not_pester():
    game = new_game(["Ann"], {"P": "master"}, map=ENDLESS)
    while game.calls < 2 * CALLS_BETWEEN_OFFERS:
        game.play(game.legal_calls()[0])
        mcref.let_bots_play(game)
    first, second = (number for number, entry in enumerate(game.history) if entry.call == "offer draw")
    assert second - first > CALLS_BETWEEN_OFFERS


def test_a_game_between_bots_is_drawn_at_the_turn_limit():
    game = new_game([], {"P": "random", "Q": "club"}, map=ENDLESS)
    assert len(mcref.let_bots_play(game)) == game.variant.turn_limit
    assert (game.winner, game.status()) == (None, "The game is drawn at the limit of 500 turns.")


def test_silence_is_no_call_where_a_variant_gives_it_no_meaning():
    game = new_game(["Ann", "Bob"], {})
    assert (list(let_pass(game)), game.calls) == ([], 0)


class Nodding(Zonal):
    """Silence stands for `nod`, which passes the turn on. Three nods end the round."""

    def silence(self, view):
        return "nod" if view.moves_made < 4 else None

    def judge(self, state, player, call):
        if call == "nod":
            return Ruling(Verdict.accept("A nod."), [{"type": "called", "station": state.station}])
        return super().judge(state, player, call)


@pytest.mark.parametrize(("bots", "nods"), [({}, [True, True, True]), ({"Cy": "random"}, [True, False])])
def test_everyone_lets_it_pass_unless_a_bot_speaks_up(bots, nods):
    game = mcref.Game(Nodding(Setup(ENDLESS, "A")), ["Ann", "Bob", "Cy"], bots, seed=1)
    game.play("B")
    assert [entry.call == "nod" for entry in let_pass(game)] == nods
