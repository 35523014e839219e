"""Numbers in rules: what can be measured of a station, and how a count is compared."""

from collections.abc import Callable, Mapping
from math import isqrt
from typing import Literal, NamedTuple

from mcref.chancery.routes.graph import Atlas
from mcref.chancery.rules.board import Past
from mcref.chancery.rules.letters import letters_of, longest_run, pattern_of, words_of
from mcref.chancery.rules.node import Node, RoleName, Scene
from mcref.network import Network

Comparison = Literal[
    "at most", "at least", "exactly", "fewer than", "more than", "between", "within",
    "odd", "even", "multiple", "prime", "square", "triangular", "Fibonacci", "power-of-two",
]  # fmt: skip


def _is_square(number: int) -> bool:
    return number >= 0 and isqrt(number) ** 2 == number


_SEQUENCES: dict[str, Callable[[int], bool]] = {
    "prime": lambda number: number > 1 and all(number % divisor for divisor in range(2, isqrt(number) + 1)),
    "square": _is_square,
    "triangular": lambda number: _is_square(8 * number + 1),
    "Fibonacci": lambda number: _is_square(5 * number**2 + 4) or _is_square(5 * number**2 - 4),
    "power-of-two": lambda number: number.bit_count() == 1,
}
KINDS_OF_NUMBER = ("odd", "even", *_SEQUENCES)
ROLE_NOUNS = {
    "start": "your start",
    "end": "your destination",
    "previous": "the start of your previous move",
    "rival": "the previous player's destination",
}
MOVE_NOUNS = {"previous": "your previous move", "rival": "the previous player's move"}

# Each is known by its plural, with the unit first.
NAME_MEASURES: dict[str, Callable[[str], int]] = {
    "letters": lambda name: len(letters_of(name)),
    "words": lambda name: len(words_of(name)),
    "vowels": lambda name: pattern_of(name).count("v"),
    "consonants": lambda name: pattern_of(name).count("c"),
    "vowels in a row": lambda name: longest_run(name, "v"),
    "consonants in a row": lambda name: longest_run(name, "c"),
    "letters in its first word": lambda name: len("".join(words_of(name)[:1])),
    "letters in its last word": lambda name: len("".join(words_of(name)[-1:])),
}


def role_reads(role: RoleName) -> set[str]:
    return {"previous": {"previous", "comparison"}, "rival": {"rival", "rivalry"}}.get(role, {role})


def measure_of(network: Network, measure: str, station: str) -> int:
    """A key of `NAME_MEASURES`, `lines`, `zone`, or a single letter, to count that letter."""
    if measure == "zone":
        zone = network.stations[station].zones[0]
        return int(zone) if zone.isdecimal() else network.zones.index(zone) + 1
    if measure == "lines":
        return len(network.stations[station].lines)
    name = network.plain_name(station)
    return NAME_MEASURES[measure](name) if measure in NAME_MEASURES else letters_of(name).count(measure)


def unit_of(measure: str) -> str:
    return measure if measure in NAME_MEASURES or measure == "lines" else f'copies of "{measure}"'


class _Figure(NamedTuple):
    says: str
    reads: set[str]
    value: Callable[[Scene], int | None]


def _by_best_route(fewest: Callable[[Atlas, str], Mapping[str, int]]) -> Callable[[Scene], int | None]:
    return lambda scene: (
        fewest(scene.atlas, scene.start)[end] if (end := scene.station("end")) and scene.start else None
    )


def _chips(held: Callable[[Past], int]) -> Callable[[Scene], int | None]:
    return lambda scene: None if scene.board.fog.vetoes else held(scene.board.past)


_FIGURES = {
    "die": _Figure("the die", {"die"}, lambda scene: scene.board.die),
    "shortest": _Figure("the shortest route", {"start", "end"}, _by_best_route(Atlas.stops_to)),
    "fewest changes": _Figure("the fewest changes possible", {"start", "end"}, _by_best_route(Atlas.fewest_changes)),
    "chips": _Figure("your chips", {"past"}, _chips(lambda past: past.chips)),
    "most chips": _Figure("the richest opponent's chips", {"past"}, _chips(lambda past: max(past.others_chips))),
    "fewest chips": _Figure("the poorest opponent's chips", {"past"}, _chips(lambda past: min(past.others_chips))),
    "rival chips": _Figure("the previous player's chips", {"past"}, _chips(lambda past: past.others_chips[-1])),
}


class Quantity(Node):
    """A number that depends on the move: one of `_FIGURES`, an earlier move's `stops` or `changes`, or a station's
    `zone` (the lower of two) or other measure."""

    measure: str
    role: RoleName = "start"
    times: int = 1
    plus: int = 0

    def own_reads(self) -> set[str]:
        if self.measure in _FIGURES:
            return _FIGURES[self.measure].reads
        return role_reads(self.role) | ({"zones"} if self.measure == "zone" else set())

    def value(self, scene: Scene) -> int | None:
        measured = self.measured(scene)
        return None if measured is None else measured * self.times + self.plus

    def measured(self, scene: Scene) -> int | None:
        if self.measure in _FIGURES:
            return _FIGURES[self.measure].value(scene)
        station = scene.station(self.role)
        if station is None:
            return None
        if self.measure in ("stops", "changes"):
            route = scene.board.rival if self.role == "rival" else scene.board.previous
            return sum(getattr(step, self.measure) for step in scene.atlas.steps_of(route))
        return measure_of(scene.atlas.network, self.measure, station)

    def noun(self) -> str:
        if self.measure in _FIGURES:
            return _FIGURES[self.measure].says
        if self.measure in ("stops", "changes"):
            return MOVE_NOUNS[self.role]
        what = "zone number of" if self.measure == "zone" else f"{unit_of(self.measure)} in"
        return f"the {what} {ROLE_NOUNS[self.role]}"

    def says(self) -> str:
        words = self.noun() if self.times == 1 else f"{self.times} times {self.noun()}"
        return f"{words} {'plus' if self.plus > 0 else 'minus'} {abs(self.plus)}" if self.plus else words


class Span(NamedTuple):
    least: int = 0
    most: int | None = None
    parity: int | None = None
    pattern: int | str | None = None  # a divisor, or one of `_SEQUENCES`

    def holds(self, count: int) -> bool:
        if isinstance(self.pattern, int):
            return count % self.pattern == 0
        if self.pattern:
            return _SEQUENCES[self.pattern](count)
        return self.least <= count and (self.most is None or count <= self.most) and self.parity in (None, count % 2)

    def holds_between(self, low: int, high: int, sure: bool) -> bool:
        """For a count known only to lie between low and high: whether it surely, or possibly, holds."""
        if sure:
            return self.holds(low) and self.holds(high) and (low == high or self[2:] == (None, None))
        if self.pattern:
            return any(map(self.holds, range(low, high + 1)))
        first = max(low, self.least)
        return any(count <= high and self.holds(count) for count in (first, first + 1))


class Amount(Node):
    compare: Comparison
    value: int | Quantity = 0
    other: int = 0  # the top of `between`, or the leeway of `within`

    def span(self, scene: Scene) -> Span | None:
        """None when the quantity is not known."""
        value = self.value.value(scene) if isinstance(self.value, Quantity) else self.value
        return None if value is None else self.span_at(value)

    def fixed_span(self) -> Span:
        """Where a rule allows only a plain number."""
        return self.span_at(self.value if isinstance(self.value, int) else 0)

    def holds_between(self, scene: Scene, low: int, high: int, sure: bool) -> bool:
        """As for a `Span`, and unknown while the quantity is."""
        span = self.span(scene)
        return not sure if span is None else span.holds_between(low, high, sure)

    def span_at(self, value: int) -> Span:
        if self.compare in _SEQUENCES:
            return Span(pattern=self.compare)
        return {
            "at most": Span(0, value),
            "at least": Span(value),
            "exactly": Span(value, value),
            "fewer than": Span(0, value - 1),
            "more than": Span(value + 1),
            "between": Span(value, self.other),
            "within": Span(value - self.other, value + self.other),
            "odd": Span(parity=1),
            "even": Span(parity=0),
            "multiple": Span(pattern=max(value, 1)),
        }[self.compare]

    def figure(self) -> str:
        """The amount with no unit: `at most the die`."""
        if self.compare in KINDS_OF_NUMBER:
            return self.compare
        value = self.value.says() if isinstance(self.value, Quantity) else self.value
        words = {"between": f"between {value} and {self.other}", "multiple": f"a multiple of {value}"}
        return words.get(self.compare, f"{self.compare} {value}")

    def number(self) -> str:
        """As `figure`, but always a noun."""
        if self.compare in KINDS_OF_NUMBER:
            return f"{'an' if self.compare in ('odd', 'even') else 'a'} {self.compare} number"
        return self.figure()

    def says(self, units: str) -> str:
        """`at most 5 stops`, from the plural."""
        compare, value = self.compare, self.value
        if compare in KINDS_OF_NUMBER:
            return f"{self.number()} of {units}"
        if compare in ("between", "multiple"):
            return f"{self.figure()} {units}"
        if isinstance(value, int):
            if units == "times" and value in (1, 2):
                return f"{compare} {'once' if value == 1 else 'twice'}"
            return f"{compare} {value} {_singular(units) if value == 1 else units}"
        is_alike = value == Quantity(value.measure, value.role) and unit_of(value.measure) == units
        other = ROLE_NOUNS[value.role] if is_alike else value.says()
        if compare == "within":
            return f"as many {units} as {other}, give or take {self.other}"
        if compare.endswith(" than"):
            return f"{compare.removesuffix(' than')} {units} than {other}"
        return f"{compare} as many {units} as {other}"


SOME = Amount("at least", 1)


_PLURALS = {"stations": "station", "termini": "terminus", "boundaries": "boundary", "copies": "copy", "tokens": "token"}
_PLURALS |= {"moves": "move", "turns": "turn"}


def _singular(units: str) -> str:
    for plural, singular in _PLURALS.items():
        if plural in units.split():
            return units.replace(plural, singular, 1)
    first, space, rest = units.partition(" ")
    return first.removesuffix("s") + space + rest
