"""The sets of stations that cards speak of: which stations they hold, and how to say so."""

from collections.abc import Callable
from typing import Any

from mcref.dvorak.deck import Deck, StationSet, stations_called
from mcref.dvorak.search import Search, Way
from mcref.dvorak.state import Play
from mcref.network import Station
from mcref.network.spelling import plain_words
from mcref.prose import listed, spelt

_FLAGS = {"interchange": "an interchange", "terminus": "a terminus", "main_line": "a main-line station"}
_NAME_TESTS = {
    "name_has": "named with {} in it",
    "name_has_word": "named with the word {}",
    "name_starts": "named with {} at the start",
}


class Places:
    """In each method `play` gives what is `chosen`, and `here` is where the card's player stood."""

    def __init__(self, deck: Deck, goal: str | None, search: Search) -> None:
        self.deck = deck
        self.network = deck.network
        self.goal = goal
        self.search = search
        self.everywhere = frozenset(self.network.stations)
        self._fixed: dict[str, frozenset[str]] = {}

    def find(self, wanted: StationSet, play: Play, here: str) -> frozenset[str]:
        found = [self._passing(test, value, play, here) for test, value in wanted.items()]
        return found[0].intersection(*found[1:]) if found else self.everywhere

    def line(self, name: str, play: Play) -> str:
        """The line that a deck's name stands for; empty if the map has none."""
        return play.line if name == "chosen" else self.deck.lines.exact(name) or ""

    def _passing(self, test: str, value: Any, play: Play, here: str) -> frozenset[str]:
        match test, value:
            case "not", _:
                return self.everywhere - self.find(value, play, here)
            case "any", _:
                return frozenset().union(*(self.find(option, play, here) for option in value))
            case "is", "anywhere":
                return self.everywhere
            case "is", "adjacent":
                return frozenset(self.network.adjacent(here) if here else ())
            case "is", _:
                stations = play.stations if value == "chosen" else (self.goal if value == "goal" else here,)
                return self.everywhere.intersection(stations)
            case "line", _:
                value = [self.line(name, play) for name in value]
        key = f"{test} {value}"
        if key not in self._fixed:
            self._fixed[key] = self._on_the_map(test, value)
        return self._fixed[key]

    def _on_the_map(self, test: str, value: Any) -> frozenset[str]:
        if test == "named":
            return frozenset(found for name in value for found in stations_called(self.network, name))
        if test == "near_goal":
            return frozenset([self.goal, *self.search.trips(self.goal, Way(value))] if self.goal else ())
        passes = self._test(test, value)
        return frozenset(name for name, station in self.network.stations.items() if passes(station))

    def _test(self, test: str, value: Any) -> Callable[[Station], bool]:
        network = self.network
        match test:
            case "line":
                return lambda station: any(line in station.lines for line in value)
            case "zone":
                return lambda station: any(zone in station.zones for zone in value)
            case "bank":
                return lambda station: station.bank in value
            case "ring" if value == "on":
                return lambda station: station.name in network.ring
            case "ring":
                lies = network.geometry.inside_ring if value == "inside" else network.geometry.outside_ring
                return lambda station: lies(station.name)
            case "name_has" | "name_has_word" | "name_starts":
                before, after = " " * (test != "name_has"), " " * (test == "name_has_word")
                parts = [before + " ".join(plain_words(part)) + after for part in value]
                fits: Callable[[str, str], bool] = str.startswith if test == "name_starts" else str.__contains__
                return lambda station: any(fits(self._spaced(station.name), part) for part in parts)
        return lambda station: bool(getattr(station, test) == value)

    def _spaced(self, station: str) -> str:
        return f" {' '.join(plain_words(self.network.plain_name(station)))} "

    def misfit(self, station: str, wanted: StationSet, play: Play, here: str) -> str:
        """Why a station is not in a set, as in `Bank is not a terminus`; empty if it is."""
        for test, value in wanted.items():
            if station not in self._passing(test, value, play, here):
                if test == "not":
                    return self.fit(station, value, play, here)
                said = self._said(test, value, play, here)
                return f"{station} is {said[4:] if said.startswith('not ') else 'not ' + said}"
        return ""

    def fit(self, station: str, wanted: StationSet, play: Play, here: str) -> str:
        """Why a station is in a set, as in `Bank is an interchange`."""
        if list(wanted) == ["any"]:
            option = next(option for option in wanted["any"] if station in self.find(option, play, here))
            return self.fit(station, option, play, here)
        if list(wanted) == ["named"]:
            return f"the card names {station}"
        return f"{station} is {self._describe(wanted, play, here)}"

    def _describe(self, wanted: StationSet, play: Play, here: str) -> str:
        return listed(self._said(test, value, play, here) for test, value in wanted.items()) or "on the map"

    def _said(self, test: str, value: Any, play: Play, here: str) -> str:
        match test:
            case "not":
                return f"not {self._describe(value, play, here)}"
            case "any":
                return listed((self._describe(option, play, here) for option in value), "or")
            case "is":
                known = {"anywhere": "on the map", "goal": "the goal", "here": here, "adjacent": f"next to {here}"}
                return known.get(value) or listed(play.stations, "or")
            case "line":
                lines = [self.network.lines.get(self.line(name, play)) for name in value]
                return "on " + (listed((line.the_label for line in lines if line), "or") or listed(value, "or"))
            case "zone":
                return f"in zone {listed(value, 'or')}"
            case "bank":
                return f"on the {listed(value, 'or')} bank"
            case "ring":
                return f"{value} the ring"
            case "near_goal":
                return f"within {spelt(value)} stops of the goal on one line"
        if test in _FLAGS:
            return "not " * (not value) + _FLAGS[test]
        return _NAME_TESTS.get(test, "{}").format(listed(value, "or"))
