"""Cutting the grammar down to the productions that one sentence could use, which is what makes a rule quick to read.

Positions are sets of bits: bit n is the gap before word n, and for a word, the word itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from mcref.rulebook.english.grammar import START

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


def reachable(shapes: list[Shape]) -> list[Shape]:
    uses: dict[Symbol, set[Symbol]] = defaultdict(set)
    for origin, symbols in shapes:
        uses[origin].update(symbols)
    reached: set[Symbol] = set()
    fresh: set[Symbol] = {START}
    while fresh:
        reached |= fresh
        fresh = {symbol for origin in fresh for symbol in uses.get(origin, ())} - reached
    return [shape for shape in shapes if shape[0] in reached]
