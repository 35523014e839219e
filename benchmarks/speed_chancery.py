"""Chancery Lane on london, under eight rules that a table might make and eight chosen to be hard."""

import itertools
import statistics
import tempfile
from pathlib import Path
from random import Random

import mcref
from benchmarks.measure import MCREF, Figure, milliseconds, process_seconds, ratio_figure, side_by_side, timed
from benchmarks.speed_zonal import CHECK as ZONAL_CHECK
from mcref.game import Setup
from mcref.rulebook.routes.atlas import atlas_of
from mcref.rulebook.vetting import vet_rule

RULE_SETS = {
    "usual": [
        "at most twelve stops",
        "no crossing the river in zone 1",
        "no passing through Tottenham Court Road",
        "no destination with the start's first letter",
        "you may change lines at most twice",
        "no crossing the Central line",
        "you can't land where another player is standing",
        "Mornington Crescent is out of bounds until Neasden is revanched",
    ],
    "hard": [
        "you must travel an odd number of stops",
        "you must change lines exactly twice",
        "you must cross the river",
        "you may not cross the Central line more than once",
        "end on the line that you started on",
        "you must pass through at least three interchanges",
        "you must use at most four zones",
        "you may not pass through a station that starts with the first letter of your destination",
    ],
}
# For each answer, a rule that gets it when it takes the last place among the usual rules.
VETOES = {
    False: RULE_SETS["usual"][-1],
    True: "you may only leave Morden if you roll a six",
    None: "you may not pass through a blocked station unless you travel at least eleven stops",
}
ANSWERS = {False: "no deadlock", True: "deadlock", None: "unproven"}
PAWNS = ["Morden", "Epping", "Stanmore", "Richmond"]
MOVES = 200


def figures():
    for name, rules in RULE_SETS.items():
        yield from verdicts(name, rules)
    usual, hard = RULE_SETS.values()
    for answer, veto in VETOES.items():
        yield deadlock_answer("usual", [*usual[:-1], veto], answer)
    yield deadlock_answer("hard", hard, False)
    yield from whole_processes(usual)
    yield many_rules(usual)


def verdict_seconds(rules):
    """For each of some random moves, whether it is legal and the time to say so and why."""
    referee, chance = mcref.Referee("chancery", rule=rules, pawn=PAWNS[1:]), Random(0)
    stations = sorted(referee.network.stations)
    for _ in range(MOVES):
        move = chance.sample(stations, 2)
        seconds = timed(lambda move=move: str(referee.check(*move)))
        yield referee.check(*move).legal, seconds


def verdicts(name, rules):
    samples = list(verdict_seconds(rules))
    baseline = f"no rules: {milliseconds(statistics.median(seconds for _, seconds in verdict_seconds([])))}"
    for legal, word in ((True, "legal"), (False, "illegal")):
        times = sorted(seconds for verdict, seconds in samples if verdict is legal)
        measured = f"median {milliseconds(statistics.median(times))}, slowest {milliseconds(times[-1])}"
        work = f"{word} verdict with its reason, 8 {name} rules, {len(times)} moves"
        yield Figure(work, measured, baseline, "slowest under 50 ms", times[-1] < 0.05)


def deadlock_answer(name, rules, expected):
    network = mcref.load_map("london")

    def seconds(rules, expected):
        atlas_of.cache_clear()
        report, _ = vet_rule(Setup(network, network.goal), rules[-1], {"rule": rules[:-1], "pawn": PAWNS})
        taken = timed(report.deadlock_evidence)
        if report.deadlock is not expected:
            raise RuntimeError(f"Expected {ANSWERS[expected]}: {report.deadlock_evidence()}")
        return taken

    ours, one = side_by_side(lambda: seconds(rules, expected), lambda: seconds(["at most five stops"], False), rounds=3)
    work = f'"{ANSWERS[expected]}", 8 {name} rules, {len(PAWNS)} players'
    return Figure(work, milliseconds(ours), f"one rule: {milliseconds(one)}", "under 1 s", ours < 1)


def whole_processes(rules):
    def check(rules):
        return [MCREF, "check", "chancery", "Morden", "Oval", *(part for rule in rules for part in ("--rule", rule))]

    def seconds_when_new(cache):
        for stored in Path(cache).rglob("rule-*"):
            stored.unlink()
        return process_seconds(check(rules), env={"MCREF_CACHE_DIR": cache})

    with tempfile.TemporaryDirectory() as cache:
        known, new, zonal = side_by_side(check(rules), lambda: seconds_when_new(cache), ZONAL_CHECK, rounds=9)
    yield ratio_figure("whole `check chancery` process, 8 rules met before", known, "`check zonal`", zonal, 2)
    yield ratio_figure("whole `check chancery` process, 8 new rules", new, "`check zonal`", zonal, 5)


def many_rules(rules):
    stations = Random(1).sample(sorted(mcref.load_map("london").stations), 32)
    forms = itertools.cycle(["no passing through {}", "no changing lines at {}", "you may not end at {}"])
    forty = [*rules, *map(str.format, forms, stations)]
    many, few = (statistics.mean(seconds for _, seconds in verdict_seconds(some)) for some in (forty, forty[:4]))
    return ratio_figure("mean verdict under 40 rules", many, "4 rules", few, 10)
