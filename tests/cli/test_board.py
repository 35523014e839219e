import subprocess
import sys

import pytest

import mcref
from mcref.game.autoplay import bot_turns
from mcref.game.registry import built_in_variants, variant_class
from tests.support import Terminal, run_process

MOVE = "check", "zonal", "Leyton", "West Acton"


def test_a_piped_check_prints_one_line_and_loads_no_drawing_code():
    script = f"import sys, mcref.cli.main as m; m.main({MOVE}); print([n for n in sys.modules if 'drawing' in n])"
    verdict, loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert verdict.startswith("Legal.")
    assert loaded == "[]"


def test_the_flag_draws_the_strip_in_a_pipe(cli):
    assert cli(*MOVE, "--strip").out.splitlines()[2] == "  ◎━ Central ━◎┄ main-line jump ┄◎━ Central ━◎"
    assert cli(*MOVE, "--strip", "--json").json["legal"]
    assert cli(*MOVE, "--strip", "--quiet") == (0, "", "")
    refused = cli("check", "zonal", "Stratford", "Bank", "--strip")
    assert refused.status == 1
    assert "breaks rule 3" in refused.out


@pytest.mark.parametrize("env", [{"MCREF_ASCII": "1"}, {"PYTHONIOENCODING": "cp1252"}, {"TERM": "dumb"}])
def test_ascii_stands_in_for_the_symbols(env):
    assert (
        run_process(*MOVE, "--strip", env=env).out.splitlines()[2] == "  O= Central =O. main-line jump .O= Central =O"
    )


@pytest.mark.parametrize(
    ("flags", "env", "strip", "colour"),
    [((), {}, True, True), ((), {"NO_COLOR": "1"}, True, False), (("--no-strip",), {}, False, True)],
)
def test_a_terminal_gets_the_strip_in_colour(flags, env, strip, colour):
    with Terminal(*MOVE, *flags, env=env) as terminal:
        assert terminal.finish() == 0
        assert ("◎━ Central ━◎" in terminal.screen) == strip
        assert (b"\x1b[" in terminal.raw) == colour


def test_piped_moves_have_a_row_each_in_their_groups(cli):
    rows = [row.split("\t") for row in cli("moves", "zonal", "Leyton").out.splitlines()]
    assert sorted(name for name, _ in rows) == [
        move["to"] for move in cli("moves", "zonal", "Leyton", "--json").objects
    ]
    assert rows[:3] == [
        ["Leytonstone", "Central line"],
        ["Stratford", "Central line"],
        ["Bethnal Green", "Central line, with a zone change"],
    ]


def test_scripts_may_have_the_distance_from_the_goal(cli):
    assert "Camden Town\tNorthern line\t1\n" in cli("moves", "zonal", "Chalk Farm", "--distance").out
    stops = {
        it["to"]: it["stops_to_goal"]
        for it in cli("moves", "dvorak", "Tower Hill", "--card", "Straddling", "--json", "--distance").objects
    }
    assert stops["Monument"] == stops["Bank"] == 5


def test_moves_on_a_terminal_have_headings():
    with Terminal("moves", "zonal", "Leyton") as terminal:
        terminal.finish()
        assert terminal.screen.startswith(
            "33 moves from Leyton. In brackets: stops from the goal.\n"
            "Central line (2)\n  Leytonstone [11], Stratford [9]\n"
        )


def test_why_has_a_strip_and_moves_are_grouped_at_the_prompt(cli):
    out = cli("play", "zonal", "--players", "A,B", stdin="Leyton\nmoves\nwhy Bank\n").out
    assert "Central line, then DLR (1)\n  Pudding Mill Lane [10]\n" in out
    assert "breaks rule 3" in out


@pytest.mark.parametrize("variant", built_in_variants())
def test_board_moves_and_help_fit_eighty_columns_in_every_variant(cli, variant):
    level = next(iter(variant_class(variant).bots))
    with mcref.new_game(variant, ["Ann", "Bob"], bots={"Bob": level}, seed=1, path="game.mcref") as game:
        while list(bot_turns(game)) or len(game.last_route) < 2:
            if len(game.last_route) < 2:
                game.play(next(call for call in game.legal_calls() if not call.startswith("pass")))
        pawns = [piece for piece in game.variant.pieces(game.view()) if piece.kind == "pawn"]
    out = cli("play", "--resume", "game.mcref", stdin="board\nmoves\nhelp\n").out
    board, rest = out.split("> board\n")[1].split("> moves\n")
    assert pawns
    headings = [row for row in board.splitlines() if " at " in row]
    assert all(any(pawn.label in row and pawn.station in row for row in headings) for pawn in pawns)
    assert "Goal: ★ Mornington Crescent" in board.replace("✗ ", "")
    assert "Last move" in board
    drawn = board.rsplit("\n\n", 1)[0] + "\n" + rest.split("The game is saved.")[0]
    assert max(map(len, drawn.splitlines())) <= 80


def test_rule_6_breaks_on_the_hop_after_the_jump():
    why = mcref.check("zonal", "Kennington", "Surrey Quays").explanation
    assert (why.rule, why.route[why.fault - 1]) == ("rule-6", ("New Cross", "jump"))


def test_the_standing_block_is_on_the_board_until_a_card_lifts_it(cli):
    def is_shown():
        return "Blocked (the standing block): Mornington Crescent" in cli("call", "g.mcref", "board").out

    with mcref.new_game("dvorak", ["Ann", "Bob"], seed=13, path="g.mcref") as game:
        game.play("Euston")
        game.play("Euston")
    assert is_shown()
    cli("call", "g.mcref", "play Podume")
    assert not is_shown()


def test_where_nearly_any_station_opens_the_others_are_named(cli):
    out = cli("play", "dvorak", "--players", "A,B", stdin="moves\n").out
    assert "> moves\n419 openings: any station but Mornington Crescent.\n" in out


def test_the_plain_ride_is_the_one_drawn_unless_it_is_far_worse(cli):
    assert "jump ┄" not in cli("check", "zonal", "Stockwell", "Highgate", "--strip").out
    assert "jump ┄" in cli("check", "zonal", "Leyton", "Acton Town", "--strip").out
    verdict = cli("check", "zonal", "Stockwell", "Highgate", "--json").json
    assert {hop["by"] for hop in verdict["ride"]} == {None, "Northern"} < {hop["by"] for hop in verdict["route"]}
