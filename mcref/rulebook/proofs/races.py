"""Proving that a player outruns the others, who in each round can only get so far and spoil so many destinations."""

from __future__ import annotations

from mcref.rulebook.demands import may_need_token
from mcref.rulebook.proofs.choices import Choices, Plan, Standing, sparing
from mcref.rulebook.proofs.outlook import Outlook
from mcref.rulebook.routes.search import Effort

MOST_ROUNDS = 30


class Racer:
    def __init__(self, outlook: Outlook, seat: int, *, hasty: bool) -> None:
        self.outlook = outlook
        self.seat = seat
        self.choices = Choices(outlook, seat, hasty=hasty)
        self.distance = outlook.atlas.stops_to(outlook.goal)
        self.places_tokens = any(map(may_need_token, outlook.rules))
        self.onward: dict[tuple[Standing, int], Standing | None] = {}

    def search(self, effort: Effort) -> Plan | None:
        line = [self.choices.root]
        if self.outlook.reads.isdisjoint({"tokens", "pawns"}) or not self._wins(line[0], 0, effort):
            return None
        while following := self.onward.get((line[-1], len(line) - 1)):
            line.append(following)
        return Plan(line, True)

    def _wins(self, standing: Standing, turn: int, effort: Effort) -> bool:
        """Whether the player wins from here, having taken so many turns."""
        if standing.station == self.outlook.goal:
            return True
        if (standing, turn) not in self.onward:
            move = None
            for face in self.choices.faces(standing) if turn < MOST_ROUNDS else ():
                if (move := self._winning_move(standing, face, turn, effort)) is None:
                    break
            self.onward[standing, turn] = move
        return self.onward[standing, turn] is not None

    def _winning_move(self, standing: Standing, face: int | None, turn: int, effort: Effort) -> Standing | None:
        outlook, distance = self.outlook, self.distance
        moves_made = {seat: turn + (seat < self.seat) for seat in range(len(outlook.position.seats))}
        if not self.places_tokens:
            del moves_made[self.seat]
        board = self.choices.board(standing, face)
        if not self.choices.is_now(standing):
            board = board._replace(fog=outlook.fog(moves_made, self.seat))
        spoilt = sum(moves_made.values()) * ("tokens" in outlook.reads)
        spoilt += self.choices.opponents * ("pawns" in outlook.reads)
        for supposed, needed in ((board, 1), (sparing(board, "tokens", "pawns"), spoilt + 1)):
            moves = self.choices.moves(standing, supposed, effort)
            moves = [move for move in moves if distance[move.station] <= distance[standing.station]]
            wins: list[Standing] = []
            for tried, move in enumerate(sorted(moves, key=lambda move: distance[move.station])):
                if len(wins) + len(moves) - tried < needed:
                    break
                if self._wins(move, turn + 1, effort):
                    wins.append(move)
                    if len(wins) == needed:
                        return wins[0]
        return None
