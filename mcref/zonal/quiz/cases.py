"""Finding positions on a map that turn on one rule. An illegal one is a near miss: just one action too many."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple, TypeVar

from mcref.game import Verdict
from mcref.network import JUMP, LINK, Network, Station
from mcref.zonal.quiz.topics import ANY_LINE, FIRST_JUMP, JUMPS, OFF_THE_LINE, ONE_ACTION, OPENING, WINNING
from mcref.zonal.search import ACTIONS_A_TURN
from mcref.zonal.state import ZonalBase
from mcref.zonal.verdicts import LINE_CHANGE, MAIN_LINE_JUMP, NO_REPEATS, ZONE_CHANGE, UnrepeatedMoves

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
    def leaves_its_line(self) -> bool:
        """Whether it goes on after a jump that lands off the line, whichever rule the verdict cites."""
        return any(
            way == JUMP and self.stations[hop + 1].name != self.end.name and not self._keeps_to_a_line(hop)
            for hop, way in enumerate(self.ways)
        )

    def _keeps_to_a_line(self, hop: int) -> bool:
        ridden = self.ways[hop - 1] if hop else LINK
        lines = self.stations[hop].lines if ridden in (JUMP, LINK) else (ridden,)
        return any(line in self.stations[hop + 1].lines for line in lines)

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
    return move.rule == ONE_ACTION and not move.leaves_its_line and sorted(move.actions) == sorted(actions)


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
    Pattern(FIRST_JUMP, False, _main_line, lambda m: m.ways[0] == JUMP and m.rule != JUMPS and not m.leaves_its_line),
    Pattern(FIRST_JUMP, False, _main_line, lambda m: m.ways[0] == JUMP and m.rule != JUMPS and m.leaves_its_line),
    Pattern(OFF_THE_LINE, True, _not_main_line, lambda m: m.rides_after_jump > 0),
    Pattern(OFF_THE_LINE, True, _not_main_line, lambda m: m.rides_after_jump == 0),
    Pattern(OFF_THE_LINE, False, _anywhere, lambda m: m.rule == OFF_THE_LINE and 0 < m.rides_after_jump <= FEW_STOPS),
    Pattern(OFF_THE_LINE, False, _anywhere, lambda m: m.rule == ONE_ACTION and m.leaves_its_line),
)


T = TypeVar("T")

MOST_FRUITLESS_STATIONS = 60  # in a row, before a pattern is taken to be absent from the map
MOST_MOVES_TRIED = 150  # from one station
CALLS_RECALLED = 4


class Case(NamedTuple):
    verdict: Verdict
    arrived_by: str | None = None  # the last player's line
    called: tuple[str, ...] = ()  # the game so far, under no-repeats


class Cases:
    def __init__(self, rules: ZonalBase, random: Random) -> None:
        self.network = rules.network
        self.moves = rules.moves
        self.goal = rules.goal
        self.random = random
        self._sources: dict[tuple[str, bool], list[Iterator[Case]]] = {}
        self._given: set[tuple[str | None, str | None]] = set()

    def take(self, topic: str, legal: bool, suits: Callable[[Case], bool] = lambda case: True) -> Case | None:
        """A new case, of any one of the topic's shapes. None when the map has no more that suit."""
        if (topic, legal) not in self._sources:
            self._sources[topic, legal] = self._shapes(topic, legal)
        sources = self._sources[topic, legal]
        untried = list(range(len(sources)))
        while untried:
            untried.remove(index := self.random.choice(untried))
            for case in sources[index]:
                if (ends := (case.verdict.origin, case.verdict.destination)) in self._given:
                    continue
                if suits(case):
                    self._given.add(ends)
                    return case
                sources[index] = chain([case], sources[index])
                break
        return None

    def breaks_one_rule(self, case: Case) -> bool:
        """Not where the verdict cites rule 3, and rule 6 would be as fair an answer."""
        return case.verdict.rule != ONE_ACTION or not Move(self.network, case.verdict).leaves_its_line

    def shuffled(self, items: Iterable[str]) -> list[str]:
        ordered = sorted(items)
        self.random.shuffle(ordered)
        return ordered

    def near_misses(self, origin: str) -> frozenset[str]:
        """The stations that take one action too many."""
        return self.moves.search.reachable(origin, ACTIONS_A_TURN + 1).difference(self.moves.destinations(origin))

    def origins(self) -> list[str]:
        return self.shuffled(name for name in self.network.stations if name != self.goal)

    def _shapes(self, topic: str, legal: bool) -> list[Iterator[Case]]:
        if topic == OPENING:
            return self._openings(legal)
        if topic == WINNING:
            return [self._wins(legal)]
        if topic == NO_REPEATS:
            return [_in_rotation(self.shuffled(self.moves.destinations(None)), partial(self._games, legal))]
        return [
            _in_rotation(
                [name for name in self.origins() if pattern.starts_at(self.network.stations[name])],
                partial(self._matches, pattern),
            )
            for pattern in PATTERNS
            if (pattern.topic, pattern.legal) == (topic, legal)
        ]

    def _matches(self, pattern: Pattern, origin: str) -> Iterator[Case]:
        ends = self.moves.destinations(origin) if pattern.legal else self.near_misses(origin)
        for destination in self.shuffled(ends)[:MOST_MOVES_TRIED]:
            verdict = self.moves.check(origin, destination)
            move = Move(self.network, verdict)
            if pattern.fits(move):
                yield Case(verdict, self.random.choice(move.other_lines) if pattern.topic == ANY_LINE else None)

    def _openings(self, legal: bool) -> list[Iterator[Case]]:
        """Grouped by what makes each one hard, so that the rare kinds come up as often as the common."""
        groups: dict[object, list[str]] = {}
        for name in self.origins():
            station = self.network.stations[name]
            if len(self.moves.opening_faults(name)) == (not legal) and self._near_the_opening_zones(name):
                shared_track = station.interchange and len(self.network.adjacent(name)) <= 2
                kind = (station.main_line, station.interchange, shared_track, legal and len(station.zones))
                groups.setdefault(kind, []).append(name)
        return [(Case(self.moves.check(None, name)) for name in names) for names in groups.values()]

    def _near_the_opening_zones(self, name: str) -> bool:
        zones = self.network.zones
        nearby = (zone for index in self.moves.search.zones[name] for zone in zones[max(index - 1, 0) : index + 2])
        return any(zone in self.moves.opening_zones for zone in nearby)

    def _wins(self, legal: bool) -> Iterator[Case]:
        for origin in self.origins():
            if self.goal and (self.moves.wins_from(origin) if legal else self.goal in self.near_misses(origin)):
                yield Case(self.moves.check(origin, self.goal))

    def _games(self, legal: bool, opening: str) -> Iterator[Case]:
        """A short game from this opening, and a move after it that repeats a call or only passes through one."""
        called = [opening]
        while len(called) < CALLS_RECALLED:
            onward = set(self.moves.destinations(called[-1])).difference(called, [self.goal])
            if not onward:
                break
            called.append(self.shuffled(onward)[0])
        unrepeated = UnrepeatedMoves(self.moves, frozenset(called))
        verdicts = [unrepeated.check(called[-1], end) for end in self.shuffled(self.moves.destinations(called[-1]))]
        fitting = [verdict for verdict in verdicts if verdict.legal == legal]
        if fitting and len(called) > 1:
            most_tempting = max(fitting, key=lambda verdict: sum(hop.station in called for hop in verdict.route))
            yield Case(most_tempting, called=tuple(called))


def _in_rotation(stations: Iterable[str], found_at: Callable[[str], Iterator[T]]) -> Iterator[T]:
    """One from each station in turn, then a second from each, and so on."""
    waiting = deque(map(found_at, stations))
    fruitless = 0
    while waiting and fruitless < MOST_FRUITLESS_STATIONS:
        source = waiting.popleft()
        found = next(source, None)
        fruitless = fruitless + 1 if found is None else 0
        if found is not None:
            waiting.append(source)
            yield found
