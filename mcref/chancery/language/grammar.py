"""The files of `wording` as a list of productions. Lark reads them once; after that the list comes from the cache."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import compress, product
from typing import Any, NamedTuple

from mcref.files.cache import cached, code_stamp

WORDING = os.path.join(os.path.dirname(__file__), "wording")
START = "start"
FILLERS = ("chatter", "jointly", "midway", "lasting", "wholly", "earlier", "opener", "aside")
_ONLY_IF = "only_if("
_ACTION = re.compile(r"-> ([^|\n]+)")
WORD_MARK = '"'  # begins a symbol that is a choice of words, such as `"may/can`


class Production(NamedTuple):
    origin: str
    symbols: tuple[str, ...]
    action: str
    cost: int


class Grammar:
    def __init__(self, rows: list[Any]) -> None:
        self.constraints = {row[0]: row[2][len(_ONLY_IF) : -1] for row in rows if row[2].startswith(_ONLY_IF)}
        self.productions = [
            Production(origin, tuple(symbols), "" if origin in self.constraints else action, cost)
            for origin, symbols, action, cost in rows
        ]
        self._words = [{s for s in production.symbols if s[0] == WORD_MARK} for production in self.productions]
        self.choices: dict[str, list[str]] = {}  # for each word, the symbols that it matches
        for symbol in set().union(*self._words):
            for word in words_in(symbol):
                self.choices.setdefault(word, []).append(symbol)
        # For each kind of filler and each first word, the phrases, longest first.
        self.fillers: dict[str, dict[str, list[tuple[str, ...]]]] = {kind: {} for kind in FILLERS}
        for phrase in sorted((p for p in self.productions if p.origin in FILLERS), key=lambda p: -len(p.symbols)):
            for word in words_in(phrase.symbols[0]):
                self.fillers[phrase.origin].setdefault(word, []).append(phrase.symbols)

    @cached_property
    def expansions(self) -> dict[str, list[tuple[str, ...]]]:
        found: dict[str, list[tuple[str, ...]]] = {}
        for production in self.productions:
            found.setdefault(production.origin, []).append(production.symbols)
        return found

    def using(self, symbols: Iterable[str]) -> Iterator[Production]:
        """The productions that need no words but these."""
        return compress(self.productions, map(set(symbols).issuperset, self._words))


def words_in(symbol: str) -> list[str]:
    return symbol[1:].split("/") if symbol.startswith(WORD_MARK) else []


@cache
def grammar() -> Grammar:
    from lark import __version__

    return Grammar(cached("grammar", __version__ + code_stamp(WORDING), __file__, _compile))


def _compile() -> list[Any]:
    from pathlib import Path

    from lark.load_grammar import load_grammar

    text = "".join(path.read_text(encoding="utf-8") for path in sorted(Path(WORDING).glob("*.lark")))
    # Lark's aliases are plain names, so each action stands aside for a numbered one.
    actions = {f"action{n}": action.strip() for n, action in enumerate(_ACTION.findall(text))}
    aliases = iter(actions)
    text = _ACTION.sub(lambda _: f"-> {next(aliases)} ", text)
    loaded, _ = load_grammar(text, WORDING, [], False)  # type: ignore[no-untyped-call]
    terminals, rules, _ = loaded.compile([START, *FILLERS], set())
    phrases = {terminal.name: terminal.pattern.value for terminal in terminals}
    rows: dict[tuple[object, ...], None] = {}
    for rule in rules:
        slots = [slot for symbol in rule.expansion for slot in _slots(symbol, phrases)]
        for choice in product(*slots):
            symbols = tuple(symbol for symbol in choice if symbol)
            if symbols:
                rows[str(rule.origin.name), symbols, actions.get(rule.alias, ""), -(rule.options.priority or 0)] = None
    return list(rows)


def _slots(symbol: Any, phrases: dict[str, str]) -> list[list[str]]:
    """For each word of a quoted phrase, its symbol, and an empty one too if the word is optional."""
    name = str(symbol.name)
    # Lark names the phrase "station" STATION, like the declared symbol, but marks only the phrase as filtered.
    if not (symbol.is_term and symbol.filter_out):
        return [[name]]
    return [[WORD_MARK + word.removesuffix("?"), *[""] * word.endswith("?")] for word in phrases[name].split()]
