"""Reducing a name to what stays the same however people spell it."""

import re
import unicodedata
from collections.abc import Iterable

from mcref.prose import NUMBER_WORDS

_APOSTROPHES = "'’‘`´ʼ′"
_UNACCENTED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ヶ": "ケ", "ヵ": "カ"}
_FOLDING = str.maketrans({**dict.fromkeys(_APOSTROPHES), **dict.fromkeys(map(chr, range(0x300, 0x370))), **_UNACCENTED})
_ABBREVIATIONS = {
    "av": "avenue", "ave": "avenue", "bdwy": "broadway", "bdy": "broadway", "bway": "broadway",
    "blvd": "boulevard", "br": "bridge", "cir": "circus", "cnr": "corner", "cres": "crescent",
    "ct": "court", "crt": "court", "ctrl": "central", "gdn": "garden", "gdns": "gardens", "gn": "green",
    "grn": "green", "gt": "great", "hts": "heights", "intl": "international", "jct": "junction",
    "jcn": "junction", "jn": "junction", "jnc": "junction", "junc": "junction", "ln": "lane",
    "mkt": "market", "nth": "north", "pk": "park", "pkwy": "parkway", "qns": "queens", "rd": "road",
    "saint": "st", "sq": "square", "sth": "south", "stn": "station", "str": "st", "street": "st",
    "terminals": "terminal", "x": "cross", "bdway": "broadway", "circ": "circus", "cr": "crescent",
    "avenida": "avenue", "centre": "center", "ctr": "center", "dr": "drive", "ft": "fort", "hwy": "highway",
    "mt": "mount", "natl": "national", "pl": "place", "strasse": "st", "tpke": "turnpike", "univ": "university",
}  # fmt: skip
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LOOSE_WORDS = {
    "n": "north", "e": "east", "s": "south", "w": "west",
    **{word: str(number) for words in (NUMBER_WORDS[1:], _ORDINALS) for number, word in enumerate(words, 1)},
}  # fmt: skip
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
# These are shortened inside a run-together name too, so that `FinchleyRd` and `Highstreet` are found.
_CONTRACTIONS = {
    "street": "st", "saint": "st", "road": "rd", "square": "sq", "park": "pk", "cross": "x", "strasse": "str",
    "centre": "center", "terminals": "terminal",
}  # fmt: skip
_CONTRACTIBLE = re.compile("|".join(_CONTRACTIONS))


def folded(text: str) -> str:
    """Lower case, without apostrophes or Latin accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_FOLDING))
    return text.casefold().translate(_FOLDING)


def plain_words(text: str) -> list[str]:
    """The folded words of any script. Marks stay with their letters, since in many scripts they are vowels."""
    text = folded(text)
    if text.isascii():
        return re.findall("[a-z0-9]+", text)
    kept = "".join(c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in text)
    return kept.split()


def name_words(text: str) -> list[str]:
    """The words of a name with abbreviations made uniform. `and` is left out, as `&` is."""
    words: list[str] = []
    for word in plain_words(text):
        if word[-1].isdigit() and re.fullmatch("t[0-9]+", word):
            words += [word[1:]] if "terminal" in words else ["terminal", word[1:]]
        elif word[0].isdigit():
            words.append(re.sub("(?<=[0-9])(st|nd|rd|th)$", "", word))
        elif word != "and":
            words.append(_ABBREVIATIONS.get(word, word))
    return words


def words_key(words: list[str]) -> str:
    return _CONTRACTIBLE.sub(lambda found: _CONTRACTIONS[found[0]], "".join(words))


def name_key(text: str) -> str:
    return words_key(name_words(text))


def loose_words(text: str) -> list[str]:
    """Equal for `W Ham` and `West Ham`, `Fifth Av` and `5 Av`, `The Oval` and `Oval`, `Koeln` and `Köln`."""
    text = re.sub(f" [{_APOSTROPHES}]?n[{_APOSTROPHES}] | [{_APOSTROPHES}]n |&amp;", " & ", text.lower())
    return [_LOOSE_WORDS.get(word, word) for word in name_words(text.translate(_UMLAUTS)) if word != "the"]


def loose_key(text: str) -> str:
    return words_key(loose_words(text))


def has_possessive(text: str) -> bool:
    return re.search(f"[{_APOSTROPHES}]s", text, re.IGNORECASE) is not None


def without_second_s(text: str) -> str:
    """`St James's Park` as it is also said: `St James Park`."""
    return re.sub(f"s[{_APOSTROPHES}]s", "s", text)


def holds(words: list[str], part: list[str]) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(words)} "


def matching(choices: Iterable[str], typed: str) -> list[str]:
    """The choices that begin as typed, or failing those, the ones with a later word that does."""
    start = "".join(plain_words(typed))
    spelt = [(choice, plain_words(choice.replace("&", " and ")), plain_words(choice)) for choice in choices]
    opening = [choice for choice, *forms in spelt if any("".join(words).startswith(start) for words in forms)]
    return opening or [
        choice
        for choice, words, _ in spelt
        if any("".join(words[skipped:]).startswith(start) for skipped in range(1, len(words)))
    ]


def likeness(said: list[str], words: list[str]) -> float:
    """From 0 to 1: edit distance, raised for a part of the name, its initials, its words cut short, or a nickname."""
    from rapidfuzz.distance import OSA, Indel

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
    if (stems := _without_pet_endings(said)) and len(said) <= len(words):
        for stem in stems:
            if all(map(str.startswith, words, stem)):
                score = max(score, 0.75 + 0.01 * min(len(stem[0]), 4))
    return float(score)


def _without_pet_endings(said: list[str]) -> list[list[str]]:
    """A nickname is a name's first syllable and an ending: Oxo, Ricky, Vicky, Cally Road, Padders."""
    found = re.fullmatch(r"([^aeiou]*[aeiou]+[^aeiou]+?)(?:y|ie|ey|o|ers)", said[0])
    stems = [found[1], re.sub(r"(?<=c)k$|(?<=(.))\1$", "", found[1])] if found else []
    return [[stem, *said[1:]] for stem in stems]
