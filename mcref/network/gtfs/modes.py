"""Which of GTFS's route types, basic and extended, count as metro, tram and rail."""

from __future__ import annotations

from collections.abc import Iterable

from mcref.errors import McrefError
from mcref.prose import listed, quoted

MODES = ("metro", "tram", "rail")
_TYPES = {
    "metro": (1, 12, *range(400, 700)),
    "tram": (0, 5, *range(900, 1000)),
    "rail": (2, *range(100, 200), *range(300, 400)),
    "bus": (3, 11, *range(200, 300), *range(700, 900)),
    "ferry": (4, *range(1000, 1100), *range(1200, 1300)),
}
_MODE_OF_TYPE = {number: mode for mode, numbers in _TYPES.items() for number in numbers}


def mode_of(route_type: int) -> str:
    return _MODE_OF_TYPE.get(route_type, "other")


def parse_modes(given: Iterable[str]) -> list[str]:
    """Each entry is one mode, or several with commas between."""
    words = [word for text in given for word in text.lower().replace(",", " ").split()] or [""]
    for word in words:
        if word not in MODES:
            message = f"There is no mode {quoted(word)}. Choose from {listed(MODES)}, as in --modes metro,tram."
            raise McrefError(message, code="unknown-mode", suggestions=MODES)
    return [mode for mode in MODES if mode in words]
