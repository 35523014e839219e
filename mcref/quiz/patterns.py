"""The shapes of move that turn on one rule. An illegal one is always a near miss: just one action too many."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from mcref.game import Verdict
from mcref.network import JUMP, LINK, Network, Station
from mcref.quiz.topics import ANY_LINE, FIRST_JUMP, JUMPS, OFF_THE_LINE, ONE_ACTION
from mcref.zoning.actions import LINE_CHANGE, MAIN_LINE_JUMP, ZONE_CHANGE

FEW_STOPS = 3


class Move:
    """A judged move, as the patterns look at it."""

    def __init__(self, network: Network, verdict: Verdict) -> None:
        self.rule = verdict.rule
        self.actions: list[str] = verdict.explanation.details["actions"]
        self.stations = [network.stations[hop.station] for hop in verdict.route]
        self.ways = [hop.by for hop in verdict.route[1:]]
        self.start, self.end = self.stations[0], self.stations[-1]
        self.on_a_boundary = len(self.start.zones) > 1 or len(self.end.zones) > 1

    @property
    def rides_after_jump(self) -> int:
        """How many stops follow the only jump; -1 without exactly one."""
        return len(self.ways) - 1 - self.ways.index(JUMP) if self.ways.count(JUMP) == 1 else -1

    @property
    def zones_apart(self) -> bool:
        return set(self.start.zones).isdisjoint(self.end.zones)

    @property
    def invites_a_jump(self) -> bool:
        """With a line in common a player would ride, and rule 3 would be as fair an answer as rule 2."""
        return set(self.start.lines).isdisjoint(self.end.lines)

    @property
    def picks_a_line(self) -> bool:
        """Whether it sets off on a line, and the start has another that does not serve the end."""
        return self.ways[0] not in (JUMP, LINK) and bool(self.other_lines)

    @property
    def other_lines(self) -> list[str]:
        return [line for line in self.start.lines if line not in self.ways and line not in self.end.lines]


class Pattern(NamedTuple):
    topic: str
    legal: bool
    starts_at: Callable[[Station], bool]
    fits: Callable[[Move], bool]


def _anywhere(station: Station) -> bool:
    return True


def _main_line(station: Station) -> bool:
    return station.main_line


def _not_main_line(station: Station) -> bool:
    return not station.main_line


def _on_two_lines(station: Station) -> bool:
    return len(station.lines) > 1


def _too_much(move: Move, *actions: str) -> bool:
    return move.rule == ONE_ACTION and sorted(move.actions) == sorted(actions)


PATTERNS = (
    Pattern(JUMPS, True, _main_line, lambda m: m.ways == [JUMP]),
    Pattern(JUMPS, True, _main_line, lambda m: m.ways == [JUMP] and m.start.zones != m.end.zones),
    Pattern(JUMPS, False, _main_line, lambda m: m.rule == JUMPS and m.invites_a_jump),
    Pattern(JUMPS, False, _main_line, lambda m: m.rule == JUMPS and m.invites_a_jump and m.on_a_boundary),
    Pattern(ONE_ACTION, True, _anywhere, lambda m: m.actions == [ZONE_CHANGE] and JUMP not in m.ways),
    Pattern(ONE_ACTION, True, _anywhere, lambda m: m.actions == [LINE_CHANGE] and JUMP not in m.ways),
    Pattern(ONE_ACTION, True, _anywhere, lambda m: len(m.actions) == 1 and m.on_a_boundary and JUMP not in m.ways),
    Pattern(ONE_ACTION, False, _anywhere, lambda m: _too_much(m, ZONE_CHANGE, ZONE_CHANGE) and m.zones_apart),
    Pattern(ONE_ACTION, False, _anywhere, lambda m: _too_much(m, ZONE_CHANGE, ZONE_CHANGE) and not m.zones_apart),
    Pattern(ONE_ACTION, False, _anywhere, lambda m: _too_much(m, ZONE_CHANGE, LINE_CHANGE)),
    Pattern(ONE_ACTION, False, _anywhere, lambda m: _too_much(m, LINE_CHANGE, LINE_CHANGE)),
    Pattern(ONE_ACTION, False, _not_main_line, lambda m: _too_much(m, MAIN_LINE_JUMP, LINE_CHANGE)),
    Pattern(ANY_LINE, True, _on_two_lines, lambda m: m.picks_a_line and len(m.actions) == 1),
    Pattern(ANY_LINE, False, _on_two_lines, lambda m: m.picks_a_line and m.rule == ONE_ACTION),
    Pattern(FIRST_JUMP, True, _main_line, lambda m: m.ways[0] == JUMP and m.rides_after_jump > 0 and bool(m.actions)),
    Pattern(FIRST_JUMP, False, _main_line, lambda m: m.ways[0] == JUMP and m.rule == ONE_ACTION),
    Pattern(FIRST_JUMP, False, _main_line, lambda m: m.ways[0] == JUMP and m.rule == OFF_THE_LINE),
    Pattern(OFF_THE_LINE, True, _not_main_line, lambda m: m.rides_after_jump > 0),
    Pattern(OFF_THE_LINE, True, _not_main_line, lambda m: m.rides_after_jump == 0),
    Pattern(OFF_THE_LINE, False, _anywhere, lambda m: m.rule == OFF_THE_LINE and 0 < m.rides_after_jump <= FEW_STOPS),
)
