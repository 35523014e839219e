"""Proofs that each need a different part of the solver, at full size."""

from unittest.mock import patch

import pytest

from mcref.chancery.deadlock.position import Position, Seat
from mcref.chancery.deadlock.report import Report
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.speech import read_law
from mcref.chancery.scripted import vet_rule
from mcref.game import Setup

FOUR = ["Morden", "Epping", "Stanmore", "Richmond"]
RACE = ["Harrow & Wealdstone", "Abbey Wood"]
NO_PASSING_PAWNS = "you can't pass through a station with another player on it"


@pytest.mark.parametrize(
    ("rules", "pawns", "trapped", "told"),
    [
        (
            ["you must travel at least two stops", "no passing through a blocked station"],
            ["Edgware", "Epping"],
            True,
            "placing blocked on",
        ),
        (
            [NO_PASSING_PAWNS, "you can't land where another player is standing"],
            ["Edgware", "Waterloo", "Bank"],
            True,
            "is trapped at Waterloo: if Player 1 moves to Euston",
        ),
        (
            [
                "at most five stops",
                "you can't land where another player is standing",
                "the goal is out of bounds until Neasden is revanched",
            ],
            FOUR,
            False,
            "placing revanched on Neasden",
        ),
        (["you may only end at Mornington Crescent if you start at a blocked station"], FOUR[:1], False, "placing"),
        (["no station may be landed on twice"], FOUR, False, "Player 4 from Richmond"),
        (["nobody can win before round three"], FOUR, False, "Player 1 from Morden"),
        (["you can't win unless an earlier move by you passed through Bank"], FOUR, False, "Player 1 from Morden"),
        (
            ["you can only win from a DLR station with a double letter", "the goal is shut until Oval is revanched"],
            FOUR,
            False,
            "placing revanched on Oval",
        ),
        (
            ["at most five stops", "you can't win unless you pass through a station with a token"],
            FOUR,
            False,
            "placing",
        ),
        (["no changing lines", "you may not win if Camden Town has a token"], RACE, True, "moves to Euston then"),
        (["no changing lines", "you may not win if there are more than two tokens on the board"], RACE, False, "Abbey"),
        (
            ["no changing lines", "you may not win if there are at least two tokens on the board"],
            RACE,
            True,
            "placing",
        ),
        (
            ["nobody wins on their first go", "you may not win unless another player is north of the river"],
            FOUR,
            True,
            "is trapped at",
        ),
        ([NO_PASSING_PAWNS], FOUR, False, "Player 4 from Richmond"),
        (
            [
                "you must change lines at least once",
                "nobody wins on their first move",
                "you may not change lines if you changed lines on your previous move",
            ],
            FOUR[:1],
            True,
            "no run of moves",
        ),
        (["you can't win unless your previous move passed through Borough"], FOUR[:1], False, "Borough"),
        (["you may not win until there are three tokens on the board"], FOUR, False, "placing a token"),
        (["you may not travel more stops than the die shows"], FOUR, False, "Player 4 from Richmond"),
        (["you must travel exactly as many stops as the die shows"], FOUR[:1], True, "the die"),
        (
            [
                "you must travel an odd number of stops",
                "you must pass through Bank",
                "you must use at least three lines",
                "you may not pass through a station that starts with the first letter of your destination",
            ],
            FOUR[:1],
            False,
            "Player 1 from Morden",
        ),
        (
            ["you must travel at least two stops", "no passing through Euston", "no passing through Camden Town"],
            FOUR,
            True,
            "Player 4 is trapped",
        ),
    ],
)
def test_a_proof(london, rules, pawns, trapped, told):
    report, _ = vet_rule(Setup(london, london.goal), rules[-1], {"rule": rules[:-1], "pawn": pawns})
    assert report.deadlock is trapped and told in " ".join(report.deadlock_evidence())


def test_a_token_that_may_go_anywhere_costs_no_detour(london):
    options = {"rule": ["at most five stops"], "pawn": ["Camden Town", "Oval"]}
    report, _ = vet_rule(Setup(london, london.goal), "you can't win unless you start at a blocked station", options)
    assert [len(each.plan) for each in report.prospects] == [2, 2]


def test_pawns_on_one_station_share_one_proof(london):
    report, _ = vet_rule(Setup(london, london.goal), "at most five stops", {"pawn": ["Morden", "Epping", "Morden"]})
    first, second, third = report.prospects
    assert first.plan == third.plan != second.plan
    assert third.evidence.startswith("Player 3 from Morden")


def test_a_culprit_that_does_not_show_at_a_glance_is_still_set_aside(london):
    earlier = ["at most five stops", "no passing through Euston or Camden Town", "you must travel at least two stops"]
    report, _ = vet_rule(Setup(london, london.goal), "no changing at Bank", {"rule": earlier, "pawn": ["Morden"]})
    with patch("mcref.chancery.deadlock.report._SUSPICION", 1):
        assert report.deadlock is False and "trapped already, by rule 3." in report.prospects[0].evidence


def test_an_old_trap_does_not_hide_a_new_one(london):
    options = {"rule": ["you may not start at Morden"], "pawn": ["Morden", "Epping"]}
    report, _ = vet_rule(Setup(london, london.goal), "you may not start at Epping", options)
    assert report.deadlock and [each.trapped for each in report.prospects] == [None, True]
    assert report.prospects[0].evidence == "Player 1 is trapped already."


def test_the_last_token_of_a_supply_can_be_wasted_by_a_rival(london):
    rule = read_law("the goal is out of bounds until Neasden is revanched", Setting(london, london.goal), 1)
    seats = Seat("Ann", "Morden"), Seat("Bob", "Epping")
    fates = Report(london, london.goal, [], rule, Position(seats, supply=(("revanch", 1),))).prospects
    assert [each.trapped for each in fates] == [False, True] and "placing revanched on" in fates[1].evidence
