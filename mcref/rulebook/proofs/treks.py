"""Looking for the simplest kind of plan: one line of moves, each legal on every roll and whatever the others do."""

from __future__ import annotations

from functools import reduce

from mcref.rulebook.board import Token
from mcref.rulebook.proofs.choices import Choices, Plan, Standing
from mcref.rulebook.proofs.histories import Kinds
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.proofs.sweeping import priced_pieces
from mcref.rulebook.routes.exploring import Explorer
from mcref.rulebook.routes.pieces import Piece, both
from mcref.rulebook.routes.search import Effort, route_along
from mcref.rulebook.tree.base import Scene

Line = tuple[Standing, ...]


class Trekker:
    def __init__(self, outlook: Outlook, seat: int, *, restless: bool) -> None:
        self.outlook = outlook
        self.atlas = outlook.atlas
        self.choices = Choices(outlook, seat)
        self.restless = restless
        self.remembers = "previous" in outlook.reads
        self.kinds = Kinds(outlook.rules)

    def search(self, effort: Effort) -> Plan | None:
        line = self._go((self.choices.root,), self.outlook.goal, effort)
        return Plan(list(line), False) if line else None

    def search_with_errands(self, effort: Effort) -> Plan | None:
        """First goes to each station that wants a token, and places it on leaving."""
        line: Line | None = (self.choices.root,) if self.choices.wanted_tokens else None
        for token, anywhere in self.choices.wanted_tokens:
            if line and not anywhere:
                line = self._go(line, token.station, effort)
            if line and line[-1].station != self.outlook.goal:
                line = self._go(line, None, effort, token._replace(station=line[-1].station))
        line = line and self._go(line, self.outlook.goal, effort)
        return Plan(list(line), False) if line else None

    def _go(self, line: Line, target: str | None, effort: Effort, token: Token | None = None) -> Line | None:
        """The line carried on to the target or the goal, or with no target by any one move."""
        atlas, goal, last = self.atlas, self.outlook.goal, line[-1]
        if last.station in (target, goal):
            return line
        explorer: Explorer[Line] = Explorer(
            atlas, target or goal, atlas.everywhere, restless=self.restless, repeats=self.remembers
        )

        def set_out(so_far: Line, cost: int) -> None:
            pieces = self._pieces(so_far[-1], effort, token)
            self.kinds.set_out(explorer, so_far[-1].station, pieces, so_far, cost, effort)

        set_out(line, 0)
        if last.opening:
            set_out((*line, last._replace(opening=False)), 1)
        placed = last.placed | {token} if token else last.placed
        seen = set()
        for arrival in explorer.arrivals(effort):
            if (key := self.kinds.key(arrival)) not in seen:
                seen.add(key)
                route = route_along(arrival.trail) if self.remembers else ()
                longer = (*arrival.source, Standing(arrival.station, route, placed))
                if target is None or arrival.station in (target, goal):
                    return longer
                effort.spend(len(route) // 2 + len(longer) // 8)
                set_out(longer, arrival.cost)
        return None

    def _pieces(self, standing: Standing, effort: Effort, token: Token | None = None) -> list[Piece]:
        boards = [self.choices.board(standing, face) for face in self.choices.faces(standing)]
        if token and not boards[0].has_left(token.kind):
            return []
        scenes = (Scene(self.atlas, board, standing.station) for board in boards)
        each_roll = (priced_pieces(self.outlook.rules, scene, effort, token, sure=True) for scene in scenes)
        return reduce(lambda kept, more: both(kept, more)[: len(more)], each_roll)
