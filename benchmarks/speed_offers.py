"""How long the referee takes to offer readings of what it cannot read outright, on london."""

import statistics
from functools import partial

from benchmarks import calls
from benchmarks.measure import MCREF, Figure, milliseconds, process_seconds, side_by_side, timed
from benchmarks.talk import BLIND, UNTOLD
from mcref.chancery.language.setting import NotUnderstood, Vetoed
from mcref.chancery.language.speech import read_law
from mcref.chancery.rules.board import Board
from training.calls import read_calls
from training.examples import SETTING, read_rows

MOST_SECONDS = 1
TALK = "Good heavens, Ann, you've barged clean through Bank! Have you never heard of the Webster shift?"


def figures():
    seconds = {True: [], False: []}
    for row in read_rows(BLIND):
        heard = []
        taken = timed(partial(hear, row, heard))
        seconds[bool(heard)].append(taken)
    outright, offered = seconds[True], seconds[False]
    over = sum(each > MOST_SECONDS for each in offered)
    yield Figure(
        f"offers for {len(offered)} sentences of talk",
        f"median {milliseconds(statistics.median(offered))}, slowest {milliseconds(max(offered))}, {over} over",
        f"read outright: median {milliseconds(statistics.median(outright))}",
        f"{MOST_SECONDS} s",
        not over,
    )
    waiting, rows = calls.games(), read_calls(calls.BLIND)
    answers = [timed(partial(calls.outcome, waiting[row.stage], row)) for row in rows]
    yield Figure(
        f"an answer to each of {len(rows)} other calls in character",
        f"median {milliseconds(statistics.median(answers))}, slowest {milliseconds(max(answers))}",
        f"a plain move: {milliseconds(timed(partial(waiting['move'].judge, 'Angel')))}",
        f"{MOST_SECONDS} s",
        max(answers) <= MOST_SECONDS,
    )
    check = [MCREF, "check", "chancery", "Morden", "Angel", "--rule"]
    whole, known = side_by_side(partial(process_seconds, [*check, TALK], (3,)), [*check, "no changing"], rounds=9)
    yield Figure(
        "a whole process that ends in offers",
        milliseconds(whole),
        f"a rule met before: {milliseconds(known)}",
        f"{MOST_SECONDS} s",
        whole <= MOST_SECONDS,
    )


def hear(row, heard):
    try:
        heard.append(read_law(row.said, SETTING, 1, vetoed=row.move and Vetoed(row.move, Board(), UNTOLD)))
    except NotUnderstood:
        return
