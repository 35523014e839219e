"""Legal moves, sorted into groups by the lines that they ride and the actions that they spend."""

from itertools import groupby
from typing import NamedTuple

from mcref.drawing.palette import line_colours
from mcref.drawing.spans import FAINT, LINE_NAME, STRONG, Page, Row, Span
from mcref.game.variant import Situation
from mcref.game.verdict import Explanation
from mcref.limits import MOST_ROUTES_LISTED
from mcref.network import Network
from mcref.network.route import DIRECT, OFF_TRACK
from mcref.prose import counted, listed, spelt

_MOST_LEGS_NAMED = 3
_MOST_GROUPS = 24  # past this, longer moves are grouped by their first leg alone
_FEWEST_SUMMED_UP, _MOST_EXCEPTIONS = 100, 40  # where nearly any station opens, the rest are named instead


class Way(NamedTuple):
    """How a move is made. Plainer ways sort first."""

    length: int  # in legs
    legs: tuple[str, ...]  # those that are named: lines, jumps or links
    spends: tuple[str, ...]  # actions that the legs do not show
    cost: str = ""  # what the move is charged, in the variant's own words

    def heading(self, network: Network) -> Row:
        colours = line_colours(network)
        spans: list[Span] = []
        for leg in self.legs:
            spans += [Span(", then ")] * bool(spans)
            if leg in colours:
                before, _, after = network.lines[leg].label.rpartition(leg)
                spans += [Span(before), Span(leg, LINE_NAME, colours[leg]), Span(after)]
            else:
                spans.append(Span(OFF_TRACK.get(leg, leg), STRONG))
        if changes := self.length - len(self.legs):
            spans.append(Span(f", then {spelt(changes)} {'change' if changes == 1 else 'changes'}"))
        if self.spends:
            spans.append(Span(f", with {listed(f'a {action}' for action in self.spends)}"))
        if self.cost:
            spans.append(Span(f", for {self.cost}"))
        return spans


def grouped_moves(network: Network, situation: Situation) -> dict[Way, list[str]]:
    """Every destination once, under its plainest way. Openings, and a very long list, go under their line."""
    generator, origin = situation
    names = sorted(generator.destinations(origin))
    if origin is None or len(names) > MOST_ROUTES_LISTED:
        stations = map(network.stations.__getitem__, names)
        ways = [Way(1, ("interchange",) if station.interchange else station.lines, ()) for station in stations]
    else:
        ways = [_way(generator.check(origin, name).explanation) for name in names]
        for longest in range(_MOST_LEGS_NAMED - 1, 0, -1):
            if len(set(ways)) > _MOST_GROUPS:
                ways = [way._replace(legs=way.legs[:1]) if way.length > longest else way for way in ways]
    groups: dict[Way, list[str]] = {way: [] for way in sorted(ways)}
    for name, way in zip(names, ways, strict=True):
        groups[way].append(name)
    return groups


def _way(why: Explanation) -> Way:
    legs = tuple(by for by, _ in groupby(hop.by for hop in why.route) if by) or (DIRECT,)
    # A variant may list what a move spends under `actions`. On a move of several legs, the legs say as much.
    actions = why.details.get("actions") if len(legs) == 1 and legs[0] not in OFF_TRACK else None
    spends = tuple(map(str, actions)) if isinstance(actions, list | tuple) else ()
    return Way(
        len(legs), legs if len(legs) <= _MOST_LEGS_NAMED else legs[:1], spends, str(why.details.get("cost") or "")
    )


def move_rows(network: Network, situation: Situation, page: Page, goal: str | None = None) -> list[Row]:
    groups = grouped_moves(network, situation)
    total, origin = sum(map(len, groups.values())), situation.origin
    if origin is None and total > _FEWEST_SUMMED_UP and len(network.stations) - total <= _MOST_EXCEPTIONS:
        others = sorted(set(network.stations).difference(*groups.values()))
        return page.sentence([Span(f"{total:,} openings: any station{' but ' * bool(others)}{listed(others)}.")])
    summary = f"{counted(total, 'move')} from {origin}." if origin else f"{counted(total, 'opening')}."
    stops = network.stops_to(goal) if goal else {}
    summary += " In brackets: stops from the goal." * any(name in stops for names in groups.values() for name in names)
    rows = page.sentence([Span(summary if total else "There is no move.")])
    for way, names in groups.items():
        rows += page.sentence([*way.heading(network), Span(f" ({len(names)})", FAINT)])
        marked = (
            [Span(f"{page.glyphs.goal} {name}", STRONG)]
            if name == goal
            else [Span(name), Span(f" [{stops[name]}]" if name in stops else "", FAINT)]
            for name in names
        )
        rows += page.flowed(marked, indent=2, hang=0)
    return rows
