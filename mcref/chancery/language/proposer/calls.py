"""Guessing at talk that states no rule: which call it makes, and for a move, what part each word plays.

Both are linear models, which training/calls.py fits.
"""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, product
from math import prod
from typing import Any, NamedTuple, TypeVar

import numpy as np

from mcref.chancery.language.proposer.mentions import Token, respelt, sentence_tokens
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.words import BREAK

WEIGHTS = os.path.join(os.path.dirname(__file__), "calls.npz")
MOVE, RULE, TALK = "move", "rule", "talk"
CALLS_AT = {
    "pawn": (MOVE, TALK),
    "move": (MOVE, "pass", "undo", TALK),
    "veto": (RULE, "accept", "accept all", "veto", "undo", TALK),
    "reply": ("accept", "accept all", "overrule", "challenge", "undo", TALK),
    "vote": ("vote yes", "vote no", TALK),
}
INTENTS = sorted({call for calls in CALLS_AT.values() for call in calls})
ROLES = ("destination", "via", "line", "kind", "place", "facing")
_REACH = 6  # words on each side that count towards a word's role
_MOST_WAYS = 3  # of filling any one role

Value = TypeVar("Value")
Chances = list[tuple[Value, float]]


class Linear:
    def __init__(self, features: Sequence[str], weights: Any) -> None:
        self.rows, self.weights = {feature: row for row, feature in enumerate(features)}, weights.astype("f")

    def scores(self, features: Iterable[str]) -> Any:
        return self.weights[[self.rows[feature] for feature in set(features) if feature in self.rows]].sum(0)


class CallModel(NamedTuple):
    english: frozenset[str]  # words that need no mending
    common: frozenset[str]  # those that give a phrase its shape
    intent: Linear
    roles: Linear


@cache
def fitted_model() -> CallModel:
    with np.load(WEIGHTS) as stored:
        about = json.loads(stored["about"].item())
        intent, roles = (Linear(about[name], stored[name]) for name in ("intent", "roles"))
        return CallModel(frozenset(about["english"]), frozenset(about["common"]), intent, roles)


def call_tokens(text: str, setting: Setting, english: Collection[str]) -> list[Token]:
    """Spelling is mended only if that brings out a station, since a token may have any name."""
    readings = (sentence_tokens(each, setting) for each in dict.fromkeys([text, respelt(text, setting, english)]))
    return max(readings, key=lambda tokens: len([token for token in tokens if "station" in token.values]))


def word_of(token: Token) -> str:
    """All stations are one word, and all lines another, so that what is learnt holds on any map."""
    named = [f"<{slot}>" for slot in ("station", "line") if slot in token.values]
    return "".join(named) or next((feature for feature in token.features if feature[:1] not in "<#"), "")


def intent_features(tokens: Sequence[Token], stage: str) -> Iterator[str]:
    words = ["^", *map(word_of, tokens), "$"]
    yield from (feature for token in tokens for feature in token.features if feature[:1] == "#")
    yield from (f"{where}{word}" for word in words for where in ("", f"{stage}: "))
    yield from map(" ".join, pairwise(words))
    yield from (f"{first} _ {third}" for first, third in zip(words, words[2:], strict=False))
    yield f"{stage}: {len(tokens).bit_length()} long"


def role_features(tokens: Sequence[Token], at: int, common: Collection[str]) -> Iterator[str]:
    words = [word_of(token) for token in tokens]
    before, after = [*words[:at][::-1], *"^^^"], [*words[at + 1 :], *"$$$"]
    sort = words[at] if words[at].startswith("<") else "word"
    stations = [min(2, sum("<station>" in word for word in side)) for side in (before, after)]
    seen = [*tokens[at].features[: 1 if sort != "word" else None], f"stations {stations}", "any"]
    seen += ["goal"] * ("<goal>" in tokens[at].features)
    seen += ["comma next"] * any("<comma>" in token.features for token in tokens[at + 1 : at + 2])
    for side, near in (("<", before), (">", after)):
        seen += [f"{side}{n} {near[n]}" for n in range(3)] + [f"{side} {' '.join(near[:n])}" for n in (2, 3)]
        clause = near[: near.index(BREAK) if BREAK in near else None]
        seen += [f"{side}near {word}" for word in clause[:_REACH]] + [f"{side}far {word}" for word in near]
    shapes = [word if word in common or not word.isalpha() else "_" for word in (*"^^^", *words, *"$$$")]
    spans = ((start, end) for start in range(4) for end in range(4, 8) if end - start < 6)
    seen += [f"shape {start} {' '.join(shapes[at + start : at + end])}" for start, end in spans]
    return (f"{sort} {feature}" for feature in seen)


def fillers(token: Token, role: str) -> Sequence[str]:
    """What the token would stand for in that role."""
    if role == "kind":
        return () if token.values.keys() & {"station", "line"} else token.values.get("kind", ())
    if role == "facing":
        return token.values.get("station") or token.values.get("number") or token.values.get("text", ())
    return token.values.get("line" if role == "line" else "station", ())


class Guess(NamedTuple):
    call: str  # in the referee's own words, or `RULE` or `TALK`
    chance: float


def guesses(text: str, stage: str, setting: Setting, here: str = "") -> list[Guess]:
    """The likeliest first. `here` is where the mover stands."""
    model = fitted_model()
    tokens = call_tokens(text, setting, model.english)
    scores = model.intent.scores(intent_features(tokens, stage))[[INTENTS.index(call) for call in CALLS_AT[stage]]]
    odds = np.exp(scores - scores.max())
    chances = dict(zip(CALLS_AT[stage], (odds / odds.sum()).tolist(), strict=True))
    if chance := chances.pop(MOVE, 0):
        each = (model.roles.scores(role_features(tokens, at, model.common)) for at in range(len(tokens)))
        roles = [1 / (1 + np.exp(-scores)) for scores in each]
        for call, share in _moves(tokens, roles, setting, here):
            chances[call] = chances.get(call, 0) + chance * share
    return sorted((Guess(*each) for each in chances.items()), key=lambda guess: -guess.chance)


def _moves(tokens: Sequence[Token], roles: Sequence[Any], setting: Setting, here: str) -> Chances[str]:
    """The roles are taken to be independent. A pawn that is not yet down has a destination and nothing else."""
    found: dict[str, dict[str, float]] = {role: {} for role in ROLES}
    for token, chances in zip(tokens, roles, strict=True):
        for role, chance in zip(ROLES, chances.tolist(), strict=True):
            for value in fillers(token, role) if here or role == "destination" else ():
                if value != here or role in ("place", "facing", "line"):
                    found[role][value] = max(chance, found[role].get(value, 0))
    kinds, facings = (_with_compounds(tokens, role, found[role]) for role in ("kind", "facing"))
    ways = [_one_of(found["destination"], False), _some_of(found["via"]), _some_of(found["line"]), _one_of(kinds)]
    ways += [_one_of(found["place"]), _one_of(facings)]
    each_way = (zip(*choice, strict=True) for choice in product(*ways))
    return [(_move_call(setting, *values), prod(chances)) for values, chances in each_way]


def _with_compounds(tokens: Sequence[Token], role: str, chances: Mapping[str, float]) -> dict[str, float]:
    """Two likely words side by side are one, as in `rubber duck` and `north east`."""
    joined = dict(chances)
    for first, last in pairwise(next(iter(fillers(token, role)), "") for token in tokens):
        if first != last and min(joined.get(first, 0), joined.get(last, 0)) > 0.3:
            joined[f"{first} {last}"] = max(joined.pop(first), joined.pop(last))
    return joined


def _one_of(chances: Mapping[str, float], or_none: bool = True) -> Chances[Any]:
    odds = [(value, chance / (1.001 - chance)) for value, chance in chances.items()] + [("", 1.0)] * or_none
    total = sum(each for _, each in odds)
    return [(value, each / total) for value, each in sorted(odds, key=lambda pair: -pair[1])[:_MOST_WAYS]]


def _some_of(chances: Mapping[str, float]) -> Chances[Any]:
    """The values above each threshold, in the order in which they were said."""
    chosen = [[value for value in chances if chances[value] >= least] for least in {*chances.values(), 2}]
    ways = [(some, prod(it if value in some else 1 - it for value, it in chances.items())) for some in chosen]
    return sorted(ways, key=lambda pair: -pair[1])[:_MOST_WAYS]


def _move_call(
    setting: Setting, destination: str, via: Sequence[str], lines: Sequence[str], kind: str, place: str, facing: str
) -> str:
    call, network = destination, setting.network
    if via := [station for station in via if station != destination]:
        call += f" via {', '.join(via)}"
    if labels := [network.lines[line].label for line in lines if line in network.lines]:
        call += f" by the {' and the '.join(labels)}"
    if kind:
        call += f", place {kind} on {place or destination}" + f" facing {facing}" * bool(facing)
    return call
