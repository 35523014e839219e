from random import Random

import pytest

from benchmarks.tournament import Pairing, play_match
from mcref.chancery.bots.evaluation import shortest_way, sound_rules
from mcref.chancery.bots.invention import candidate_rules, rule_name
from mcref.chancery.routes.search import Effort
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.topics import Themed
from mcref.game.autoplay import advise, let_bots_play
from mcref.game.bot import make_bot
from mcref.game.record import new_game
from tests.chancery.play.tables import NAMES, TOWN, heard, play, poised, seated, stand, table
from tests.support import small_map

LEVELS = ("novice", "club", "master")
TWO_STOPS = "you may not travel more than two stops"


def choice(game, level="master"):
    return advise(game, level).call


def bot_game(seed, players, **setup):
    bots = {name: LEVELS[(seed + seat) % 3] for seat, name in enumerate(NAMES[:players])}
    game = new_game("chancery", bots, bots=bots, seed=seed, **setup)
    let_bots_play(game)
    return game


@pytest.mark.parametrize("level", LEVELS)
def test_it_calls_the_goal_when_it_can(level):
    assert choice(stand(table(), "Archway", "pass", "pass"), level) == "Crescent"


@pytest.mark.parametrize("level", LEVELS)
def test_it_keeps_its_chips_for_winning_moves(level):
    assert choice(play(table(2), "Bank"), level) == "accept"
    assert choice(poised(2), level).startswith("veto ")


def test_master_makes_a_later_player_spend_the_chip():
    game = poised()
    assert choice(game, "club").startswith("veto ") and choice(game) == "accept"
    assert choice(play(game, "accept")).startswith("veto ")


def test_it_overrules_only_for_its_own_win_and_with_chips_enough_to_finish():
    assert choice(play(poised(2), f"veto {TWO_STOPS}")) == "overrule"
    game = play(poised(), f"veto {TWO_STOPS}")
    assert choice(game) == choice(play(game, "accept")) == "accept"
    assert choice(play(poised(2), "veto you must pass through Neasden")) == "accept", "another route still wins"


@pytest.mark.parametrize("rule", ["you may not end at Crescent", "you may not end at Kew"])
def test_it_challenges_a_dubious_rule(rule):
    assert choice(play(poised(), f"veto {rule}"), "novice") == "challenge"


def test_it_opens_with_a_sound_variant():
    game = seated()
    assert "Dismissed" in heard(play(game, choice(game), "challenge"))


def test_a_veto_is_named_and_delivered_as_a_reminder():
    game = poised(2)
    call = choice(game)
    name = play(game, call).state.proposal.law.name
    assert "'s " in name and f" under {name}, " in call and not call.startswith("veto under")


def test_of_the_rules_that_it_weighs_it_takes_the_best_for_its_own_pawn():
    game = play(stand(table(2), "Archway", "Borough"), "Crescent")
    clerk = game.variant.clerk(game.state)
    rules = candidate_rules(TOWN, "Crescent", game.state.move, "Borough", Random(0))
    assert {each.own for each in sound_rules(clerk, "Bob", [Law(2, "", rule) for rule in rules])} > {1}
    stand(game, choice(game), "pass")
    assert choice(game) == "Crescent"


def test_when_every_rule_about_the_map_would_deadlock_it_calls_for_a_later_round():
    spur = small_map("goal: End\nlines:\n  One: [Acton, Bank, Camden, End]\n  Two: [Brixton, Bank]\n")
    game = play(
        stand(table(2, "you may not travel more than one stop", map=spur), "Bank", "pass", "Camden", "pass"), "End"
    )
    assert "round is lower than 4" in stand(game, choice(game)).state.laws[1].reading
    assert not game.variant.clerk(game.state).outlook().is_static
    stand(game, "pass", "pass")
    assert game.variant.clerk(game.state).outlook().is_static, "the rule has lapsed"
    assert choice(game) == "End"


def test_it_never_places_the_token_that_lets_a_rival_win():
    game = table(2, "If you end at Crescent, there must be a flag on Bank.")
    stand(game, "Archway", "Borough")
    assert choice(game) == "pass"
    stand(game, *["pass"] * 8)
    assert make_bot(game.variant, "Ann", "club").offers_draw(game.state)
    assert "place flag" in choice(
        table(2, "If you end at Crescent, there must be a flag on Bank. You can't win from a terminus.")
    )


def test_it_vetoes_the_move_before_an_unstoppable_win_and_the_mover_overrules():
    game = play(table(2, "If you end at Crescent, you must start at Camden."), "Camden")
    assert "you must travel at most" in choice(game)
    assert choice(play(game, choice(game))) == "overrule"


def test_as_starter_the_master_gets_there_first_and_two_bots_see_off_a_private_way_in():
    assert play_match(Pairing("chancery", "master", "hints"), 3).won == 3
    assert play_match(Pairing("chancery", "club", "oval"), 1).won == 1


def test_bots_cite_each_other_and_use_names_tokens_and_history():
    laws, random = [Law(1, "", None, "Season Ticket", "Bob")], Random(0)
    assert any(rule_name(random, laws, "Ann").endswith(" to Season Ticket") for _ in range(9))
    assert not any(" to " in rule_name(random, laws, "Bob") for _ in range(9))
    game = play(stand(table(2), "Archway", "Borough"), "Crescent")
    last_chip = game.state._replace(chips=(0, 1))
    calls = " ".join(make_bot(game.variant, "Bob", "novice").choose(last_chip, Random(seed)).call for seed in range(25))
    assert "your previous move" in calls
    assert any("token" in entry.call for seed in (3, 5) for entry in bot_game(seed, 3).history)
    assert any(any(rule.find(Themed)) for rule in candidate_rules(TOWN, "Crescent", game.state.move, "Borough", random))


def test_it_takes_a_shortest_way():
    outlook = (game := table(variant="you may not travel more than one stop")).variant.clerk(game.state).outlook()
    assert shortest_way(outlook, 0, Effort()) == ["Archway", "Angel", "Bank", "Crescent"]
    assert shortest_way(outlook, 1, Effort()) == ["Borough", "Bank", "Crescent"]


def test_it_makes_the_move_that_a_rule_about_the_previous_move_calls_for():
    game = table(variant="you can't win unless your previous move passed through Borough")
    assert choice(stand(game, choice(game), "pass", "pass")) == "Crescent"


def test_it_names_stations_on_the_way_when_no_plainest_route_will_do():
    game = table(variant="you can't win unless you changed lines at least four times on your previous move")
    assert " via " in choice(game)
    assert choice(stand(game, choice(game), "pass", "pass")) == "Crescent"


def test_when_nobody_can_win_it_moves_a_repeal_and_then_calls_a_stalemate():
    game = stand(poised(), "veto you may not end at Crescent")
    assert choice(game) == "repeal 2" and choice(play(game, "repeal 2")) == "vote yes"
    assert choice(play(game, "no")) == "stalemate"


def test_it_takes_the_tables_word_on_a_table_rule_and_does_not_repeat_the_move():
    game = play(stand(poised(2), "veto table no humming"), "Crescent", "cite")
    assert choice(game) == "vote yes" and choice(play(game, "yes")) != "Crescent"


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 3)])
def test_games_of_bots_end_in_a_win_and_every_rule_is_sound(seed, players):
    game = bot_game(seed, players, map=TOWN)
    states = [entry.state for entry in game.history if entry.call.startswith(("veto", "variant"))]
    reports = [game.variant.clerk(state).report(state.proposal) for state in states]
    assert game.winner and len(reports) > players
    assert all(report.dubious is False and not report.wins for report in reports)


def test_a_seed_gives_the_same_game_on_london():
    first, again = ([entry.call for entry in bot_game(6, 2).history] for _ in range(2))
    assert first == again and "Mornington Crescent" in first
