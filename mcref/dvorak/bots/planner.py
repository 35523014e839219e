"""Looking ahead through one Dvorak turn: which cards to play, and in what order with the Move."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from mcref.dvorak.bots.evaluation import WIN, Outlook, Position
from mcref.dvorak.effects import move_events, play_events
from mcref.dvorak.judge import destroyable, move_call
from mcref.dvorak.parsing import phrase
from mcref.dvorak.state import Play, change_board, without
from mcref.dvorak.targets import Targets, naming
from mcref.game import Event

UNSEEN_CARD = ""
MOST_PLAYS_OF_A_CARD = 16
MOST_POSITIONS = 250
_FEW_STATIONS = 4
_COST_OF_A_CALL = 0.001


class Plan(NamedTuple):
    value: float
    calls: tuple[str, ...]  # those that lead to `position`
    position: Position
    endings: list[tuple[float, str]]

    @property
    def last_station(self) -> str:
        return self.endings[0][1]

    def all_calls(self) -> list[str]:
        board = self.position.board
        stays = self.last_station == board.station(board.mover)
        return [*self.calls, *[move_call(self.last_station)] * (not stays), "end"]


class Planner:
    """A beam search. Every position is valued as if the best Move were made next and the turn then ended."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.context = outlook.context

    def plan(self, position: Position, calls: tuple[str, ...] = ()) -> Plan:
        endings = self.outlook.endings(position)
        return Plan(endings[0][0] - _COST_OF_A_CALL * len(calls), calls, position, endings)

    def best(self, start: Plan, depth: int, width: int) -> Plan:
        best, beam, budget = start, [start], MOST_POSITIONS
        for _ in range(depth):
            if best.value > WIN / 2:
                break
            steps = ((plan, call, after) for plan in beam for call, after in self._steps(plan))
            plans = [self.plan(after, (*plan.calls, call)) for plan, call, after in islice(steps, budget)]
            budget -= len(plans)
            plans.sort(key=lambda plan: -plan.value)
            best = max([best, *plans[:1]], key=lambda plan: plan.value)
            # Lines that have spent the Move are kept apart, or they would crowd out those that a card prepares.
            unmoved = [plan for plan in plans if not plan.position.board.moved]
            beam = unmoved[:width] + [plan for plan in plans if plan.position.board.moved][: width - 1]
        return best

    def _steps(self, plan: Plan) -> Iterator[tuple[str, Position]]:
        position, board = plan.position, plan.position.board
        for play in self._plays(position):
            call = f"play {phrase(self.context.deck[play.card], play)}"
            yield call, self._after(position, play_events(self.context, board, play))
        for label in destroyable(self.context, board):
            yield f"destroy {label}", self._after(position, [{"type": "doomed", "number": board.things[label].number}])
        if not board.moved:
            here, leader = board.station(board.mover), board.station(self.outlook.leader(position)[1])
            for rank, (_, station) in enumerate(plan.endings):
                if rank < 2 or station == leader:
                    call = "stay" if station == here else move_call(station)
                    yield call, self._after(position, move_events(self.context, board, station))

    def _plays(self, position: Position) -> Iterator[Play]:
        for name in sorted(set(position.hand) - {UNSEEN_CARD}):
            targets = Targets(self.context, position.board, self.context.deck[name])
            if not targets.unplayable(len(position.hand)):
                yield from islice(self._promising(position, targets), MOST_PLAYS_OF_A_CARD)

    def _promising(self, position: Position, targets: Targets) -> Iterator[Play]:
        stations = self.context.network.stations
        for play in targets.plays(slots=[slot for slot in targets.slots if slot != "station"]):
            if play.line and not any(play.line in stations[station].lines for station in position.board.stations):
                continue
            if "station" not in targets.slots:
                yield play
            elif targets.any_pair:
                yield from (whole for whole in targets.plays(play, ["station"]) if self.outlook.goal in whole.stations)
            elif options := targets.options(play, "station"):
                for chosen in combinations(
                    self._shortlist(position, targets, play, options), targets.wanted(play, "station")
                ):
                    yield naming(play, "station", *chosen)

    def _shortlist(self, position: Position, targets: Targets, play: Play, options: list[str]) -> list[str]:
        outlook, board = self.outlook, position.board
        if len(options) <= _FEW_STATIONS:
            return options
        by_distance = sorted(options, key=lambda name: (outlook.plain_moves(name), name not in outlook.doorsteps))
        if targets.ride and targets.rider(play) != board.mover:
            return by_distance[-2:]
        keys = [name for name in position.hand if "at" in self.context.deck[name].only_if]
        sites = [min(found, key=found.__getitem__) for found in map(outlook.launch_sites, keys) if found]
        wanted = [*by_distance[:3], *sorted(board.blocks)[:4], *sites]
        return [station for station in dict.fromkeys(wanted) if station in options]

    def _after(self, position: Position, events: list[Event]) -> Position:
        """Chance is not known: a card drawn is a blank, and a card lost at random is the one least missed."""
        board, hand, sizes = position.board, position.hand, list(position.hand_sizes)
        for event in events:
            if event["type"] == "played":
                hand = without(hand, [event["card"]])
            elif event["type"] != "owes":
                board = change_board(board, event)
            elif event["task"] != "spend":
                seat = board.players.index(event["player"])
                is_own = event["player"] == board.mover
                cards = event["cards"] or (len(hand) if is_own else sizes[seat])
                is_draw = event["task"] == "draw"
                sizes[seat] = max(sizes[seat] + (cards if is_draw else -cards), 0)
                if is_own:
                    hand = (*hand, *[UNSEEN_CARD] * cards) if is_draw else self.outlook.after_discards(hand, cards)
        return Position(board, hand, tuple(sizes))
