"""Routes folded into lines, and each line's track laid from the orders in which its trains call."""

from __future__ import annotations

import colorsys
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count, groupby, pairwise
from typing import NamedTuple

import networkx
from networkx.utils import UnionFind

from mcref.network.geometry import Point
from mcref.network.gtfs.labels import EDGE, clean_text, without_platform
from mcref.network.gtfs.timetable import Route
from mcref.network.route import OFF_TRACK
from mcref.prose import counted, sampled

Pattern = tuple[int, ...]  # places, in the order called at

_VARIANT = re.compile(
    r"(?<=\w)(?:[\s(_–:-]+(?:express?o?|exp|expr[eé]s|rapid|limited|local|fast|semi-fast|skip-stop|all stops|branch|"
    r"ramal|short|night|up|down|dn|inner|outer|north|south|east|west|ida|vuelta|volta|aller|retour)\b.*|[-_][NSEW]"
    r"|[\s(（]*(?:快速|急行|特急|各停|普通|급행|완행|지선|支線|支线|快车|[内外]回り|[内外]环|[上下][り行]|[내외]선)[)）]?)$",
    re.IGNORECASE,
)
_TIMES_COMMONER = 20
_LETTERED = re.compile(r"(.*\d)[ -]?[A-Za-z]|(.+)[Xx]")
_ENDS = re.compile(r"\S (?:to|-|–|<?->|<>|↔|→) \S|\S[~〜→⇔]\S")
_PALETTE = (
    "#D7263D", "#1B6FC2", "#1E9E54", "#F28C18", "#8347AD", "#12A5B0", "#9A5B25", "#E3579F", "#7C8A1E", "#5C6B7A",
)  # fmt: skip


class DraftLine(NamedTuple):
    name: str
    colour: str
    other_names: tuple[str, ...]
    mode: str
    patterns: list[Pattern]


class _Service:
    """A route, with its calls given as places."""

    def __init__(self, route: Route, place_of: Mapping[str, int]) -> None:
        self.route = route
        self.patterns: Counter[Pattern] = Counter()
        for stops, trips in route.patterns.items():
            if len(pattern := tuple(place for place, _ in groupby(map(place_of.__getitem__, stops)))) > 1:
                self.patterns[pattern] += trips
        self.places = {place for pattern in self.patterns for place in pattern}
        self.steps = {step for pattern in self.patterns for step in pairwise(pattern)}
        self.one_way = not any((b, a) in self.steps for a, b in self.steps)
        self.name = route.short_name or route.long_name or clean_text(route.id) or "Unnamed"
        # Some feeds put the line before an underscore, and a code for the journey in the short name.
        if found := re.fullmatch(r"([^\W_]+)_.+ to .+", route.long_name):
            self.name = found[1].title()
        self.stem = _VARIANT.sub("", without_platform(self.name)).rstrip(EDGE) or self.name
        self.named_for_ends = self.name == route.long_name and _ENDS.search(self.name) is not None


def fold_routes(routes: Sequence[Route], place_of: Mapping[str, int], notes: list[str]) -> list[DraftLine]:
    services = [service for route in routes if (service := _Service(route, place_of)).patterns]
    families = UnionFind(range(len(services)))
    for (i, a), (j, b) in combinations(enumerate(services), 2):
        if a.route.mode == b.route.mode and not a.places.isdisjoint(b.places) and _one_line(a, b):
            families.union(i, j)
    groups = [[services[index] for index in group] for group in sorted(map(sorted, families.to_sets()))]
    names = _line_names(groups)
    colours = _colours(groups, notes)
    long_names = Counter(name for group in groups for name in {service.route.long_name for service in group})
    lines, folded = [], []
    for group, name, colour in zip(groups, names, colours, strict=True):
        own = {service.route.long_name for service in group}
        others = [other for other in own if len(own) == long_names[other] == 1 and other and other not in names]
        others += {service.name for service in group if _spelt_out(service.route) == name} - set(names)
        trips = sum((service.patterns for service in group), Counter[Pattern]())
        slips = [pattern for pattern in trips if _is_out_of_order(pattern, trips)]
        if slips:
            odd = counted(sum(trips[pattern] for pattern in slips), "trip")
            notes.append(f"Left out {odd} on {name} whose stops are out of the order that the rest keep.")
        patterns = sorted(trips.keys() - slips)
        lines.append(DraftLine(name, colour, tuple(others), group[0].route.mode, patterns))
        if len(group) > 1:
            variants = sorted({service.name for service in group} - {name})
            folded.append(f"{sampled(variants, 2) or f'{len(group)} routes'} into {name}")
    if folded:
        notes.append(f"Folded {sampled(folded, 8)}.")
    return sorted(lines, key=lambda line: natural_order(line.name))


def _is_out_of_order(pattern: Pattern, trips: Counter[Pattern]) -> bool:
    """Whether it is rare, and goes back and forth along the stations of a far commoner trip."""
    for usual in (other for other in trips if trips[other] >= _TIMES_COMMONER * trips[pattern]):
        if set(pattern) <= set(usual) and len(set(usual)) == len(usual) and len(set(pattern)) == len(pattern):
            gaps = [usual.index(b) - usual.index(a) for a, b in pairwise(pattern)]
            # A step from one end of the usual trip to the other closes a loop.
            if len({gap > 0 for gap in gaps if abs(gap) < len(usual) - 1}) > 1:
                return True
    return False


def natural_order(name: str) -> list[tuple[int, str]]:
    """2 before 10."""
    return [(len(part), part) if index % 2 else (0, part) for index, part in enumerate(re.split("([0-9]+)", name))]


def _one_line(a: _Service, b: _Service) -> bool:
    """Of two routes that meet."""
    colours = a.route.colour, b.route.colour
    shared = len(a.places & b.places)
    if a.route.agency != b.route.agency and (shared < 2 or (None not in colours and colours[0] != colours[1])):
        return False
    if a.name.casefold() == b.name.casefold():
        return True
    if a.stem.casefold() == b.stem.casefold():
        return shared > 1 or colours[0] == colours[1] is not None
    if shared < 2:
        return False
    if f"{a.name}x".lower() == b.name.lower() or f"{b.name}x".lower() == a.name.lower():
        return True
    if None not in colours and colours[0] != colours[1]:
        return False
    if _unlettered(a.name) == _unlettered(b.name):
        return True
    if a.named_for_ends and b.named_for_ends and None not in colours:
        return True
    # A route that is called only `Express` belongs to the line whose stations it uses.
    fast, slow = sorted((a, b), key=lambda service: len(service.places))
    if re.match("express|rapid|limited", fast.name, re.IGNORECASE) and fast.places < slow.places:
        return True
    retraced = sum((second, first) in b.steps for first, second in a.steps)
    return a.one_way and b.one_way and retraced >= 0.8 * max(len(a.steps), len(b.steps))


def _unlettered(name: str) -> str:
    found = _LETTERED.fullmatch(name)
    return (found[1] or found[2]) if found else name


def _group_name(group: Sequence[_Service]) -> str:
    stems = [service.stem for service in group]
    for forms in ([service.name for service in group], stems, list(map(_unlettered, stems))):
        if len({name.casefold() for name in forms}) == 1:
            return forms[0]
    return min(group, key=lambda service: (-len(service.places), service.name)).stem


def _spelt_out(route: Route) -> str | None:
    """`Red`, where the short name is only `R` or `RD`."""
    short, word = route.short_name, re.sub(r"(?i) line$", "", route.long_name)
    is_short = short.isalpha() and len(short) <= 2 and word.isalpha() and len(word) > 2
    return route.long_name if is_short and re.match(".*".join(short), word, re.IGNORECASE) else None


def _line_names(groups: Sequence[Sequence[_Service]]) -> list[str]:
    """Lines that share a name but never meet, such as three shuttles called S, take their long names."""
    first_choices = []
    for group in groups:
        name = _group_name(group)
        first_choices.append(next((_spelt_out(it.route) or name for it in group if it.name == name), name))
    uses = Counter(first_choices)
    names: list[str] = []
    for group, name in zip(groups, first_choices, strict=True):
        name = name.title() if name in OFF_TRACK else name
        choices = [name]
        if uses[name] > 1:
            route = group[0].route
            modes = {other[0].route.mode for other, same in zip(groups, first_choices, strict=True) if same == name}
            choices = [f"{route.mode.title()} {name}"] if len(modes) > 1 else [route.long_name, name]
        taken = {*names, *OFF_TRACK, "", *(other for other in uses if other != name)}
        numbered = (f"{name} ({number})" for number in count(2))
        names.append(next((c for c in choices if c not in taken), "") or next(c for c in numbered if c not in taken))
    return names


def _colours(groups: Sequence[Sequence[_Service]], notes: list[str]) -> list[str]:
    # White is what GTFS takes a missing colour to be, and one colour for every line tells none apart.
    given = [
        next((s.route.colour for s in sorted(group, key=lambda s: -len(s.places)) if s.route.colour), "#FFFFFF")
        for group in groups
    ]
    if len(given) > 2 and len(set(given)) == 1:
        given = ["#FFFFFF"] * len(given)
    if missing := given.count("#FFFFFF"):
        notes.append(f"Chose colours for {missing} of the lines, since the feed gives them none of their own.")
    spare = (colour for colour in _spare_colours() if colour not in given)
    return [next(spare) if colour == "#FFFFFF" else colour for colour in given]


def _spare_colours() -> Iterator[str]:
    yield from _PALETTE
    for turn in count(1):
        red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(turn * 0.381966 % 1, 0.42, 0.7))
        yield f"#{red:02X}{green:02X}{blue:02X}"


# How much longer than a step the way round by other stations may be, for the step to be only skipping them.
DETOUR_THAT_A_TRAIN_MAKES = 4.0
DETOUR_THAT_NO_TRAIN_MAKES = 1.3


def lay_track(patterns: Sequence[Pattern], points: Mapping[int, Point]) -> tuple[networkx.Graph[int], int]:
    """The line's steps, and how many were dropped for only skipping stations.

    The way round must avoid every station at which the step's own trains call. That is what keeps loops: a train
    that closes one calls at the stations on the other side of it too.
    """
    located = all(place in points for pattern in patterns for place in pattern)
    track: networkx.Graph[int] = networkx.Graph()
    users: dict[frozenset[int], set[int]] = {}
    lengths: dict[frozenset[int], float] = {}
    trains_at: dict[int, set[int]] = {}
    for number, pattern in enumerate(patterns):
        for place in pattern:
            trains_at.setdefault(place, set()).add(number)
        for a, b in pairwise(pattern):
            users.setdefault(frozenset((a, b)), set()).add(number)
            lengths[frozenset((a, b))] = max(math.dist(points[a], points[b]), 0.001) if located else 1
            track.add_edge(a, b, length=lengths[frozenset((a, b))])
    dropped = 0
    # A step that is the only way between its ends skips nothing.
    on_loops = {frozenset(step) for chain in networkx.chain_decomposition(track) for step in chain}
    for step in sorted(on_loops, key=lambda step: (-lengths[step], sorted(step))):
        (a, b), length = sorted(step), lengths[step]
        own = users[step]
        if (trains_at[a] & trains_at[b]) - own:
            longest = length * DETOUR_THAT_A_TRAIN_MAKES if located else math.inf
        else:
            longest = length * DETOUR_THAT_NO_TRAIN_MAKES if located else 0
        avoided = {place for number in own for place in patterns[number]} - step
        others = networkx.restricted_view(track, avoided, [(a, b)])
        if b in networkx.single_source_dijkstra_path_length(others, a, longest, "length"):
            track.remove_edge(a, b)
            dropped += 1
    return track, dropped


def runs_of(steps: Sequence[tuple[str, str]]) -> list[tuple[str, ...]]:
    """Each step once, in runs that read well: the longest first, then the branches."""
    left: networkx.Graph[str] = networkx.Graph(sorted((min(step), max(step)) for step in steps))
    runs = []
    while left:
        start = _furthest(left, min(left))[-1]
        run = _furthest(left, start)
        left.remove_edges_from(pairwise(run))
        for _ in range(2):
            while run[0] != run[-1] and (onward := min(left[run[-1]], default=None)) is not None:
                left.remove_edge(run[-1], onward)
                run.append(onward)
            run.reverse()
        left.remove_nodes_from([station for station in set(run) if not left[station]])
        runs.append(min(tuple(run), tuple(reversed(run))))
    return sorted(runs, key=lambda run: (-len(run), run))


def _furthest(graph: networkx.Graph[str], start: str) -> list[str]:
    paths = networkx.single_source_shortest_path(graph, start)
    return list(max(paths.values(), key=lambda path: (len(path), path[-1])))


def find_ring(lines: Iterable[tuple[networkx.Graph[int], Sequence[Pattern]]], points: Mapping[int, Point]) -> list[int]:
    """The widest loop that trains go round and that makes up most of its line, clockwise. Empty if there is none."""
    best: tuple[float, list[int]] = (0, [])
    for track, patterns in lines:
        loops = networkx.cycle_basis(track)
        if len(loops) != 1 or len(loop := loops[0]) <= max(3, len(track) / 2) or not points.keys() >= set(loop):
            continue
        if len(loop) == len(track) or any(map(set(loop).issubset, patterns)):
            corners = [points[place] for place in (*loop, loop[0])]
            area = sum((bx - ax) * (by + ay) for (ax, ay), (bx, by) in pairwise(corners)) / 2
            if abs(area) > 0.01:
                best = max(best, (abs(area), loop if area > 0 else loop[::-1]))
    return best[1]
