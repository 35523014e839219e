"""How often deadlock is left unproven, for pawn and token rules in a usual game: `python -m benchmarks.proofs`."""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import quantiles

import mcref
from benchmarks.measure import milliseconds
from benchmarks.speed_chancery import ANSWERS, vetted

RULES = Path(__file__).with_suffix(".txt")
VARIANTS = [
    "at most five stops",
    "no changing lines",
    "the start's first letter must appear in the destination",
    "you may not travel more than eight stops",
    "end on the line that you started on",
    "you may not use more than two zones",
    "nobody wins on their first go",
]
MOST_UNPROVEN = 0.08


def main(arguments):
    path = Path(next((each for each in arguments if each != "--show"), RULES))
    rules = [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    termini = sorted(name for name, station in mcref.load_map("london").stations.items() if station.terminus)
    chance, answers, times = Random(0), Counter(), []
    for rule in rules:
        for variant in chance.sample(VARIANTS, 3):
            pawns = chance.sample(termini, chance.randint(2, 4))
            answer, seconds = vetted([variant, rule], pawns)
            answers[answer] += 1
            times.append(seconds)
            if "--show" in arguments and (answer is None or seconds > 1):
                print(f"{ANSWERS[answer]} in {milliseconds(seconds)}: {rule} | {variant} | {', '.join(pawns)}")
    share = answers[None] / answers.total()
    print(", ".join(f"{words}: {answers[answer]}" for answer, words in ANSWERS.items()), f"({share:.1%}).")
    print(f"The target is under {MOST_UNPROVEN:.0%}. 95% take under {milliseconds(quantiles(times, n=20)[-1])}.")
    return 0 if share < MOST_UNPROVEN else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
