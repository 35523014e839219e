"""The ruling on each kind of call, and the list of all the legal ones."""

from collections.abc import Iterator

from mcref.dvorak.context import Context
from mcref.dvorak.effects import move_events, play_events
from mcref.dvorak.names import Names
from mcref.dvorak.parsing import phrase, read_names, read_targets, require_whole, thing_names
from mcref.dvorak.state import Board, Play, State, View
from mcref.dvorak.targets import Targets
from mcref.dvorak.text import debt_said, moved_already
from mcref.errors import IncompleteCall, InvalidCall, UnknownStation
from mcref.game import Event, Explanation, MoveCall, Ruling, Verdict, parse_move, split_word
from mcref.prose import listed

END_CALLS = ("end", "end turn", "end my turn", "end the turn", "done", "pass")
_STAY_CALLS = ("stay", "stay put")
_TAKEN_NAMES = {*END_CALLS, *_STAY_CALLS, "play", "discard", "destroy", "hand", "table", "card", "cards"}


def judge_call(context: Context, state: State, call: str) -> Ruling:
    board, hand = state.board, state.hand(state.board.awaited)
    word, rest = split_word(call)
    plain = call.lower().rstrip(".! ")
    is_card_call = word in ("play", "discard", "destroy") and not (rest and call in context.network.stations)
    move = None if is_card_call or plain in END_CALLS + _STAY_CALLS else _read_move(context, call)
    if not board.turn:
        return _start(context, board, move)
    if is_card_call and word == "discard":
        return _discard(context, board, hand, rest)
    if board.tasks:
        return _refused("discard-first", f"{debt_said(board)} first: say `discard CARD`.", "a discard is due")
    if is_card_call:
        return _play(context, board, hand, rest) if word == "play" else _destroy(context, board, rest)
    if plain in END_CALLS:
        return _end(context, board)
    return _move(context, board, move or MoveCall(None, board.station(board.mover)))


def _refused(rule: str, reason: str, title: str = "") -> Ruling:
    return Ruling(Verdict.refuse(rule, reason, title))


def _read_move(context: Context, call: str) -> MoveCall:
    try:
        return parse_move(context.network, call)
    except UnknownStation:
        words = call.split()
        if any(context.deck.names.exact(" ".join(words[:count])) for count in range(1, 7)):
            raise InvalidCall(f"To play a card, say `play {call}`.") from None
        raise


def _start(context: Context, board: Board, move: MoveCall | None) -> Ruling:
    if move is None or move.origin or move.via:
        return _refused("opening", "No cards are dealt until everyone has named one station to start at.")
    verdict = context.moves(board, board.mover).check(None, move.destination)
    if not verdict.legal:
        return Ruling(verdict)
    why = Explanation(f"{board.mover} starts at {move.destination}.", verdict.route)
    started = {"type": "started", "player": board.mover, "station": move.destination}
    return Ruling(Verdict(True, why, None, move.destination), [started])


def _move(context: Context, board: Board, move: MoveCall) -> Ruling:
    here = board.station(board.mover)
    if board.moved:
        why = moved_already(board.mover)
    elif move.origin not in (None, here):
        why = Explanation(f"{board.mover} is at {here}, not at {move.origin}.", (), "wrong-start", "the Move")
    else:
        verdict = context.moves(board, board.mover).check(here, move.destination, move.via)
        return Ruling(verdict, move_events(context, board, move.destination) if verdict.legal else ())
    return Ruling(Verdict(False, why, move.origin or here, move.destination))


def _end(context: Context, board: Board) -> Ruling:
    player, here = board.mover, board.station(board.mover)
    if here == context.goal and (board.moved or context.moves(board, player).may_stay(here)):
        why = Explanation(f"{player} ends the turn at {here}.")
        return Ruling(Verdict(True, why, wins=True), [{"type": "won", "player": player}])
    events: list[Event] = []
    if not board.moved:
        staying = _move(context, board, MoveCall(None, here))
        if not staying.verdict.legal:
            return staying
        events += staying.events
    reason = f"{player} {'' if board.moved else f'stays at {here} and '}ends the turn."
    return Ruling(Verdict.accept(reason), [*events, {"type": "ending"}])


def _card_names(context: Context, board: Board) -> Names:
    # Never the hand alone, or a suggestion would give it away.
    retired = {name: () for name in board.pack if name not in context.deck.cards}
    return Names("card", {**context.deck.names.forms, **retired}) if retired else context.deck.names


def _which_card(word: str) -> IncompleteCall:
    error = IncompleteCall("Which card?", word)
    error.message += f" Say `{word} CARD`; `hand` lists yours."
    return error


def _play(context: Context, board: Board, hand: tuple[str, ...], text: str) -> Ruling:
    if not text:
        raise _which_card("play")
    name, rest = _card_names(context, board).opening(text)
    if name not in hand:
        return _refused("not-in-hand", f"{board.mover} does not hold {name}.")
    targets = Targets(context, board, context.deck[name])
    why = targets.unplayable(len(hand))
    play = Play(name) if why else read_targets(context, board, targets.card, rest)
    if why := why or targets.wrong(play):
        return Ruling(Verdict(False, why))
    require_whole(targets, play)
    route = targets.trips(play)[play.stations[0]].route if targets.ride else ()
    why = Explanation(f"{board.mover} plays {phrase(targets.card, play)}.", route, details={"card": name})
    return Ruling(Verdict(True, why), play_events(context, board, play))


def _discard(context: Context, board: Board, hand: tuple[str, ...], text: str) -> Ruling:
    if not board.tasks:
        reason = "No discard is due. Say `end` first, and you will be asked if your hand is over the limit."
        return _refused("no-discard", reason)
    task, (cards, _) = board.tasks[0], read_names(_card_names(context, board), text)
    if not cards:
        raise _which_card("discard")
    if len(cards) > (task.cards or 0):
        return _refused("no-discard", f"{debt_said(board)}, and no more.")
    for card in cards:
        if cards.count(card) > hand.count(card):
            return _refused("not-in-hand", f"{task.player} does not hold {card}{' twice' * (card in hand)}.")
    discarded = {"type": "discarded", "player": task.player, "cards": cards}
    return Ruling(Verdict.accept(f"{task.player} discards {listed(cards)}."), [discarded])


def destroyable(context: Context, board: Board) -> list[str]:
    """The Things that the mover may give up as this turn ends."""
    return [
        label
        for label, thing in board.things.items()
        if thing.owner == board.mover and not thing.doomed and context.deck[thing.play.card].owner_may_destroy
    ]


def _destroy(context: Context, board: Board, text: str) -> Ruling:
    allowed = destroyable(context, board)
    if not text and not allowed:
        return _refused("not-destroyable", f"{board.mover} has no Thing that its owner may destroy.")
    if not text:
        raise IncompleteCall("Which Thing?", "destroy", allowed)
    label = thing_names(context, board).whole(text)
    thing = board.things.get(label)
    if thing is None:
        return _refused("not-destroyable", f"{label} is not a Thing in play.")
    if label in allowed:
        reason = f"{board.mover} will destroy {label} as this turn ends."
        return Ruling(Verdict.accept(reason), [{"type": "doomed", "number": thing.number}])
    if thing.doomed:
        return _refused("not-destroyable", f"{label} is already to be destroyed as this turn ends.")
    if context.deck[thing.play.card].owner_may_destroy:
        return _refused("not-destroyable", f"{label} is {thing.owner}'s, and only its owner may destroy it.")
    return _refused("not-destroyable", f"{label} cannot be given up. It takes a card to destroy it.")


def move_call(station: str) -> str:
    """A station's name as a call, even if the name is also a word of the game."""
    return f"move to {station}" if station.lower().rstrip(".!") in _TAKEN_NAMES else station


def legal_plays(context: Context, board: Board, hand: tuple[str, ...]) -> Iterator[Play]:
    for name in dict.fromkeys(hand):
        targets = Targets(context, board, context.deck[name])
        if not targets.unplayable(len(hand)):
            yield from targets.plays()


def legal_calls(context: Context, view: View) -> list[str]:
    """Discards are listed a card at a time, which leads to every choice."""
    board = view.board
    moves = context.moves(board, board.mover)
    if not board.turn:
        return [move_call(station) for station in moves.destinations(None)]
    if board.tasks:
        return [f"discard {card}" for card in dict.fromkeys(view.hand)]
    here = board.station(board.mover)
    calls = [] if board.moved else [move_call(station) for station in moves.destinations(here)]
    calls += ["stay"] * (not board.moved and moves.may_stay(here))
    calls += [f"play {phrase(context.deck[play.card], play)}" for play in legal_plays(context, board, view.hand)]
    calls += [f"destroy {label}" for label in destroyable(context, board)]
    return calls + ["end"] * (board.moved or moves.may_stay(here))
