"""The rules that Chancery Lane's own text gives as examples, and what must follow from each."""

from itertools import pairwise

import pytest

import mcref

GOAL = "Mornington Crescent"
INITIAL = "the start's first letter must appear in the destination"
CENTRAL = "no crossing the Central line"
SAME_LINE = "end on the line that you started on"
REVANCHED = "the goal is out of bounds until Neasden is revanched"
BLOCKED = "no passing through a blocked station"
CLOSED = "no ending at a closed station, the goal excepted"
COMPANY = "leave Dollis Hill only if another player is there"
SIX = "leave Dollis Hill only on rolling a six"
FACING = "you may not pass through a station with an arrow facing north"


@pytest.mark.parametrize(
    ("rule", "move", "position", "legal"),
    [
        ("no changing lines mid-move", f"Morden to {GOAL}", [], True),
        ("no changing lines mid-move", f"Epping to {GOAL}", [], False),
        ("no changing lines mid-move", "Edgware to High Barnet", [], True),
        ("at most five stops", "Morden to Balham", [], True),
        ("at most five stops", "Morden to Clapham South", [], False),
        (INITIAL, f"South Acton to {GOAL}", [], True),
        (INITIAL, "South Acton to Oxford Circus", [], True),
        (INITIAL, "South Acton to Bank", [], False),
        (CENTRAL, f"South Acton to {GOAL}", [], False),
        (CENTRAL, "South Acton to Oxford Circus", [], True),
        (SAME_LINE, "Morden to Brixton", [], False),
        (SAME_LINE, "Morden to Euston via Victoria", [], True),
        ("no destination with the start's first letter", "Neasden to Northolt", [], False),
        ("no destination with the start's first letter", "Neasden to Oval", [], True),
        ("no crossing the river", f"Morden to {GOAL}", [], False),
        ("no crossing the river", "Morden to Waterloo", [], True),
        ("no passing through Tottenham Court Road", f"Morden to {GOAL}", [], True),
        ("no passing through Tottenham Court Road", f"Morden to {GOAL} via Tottenham Court Road", [], False),
        ("no passing through Tottenham Court Road", "Morden to Tottenham Court Road", [], True),
        (BLOCKED, "Bank to Shepherd's Bush via Holland Park", [], True),
        (BLOCKED, "Bank to Shepherd's Bush via Holland Park", ["--token", "block@Holland Park"], False),
        (BLOCKED, "Bank to Shepherd's Bush via Holland Park", ["--token", "bead@Holland Park"], True),
        (BLOCKED, "Bank to Holland Park", ["--token", "block@Holland Park"], True),
        (BLOCKED, "Morden to Balham", ["--place", "block@Tooting Bec"], True),  # it goes down after the move
        ("you may not place a block in zone 1", "Morden to Bank", ["--place", "block@Bank"], False),
        ("you may not place a block in zone 1", "Morden to Bank", ["--place", "block@Balham"], True),
        (FACING, "Morden to Balham", ["--token", "arrow facing north@Tooting Bec"], False),
        (FACING, "Morden to Balham", ["--token", "arrow facing south@Tooting Bec"], True),
        (REVANCHED, f"Morden to {GOAL}", [], False),
        (REVANCHED, f"Morden to {GOAL}", ["--token", "revanche@Neasden"], True),
        (REVANCHED, f"Neasden to {GOAL}", ["--place", "revanche@Neasden"], False),
        ("a player at Dollis Hill may only move to Dollis Hill", "Dollis Hill to Neasden", [], False),
        ("a player at Dollis Hill may only move to Dollis Hill", "Neasden to Kilburn", [], True),
        (COMPANY, "Dollis Hill to Neasden", ["--pawn", "Neasden"], False),
        (COMPANY, "Dollis Hill to Neasden", ["--pawn", "Dollis Hill"], True),
        (SIX, "Dollis Hill to Neasden", ["--roll", "6"], True),
        (SIX, "Dollis Hill to Neasden", ["--roll", "5"], False),
        (SIX, "Dollis Hill to Neasden", [], None),
        (CLOSED, "Morden to Oval", ["--token", "closed@Oval"], False),
        (CLOSED, f"Morden to {GOAL}", ["--token", f"closed@{GOAL}", "--token", "closed@Oval"], True),
    ],
)
def test_a_move_under_one_rule(cli, rule, move, position, legal):
    result = cli("check", "chancery", move, "--rule", rule, *position, "--json")
    assert (result.json["legal"], result.status) == (legal, {True: 0, False: 1, None: 3}[legal])
    assert result.json["wins"] is bool(legal and result.json["to"] == GOAL)


def test_a_ban_on_bridges_in_zone_1_sends_the_route_to_another(cli, london):
    route = cli("check", "chancery", "Waterloo", "Embankment", "--rule", "no crossing the river in zone 1", "--json")
    stations = [hop["station"] for hop in route.json["route"]]
    crossings = [step for step in pairwise(stations) if london.crosses_river(*step)]
    assert crossings and not any(all("1" in london.stations[end].zones for end in step) for step in crossings)


@pytest.mark.parametrize(
    ("rule", "pawns", "deadlock"),
    [
        (REVANCHED, ["Morden", "Epping"], False),
        ("a player at Dollis Hill may only move to Dollis Hill", ["Morden", "Dollis Hill"], True),
        ("a player at Dollis Hill may only move to Dollis Hill", ["Morden", "Stanmore"], False),
        (COMPANY, ["Dollis Hill", "Morden"], True),
        (COMPANY, ["Dollis Hill", "Dollis Hill"], True),  # the first may leave the second behind
        (COMPANY, ["Stanmore", "Morden"], False),
        (SIX, ["Morden", "Dollis Hill"], True),
        (SIX, ["Morden", "Stanmore"], False),
        (CLOSED, ["Morden", "Epping", "Amersham", "Reading"], False),
        (BLOCKED, ["Morden", "Epping", "Amersham", "Reading"], False),
        (CENTRAL, ["South Acton", "Morden"], False),
        ("no crossing the river", ["Epping", "Morden"], True),
    ],
)
def test_deadlock_under_one_rule(cli, rule, pawns, deadlock):
    result = cli("vet", rule, *(f"--pawn={pawn}" for pawn in pawns), "--json")
    assert (result.json["deadlock"], result.status) == (deadlock, int(deadlock))


def test_closed_stations_deadlock_a_player_who_can_only_creep(cli):
    result = cli("vet", CLOSED, "--rule", "at most one stop", "--pawn", "Colliers Wood", "--pawn", "Morden", "--json")
    assert result.json["deadlock"] is True and "placing closed on" in result.json["reason"]


@pytest.mark.parametrize(("rule", "total"), [("no changing lines", 21_237), ("at most five stops", 17_006)])
def test_the_destinations_from_every_station_add_up(cli, london, rule, total):
    generator = mcref.Referee("chancery", rule=[rule]).generator
    assert sum(len(generator.destinations(origin)) for origin in london.stations) == total
    listed = cli("moves", "chancery", "Bank", "--rule", rule, "--json").objects
    assert sorted(move["to"] for move in listed) == generator.destinations("Bank")
