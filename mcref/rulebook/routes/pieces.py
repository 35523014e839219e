"""What rules demand of a move whose destination is still open, in pieces that are cheap to search.

A rule that compares the route with the destination asks something different for each. One search can serve them all
if they differ only in which steps are banned, or only in how far the same gauges may count.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mcref.rulebook.routes.formula import Ends, Formula, bans_in, conjuncts, endings, ends, every, gauges_in, some
from mcref.rulebook.routes.gauges import Gauge

Bans = frozenset[tuple[Gauge, int]]  # a step that the gauge counts rules out these destinations


class Piece(NamedTuple):
    formula: Formula
    ends: int
    bans: Bans = frozenset()


def piece_of(formula: Formula, everywhere: int) -> Piece:
    """With the destinations taken out, so that moves which differ only in those share their search."""
    on_the_way = every(part for part in conjuncts(formula) if not isinstance(part, Ends))
    return Piece(on_the_way, endings(formula, everywhere, now=False))


def pieces_of(by_destination: dict[Formula, int], everywhere: int) -> list[Piece]:
    """From what one rule asks, for each set of destinations."""
    if len(by_destination.keys() - {False}) < 2:
        return [Piece(formula, mask) for formula, mask in by_destination.items() if formula is not False]
    banned: dict[Gauge, int] = {}
    groups: dict[frozenset[Gauge], dict[Formula, int]] = {}
    for formula, mask in by_destination.items():
        bans = bans_in(formula)
        banned |= {ban.gauge: banned.get(ban.gauge, 0) | mask for ban in bans}
        if (rest := every(conjuncts(formula).difference(bans))) is not False:
            group = groups.setdefault(frozenset(gauges_in(rest)), {})
            group[rest] = group.get(rest, 0) | mask
    return [_merged(group, everywhere)._replace(bans=frozenset(banned.items())) for group in groups.values()]


def _merged(alike: dict[Formula, int], everywhere: int) -> Piece:
    either = some(every([formula, ends(mask, everywhere)]) for formula, mask in alike.items())
    return piece_of(either, everywhere)


def both(some_pieces: Iterable[Piece], others: list[Piece]) -> list[Piece]:
    met = (
        Piece(every([one.formula, other.formula]), one.ends & other.ends, one.bans | other.bans)
        for one in some_pieces
        for other in others
        if one.ends & other.ends
    )
    return list(dict.fromkeys(met))
