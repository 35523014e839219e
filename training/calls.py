"""Fits the guesses at calls to calls.tsv, and writes their weights into the package: `python -m training.calls`."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from mcref.chancery.language.proposer import calls
from mcref.chancery.language.proposer.calls import CALLS_AT, INTENTS, MOVE, ROLES, RULE
from mcref.chancery.play.parsing import parse_journey
from mcref.chancery.rules.board import kind_key
from training.examples import LONDON, SETTING, TALK

CALLS = Path(__file__).with_name("calls.tsv")
RULES = 4000  # sentences of talk.tsv, to tell a rule from other answers to a move
COMMON = 120  # words
INTENT_SHRINKAGE, ROLE_SHRINKAGE = 0.5, 0.2


class Row(NamedTuple):
    stage: str
    said: str
    call: str

    @property
    def intent(self):
        return self.call if self.call in INTENTS else MOVE


def columns(path):
    return [line.split("\t") for line in Path(path).read_text(encoding="utf-8").splitlines() if line[0] != "#"][1:]


def read_calls(path):
    return [Row(*row) for row in columns(path)]


def roles_in(call):
    """What fills each role. A token that goes on the destination needs no place."""
    (_, destination, via), token, lines = parse_journey(LONDON, call, ())
    kind, place, facing = token or ("", destination, None)
    return [
        [destination],
        via,
        lines,
        kind.split(),
        [place] * (place != destination),
        [facing, *(facing or "").split("-")],
    ]


def fills(token, role, values):
    same = kind_key if role == "kind" else str
    return not {*map(same, calls.fillers(token, role))}.isdisjoint(map(same, values))


def fitted(examples, shrinkage, outputs, loss):
    """`loss` gives its value and gradient for a table of scores. A feature that is met only once is left out."""
    examples = [set(features) for features in examples]
    names = sorted(name for name, count in Counter(name for each in examples for name in each).items() if count > 1)
    index = {name: column for column, name in enumerate(names)}
    cells = [(row, index[name]) for row, each in enumerate(examples) for name in each if name in index]
    table = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(examples), len(names)))

    def total(flat):
        value, slope = loss(table @ flat.reshape(-1, outputs))
        return value + shrinkage * flat @ flat, (table.T @ slope).ravel() + 2 * shrinkage * flat

    best = optimize.minimize(total, np.zeros(len(names) * outputs), jac=True, method="L-BFGS-B", tol=1e-7)
    return names, best.x.reshape(-1, outputs).astype(np.float16)


def fit_intent(rows, tokens):
    meant = np.array([[row.intent == intent for intent in INTENTS] for row in rows])
    is_open = np.array([[intent in CALLS_AT[row.stage] for intent in INTENTS] for row in rows])

    def loss(scores):
        logs = special.log_softmax(np.where(is_open, scores, -1e9), 1)
        return -logs[meant].sum(), np.exp(logs) - meant

    examples = (calls.intent_features(said, row.stage) for row, said in zip(rows, tokens, strict=True))
    return fitted(examples, INTENT_SHRINKAGE, len(INTENTS), loss)


def fit_roles(rows, tokens, common):
    moves = [(said, roles_in(row.call)) for row, said in zip(rows, tokens, strict=True) if row.intent == MOVE]
    meant = np.array([[*map(fills, [token] * len(ROLES), ROLES, values)] for said, values in moves for token in said])

    def loss(scores):
        return np.logaddexp(0, np.where(meant, -scores, scores)).sum(), special.expit(scores) - meant

    examples = (calls.role_features(said, at, common) for said, _ in moves for at in range(len(said)))
    return fitted(examples, ROLE_SHRINKAGE, len(ROLES), loss)


def word_counts(sentences):
    return Counter(re.findall("[a-z]+", " ".join(sentences).lower()))


def main():
    rows, rules = read_calls(CALLS), [said for _, said, _, _, label, *_ in columns(TALK) if label]
    english = {word for word, count in word_counts([*rules, *(row.said for row in rows)]).items() if count > 3}
    common = [word for word, _ in word_counts(row.said for row in rows if row.intent == MOVE).most_common(COMMON)]
    rows += [Row("veto", said, RULE) for said in Random(0).sample(rules, RULES)]
    # A remark on a rule often comes late, when the next turn has begun.
    late = [row for row in rows if row[::2] == ("reply", "accept") and not re.search("(?i)pass|stay|move", row.said)]
    rows += [Row("move", row.said, calls.TALK) for row in late]
    tokens = [calls.call_tokens(row.said, SETTING, english) for row in rows]
    intent, roles = fit_intent(rows, tokens), fit_roles(rows, tokens, set(common))
    about = {"english": sorted(english), "common": common, "intent": intent[0], "roles": roles[0]}
    np.savez_compressed(calls.WEIGHTS, about=json.dumps(about).encode(), intent=intent[1], roles=roles[1])


if __name__ == "__main__":
    main()
