"""A long forum thread through `mcref thread`, whole process, beside the same calls as a batch."""

import tempfile
from pathlib import Path
from random import Random

import mcref
from benchmarks.measure import MCREF, Figure, process_seconds

POSTS, MOST_SECONDS = 10_000, 10
FORMS = (
    "{}",
    "I'll play **{}**, I think. Your move :)",
    "[quote]{last}[/quote] {last}? Bold. I'll answer with {}.",
    "Under the 1974 amendments that leaves only one thing: {}",
)
TALK = ("Well played!", "Is {last} even allowed on a Tuesday?", "Sorry for the delay, the boiler has packed up again.")


def figures():
    referee, random, last = mcref.Referee("zonal", "london"), Random(0), "Leyton"
    stations = sorted(name for name in referee.network.stations if name != referee.network.goal)
    posts, calls = [f"[20:00] <Player0> {last}"], []
    for number in range(1, POSTS):
        # A tenth are wild calls, and a fifth mere talk.
        choices = stations if number % 10 == 0 else sorted(set(referee.generator.destinations(last)) & set(stations))
        station, is_talk = random.choice(choices), number % 5 == 1
        words = random.choice(TALK if is_talk else FORMS).format(station, last=last)
        posts.append(f"[20:{number % 60:02}] <Player{number % 7}> {words}")
        if not is_talk:
            calls.append(f"{last} to {station}")
            last = station if referee.is_legal(last, station) else last
    with tempfile.TemporaryDirectory() as folder:
        thread, batch = Path(folder, "thread.txt"), Path(folder, "calls.txt")
        thread.write_text("\n".join(posts))
        batch.write_text("\n".join(calls))
        baseline = process_seconds([MCREF, "check", "zonal", "--map", "london", "--batch", batch])
        seconds = process_seconds([MCREF, "thread", "zonal", thread, "--map", "london"])
    yield Figure(
        f"`thread zonal`, {POSTS:,} posts",
        f"{seconds:.1f} s",
        f"its {len(calls):,} calls as a batch: {baseline:.1f} s",
        f"{MOST_SECONDS} s",
        seconds <= MOST_SECONDS,
    )
