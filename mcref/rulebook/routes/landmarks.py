"""Stations to name when a route is read out, where its line and its end would fit another branch as well."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

from mcref.network import Network, Route

_PLAUSIBLE_DETOUR = 4  # stops. Nobody would take a ride to mean a way round that is longer by more.


def landmarks(network: Network, route: Route) -> Iterator[str]:
    for line, steps in groupby(pairwise(route), key=lambda step: step[1].by):
        if line in network.lines:
            hops = list(steps)
            yield from _landmarks_of_ride(network, line, [hops[0][0].station, *(hop.station for _, hop in hops)])


def _landmarks_of_ride(network: Network, line: str, ride: list[str]) -> Iterator[str]:
    """The best-known station of each stretch between forks that the line has a way round."""
    if len(set(ride)) < len(ride):  # a loop, which no few names would pin down
        return
    for is_fork, stretch in groupby(ride[1:-1], key=lambda name: len(network.track[name][line]) > 2):
        station = max(stretch, key=lambda name: len(network.stations[name].lines))
        if not is_fork and _has_way_round(network, line, ride, station):
            yield station


def _has_way_round(network: Network, line: str, ride: list[str], avoided: str) -> bool:
    seen, edge = {ride[0], avoided}, {ride[0]}
    for _ in range(len(ride) - 1 + _PLAUSIBLE_DETOUR):
        if not edge or ride[-1] in edge:
            break
        edge = {there for here in edge for there in network.track[here][line]} - seen
        seen |= edge
    return ride[-1] in edge
