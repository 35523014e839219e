"""Proving that a player can force a win: a plan whose every move is legal whatever the others and the dice do."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count

from mcref.rulebook.proofs.choices import Choices, Options, Plan, Standing
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.routes.search import Effort


class Planner:
    def __init__(self, outlook: Outlook, seat: int) -> None:
        self.outlook = outlook
        self.choices = Choices(outlook, seat)
        self.root = self.choices.root
        self.options: dict[Standing, list[list[Options]]] = {}  # for each face of the die
        self.won: dict[Standing, int] = {}  # with the order in which each was proved
        self.seen = {self.root}
        self.parents: dict[Standing, list[Standing]] = {}
        self.tickets = count()
        self.waiting: list[tuple[tuple[int, ...], int, Standing]] = [((), 0, self.root)]

    @property
    def is_exact(self) -> bool:
        """Whether, having tried everything, finding no plan proves that there is none."""
        return self.outlook.reads <= {"die", "turn", "mover"}

    def search(self, effort: Effort) -> Plan | None:
        """None once everything has been tried. After `TooHard` it can be called again to go on."""
        distance = self.outlook.atlas.stops_to(self.outlook.goal)
        visits: dict[str, int] = {}
        while self.waiting and self.root not in self.won:
            standing = self.waiting[0][2]
            options = [list(self.choices.options(standing, face, effort)) for face in self.choices.faces(standing)]
            heappop(self.waiting)
            self.options[standing] = options
            for following in dict.fromkeys(s for each in options for option in each for s in option.leading_to):
                self.parents.setdefault(following, []).append(standing)
                if following.station == self.outlook.goal:
                    self.won.setdefault(following, -1)
                elif following not in self.seen:
                    self.seen.add(following)
                    visits[following.station] = again = visits.get(following.station, -1) + 1
                    order = -len(following.placed), distance[following.station] + again
                    heappush(self.waiting, (order, next(self.tickets), following))
            self._spread_wins(standing)
        return self._plan() if self.root in self.won else None

    def _winning(self, choices: list[Options]) -> Standing | None:
        for needed, leading_to in choices:
            wins = [standing for standing in leading_to if standing in self.won]
            if len(wins) >= needed:
                return min(wins, key=self.won.__getitem__)
        return None

    def _spread_wins(self, standing: Standing) -> None:
        unchecked = [standing]
        while unchecked:
            standing = unchecked.pop()
            if standing not in self.won and all(map(self._winning, self.options[standing])):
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
