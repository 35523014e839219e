"""The words that one map adds to the language."""

from __future__ import annotations

import colorsys
from functools import lru_cache

from mcref.network import Network
from mcref.network.spelling import plain_words
from mcref.rulebook.lettering import letters_of, words_of
from mcref.rulebook.tree.choices import Lines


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
