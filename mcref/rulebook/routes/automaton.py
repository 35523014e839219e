"""A formula run as a finite automaton, whose states and moves are found as the search meets them."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from mcref.network import Route
from mcref.rulebook.routes.atlas import FAR, Atlas, Step
from mcref.rulebook.routes.formula import Bound, Formula, after, conjuncts, endings, gauges_in
from mcref.rulebook.routes.gauges import CHANGES, STOPS, Gauge


class State:
    """Of two states with one `shape`, the one with no less `slack` in any allowance can do all that the other can."""

    __slots__ = ("accepts", "changes_left", "formula", "moves", "shape", "size", "slack", "stops_left", "stops_owed")

    def __init__(self, formula: Formula, everywhere: int, shapes: dict[Hashable, int]) -> None:
        self.formula = formula
        self.accepts = endings(formula, everywhere, now=True)
        self.size = sum(1 for _ in gauges_in(formula))
        self.moves: dict[int, State | None] = {}
        self.stops_left = self.changes_left = FAR
        self.stops_owed = 0
        fixed: list[Hashable] = []
        allowances: list[tuple[int, int]] = []
        for part in conjuncts(formula):
            if not isinstance(part, Bound):
                fixed.append(part)
                continue
            most = FAR if part.most is None else part.most
            if part.gauge is STOPS:
                self.stops_left, self.stops_owed = min(self.stops_left, most), max(self.stops_owed, part.least)
            elif part.gauge is CHANGES:
                self.changes_left = min(self.changes_left, most)
            if part.least == 0 and part.parity is None:
                allowances.append((shapes.setdefault((part.gauge, part.memory), len(shapes)), most))
            else:
                fixed.append(part)
        allowances.sort()
        self.shape = shapes.setdefault((frozenset(fixed), tuple(kind for kind, _ in allowances)), len(shapes))
        self.slack = tuple(most for _, most in allowances)


class Alphabet:
    """Steps that every gauge reads alike are one symbol."""

    def __init__(self, gauges: frozenset[Gauge]) -> None:
        self.gauges = tuple(gauges)
        self.symbols: dict[int, int] = {}  # by step number
        self.readings: list[dict[Gauge, Hashable]] = []
        self._numbers: dict[tuple[Hashable, ...], int] = {}

    def learn(self, step: Step) -> int:
        readings = tuple([gauge.read(step) for gauge in self.gauges])
        symbol = self.symbols[step.number] = self._numbers.setdefault(readings, len(self.readings))
        if symbol == len(self.readings):
            self.readings.append(dict(zip(self.gauges, readings, strict=True)))
        return symbol


class Automaton:
    def __init__(self, atlas: Atlas, formula: Formula) -> None:
        gauges = frozenset(gauges_in(formula))
        self.atlas = atlas
        self.alphabet = atlas.remember(gauges, lambda: Alphabet(gauges))
        self._shapes: dict[Hashable, int] = {}
        self._states: dict[Formula, State] = {}
        self.initial = self._state(formula)

    def _state(self, formula: Formula) -> State:
        if formula not in self._states:
            self._states[formula] = State(formula, self.atlas.everywhere, self._shapes)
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
            state.moves[symbol] = None if formula is False else self._state(formula)
        return state.moves[symbol]


def first_fault(atlas: Atlas, formula: Formula, route: Route) -> int | None:
    """The index of the hop at which a route breaks the formula, or None if it meets it."""
    gauges = set(gauges_in(formula))
    for index, step in enumerate(atlas.steps_of(route) if gauges else (), 1):
        formula = after(formula, {gauge: gauge.read(step) for gauge in gauges})
        if formula is False:
            return index
    return None if endings(formula, atlas.everywhere, now=True) & atlas.bits[route[-1].station] else len(route) - 1
