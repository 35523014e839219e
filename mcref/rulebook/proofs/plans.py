"""Proving that a player can force a win: a plan whose every move is legal whatever the others and the dice do."""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush
from itertools import count

from mcref.rulebook.proofs.choices import Choices, Options, Plan, Standing
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.routes.search import Effort


class Planner:
    def __init__(self, outlook: Outlook, seat: int, *, hasty: bool = False, dutiful: bool = False) -> None:
        self.outlook = outlook
        self.choices = Choices(outlook, seat, hasty=hasty, dutiful=dutiful)
        self.root = self.choices.root
        self.options: dict[Standing, list[list[Options]]] = {}  # for each face of the die
        self.won: dict[Standing, int] = {}  # with the order in which each was proved
        self.queued = {self.root}
        self.parents: dict[Standing, list[tuple[Standing, int]]] = {}  # each with the index of its face
        self.unmet: dict[Standing, set[int]] = {}  # the faces for which no winning choice is known yet
        self.tickets = count()
        self.visits: Counter[str] = Counter()
        self.waiting: list[tuple[tuple[int, ...], int, Standing]] = [((), 0, self.root)]

    @property
    def is_exact(self) -> bool:
        """Whether, having tried everything, finding no plan proves that there is none."""
        return not self.choices.hasty and self.outlook.reads <= {"die", "turn", "mover"}

    def search(self, effort: Effort) -> Plan | None:
        """None once everything has been tried."""
        if self.choices.dutiful and not self.choices.wanted_tokens:
            return None
        while self.waiting and self.root not in self.won:
            standing = self.waiting[0][2]
            if standing == self.root or any(face in self.unmet[parent] for parent, face in self.parents[standing]):
                options = [list(self.choices.options(standing, face, effort)) for face in self.choices.faces(standing)]
                heappop(self.waiting)
                self._expand(standing, options)
            else:
                self.queued.remove(heappop(self.waiting)[2])
        return self._plan() if self.root in self.won else None

    def _expand(self, standing: Standing, options: list[list[Options]]) -> None:
        goal = self.outlook.goal
        self.options[standing], self.unmet[standing] = options, set(range(len(options)))
        for face, choices in enumerate(options):
            for following in dict.fromkeys(s for option in choices for s in option.leading_to):
                self.parents.setdefault(following, []).append((standing, face))
                if following.station == goal:
                    self.won.setdefault(following, -1)
                elif following not in self.queued:
                    self.queued.add(following)
                    distance = self.outlook.atlas.stops_to(self.choices.target(following))
                    order = -len(following.placed), distance[following.station] + self.visits[following.station]
                    self.visits[following.station] += len(self.parents[following]) == 1
                    heappush(self.waiting, (order, next(self.tickets), following))
        self._spread_wins([(standing, face) for face in range(len(options))])

    def _spread_wins(self, unchecked: list[tuple[Standing, int]]) -> None:
        while unchecked:
            standing, face = unchecked.pop()
            unmet, choices = self.unmet[standing], self.options[standing][face]
            if face in unmet and any(sum(map(self.won.__contains__, moves)) >= needed for needed, moves in choices):
                unmet.remove(face)
                if not unmet:
                    self.won[standing] = len(self.won)
                    unchecked += self.parents.get(standing, ())

    def _plan(self) -> Plan:
        line, varies = [self.root], False
        while line[-1].station != self.outlook.goal:
            choices, rank = self.options[line[-1]], self.won[line[-1]]
            earlier = [
                (self.won[following], needed, following)
                for needed, leading_to in choices[0]
                if len(wins := [s for s in leading_to if self.won.get(s, rank) < rank]) >= needed
                for following in wins
            ]
            _, needed, following = min(earlier, key=lambda each: each[:2])
            varies = varies or needed > 1 or len(choices) > 1
            line.append(following)
        return Plan(line, varies)
