import re
import shutil
from pathlib import Path

import pytest

import mcref
from mcref.errors import InvalidCall, MapLacks
from mcref.game import parse_move
from mcref.game.verify import disagreements
from mcref.zonal.verdicts import RULE_TITLES
from tests.support import ROOT, small_map
from tests.zonal.small_maps import one_line, zoned_map

HERE = Path(__file__).parent
PLAYERS = ["Ann", "Bob"]


def read_cases():
    cases = []
    for block in (HERE / "zonal_cases.txt").read_text(encoding="utf-8").split("\n\n"):
        if not block.startswith("#"):
            title, *fields = re.split(r"\n   (?=[a-z]+:)", block.strip())
            pairs = (field.split(":", 1) for field in fields)
            cases.append({"title": title} | {key: " ".join(value.split()) for key, value in pairs})
    return cases


CASES = read_cases()


def game_after(*calls, players=PLAYERS, **setup):
    game = mcref.new_game("zonal", players, seed=1, **setup)
    for call in calls:
        game.play(call)
    return game


@pytest.mark.parametrize("case", CASES, ids=[case["title"] for case in CASES])
def test_case(case):
    assert set(case) <= {"title", "map", "house", "after", "call", "ruling", "says"}
    setup = {"map": case.get("map"), "houses": case.get("house", "").split()}
    if "after" in case:
        verdict = game_after(*case["after"].split("; "), **setup).call(case["call"])
    else:
        referee = mcref.Referee("zonal", **setup)
        verdict = referee.check_call(parse_move(referee.network, case["call"]))
    assert (verdict.legal, verdict.rule or "legal") == (case["ruling"] == "legal", case["ruling"])
    assert case.get("says", "") in verdict.reason


def test_the_cases_are_numbered_in_order_and_cover_every_rule():
    assert [int(case["title"].split(".")[0]) for case in CASES] == list(range(1, len(CASES) + 1))
    assert {case["ruling"] for case in CASES} == {"legal", *RULE_TITLES}


@pytest.mark.parametrize(
    ("edition", "counts"), [("london-2005", (111, 33, 12_149, 35)), ("london", (160, 56, 21_442, 37))]
)
def test_counts(edition, counts):
    referee = mcref.Referee("zonal", edition)
    every = [referee.legal_moves(station) for station in referee.network.stations]
    winning = sum("Mornington Crescent" in moves for moves in every)
    assert (len(referee.legal_moves()), len(referee.legal_moves("Leyton")), sum(map(len, every)), winning) == counts


@pytest.mark.parametrize("station", ["Bromley-by-Bow", "West Ham", "Plaistow", "Upton Park", "East Ham", "Barking"])
def test_no_opening_on_the_shared_track_to_barking(station):
    verdict = mcref.check("zonal", station)
    assert verdict.rule == "opening"
    assert re.search(r"intersection \(District(,| and) Hammersmith & City", verdict.reason)


def test_the_goal_is_no_opening_and_another_goal_wins():
    assert mcref.check("zonal", "Leyton", goal="Leyton").reason.startswith("Leyton is the goal.")
    assert game_after("Leyton", "Mile End", goal="Mile End").winner == "Bob"
    assert not mcref.check("zonal", "Euston", "Mornington Crescent", goal="Mile End").wins


def test_passing_through_the_goal_does_not_win():
    game = game_after("Leyton", "Mile End", "Bank", "Euston", "Camden Town via Mornington Crescent")
    assert (game.winner, game.turn) == (None, "Bob")


def test_an_opening_has_no_start_and_no_via():
    game = game_after()
    assert game.call("Leyton to Stratford").rule == "opening"
    with pytest.raises(InvalidCall, match="no via"):
        game.call("Leyton via Stratford")
    assert game.calls == 0


def test_three_players_take_turns():
    game = game_after("Leyton", "Mile End", players=["Ann", "Bob", "Cy"])
    assert game.turn == "Cy"
    for call in ("Bank", "Mornington Crescent"):
        game.play(call)
    assert game.winner == "Ann"


def test_a_player_with_no_move_draws_the_game():
    game = game_after("C", map=one_line(1, 1, 3, goal="A"))
    assert (game.turn, game.winner) == (None, None)
    assert game.status() == "There is no move from C, so the game is drawn."


def test_under_no_repeats_leaving_no_move_wins():
    network = one_line(1, 3, 3, goal="A")
    assert game_after("B", "C", map=network).turn == "Ann"
    assert game_after("B", "C", map=network, houses=["no-repeats"]).winner == "Bob"


def test_games_on_one_map_share_no_history():
    game_after("Leyton", "Stratford", houses=["no-repeats"])
    assert "Stratford" in game_after("Leyton", houses=["no-repeats"]).legal_calls()
    assert "Leyton" not in game_after("Leyton", "Stratford", houses=["no-repeats"]).legal_calls()


def test_a_map_in_two_pieces():
    network = zoned_map({"Red": ["AB"], "Blue": ["CD"]}, {"A": 1, "B": 1, "C": 2, "D": 2}, main_line="BC")
    apart, no_jump = (mcref.check("zonal", *ends, map=network) for ends in ("AD", "BC"))
    assert (apart.rule, apart.route, apart.reason) == ("rule-3", (), "No route at all joins A to D.")
    assert no_jump.rule == "rule-2"


def test_zones_with_names_open_from_the_third():
    network = small_map("""
        zones: [core, inner, outer]
        lines: {Red: [A, B, C]}
        stations: {A: {zones: core}, B: {zones: inner}, C: {zones: outer}}
    """)
    assert [verdict.destination for verdict in mcref.moves("zonal", map=network)] == ["C"]
    assert "opens at a station in zone outer that" in mcref.check("zonal", "B", map=network).reason


def test_a_map_says_what_it_lacks():
    with pytest.raises(MapLacks, match="needs zones"):
        mcref.Referee("zonal", small_map("lines: {Red: [A, B]}"))
    with pytest.raises(MapLacks, match="opens at a station in zones 3 to 6"):
        game_after(map=one_line(1, 2, goal="A"))


def test_the_rules_follow_the_house_rules():
    usual, changed = (
        " ".join(mcref.Referee("zonal", houses=houses).variant.rules_text())
        for houses in ([], ["free-opening-jump", "no-repeats"])
    )
    assert "That is your action" in usual and "draws the game" in usual
    assert "That is free" in changed and "draws the game" not in changed


def test_golden_transcript():
    golden = (HERE / "zonal_transcript.txt").read_text(encoding="utf-8")
    assert transcript(re.findall(r"^> (.*)", golden, re.MULTILINE)) == golden


def transcript(calls):
    game = game_after()
    lines = [game.status()]
    for call in calls:
        verdict = game.call(call)
        lines += [f"> {call}", str(verdict), *([game.status()] if verdict.legal else [])]
    return "\n".join(lines) + "\n"


def open_fixture(name):
    return mcref.open_game(shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / name, "."))


def test_a_finished_record_of_the_first_format():
    with open_fixture("zonal-finished.mcref") as game:
        stations = [entry.verdict.destination for entry in game.history[1:]]
        assert stations == ["Leyton", "West Acton", "Holland Park", "Bank", "Mornington Crescent"]
        assert (game.players, game.winner, game.turn) == (("Ann", "Bob"), "Ann", None)
        assert [hop.by for hop in game.history[2].verdict.route] == [None, "Central", "jump", "Central"]
        assert not list(disagreements(game))


def test_a_half_played_record_of_the_first_format():
    with open_fixture("zonal-half-played.mcref") as game:
        assert (game.players, game.bots, game.turn) == (("Zoë", "Bob", "Humph"), {"Humph": "club"}, "Bob")
        assert (game.network.name, game.variant.houses, game.calls) == ("london", {"no-repeats"}, 4)
        assert game.state.called == {"Epping", "Debden", "Theydon Bois", "Loughton"}
        assert game.call("Epping").rule == "no-repeats"
        game.play("Buckhurst Hill")
        assert [entry.player for entry in mcref.let_bots_play(game)] == ["Humph"]
