"""`check chancery` and `moves chancery`, as a script would call them."""

import itertools
from pathlib import Path

import pytest

from mcref.chancery.search import generator

GOAL = "Mornington Crescent"
DIE = "you may not travel more stops than the die shows"
FRESH_LINE = "you may not use a line that you used on your previous move"
KEYS = {"legal", "from", "to", "rule", "reason", "wins", "route"}


@pytest.fixture
def check(cli):
    def run(*arguments, rules=()):
        return cli("check", "chancery", *arguments, *(f"--rule={rule}" for rule in rules))

    return run


def test_a_legal_move_gives_its_route(check):
    verdict = check("Oval", "Vauxhall", "--json").json
    assert set(verdict) >= KEYS and (verdict["rule"], verdict["wins"]) == (None, False)
    assert [tuple(hop.values()) for hop in verdict["route"]] == [
        ("Oval", None),
        ("Stockwell", "Northern"),
        ("Vauxhall", "Victoria"),
    ]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["Morden", GOAL], f"Northern line to {GOAL} via Waterloo (20 stops)"),
        (["Morden", GOAL, "--via", "Bank"], "via Bank"),
        (["Morden", "Oval"], "Northern line to Oval (10 stops)"),
        (["Temple", "Westminster"], "Circle line to Westminster (2 stops)"),
    ],
)
def test_a_route_names_its_branch_only_where_there_is_a_choice(check, arguments, told):
    assert told in check(*arguments).out


def test_a_refusal_names_the_rules_that_it_needs_and_no_other(check):
    rules = ["no passing through Bank", "no changing lines"]
    rules += ['"Toll": no passing through Tottenham Court Road', "at most thirty stops"]
    result = check("Morden", GOAL, "--json", rules=rules)
    assert result.status == 1 and set(result.json) >= KEYS
    assert (result.json["rule"], result.json["rules"]) == ("Toll", ["rule-1", "rule-2", "Toll"])
    assert "via Waterloo, Tottenham Court Road" in result.json["reason"]


def test_a_refusal_names_the_station_that_is_in_the_way(check):
    result = check("Morden", "Balham", "--token", "block@Tooting Bec", rules=["no passing through a blocked station"])
    assert "Balham via Tooting Bec" in result.out


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        (["Morden"], None),
        (["Oval"], "opening"),
        (["Morden", "--pawn", "Morden"], "opening"),
        (["Morden", "--goal", "Morden"], "opening"),
        (["Morden", "Morden"], "must-move"),
        (["Morden", "Oval", "--via", "Epping"], "no-route"),
        (["Morden", "Oval", "--place", "block@Epping"], "no-route"),
    ],
)
def test_what_is_refused_without_any_rule(check, arguments, rule):
    result = check(*arguments, "--json")
    assert (result.json["rule"], result.status) == (rule, int(rule is not None))


@pytest.mark.parametrize(
    ("destination", "roll", "status", "told"),
    [
        ("South Wimbledon", [], 0, "Legal"),
        ("Balham", [], 3, "only if the die shows 5 or 6"),
        ("Oval", [], 1, "No roll of the die helps"),
        ("Balham", ["--roll", 5], 0, "Legal"),
        ("Balham", ["--roll", 4], 1, "The die shows 4"),
        ("Balham", ["--roll", 7], 2, "1 to 6"),
        ("Balham", ["--roll", 5, "--roll", 6], 2, "only once"),
    ],
)
def test_a_rule_about_the_die(check, destination, roll, status, told):
    result = check("Morden", destination, *roll, rules=[DIE])
    assert result.status == status and told in result.out + result.err


def test_a_rule_about_the_previous_move(check):
    first = check("Stockwell", "Oval", rules=[FRESH_LINE])
    assert first.status == 0 and "no --previous" in first.out
    later = check("Stockwell", "Oval", "--previous", "Morden to Stockwell", rules=[FRESH_LINE])
    assert later.status == 1 and "--previous" not in later.out
    assert check("Stockwell", "Oval", "--previous", "Brixton to Stockwell", rules=[FRESH_LINE]).status == 0
    assert check("Stockwell", "Oval", "--previous", "Morden", rules=[FRESH_LINE]).status == 2


def test_the_referee_places_a_token_that_a_rule_calls_for(check):
    verdict = check("Morden", "Oval", "--json", rules=["you must place a token on every move"]).json
    assert verdict["legal"] and verdict["token"]["station"] == "Oval" and "placing a token on Oval" in verdict["reason"]


def test_a_rule_that_is_not_understood_decides_nothing(check):
    result = check("Morden", "Oval", "--json", rules=["be kind to wombats"])
    assert (result.status, result.json["legal"]) == (3, None) and result.json["rule"] == "rule-not-understood"


def test_a_table_rule_leaves_undecided_only_what_the_others_allow(check):
    rules = ["table no humming", "at most five stops"]
    assert check("Morden", "Balham", "--json", rules=rules).json["rule"] == "table-rule"
    assert [check("Morden", to, rules=rules).status for to in ("Balham", "Oval")] == [3, 1]


@pytest.mark.parametrize(
    ("rule", "status", "told"),
    [
        ("no changing lines", 1, "Red line to Beech"),
        ("no crossing the river", 2, "river"),
        ("you may not use more than two zones", 2, "zones"),
        ("no crossing the Red line", 2, "positions"),
    ],
)
def test_a_map_with_only_lines(check, rule, status, told):
    Path("bare.yaml").write_text("lines:\n  Red: [Ash, Beech, Cedar]\n  Blue: [Elm, Beech, Fir]\n")
    result = check("Ash", "Fir", "--map", "bare.yaml", rules=[rule])
    assert result.status == status and told in result.out + result.err


@pytest.mark.parametrize("position", [["--token", "block"], ["--token", "block@Nowhere"], ["--pawn", "Mordn"]])
def test_a_bad_position_is_bad_input(check, position):
    result = check("Morden", "Oval", *position, "--json")
    assert result.status == 2 and {"error", "message", "suggestions"} <= set(result.json)


def test_a_batch_answers_each_line_and_exits_with_the_highest(cli):
    calls = "Morden to South Wimbledon\nMorden,Oval\nMordn to Oval\nMorden to Balham\n"
    result = cli("check", "chancery", "--batch", "-", "--rule", DIE, "--json", stdin=calls)
    answers = [(each["line"], each.get("legal", "error")) for each in result.objects]
    assert (answers, result.status) == ([(1, True), (2, False), (3, "error"), (4, None)], 3)


def test_a_list_of_moves_heeds_the_position(cli):
    rules = ["--rule", "at most three stops", "--rule", "you can't land where another player is standing"]
    result = cli("moves", "chancery", "Morden", *rules, "--pawn", "Colliers Wood", "--json")
    assert [move["to"] for move in result.objects] == ["South Wimbledon", "Tooting Broadway"] and result.status == 0


def test_a_list_of_moves_says_what_it_had_to_leave_out(cli):
    result = cli("moves", "chancery", "Morden", "--rule", DIE, "--json")
    assert (result.json["to"], result.status) == ("South Wimbledon", 3) and "Balham" in result.err


def test_at_its_limit_a_search_says_undecided_and_never_guesses(check, monkeypatch):
    """With more and more effort, each answer goes from undecided to the true one."""
    rules = ["you must change lines exactly twice", "no passing through Camden Town"]
    for extra, truth in (([], 0), (["no passing through Euston"], 1)):
        statuses = []
        for limit in (1, 10, 100, 1000, 100_000):
            monkeypatch.setattr(generator, "SEARCH_LIMIT", limit)
            result = check("Morden", GOAL, "--json", rules=[*rules, *extra])
            assert result.status != 3 or (result.json["legal"], result.json["rule"]) == (None, "search-limit")
            statuses.append(result.status)
        assert (statuses[0], statuses[-1], set(statuses)) == (3, truth, {3, truth})


def test_at_its_limit_a_list_of_moves_says_so(cli, monkeypatch):
    monkeypatch.setattr(generator, "SURVEY_LIMIT", 100)
    result = cli("moves", "chancery", "Morden", "--json")
    assert result.status == 3 and 0 < len(result.objects) < 100 and "cannot decide" in result.err


def test_any_legal_route_serves_where_the_plainest_is_too_hard_to_find(check, monkeypatch):
    monkeypatch.setattr(generator, "SEARCH_LIMIT", 40_000)
    verdict = check("Morden", "Oval", "--json", rules=["you must use at least nine lines"]).json
    assert verdict["legal"] and len({hop["by"] for hop in verdict["route"]} - {None, "link"}) >= 9


def test_a_search_that_runs_out_of_time_decides_nothing(check, monkeypatch):
    rules = ["you must travel at least 40 stops"]
    assert check("Morden", "Oval", rules=rules).status == 0
    monkeypatch.setattr("mcref.chancery.routes.search.process_time", itertools.count(0, 10).__next__)
    assert check("Morden", "Oval", "--json", rules=rules).json["rule"] == "search-limit"
