"""Numbers in rules: what can be measured of a station, and how a count is compared."""

from collections.abc import Callable
from math import isqrt
from typing import Literal, NamedTuple

from mcref.chancery.rules.letters import letters_of, longest_run, pattern_of, words_of
from mcref.chancery.rules.node import Node, RoleName, Scene
from mcref.network import Network

Comparison = Literal[
    "at most", "at least", "exactly", "fewer than", "more than", "between", "within",
    "odd", "even", "multiple", "prime", "square",
]  # fmt: skip
KINDS_OF_NUMBER = ("odd", "even", "prime", "square")
ROLE_NOUNS = {
    "start": "your start",
    "end": "your destination",
    "previous": "the start of your previous move",
    "rival": "the previous player's destination",
}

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
    """A key of `NAME_MEASURES`, `lines`, or a single letter, to count that letter."""
    if measure == "lines":
        return len(network.stations[station].lines)
    name = network.plain_name(station)
    return NAME_MEASURES[measure](name) if measure in NAME_MEASURES else letters_of(name).count(measure)


def unit_of(measure: str) -> str:
    return measure if measure in NAME_MEASURES or measure == "lines" else f'copies of "{measure}"'


class Quantity(Node):
    """A number that depends on the move: `die`, the stops of the `shortest` route, an earlier move's `stops` or
    `changes`, or a measure of a station."""

    measure: str
    role: RoleName = "start"
    times: int = 1
    plus: int = 0

    def own_reads(self) -> set[str]:
        return {"die": {"die"}, "shortest": {"start", "end"}}.get(self.measure) or role_reads(self.role)

    def value(self, scene: Scene) -> int | None:
        measured = self._measured(scene)
        return None if measured is None else measured * self.times + self.plus

    def _measured(self, scene: Scene) -> int | None:
        if self.measure == "die":
            return scene.board.die
        if self.measure == "shortest":
            end = scene.station("end")
            return scene.atlas.stops_to(scene.start)[end] if scene.start and end else None
        station = scene.station(self.role)
        if station is None:
            return None
        if self.measure in ("stops", "changes"):
            route = scene.board.rival if self.role == "rival" else scene.board.previous
            return sum(getattr(step, self.measure) for step in scene.atlas.steps_of(route))
        return measure_of(scene.atlas.network, self.measure, station)

    def says(self) -> str:
        if self.measure in ("die", "shortest"):
            words = "the die" if self.measure == "die" else "the shortest route"
        elif self.measure in ("stops", "changes"):
            words = "the previous player's move" if self.role == "rival" else "your previous move"
        else:
            words = f"the {unit_of(self.measure)} in {ROLE_NOUNS[self.role]}"
        words = words if self.times == 1 else f"{self.times} times {words}"
        return f"{words} {'plus' if self.plus > 0 else 'minus'} {abs(self.plus)}" if self.plus else words


class Span(NamedTuple):
    least: int = 0
    most: int | None = None
    parity: int | None = None
    pattern: int | str | None = None  # a divisor, `prime` or `square`

    def holds(self, count: int) -> bool:
        if isinstance(self.pattern, int):
            return count % self.pattern == 0
        if self.pattern:
            is_prime = count > 1 and all(count % divisor for divisor in range(2, isqrt(count) + 1))
            return is_prime if self.pattern == "prime" else isqrt(count) ** 2 == count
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
            "prime": Span(pattern="prime"),
            "square": Span(pattern="square"),
        }[self.compare]

    def figure(self) -> str:
        """The amount with no unit: `at most the die`."""
        if self.compare in KINDS_OF_NUMBER:
            return self.compare
        value = self.value.says() if isinstance(self.value, Quantity) else self.value
        words = {"between": f"between {value} and {self.other}", "multiple": f"a multiple of {value}"}
        return words.get(self.compare, f"{self.compare} {value}")

    def says(self, units: str) -> str:
        """`at most 5 stops`, from the plural."""
        compare, value = self.compare, self.value
        if compare in KINDS_OF_NUMBER:
            return f"{'an' if compare in ('odd', 'even') else 'a'} {compare} number of {units}"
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
_PLURALS |= {"moves": "move"}


def _singular(units: str) -> str:
    for plural, singular in _PLURALS.items():
        if plural in units.split():
            return units.replace(plural, singular, 1)
    first, space, rest = units.partition(" ")
    return first.removesuffix("s") + space + rest
