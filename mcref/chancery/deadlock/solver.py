"""AND/OR reachability by best-first search with iterative widening. Every proof about deadlock is one of these.

A node is won if, in each of its cases (AND), some option (OR) has enough won nodes. Wins spread back from the nodes
that need nothing, so a circle never wins. A node is first expanded on a small allowance, and again on each larger one
for as long as that leaves moves unfound. The allowances get equal effort, so neither depth nor breadth starves.
"""

from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, Protocol, TypeVar

from mcref.chancery.routes.search import Effort

N = TypeVar("N", bound=Hashable)


class Option(NamedTuple, Generic[N]):
    """At least `needed` of these must be won, since the other side can spoil one fewer."""

    needed: int
    leading_to: Sequence[N] = ()


class Expansion(NamedTuple, Generic[N]):
    cases: list[list[Option[N]]]
    is_whole: bool = True  # a larger allowance would find no more


class Problem(Protocol[N]):
    root: N
    allowances: Sequence[int]

    def expand(self, node: N, allowance: int, effort: Effort) -> Expansion[N]: ...

    def rank(self, node: N) -> int:
        """The move ordering: the lowest is expanded first. It is asked once for each node."""


class Solver(Generic[N]):
    def __init__(self, problem: Problem[N]) -> None:
        self.problem = problem
        self.won: dict[N, int] = {}  # with the order in which each was proved
        self.spent = [0] * len(problem.allowances)
        self.has_tried_all = True  # of the moves of every node that has left the queues
        self._cases: dict[N, list[list[Option[N]]]] = {}
        self._unmet: dict[N, set[int]] = {}
        self._parents: dict[N, list[tuple[N, int]]] = {}
        self._ranks: dict[N, int] = {}  # of the nodes that have moves unfound
        self._queued = {problem.root}
        self._tickets = count(1)
        self._queues: list[list[tuple[int, int, N]]] = [[(-1, 0, problem.root)], *([] for _ in self.spent[1:])]

    @property
    def is_won(self) -> bool:
        return self.problem.root in self.won

    @property
    def is_over(self) -> bool:
        return self.is_won or not self._queued

    def step(self, effort: Effort) -> None:
        """Expands one node. If the effort runs out, the node stays for another time."""
        allowances, before = self.problem.allowances, effort.left
        width = min((self.spent[n] + allowances[n], n) for n, queue in enumerate(self._queues) if queue)[1]
        rank, ticket, node = self._queues[width][0]
        wanted = node == self.problem.root or any(case in self._unmet[parent] for parent, case in self._parents[node])
        if not wanted or node in self.won:
            self._queued.remove(heappop(self._queues[width])[2])
            return
        cases, is_whole = self.problem.expand(node, allowances[width], effort)
        effort.spend(1)
        heappop(self._queues[width])
        self._record(node, cases)
        self.spent[width] += before - effort.left
        if not is_whole and width + 1 < len(allowances):
            heappush(self._queues[width + 1], (rank, ticket, node))
        else:
            self._queued.remove(node)
            self._ranks.pop(node, None)
            self.has_tried_all &= is_whole or node in self.won

    def _record(self, node: N, cases: list[list[Option[N]]]) -> None:
        self._cases[node], self._unmet[node] = cases, set(range(len(cases)))
        for case, options in enumerate(cases):
            for child in (child for option in options for child in option.leading_to):
                if child not in self._parents and child != self.problem.root:
                    self._ranks[child] = self.problem.rank(child)
                self._parents.setdefault(child, []).append((node, case))
                if child in self._ranks and child not in self._queued:
                    self._queued.add(child)
                    heappush(self._queues[0], (self._ranks[child], next(self._tickets), child))
        unchecked = [(node, case) for case in range(len(cases))]
        while unchecked:
            node, case = unchecked.pop()
            if case in self._unmet[node] and any(self._wins(each, len(self.won)) for each in self._cases[node][case]):
                self._unmet[node].discard(case)
                if not self._unmet[node]:
                    self.won[node] = len(self.won)
                    unchecked += self._parents.get(node, ())

    def _wins(self, option: Option[N], before: int) -> bool:
        return sum(self.won.get(child, before) < before for child in option.leading_to) >= option.needed

    def line(self) -> tuple[list[N], bool]:
        """One winning line from the root, and whether the other side may call for another."""
        line, varies = [self.problem.root], False
        while True:
            cases, order = self._cases[line[-1]], self.won[line[-1]]
            best = min((option for option in cases[0] if self._wins(option, order)), key=lambda each: each.needed)
            if not best.needed:
                return line, varies
            varies = varies or best.needed > 1 or len(cases) > 1
            line.append(min(best.leading_to, key=lambda child: self.won.get(child, order)))
