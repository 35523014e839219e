"""What a map says of one station, and of one line."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple


class Station(NamedTuple):
    name: str
    zones: tuple[str, ...]
    lines: tuple[str, ...]
    links: tuple[str, ...]
    main_line: bool
    terminus: bool
    bank: str | None
    position: tuple[float, float] | None  # latitude, longitude
    other_names: tuple[str, ...]

    @property
    def interchange(self) -> bool:
        return len(self.lines) > 1 or bool(self.links)

    def plain_name(self, lines: Collection[str]) -> str:
        """The name without a bracket that only tells namesakes apart, on a map with these lines."""
        stem, bracket, inside = self.name.removesuffix(")").rpartition(" (")
        if not bracket or not self.name.endswith(")"):
            return self.name
        names_lines = inside in lines or all(part.strip() in lines for part in re.split("[,/]", inside))
        return stem if names_lines or stem in self.other_names else self.name


class Line(NamedTuple):
    name: str
    colour: str | None  # "#RRGGBB"
    runs: tuple[tuple[str, ...], ...]
    termini: tuple[str, ...]
    other_names: tuple[str, ...]
    group: str | None  # a family of lines, such as the Overground

    @property
    def label(self) -> str:
        """What people call it: `Central line`, `DLR`, `line 4`."""
        return _label(self.name)

    @property
    def the_label(self) -> str:
        """The label as it stands inside a sentence: `the Central line`, `line 4`."""
        label = self.label
        return label if label.split()[0].lower() in _WORDS_FOR_LINE else f"the {label}"


_WORDS_FOR_LINE = frozenset({"line", "linha", "ligne", "linea", "línea", "linie", "lijn", "linia", "линия"})


@lru_cache(1024)
def _label(name: str) -> str:
    if name[-1] in "線线선" or any(word in _WORDS_FOR_LINE for word in name.lower().split()):
        return name
    if name.isascii() and name.replace(" ", "").replace("&", "").isalpha() and len(name) > 2:
        return name if name.isupper() else f"{name} line"
    return f"line {name}" if len(name) <= 3 else f"{name} line"
