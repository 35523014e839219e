"""The model's input: a token for each word or name of a sentence, and then a few for the move that it vetoes."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from mcref.chancery.language.grammar import grammar
from mcref.chancery.language.lexicon import Lexicon, map_words, phrase_key
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.words import BREAK, OBJECTS, dictionary_forms, number_in, split_words
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.rules.acts import Count, Crossing
from mcref.chancery.rules.board import Board, kind_key
from mcref.chancery.rules.letters import letters_of
from mcref.chancery.rules.node import Scene
from mcref.chancery.rules.topics import topic_called
from mcref.chancery.search.demands import fault_in
from mcref.chancery.search.plainest import Move

_LONGEST_NAME = 6  # words
_MOST_NAMESAKES = 3
_MOST_OF_A_SORT = 6  # of the stations or lines taken from a move
_TEXT_SPEAK = {
    "u": "you", "ur": "your", "r": "are", "thru": "through", "wen": "when", "b4": "before", "w/o": "without",
    "n": "and", "≤": "at most", "<=": "at most", "≥": "at least", ">=": "at least", "<": "under",
    ">": "over",
}  # fmt: skip
_SHORTHAND = re.compile(
    r"(?<!letter )(?<![\w'’\"])(?:u|ur|r|n)(?= [a-z]{2})(?! (?:or|and|in|is|at|to)\b)"
    r"|\b(?:thru|wen|b4|w/o)\b|[<>]=|[≤≥<]|(?<![-=])>"
)


class Token(NamedTuple):
    features: tuple[str, ...]
    values: Mapping[str, Sequence[str]]  # for each sort of slot, what the token can fill it with


def respelt(sentence: str, setting: Setting, english: Collection[str]) -> str:
    """With text-speak written out, and any word that is not `english` put right if it is nearly a known one."""
    known = map_words(setting.network)
    names = sorted({word for key in known.lines for word in key.split()} | known.name_words)
    vocabulary = grammar().choices

    def mended(found: re.Match[str]) -> str:
        word = found[0].lower()
        if word in known.name_words or word in known.lines or dictionary_forms(word) & vocabulary.keys():
            return found[0]
        choices = list(known.lines) if word in english else names if found[0][0].isupper() else [*names, *vocabulary]
        leeway = (len(word) > 6 or word not in english) + (len(word) > 7 and word not in english)
        near = process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=leeway)
        if not near or near[0][0] != word[0] or word.startswith(near[0]):
            return found[0]
        return near[0].title() if found[0][0].isupper() else near[0]

    sentence = _SHORTHAND.sub(lambda found: f" {_TEXT_SPEAK[found[0]]} ", sentence)
    return " ".join(re.sub(r"(?<![\"\w])[A-Za-z]{5,}(?![\"\w])", mended, sentence).split())


def sentence_tokens(sentence: str, setting: Setting) -> list[Token]:
    lexicon = Lexicon(sentence, split_words(sentence), setting, grammar().choices)
    tokens, start = [], 0
    while start < len(lexicon.words):
        ends = range(min(start + _LONGEST_NAME, len(lexicon.words)), start + 1, -1)
        names = ((end, _named(lexicon, start, end)) for end in ends if _may_be_a_name(lexicon, start, end))
        end, values = next(((end, values) for end, values in names if values), (start + 1, {}))
        word = lexicon.words[start]
        features = ["<comma>"] * word.after_comma
        if values:
            features += [] if "station" in values else [phrase_key(lexicon.written(start, end))]
        elif word.text == BREAK:
            features += [BREAK, f"<{sentence[word.start : word.end].strip()[0]}>"]
        else:
            values = _named(lexicon, start, end) | _spelt(lexicon, start) | _topics(lexicon, start)
            features += _word_features(lexicon, start, values)
        features += [f"<{slot}>" for slot in ("station", "line", "number", "topic") if slot in values]
        features += ["<goal>"] * (setting.goal in values.get("station", ()))
        tokens.append(Token(tuple(features), values))
        start = end
    return tokens


def _may_be_a_name(lexicon: Lexicon, start: int, end: int) -> bool:
    """`The Victoria` would be taken for the station alone."""
    return lexicon.words[start].text != "the" and lexicon.is_phrase(start, end)


def _named(lexicon: Lexicon, start: int, end: int) -> dict[str, list[str]]:
    """The stations, lines, number and zone that some words could name."""
    network, text = lexicon.network, lexicon.written(start, end)
    if any(word.text == BREAK for word in lexicon.words[start:end]) and text not in network.stations:
        return {}
    stations = lexicon.stations(start, end)
    if end - start == 1 and not stations and len(text) > 5 and text.islower():
        stations = lexicon.partly_named(start, end)
    number = number_in(" ".join(word.text for word in lexicon.words[start:end]))
    lines = lexicon.map.lines.get(phrase_key(text), ()) if text[-1].isalnum() else ()
    found = {
        "station": stations if len(stations) <= _MOST_NAMESAKES else [],
        "line": [each.group or each.names[0] for each in lines],
        "number": [] if number is None else [str(number)],
        "zone": [zone for zone in network.zones if zone in (text, str(number))],
    }
    return {slot: values for slot, values in found.items() if values}


def _spelt(lexicon: Lexicon, index: int) -> dict[str, list[str]]:
    """A word as something to spell, and as a kind of token."""
    word = lexicon.words[index]
    if not (letters := letters_of(word.text)):
        return {}
    is_letters = len(letters) == 2 and word.capital and lexicon.written(index, index + 1).endswith("s")
    text = word.text if word.quoted else letters[0] if is_letters else lexicon.singular(word)
    kind = lexicon.kinds.get(kind_key(word.text)) or min(word.forms & OBJECTS, default=word.text.removesuffix("s"))
    return {"text": [text], "kind": [kind]}


def _topics(lexicon: Lexicon, index: int) -> dict[str, list[str]]:
    """Those whose name ends with this word."""
    starts = range(max(index - 3, 0), index + 1) if lexicon.words[index].text not in ("a", "an", "'s", BREAK) else ()
    called = (topic_called(" ".join(word.text for word in lexicon.words[start : index + 1])) for start in starts)
    found = list(dict.fromkeys(filter(None, called)))
    return {"topic": found} if found else {}


def _word_features(lexicon: Lexicon, index: int, values: Mapping[str, Sequence[str]]) -> Iterator[str]:
    word = lexicon.words[index]
    if "station" in values and "line" not in values and not lexicon.is_known(word):
        return
    yield word.text
    yield from ["<capital>"] * word.capital + ["<quoted>"] * word.quoted
    for text in values.get("text", ()):
        yield from ["<letter>"] * (len(text) == 1) + ["<name word>"] * (text in lexicon.map.name_words)
    if len(word.text) > 3:
        marked = f"^{word.text}$"
        yield from (f"#{marked[at : at + 4]}" for at in range(len(marked) - 3))


def with_move(tokens: Sequence[Token], move: Move, setting: Setting) -> list[Token]:
    """`It`, `there` and `that line` may point at any of the tokens added. What the sentence names is marked too."""
    network, route = setting.network, move.route
    changes = [a.station for a, b in pairwise(route[1:]) if a.by != b.by]
    passed = [hop.station for hop in route[1:-1]]
    facts = {
        ("rides", "line"): list(dict.fromkeys(hop.by for hop in route if hop.by in network.lines)),
        ("crosses", "line"): _lines_crossed(move, setting),
        ("starts", "station"): [route[0].station],
        ("changes", "station"): changes,
        ("passes", "station"): passed,
        ("ends", "station"): [route[-1].station],
        ("stops", "number"): [str(sum(hop.by in network.lines for hop in route))],
        ("places", "kind"): [move.token.kind] if move.token else [],
    }
    marked = []
    for features, values in tokens:
        roles = (role for (role, slot), held in facts.items() if set(held).intersection(values.get(slot, ())))
        marked.append(Token((*features, *(f"<{role}>" for role in roles)), values))
    river = any(network.crosses_river(a.station, b.station) for a, b in pairwise(route))
    marked.append(Token(("<move>", f"<{min(len(changes), 3)} changes>", *["<over the river>"] * river), {}))
    facts["passes", "station"] = [name for name in passed if network.stations[name].interchange][-3:]
    for (role, slot), held in facts.items():
        for value in held[:_MOST_OF_A_SORT]:
            named = [phrase_key(value)] if slot == "line" else ["<goal>"] * (value == setting.goal)
            marked.append(Token((f"<move {role}>", *named), {slot: [value]}))
    return marked


@lru_cache(1 << 11)
def _lines_crossed(move: Move, setting: Setting) -> list[str]:
    network = setting.network
    if network.missing("positions"):
        return []
    scene = Scene(atlas_of(network), Board(), None)
    return [line for line in network.lines if fault_in(Count(Crossing(line)), scene, move.route, None) is None]
