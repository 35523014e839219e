"""How far a rule would leave each player from the goal, worked out within an allowance that keeps replies quick."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mcref.chancery.deadlock.position import Outlook, Position
from mcref.chancery.deadlock.prover import prospect
from mcref.chancery.deadlock.report import Report
from mcref.chancery.play.procedure import Clerk
from mcref.chancery.play.state import Proposal
from mcref.chancery.routes.formula import Formula
from mcref.chancery.routes.search import Effort, Sweep
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.node import BOARD_READS, Scene
from mcref.chancery.rules.table import Exists
from mcref.chancery.search.generator import trees
from mcref.chancery.search.plainest import Move, Wish, boards_by_die, find_move
from mcref.chancery.search.successors import one_move, priced_demands

# Counted in positions and not in seconds, so that a bot makes the same choice on every machine.
PLAN_EFFORT = 30_000  # for one player's plan
REPLY_EFFORT = 80_000  # for all the rules that one reply weighs
LAST_RESORT_EFFORT = 170_000
SCREENING_COST = 500  # of seeing whether a rule stops the win


class Weighed(NamedTuple):
    """A rule that is proved sound, with the moves that each player would need, in order of play from the next."""

    law: Law
    player: str
    needs: dict[str, int]

    @property
    def own(self) -> int:
        return self.needs[self.player]

    @property
    def rival(self) -> int:
        return min(moves for player, moves in self.needs.items() if player != self.player)

    @property
    def lead(self) -> int:
        """How many turns before the first of the others this player would call the goal."""
        turns = {name: moves * len(self.needs) + seat for seat, (name, moves) in enumerate(self.needs.items())}
        own = turns.pop(self.player)
        return min(turns.values()) - own

    @property
    def advantage(self) -> tuple[int, int]:
        return self.lead, -self.own


def sound_rules(clerk: Clerk, player: str, laws: Iterable[Law]) -> Iterator[Weighed]:
    """Those that stop the win by every route and deadlock nobody, for as long as the allowance lasts."""
    effort = Effort(REPLY_EFFORT // (2 if any(map(_is_costly, clerk.state.laws)) else 1))
    for law in laws:
        if effort.left <= 0:
            break
        if weighed := _weigh(clerk, player, law, effort, PLAN_EFFORT):
            yield weighed


def last_resort(clerk: Clerk, player: str, laws: Iterable[Law]) -> Weighed | None:
    """The first that is sound. Each gets more thought than `sound_rules` gives."""
    state = clerk.state
    # A small map has few positions, and a search that runs long there is only trying tokens in every order.
    allowance = min(LAST_RESORT_EFFORT, 2_000 * len(clerk.network.stations))
    effort = Effort(allowance // (2 if any(map(_is_costly, state.laws)) else 1))
    for law in laws:
        outlook = Outlook(clerk.network, clerk.goal, trees([*state.laws, law]), state.position())
        if effort.left <= 0:
            break
        if outlook.is_static:
            if weighed := _weigh(clerk, player, law, effort, allowance // 2):
                return weighed
        elif _has_a_plan(outlook, effort, allowance // 3):
            # The mover has a plan, so the rest is left to the referee, whose proof will be needed anyway.
            report = clerk.report(Proposal(law, "veto"))
            needs = {each.player: len(each.plan) for each in report.prospects}
            if all(needs.values()) and report.forbids_move and not report.wins:
                return Weighed(law, player, needs)
            return None
    return None


def _has_a_plan(outlook: Outlook, effort: Effort, most: int) -> bool:
    """For the mover. The rules about the map alone are quick to try, and often show that there is none."""
    plain = outlook.under([rule for rule in outlook.rules if rule.reads.isdisjoint(BOARD_READS)])
    return bool(_plan_length(plain, 0, effort, most) and _plan_length(outlook, 0, effort, most))


def _is_costly(law: Law) -> bool:
    """Whether plans under it hang on the die, the others or the way the pawn came, which slows every proof."""
    reads = law.tree.reads if law.tree else frozenset()
    awaits_a_token = law.tree is not None and any(law.tree.find(Exists))
    return bool(reads & {"die", "pawns", "previous", "past", "rival"}) or ("tokens" in reads and not awaits_a_token)


def _weigh(clerk: Clerk, player: str, law: Law, effort: Effort, each: int) -> Weighed | None:
    state = clerk.state
    opening = state.move is None
    position = state.opening_position() if opening else state.position()
    report = Report(clerk.network, clerk.goal, state.laws, law, position, state.move, opening=opening)
    if not (opening or report.forbids_move):
        return None
    effort.left -= SCREENING_COST * (len(position.seats) if opening else 1)
    needs = None if report.wins else moves_needed(clerk, [*state.laws, law], position, effort, each)
    return None if needs is None else Weighed(law, player, needs)


def can_win(clerk: Clerk, position: Position, seat: int) -> bool:
    """At once, with a lucky die, if nothing changes before their turn."""
    rules, wish = trees(clerk.state.laws), Wish(position.seats[seat].station, clerk.goal)
    with Effort().share(PLAN_EFFORT // 3) as effort:
        boards = boards_by_die(rules, position.board(seat))
        return any(isinstance(find_move(clerk.network, rules, board, wish, effort), Move) for board in boards)
    return False


def let_in_by_token(clerk: Clerk, move: Move) -> list[str]:
    """The rivals who could win at once after this move, and could not if it placed no token."""
    position = clerk.state.position()
    placed, bare = position.after(0, *move), position.after(0, move.route)
    seats = range(1, len(position.seats)) if move.token else ()
    return [position.seats[n].name for n in seats if can_win(clerk, placed, n) and not can_win(clerk, bare, n)]


def moves_needed(clerk: Clerk, laws: list[Law], position: Position, effort: Effort, each: int) -> dict[str, int] | None:
    """The length of a sure plan for every player, table rules aside. None as soon as one has none that is found."""
    outlook = Outlook(clerk.network, clerk.goal, trees(laws), position)
    lengths = dict.fromkeys(outlook.stand_ins, 0)
    for seat in lengths:
        lengths[seat] = _plan_length(outlook, seat, effort, each) if effort.left > 0 else 0
        if not lengths[seat]:
            return None
    return {seat.name: lengths[stand_in] for seat, stand_in in zip(position.seats, outlook.stand_ins, strict=True)}


def _plan_length(outlook: Outlook, seat: int, effort: Effort, most: int) -> int:
    if outlook.is_static:
        with effort.share(most) as part:
            return len(shortest_way(outlook, seat, part))
        return 0
    # This proof does not say what it spent.
    plan = prospect(outlook, seat, most).plan
    effort.left -= most // 3 if plan else most
    return len(plan)


def shortest_way(outlook: Outlook, seat: int, effort: Effort) -> list[str]:
    """The fewest calls to the goal if the board stays as it is; none if there is no way. Raises `TooHard`.

    A proof takes any plan, but a player who followed those could go back and forth between two stations for ever.
    """
    atlas, board, goal = outlook.atlas, outlook.position.board(seat), outlook.goal_bit
    distance = atlas.stops_to(outlook.goal)
    ways: dict[str, list[str]] = {outlook.position.seats[seat].station: []}
    wins: dict[Formula, Sweep] = {}
    moves: dict[Formula, Sweep] = {}
    layer = list(ways)
    while layer:
        layer.sort(key=lambda name: (distance[name], name))
        for origin in layer:
            scene = Scene(atlas, board, origin)
            if priced_demands(outlook.rules, scene._replace(end=outlook.goal), effort, sure=True) and one_move(
                outlook.rules, scene, effort, sure=True, wanted=goal, enough=goal, shared=wins
            ):
                return [*ways[origin], outlook.goal]
        origins, layer, wanted = layer, [], outlook.not_goal & ~atlas.mask(ways)
        for origin in origins:
            scene = Scene(atlas, board, origin)
            for end in one_move(outlook.rules, scene, effort, sure=True, wanted=wanted, shared=moves) if wanted else ():
                ways[end] = [*ways[origin], end]
                wanted &= ~atlas.bits[end]
                layer.append(end)
    return []
