"""A tiny game solved outright, over every position that can arise. It shares nothing with the prover."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from mcref.chancery.rules import history
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.board import Board, Turn
from tests.chancery.search.plain import Plain, walks, with_any_token

REMEMBERING = {"previous", "past", "rival"}


class State(NamedTuple):
    turn: int
    stations: tuple
    previous: tuple
    first_turns: tuple
    blocks: frozenset  # no invented rule tells two blocks on a station from one
    left: int | None
    die: int | None  # if it has been rolled already
    past: tuple = ()  # the first turns met that the rules cannot tell from those that led here
    vetoed: bool = False


class TooBig(Exception):
    pass


class Solved:
    """The rules must keep every route within `most_steps`. `reads` only spares work, by merging equal positions."""

    def __init__(self, network, goal, rules, position, reads, most_steps, most_states):
        self.network, self.goal, self.rules, self.reads = network, goal, rules, reads
        self.routes = {name: list(walks(network, name, most_steps)) for name in network.stations}
        self.known_moves, self.known_pasts, self.position = {}, {}, position
        self.recollections = {found for rule in rules for found in rule.find(history.Recollection)}
        seats = position.seats
        self.start = State(
            0,
            tuple(seat.station for seat in seats),
            tuple(seat.previous for seat in seats),
            tuple(seat.first_turn and "turn" in reads for seat in seats),
            frozenset(position.tokens),
            dict(position.supply).get("block"),
            position.die,
            self._first_like(tuple(position.past(0).turns)),
            position.vetoed and "past" in reads,
        )
        self.onward = {}  # for each state and each roll, what may follow; None is a win for the mover
        self.sources = defaultdict(set)
        waiting = [self.start]
        while waiting:
            state = waiting.pop()
            if state not in self.onward:
                faces = [state.die] if state.die or "die" not in reads else range(1, 7)
                self.onward[state] = [self._following(state, face) for face in faces]
                for following in set().union(*self.onward[state]) - {None}:
                    self.sources[following].add(state)
                    waiting.append(following)
                if len(self.sources) > most_states:
                    raise TooBig

    def _first_like(self, turns):
        """Keeps the game finite. No invented rule tells apart counts above four, but for odd and even."""

        def capped(number):
            return min(number, 4 + number % 2)

        def gist(plain, node):
            match node:
                case history.Been():
                    counts = (node.but(times=times + 1) for times in range(node.times))
                    return tuple(plain.fits(count, name) for count in counts for name in self.network.stations)
                case history.Ever():
                    return capped(sum(plain._replace(route=m).holds(node.condition) for m in plain.moves(node.by)))
                case history.RidesUsed():
                    moves = [turn for turn in plain.turns(node.by) if turn.route]
                    kept = {turn.player: turn for turn in moves}.values() if node.lately else moves
                    return frozenset((node.lately and turn.player, hop.by) for turn in kept for hop in turn.route)
                case history.Round():
                    return capped(len(plain.turns()))
                case history.LastTurn():
                    return plain.holds(node)
                case history.Turns():
                    return capped(next(n for n in count() if plain.holds(node.but(amount=Amount("exactly", n)))))
                case history.ThisRound():
                    return plain.this_round()
                case history.SoFar(measure="different lines so far"):
                    return frozenset(hop.by for move in plain.moves("you") for hop in move)
                case history.SoFar():
                    return capped(plain.measure(node))

        pasts = (self.position.past(seat)._replace(turns=turns) for seat in range(len(self.position.seats)))
        plains = [Plain(self.network, Board(past=past), ()) for past in pasts]
        return self.known_pasts.setdefault(tuple(gist(p, node) for p in plains for node in self.recollections), turns)

    def _moves(self, origin, board):
        if (origin, board) not in self.known_moves:
            sorts = [("block", None)] if self.reads & {"tokens", "placing"} and not board.used_up else []
            moves = self.known_moves[origin, board] = set()
            for route in self.routes[origin]:
                tokens = with_any_token(route, sorts)
                if "placing" in self.reads:
                    tokens = [token for token in tokens if Plain(self.network, board, route, token).obeys(self.rules)]
                elif not Plain(self.network, board, route).obeys(self.rules):
                    continue
                moves |= {(route[-1].station, route if self.reads & REMEMBERING else (), token) for token in tokens}
        return self.known_moves[origin, board]

    def _following(self, state, face):
        turn = state.turn

        def changed(values, value):
            return (*values[:turn], value, *values[turn + 1 :])

        board = Board(
            state.blocks,
            frozenset(changed(state.stations, None) if "pawns" in self.reads else ()),
            face,
            state.previous[turn],
            state.first_turns[turn],
            used_up=state.left == 0,
            rival=state.previous[turn - 1],
            past=self.position.past(turn)._replace(turns=state.past, retaking=state.vetoed),
        )

        def past_after(route):
            made = Turn(board.past.me, route, state.vetoed)
            return self._first_like((*state.past, made)) if "past" in self.reads else ()

        passed = state._replace(
            turn=(turn + 1) % len(state.stations), first_turns=changed(state.first_turns, False), die=None
        )
        following = {passed._replace(past=past_after(()), vetoed=False)}
        for end, route, token in self._moves(state.stations[turn], board):
            blocks = state.blocks | {token} if token and "tokens" in self.reads else state.blocks
            left = state.left - 1 if token and state.left else state.left
            places = (
                changed(state.stations, end),
                changed(state.previous, route if self.reads & {"previous", "rival"} else ()),
            )
            following.add(
                None
                if end == self.goal
                else State(passed.turn, *places, passed.first_turns, blocks, left, None, past_after(route))
            )
        return following

    def can_force_a_win(self, seat):
        won, unchecked = {None}, set(self.onward)
        while unchecked:
            state = unchecked.pop()
            mine = state.turn == seat
            if all(not won.isdisjoint(each) if mine else each <= won for each in self.onward[state]):
                won.add(state)
                unchecked |= self.sources[state] - won
        return self.start in won

    @property
    def anyone_could_win(self):
        return any(None in each for rolls in self.onward.values() for each in rolls)
