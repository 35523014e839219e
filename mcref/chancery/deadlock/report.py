"""The referee's report on a proposed rule: what it allows and forbids, whether it stops the win, whom it deadlocks."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from mcref.chancery.deadlock.position import Outlook, Position
from mcref.chancery.deadlock.prover import PROOF_SECONDS, Prospect, Prover
from mcref.chancery.deadlock.stalemate import nobody_can_win
from mcref.chancery.routes.graph import FAR, atlas_of
from mcref.chancery.routes.search import Effort, TooHard, plainest_route, time_limit
from mcref.chancery.rules.board import Board
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.node import Condition, Scene
from mcref.chancery.rules.table import Mover
from mcref.chancery.rules.tablerules import faults_on_its_face, players_named
from mcref.chancery.rules.topics import Themed, topics
from mcref.chancery.search.demands import demands, fault_in
from mcref.chancery.search.examples import example, tell_move
from mcref.chancery.search.generator import Move, Wish, boards_by_die, find_move, trees
from mcref.game.reports import READS
from mcref.network import Network
from mcref.prose import listed, sentence

_SUSPICION, _FIRST_TURN_EFFORT = 3_000, 60_000  # positions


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
        self.position = position._replace(vetoed=position.vetoed or vetoed is not None)
        self.vetoed = vetoed
        self.opening = opening
        self.effort = effort
        self._provers: dict[tuple[Condition, ...], Prover] = {}
        self._trapped_already: list[int] = []
        self._are_new: dict[int, bool] = {}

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
    @time_limit(0.6)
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
    @time_limit(0.3)
    def could_be_let_in(self) -> list[str]:
        """The players for whom an earlier player's move or token might open a first-turn win."""
        if not self.opening or not (outlook := self._prover(self.rules).outlook).others_matter or self.wins:
            return []
        return [self.position.seats[seat].name for seat in outlook.seats[1:] if self._might_win_at_once(outlook, seat)]

    def _might_win_at_once(self, outlook: Outlook, seat: int) -> bool:
        start, fog = self.position.seats[seat].station, outlook.fog(dict.fromkeys(range(seat), 1), seat)
        waiting = tuple(other.station for other in self.position.seats[seat + 1 :])
        board = outlook.position.board(seat)._replace(fog=fog, pawns=waiting)
        with Effort().share(_FIRST_TURN_EFFORT) as effort:
            formula = demands(self.rules, Scene(outlook.atlas, board, start, self.goal), sure=False)
            return plainest_route(outlook.atlas, formula, start, self.goal, effort) is not None
        return True

    @cached_property
    @time_limit(PROOF_SECONDS)
    def prospects(self) -> list[Prospect]:
        prover = self._prover(self.rules)
        self._blame_effort = Effort(3 * self.effort if self.effort else prover.full_effort)
        found = prover.prospects(self._is_new_trap, self.effort and self.effort * len(self.position.seats))
        self._trapped_already = [
            seat for seat, each in enumerate(found) if each.trapped and not self._is_new_trap(seat)
        ]
        is_deadlock = sum(bool(each.trapped) for each in found) > len(self._trapped_already)
        # Finding the culprits is slow, and cannot change the answer once this rule has trapped someone.
        for seat in self._trapped_already:
            unasked = Prospect(found[seat].player, None, f"{found[seat].player} is trapped already.")
            found[seat] = unasked if is_deadlock else self._without_culprits(seat)
            is_deadlock = is_deadlock or bool(found[seat].trapped)
        return found

    def _prover(self, rules: Sequence[Condition]) -> Prover:
        if (key := tuple(rules)) not in self._provers:
            self._provers[key] = Prover(Outlook(self.network, self.goal, rules, self.position))
        return self._provers[key]

    def _under(self, seat: int, rules: Sequence[Condition], most: int = FAR) -> Prospect:
        with self._blame_effort.share(min(most, self._blame_effort.left // 3)) as part:
            found = self._prover(rules).prospect(seat, part)
        return found

    def _is_new_trap(self, seat: int) -> bool:
        """A trap that the earlier rules had made is put by, so that the search goes on to the other players."""
        if seat not in self._are_new:
            self._are_new[seat] = not (trees(self.earlier) and self._under(seat, trees(self.earlier)).trapped)
        return self._are_new[seat]

    def _without_culprits(self, seat: int) -> Prospect:
        """A player who was trapped already counts only if this rule would trap them with the culprits set aside."""
        # Under static rules a plan serves for fewer rules too. So culprits that show at a glance are set aside first,
        # and if a plan is then found, it clears all the other rules at once.
        for most in [_SUSPICION, FAR] if self._prover(self.rules).outlook.is_static else [FAR]:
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
    def leaves_no_winner(self) -> bool:
        has_a_plan = any(each.trapped is False for each in self.prospects) and not self._trapped_already
        return not has_a_plan and nobody_can_win(self._prover(self.rules).outlook)

    @cached_property
    def faults(self) -> list[str]:
        """What the referee can prove against the rule, short of deadlock."""
        tree = self.law.tree
        wording, players = "" if tree else self.law.wording, [seat.name for seat in self.position.seats]
        named = [mover.player for mover in tree.find(Mover)] if tree else players_named(wording, players, self.network)
        faults = [f"It singles out {listed(dict.fromkeys(named))} by name."] if named else []
        faults += faults_on_its_face(wording)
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

    @cached_property
    def lists(self) -> dict[str, list[str]]:
        """The stations of each list that the rule uses."""
        scene, used = Scene(atlas_of(self.network), Board(), None), self.law.tree.find(Themed) if self.law.tree else ()
        return {each.topic: list(scene.atlas.members(each.mask(scene, True))) for each in used}

    def said_back(self) -> list[str]:
        if self.law.tree is None:
            return [f"{sentence(self.law.reading)} The players will judge it."]
        allowed, forbidden = self.example(allowed=True), self.example(allowed=False)
        return [
            READS + self.law.reading,
            *(
                f"  On {topics()[topic].heading}: {listed(names) or 'no station'}."
                for topic, names in self.lists.items()
            ),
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
            lines += self.warnings()
        elif self.opening and self.law.tree and not self.faults:
            lines += self.warnings() or ["It keeps everyone from a first-turn win."]
        return lines + self.deadlock_evidence()

    def warnings(self) -> list[str]:
        who = listed(self.could_be_let_in, "or")
        let_in = f"Warning: an earlier player's move or token may open a first-turn win for {who}."
        return [self._warning(*win) for win in self.wins] + [let_in] * bool(self.could_be_let_in)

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
            "lists": self.lists,
            "allows": self.example(allowed=True),
            "forbids": self.example(allowed=False),
            "players": [
                {"player": each.player, "station": seat.station, "deadlock": each.trapped, "evidence": each.evidence}
                for seat, each in zip(self.position.seats, self.prospects, strict=True)
            ],
        }
