"""Timing tools shared by the benchmarks. Each module has a `figures()` that yields `Figure`s."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

MCREF = str(Path(sys.executable).with_name("mcref"))
CHESS_CHECK = [
    sys.executable,
    "-c",
    "import chess; print(chess.Board().is_legal(chess.Move.from_uci('e2e4')))",
]

# A child's peak memory counts its parent's at the fork, so a small process has to start it.
_WEIGH = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""


class Figure(NamedTuple):
    work: str
    measured: str
    baseline: str
    target: str
    met: bool


def process_seconds(command, statuses=(0, 1), env=None):
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env=os.environ | (env or {}))
    seconds = time.perf_counter() - start
    if done.returncode not in statuses or b"Traceback" in done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr.decode()}")
    return seconds


def side_by_side(*jobs, rounds=25):
    """The median seconds of each job, a command or a function that times itself, taken in rotation."""
    timers = [job if callable(job) else lambda job=job: process_seconds(job) for job in jobs]
    samples = [[timer() for timer in timers] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*samples[1:], strict=True)]


def seconds_and_megabytes(command, statuses=(0, 1)):
    status, seconds, peak = subprocess.check_output([sys.executable, "-S", "-c", _WEIGH, *command]).split()
    if int(status) not in statuses:
        raise RuntimeError(f"{command} exited with {int(status)}")
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def timed(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def milliseconds(seconds):
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.01 else f"{seconds * 1000:.2f} ms"


def ratio_figure(work, seconds, baseline_name, baseline_seconds, most):
    ratio = seconds / baseline_seconds
    baseline = f"{baseline_name}: {milliseconds(baseline_seconds)}"
    return Figure(work, f"{milliseconds(seconds)} ({ratio:.2f}x)", baseline, f"at most {most}x", ratio <= most)
