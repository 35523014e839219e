from functools import cache
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mcref
from benchmarks.tournament import Pairing, play_match
from mcref.game.bot import make_bot
from mcref.variants.zonal import ZonalState
from mcref.zonal.solver import solved
from tests.zonal.small_maps import one_line, zoned_maps

LEVELS = ["novice", "club", "master"]
HOUSES = [(), ("no-repeats",), ("free-opening-jump",), ("no-repeats", "free-opening-jump")]
PAIR, TRIO = ("Ann", "Bob"), ("Ann", "Bob", "Cy")
GOAL = "Mornington Crescent"


def bot(level, player="Ann", **setup):
    return make_bot(mcref.Referee("zonal", **setup).variant, player, level)


def at(station, players=PAIR, moves_made=0, called=()):
    return ZonalState(players, moves_made, station, frozenset(called))


def bots_game(levels, seed=0, **setup):
    game = mcref.new_game("zonal", [], bots=dict(zip("PQRS", levels, strict=False)), seed=seed, **setup)
    mcref.let_bots_play(game)
    return game


@pytest.mark.parametrize("houses", HOUSES)
@pytest.mark.parametrize("levels", [("club", "novice"), ("master", "club", "novice")])
def test_a_game_ends_and_repeats_under_its_seed(levels, houses):
    first, again, other = (bots_game(levels, seed, houses=houses) for seed in (1, 1, 2))
    assert first.turn is None
    assert first.state == again.state and [e.call for e in first.history] == [e.call for e in again.history]
    assert [e.call for e in first.history] != [e.call for e in other.history]


@given(zoned_maps(), st.lists(st.sampled_from(LEVELS), min_size=2, max_size=3), st.sampled_from(HOUSES))
def test_every_call_is_legal_on_any_map(network, levels, houses):
    assume(mcref.moves("zonal", map=network))
    assert bots_game(levels, map=network, houses=houses).turn is None


@given(zoned_maps(), st.integers(0, 9))
def test_the_master_keeps_the_value_of_every_position(network, seed):
    master = bot("master", map=network)
    solution = solved(master.moves, network.goal)
    for station in [None, *network.stations]:
        if solution.options(station):
            assert master.choose(at(station), Random(seed)).call in solution.best_moves(station)


@given(zoned_maps())
def test_under_no_repeats_the_master_wins_every_small_game_that_can_be_won(network):
    master = bot("master", map=network, houses=["no-repeats"])

    @cache
    def mover_wins(station, called):
        options = set(master.moves.destinations(station)) - called
        return station != network.goal and any(not mover_wins(to, called | {to}) for to in options)

    for station in [None, *network.stations]:
        called = frozenset([station] if station else [])
        if station != network.goal:
            assert master.accepts_draw(at(station, called=called)) == (not mover_wins(station, called))
        if mover_wins(station, called):
            call = master.choose(at(station, called=called), Random(0)).call
            assert not mover_wins(call, called | {call})


@pytest.mark.parametrize(("players", "houses"), [(PAIR, ()), (TRIO, ()), (TRIO, ("no-repeats",))])
def test_the_master_takes_every_win_and_gives_none_away(london_2005, players, houses):
    master = bot("master", houses=houses)
    for station in set(london_2005.stations) - {GOAL}:
        call = master.choose(at(station, players), Random(0)).call
        assert call == GOAL if master.moves.wins_from(station) else not master.moves.wins_from(call)


def test_the_master_sets_traps_for_one_opponent_but_not_for_the_first_of_two():
    master = bot("master")
    solution = solved(master.moves, GOAL)
    in_a_pair, in_a_trio = (master.choose(at("Mile End", players), Random(0)).call for players in (PAIR, TRIO))
    assert solution.slips(in_a_pair) > solution.slips(in_a_trio) == 0


@pytest.mark.parametrize(("level", "against"), [("master", "club"), ("club", "novice"), ("novice", "random")])
def test_each_level_beats_the_one_below(level, against):
    score = play_match(Pairing("zonal", level, against), 40)
    assert score.won + score.drawn + score.lost == 40
    assert score.won >= 28
    assert score.lost == 0 or level != "master"


def test_the_club_player_never_misses_a_win_but_the_novice_misses_one_by_a_jump():
    def wins_taken(level, station):
        return sum(bot(level).choose(at(station), Random(seed)).call == GOAL for seed in range(50))

    assert wins_taken("club", "Oval") == wins_taken("novice", "Camden Town") == 50
    assert 0 < wins_taken("novice", "Oval") < 30


def test_the_club_player_overlooks_a_jump_more_than_a_plain_ride():
    club = bot("club")
    calls = [club.choose(at("Elephant & Castle", called=[GOAL]), Random(seed)).call for seed in range(2000)]
    # All are in zone 2, and put the goal in reach: these by a jump, and Kentish Town with no action at all.
    assert min(calls.count("Oval"), calls.count("Stockwell")) > 3 * calls.count("Kentish Town")
    assert 0.02 < sum(map(club.moves.wins_from, calls)) / len(calls) < 0.25


def test_two_masters_agree_a_draw_once_no_slip_has_come():
    game = bots_game(["master", "master"])
    assert game.status() == "The game is drawn by agreement."
    assert game.state.moves_made == 40


def test_under_no_repeats_the_master_finds_the_forced_win_on_the_edgware_branch():
    game = bots_game(["master", "master"], houses=["no-repeats"])
    assert {entry.call for entry in game.history[1:4]} == {"Colindale", "Burnt Oak", "Edgware"}
    assert (game.winner, game.calls) == ("P", 5)


def test_when_the_master_offers_a_draw():
    assert not bot("master").offers_draw(at("Leyton", moves_made=2))
    assert bot("master").offers_draw(at("Leyton", moves_made=40))
    assert not bot("master").offers_draw(at("Euston", moves_made=40))
    assert not bot("master", houses=["no-repeats"]).offers_draw(at("Leyton", moves_made=40))
    assert not bot("master", map=one_line(1, 2, 3, goal="A")).offers_draw(at("C", moves_made=40))
    assert bot("master", map=one_line(1, 3, 3, goal="A")).offers_draw(at("B", moves_made=2))


@pytest.mark.parametrize("level", LEVELS)
def test_a_draw_is_accepted_unless_a_win_is_in_hand(level):
    assert bot(level).accepts_draw(at("Leyton"))
    assert not bot(level).accepts_draw(at("Euston"))
    assert bot(level, "Bob").accepts_draw(at("Euston"))


def test_the_master_declines_a_draw_from_a_player_who_is_lost():
    assert not bot("master", "Bob", map=one_line(1, 2, 3, goal="A")).accepts_draw(at("C"))


def test_a_hint_gives_its_reason():
    game = mcref.new_game("zonal", PAIR, seed=1)
    for call in ("Leyton", "Mile End"):
        game.play(call)
    assert mcref.advise(game).reason.startswith("It holds the draw, and ")
    game.play("Bank")
    assert mcref.advise(game) == (GOAL, mcref.check("zonal", "Bank", GOAL).reason)
