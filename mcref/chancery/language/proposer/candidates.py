"""The rules that a sentence might mean, each with the evidence for it."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import exp, log

from mcref.chancery.language.finishing import is_absurd
from mcref.chancery.language.proposer.mentions import Token, respelt, sentence_tokens, with_move
from mcref.chancery.language.proposer.model import Model
from mcref.chancery.language.proposer.steps import NO_RULE, Step, rule_from, steps_of
from mcref.chancery.language.reader import read_outright
from mcref.chancery.language.setting import Setting
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.rules.acts import At
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.canonical import canonical, same_or_opposite
from mcref.chancery.rules.logic import All, AllOf, AnyOf, Either, If, Lacks, Not, all_hold
from mcref.chancery.rules.node import MAP_READS, Condition, Node, Scene, Test
from mcref.chancery.search.plainest import Move

_MOST_GUESSES = 60
_MOST_CLAUSES = 8
_LONGEST_RUN = 3  # of clauses read together
_UNLIKELY = -18.0  # stands for the log probability of what the model cannot make
_CLAUSE_END = re.compile(r"(?<!\bSt)[.!?;:…—]+(?:\s+|$)|\s[-–]\s|,\s+(?:and |but |so )?|\s(?:so|because|and so)\s")


@dataclass
class Candidate:
    rule: Condition | None  # None stands for talk that is no rule
    probability: float = 0.0  # by the model, over every way of putting it
    share_read: float = 0.0  # how much of the sentence the exact reader reads as this rule
    features: dict[str, float] = field(default_factory=dict)


class _Stations(Test):
    chosen: int


def meaning_of(rule: Condition | None, setting: Setting) -> Hashable:
    """The same for two rules that differ only in how they pick out the same stations of this map."""
    scene = Scene(atlas_of(setting.network), Board(), None)

    def settled(value: object) -> object:
        if isinstance(value, Not | If | All | Either) and (joined := _about_one_station(value)):
            value = joined
        if isinstance(value, Test) and value.reads <= MAP_READS:
            mask = value.mask(scene, True)
            return Lacks(_Stations(scene.atlas.everywhere & ~mask)) if mask & 1 else _Stations(mask)
        if isinstance(value, Node):
            return type(value)(*map(settled, value.values))
        return tuple(map(settled, value)) if isinstance(value, tuple) else value

    return canonical(settled(rule))


def _about_one_station(rule: Condition) -> At | None:
    """The rule as one test of the start or of the end, if the map alone settles it there."""
    match rule:
        case At():
            return rule if rule.test.reads <= MAP_READS else None
        case If():
            return _about_one_station(rule.as_either())
        case Not(condition=inner) if found := _about_one_station(inner):
            return At(found.role, Lacks(found.test))
        case All(parts=parts) | Either(parts=parts):
            each = [found for part in parts if (found := _about_one_station(part))]
            if len(each) == len(parts) and len({found.role for found in each}) == 1:
                return At(each[0].role, (AllOf if isinstance(rule, All) else AnyOf)(tuple(one.test for one in each)))
    return None


def candidates(sentence: str, setting: Setting, move: Move | None, model: Model) -> list[Candidate]:
    sentence = respelt(sentence, setting, model.english)
    said = sentence_tokens(sentence, setting)
    if not any(token.values for token in said):
        return [Candidate(None, features={"no rule": 1})]
    read = dict(sorted(_clause_readings(sentence, setting), key=lambda pair: pair[1]))
    tokens = with_move(said, move, setting) if move else said
    guesses = model.guesses(tokens, setting.goal, [steps_of(rule, setting) for rule in read])
    # Whether there is a rule at all is for the words alone to say: banter is as likely after a move as before it.
    guesses |= model.guesses(said, setting.goal, [[NO_RULE]], beam=0)
    likeliest = sorted(guesses.items(), key=lambda guess: (guess[0] != (NO_RULE,), -guess[1]))[:_MOST_GUESSES]
    merged: dict[Hashable, Candidate] = {None: Candidate(None)}
    for rule, log_probability in [*_built(likeliest, setting), *((rule, _UNLIKELY) for rule in read)]:
        candidate = merged.setdefault(meaning_of(rule, setting), Candidate(rule))
        candidate.probability += exp(log_probability)
        candidate.share_read = max(candidate.share_read, read.get(rule, 0) if rule else 0)
    for candidate in merged.values():
        candidate.features = _features(candidate, said, setting)
    return list(merged.values())


def _clause_readings(sentence: str, setting: Setting) -> Iterator[tuple[Condition, float]]:
    """What the exact reader makes of the clauses apart from the lore round them, and each one's share of the words."""
    cuts = [*(found.span() for found in _CLAUSE_END.finditer(sentence)), (len(sentence), len(sentence))]
    clauses = [(start, end) for (_, start), (end, _) in zip([(0, 0), *cuts], cuts, strict=False) if start < end]
    runs = {(0, len(sentence))} | {
        (start, end)
        for at, (start, _) in enumerate(clauses[:_MOST_CLAUSES])
        for _, end in clauses[at : at + _LONGEST_RUN]
    }
    texts = {text: run for run in sorted(runs) if (text := sentence[slice(*run)].rstrip(".!? "))}
    read = {run: rule for text, run in texts.items() if (rule := read_outright(text, setting))}
    yield from ((rule, (end - start) / len(sentence)) for (start, end), rule in read.items())
    for first, second in combinations(read, 2):
        if first[1] <= second[0] and read[first] != read[second]:
            yield all_hold([read[first], read[second]]), (first[1] - first[0] + second[1] - second[0]) / len(sentence)


def _built(
    guesses: Sequence[tuple[tuple[Step, ...], float]], setting: Setting
) -> Iterator[tuple[Condition | None, float]]:
    scene = Scene(atlas_of(setting.network), Board(), None)
    for steps, log_probability in guesses:
        try:
            rule = rule_from(steps, setting)
        except ValueError:
            continue
        if rule is None:
            yield rule, log_probability
        elif not (is_absurd(rule) or _says_it_twice(rule) or any(map(setting.network.missing, rule.reads & MAP_READS))):
            fixed = (test for test in rule.find(Test) if test.reads <= MAP_READS)
            if all(test.mask(scene, True) for test in fixed):
                yield rule, log_probability


def _says_it_twice(rule: Condition) -> bool:
    """Whether a list holds one thing twice, or a thing and its opposite."""
    pairs = (pair for each in (*rule.find(All), *rule.find(Either)) for pair in combinations(each.parts, 2))
    return any(same_or_opposite(*pair) for pair in pairs)


def _features(candidate: Candidate, said: Sequence[Token], setting: Setting) -> dict[str, float]:
    log_probability = log(candidate.probability + exp(_UNLIKELY))
    if candidate.rule is None:
        return {"no rule": 1, "log probability of no rule": log_probability, "chance of no rule": candidate.probability}
    steps = steps_of(candidate.rule, setting)
    used = {value for _, value in steps}
    features = {
        "log probability": log_probability,
        "steps": len(steps) / 4,
        "parts": len(candidate.rule.parts) - 1 if isinstance(candidate.rule, All) else 0,
        "is read": candidate.share_read > 0,
        "share read": candidate.share_read,
        "is read whole": candidate.share_read > 0.9,
        "repeats a part": len(parts := list(candidate.rule.find(Condition))) > len(set(parts)),
    }
    for slot in ("station", "line", "number", "topic"):
        mentions = (token.values for token in said if slot in token.values)
        features[f"unused {slot}s"] = sum(all(map(used.isdisjoint, values.values())) for values in mentions)
    unsaid = {value for slot, value in steps if slot in ("number", "text", "zone", "kind", "station", "line", "topic")}
    unsaid -= {value for token in said for values in token.values.values() for value in values}
    return features | {"unsaid values": min(len(unsaid), 3)}
