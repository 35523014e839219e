"""The candidates in order: by the fitted weights, and by whether they forbid the move that is being vetoed."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp
from typing import NamedTuple

from mcref.chancery.language.proposer.candidates import Candidate, candidates, meaning_of
from mcref.chancery.language.proposer.model import fitted_model
from mcref.chancery.language.reader import read_outright
from mcref.chancery.language.setting import Setting, Vetoed
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.readback import reading
from mcref.chancery.search.demands import fault_in
from mcref.chancery.search.generator import boards_by_die


class Offer(NamedTuple):
    reading: str
    chance: float


class Offers(NamedTuple):
    chance_of_no_rule: float
    best_first: Iterator[Offer]
    despite_the_move: Iterator[Offer]  # in the order that the words alone would give


def offers(sentence: str, setting: Setting, vetoed: Vetoed | None) -> Offers:
    model = fitted_model()
    found = candidates(sentence, setting, vetoed.move if vetoed else None, model)
    weighed = sorted(((exp(score(each, model.ranking)), each.rule) for each in found), key=lambda pair: -pair[0])
    rules = [(weight, rule) for weight, rule in weighed if rule]
    fitting = [(weight, rule) for weight, rule in rules if could_veto(rule, setting, vetoed)]
    no_rule = sum(weight for weight, rule in weighed if not rule) / sum(weight for weight, _ in weighed)
    return Offers(no_rule, _said_back(fitting or rules, setting), _said_back(rules, setting))


def score(candidate: Candidate, weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in candidate.features.items())


def could_veto(rule: Condition, setting: Setting, vetoed: Vetoed | None) -> bool:
    if vetoed is None or rule.reads & vetoed.unknown:
        return True
    scenes = (Scene(atlas_of(setting.network), board, None) for board in boards_by_die([rule], vetoed.board))
    return any(fault_in(rule, scene, *vetoed.move) is not None for scene in scenes)


def _said_back(rules: Sequence[tuple[float, Condition]], setting: Setting) -> Iterator[Offer]:
    """Only what the exact reader takes for the same rule, since those words are what the speaker will choose."""
    total, given = sum(weight for weight, _ in rules), set()
    for weight, rule in rules:
        heard = read_outright(reading(rule), setting)
        if heard and meaning_of(heard, setting) == meaning_of(rule, setting) and (said := reading(heard)) not in given:
            given.add(said)
            yield Offer(said, weight / total)
