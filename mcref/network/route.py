"""A way across the network, and how a referee reads it out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from mcref.network.model import Network

JUMP = "jump"
LINK = "link"
DIRECT = "direct"
OFF_TRACK = {JUMP: "main-line jump", LINK: "link", DIRECT: "straight"}


class Hop(NamedTuple):
    station: str
    by: str | None  # a line's name, JUMP, LINK or DIRECT; None at the start


Route = tuple[Hop, ...]


def is_change(on: str | None, by: str | None) -> bool:
    """Whether one hop after another changes line. A link is the change, so boarding after it is free."""
    return on is not None and (by == LINK or on not in (by, LINK))


def describe_route(network: Network, route: Route, via: Sequence[str] = ()) -> str:
    """`Central line to Stratford, main-line jump to Ealing Broadway`.

    It names any `via` stations on the way, and enough others to tell a long way round from the shortest.
    """
    legs: list[str] = []
    passed: list[str] = []
    last, named = len(route) - 1, 0
    for index in range(1, last + 1):
        station, by = route[index]
        rides_on = index < last and route[index + 1].by == by and by not in OFF_TRACK
        if by is None or (rides_on and station not in via):
            continue
        if index - named > 1:
            passed += _detour(network, by, [hop.station for hop in route[named : index + 1]])
        named = index
        if rides_on:
            passed.append(station)
        else:
            through = f" via {', '.join(passed)}" if passed else ""
            legs.append(f"{OFF_TRACK.get(by) or network.lines[by].label} to {station}{through}")
            passed = []
    return ", ".join(legs)


def _detour(network: Network, line: str, ride: list[str]) -> list[str]:
    """The fewest stations that cut a ride into shortest paths along its line, the best known by choice."""
    onward, back, stops = _stops_along(network, line, ride[0]), _stops_along(network, line, ride[-1]), len(ride) - 1
    if onward.get(ride[-1], stops) >= stops:
        return []
    direct = [index for index in range(1, stops) if onward.get(ride[index]) == index] or [1]
    if cuts := [ride[index] for index in direct if back.get(ride[index]) == stops - index]:
        return [max(cuts, key=lambda name: len(network.stations[name].lines))]
    return [ride[direct[-1]], *_detour(network, line, ride[direct[-1] :])]


@lru_cache(1024)
def _stops_along(network: Network, line: str, start: str) -> dict[str, int]:
    """A breadth-first search, written out since a check must not wait for networkx to load."""
    stops, queue = {start: 0}, [start]
    for station in queue:
        for other in network.track[station].get(line, ()):
            if other not in stops:
                stops[other] = stops[station] + 1
                queue.append(other)
    return stops


def route_to_json(route: Route) -> list[dict[str, str | None]]:
    return [{"station": station, "by": by} for station, by in route]


def route_from_pairs(pairs: Iterable[Any]) -> Route:
    return tuple(Hop(str(station), None if by is None else str(by)) for station, by in pairs)
