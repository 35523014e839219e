"""A way across the network, and how a referee reads it out."""

from collections.abc import Iterable, Sequence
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


def describe_route(network: Network, route: Route, via: Sequence[str] = ()) -> str:
    """`Central line to Stratford, main-line jump to Ealing Broadway`, naming any `via` stations on the way."""
    legs: list[str] = []
    passed: list[str] = []
    last = len(route) - 1
    for index in range(1, last + 1):
        station, by = route[index]
        if index < last and route[index + 1].by == by and by not in OFF_TRACK:
            if via and station in via:
                passed.append(station)
        elif by is not None:
            through = f" via {', '.join(passed)}" if passed else ""
            legs.append(f"{OFF_TRACK.get(by) or network.lines[by].label} to {station}{through}")
            passed = []
    return ", ".join(legs)


def route_to_json(route: Route) -> list[dict[str, str | None]]:
    return [{"station": station, "by": by} for station, by in route]


def route_from_pairs(pairs: Iterable[Any]) -> Route:
    return tuple(Hop(str(station), None if by is None else str(by)) for station, by in pairs)
