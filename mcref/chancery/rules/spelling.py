"""Tests of a station by its name, and by what it has in common with another."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from string import ascii_lowercase
from typing import Literal

from mcref.chancery.rules.amounts import Amount, measure_of, unit_of
from mcref.chancery.rules.letters import doubled, is_vowel, is_word, letters_of, pattern_of, words_of
from mcref.chancery.rules.node import Scene, Test
from mcref.chancery.rules.stations import Relative, inner_noun
from mcref.network import Network
from mcref.prose import listed

Part = Literal["first", "last", "any", "second"]
_VERBS = {"first": "starts with", "last": "ends with", "any": "contains", "second": "has as its second letter"}


def _by_name(scene: Scene, fits: Callable[[str], object]) -> int:
    return scene.atlas.where(lambda station: fits(scene.atlas.network.plain_name(station)))


class Spelt(Test):
    """Has one of some letters or whole words in its `first`, `last` or `any` part, or as its `second` letter."""

    part: Part
    texts: tuple[str, ...]
    whole_words: bool = False

    def stations(self, scene: Scene, sure: bool) -> int:
        fits = self._has_words if self.whole_words else self._has_letters
        return _by_name(scene, lambda name: any(fits(name, text) for text in self.texts))

    def _has_letters(self, name: str, text: str) -> bool:
        letters, wanted = letters_of(name), letters_of(text)
        if self.part in ("any", "second"):
            return wanted in letters if self.part == "any" else letters[1:2] == wanted
        return letters.startswith(wanted) if self.part == "first" else letters.endswith(wanted)

    def _has_words(self, name: str, text: str) -> bool:
        words, wanted = words_of(name), words_of(text)
        starts = range(len(words) - len(wanted) + 1)
        starts = starts[:1] if self.part == "first" else starts[-1:] if self.part == "last" else starts
        return any(all(is_word(words, at, word) for at, word in enumerate(wanted, start)) for start in starts)

    def says(self) -> str:
        if len(self.texts) > 4 and "".join(self.texts) in ascii_lowercase and max(map(len, self.texts)) == 1:
            return f'{_VERBS[self.part]} a letter from "{self.texts[0]}" to "{self.texts[-1]}"'
        texts = listed((f'"{text}"' for text in self.texts), "or")
        return f"{_VERBS[self.part]} {'the word ' if self.whole_words else ''}{texts}"


TRAITS: dict[str, tuple[str, Callable[[str], object]]] = {
    "first-vowel": ("starts with a vowel", lambda name: pattern_of(name).startswith("v")),
    "first-consonant": ("starts with a consonant", lambda name: pattern_of(name).startswith("c")),
    "last-vowel": ("ends with a vowel", lambda name: pattern_of(name).endswith("v")),
    "last-consonant": ("ends with a consonant", lambda name: pattern_of(name).endswith("c")),
    "second-vowel": ("has as its second letter a vowel", lambda name: pattern_of(name)[1:2] == "v"),
    "second-consonant": ("has as its second letter a consonant", lambda name: pattern_of(name)[1:2] == "c"),
    "any-vowel": ("contains a vowel", lambda name: "v" in pattern_of(name)),
    "any-consonant": ("contains a consonant", lambda name: "c" in pattern_of(name)),
    "double-letter": ("has a double letter", doubled),
    "double-vowel": ("has a double vowel", lambda name: any(map(is_vowel, doubled(name)))),
    "double-consonant": ("has a double consonant", lambda name: not all(map(is_vowel, doubled(name)))),
    "repeated-letter": ("has a repeated letter", lambda name: len(set(letters_of(name))) < len(letters_of(name))),
    "bookends": ("starts and ends with the same letter", lambda name: letters_of(name)[:1] == letters_of(name)[-1:]),
    "alliterative": ("is alliterative", lambda name: words_of(name)[1:] and len({w[0] for w in words_of(name)}) == 1),
    "apostrophe": ("has an apostrophe", lambda name: "'" in name or "’" in name),
    "hyphen": ("has a hyphen", lambda name: "-" in name),
    "ampersand": ("has an ampersand", lambda name: "&" in name),
    "digit": ("has a digit", lambda name: any(map(str.isdigit, name))),
}


class Trait(Test):
    name: str

    def stations(self, scene: Scene, sure: bool) -> int:
        return _by_name(scene, TRAITS[self.name][1])

    def says(self) -> str:
        return TRAITS[self.name][0]


class Measured(Test):
    measure: str
    amount: Amount

    def stations(self, scene: Scene, sure: bool) -> int:
        atlas, span = scene.atlas, self.amount.span(scene)
        if span is None:
            return scene.unknown(sure)
        return atlas.remember(
            (self.measure, span), lambda: atlas.where(lambda s: span.holds(measure_of(atlas.network, self.measure, s)))
        )

    def says(self) -> str:
        return f"has {self.amount.says(unit_of(self.measure))}"


ASPECTS: dict[str, Callable[[Network, str], Iterable[object]]] = {
    "first": lambda network, name: letters_of(network.plain_name(name))[:1],
    "last": lambda network, name: letters_of(network.plain_name(name))[-1:],
    "any": lambda network, name: letters_of(network.plain_name(name)),
    "word": lambda network, name: words_of(network.plain_name(name)),
    "zone": lambda network, name: network.stations[name].zones,
    "line": lambda network, name: network.stations[name].lines,
    "bank": lambda network, name: [network.stations[name].bank],
}


class Shares(Test):
    """One of its aspects meets one of some other station's: its first letter is the other's last, say."""

    other: Test
    mine: str
    theirs: str

    def own_reads(self) -> set[str]:
        return {"zone": {"zones"}, "bank": {"river"}}.get(self.mine, set())

    def stations(self, scene: Scene, sure: bool) -> int:
        atlas, mask = scene.atlas, self.other.mask(scene._replace(spared=frozenset()), sure)

        def sharing() -> int:
            values = {value for name in atlas.members(mask) for value in ASPECTS[self.theirs](atlas.network, name)}
            return reduce(or_, (self._having(scene, value) for value in values), 0)

        return atlas.remember(("shares", self.mine, self.theirs, mask), sharing)

    def _having(self, scene: Scene, value: object) -> int:
        atlas, aspect = scene.atlas, ASPECTS[self.mine]
        key = ("having", self.mine, value)
        return atlas.remember(key, lambda: atlas.where(lambda name: value in aspect(atlas.network, name)))

    def says(self) -> str:
        if self.mine not in _VERBS:
            return f"shares a {self.mine} with {inner_noun(self.other)}"
        letter = "a letter" if self.theirs == "any" else f"the {self.theirs} letter"
        return f"{_VERBS[self.mine]} {letter} of {inner_noun(self.other)}"


class Alphabetical(Relative):
    later: bool
    by_initial: bool = False

    def fits(self, network: Network, other: str) -> Callable[[str], object]:
        def key(name: str) -> str:
            return letters_of(network.plain_name(name))[: 1 if self.by_initial else None]

        theirs = key(other)
        return lambda name: key(name) > theirs if self.later else key(name) < theirs

    def says(self) -> str:
        if self.by_initial:
            return f"starts with {'a later' if self.later else 'an earlier'} letter than {self.other.noun()}"
        return f"comes {'after' if self.later else 'before'} {self.other.noun()} in the alphabet"
