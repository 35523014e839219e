"""A formula run as a finite automaton, whose states and moves are found as the search meets them."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from mcref.chancery.routes.counters import CHANGES, STOPS, Gauge, LinesRidden
from mcref.chancery.routes.formula import Bound, Formula, after, conjuncts, endings, gauges_in, most_stops
from mcref.chancery.routes.graph import FAR, Atlas, Step
from mcref.network import Route


class State:
    """Of two states with one `shape`, the one with no less `slack` in any allowance can do all that the other can."""

    def __init__(self, formula: Formula, atlas: Atlas, shapes: dict[Hashable, int]) -> None:
        self.formula = formula
        self.accepts = endings(formula, atlas.everywhere, now=True)
        self.hopes = endings(formula, atlas.everywhere, now=False)
        self.size = len(gauges_in(formula))
        self.moves: dict[int, State | None] = {}
        self.stops_left, self.changes_left = most_stops(formula), FAR
        self.stops_owed = self.changes_owed = self.lines_owed = 0
        self.debt = 0  # all that gauges other than stops have yet to count
        fixed: list[Hashable] = []
        allowances: list[tuple[int, tuple[Any, ...]]] = []
        for part in conjuncts(formula):
            if not isinstance(part, Bound):
                fixed.append(part)
                continue
            gauge, memory, least, most, parity = part
            if most is not None:
                self.hopes &= gauge.ends_within(atlas, memory, most)
            most = FAR if most is None else most
            if gauge is STOPS:
                self.stops_owed = max(self.stops_owed, least)
            elif gauge is CHANGES:
                self.changes_left, self.changes_owed = min(self.changes_left, most), max(self.changes_owed, least)
            elif isinstance(gauge, LinesRidden):
                self.lines_owed = max(self.lines_owed, least)
            self.debt += 0 if gauge is STOPS else least
            if parity is not None or (least and most < FAR):
                fixed.append(part)
                continue
            memory, leeway = (memory, (-least,)) if least else gauge.leeway(memory, most)
            allowances.append((shapes.setdefault((gauge, memory, bool(least)), len(shapes)), leeway))
        allowances.sort(key=itemgetter(0))
        self.shape = shapes.setdefault((frozenset(fixed), tuple(kind for kind, _ in allowances)), len(shapes))
        # A* may take a route that owes less before a shorter one that owes more, so it must not compare those.
        self.owing = shapes.setdefault((self.shape, self.stops_owed, self.changes_owed, self.lines_owed), len(shapes))
        self.slack = tuple(each for _, leeway in allowances for each in leeway)


class Alphabet:
    """Steps that every gauge reads alike are one symbol."""

    def __init__(self, atlas: Atlas, gauges: frozenset[Gauge]) -> None:
        self.gauges = tuple(gauges)
        self._read: list[dict[int, Hashable]] = [atlas.table(("read by", gauge), dict) for gauge in self.gauges]
        self.symbols: dict[int, int] = {}  # by step number
        self.readings: list[dict[Gauge, Hashable]] = []
        self._numbers: dict[tuple[Hashable, ...], int] = {}

    def learn(self, step: Step) -> int:
        number = step.number
        for gauge, read in zip(self.gauges, self._read, strict=True):
            if number not in read:
                read[number] = gauge.read(step)
        readings = tuple([read[number] for read in self._read])
        symbol = self.symbols[number] = self._numbers.setdefault(readings, len(self.readings))
        if symbol == len(self.readings):
            self.readings.append(dict(zip(self.gauges, readings, strict=True)))
        return symbol


class Automaton:
    def __init__(self, atlas: Atlas, formula: Formula) -> None:
        gauges = frozenset(gauges_in(formula))
        self.atlas = atlas
        self.alphabet = atlas.table(gauges, lambda: Alphabet(atlas, gauges))
        self._shapes: dict[Hashable, int] = {}
        self._states: dict[Formula, State] = {}
        self.initial = self.state(formula)

    def state(self, formula: Formula) -> State:
        """For any formula over the same gauges."""
        if formula not in self._states:
            self._states[formula] = State(formula, self.atlas, self._shapes)
        return self._states[formula]

    def next(self, state: State, step: Step, spend: Callable[[int], None]) -> State | None:
        """None once the formula can no longer be met. Working out a new move costs as much as several positions."""
        try:
            return state.moves[self.alphabet.symbols[step.number]]
        except KeyError:
            symbol = self.alphabet.symbols.get(step.number)
            symbol = self.alphabet.learn(step) if symbol is None else symbol
        if symbol not in state.moves:
            spend(2 + 2 * state.size)
            formula = after(state.formula, self.alphabet.readings[symbol])
            state.moves[symbol] = None if formula is False else self.state(formula)
        return state.moves[symbol]


@lru_cache(64)  # a refusal asks again, to say where
def first_fault(atlas: Atlas, formula: Formula, route: Route) -> int | None:
    """The index of the hop at which a route breaks the formula, or None if it meets it."""
    gauges = frozenset(gauges_in(formula))
    alphabet = atlas.table(gauges, lambda: Alphabet(atlas, gauges))
    idle = None  # a symbol that is known to leave the formula as it is
    for index, step in enumerate(atlas.steps_of(route) if gauges else (), 1):
        if (symbol := alphabet.symbols.get(step.number)) is None:
            symbol = alphabet.learn(step)
        if symbol != idle:
            before, formula = formula, after(formula, alphabet.readings[symbol])
            if formula is False:
                return index
            idle = symbol if formula is before else None
    return None if endings(formula, atlas.everywhere, now=True) & atlas.bits[route[-1].station] else len(route) - 1
