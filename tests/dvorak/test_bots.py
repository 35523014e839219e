from collections import Counter
from pathlib import Path

import pytest

from mcref.dvorak.bots.evaluation import distances
from mcref.game.autoplay import advise, let_bots_play
from mcref.game.bot import make_bot
from mcref.game.record import new_game
from mcref.game.referee import Referee
from tests.dvorak.tables import GOAL, legal, own_deck, play, table

SPARE = ("Knip", "Straddling", "Septimus Divergence", "Mind the Gap", "Increased Line Velocity")


def take_turn(game, level="master"):
    player, calls = game.turn, []
    while game.turn == player:
        choice = advise(game, level)
        assert choice.reason.endswith(".")
        game.play(choice.call)
        calls.append(choice.call)
    return calls


def bob_threatens(*anns_seat):
    """Bob is at Camden Town with the block lifted, and it is Ann's turn."""
    return play(table(anns_seat, ("Camden Town", "Bonanza", *SPARE), pile=["Knip"] * 9), "end", "play Bonanza", "end")


@pytest.mark.parametrize("level", ["novice", "club", "master"])
def test_every_level_takes_a_win_that_needs_no_card(level):
    game = play(table(("Angel", "Bonanza", *SPARE), ("Oval",)), "play Bonanza")
    assert take_turn(game, level) == [GOAL, "end"]


@pytest.mark.parametrize(
    "seat",
    [
        ("Euston", "Podume of Infinite Darkness", "Wild", "Strile"),
        ("Camden Town", "Podume of Infinite Darkness", "Home Declaration", "Strile"),
        ("Highbury & Islington", "Terminus Run", "Straddling"),
    ],
)
def test_master_finds_a_win_that_takes_several_cards(seat):
    game = table(seat, ("Oval",))
    assert advise(game).reason.startswith("That wins this turn. Then: ")
    take_turn(game)
    assert game.winner == "Ann"


@pytest.mark.parametrize("card", ["Remote Block", "Mipplington Denial", "The Call of Dollis", "Driveback"])
def test_master_stops_a_player_who_is_about_to_win(card):
    game = bob_threatens("Oval", card)
    assert "Bob could win next turn, and this stops that." in advise(game).reason
    take_turn(game)
    assert not legal(game, GOAL)


def test_master_does_not_open_the_goal_to_a_nearer_opponent():
    assert "play Rush Hour" not in take_turn(table(("Euston", "Rush Hour"), ("Euston",)))


def test_master_goes_to_a_terminus_for_terminus_run_and_wins():
    game = table(("Euston", "Terminus Run"), ("Epping",))
    for _ in range(3):
        take_turn(game)
        game.call("end")
    assert game.winner == "Ann"


def test_master_discards_what_it_needs_least():
    game = play(table(("Euston", "Rush Hour", "Remote Block", "Wild", "Block", "Shunt", "Knip"), ("Euston",)), "end")
    assert advise(game).call == "discard Knip"


def test_a_bot_uses_a_card_that_it_has_never_met():
    deck = own_deck(Path("deck.yaml"), "- {name: Key, kind: action, effects: [send: Euston, open_goal: {for: you}]}")
    assert take_turn(table(("Epping", "Key"), ("Oval",), deck=deck)) == ["play Key", GOAL, "end"]


def test_a_bot_accepts_a_draw_only_when_behind():
    game = bob_threatens("Epping")
    bots = {name: make_bot(game.variant, name, "master") for name in game.players}
    assert [bot.accepts_draw(game.view(name)) for name, bot in bots.items()] == [True, False]


@pytest.mark.parametrize("cards", [[], ["Bridge Lock", "Clockwise"], ["Mind the Gap", "Wild=Angel"], ["Circle Lock"]])
def test_distances_agree_with_the_move_generator(london, cards):
    moves = Referee("dvorak", card=["Rush Hour", *cards], block=["Stratford"]).generator
    found = distances(moves.terms, {GOAL: 0})
    for station in set(london.stations) - {GOAL}:
        onward = [n for n in map(found.moves_from, moves.destinations(station)) if n is not None]
        assert found.moves_from(station) == (min(onward) + 1 if onward else None), station


def played_out(seed, *levels):
    game = new_game("dvorak", [], bots={f"{level} {seat}": level for seat, level in enumerate(levels)}, seed=seed)
    let_bots_play(game)
    return game


def test_master_beats_random_play_from_either_seat():
    games = [played_out(seed, *["master", "random"][:: 1 if seed % 2 else -1]) for seed in range(4)]
    assert Counter(game.bots[game.winner] for game in games) == {"master": 4}


def test_a_seed_gives_the_same_game():
    first, second = (played_out(3, "novice", "master") for _ in range(2))
    assert first.winner and [entry.call for entry in first.history] == [entry.call for entry in second.history]


def test_master_varies_its_starts_and_does_not_sit_still():
    games = [new_game("dvorak", [], bots=["A:master", "B:master"], seed=seed) for seed in range(8)]
    assert len({advise(game).call for game in games}) > 3
    sitting = turns = 0
    for game in games[:3]:
        let_bots_play(game)
        ends = [entry.state.board.station("A") for entry in game.history if (entry.player, entry.call) == ("A", "end")]
        sitting, turns = sitting + sum(map(str.__eq__, ends, ends[1:])), turns + len(ends)
    assert turns > 5 and sitting < turns / 3
