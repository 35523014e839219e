"""Proving that a player outruns the tokens: at each turn more good destinations are left than can have been spoilt."""

from __future__ import annotations

from mcref.rulebook.demands import may_need_token
from mcref.rulebook.proofs.choices import Choices, Plan, Standing, sparing
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.routes.search import Effort

MOST_TOKENS = 60


class Racer:
    def __init__(self, outlook: Outlook, seat: int) -> None:
        self.outlook = outlook
        self.choices = Choices(outlook, seat)
        self.distance = outlook.atlas.stops_to(outlook.goal)
        self.tokens_a_round = self.choices.opponents + any(map(may_need_token, outlook.rules))
        self.pawns = self.choices.opponents if "pawns" in outlook.reads else 0
        self.onward: dict[tuple[Standing, int], Standing | None] = {}

    def search(self, effort: Effort) -> Plan | None:
        line, tokens = [self.choices.root], self.choices.seat
        if "tokens" not in self.outlook.reads or not self._wins(line[0], tokens, effort):
            return None
        while following := self.onward.get((line[-1], tokens)):
            line.append(following)
            tokens += self.tokens_a_round
        return Plan(line, True)

    def _wins(self, standing: Standing, tokens: int, effort: Effort) -> bool:
        """Whether the player wins from here if no more than so many new tokens have been put down, anywhere."""
        if standing.station == self.outlook.goal:
            return True
        if (standing, tokens) not in self.onward:
            move = None
            for face in self.choices.faces(standing) if tokens <= MOST_TOKENS else ():
                if (move := self._winning_move(standing, face, tokens, effort)) is None:
                    break
            self.onward[standing, tokens] = move
        return self.onward[standing, tokens] is not None

    def _winning_move(self, standing: Standing, face: int | None, tokens: int, effort: Effort) -> Standing | None:
        board, distance = self.choices.board(standing, face), self.distance
        for supposed, needed in ((board, 1), (sparing(board, "tokens", "pawns"), tokens + self.pawns + 1)):
            moves = self.choices.moves(standing, supposed, effort)
            moves = [move for move in moves if distance[move.station] <= distance[standing.station]]
            wins: list[Standing] = []
            for tried, move in enumerate(sorted(moves, key=lambda move: distance[move.station])):
                if len(wins) + len(moves) - tried < needed:
                    break
                if self._wins(move, tokens + self.tokens_a_round, effort):
                    wins.append(move)
                    if len(wins) == needed:
                        return wins[0]
        return None
