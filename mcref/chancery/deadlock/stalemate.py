"""Whether anyone at all can win, and if not, which rules are to blame."""

from collections.abc import Sequence
from functools import cache

from mcref.chancery.deadlock.position import Outlook
from mcref.chancery.deadlock.prover import prospect
from mcref.chancery.deadlock.reachability import Reaches
from mcref.chancery.routes.graph import FAR
from mcref.chancery.routes.search import Effort, TooHard, time_limit
from mcref.chancery.rules.node import Condition

STALEMATE_EFFORT = 300_000  # positions


@time_limit(0.4)
def nobody_can_win(outlook: Outlook) -> bool:
    """True only if no player could reach the goal even with everyone's help, more vetoes and lucky dice."""
    effort, reaches = Effort(STALEMATE_EFFORT), Reaches(outlook)
    tokens = outlook.fog(dict.fromkeys(outlook.seats, FAR), 0).tokens if "tokens" in outlook.reads else ()
    try:
        for seat, player in enumerate(outlook.position.seats):
            board = outlook.anything_goes(outlook.position.board(seat))
            board = board._replace(fog=board.fog._replace(tokens=tokens, vetoes=True))
            if reaches.way_to_goal(board, [player.station], effort, sure=False):
                return False
    except TooHard:
        return False
    return True


@time_limit(1.0)
def is_blameless(outlook: Outlook, rule: Condition) -> bool:
    """True only if everyone is trapped, and the rule is in no smallest set of rules that traps them all."""

    @cache
    def traps_all(rules: tuple[Condition, ...]) -> bool:
        under = outlook.under(rules)
        if nobody_can_win(under):
            return True
        fates = [prospect(under, seat).trapped for seat in under.seats]
        if None in fates and False not in fates:
            raise TooHard
        return all(fates)

    def without(rules: Sequence[Condition], one: Condition) -> tuple[Condition, ...]:
        return tuple(other for other in rules if other != one)

    @cache
    def is_needed(rules: tuple[Condition, ...]) -> bool:
        if not traps_all(rules):
            return False
        if not traps_all(core := without(rules, rule)):
            return True
        for other in core:
            core = without(core, other) if traps_all(without(core, other)) else core
        # A smallest set that holds the rule cannot hold the whole of this one as well.
        return any(is_needed(without(rules, other)) for other in core)

    try:
        return traps_all(tuple(outlook.rules)) and not is_needed(tuple(outlook.rules))
    except TooHard:
        return False
