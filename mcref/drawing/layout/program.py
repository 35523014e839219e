"""A mixed integer linear program, built a row at a time and solved by SciPy."""

import math
from collections.abc import Iterable

from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

Sum = Iterable[tuple[int, float]]  # variables, each with its coefficient


class Program:
    def __init__(self) -> None:
        self.variables: list[tuple[float, float, float, bool]] = []
        self.terms: list[tuple[int, int, float]] = []
        self.ranges: list[tuple[float, float]] = []

    def variable(self, low: float, high: float, cost: float = 0, whole: bool = False) -> int:
        self.variables.append((low, high, cost, whole))
        return len(self.variables) - 1

    def require(self, total: Sum, low: float, high: float = math.inf) -> None:
        self.terms += [(len(self.ranges), variable, factor) for variable, factor in total if factor]
        self.ranges.append((low, high))

    def prefer(self, total: Sum, target: float, *, under: float = 0, over: float = 0, least: float = -math.inf) -> None:
        """Charges for each unit that the total falls under the target or goes over it. It never falls below `least`."""
        slack = [(self.variable(0, max(target - least, 0), under), 1.0)]
        slack += [(self.variable(0, math.inf, over), -1.0)] if over else []
        self.require([*total, *slack], target, target if over else math.inf)

    def solve(self, gap: float = 0.0, seconds: float = 60) -> list[float] | None:
        """Values within that share of the least cost, or the best found in the time."""
        lows, highs, costs, wholes = zip(*self.variables, strict=True)
        rows, columns, factors = zip(*self.terms, strict=True)
        matrix = coo_array((factors, (rows, columns)), shape=(len(self.ranges), len(costs)))
        found = milp(
            costs,
            integrality=wholes,
            bounds=Bounds(lows, highs),
            constraints=LinearConstraint(matrix, *zip(*self.ranges, strict=True)),
            options={"mip_rel_gap": gap, "time_limit": seconds},
        )
        return None if found.x is None else list(found.x)
