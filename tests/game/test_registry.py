"""Plugins: the example plays with no change to mcref, and a broken one harms only itself."""

import pytest

import mcref
from tests.support import EXAMPLE_PLUGIN, run_process

DERIVED = "from mcref_dash import *\nclass Odd(Dash):\n    name = 'odd'\n"


@pytest.mark.usefixtures("example_plugin")
class TestTheExample:
    def test_it_is_found_by_its_entry_point_in_a_new_process(self):
        assert run_process("check", "dash", "Leyton", "Woodford") == (0, "Legal. Central line to Woodford.\n", "")

    def test_its_option_reaches_check_and_moves(self, cli):
        refused = cli("check", "dash", "Leyton", "Woodford", "--roll", 3)
        assert refused[:2] == (1, "Illegal (too far). That is 4 stops, and the roll is 3.\n")
        listed = cli("moves", "--roll", 1, "dash", "Leyton", "--json").objects
        assert [move["to"] for move in listed] == ["Leytonstone", "Stratford"]
        assert cli("moves", "dash", "--roll", "x") == (2, "", "Give --roll a number from 1 to 12.\n")
        assert mcref.check("dash", "Leyton", "Woodford", roll="3").rule == "too-far"

    def test_it_refuses_a_map_that_will_not_do(self, cli, tmp_path):
        (tmp_path / "two.yaml").write_text("lines: {A: [a, b], B: [c, d]}")
        assert cli("check", "dash", "a", "d", "--map", "two.yaml", "--json").json["error"] == "map-lacks"

    def test_its_option_is_its_own(self, cli):
        assert "--roll N" in cli("check", "dash", "--help").out
        assert "No such option" in cli("check", "zonal", "Leyton", "--roll", 4).err
        assert "No such option" in cli("new", "dash", "a.mcref", "--roll", 4).err

    @pytest.mark.parametrize(("houses", "rolls"), [((), range(1, 7)), (["two-dice"], range(2, 13))])
    def test_its_house_rule_changes_the_dice(self, houses, rolls):
        seen = set()
        for seed in range(12):
            game = mcref.new_game("dash", ["Ann"], bots=["Bob:random"], seed=seed, houses=houses)
            for _ in range(12):
                game.play("Epping" if game.calls < 2 else game.legal_calls()[0])
                seen.add(game.state.roll)
        assert seen - {0} == set(rolls)

    def test_a_dry_run_shows_no_die_and_an_undo_gives_no_new_one(self, cli):
        cli("new", "dash", "a.mcref", "--players", "Ann,Bob", "--seed", 1)
        cli("call", "a.mcref", "Leyton")
        assert "rolls" not in cli("call", "a.mcref", "Epping", "--dry-run").out
        first = cli("call", "a.mcref", "Epping").out
        assert "Ann rolls" in first
        cli("call", "a.mcref", "undo")
        assert cli("call", "a.mcref", "Epping").out == first

    def test_it_is_played_to_the_end_at_the_prompt(self, cli):
        played = cli(
            "play", "--seed", 1, "--save", "a.mcref", stdin="dash\nAnn\nEpping\n" + "Theydon Bois\nEpping\n" * 9
        )
        assert "Mornington Crescent! Computer wins." in played.out
        assert (
            cli("show", "a.mcref", "--verify", "--json").json.items()
            >= {"winner": "Computer", "verified": True}.items()
        )


def test_a_record_says_which_plugin_it_needs(cli, example_plugin, monkeypatch):
    cli("new", "dash", "a.mcref", "--players", "Ann,Bob")
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: [])
    assert 'a.mcref, line 1, cannot be used. There is no variant "dash".' in cli("show", "a.mcref").err


@pytest.mark.parametrize(
    ("reference", "code", "cause"),
    [
        ("absent:Odd", "", "No module named 'absent'"),
        ("plugin:Odd", "", "has no attribute 'Odd'"),
        ("plugin", "", "failed to load plugin"),
        ("plugin:Odd", "def broken(:", "SyntaxError"),
        ("plugin:Odd", "raise SystemExit(1)", "SystemExit"),
        ("plugin:Odd", "Odd = 3", "should name a subclass"),
        ("mcref_dash:Dash", "", "whose `name` is odd"),
        ("plugin:Odd", "from mcref.game import *\nclass Odd(OpenVariant): name = 'odd'", "does not define `apply`"),
        ("plugin:Odd", DERIVED + "    options = [Option('map', 'X', '')]", "has an option --map"),
    ],
)
def test_a_broken_plugin_is_reported_only_to_those_who_ask_for_it(cli, install_plugin, reference, code, cause):
    install_plugin({"odd": reference}, code, EXAMPLE_PLUGIN)
    failed = cli("check", "odd", "Leyton", "--json")
    assert (failed.status, failed.json["error"]) == (2, "bad-plugin")
    assert cause in failed.json["message"]
    assert cli("check", "--help").status == 0
    assert cli("play", "--players", "Ann,Bob", stdin="zonal\nLeyton\n").status == 0


@pytest.mark.parametrize("reference", ["absent:command", "plugin:Odd"])
def test_a_broken_command_leaves_the_others_in_help(cli, install_plugin, reference):
    install_plugin({"odd": "plugin:Odd"}, DERIVED + f"    commands = {{'oddity': {reference!r}}}", EXAMPLE_PLUGIN)
    assert "station" in cli("--help").out
    assert cli("oddity", "x", "--json").json["error"] == "bad-plugin"


def test_a_plugin_adds_commands_but_replaces_nothing(cli, install_plugin):
    code = DERIVED + "    commands = {'greet': 'plugin:greet', 'check': 'plugin:greet'}\n"
    code += "import click\n@click.command()\ndef greet(): print('hello')"
    install_plugin({"odd": "plugin:Odd", "zonal": "plugin:Odd"}, code, EXAMPLE_PLUGIN)
    assert cli("greet").out == "hello\n"
    assert cli("check", "zonal", "Leyton").out.startswith("Legal. Leyton is in zone 3")


def test_a_crash_is_not_mistaken_for_a_ruling(cli, install_plugin, monkeypatch):
    monkeypatch.delenv("MCREF_DEBUG")
    install_plugin({"odd": "plugin:Odd"}, DERIVED + "    def judge(*_): open('absent.txt')", EXAMPLE_PLUGIN)
    cli("new", "odd", "a.mcref", "--players", "Ann,Bob")
    failed = cli("call", "a.mcref", "Leyton", "--json")
    assert (failed.status, failed.json["error"]) == (2, "internal-error")
    assert cli("show", "a.mcref", "--json").json["calls"] == 0
