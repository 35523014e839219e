"""From a name as typed to the one station meant, or to an error that says what it might have been."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from mcref import limits
from mcref.errors import AmbiguousStation, UnknownStation
from mcref.network.qualifiers import Qualifiers
from mcref.network.spelling import (
    has_possessive,
    holds,
    likeness,
    loose_key,
    loose_words,
    name_key,
    name_words,
    plain_words,
    without_second_s,
    words_key,
)
from mcref.network.stations import Line, Station
from mcref.prose import has_controls, listed, quoted, sampled

_REMEMBERED = 20_000
MOST_SUGGESTIONS = 5
WORTH_OFFERING, PLAINLY_A_TYPO = 0.62, 0.8


class NameIndex:
    def __init__(
        self,
        map_name: str,
        city: str,
        stations: Mapping[str, Station],
        lines: Mapping[str, Line],
        editions: Callable[[], Iterable[NameIndex]],
        bundled: bool,
    ) -> None:
        self.map_name, self.city, self.stations, self.bundled, self.editions = (
            map_name,
            city,
            stations,
            bundled,
            editions,
        )
        self.qualifiers = Qualifiers(stations, lines, city)
        self.words = {name: name_words(name) for name in stations}
        self.printed: dict[str, list[str]] = {}
        self.other: dict[str, list[str]] = {}
        self.clipped: dict[str, list[str]] = {}
        for name, station in stations.items():
            _add(self.printed, words_key(self.words[name]), name)
            if "&" in name or " and " in name:
                _add(self.other, name_key(re.sub(r"\s*(&|\band\b)\s*", "and", name)), name)
            if "'" in name or "’" in name:
                _add(self.clipped, name_key(without_second_s(name)), name)
            for other in (*station.other_names, *([station.plain_name(lines)] if "(" in name else [])):
                _add(self.other, name_key(other), name)
        lowered = Counter(name.lower() for name in stations)
        self.by_lower_case = {name.lower(): name for name in stations if lowered[name.lower()] == 1}
        # A batch repeats its names, and its typos, many times.
        self._exact = lru_cache(_REMEMBERED)(self._find_exact)
        self.candidates = lru_cache(_REMEMBERED)(self._candidates)
        self._unknown = lru_cache(_REMEMBERED)(self._explain_unknown)

    def resolve(self, typed: str) -> str:
        if printed := self.by_lower_case.get(typed.lower()):
            return printed
        found = self.candidates(typed)
        if len(found) == 1:
            return found[0]
        if found:
            choices = listed(found, "or") if len(found) <= 8 else sampled(found, 7)
            raise AmbiguousStation(f"{quoted(typed.strip())} could be {choices}. Say which.", typed, found)
        message, suggestions = self._unknown(typed)
        raise UnknownStation(message, typed, suggestions)

    def _candidates(self, typed: str) -> list[str]:
        """Every station that the words could rightly mean. A typo has none."""
        text = " ".join(typed.split())
        if text in self.stations:
            return [text]
        if len(text) > 2 * limits.NAME_CHARACTERS or has_controls(text):
            return []
        if self.bundled and not self._exact(text) and any(self._elsewhere(text, exactly=True)):
            # `Acton Central` is not some Acton on the Central line, even where the map lacks it.
            return []
        if any(self._contradictions(text)):
            return []
        return self.whole(text) or self._partial(text) or self._two_names(text)

    def _contradictions(self, text: str) -> Iterator[tuple[str, str, str]]:
        """A station, its name as typed, and a suffix that it does not fit, here or on a map that knows the suffix."""
        for stem, suffix in [] if self._exact(text) else self.qualifiers.splits(text):
            if found := self._exact(stem):
                for index in [self] if self.qualifiers.wanted(suffix) or not self.bundled else self.editions():
                    if index._exact(stem) and index.qualifiers.wanted(suffix) and not index.whole(text):
                        yield found[0], stem, suffix
                return

    def whole(self, text: str) -> list[str]:
        """The stations of which this is a whole name, perhaps with a line or a word such as `station` added."""
        if found := self._exact(text):
            same_letters = [name for name in found if name.casefold() == text.casefold()]
            return same_letters or found
        for stem, suffix in self.qualifiers.splits(text):
            if found := self._exact(stem):
                return self.qualifiers.choose(found, self._namesakes(stem), stem, suffix)
        return self._without_city(text)

    def knows(self, text: str) -> bool:
        """Whether the words plainly name a station, but on another edition or with a suffix that does not fit."""
        return any(self._elsewhere(text)) or any(self._contradictions(text))

    def is_whole_name(self, text: str) -> bool:
        """Whether this is some spelling of a whole name, with nothing added."""
        return bool(self._exact(text))

    def _find_exact(self, text: str) -> list[str]:
        key = name_key(text)
        found = self.printed.get(key) or self.other.get(key)
        found = found or ([] if has_possessive(text) else self.clipped.get(key))
        return found or self._loose.get(loose_key(text), [])

    @cached_property
    def _loose(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name, station in self.stations.items():
            for known_as in (name, *station.other_names):
                # In a bracket, N or E is more likely a line than a point of the compass.
                if "(" not in known_as:
                    _add(index, loose_key(known_as), name)
        return index

    def _namesakes(self, stem: str) -> list[str]:
        """Stations known as this stem and a bracket, as Shepherd's Bush Market once was."""
        key = name_key(stem)
        return [
            name
            for name, station in self.stations.items()
            if any("(" in n and name_key(n.partition("(")[0]) == key for n in (name, *station.other_names))
        ]

    def _without_city(self, text: str) -> list[str]:
        """`London Waterloo`, as the railway calls it."""
        city = self.city.casefold()
        if not city or not text.casefold().startswith(city + " ") or text.casefold().count(city) > 3:
            return []
        return [name for name in self.whole(text[len(city) + 1 :]) if self.stations[name].main_line]

    def _partial(self, text: str) -> list[str]:
        for stem, suffix in [(text, ""), *self.qualifiers.splits(text)]:
            part = name_words(stem)
            holders = [name for name, words in self.words.items() if part and holds(words, part)]
            if not holders:
                continue
            if self._exact(stem) or any(self._elsewhere(stem)):
                return []
            # `St James` opens St James Street, but St James's Park is said that way too.
            clipped = (name for names in self.clipped.values() for name in names if name not in holders)
            holders += [name for name in clipped if holds(name_words(without_second_s(name)), part)]
            if len(holders) > 1:
                return sorted(holders, key=lambda name: (self.words[name][: len(part)] != part, name))
            opens = self.words[holders[0]][: len(part)] == part
            return self.qualifiers.choose(holders, [], stem, suffix) if opens else []
        return []

    def _two_names(self, text: str) -> list[str]:
        """`Bank & Monument` is a choice of two, and `Tooting Bec (Trinity Road)` names one station twice."""
        stem, _, inside = text.partition("(")
        if both := [name for name in self._exact(stem) if name in self._exact(inside)]:
            return both
        parts = re.split(r"[&/]|\band\b|\bor\b", text, flags=re.IGNORECASE)
        found = [self._exact(part) for part in parts]
        return sorted({name for names in found for name in names}) if all(found) else []

    def _elsewhere(self, text: str, exactly: bool = False) -> Iterator[tuple[str, str]]:
        """The other bundled maps of this city that have the name, and what they call it."""
        for edition in self.editions():
            found = edition._exact(text) if exactly else edition.whole(text)
            yield from ((edition.map_name, name) for name in found[:1] if not self._exact(name))

    def nearest(self, typed: str, least: float = WORTH_OFFERING) -> list[str]:
        """The stations that a mistyped name most resembles. These are only ever offered, never chosen."""
        if len(typed) == 1 and typed.isascii():
            return []
        stems = [typed, *(stem for stem, _ in self.qualifiers.splits(typed))]
        forms = {tuple(words) for stem in (stems[0], stems[-1]) for words in (name_words(stem), plain_words(stem))}
        scores: dict[str, float] = {}
        for said in map(list, forms - {()}):
            for station, words, weight in self._spellings:
                scores[station] = max(scores.get(station, 0), weight * likeness(said, words))
        least = max(least, max(scores.values(), default=0) - 0.15)
        ranked = sorted((-score, name) for name, score in scores.items() if score >= least)
        return [name for _, name in ranked[:MOST_SUGGESTIONS]]

    @cached_property
    def _spellings(self) -> list[tuple[str, list[str], float]]:
        return [
            (name, list(words), 1.0 if known_as == name else 0.97)
            for name, station in self.stations.items()
            for known_as in (name, *station.other_names)
            for words in {tuple(split(known_as)) for split in (name_words, plain_words, loose_words)} - {()}
        ]

    def _explain_unknown(self, typed: str) -> tuple[str, list[str]]:
        text = " ".join(typed.split())[: limits.NAME_CHARACTERS]
        if not text:
            return "A station's name is missing.", []
        near = sorted(self.nearest(text), key=lambda name: not name_key(name).startswith(name_key(text)))
        for edition, name in self._elsewhere(text):
            return f"{name} is not on the map {self.map_name}. It is on {edition}: use --map {edition}.", near
        for station, stem, suffix in self._contradictions(text):
            serving, words = self.qualifiers.serving(suffix), name_words(stem)
            if station not in serving and len(suffix.strip("()[] .")) > 2:
                alike = [name for name in serving if self.qualifiers.wanted(suffix) and words[0] in self.words[name]]
                near = [*sorted(alike, key=lambda name: -likeness(words, self.words[name]))[:2], station]
                misfit = quoted(suffix.strip("()[] "))
                return f"{misfit} does not fit {station}. Did you mean {listed(near, 'or')}?", near
        cure = f"Did you mean {listed(near[:3], 'or')}?" if near else "Check the spelling, or the --map."
        return f"{quoted(text)} is not on the map {self.map_name}. {cure}", near


def _add(index: dict[str, list[str]], key: str, station: str) -> None:
    if key and station not in index.setdefault(key, []):
        index[key].append(station)
