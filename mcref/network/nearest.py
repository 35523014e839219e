"""The stations that a mistyped name most resembles. These are only ever offered, never chosen."""

from __future__ import annotations

from functools import lru_cache

from rapidfuzz.distance import OSA, Indel

from mcref.network.model import Network
from mcref.network.spelling import holds, loose_words, name_words, plain_words

MOST_SUGGESTIONS = 5
WORTH_OFFERING = 0.62
PLAINLY_A_TYPO = 0.8


def nearest_stations(network: Network, typed: str, least: float = WORTH_OFFERING) -> list[str]:
    if len(typed) == 1 and typed.isascii():
        return []
    stems = [typed, *(stem for stem, _ in network.names.qualifiers.splits(typed))]
    forms = {tuple(words) for stem in (stems[0], stems[-1]) for words in (name_words(stem), plain_words(stem))}
    scores: dict[str, float] = {}
    for said in map(list, forms - {()}):
        for station, words, weight in _spellings(network):
            scores[station] = max(scores.get(station, 0), weight * _likeness(said, words))
    least = max(least, max(scores.values(), default=0) - 0.15)
    ranked = sorted((-score, name) for name, score in scores.items() if score >= least)
    return [name for _, name in ranked[:MOST_SUGGESTIONS]]


@lru_cache(4)
def _spellings(network: Network) -> list[tuple[str, list[str], float]]:
    return [
        (name, list(words), 1.0 if known_as == name else 0.97)
        for name, station in network.stations.items()
        for known_as in (name, *station.other_names)
        for words in {tuple(split(known_as)) for split in (name_words, plain_words, loose_words)} - {()}
    ]


def _likeness(said: list[str], words: list[str]) -> float:
    typed, name = "".join(said), "".join(words)
    score = (OSA.normalized_similarity(typed, name) + Indel.normalized_similarity(typed, name)) / 2
    if len(said) < len(words):
        for start in range(len(words) - len(said) + 1):
            part = "".join(words[start : start + len(said)])
            score = max(score, (0.82 if start else 0.9) * OSA.normalized_similarity(typed, part))
        if len(typed) > 1 and typed == "".join(word[0] for word in words):
            score = max(score, 0.88)
    elif len(said) > len(words) and holds(said, words):
        score = max(score, 0.66 + 0.2 * len(name) / len(typed))
    if len(said) > 1 and all(any(word.startswith(short) for word in words) for short in said):
        # The right words in another order.
        score = max(score, 0.66 + 0.2 * min(1, len(typed) / len(name)))
    elif said[0] == words[0] and len(said[0]) > 5:
        score = max(score, 0.64)
    if len(said) <= len(words) and len(typed) > 2 and all(map(str.startswith, words, said)):
        score = max(score, 0.78 + 0.15 * len(typed) / len(name))
    elif not typed.isascii() and typed in name:
        # Scripts without spaces have no words to compare.
        score = max(score, 0.66 + 0.2 * len(typed) / len(name))
    return float(score)
