"""The words whose meaning depends on the map or the game: stations, lines, zones, kinds of token, players."""

import colorsys
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import Kind, NameWord, Player, Text, Title, Zone
from mcref.chancery.language.words import (
    AFTER_A_LETTER,
    BREAK,
    COLOURS,
    COMPASS,
    IRREGULAR_QUALITIES,
    MARKING_VERBS,
    MODALS,
    NOT_QUALITIES,
    NUMBERS,
    OBJECTS,
    PLACE_WORDS,
    TITLE_CUES,
    TITLE_ENDS,
    TOKEN_NOUNS,
    Word,
    complaint_length,
    dictionary_forms,
    is_never_before_a_past_tense,
    number_in,
    roles_of,
)
from mcref.chancery.rules.board import kind_key
from mcref.chancery.rules.letters import letters_of, words_of
from mcref.chancery.rules.spelling import Spelt
from mcref.chancery.rules.stations import Lines, Named, OnBank
from mcref.chancery.rules.topics import topic_called, topics
from mcref.network import Network
from mcref.network.spelling import plain_words


class MapWords:
    def __init__(self, network: Network) -> None:
        names = [network.plain_name(station) for station in network.stations]
        self.name_words = {word for name in names for word in words_of(name)}
        self.all_letters = " ".join(map(letters_of, names))
        self.banks = {station.bank for station in network.stations.values() if station.bank}
        self.lines: dict[str, list[Lines]] = {}
        groups: dict[str, list[str]] = {}
        for line in network.lines.values():
            if line.group:
                groups.setdefault(line.group, []).append(line.name)
        for group, members in groups.items():
            for name in (group, f"{network.city} {group}"):
                self.lines[phrase_key(name)] = [Lines(tuple(members), group=group)]
        for line in network.lines.values():
            for other in line.other_names or ([colour_word(line.colour)] if line.colour and not line.group else []):
                self.lines.setdefault(phrase_key(other), []).append(Lines((line.name,)))
        self.lines |= {phrase_key(line): [Lines((line,))] for line in network.lines}


map_words = lru_cache(4)(MapWords)


@lru_cache(1 << 10)
def phrase_key(name: str) -> str:
    return " ".join(word for word in plain_words(name) if word != "and")


def colour_word(colour: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(value / 255 for value in bytes.fromhex(colour[1:])))
    if saturation < 0.15 or lightness < 0.08:
        return "black" if lightness < 0.2 else "grey"
    bands = {14: "red", 42: "brown" if lightness < 0.42 else "orange", 65: "yellow", 175: "green", 255: "blue"}
    bands |= {315: "purple", 345: "pink", 361: "red"}
    return next(word for top, word in bands.items() if hue * 360 < top)


def _is_no_quality(word: str) -> bool:
    """A letter may be missing from a long word, as in `visted`."""
    long = (each for each in NOT_QUALITIES if len(each) == len(word) + 1 > 6)
    return word in NOT_QUALITIES or any(word == each[:n] + each[n + 1 :] for each in long for n in range(1, len(word)))


_LONGEST_NAME = 12  # words


class Entry(NamedTuple):
    """The words from `start` up to `end` may be this symbol of the grammar, with this value."""

    symbol: str
    start: int
    end: int
    value: object = None
    cost: int = 0


class Lexicon:
    def __init__(self, sentence: str, words: list[Word], setting: Setting, vocabulary: Collection[str]) -> None:
        self.sentence = sentence
        self.words = words
        self.setting = setting
        self.network = setting.network
        self.map = map_words(setting.network)
        self.vocabulary = vocabulary
        self.players = {player.lower() for player in setting.players}
        self.kinds = {kind_key(kind): kind for kind in setting.kinds}

    def entries(self) -> list[Entry]:
        """A name within a longer one is a last resort: `Aldgate East` is seldom Aldgate and a direction."""
        found = list(self._entries())
        spans = [(entry.start, entry.end) for entry in found if entry.symbol == "STATION" and not entry.cost]

        def is_inside(entry: Entry) -> bool:
            return any(a <= entry.start and entry.end <= b and b - a > entry.end - entry.start for a, b in spans)

        return [e._replace(cost=e.cost + 2) if e.symbol == "STATION" and is_inside(e) else e for e in found]

    def _entries(self) -> Iterator[Entry]:
        for start, word in enumerate(self.words):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(self.words)) + 1):
                if self.is_phrase(start, end):
                    yield from (
                        Entry(symbol, start, end, value, cost) for symbol, value, cost in self._phrase(start, end)
                    )
            yield from (Entry(symbol, start, start + 1, value, cost) for symbol, value, cost in self._word(start, word))
            roles = roles_of(self.words, start, self.network.river.lower())
            yield from (Entry(symbol, start, start + 1) for symbol in roles)
            if length := complaint_length(self.words, start, self.players):
                yield Entry("YOU_DID", start, start + length)
            if is_never_before_a_past_tense(self.words, start):
                yield Entry("YOU_NEVER", start, start + 2, cost=-1)
            if word.text == "it":
                yield from (Entry("LINE_AGAIN", start, start + 1, lines) for lines in self._lines_before(start))

    def _lines_before(self, index: int) -> Iterator[Lines]:
        for start in (start for start in range(1, index) if self.words[start - 1].text == "the"):
            for end in range(start + 1, min(start + 4, index + 1)):
                yield from self.map.lines.get(phrase_key(self.written(start, end)), ())

    def written(self, start: int, end: int) -> str:
        return self.sentence[self.words[start].start : self.words[end - 1].end]

    def is_phrase(self, start: int, end: int) -> bool:
        """Whole words, with balanced brackets, that neither begin nor end with punctuation or `and`."""
        words, text = self.words, self.written(start, end)
        cut_short = start and words[start - 1].start == words[start].start and not words[start].text.isdecimal()
        edges = {words[start].text, words[end - 1].text}
        loose = edges & {BREAK, "and", "(", "or"} or words[start].text in (")", "'s")
        return not (cut_short or loose) and text.count("(") == text.count(")")

    def stations(self, start: int, end: int) -> list[str]:
        """The stations that a phrase names: by a whole name, or if capitalised, by its opening words."""
        words, text = self.words, self.written(start, end)
        if text in self.network.stations:
            return [text]
        if self._names_the_goal(start, end):
            return [str(self.setting.goal)]
        names = self.network.names
        if end - start > 1 and any(word.quoted for word in words[start:end]):
            return []
        if names.is_whole_name(text):
            found = names.candidates(text)
            commas = any(word.after_comma for word in words[start + 1 : end])
            return [] if commas and not any("," in name or name[-1].isdigit() for name in found) else found
        named_outright = text.endswith(")") or all(word.capital or word.text == "'s" for word in words[start:end])
        return self.partly_named(start, end) if named_outright else []

    def _names_the_goal(self, start: int, end: int) -> bool:
        """By its initials, or as `the Crescent`."""
        name, said = (self.setting.goal or "").split(), [word.text for word in self.words[max(end - 2, 0) : end]]
        if len(name) < 2 or end - start > 2 or self.words[start].quoted:
            return False
        initials, text = "".join(word[0] for word in name), self.written(start, end)
        is_initials = text == initials or (text == initials.lower() and not self.is_known(self.words[start]))
        return is_initials or said == ["the", name[-1].lower()]

    def partly_named(self, start: int, end: int) -> list[str]:
        word, text = self.words[start], self.written(start, end)
        is_plain_word = end - start == 1 and (self.is_known(word) or self.singular(word) in PLACE_WORDS)
        return [] if is_plain_word or "," in text else self.network.names.candidates(text)

    def _phrase(self, start: int, end: int) -> Iterator[tuple[str, object, int]]:
        words, text = self.words[start:end], self.written(start, end)
        key, said = phrase_key(text), " ".join(word.text for word in words)
        if len(found := self.stations(start, end)) == 1:
            is_sure = self.network.names.is_whole_name(text) or self._names_the_goal(start, end)
            yield "STATION", Named((found[0],)), 0 if is_sure else 1
        if any(word.after_comma for word in words[1:]) and text not in self.network.lines:
            return
        for lines in [Lines((text,))] if text in self.network.lines else self.map.lines.get(key, ()):
            if "'s" not in said or "'" in "".join(lines.names):
                yield "LINE_NAME", lines, 0
                if len(key) > 2 and key not in COLOURS:
                    yield "LINE_WORD", lines, 0
        if (number := number_in(said)) is not None and not words[0].quoted:
            yield "NUMBER", number, 0
        # In `when leaving zone 2, one travels`, the word is no zone.
        is_a_pronoun = said == "one" and words[0].after_comma
        for zone in () if is_a_pronoun else self.network.zones:
            if key == phrase_key(zone) or str(number) == zone or said == zone:
                yield "ZONE_NAME", Zone(zone), 0
        for symbol, name in (("RIVER_NAME", self.network.river), ("CITY_NAME", self.network.city)):
            if name and key == phrase_key(name):
                yield symbol, None, 0
        if (topic := topic_called(said)) and not words[0].quoted:
            yield "LIST" if topics()[topic].city else "TOPIC", topic, 0
        if said in self.map.banks:
            yield "BANK_NAME", OnBank(said), 0
        if kind_key(said) in self.kinds and end - start > 1:
            yield "KIND", Kind(self.kinds[kind_key(said)]), 0
        for player in self.setting.players:
            if text.casefold() == player.casefold():
                yield "PLAYER", Player(player), 3
        if self._is_title(start, end):
            yield "TITLE", Title(text), 0

    def _is_title(self, start: int, end: int) -> bool:
        words = self.words
        is_cued = start and words[start - 1].text in TITLE_CUES and words[start].text not in TITLE_CUES
        if not is_cued or end == len(words) or end - start > 7:
            return False
        closes = words[end].after_comma or words[end].text == BREAK or words[end - 1].text in TITLE_ENDS
        return closes and (any(word.capital for word in words[start : start + 2]) or words[end - 1].text in TITLE_ENDS)

    def _word(self, index: int, word: Word) -> Iterator[tuple[str, object, int]]:
        text, letters = word.text, letters_of(word.text)
        if not letters or text == "'s":
            return
        known, written = self.is_known(word), self.written(index, index + 1)
        marked = word.quoted or (word.capital and index > 0 and self.words[index - 1].text != BREAK)
        following = self.words[index + 1].text if index + 1 < len(self.words) else ""
        is_meant_whole = written.strip("\"'“‘").istitle() or (following == "in" and text in PLACE_WORDS)
        spelling = NameWord if is_meant_whole and letters in self.map.name_words else Text
        if text == "a" and not marked and following not in AFTER_A_LETTER:
            pass  # the article
        elif len(letters) == 1 and (word.quoted or len(text) == 1):
            yield "LETTER", Text(letters), 0 if marked or not known else 2
        elif re.fullmatch(r"\ws", text) and word.capital:
            yield "LETTER", Text(letters[0]), 1
        elif word.quoted or (written.isupper() and len(text) <= 3 and not known):
            yield "TEXT", spelling(" ".join(words_of(text))), 0
        elif letters in self.map.all_letters and (marked or not known or text in PLACE_WORDS | COMPASS):
            yield "TEXT", spelling(letters), 1
        if word.quoted or not any(other.quoted for other in self.words):
            yield "ANY_WORD", Text(" ".join(words_of(text))), 0
        singular = self.singular(word)
        is_a_list = (topic := topic_called(text)) and topics()[topic].city and not marked
        if not (is_a_list and singular != letters) and {singular, singular + "s"} & self.map.name_words:
            name_word = Spelt("any", (singular,), True)
            if singular in PLACE_WORDS or (singular != letters and (marked or (word.capital and not known))):
                yield "NAME_WORDS", name_word, 1
            if (singular in PLACE_WORDS and following not in TOKEN_NOUNS) or (marked and singular != "saint"):
                yield "NAME_WORD", name_word, 1
        yield from self._token_word(word, known)
        is_stranger = word.capital and not known and not text.endswith("s") and letters not in self.map.name_words
        if not self.setting.players and is_stranger and (following in MODALS or self.words[index - 1].text == "is"):
            yield "PLAYER", Player(written), 3

    def _token_word(self, word: Word, known: bool) -> Iterator[tuple[str, object, int]]:
        text, key = word.text, kind_key(word.text)
        familiar = self.kinds.get(key)
        if word.quoted:
            yield "NOVELTY", Kind(text), 0
            return
        is_participle = (text.endswith("ed") and len(text) > 4) or text in IRREGULAR_QUALITIES
        if is_participle and (familiar or not _is_no_quality(text)):
            if not text.startswith("un") or familiar:
                yield "QUALITY", Kind(familiar or text), 0
            elif text[2:] not in NOT_QUALITIES:
                yield "UNQUALITY", Kind(self.kinds.get(kind_key(text[2:]), text[2:])), 0
        elif familiar and not known and key not in map(kind_key, OBJECTS):
            yield "QUALITY", Kind(familiar), 1
        noun = next(iter(sorted(word.forms & OBJECTS)), "die" if text == "dice" else None)
        if not text.endswith(("ed", "ing")) and (familiar or noun):
            yield "KIND", Kind(familiar or noun or text), 0
        elif (
            not is_participle and text.isalpha() and (text[1:] or not text.isascii()) and (not known or text in COLOURS)
        ):
            yield "NOVELTY", Kind(text), 1
        verb = next(iter(sorted(word.forms & MARKING_VERBS)), None)
        if verb or (not known and (familiar or (familiar := self.kinds.get(kind_key(text.removesuffix("ing")))))):
            yield "KIND_VERB", Kind(self.kinds.get(kind_key(verb), verb) if verb else familiar or text), 0

    def is_known(self, word: Word) -> bool:
        forms = word.forms | dictionary_forms(re.sub(r"(\w)\1in$", r"\g<0>g", word.text))  # as `puttin`
        return any(form in self.vocabulary for form in forms) or word.text in NUMBERS

    def singular(self, word: Word) -> str:
        letters = letters_of(word.text)
        stems = (form for form in word.forms if form != letters and letters.endswith("s") and len(form) > 2)
        return next((s for s in sorted(stems) if s in self.map.name_words or s in PLACE_WORDS), letters)
