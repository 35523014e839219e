"""What people add after a station's name: `Underground Station`, `(H&C Line)`, `Bakerloo`."""

import re
from collections.abc import Iterator, Mapping

from mcref.network.spelling import holds, name_words, plain_words
from mcref.network.stations import Line, Station

_FILLER = frozenset({
    "and", "br", "crossrail", "halt", "line", "lines", "lu", "lul", "mainline", "metro", "national", "nr",
    "overground", "platform", "platforms", "rail", "railway", "sta", "station", "stn", "stop", "subway",
    "train", "tube", "underground", "駅", "站", *plain_words("역"),
})  # fmt: skip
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
            if not stem.rstrip().endswith(("(", "[")) and self._lines_named(suffix) is not None:
                yield stem, suffix

    def choose(self, found: list[str], namesakes: list[str], stem: str, suffix: str) -> list[str]:
        """Those of the stations that the suffix fits."""
        wanted = self._lines_named(suffix)
        said = plain_words(suffix)
        if not wanted:
            return self._in_group(found, said) or found
        is_mode = all(word in self.filler or word.upper() in self.lines for word in said)
        is_mode = is_mode and all(len(word) > 2 for word in said)
        marked = "(" in stem + suffix or "[" in stem + suffix or "line" in said or "lines" in said
        if len(found) == 1 and not (marked or is_mode or namesakes):
            # `Euston Victoria` may be two stations, and `Acton Central` another one.
            return []
        for choices in (found, namesakes):
            if served := [name for name in choices if self._serves(name, wanted)]:
                return served
        # `DLR` is added loosely, but `Woolwich DLR` means the Woolwich that has it.
        part = name_words(stem)
        rivals = (name for name in self.stations if holds(name_words(name), part))
        return found if is_mode and not any(self._serves(name, wanted) for name in rivals) else []

    def _in_group(self, stations: list[str], said: list[str]) -> list[str]:
        """Those on a family of lines that is named, as in `Bethnal Green Underground`."""
        groups = {"underground" if word in ("tube", "lu", "lul") else word for word in said}
        lines = {name for name, line in self.lines.items() if line.group and line.group.lower() in groups}
        return [name for name in stations if self._serves(name, [lines])]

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
