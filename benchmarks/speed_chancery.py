"""Chancery Lane on london, under sets of eight rules: one that a table might make, and others chosen to be hard."""

import itertools
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import mcref
from benchmarks.measure import MCREF, Figure, milliseconds, process_seconds, ratio_figure, side_by_side, timed
from benchmarks.speed_zonal import CHECK as ZONAL_CHECK
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.scripted import vet_rule
from mcref.game import Setup

# Under `counting` and `spelling` the first seven trap players already, so an answer must also find the rule to blame.
RULE_SETS = {
    "usual": [
        "at most twelve stops",
        "no crossing the river in zone 1",
        "no passing through Tottenham Court Road",
        "you may not end at a station that starts with the same letter as your start",
        "you may change lines at most twice",
        "no crossing the Central line",
        "you can't land where another player is standing",
        "Mornington Crescent is out of bounds until Neasden is revanched",
    ],
    "counting": [
        "you must travel an odd number of stops",
        "you must change lines exactly twice",
        "you must cross the river",
        "you may not cross the Central line more than once",
        "end on the line that you started on",
        "you must pass through at least three interchanges",
        "you must use at most four zones",
        "you may not pass through a station that starts with the first letter of your destination",
    ],
    "spelling": [
        "the start's first letter must appear in the destination",
        "you may not travel more stops than there are letters in your destination",
        "you may not end at a station with a double letter",
        "you must end in a different zone from the one you started in",
        "you may not pass through a terminus",
        "you may only move to Mornington Crescent from an interchange",
        "you must travel at least three stops",
        "no changing lines at King's Cross",
    ],
    "table": [
        "no ending at a closed station, the goal excepted",
        "you may not place a block in zone 1",
        "you may only change lines if you roll an even number",
        "you may not go back to where you came from",
        "you can't pass through a station with another player on it",
        "nobody wins on their first go",
        "you may not use more than two lines",
        "no passing through a blocked station",
    ],
}
PAWNS = ["Morden", "Epping", "Stanmore", "Richmond"]
POSITION = {"pawn": PAWNS[1:], "token": ["block@Holland Park", "closed@Oval"], "roll": ["4"]}
ANSWERS = {False: "no deadlock", True: "deadlock", None: "unproven"}
MOVES = 200
TABLES = 12


def figures():
    baseline = statistics.median(verdict_seconds([]))
    yield verdicts(baseline)
    for name, rules in RULE_SETS.items():
        yield deadlock_answer(name, rules)
    yield growing_rulebooks()
    yield from whole_processes(RULE_SETS["usual"])
    yield from many_rules(RULE_SETS["usual"])
    yield from hardest_calls()
    yield opening_a_record()


def verdict_seconds(rules):
    """For each of some random moves, a quarter of them to the goal, the time to give the verdict and its reason."""
    referee, chance = mcref.Referee("chancery", rule=rules, **POSITION), Random(0)
    goal = referee.network.goal
    stations = sorted(referee.network.stations.keys() - {goal})
    for number in range(MOVES):
        origin, destination = chance.sample(stations, 2)
        yield timed(lambda move=(origin, destination if number % 4 else goal): str(referee.check(*move)))


def spread(times, limit):
    over = sum(seconds >= limit for seconds in times)
    return f"median {milliseconds(statistics.median(times))}, slowest {milliseconds(max(times))}, {over} over"


def verdicts(baseline):
    times = [seconds for rules in RULE_SETS.values() for seconds in verdict_seconds(rules)]
    work = f"a verdict with its reason, under each set of 8 rules, {len(times)} moves"
    is_met = statistics.quantiles(times, n=100)[-1] < 0.05
    return Figure(work, spread(times, 0.05), f"no rules: {milliseconds(baseline)}", "99% under 50 ms", is_met)


def vetted(rules, pawns):
    """The answer on the last rule, and the time taken with nothing remembered."""
    network = mcref.load_map("london")
    report, _ = vet_rule(Setup(network, network.goal), rules[-1], {"rule": rules[:-1], "pawn": pawns})
    atlas_of.cache_clear()
    seconds = timed(report.deadlock_evidence)
    return report.deadlock, seconds


def one_rule():
    return f"one rule: {milliseconds(statistics.median(vetted(['at most five stops'], PAWNS)[1] for _ in range(3)))}"


def deadlock_answer(name, rules):
    answers, times = zip(*(vetted(rules, PAWNS) for _ in range(3)), strict=True)
    work, seconds = f"a deadlock answer, {len(rules)} {name} rules, 4 players", statistics.median(times)
    return Figure(work, f'"{ANSWERS[answers[0]]}" in {milliseconds(seconds)}', one_rule(), "under 1 s", seconds < 1)


def growing_rulebooks():
    """As at a table: rules drawn from all the sets are proposed in turn, and the sound ones stand, up to eight."""
    pool = [rule for rules in RULE_SETS.values() for rule in rules]
    termini = sorted(name for name, station in mcref.load_map("london").stations.items() if station.terminus)
    answers, times = Counter(), []
    for chance in map(Random, range(TABLES)):
        pawns, standing = chance.sample(termini, chance.randint(2, 4)), []
        for rule in itertools.takewhile(lambda _, kept=standing: len(kept) < 8, chance.sample(pool, 12)):
            answer, seconds = vetted([*standing, rule], pawns)
            standing += [rule] * (answer is False)
            answers[answer] += 1
            times.append(seconds)
    work = f"a deadlock answer for each of {len(times)} rules proposed at {TABLES} tables"
    is_met = statistics.quantiles(times, n=20)[-1] < 1
    return Figure(work, f"{spread(times, 1)}, {answers[None]} unproven", one_rule(), "95% under 1 s", is_met)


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
    stations = mcref.load_map("london").stations
    central = Random(1).sample(sorted(name for name in stations if stations[name].interchange and " " not in name), 32)
    forms = itertools.cycle(["no changing lines at {}", "you may not end at {}", "you may not place a block on {}"])
    forty = [*map(str.format, forms, central), *rules]
    many, few = (statistics.mean(verdict_seconds(some)) for some in (forty, rules))
    yield ratio_figure("mean verdict under 40 rules", many, "8 rules", few, 5)
    yield deadlock_answer("usual", forty)


def hardest_calls():
    """Each call of a game under a rule that no search can finish, as a whole process."""
    many = "Bank Oval Angel Euston Temple Holborn Leyton Balham Barking Pimlico Neasden Kilburn Archway Borough Poplar"
    hard = {
        "at least 9,999 stops": "you must travel at least 9999 stops",
        "17 named stations": f"you must pass through {' and '.join([*many.split(), 'Moorgate', 'Stratford'])}",
    }
    baseline = f"`check zonal`: {milliseconds(process_seconds(ZONAL_CHECK))}"
    for name, rule in hard.items():
        with tempfile.TemporaryDirectory() as folder:
            path, times = str(Path(folder, "g.mcref")), {}
            with mcref.new_game("chancery", ["Ann", "Bob"], seed=1, path=path) as game:
                game.play("Morden"), game.play("Epping")
            for call in (f"variant {rule}", "accept", "pass", "why Oval", "moves", "hint", "proof", "repeal 1", "no"):
                command = [MCREF, "call", path, call]
                times[call] = timed(lambda command=command: subprocess.run(command, capture_output=True, check=False))
        slowest, quick = max(times.values()), max(times[call] for call in ("accept", "pass", "no"))
        measured = f"{milliseconds(slowest)}; accept, pass and vote {milliseconds(quick)}"
        yield Figure(f"the slowest call under {name}", measured, baseline, "under 5 s", slowest < 5)


def opening_a_record():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "g.mcref")
        with mcref.new_game("chancery", ["Ann", "Bob"], seed=1, path=path) as game:
            for call in ("Morden", "Brixton", "at most five stops", "accept", "Oval", "accept", "Balham", "accept"):
                game.play(call)
            for station in ("Stockwell", "Tooting Bec", "Oval", "Balham"):
                game.play(f"{station}, place block"), game.play("accept")
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)

        def seconds(moves):
            path.write_text("".join(lines + lines[-8:] * (moves // 4)), encoding="utf-8")
            return statistics.median(process_seconds([MCREF, "show", str(path)]) for _ in range(3))

        many, few = seconds(3_000), seconds(300)
    return ratio_figure("`show` on a record of 3,000 moves that place tokens", many, "300", few, 10)
