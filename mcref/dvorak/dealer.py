"""What the referee does unasked: shuffling, dealing, drawing, and passing the turn on."""

from collections.abc import Sequence

from mcref.dvorak.context import Context
from mcref.dvorak.effects import removed
from mcref.dvorak.restrictions import HAND_LIMIT
from mcref.dvorak.state import Board, State, Task, owes
from mcref.errors import MapLacks, McrefError
from mcref.game import Chance, Event
from mcref.prose import counted


def set_up(context: Context, players: Sequence[str]) -> State:
    board, size, deck = Board(tuple(players)), len(context.deck.pack()), context.deck
    if size <= HAND_LIMIT * len(players):
        where = f" on the map {context.network.name}, which leaves out {len(deck.left_out)}" if deck.left_out else ""
        raise McrefError(
            f"{len(players)} players need more than {HAND_LIMIT * len(players)} cards, and the deck has "
            f"{counted(size, 'card')}{where}. Play with fewer, or add cards with --deck.",
            code="too-few-cards",
        )
    if not context.moves(board, board.mover).destinations(None):
        raise MapLacks(f"No station of the map {context.network.name} is far enough from the goal to start at.")
    return State(board, ((),) * len(players))


def next_step(context: Context, state: State, chance: Chance) -> list[Event]:
    """Empty when a player's call is awaited."""
    board = state.board
    if not board.pack:
        return [{"type": "pack", "cards": context.deck.pack(), "left_out": dict(context.deck.left_out)}]
    if board.winner or len(board.stations) < len(board.players):
        return []
    if board.tasks:
        return _task_step(state, board.tasks[0], chance)
    if not board.turn and not any(state.hands):
        return [owes("deal", player, HAND_LIMIT) for player in board.players]
    return _next_turn(context, state) if board.ending or not board.turn else []


def _task_step(state: State, task: Task, chance: Chance) -> list[Event]:
    if task.kind == "spend":
        return [{"type": "spent"}]
    if task.kind in ("deal", "draw"):
        if not state.pile and state.board.discards:
            return [{"type": "shuffled", "pile": chance.shuffled(sorted(state.board.discards))}]
        return [{"type": "drew", "player": task.player, "cards": list(state.pile[: task.cards])}]
    hand = list(state.hand(task.player))
    if task.cards is not None and task.cards < len(hand):
        if task.kind == "discard":
            return []
        hand = chance.shuffled(hand)[: task.cards]
    return [{"type": "discarded", "player": task.player, "cards": hand, "forced": True}]


def _next_turn(context: Context, state: State) -> list[Event]:
    board = state.board
    excess = len(state.hand(board.mover)) - context.terms(board, board.mover).hand_limit
    if board.turn and excess > 0:
        return [owes("discard", board.mover, excess, "the hand limit")]
    events = [removed(entry) for entry in board.in_play if entry.doomed]
    events += [removed(e, "its time is up") for e in board.in_play if e.last_turn == board.turn and not e.doomed]
    player = board.players[board.turn % len(board.players)]
    return [*events, {"type": "turn", "player": player}, owes("draw", player)]
