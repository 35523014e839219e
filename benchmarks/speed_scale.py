"""Ten times the usual size, each beside the usual: whole processes, by time and by peak memory."""

import itertools
import tempfile
from pathlib import Path
from random import Random

import mcref
from benchmarks.measure import MCREF, Figure, seconds_and_megabytes

# Work that is ten times the size may take ten times as long, with a fifth to spare for noise.
LINEAR = 12
FLAT = 1.2


def spoked_map(stations):
    """Lines of 42 stations out from one hub through six zones, each crossing the next, with main-line stations."""
    runs = [[f"Stop {line}-{stop}" for stop in range(42)] for line in range(stations // 42)]
    rows = ["goal: Hub", "zones: [1, 2, 3, 4, 5, 6]", "lines:"]
    rows += [f"  Spoke {line}: [Hub, {', '.join(run)}]" for line, run in enumerate(runs)]
    rows += [f"  Ring {stop}: [{', '.join(run[stop] for run in runs)}]" for stop in (5, 19)]
    rows += ["stations:", "  Hub: {zones: 1}"]
    for run in runs:
        rows += [f"  {name}: {{zones: {1 + n // 7}, main_line: {n % 6 == 3}}}" for n, name in enumerate(run)]
    return "\n".join(rows)


def long_record(path, calls):
    game, random = mcref.new_game("zonal", ["Ann", "Bob"], seed=1), Random(1)
    while game.calls < calls:
        game.play(random.choice([call for call in game.legal_calls() if call != game.variant.goal]))
    mcref.save_game(game, path)
    game.close()
    return next(call for call in game.legal_calls() if call != game.variant.goal)


def write_batch(path, lines):
    pairs = list(itertools.permutations(mcref.load_map("london-2005").stations, 2))
    Random(1).shuffle(pairs)
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{a} to {b}\n" for a, b in itertools.islice(itertools.cycle(pairs), lines))


def map_jobs(folder, stations):
    path = folder / f"{stations}.yaml"
    path.write_text(spoked_map(stations))
    check = [MCREF, "check", "zonal", "--map", path, "Stop 0-41", "Stop 7-2"]
    yield "first check on a map of {:,} stations", check
    yield "a later check on a map of {:,} stations", check


def record_jobs(folder, calls):
    path = folder / f"{calls}.mcref"
    call = long_record(path, calls)
    yield "one more call in a record of {:,} calls", [MCREF, "call", path, call]
    yield "verifying a record of {:,} calls", [MCREF, "show", path, "--verify"]


def batch_jobs(folder, lines):
    path = folder / f"{lines}.txt"
    write_batch(path, lines)
    yield "a batch of {:,} lines, as JSON", [MCREF, "check", "zonal", "--batch", path, "--json"]


def figures():
    seconds_and_megabytes([MCREF, "check", "zonal", "Leyton"])  # so that no job pays to compile mcref itself
    with tempfile.TemporaryDirectory() as name:
        for jobs, size, most_memory in (
            (map_jobs, 4_200, LINEAR),
            (record_jobs, 5_000, LINEAR),
            (batch_jobs, 10**6, FLAT),
        ):
            for (work, large), (_, small) in zip(jobs(Path(name), size), jobs(Path(name), size // 10), strict=True):
                (seconds, memory), (base_seconds, base_memory) = map(seconds_and_megabytes, (large, small))
                yield Figure(
                    work.format(size),
                    f"{seconds:.2f} s ({seconds / base_seconds:.1f}x), {memory:.0f} MB ({memory / base_memory:.1f}x)",
                    f"a tenth of the size: {base_seconds:.2f} s, {base_memory:.0f} MB",
                    f"at most {LINEAR}x the time and {most_memory}x the memory",
                    seconds <= LINEAR * base_seconds and memory <= most_memory * base_memory,
                )
