"""Every meaning of a sentence, by lark's Earley parser over the productions that the sentence could use.

Positions are sets of bits: bit n is the gap before word n, and for a word, the word itself.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from lark.common import LexerConf, ParserConf
from lark.exceptions import UnexpectedInput
from lark.grammar import NonTerminal, Rule, Terminal
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import SymbolNode

from mcref.chancery.language.constraints import Phrase
from mcref.chancery.language.grammar import START, WORD_MARK, Grammar, Production
from mcref.chancery.language.lexicon import Entry
from mcref.chancery.language.values import Senseless
from mcref.chancery.language.words import Word

Symbol = str | int  # the name of a rule, or the positions whose words match
Shape = tuple[str, tuple[Symbol, ...]]  # what a production makes, and of what


def usable(shapes: Iterable[Shape], length: int) -> list[Shape]:
    """Those that could lie somewhere in a parse of the whole sentence. It may keep too many, but never too few."""
    everywhere = (1 << length) - 1
    starts: dict[str, int] = defaultdict(int)
    ends: dict[str, int] = defaultdict(int)
    users: dict[Symbol, list[Shape]] = defaultdict(list)
    waiting = dict.fromkeys(shapes)
    for shape in waiting:
        for symbol in shape[1]:
            users[symbol].append(shape)
    fitting: dict[str, dict[Shape, None]] = defaultdict(dict)
    while waiting:
        origin, symbols = shape = waiting.popitem()[0]
        if after := _gaps(symbols, everywhere, starts, ends)[-1]:
            fitting[origin][shape] = None
            first = starts[symbols[0]] if isinstance(symbols[0], str) else symbols[0]
            if first & ~starts[origin] or after & ~ends[origin]:
                starts[origin] |= first
                ends[origin] |= after
                waiting.update(dict.fromkeys(users[origin]))

    kept: dict[Shape, None] = {}
    wanted: dict[str, int] = defaultdict(int, {START: 1})
    fresh = {START: None}
    while fresh:
        origin = fresh.popitem()[0]
        for shape in fitting[origin]:
            gaps = _gaps(shape[1], wanted[origin], starts, ends)
            if gaps[-1]:
                kept[shape] = None
                for symbol, gap in zip(shape[1], gaps, strict=False):
                    if isinstance(symbol, str) and gap & ~wanted[symbol]:
                        wanted[symbol] |= gap
                        fresh[symbol] = None
    return _defined(list(kept))


def _defined(shapes: list[Shape]) -> list[Shape]:
    """Without those that use a rule which has no production left, since lark refuses them."""
    while True:
        origins = {origin for origin, _ in shapes}
        whole = [shape for shape in shapes if all(isinstance(part, int) or part in origins for part in shape[1])]
        if len(whole) == len(shapes):
            return whole if START in origins else []
        shapes = whole


def _gaps(symbols: tuple[Symbol, ...], at: int, starts: dict[str, int], ends: dict[str, int]) -> list[int]:
    """Where each symbol may begin, and last where the whole may end. That is 0 if it does not fit."""
    gaps = [at]
    for symbol in symbols:
        if isinstance(symbol, int):
            at = (at & symbol) << 1
        else:
            at &= starts[symbol]
            at = ends[symbol] & -((at & -at) << 1)
        gaps.append(at)
        if not at:
            break
    return gaps


MOST_MEANINGS = 200  # of any one phrase

_Item = tuple[str, tuple[str, ...], int]  # what is being made, the symbols still to come, and where it began
Values = tuple[object, ...]
Meanings = dict[Values, int]  # each with the cost of its cheapest parse
Builder = Callable[[str, Values], Iterable[Values]]


class TooTangled(Exception):
    """Some phrase has more meanings than anyone could choose among."""


class Parse:
    def __init__(self, grammar: Grammar, words: Sequence[Word], entries: Sequence[Entry]) -> None:
        self.grammar = grammar
        self.words = words
        self.entries = entries
        self.positions: dict[str, int] = {}
        for index, word in enumerate(words):
            for symbol in {symbol for form in word.forms for symbol in grammar.choices.get(form, ())}:
                self.positions[symbol] = self.positions.get(symbol, 0) | 1 << index
        self.actions: dict[Shape, list[Production | Entry]] = {}
        self._meanings: dict[int, Meanings] = {}

    def meanings(self, build: Builder) -> Meanings | None:
        """None if the sentence does not fit the grammar; empty if it fits but makes no sense."""
        self.actions = {}
        positions = self.positions
        for production in self.grammar.using(positions):
            symbols = tuple(positions.get(symbol, symbol) for symbol in production.symbols)
            self.actions.setdefault((production.origin, symbols), []).append(production)
        for entry in self.entries:
            self.actions.setdefault((entry.symbol, _span(entry)), []).append(entry)
        rules = usable(self.actions, len(self.words))
        forest = self._earley(rules) if rules else None
        return None if forest is None else self._symbol_meanings(forest, build)

    def words_read(self) -> int:
        """How many words in a row could begin some rule. Lark takes ten times as long to say, as it builds a forest."""
        waiting: dict[tuple[int, str], list[_Item]] = defaultdict(list)
        arrived: dict[int, list[_Item]] = defaultdict(list, {0: [("", (START,), 0)]})
        read = 0
        for place in range(len(self.words) + 1):
            seen, fresh = set[_Item](), arrived[place]
            read = max(read, place * bool(fresh))
            while fresh:
                if (item := fresh.pop()) in seen:
                    continue
                seen.add(item)
                origin, rest, began = item
                if not rest:
                    fresh += waiting[began, origin]
                elif rest[0][0] == WORD_MARK:
                    arrived[place + 1] += [(origin, rest[1:], began)] * (self.positions.get(rest[0], 0) >> place & 1)
                else:
                    if not waiting[place, rest[0]]:
                        fresh += ((rest[0], symbols, place) for symbols in self.grammar.expansions.get(rest[0], ()))
                        for entry in (each for each in self.entries if (each.symbol, each.start) == (rest[0], place)):
                            arrived[entry.end].append((entry.symbol, (), place))
                    waiting[place, rest[0]].append((origin, rest[1:], began))
        return read

    def _earley(self, productions: list[Shape]) -> Any:
        """The parse forest, if there is one."""
        rules = [
            Rule(NonTerminal(origin), [Terminal(str(s)) if isinstance(s, int) else NonTerminal(s) for s in symbols], n)
            for n, (origin, symbols) in enumerate(productions)
        ]
        self._productions = productions
        settings = LexerConf([], re)
        settings.lexer_type = "basic"
        parser = Parser(settings, ParserConf(rules, {}, [START]), _matches, tree_class=None)
        try:
            return parser.parse(_Positions(len(self.words)), START)  # type: ignore[no-untyped-call]
        except UnexpectedInput:
            return None

    def _symbol_meanings(self, node: Any, build: Builder) -> Meanings:
        if not isinstance(node, SymbolNode):
            return {(): 0}
        if id(node) not in self._meanings:
            found = self._meanings[id(node)] = {}
            check = "" if node.is_intermediate else self.grammar.constraints.get(node.s.name)
            if not check or getattr(Phrase(self.words, node.start, self.words[node.start : node.end]), check)():
                for values, cost in self._derivations(node, build):
                    found[values] = min(cost - (check == "after_a_comma"), found.get(values, cost))
                if len(found) > MOST_MEANINGS:
                    raise TooTangled
        return self._meanings[id(node)]

    def _derivations(self, node: Any, build: Builder) -> Iterator[tuple[Values, int]]:
        for packed in node.children:
            halves = [self._symbol_meanings(half, build).items() for half in (packed.left, packed.right)]
            for (left, left_cost), (right, right_cost) in product(*halves):
                values, cost = left + right, left_cost + right_cost
                if node.is_intermediate:
                    yield values, cost
                    continue
                for action in self.actions[self._productions[packed.rule.order]]:
                    try:
                        yield from ((built, cost + action.cost) for built in _act(action, values, build))
                    except Senseless:
                        continue


def _act(action: Production | Entry, values: Values, build: Builder) -> Iterable[Values]:
    if isinstance(action, Entry):
        return [() if action.value is None else (action.value,)]
    return build(action.action, values) if action.action else [values]


class _Positions:
    """Stands for a lexer: the tokens are the positions of the words."""

    def __init__(self, count: int) -> None:
        self.count = count

    def lex(self, expected: object) -> Iterator[int]:
        yield from range(self.count)


def _matches(terminal: Terminal, position: int) -> bool:
    return bool(int(terminal.name) >> position & 1)


def _span(entry: Entry) -> tuple[Symbol, ...]:
    return tuple(1 << index for index in range(entry.start, entry.end))
