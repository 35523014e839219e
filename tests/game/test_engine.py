"""Turns, undo, draws and resigning: what every game shares."""

import pytest

import mcref
from mcref.game import Chance
from tests.support import ROOT, WINNING_CALLS, small_map


def opened(players="Ann,Bob", **setup):
    game = mcref.new_game("zonal", players.split(","), seed=1, **setup)
    game.play("Leyton")
    return game


def test_a_call_out_of_turn_is_refused():
    game = opened()
    assert game.call("Mile End", "ann").rule == "out-of-turn"
    assert game.call("Mile End", " BOB ") and game.history[-1].player == "Bob"


def test_nothing_is_called_after_the_end():
    game = opened()
    for call in WINNING_CALLS[1:]:
        game.play(call)
    assert (game.winner, game.turn, game.legal_calls()) == ("Bob", None, ())
    assert {game.call(call).rule for call in ("Euston", "resign", "offer draw")} == {"game-over"}
    assert mcref.advise(game) is None
    game.undo()
    assert (game.winner, game.turn) == (None, "Bob")


def test_play_raises_where_call_only_answers():
    game = opened()
    with pytest.raises(mcref.IllegalCall, match="rule 3") as raised:
        game.play("Acton Town")
    assert (raised.value.verdict.rule, game.calls) == ("rule-3", 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [("", "is empty"), ("Bank\x1b[2J", "control"), ('Bank\n{"undo": 1}', "control"), ("a" * 2001, "limit of 2,000")],
)
def test_what_can_be_no_call_is_bad_input(call, cause):
    with pytest.raises(mcref.McrefError, match=cause):
        opened().call(call)


def test_undo_takes_back_the_bots_replies_with_the_call():
    game = opened("Ann", bots=["Hal:random", "Sal:random"])
    replies = [entry.call for entry in mcref.let_bots_play(game)]
    assert [entry.player for entry in game.undo()] == ["Ann", "Hal", "Sal"]
    assert game.undo() == []
    game.play("Leyton")
    assert [entry.call for entry in mcref.let_bots_play(game)] == replies


def test_a_game_of_bots_alone_is_drawn_at_the_turn_limit(cli, monkeypatch):
    monkeypatch.setattr("mcref.variants.zonal.Zonal.turn_limit", 2)
    made = cli("new", "zonal", "a.mcref", "--bot", "A:random", "--bot", "B:random", "--seed", 1, "--json").json
    assert (made["calls"], made["status"]) == (2, "The game is drawn at the limit of 2 turns.")
    assert cli("show", "a.mcref", "--verify").status == 0
    with_people = opened()
    with_people.play("Mile End")
    assert with_people.turn == "Ann"


def test_a_draw_needs_everyone():
    game = opened("Ann,Bob,Cy")
    assert game.call("accept draw").rule == game.call("decline draw").rule == "draw"
    assert game.call("Offer a draw!", "Cy")
    assert game.call("accept draw", "Cy").reason == "Cy has agreed to a draw already."
    assert game.call("accept the draw").reason.startswith("Bob accepts") and game.turn == "Bob"
    assert game.call("accept draw").reason.startswith("Ann accepts")
    assert (game.turn, game.winner, game.status()) == (None, None, "The game is drawn by agreement.")


@pytest.mark.parametrize(
    ("between", "stands"),
    [([], True), (["Mile End"], True), (["Mile End", "Leyton"], False), (["decline draw"], False)],
)
def test_an_offer_stands_until_another_player_declines_or_plays_on(cli, between, stands):
    opened(path="a.mcref").close()
    for call in ["offer draw", *between]:
        assert cli("call", "a.mcref", call).status == 0
    assert ("Bob would draw" in cli("show", "a.mcref").out) == stands
    assert cli("call", "a.mcref", "accept draw", "--as", "Ann", "--json").json["over"] == stands
    assert cli("show", "a.mcref", "--verify").status == 0


def test_a_bot_answers_an_offer():
    game = mcref.new_game("zonal", ["Ann"], bots=["Hal:random"])
    game.play("offer draw")
    assert [entry.call for entry in mcref.let_bots_play(game)] == ["accept draw"]
    assert game.outcome == (None, "The game is drawn by agreement.")


def test_either_of_two_players_may_resign_at_any_time(cli, record):
    assert cli("call", record, "resign", "--as", "Bob").out == "Bob resigns.\nAnn wins.\n"
    assert cli("show", record, "--json").json["winner"] == "Ann"
    assert opened("Ann,Bob,Cy").call("resign").rule == "resign"


def test_a_station_that_sounds_like_a_table_call_can_still_be_called():
    text = (ROOT / "maps" / "london-2005.yaml").read_text(encoding="utf-8")
    game = opened(map=small_map(text.replace("Mile End", "Resign")))
    assert game.call("Resign").destination == "Resign"
    assert game.call("resign") and game.winner == "Bob"


@pytest.mark.parametrize(
    ("players", "bots", "seated", "levels"),
    [
        ([" Ann ", "Bob  Smith"], [], ("Ann", "Bob Smith"), {}),
        (["Hal", "Ann"], ["hal:RANDOM"], ("Hal", "Ann"), {"Hal": "random"}),
        (["Ann"], ["random"], ("Ann", "random"), {"random": "random"}),
        (["A:random", "A"], {"A": "random"}, ("A:random", "A"), {"A": "random"}),
        ("Ann,Bob", "R2:D2:random", ("Ann", "Bob", "R2:D2"), {"R2:D2": "random"}),
    ],
)
def test_seating(players, bots, seated, levels):
    game = mcref.new_game("zonal", players, bots=bots)
    assert (game.players, game.bots) == (seated, levels)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "Ann"], "takes 2 to 20 players, not 1. Add one"),
        (["--players", ",".join(map(str, range(21)))], "not 21"),
        (["--players", "Ann,,Bob"], "name is empty"),
        (["--players", "Zoë,ZOE\u0308"], "Two players are called"),
        (["--players", "Ann,B\x1b[0m"], r'"B\x1b[0m" holds a control character'),
        (["--players", "Ann,B\nC"], "holds a control character"),
        (["--players", "Ann," + "B" * 41], "at most 40 characters"),
        (["--players", "Ann", "--bot", "Hal:genius"], 'There is no level "genius"'),
        (["--players", "Ann,Bob", "--house", "odd"], 'There is no house rule "odd"'),
        (["--players", "Ann,Bob", "--goal", "Atlantis"], "is not on the map"),
    ],
)
def test_a_game_that_cannot_start_leaves_no_record(cli, tmp_path, arguments, cause):
    refused = cli("new", "zonal", "a.mcref", *arguments)
    assert refused.status == 2 and cause in refused.err
    assert not (tmp_path / "a.mcref").exists()


def test_chance_is_the_same_in_every_release():
    """Records are verified against these values, so they must never change."""
    chance, rolls = Chance(seed=1), [3, 3, 2, 3, 5, 5, 4, 6]
    assert ([chance.roll() for _ in range(8)], "".join(chance.shuffled("abcdefgh")), chance.count) == (
        rolls,
        "fcbgeahd",
        9,
    )
    assert Chance(seed=1, count=7).roll() == rolls[7]


def test_a_shuffle_gives_every_order_about_equally_often():
    chance = Chance(seed=2)
    orders = ["".join(chance.shuffled("abc")) for _ in range(3000)]
    assert len(set(orders)) == 6 and all(430 < orders.count(order) < 570 for order in set(orders))
