"""The fitted model: an LSTM encoder and decoder with attention, and a pointer that copies what the sentence mentions.

It gives the probability of a sequence of `steps`, given the tokens of `mentions`. The networks of the ensemble are
averaged step by step. training/fit.py has the same network in PyTorch, and checks that the two agree.
"""

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from mcref.chancery.language.proposer.mentions import Token
from mcref.chancery.language.proposer.steps import END, GOAL, RULE, UP_TO, Step, holes_after
from mcref.chancery.rules.board import kind_key

Array = NDArray[np.floating[Any]]
WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.npz")
BEAM = 24
MOST_STEPS = 40
_HOPELESS, _FAR_BEHIND = -16.0, 5.0  # in log probability


class Vocabulary:
    """The features that have a vector, the steps that need no mention, and the holes."""

    def __init__(self, features: Sequence[str], steps: Sequence[Sequence[str]], holes: Sequence[str]) -> None:
        self.features = {feature: index for index, feature in enumerate(features)}
        self.steps: list[Step] = [(hole, value) for hole, value in steps]
        self.holes = {hole: index for index, hole in enumerate(holes)}
        self.index = {step: index for index, step in enumerate(self.steps)}

    def bag(self, features: Sequence[str]) -> list[tuple[int, float]]:
        """The vectors that add up to a token's, each with its share. A word's letter groups together count as one."""
        known = [feature for feature in features if feature in self.features]
        groups = sum(feature.startswith("#") for feature in known)
        return [(self.features[feature], 1 / groups if feature.startswith("#") else 1.0) for feature in known]

    def choices(self, hole: str, tokens: Sequence[Token], goal: str | None) -> dict[str, list[int]]:
        """What may fill a hole, each with the outputs that give it: one for each step, then each token."""
        slot, found = hole.rstrip("+"), defaultdict(list)
        for index, (filled, value) in enumerate(self.steps):
            if filled == slot and (value not in (END, UP_TO) or hole.endswith("+")) and (value != GOAL or goal):
                found[goal if value == GOAL and goal else value].append(index)
        for index, token in enumerate(tokens, len(self.steps)):
            for value in token.values.get(slot, ()):
                found[value].append(index)
        return found


def outputs_for(step: Step, choices: Mapping[str, list[int]]) -> list[int]:
    if step[0] == "kind":
        return [output for kind in choices if kind_key(kind) == kind_key(step[1]) for output in choices[kind]]
    return choices.get(step[1], [])


class _Guess(NamedTuple):
    log_probability: float
    steps: tuple[Step, ...]
    holes: tuple[str, ...]
    outputs: list[int]  # that gave the last step
    row: int  # of the decoders' memory


class Model:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        about = json.loads(str(stored["about"]))
        self.vocabulary = Vocabulary(about["features"], about["steps"], about["holes"])
        self.english: frozenset[str] = frozenset(about["english"])
        self.ranking: dict[str, float] = about["ranking"]
        self.networks = [
            {name.partition("/")[2]: stored[name].astype(np.float32) for name in stored if name.startswith(f"{n}/")}
            for n in range(about["networks"])
        ]

    def guesses(
        self, tokens: Sequence[Token], goal: str | None, given: Sequence[Sequence[Step]] = (), beam: int = BEAM
    ) -> dict[tuple[Step, ...], float]:
        """The likeliest sequences by beam search, and those `given` that it can make, with their log probabilities."""
        # The matrices are small, and on a busy machine threads that wait for each other take several times as long.
        with threadpool_limits(1, "blas"):
            return self._beam_search(tokens, goal, given, beam)

    def _beam_search(
        self, tokens: Sequence[Token], goal: str | None, given: Sequence[Sequence[Step]], beam: int
    ) -> dict[tuple[Step, ...], float]:
        decoders = [_Decoder(weights, self.vocabulary, tokens) for weights in self.networks]
        choices = cache(lambda hole: self.vocabulary.choices(hole, tokens, goal))
        live, finished = [_Guess(0, (), (RULE,), [], 0)], dict[tuple[Step, ...], float]()
        for length in range(MOST_STEPS):
            allowed = [choices(guess.holes[0]) for guess in live]
            chances = np.mean([decoder.step(live, allowed) for decoder in decoders], axis=0).tolist()
            longer, kept = list[_Guess](), list[_Guess]()
            # A guess that is far behind three finished ones will never be offered.
            least = max([_HOPELESS, *(score - _FAR_BEHIND for score in sorted(finished.values())[-3:-2])])
            for row, guess in enumerate(live):
                hole = guess.holes[0].rstrip("+")
                wanted = [steps[length] for steps in given if tuple(steps[:length]) == guess.steps]
                for value, outputs in allowed[row].items():
                    score = guess.log_probability + log(sum(chances[row][output] for output in outputs) + 1e-30)
                    is_wanted = (hole, value) in wanted
                    if (is_wanted or score > least) and not _repeats(guess, value):
                        step = hole, value
                        made = _Guess(score, (*guess.steps, step), holes_after(guess.holes, step), outputs, row)
                        (kept if is_wanted else longer).append(made)
            best = [*kept, *sorted(longer, key=lambda guess: -guess.log_probability)[:beam]]
            finished |= {guess.steps: guess.log_probability for guess in best if not guess.holes}
            if not (live := [guess for guess in best if guess.holes]):
                break
        return finished


def _repeats(guess: _Guess, value: str) -> bool:
    """Whether the list that is being filled has the value already."""
    for hole, earlier in reversed(guess.steps if guess.holes[0].endswith("+") else ()):
        if hole[0].isupper() or earlier == value:
            return earlier == value
    return False


@cache
def fitted_model() -> Model:
    with np.load(WEIGHTS) as stored:
        return Model(stored)


class _Decoder:
    """One network, with the sentence read."""

    def __init__(self, weights: Mapping[str, Array], vocabulary: Vocabulary, tokens: Sequence[Token]) -> None:
        self.weights, self.vocabulary = weights, vocabulary
        vectors = weights["features.weight"]
        states = np.zeros((len(tokens), vectors.shape[1]), np.float32)
        for state, token in zip(states, tokens, strict=True):
            for index, share in vocabulary.bag(token.features):
                state += share * vectors[index]
        for layer in range(2):
            forwards, backwards = self._read(f"onward.{layer}", states), self._read(f"back.{layer}", states[::-1])
            states = np.hstack([forwards, backwards[::-1]])
        self.states = states
        # What each output feeds to the next step.
        self.fed = np.vstack([weights["steps.weight"], self._linear("copied", states)])
        self.memory = [np.zeros((1, states.shape[1]), np.float32)] * 4

    def _linear(self, name: str, inputs: Array) -> Array:
        return inputs @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _cell(self, name: str, inputs: Array, hidden: Array, cell: Array) -> tuple[Array, Array]:
        given, kept, *biases = (
            self.weights[f"{name}.{part}_l0"] for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        admit, forget, new, emit = np.split(inputs @ given.T + hidden @ kept.T + sum(biases), 4, axis=-1)
        cell = _sigmoid(forget) * cell + _sigmoid(admit) * np.tanh(new)
        return _sigmoid(emit) * np.tanh(cell), cell

    def _read(self, name: str, inputs: Array) -> Array:
        hidden = cell = np.zeros(self.weights[f"{name}.weight_hh_l0"].shape[1], np.float32)
        states = []
        for vector in inputs:
            hidden, cell = self._cell(name, vector, hidden, cell)
            states.append(hidden)
        return np.array(states)

    def _attend(self, name: str, query: Array) -> Array:
        """Two heads, each over its own half of the query."""
        heads = np.split(self._linear(name, query), 2, axis=-1)
        return np.hstack([_softmax(head @ self.states.T) @ self.states for head in heads])

    def step(self, guesses: Sequence[_Guess], allowed: Sequence[Mapping[str, list[int]]]) -> Array:
        """For each guess, the probability of each output."""
        inputs = self.weights["holes.weight"][[self.vocabulary.holes[guess.holes[0]] for guess in guesses]]
        mask = np.full((len(guesses), len(self.fed)), -1e9, np.float32)
        for row, guess in enumerate(guesses):
            inputs[row] += self.fed[guess.outputs].mean(axis=0) if guess.outputs else 0
            mask[row, [output for outputs in allowed[row].values() for output in outputs]] = 0
        memory = [part[[guess.row for guess in guesses]] for part in self.memory]
        first = self._cell("first", inputs, *memory[:2])
        seen = np.tanh(self._linear("mix", np.hstack([first[0], self._attend("look", first[0])])))
        second = self._cell("second", seen, *memory[2:])
        self.memory = [*first, *second]
        final = np.tanh(self._linear("join", np.hstack([second[0], seen, self._attend("relook", second[0])])))
        scores = np.hstack([self._linear("choose", final), self._linear("point", final) @ self.states.T])
        return _softmax(scores + mask)


def _sigmoid(values: Array) -> Array:
    squashed: Array = 0.5 + 0.5 * np.tanh(0.5 * values)
    return squashed


def _softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = raised / raised.sum(axis=-1, keepdims=True)
    return shares
