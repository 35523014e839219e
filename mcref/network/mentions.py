"""Finding stations' names in running text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mcref.network.names import NameIndex
from mcref.network.spelling import loose_words, name_words, words_key

_WORD = re.compile(r"[^\W_]+(?:['’`´][^\W_]+)*|&")
_WITHIN_A_NAME = re.compile(r" *-? *|(?:(?<=\b\w\w)|(?<=\b\w))\. ?|(?<=\d), ?| ?\(")
_BRACKET = re.compile(r" ?[(\[][^()\[\]]{1,40}[)\]]")
_MOST_WORDS, _MOST_ADDED = 9, 4


class Mention(NamedTuple):
    start: int
    end: int
    name: str  # as it was written, for `resolve`
    key: str  # the same for every spelling of the name
    is_whole: bool  # and not just a name's opening words


class MentionFinder:
    """Knows the names on the map's other editions too, so that Kilburn High Road is never taken for Kilburn."""

    def __init__(self, names: NameIndex) -> None:
        self.names = names
        self.whole: dict[str, str] = {}
        self.openings: set[str] = set()
        for index in (names, *(names.editions() if names.bundled else ())):
            for known in (index.printed, index.other, index.clipped):
                self.whole = {key: "|".join(stations) for key, stations in known.items()} | self.whole
            for name, station in index.stations.items():
                for known_as, split in product((name, *station.other_names), (name_words, loose_words)):
                    words = split(known_as)
                    self.whole.setdefault(words_key(words), name)
                    self.openings.update(words_key(words[:count]) for count in range(1, len(words)))

    def find(self, text: str) -> Iterator[Mention]:
        """From left to right. The longest name wins."""
        words, first = list(_WORD.finditer(text)), 0
        while first < len(words):
            mention = self._starting_at(text, words[first : first + _MOST_WORDS])
            if mention:
                yield mention
            first += 1
            while mention and first < len(words) and words[first].start() < mention.end:
                first += 1

    def _starting_at(self, text: str, words: list[re.Match[str]]) -> Mention | None:
        found, said, start = None, list[str](), words[0].start()
        for before, word in zip([None, *words], words, strict=False):
            if before and not _WITHIN_A_NAME.fullmatch(text, before.end(), word.start()):
                break
            said += (added := _words_of(word[0]))
            key = words_key(said)
            if key not in self.whole and key not in self.openings:
                break
            if added and (key in self.whole or not (found and found.is_whole)):
                end = word.end() + (text.count("(", start, word.end()) and text.startswith(")", word.end()))
                found = Mention(start, end, text[start:end], self.whole.get(key, key), key in self.whole)
        return found and self._with_suffix(text, found)

    def _with_suffix(self, text: str, found: Mention) -> Mention:
        """`Tower Hill DLR` and `Kilburn (Overground)` are one mention each, so the suffix is not lost."""
        qualifiers, bracket = self.names.qualifiers, _BRACKET.match(text, found.end)
        plain = re.match(rf"(?: [\w&]+){{1,{_MOST_ADDED}}}", text[found.end :])
        ends = [found.end + word.end() for word in _WORD.finditer(plain[0] if plain else "")][::-1]
        for end in [bracket.end()] if bracket else ends:
            suffix = text[found.end : end]
            is_marked = bracket or "|" in found.key or re.search(r"(?i)\b(dlr|\w+ground|line|station|tube)$", suffix)
            if is_marked and name_words(suffix.split()[-1]) and qualifiers.is_suffix(suffix):
                return found._replace(end=end, name=text[found.start : end])
        return found


@lru_cache(20_000)
def _words_of(word: str) -> list[str]:
    return name_words(word)


@lru_cache(4)
def finder_for(names: NameIndex) -> MentionFinder:
    return MentionFinder(names)
