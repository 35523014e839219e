"""Counting how often a route crosses a line, from the stations' positions.

A line's arms cut the ground round each of its stations into sectors. A route that meets the line is on its left or
its right, and keeps that side while it rides. It has crossed when it leaves into another sector, or when a step
cuts the line's track between stations. A route that starts on the line has no side until it leaves.
"""

from collections.abc import Hashable
from functools import cache
from typing import Any

from mcref.chancery.routes.counters import Gauge
from mcref.chancery.routes.graph import Step
from mcref.network import Network
from mcref.network.geometry import Point

LEFT, RIGHT = "left", "right"


class Crossings(Gauge):
    def __init__(self, network: Network, line: str) -> None:
        self.geometry = network.geometry
        self.arms = {name: lines[line] for name, lines in network.track.items() if line in lines}
        self.track = [(a, b) for a, onward in self.arms.items() for b in onward if a < b]
        self.cuts = cache(self._cuts)

    def read(self, step: Step) -> Hashable:
        """Whether the step arrived on the track and leaves on it, the sides on which no arm is passed, and the cuts."""
        here, before, there = step.here, step.before, step.there
        arms = self.arms.get(here, ())
        rides = there in arms
        cuts = 0 if rides else self.cuts(min(here, there), max(here, there))
        if not arms or before is None:
            return False, False, None, cuts
        # Turning clockwise from the way back to the way on sweeps the traveller's left hand.
        back = self.geometry.bearing(here, before)
        ahead = (self.geometry.bearing(here, there) - back) % 360
        others = [(self.geometry.bearing(here, arm) - back) % 360 for arm in arms if arm not in (before, there)]
        clear = {LEFT: all(angle >= ahead for angle in others), RIGHT: all(angle <= ahead for angle in others)}
        return before in arms, rides, tuple(side for side in clear if clear[side]), cuts

    def advance(self, memory: Any, reading: Any) -> tuple[Hashable, int]:
        """The memory is the sides that a riding route may be on: none once past a branch, None if it began there."""
        was_riding, rides, clear, cuts = reading
        if clear is None or (was_riding and memory is None):
            return None, cuts
        sides = tuple(side for side in clear if not was_riding or side in memory)
        return (sides, 0) if rides else (None, cuts + (not sides))

    def _cuts(self, a: str, b: str) -> int:
        points = self.geometry.points
        p, q = points[a], points[b]
        return sum(
            _apart(p, q, points[c], points[d]) and _apart(points[c], points[d], p, q)
            for c, d in self.track
            if a not in (c, d) and b not in (c, d)
        )


def _apart(start: Point, end: Point, one: Point, other: Point) -> bool:
    """Whether two points lie on opposite sides of the straight line through start and end."""
    east, north = end[0] - start[0], end[1] - start[1]
    first = east * (one[1] - start[1]) > north * (one[0] - start[0])
    return first != (east * (other[1] - start[1]) > north * (other[0] - start[0]))
