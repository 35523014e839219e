"""The referee's report on a proposed rule: what it allows and forbids, whether it stops the win, whom it deadlocks."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from mcref.chancery.deadlock.position import Outlook, Position
from mcref.chancery.deadlock.prover import STATIC_EFFORT, Prospect, full_effort, prospect, prospect_within, prospects
from mcref.chancery.deadlock.successors import one_move
from mcref.chancery.routes.graph import atlas_of
from mcref.chancery.routes.search import Effort, TooHard, plainest_route
from mcref.chancery.rules.board import DIE_FACES, Board, Token
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.stations import Named
from mcref.chancery.rules.table import Mover
from mcref.chancery.search.demands import demands, fault_in, token_for, token_sorts
from mcref.chancery.search.generator import Move, Wish, boards_by_die, find_move, trees
from mcref.game.reports import READS
from mcref.network import Network, Route
from mcref.prose import listed, sentence

EXAMPLE_EFFORT = 100_000
MOST_ORIGINS = 450


def example(network: Network, rule: Condition, board: Board, origin: str, *, allowed: bool) -> str | None:
    """A move judged by this rule alone, from near the origin if possible. None if none was found."""
    atlas, effort = atlas_of(network), Effort(EXAMPLE_EFFORT)
    wanted = rule if allowed else Not(rule)
    named = [name for found in rule.find(Named) for name in found.names if name in atlas.bits]
    near = atlas.stops_to(origin)
    origins = list(dict.fromkeys([origin, *named, *sorted(atlas.names, key=near.__getitem__)]))[:MOST_ORIGINS]
    with contextlib.suppress(TooHard):
        for start in origins:
            for supposed, supposing in _suppositions(network, rule, board, start, named):
                scene = Scene(atlas, supposed, start)
                for end in one_move([wanted], scene, effort, sure=True, enough=atlas.everywhere):
                    formula = demands([wanted], scene._replace(end=end))
                    route = plainest_route(atlas, formula, start, end, effort) or ()
                    move = Move(route, token_for([wanted], scene, route))
                    if (fault_in(rule, scene, *move) is None) == allowed:
                        return tell_move(network, move) + supposing
    return None


def tell_move(network: Network, move: Move) -> str:
    origin, destination = move.route[0].station, move.route[-1].station
    by = move.route[1].by
    if len(move.route) == 2 and by in network.lines and not move.token:
        return f"{origin} to {destination} on {network.lines[by].the_label}"
    return f"from {origin}, {move.describe(network)}"


def _suppositions(
    network: Network, rule: Condition, board: Board, start: str, named: list[str]
) -> Iterator[tuple[Board, str]]:
    """The board as it is, and then with one thing changed that the rule reads."""
    reads = rule.reads
    dice = [(board, "")]
    if "die" in reads:
        dice = [(board._replace(die=face), f", on a roll of {face}") for face in DIE_FACES]
    for rolled, roll in dice:
        yield rolled, roll
    others = "every other player" if board.pawns else "another player"
    neighbours = network.adjacent(start)
    for rolled, roll in dice[:1] + dice[1:][-1:]:
        for station in dict.fromkeys([*named[:3], *neighbours[:2], start]):
            for kind, facing in token_sorts([rule]) if "tokens" in reads else ():
                token = Token(kind, station, facing)
                yield rolled._replace(tokens=(*board.tokens, token)), f"{roll}, given {token}"
            if "pawns" in reads:
                yield rolled._replace(pawns=(station,)), f"{roll}, with {others} at {station}"
        if "previous" in reads:
            for route in _arrivals(network, start):
                yield rolled._replace(previous=route), f"{roll}, after a move from {route[0].station}"
        if "turn" in reads:
            yield (
                rolled._replace(first_turn=not board.first_turn),
                f"{roll}, on a {'later' if board.first_turn else 'first'} turn",
            )
        for mover in rule.find(Mover):
            yield rolled._replace(mover=mover.player), f"{roll}, by {mover.player}"
            yield rolled._replace(mover=""), f"{roll}, by anyone else"


def _arrivals(network: Network, station: str) -> Iterator[Route]:
    atlas = atlas_of(network)
    near = atlas.stops_to(station)
    by_distance = {near[name]: name for name in reversed(atlas.names)}
    for stops in (1, 6):
        if stops in by_distance and (route := plainest_route(atlas, True, by_distance[stops], station, Effort())):
            yield route


_SUSPICION = 3_000  # positions


class Report:
    """Each finding is worked out when first asked for.

    `vetoed` is the move that the rule is meant to forbid, and `opening` says that it is the variant.
    `effort` cuts each player's proof short, for a caller who would rather have `unproven` than wait.
    """

    def __init__(
        self,
        network: Network,
        goal: str,
        earlier: Sequence[Law],
        law: Law,
        position: Position,
        vetoed: Move | None = None,
        *,
        opening: bool = False,
        effort: int | None = None,
    ) -> None:
        self.network = network
        self.goal = goal
        self.earlier = earlier
        self.law = law
        self.rules = trees([*earlier, law])
        self.position = position
        self.vetoed = vetoed
        self.opening = opening
        self.effort = effort
        self._outlooks: dict[tuple[Condition, ...], Outlook] = {}
        self._trapped_already: list[int] = []
        self._blame_effort = Effort(3 * effort if effort else full_effort(self._outlook(self.rules)))

    @cached_property
    def escapes(self) -> list[Board] | None:
        """The boards, one for each roll if the die is still to come, on which the vetoed move stays legal."""
        if self.vetoed is None or self.law.tree is None:
            return None
        atlas, rule = atlas_of(self.network), self.law.tree
        boards = boards_by_die([rule], self.position.board(0))
        return [board for board in boards if fault_in(rule, Scene(atlas, board, None), *self.vetoed) is None]

    @property
    def forbids_move(self) -> bool | None:
        """With the die still to come, whether some roll forbids it."""
        if self.escapes is None or self.law.tree is None:
            return None
        return len(self.escapes) < len(boards_by_die([self.law.tree], self.position.board(0)))

    @cached_property
    def wins(self) -> list[tuple[str, Move | None]]:
        """Who could still reach the goal at once, with a lucky die, and how. No move means that it is unknown."""
        found: list[tuple[str, Move | None]] = []
        seats = self.position.seats if self.opening else self.position.seats[:1] if self.vetoed else ()
        for seat, player in enumerate(seats):
            boards = boards_by_die(self.rules, self.position.board(seat))
            try:
                moves = (
                    find_move(self.network, self.rules, board, Wish(player.station, self.goal)) for board in boards
                )
                found += [(player.name, move) for move in moves if isinstance(move, Move)][:1]
            except TooHard:
                found.append((player.name, None))
        return found

    @cached_property
    def prospects(self) -> list[Prospect]:
        outlook = self._outlook(self.rules)
        if self.effort is None:
            found = prospects(outlook, self._if_new)
        else:
            seats = range(len(self.position.seats))
            found = [self._if_new(seat, prospect(outlook, seat, self.effort)) for seat in seats]
        # Finding the culprits is slow, and cannot change the answer once this rule has trapped someone.
        for seat in self._trapped_already:
            unasked = Prospect(found[seat].player, None, f"{found[seat].player} is trapped already.")
            found[seat] = unasked if any(each.trapped for each in found) else self._without_culprits(seat)
        return found

    def _outlook(self, rules: Sequence[Condition]) -> Outlook:
        if (key := tuple(rules)) not in self._outlooks:
            self._outlooks[key] = Outlook(self.network, self.goal, rules, self.position)
        return self._outlooks[key]

    def _under(self, seat: int, rules: Sequence[Condition], most: int = STATIC_EFFORT) -> Prospect:
        most = min(most, self._blame_effort.left // 3)
        return prospect_within(self._outlook(rules), seat, self._blame_effort, most)

    def _if_new(self, seat: int, found: Prospect) -> Prospect:
        """A trap that the earlier rules had made is put by, so that the search goes on to the other players."""
        earlier = trees(self.earlier)
        if not found.trapped or not earlier or not self._under(seat, earlier).trapped:
            return found
        self._trapped_already.append(seat)
        return found._replace(trapped=False)

    def _without_culprits(self, seat: int) -> Prospect:
        """A player who was trapped already counts only if this rule would trap them with the culprits set aside."""
        # Under static rules a plan serves for fewer rules too. So culprits that show at a glance are set aside first,
        # and if a plan is then found, it clears all the other rules at once.
        for most in [_SUSPICION, STATIC_EFFORT] if self._outlook(self.rules).is_static else [STATIC_EFFORT]:
            harmless: list[Condition] = []
            for rule in trees(self.earlier):
                if not self._under(seat, [*harmless, rule], most).trapped:
                    harmless.append(rule)
            if (again := self._under(seat, [*harmless, *trees([self.law])])).trapped is False:
                break
        culprits = listed(law.title for law in self.earlier if law.tree and law.tree not in harmless)
        told = f"{again.player} is trapped already, by {culprits}. With that set aside: {again.evidence}"
        return Prospect(again.player, again.trapped, told)

    @property
    def has_table_rule(self) -> bool:
        return any(law.tree is None for law in (*self.earlier, self.law))

    @property
    def deadlock(self) -> bool | None:
        fates = [each.trapped for each in self.prospects]
        return True if any(fates) else None if None in fates or self.has_table_rule else False

    @cached_property
    def faults(self) -> list[str]:
        """What the referee can prove against the rule, short of deadlock."""
        tree = self.law.tree
        named = [mover.player for mover in tree.find(Mover)] if tree else []
        faults = [f"It singles out {listed(dict.fromkeys(named))} by name."] if named else []
        if self.forbids_move is False:
            roll = (
                f" with the die showing {self.position.die}"
                if tree and "die" in tree.reads and self.position.die
                else ""
            )
            faults.append(f"It does not forbid the vetoed move{roll}.")
        if self.opening and tree:
            wins = ((player, move) for player, move in self.wins if move)
            faults += [f"It leaves {who} a first-turn win: {tell_move(self.network, how)}." for who, how in wins][:1]
        return faults

    @property
    def dubious(self) -> bool | None:
        """None where the referee has no proof either way."""
        if self.faults or self.deadlock:
            return True
        return None if self.deadlock is None or (self.opening and self.wins) else False

    def example(self, *, allowed: bool) -> str | None:
        if self.law.tree is None:
            return None
        if not allowed and self.vetoed and self.escapes == []:
            return tell_move(self.network, self.vetoed)
        board, origin = self.position.board(0), self.position.seats[0].station
        return example(self.network, self.law.tree, board, origin, allowed=allowed)

    def said_back(self) -> list[str]:
        if self.law.tree is None:
            return [f"{sentence(self.law.reading)} The players will judge it."]
        allowed, forbidden = self.example(allowed=True), self.example(allowed=False)
        return [
            READS + self.law.reading,
            f"  It allows: {allowed or 'no move that the referee can find'}.",
            f"  It forbids: {forbidden or 'no move that the referee can find'}.",
        ]

    def findings(self) -> list[str]:
        lines = [f"Dubious: {fault[0].lower()}{fault[1:]}" for fault in self.faults]
        if self.forbids_move:
            rolls = [str(board.die) for board in self.escapes or ()]
            lines.append(
                f"It forbids the vetoed move{' unless the die shows ' + listed(rolls, 'or') if rolls else ''}."
            )
        if self.vetoed and self.law.tree and self.forbids_move:
            lines += [self._warning(player, move) for player, move in self.wins]
        elif self.opening and self.law.tree and not self.faults:
            lines += [self._warning(*win) for win in self.wins] or ["It keeps everyone from a first-turn win."]
        return lines + self.deadlock_evidence()

    def _warning(self, player: str, move: Move | None) -> str:
        if move is None:
            return f"Warning: the search could not settle whether {player} can still win this turn."
        luck = (
            ", given the right roll" if self.position.die is None and any("die" in r.reads for r in self.rules) else ""
        )
        return f"Warning: {player} can still win{luck}: {tell_move(self.network, move)}."

    def deadlock_evidence(self) -> list[str]:
        deadlock = self.deadlock
        told = [f"  {each.evidence}" for each in self.prospects if each.trapped is deadlock]
        if deadlock is None:
            return [
                "Deadlock is unproven, so a challenge goes to a vote.",
                *(told or ["  A table rule could stop any plan."]),
            ]
        cleared = "No deadlock by this rule." if self._trapped_already else "No deadlock."
        return ["Dubious: deadlock." if deadlock else f"{cleared} Nothing can stop these plans:", *told]

    def to_json(self) -> dict[str, Any]:
        return {
            "understood": self.law.tree is not None,
            "reading": self.law.reading,
            "name": self.law.name or None,
            "deadlock": self.deadlock,
            "dubious": self.dubious,
            "reason": " ".join(line.strip() for line in self.findings()),
            "forbids_move": self.forbids_move,
            "can_still_win": any(move for _, move in self.wins) if self.vetoed or self.opening else None,
            "allows": self.example(allowed=True),
            "forbids": self.example(allowed=False),
            "players": [
                {"player": each.player, "station": seat.station, "deadlock": each.trapped, "evidence": each.evidence}
                for seat, each in zip(self.position.seats, self.prospects, strict=True)
            ],
        }
