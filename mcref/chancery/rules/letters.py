"""Names as rules read them: letters only, in any script, without case or Latin accents."""

import re
import unicodedata
from functools import lru_cache

from mcref.network.spelling import plain_words

VOWELS = "aeiou"
_ANY_VOWEL = frozenset(VOWELS + "аеиоуыэюяіїє" + "αεηιουω")


@lru_cache(1 << 14)
def words_of(name: str) -> tuple[str, ...]:
    """Hyphens part words. `&` and numbers are not words, having no letters."""
    composed = (unicodedata.normalize("NFC", word) for word in plain_words(name))
    return tuple(kept for word in composed if (kept := "".join(c for c in word if not c.isdigit())))


def letters_of(name: str) -> str:
    return "".join(words_of(name))


def is_vowel(letter: str) -> bool:
    return letter in _ANY_VOWEL


def pattern_of(name: str) -> str:
    """`v` for each vowel and `c` for each other letter."""
    return "".join("v" if letter in _ANY_VOWEL else "c" for letter in letters_of(name))


def longest_run(name: str, kind: str) -> int:
    return max(map(len, re.findall(f"{kind}+", pattern_of(name))), default=0)


def doubled(name: str) -> list[str]:
    return re.findall(r"(.)\1", letters_of(name))


def is_word(words: tuple[str, ...], index: int, wanted: str) -> bool:
    """A word counts with an `s` on the end, as in King's Cross, and a `St` that leads to a name is a saint."""
    word = words[index]
    return word in (wanted, wanted + "s") or (wanted == "saint" and word == "st" and index < len(words) - 1)
