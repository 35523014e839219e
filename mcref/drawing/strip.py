"""A route as a strip map: the track across the page, names above and below it, and the zones underneath."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from mcref.drawing.palette import line_colours
from mcref.drawing.spans import ALARM, FAINT, LINE_NAME, STRONG, TRACK, Page, Row, Span, columns, row_columns
from mcref.game.verdict import Verdict
from mcref.network import Network, Route
from mcref.network.route import OFF_TRACK

_INDENT = 2
_MOST_STOPS = 16  # a longer route is told in brief
_FEWEST_FOLDED = 2


class _Stop(NamedTuple):
    """A station, and the way to it from the one shown before."""

    name: Span
    symbol: Span
    rail: Span  # one column of the way
    leg: Span  # the name of the line, or of the jump
    begins_leg: bool
    marks: Row  # on the way: stops left out, a zone boundary, a fault
    zone: str
    is_fault: bool


def verdict_strip(network: Network, verdict: Verdict, page: Page, goal: str | None) -> list[Row]:
    why = verdict.explanation
    route, fault = why.drawn or (why.route, why.fault if verdict.legal is False else None)
    return strip_map(network, route, page, fault, why.title_at_fault or why.title, goal)


def strip_map(
    network: Network,
    route: Route,
    page: Page,
    fault: int | None = None,
    rule: str = "",
    goal: str | None = None,
    landmarks: Collection[str] = (),
) -> list[Row]:
    """`fault` is the hop at which `rule` breaks. A route too long for one strip goes on in another below.

    With `landmarks`, the strip is kept short: it names those, and the stops where something happens.
    """
    rows: list[Row] = []
    band = _Band(page, rule)
    for stop in _stops(network, route, page, fault, goal, landmarks) if len(route) > 1 else ():
        if not band.add(stop):
            rows += [*band.rows(onward=stop.rail), []]
            band = _Band(page, rule)
            band.add(stop)
    return [*rows, *band.rows()]


def _stops(
    network: Network, route: Route, page: Page, fault: int | None, goal: str | None, landmarks: Collection[str]
) -> Iterator[_Stop]:
    glyphs, colours, last = page.glyphs, line_colours(network), len(route) - 1
    zones = [network.stations[hop.station].zones if hop.station in network.stations else () for hop in route]
    ends = {0, last, *(i for i in range(last) if route[i].by != route[i + 1].by or route[i].by not in colours)}
    named = {*ends, *(i for i in range(last) if route[i].station in landmarks)}
    kept = {*named, *(i for i in range(1, last) if zones[i] != zones[i - 1] or route[i].station == goal)}
    kept |= set() if fault is None else {fault - 1, fault}
    previous = 0
    for index in _shown(len(route), kept) if landmarks or last >= _MOST_STOPS else range(len(route)):
        station, by = route[index]
        colour = colours.get(by or route[1].by or "")
        on_track = by in colours
        marks = []
        if index - previous > 1:
            marks.append(Span(f" {index - previous - 1} more ", FAINT))
        if index and zones[index] and zones[previous] and set(zones[index]).isdisjoint(zones[previous]):
            marks.append(Span(glyphs.boundary, STRONG))
        if index and index == fault:
            marks.append(Span(glyphs.fault, ALARM))
        symbol = Span(glyphs.change, STRONG) if index in ends else Span(glyphs.stop, TRACK, colour)
        if station == goal:
            symbol = Span(glyphs.goal, STRONG)
        leg = page.cut(OFF_TRACK.get(by or "", by or ""), page.width // 4)
        yield _Stop(
            Span(page.cut(station, page.width // 2 - 2), STRONG if index in named else ""),
            Span(glyphs.fault, ALARM) if index == fault == 0 else symbol,
            Span("" if not index else glyphs.track if on_track else glyphs.off_track, TRACK, colour),
            Span(f" {leg} ", LINE_NAME if on_track else STRONG, colour),
            previous in ends,
            marks,
            page.cut("/".join(zones[index]), 12),
            index == fault,
        )
        previous = index


def _shown(count: int, kept: set[int]) -> list[int]:
    """The stops to name, without the runs of stops where nothing happens."""
    shown: list[int] = []
    quiet: list[int] = []
    for index in range(count):
        if index in kept:
            shown += [*quiet, index] if len(quiet) < _FEWEST_FOLDED else [index]
            quiet = []
        else:
            quiet.append(index)
    return shown


class _Band:
    """As much of the route as fits across the page."""

    def __init__(self, page: Page, rule: str) -> None:
        self.page = page
        self.rule = rule
        self.track: list[Span] = [Span(" " * _INDENT)]
        self.names: tuple[list[Span], list[Span]] = [], []
        self.zones: list[Span] = []
        self.zone = ""
        self.count = 0
        self.fault_column: int | None = None

    def add(self, stop: _Stop) -> bool:
        """False if there is no room. An empty band always takes a stop."""
        names, rail = self.names[self.count % 2], stop.rail
        zone = "" if stop.zone == self.zone else stop.zone if self.zones else f"zone {stop.zone}"
        way: list[Span] = []
        if rail.text:
            way = [rail, stop.leg] if stop.begins_leg or not self.count else [rail]
            way += [*(span for mark in stop.marks for span in (rail, mark)), rail]
        start = row_columns(self.track)
        column = max(start + row_columns(way), row_columns(names) + 2, (row_columns(self.zones) + 2) * bool(zone))
        divider = self.page.glyphs.divider if zone and self.zones else ""
        needs = max(columns(stop.name.text), columns(divider + zone), 3)
        if self.count and column + needs > self.page.width:
            return False
        slack = column - start - row_columns(way)
        way.insert(min(len(way), 2), rail._replace(text=rail.text * slack))
        self.track += [*way, stop.symbol]
        if stop.is_fault:
            self.fault_column = max(column - 2, _INDENT)
        # On a very narrow page, a name is drawn back from its station rather than over the edge.
        place = max(min(column, self.page.width - needs), 0)
        names += [Span(" " * (place - row_columns(names))), stop.name]
        if stop.zone != self.zone:
            self._rule_zones(place)
            self.zones.append(Span(divider + zone if stop.zone else divider, FAINT))
        self.zone = stop.zone
        self.count += 1
        return True

    def _rule_zones(self, column: int) -> None:
        gap = column - row_columns(self.zones)
        ruled = self.zone and gap > 2
        self.zones.append(Span(f" {self.page.glyphs.rule * (gap - 2)} " if ruled else " " * gap, FAINT))

    def rows(self, onward: Span | None = None) -> list[Row]:
        if not self.count:
            return []
        page = self.page
        self._rule_zones(row_columns(self.track) + 1)
        track = [*self.track, onward._replace(text=onward.text + page.glyphs.more)] if onward else self.track
        rows: list[Row] = [self.names[0], track, self.names[1], self.zones]
        if self.fault_column is not None:
            rows.append(self._pointer(self.fault_column))
        return [row for row in rows if any(span.text.strip() for span in row)]

    def _pointer(self, column: int) -> Row:
        """The rule's title beside an arrow, on whichever side has room, and shortened if neither has."""
        page, arrow = self.page, self.page.glyphs.pointer
        for rule in (self.rule or "the rule", self.rule.partition(":")[0]):
            words = page.shown(f"breaks {rule}")
            if column + 2 + columns(words) <= page.width:
                return [Span(" " * column), Span(f"{arrow} {words}", ALARM)]
            if columns(words) < column:
                return [Span(" " * (column - columns(words) - 1)), Span(f"{words} {arrow}", ALARM)]
        return [Span(" " * column), Span(page.cut(f"{arrow} breaks the rule", page.width - column), ALARM)]
