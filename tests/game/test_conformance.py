"""What every variant must do, whoever wrote it. Nothing here asks which variant it has."""

import pytest
from hypothesis import settings

import mcref
from mcref.game import testing
from mcref.game.registry import variant_class

VARIANTS = list(dict.fromkeys([*mcref.variant_names(), "dash"]))
MOST_CALLS = min(settings().max_examples // 2, 80)
# Of positions, since in some variants each refusal costs a search. The `long` profile examines them all.
SHARE_EXAMINED = settings().max_examples / 200

pytestmark = [pytest.mark.usefixtures("example_plugin"), pytest.mark.parametrize("name", VARIANTS)]


@pytest.mark.parametrize(("seed", "extra_players", "with_houses"), [(1, 0, False), (2, 1, False), (3, 2, True)])
def test_a_random_game_keeps_the_contract(name, seed, extra_players, with_houses):
    houses = variant_class(name).house_rules if with_houses else ()
    testing.check_random_game(name, seed, extra_players, houses, MOST_CALLS, SHARE_EXAMINED)


def test_outside_a_game_the_generator_and_the_judge_agree(name):
    testing.check_moves(name)


def test_every_bot_makes_the_same_legal_call_each_time(name):
    testing.check_bots(name)


def test_the_commands_work_with_their_fixed_keys(name, cli):
    opening = cli("moves", name, "--json").objects[0]
    assert opening.keys() >= {"legal", "from", "to", "rule", "reason", "wins", "route"}
    assert cli("check", name, opening["to"], "--json").json == opening
    assert cli("check", name, "--batch", "-", "--json", stdin=opening["to"]).json == {"line": 1, **opening}
    assert cli("rules", name, "--json").json["rules"]

    players = testing.players_for(name)
    assert cli("new", name, "game.mcref", "--players", ",".join(players), "--seed", 5).status == 0
    made = cli("call", "game.mcref", mcref.open_game("game.mcref", write=False).legal_calls()[0], "--json")
    assert made.status == 0 and made.json.keys() >= {"legal", "rule", "reason", "turn", "winner"}
    typed = mcref.open_game("game.mcref", write=False).legal_calls()[0]
    assert cli("play", "--resume", "game.mcref", stdin=f"help\nrules\nmoves\nshow\nlog\n{typed}\n").status == 0
    shown = cli("show", "game.mcref", "--log", "--verify", "--json", "--as", players[0])
    assert shown.status == 0
    assert shown.json.items() >= {"variant": name, "players": players, "winner": None, "calls": 2}.items()
