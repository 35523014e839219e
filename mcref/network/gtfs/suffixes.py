"""Platform suffixes in no known language, found by comparing the labels of stops that stand side by side."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mcref.network.gtfs.labels import EDGE

# In kilometres.
OPPOSITE_PLATFORMS = 0.2
LETTERED_PLATFORMS = 0.1

_NO_NAME_ALONE = re.compile(
    r".?|\d+|st|saint|san|santa|the|la|le|rue|via|av|calle|north|south|east|west", re.IGNORECASE
)

Pairs = Sequence[tuple[float, int, int]]  # a distance and two labels, nearest first


class Label(NamedTuple):
    text: str
    codes: set[str]  # its platform's, and its lines'
    is_station: bool
    two_way: bool


def station_names(labels: Sequence[Label], beside: Pairs) -> list[str]:
    """Each label without its suffix. `beside` has no pair between which a train runs."""
    names = [label.text for label in labels]
    # `Tacubaya_7` beside `Tacubaya_9` loses its line. Alone, `Terminal 1` on line 1 keeps its number.
    uncoded = [_without_code(label.text, sorted(label.codes)) for label in labels]
    if sum(map(str.__ne__, names, uncoded)) > max(2, 0.8 * len(names)):
        names = list(uncoded)
    for _, a, b in beside:
        if uncoded[a] == uncoded[b] and labels[a].text != labels[b].text:
            names[a] = names[b] = uncoded[a]
    stems = _without_shared_word(_stems(labels, names, beside), names)
    # A platform with no partner, as at a terminus, sheds a suffix that the feed plainly uses for platforms.
    suffixes = Counter(names[index][len(stem) :] for index, stem in stems.items())
    usual = [suffix for suffix, count in suffixes.most_common() if suffix and count > max(1, len(names) / 8)]
    return [
        stems.get(index) or name.removesuffix(next(filter(name.endswith, usual), "")) or name
        for index, name in enumerate(names)
    ]


def _stems(labels: Sequence[Label], names: Sequence[str], beside: Pairs) -> dict[int, str]:
    """A platform's partner is the nearest one-way stop whose label differs only at the end, or not at all."""
    stems: dict[int, str] = {}
    for distance, a, b in sorted(beside, key=lambda pair: names[pair[1]] != names[pair[2]]):
        if labels[a].is_station or labels[b].is_station:
            continue
        stem = _common_stem(names[a], names[b])
        tails = [names[index][len(stem) :].strip(EDGE + ")]") for index in (a, b)]
        lettered = all(len(tail) <= 2 and tail.isascii() for tail in tails)
        opposite = not (labels[a].two_way or labels[b].two_way)
        within = OPPOSITE_PLATFORMS if opposite else LETTERED_PLATFORMS if lettered else -1
        if (
            distance <= within
            and stems.get(a, stem) == stems.get(b, stem) == stem
            and not _NO_NAME_ALONE.fullmatch(stem)
        ):
            stems[a] = stems[b] = stem
    return stems


def _without_shared_word(stems: dict[int, str], names: Sequence[str]) -> dict[int, str]:
    """A word that comes before nearly every suffix is the feed's word for a platform."""
    shortened = {stem for index, stem in stems.items() if stem != names[index]}
    last_words = Counter(stem.rpartition(" ")[2] for stem in shortened if " " in stem)
    for word, count in last_words.most_common(1):
        if count > max(2, 0.9 * len(shortened), len(names) / 8):
            return {index: stem.removesuffix(f" {word}").rstrip(EDGE) or stem for index, stem in stems.items()}
    return stems


def _without_code(name: str, codes: Iterable[str]) -> str:
    """`Tacubaya_7` or `Tacubaya L7`, where 7 is the stop's own line or platform."""
    for code in filter(None, codes):
        if found := re.fullmatch(rf"(.*\w)[ _-]+(?:L-?)?{re.escape(code)}", name):
            return found[1]
    return name


def _common_stem(a: str, b: str) -> str:
    """The opening words that two labels share."""
    if a == b:
        return a
    stem = a[: next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))]
    while stem and any(_splits_a_word(label, len(stem)) for label in (a, b)):
        stem = stem[:-1]
    if stem.count("(") > stem.count(")"):
        stem = stem.rpartition("(")[0]
    return stem.rstrip(EDGE)


def _splits_a_word(label: str, at: int) -> bool:
    before, after = label[at - 1], label[at : at + 1]
    unspaced = unicodedata.east_asian_width(before) == "W" and at > 1
    return not unspaced and ((before.isalpha() and after.isalpha()) or (before.isdigit() and after.isdigit()))
