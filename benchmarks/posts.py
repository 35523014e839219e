"""How many unfamiliar posts are read rightly: `python -m benchmarks.posts [FILE] [--show]`.

posts.tsv is a blind set. Nothing may be tuned on it, so `--show`, which lists the misses, is for other files.
"""

import sys
from collections import Counter
from pathlib import Path

import mcref
from mcref.errors import AmbiguousStation, UnknownStation
from mcref.game.posts.reading import read_call
from mcref.game.posts.splitting import split_posts

BLIND = Path(__file__).with_suffix(".tsv")
TARGET = 0.85
LONDON = mcref.load_map("london")


def read_rows(path):
    lines = [line for line in Path(path).read_text(encoding="utf-8").splitlines() if not line.startswith("# Model")]
    return [line.split("\t")[:2] for line in lines[1:]]


def taken(posted):
    """The station called, NONE or AMBIGUOUS."""
    try:
        calls = [read_call(LONDON, post.text, LONDON.goal) for post in split_posts([posted])]
    except AmbiguousStation:
        return "AMBIGUOUS"
    except UnknownStation:
        return "NONE"
    return calls[0].destination if calls and calls[0] else "NONE"


def main(arguments):
    counts = Counter()
    for posted, meant in read_rows(next((each for each in arguments if each != "--show"), BLIND)):
        found = taken(posted)
        outcome = "right" if found == meant else "wrong" if found in LONDON.stations else "missed"
        counts["call" if meant in LONDON.stations else "other", outcome] += 1
        if "--show" in arguments and outcome != "right":
            print(f"{outcome}: {posted} [{found}, for {meant}]")
    calls, others = (sum(count for (kind, _), count in counts.items() if kind == each) for each in ("call", "other"))
    right = counts["call", "right"]
    print(f"Calls found: {right} of {calls} ({right / calls:.0%}; the target is {TARGET:.0%}).")
    print(f"A wrong station is taken from {counts['call', 'wrong']} of them. The target is none.")
    print(f"Of {others} posts that call no one station, a station is taken from {counts['other', 'wrong']}.")
    return 0 if right >= TARGET * calls and not counts["call", "wrong"] + counts["other", "wrong"] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
