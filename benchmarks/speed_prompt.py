"""From `mcref play` to its first prompt, on a pseudo-terminal with room for the map."""

import os
import sys
import time
from functools import partial

import pexpect

from benchmarks.measure import MCREF, ratio_figure, side_by_side

BASELINE = [sys.executable, "-c", "import prompt_toolkit; print('imported')"]
STARTS = {
    "mcref play": ([MCREF, "play"], "game?"),
    "mcref play zonal --players Ann,Bob": ([MCREF, "play", "zonal", "--players", "Ann,Bob"], "Ann>"),
}


def seconds_until(command, words):
    start = time.perf_counter()
    child = pexpect.spawn(command[0], command[1:], env=os.environ | {"TERM": "xterm-256color"}, dimensions=(40, 120))
    child.expect_exact(words)
    seconds = time.perf_counter() - start
    child.close(force=True)
    return seconds


def figures():
    jobs = [partial(seconds_until, *job) for job in [(BASELINE, "imported"), *STARTS.values()]]
    baseline, *starts = side_by_side(*jobs, rounds=11)
    for name, seconds in zip(STARTS, starts, strict=True):
        yield ratio_figure(f"`{name}` to the first prompt", seconds, "importing prompt_toolkit", baseline, 2)
