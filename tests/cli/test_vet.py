from itertools import pairwise
from pathlib import Path

import pytest

from mcref.chancery.deadlock import prover

GOAL = "Mornington Crescent"
SIX = "leave Dollis Hill only on rolling a six"


@pytest.fixture
def vet(cli):
    def run(rule, *options, pawns=(), rules=()):
        position = [*(f"--pawn={pawn}" for pawn in pawns), *(f"--rule={earlier}" for earlier in rules)]
        result = cli("vet", rule, *options, *position, "--json")
        assert {"understood", "reading", "deadlock", "reason"} <= set(result.json)
        return result.json | {"status": result.status}

    return run


def test_a_sound_rule_is_said_back_with_examples_and_a_plan_for_each_player(cli):
    result = cli("vet", "at most five stops", "--pawn", "Morden", "--pawn", "Epping")
    reads, allows, forbids, answer, *plans = result.out.splitlines()
    assert (result.status, result.err) == (0, "") and "5 stops" in reads
    assert "Morden to South Wimbledon" in allows and "(6 stops)" in forbids and answer.startswith("No deadlock")
    assert [plan.split(":")[0].strip() for plan in plans] == ["Player 1 from Morden", "Player 2 from Epping"]


def test_every_move_of_a_plan_is_legal(cli, vet):
    rules = ["at most five stops", "no crossing the Central line", "you must change lines at least once"]
    (player,) = vet(rules[-1], pawns=["Stockwell"], rules=rules[:-1])["players"]
    stations = ["Stockwell", *player["evidence"].partition(": ")[2].rstrip(".").split(", ")]
    calls = "".join(f"{origin} to {to}\n" for origin, to in pairwise(stations))
    assert stations[-1] == GOAL
    assert cli("check", "chancery", "--batch", "-", *(f"--rule={rule}" for rule in rules), stdin=calls).status == 0


@pytest.mark.parametrize(("pawns", "status"), [(["Epping", "Morden"], 1), (["Epping", "Stanmore"], 0)])
def test_a_variant_must_stop_every_first_turn_win(vet, pawns, status):
    report = vet("no changing lines mid-move", "--opening", pawns=pawns)
    assert (report["status"], report["can_still_win"], report["deadlock"]) == (status, bool(status), False)


def test_a_variant_is_tested_with_lucky_dice(vet):
    report = vet("you may only change lines if you roll a six", "--opening", pawns=["Epping", "Stanmore"])
    assert report["status"] == 1 and "first-turn win" in report["reason"]


def test_a_veto_that_leaves_another_way_to_win_is_sound_with_a_warning(vet):
    report = vet("no passing through Tottenham Court Road", "--move", f"Morden to {GOAL}")
    assert (report["status"], report["forbids_move"], report["can_still_win"]) == (0, True, True)
    assert "can still win" in report["reason"] and "via King's Cross" in report["reason"]


def test_a_veto_that_stops_the_win_gets_no_warning(vet):
    earlier = ["the start's first letter must appear in the destination"]
    report = vet("no crossing the Central line", "--move", f"South Acton to {GOAL}", rules=earlier)
    assert (report["status"], report["can_still_win"]) == (0, False)


@pytest.mark.parametrize(
    ("rule", "options", "forbids"),
    [
        ("no passing through Tottenham Court Road", ["--move", f"Morden to {GOAL} via Bank"], False),
        ("no passing through a blocked station", ["--move", "Morden to Oval", "--token", "block@Balham"], True),
        ("no passing through a blocked station", ["--move", "Morden to Oval, place block on Balham"], False),
        ("you may not place a block in zone 3", ["--move", "Morden to Oval, place block on Balham"], True),
        ("you may not place a block in zone 3", ["--move", "Morden to Oval", "--place", "block@Oval"], False),
        ("you may not travel more stops than the die shows", ["--move", "Morden to Balham", "--roll", 4], True),
        ("you may not travel more stops than the die shows", ["--move", "Morden to Balham", "--roll", 5], False),
        ("you may not go back to where you came from", ["--move", "Morden to Oval"], False),
        ("you may not go back to where you came from", ["--move=Morden to Oval", "--previous=Oval to Morden"], True),
    ],
)
def test_a_veto_must_forbid_the_move_as_it_was_made(vet, rule, options, forbids):
    report = vet(rule, *options)
    assert (report["forbids_move"], report["status"]) == (forbids, int(not forbids))


def test_a_rule_may_not_single_out_a_player(vet):
    report = vet("Cryer may not change lines")
    assert report["status"] == 1 and "singles out Cryer" in report["reason"]


def test_a_trap_says_who_where_and_how(vet):
    assert "Player 2 is trapped at Dollis Hill: if the die keeps" in vet(SIX, pawns=["Morden", "Dollis Hill"])["reason"]


def test_a_roll_already_made_stands(vet):
    assert [vet(SIX, "--roll", roll, pawns=["Dollis Hill"])["deadlock"] for roll in (5, 6)] == [True, False]


def test_a_rule_is_not_blamed_for_an_earlier_trap(vet):
    report = vet(
        "at most five stops", pawns=["Epping", "Morden"], rules=["at most nine stops", "keep off the Central line"]
    )
    assert report["deadlock"] is False and "trapped already, by rule 2." in report["reason"]
    assert report["reason"].startswith("No deadlock by this rule.")


def test_a_rule_that_would_trap_the_same_player_by_itself_is_blamed(vet):
    assert vet("you may not start at Epping", pawns=["Epping"], rules=["keep off the Central line"])["deadlock"] is True


def test_under_a_table_rule_only_a_deadlock_can_be_proved(vet):
    reports = [vet(SIX, pawns=[pawn], rules=["table no humming"]) for pawn in ("Morden", "Dollis Hill")]
    assert [(report["deadlock"], report["status"]) for report in reports] == [(None, 3), (True, 1)]
    assert (vet("table no humming")["understood"], vet("table no humming")["status"]) == (False, 3)


def test_a_rule_that_is_not_understood(vet):
    report = vet("be kind to wombats")
    assert (report["understood"], report["reading"], report["deadlock"], report["status"]) == (False, None, None, 3)


def test_a_proof_that_runs_out_of_effort_is_unproven(vet, monkeypatch):
    monkeypatch.setattr(prover, "PROOF_EFFORT", 60)
    report = vet("no passing through a blocked station", pawns=["Morden", "Epping"])
    assert (report["deadlock"], report["status"]) == (None, 3) and "unproven" in report["reason"]


@pytest.mark.parametrize(
    ("rule", "options", "pawns", "stations", "assumed"),
    [
        ("at most five stops", [], [], ["Reading", "Amersham"], "No --pawn"),
        ("at most five stops", ["--move=Oval"], ["Morden", "Epping"], ["Morden", "Epping"], None),
        (
            "at most five stops",
            ["--move=Morden to Oval"],
            ["Bank", "Morden", "Kew Gardens"],
            ["Morden", "Kew Gardens", "Bank"],
            None,
        ),
        ("at most five stops", ["--move=Morden to Oval"], ["Epping"], ["Morden", "Epping"], "one more player"),
        ("no passing through a blocked station", [], ["Morden"], ["Morden"], "only one player"),
        ("you may not go back to where you came from", ["--move=Morden to Oval"], [], ["Morden"], "No --previous"),
        ("no changing lines", ["--move=Morden to Oval", "--rule=at most one stop"], [], ["Morden"], "no route"),
    ],
)
def test_whatever_has_to_be_assumed_is_said(vet, rule, options, pawns, stations, assumed):
    report = vet(rule, *options, pawns=pawns)
    assert [player["station"] for player in report["players"]] == stations
    assert [assumed in note for note in report["assumptions"]] == ([True] if assumed else [])


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--move", "Oval"], "both of its ends"),
        (["--move", "Oval to Oval"], "both of its ends"),
        (["--move", "Morden to Oval via Epping"], "No route"),
        (["--move", "Morden to Oval", "--opening"], "either"),
        (["--pawn", GOAL], "has won already"),
        (["--map", "bare.yaml"], "--goal"),
        (["--pawn=Morden"] * 10, "at most 9"),
    ],
)
def test_bad_input(cli, options, told):
    Path("bare.yaml").write_text("lines:\n  Red: [Ash, Beech, Cedar]\n")
    result = cli("vet", "no changing lines", *options)
    assert (result.status, result.out) == (2, "") and told in result.err


def test_quiet_prints_nothing(cli):
    assert cli("vet", "you may not end at Mornington Crescent", "--quiet") == (1, "", "")
