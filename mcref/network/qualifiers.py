"""What people add after a station's name: `Underground Station`, `(H&C Line)`, `Bakerloo`."""

import re
from collections.abc import Iterator, Mapping

from mcref.network.spelling import name_words, plain_words
from mcref.network.stations import Line, Station

_FILLER = frozenset({
    "and", "br", "crossrail", "halt", "line", "lines", "lu", "lul", "mainline", "metro", "national", "nr",
    "overground", "platform", "platforms", "rail", "railway", "sta", "station", "stn", "stop", "subway",
    "train", "tube", "underground", "駅", "站", *plain_words("역"),
})  # fmt: skip
_TUBE = frozenset({"underground", "tube", "lu", "lul"})
_EMOTICON = re.compile(r"[:;=8][-'^]?[^\W_]\W*|[^\W_]-?[):]+\W*|[xX][DP]\W*")
_WORD_START = re.compile(r"(?<=[\s(\[/,.–-])[^\s/,.–-]|(?<=\S)[(\[]|[駅站역]$")


class Qualifiers:
    def __init__(self, stations: Mapping[str, Station], lines: Mapping[str, Line], city: str) -> None:
        self.stations = stations
        self.lines = lines
        self.filler = _FILLER.union(plain_words(city))
        self.line_words = {name: [word for word in plain_words(name) if word != "and"] for name in lines}

    def splits(self, text: str) -> Iterator[tuple[str, str]]:
        """Each way to cut the text into a stem and a suffix of qualifiers alone, longest stem first."""
        for found in reversed(list(_WORD_START.finditer(text))):
            stem, suffix = text[: found.start()], text[found.start() :]
            if _EMOTICON.fullmatch(suffix) and stem.count("(") == stem.count(")"):
                yield stem, ""
            elif not stem.rstrip().endswith(("(", "[")) and self.is_suffix(suffix):
                yield stem, suffix

    def is_suffix(self, text: str) -> bool:
        return self._lines_named(text) is not None

    def choose(self, found: list[str], namesakes: list[str], stem: str, suffix: str) -> list[str]:
        """Those of the stations that the suffix fits. One that fits none is never dropped."""
        said, part = plain_words(suffix), name_words(stem)
        if not (wanted := self.wanted(suffix)):
            return found
        if len(said) == 1 and len(said[0]) < 3 and self._goes_on(part, said[0]):
            # `Shepherd's Bush M` is as likely the Market as the Mildmay line.
            return []
        is_mode = all((word in self.filler or word.upper() in self.lines) and len(word) > 2 for word in said)
        marked = "(" in stem + suffix or "[" in stem + suffix or "line" in said or "lines" in said
        if len(found) == 1 and self._lines_named(suffix) and not (marked or is_mode or namesakes):
            # `Euston Victoria` may be two stations, and `Acton Central` another one.
            return []
        for choices in (found, namesakes):
            if served := [name for name in choices if self._serves(name, wanted)]:
                return served
        # People call any station a tube station.
        return [] if self._lines_named(suffix) or _TUBE.isdisjoint(said) else found

    def wanted(self, suffix: str) -> list[set[str]]:
        """For each line or family of lines in the suffix, the lines that it could be."""
        groups = {"underground" if word in _TUBE else word for word in plain_words(suffix)}
        family = {name for name, line in self.lines.items() if line.group and line.group.lower() in groups}
        return self._lines_named(suffix) or [family] * bool(family)

    def serving(self, suffix: str) -> list[str]:
        wanted = self.wanted(suffix)
        return [name for name in self.stations if self._serves(name, wanted)]

    def _goes_on(self, part: list[str], letters: str) -> bool:
        longer = (name_words(name.partition("(")[0]) for name in self.stations)
        return any(words[: len(part)] == part and "".join(words[len(part) :]).startswith(letters) for words in longer)

    def _serves(self, station: str, wanted: list[set[str]]) -> bool:
        return all(lines.intersection(self.stations[station].lines) for lines in wanted)

    def _lines_named(self, suffix: str) -> list[set[str]] | None:
        """For each line mentioned, the lines that it could be. None when a word is no qualifier."""
        words = [word for word in plain_words(suffix) if word != "and"]
        if words in (["line"], ["lines"]):
            # The Piccadilly line is not Piccadilly Circus.
            return None
        wanted: list[set[str]] = []
        while words:
            length, lines = self._longest_line(words)
            if lines and (length > 1 or words[0] not in self.filler):
                wanted.append(lines)
            elif words[0] not in self.filler:
                return None
            words = words[max(length, 1) :]
        return wanted

    def _longest_line(self, words: list[str]) -> tuple[int, set[str]]:
        for length in range(min(len(words), 4), 0, -1):
            said = words[:length]
            exact = {name for name, full in self.line_words.items() if full == said}
            if lines := exact or {name for name, full in self.line_words.items() if _shortens(said, full)}:
                return length, lines
        return 0, set()


def _shortens(said: list[str], full: list[str]) -> bool:
    """`Picc`, `H & C`, `HC`, and `4` for `Line 4`."""
    full = [word for word in full if word not in _FILLER] or full
    if len(full) > 1 and said == ["".join(word[0] for word in full)]:
        return True
    return len(said) <= len(full) and all(
        word == short or (word.startswith(short) and not short.isdigit())
        for short, word in zip(said, full, strict=False)
    )
