"""How much unfamiliar table talk is understood: `python -m benchmarks.talk [FILE] [--show]`.

talk.tsv is a blind set. Nothing may be trained or tuned on it, so `--show`, which lists the misses, is for other files.
"""

import sys
from collections import Counter
from pathlib import Path

from mcref.chancery.language.proposer.candidates import meaning_of
from mcref.chancery.language.setting import NotUnderstood, Vetoed
from mcref.chancery.language.speech import read_law
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.node import Scene
from mcref.chancery.search.demands import fault_in
from training.examples import SETTING, read_rows, rule_of

BLIND = Path(__file__).with_suffix(".tsv")
TARGETS = {"plain": 0.92, "in-character": 0.8, "compound": 0.7, "beyond": 0.7}
MOST_MISREAD = 0.01
UNTOLD = frozenset({"tokens", "pawns", "previous", "turn", "past", "rival"})  # a row gives its move, but not the board


def vetoed(row):
    """A row names a move's ends, and the plainest route may not be the one spoken of. Then there is no evidence."""
    if row.move is None:
        return None
    is_known = row.rule is not None and not row.rule.reads & UNTOLD
    if is_known and fault_in(row.rule, Scene(atlas_of(SETTING.network), Board(), None), *row.move) is None:
        return None
    return Vetoed(row.move, Board(), UNTOLD)


def outcome(row):
    """One of outright, ambiguous, misread, first, offered and missed, with what the referee said."""
    meant = meaning_of(row.rule, SETTING)
    try:
        law = read_law(row.said, SETTING, 1, vetoed=vetoed(row))
    except NotUnderstood as error:
        offered = [meaning_of(rule_of(reading), SETTING) for reading in error.suggestions]
        return "first" if meant in offered[:1] else "offered" if meant in offered else "missed", error.suggestions
    heard = law.tree and meaning_of(law.tree, SETTING)
    is_natural = heard in [meaning_of(rule_of(label), SETTING) for label in row.others if label]
    return "outright" if law.tree and heard == meant else "ambiguous" if is_natural else "misread", [law.reading]


def main(arguments):
    rows = read_rows(next((each for each in arguments if each != "--show"), BLIND))
    rows = [row for row in rows if row.group in (*TARGETS, "not-a-rule")]
    counts, offered_to_talk = {group: Counter() for group in (*TARGETS, "not-a-rule")}, 0
    for row in rows:
        found, said = outcome(row)
        counts[row.group][found] += 1
        offered_to_talk += row.group == "not-a-rule" and bool(said)
        if "--show" in arguments and (found == "misread" or (found == "missed" and row.rule)):
            print(f"{found}: {row.said}", f"meant: {row.label}", *said, sep="\n    ")
    is_met = True
    for group, target in TARGETS.items():
        count, total = counts[group], counts[group].total()
        if not total:
            continue
        outright, first, within = (sum(count[each] for each in ("outright", "first", "offered")[:n]) for n in (1, 2, 3))
        print(
            f"{group}: {within} of {total} ({within / total:.0%}; the target is {target:.0%}). "
            f"{outright} are read outright, and {first} outright or as the first offer."
        )
        is_met &= within >= target * total
    misread, talk = sum(count["misread"] for count in counts.values()), counts["not-a-rule"]
    ambiguous = sum(count["ambiguous"] for count in counts.values())
    print(f"Misread outright: {misread} of {len(rows)}. The target is {MOST_MISREAD:.0%}.")
    print(f"Another {ambiguous} have two natural meanings, and are read outright as the one that was not meant.")
    print(
        f"Of {talk.total()} that are no rule, {talk['misread']} are read as one, and {offered_to_talk} draw an offer."
    )
    return 0 if is_met and misread <= MOST_MISREAD * len(rows) and not talk["misread"] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
