"""The Dvorak game's computer players. docs/playing.md says how each plays."""

from random import Random
from statistics import fmean
from typing import ClassVar

from mcref.dvorak.bots.evaluation import TURNS_TO_DRAW_A_KEY, WIN, Outlook, Position
from mcref.dvorak.bots.planner import Plan, Planner
from mcref.dvorak.context import DvorakBase
from mcref.dvorak.judge import move_call
from mcref.dvorak.state import View, without
from mcref.game.bot import Bot, Choice
from mcref.prose import counted

_TURNS_AS_GOOD = 0.3  # a start this near the best will do


class Master(Bot[DvorakBase, View]):
    """Plans a whole turn of cards and the Move together, and weighs the leader's chances against its own."""

    depth: ClassVar[int] = 4  # calls looked ahead
    width: ClassVar[int] = 3
    wariness: ClassVar[float] = 0.7
    counts_cards: ClassVar[bool] = True
    starts_within: ClassVar[int] = 0  # Moves further from the goal than need be

    def __init__(self, variant: DvorakBase, player: str) -> None:
        super().__init__(variant, player)
        self.context = variant.context
        self.outlook = Outlook(self.context, player, self.wariness)

    def choose(self, view: View, random: Random) -> Choice:
        position = Position(view.board, view.hand, view.hand_sizes)
        if not view.board.turn:
            return self._start(view, random)
        if self.counts_cards:
            self.outlook.count_cards(position)
        if view.board.tasks:
            return self._discard(position)
        planner = Planner(self.outlook)
        unplanned = planner.plan(position)
        plan = planner.best(unplanned, self.depth, self.width)
        return Choice(plan.all_calls()[0], self._reason(unplanned, plan))

    def accepts_draw(self, view: View) -> bool:
        """Only when an opponent is nearer to winning."""
        board = view.board
        if not board.turn:
            return False
        terms, station = self.outlook.lasting_terms(board, self.player), board.station(self.player)
        own = self.outlook.prospect(terms, station, view.hand, len(view.hand))
        return self.outlook.leader(Position(board, view.hand, view.hand_sizes))[0] < own.turns - 1

    def _start(self, view: View, random: Random) -> Choice:
        outlook, deck = self.outlook, self.context.deck
        allowed = self.context.moves(view.board, self.player).destinations(None)
        nearest = min(map(outlook.plain_moves, allowed))
        near = [station for station in allowed if outlook.plain_moves(station) <= nearest + self.starts_within]
        keys = [name for name in dict.fromkeys(view.board.pack) if deck[name].effect("open_goal")]

        turns = {
            at: fmean([0, *(outlook.prospect(outlook.empty_board, at, (key,), 5).turns for key in keys)]) for at in near
        }
        most = min(turns.values()) + _TURNS_AS_GOOD
        good = [station for station in near if turns[station] <= most]
        station = random.choice(near if self.starts_within else good)
        moves = counted(outlook.plain_moves(station), "Move")
        return Choice(move_call(station), f"It is {moves} from {outlook.goal}, ready for a card that lifts the block.")

    def _discard(self, position: Position) -> Choice:
        outlook, board = self.outlook, position.board
        terms, station = outlook.lasting_terms(board, self.player), board.station(self.player)

        def loss(card: str) -> tuple[float, float]:
            kept = without(position.hand, [card])
            return outlook.prospect(terms, station, kept, len(kept)).turns, outlook.worth(card)

        return Choice(f"discard {min(position.hand, key=loss)}", "It is the card that you would miss least.")

    def _reason(self, unplanned: Plan, plan: Plan) -> str:
        outlook, goal, calls = self.outlook, self.outlook.goal, plan.all_calls()
        sequel = f" Then: {', '.join(f'`{call}`' for call in calls[1:])}." if calls[1:] else ""
        if plan.value > WIN / 2:
            return f"That wins{' this turn' * bool(sequel)}.{sequel}"
        (before, leader), (after, _) = outlook.leader(unplanned.position), outlook.leader(plan.position)
        said = []
        if not before:
            said.append(
                f"{leader} could win next turn, and {'this stops that' if after else 'nothing found stops it'}."
            )
        elif after > before:
            said.append(f"This sets back {leader}{', who leads' * (before < TURNS_TO_DRAW_A_KEY)}.")
        board, hand, station = plan.position.board, plan.position.hand, plan.last_station
        own = outlook.prospect(outlook.lasting_terms(board, self.player), station, hand, len(hand))
        if outlook.wins_next_turn(board, self.player, station):
            said.append(f"From {station} you can win next turn.")
        elif own.is_open:
            turns = counted(int(own.turns), "turn")
            said.append(f"{own.key} lifts the block, and from {station} the goal is about {turns} away.")
        elif own.key:
            said.append(f"From {station}, {own.key} could win in about {counted(round(own.turns), 'turn')}.")
        else:
            moves = counted(outlook.plain_moves(station), "Move")
            said.append(f"{station} is {moves} from {goal}, while you wait for a good way to lift the block.")
        return " ".join(said) + sequel


class Club(Master):
    """Weighs one card at a time, and notices an opponent only when they are about to win."""

    depth = 1
    wariness = 0.0
    counts_cards = False
    starts_within = 1


class Novice(Club):
    """Takes a win that it can see, but often does the first thing that comes to mind."""

    starts_within = 3
    whims: ClassVar[float] = 0.4

    def choose(self, view: View, random: Random) -> Choice:
        considered = super().choose(view, random)
        if not view.board.turn or random.random() >= self.whims or self._can_win(view):
            return considered
        # A card with a target on every station would otherwise be nearly every whim.
        by_kind: dict[str, list[str]] = {}
        for call in self.variant.legal_calls(view):
            kind = next((card for card in view.hand if call.startswith(f"play {card}")), "")
            by_kind.setdefault(kind, []).append(call)
        return Choice(random.choice(random.choice(list(by_kind.values()))), "It looked like fun.")

    def _can_win(self, view: View) -> bool:
        position = Position(view.board, view.hand, view.hand_sizes)
        return not view.board.tasks and self.outlook.endings(position)[0][0] == WIN
