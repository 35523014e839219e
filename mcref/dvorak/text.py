"""The game put into words. Apart from `narrate`, which is told who listens, all of it is made from a view."""

from typing import Any

from mcref.dvorak.context import Context
from mcref.dvorak.deck import Card
from mcref.dvorak.parsing import usage
from mcref.dvorak.restrictions import STANDING_BLOCK
from mcref.dvorak.state import Board, InPlay, State, View
from mcref.dvorak.targets import Targets
from mcref.game import Event, Explanation, Piece
from mcref.prose import counted, listed, sampled, sentence, spelt


def _cards(count: int) -> str:
    return "a card" if count == 1 else f"{spelt(count)} cards"


def debt_said(board: Board) -> str:
    task = board.tasks[0]
    return f"{task.player} must discard {_cards(task.cards or 0)} ({task.why})"


def moved_already(player: str) -> Explanation:
    return Explanation(f"{player} has moved already. Play a card, or say `end`.", (), "one-move", "the Move")


def narrate(context: Context, state: State, event: Event, viewer: str | None) -> str | None:
    board, player = state.board, event.get("player")
    match event["type"]:
        case "pack":
            return _pack_news(context, event)
        case "shuffled":
            return "The discards are shuffled into a new draw pile." if board.turn else "The deck is shuffled."
        case "drew" if not event["cards"]:
            return f"There is no card left for {player} to draw."
        case "drew":
            cards = listed(event["cards"]) if viewer == player else _cards(len(event["cards"]))
            # A card's text is given once, as it comes to hand.
            new = [context.deck[name] for name in dict.fromkeys(event["cards"])] if viewer == player else []
            texts = [f"  {card.name}: {card.text}" for card in new if card.text]
            return "\n".join([f"{player} {'draws' if board.turn else 'is dealt'} {cards}.", *texts])
        case "discarded" if event.get("forced"):
            task = board.tasks[0]
            if not event["cards"]:
                return f"{player} has no card left to discard ({task.why})."
            return f"{player} {'loses' if task.kind == 'lose' else 'discards'} {listed(event['cards'])} ({task.why})."
        case "sent":
            return f"{player} goes to {event['station']}."
        case "blocks":
            added = [f"A Block counter goes on {sampled(event['added'])}."] * bool(event["added"])
            lifted = [f"The Block counter comes off {sampled(event['removed'])}."] * bool(event["removed"])
            return " ".join(added + lifted)
        case "cleared":
            counters = [piece.station for piece in pieces(board) if piece.kind != "pawn"]
            return f"Counters come off {sampled(counters)}." if counters else "There is no counter to clear."
        case "laid":
            counter = f"\nA {event['counter']} counter goes on {event['here']}." if event["counter"] else ""
            return f"{event['card']}: {context.deck[event['card']].text or 'It is now in play.'}{counter}"
        case "removed":
            gone = board.entry(event["number"])
            fate = "is destroyed" if gone.is_thing else "is over"
            return f"{event['card']} {fate}{': ' + event['why'] if event['why'] and gone.is_thing else ''}."
        case "turn":
            begun = [entry.play.card for entry in board.in_play if entry.first_turn == board.turn + 1]
            return f"{listed(begun)} now takes effect." if begun else None
    return None


def _pack_news(context: Context, event: Event) -> str | None:
    lines = []
    if event["left_out"]:
        lines.append(
            f"The deck has {counted(len(event['cards']), 'card')}. These are left out, for what the map lacks:"
        )
        lines += [f"  {card} ({lack})" for card, lack in event["left_out"].items()]
    if not any(context.deck[card].effect("open_goal") for card in event["cards"]):
        lines.append(f"No card in this deck lifts the block on {context.goal}.")
    return "\n".join(lines)


def awaiting(context: Context, board: Board) -> str:
    if not board.turn:
        return f"{board.mover} to choose a starting station."
    if board.tasks:
        return f"{debt_said(board)}: `discard CARD`."
    here = board.station(board.mover)
    if here == context.goal and (board.moved or context.moves(board, board.mover).may_stay(here)):
        return f"{board.mover} is at {here}: `end` wins."
    if board.moved:
        return f"{board.mover} has moved to {here}: `play CARD` or `end`."
    return f"{board.mover} to move from {here}, `play CARD` or `end`."


def pieces(board: Board) -> list[Piece]:
    return [
        *(Piece("pawn", station, player) for player, station in zip(board.players, board.stations, strict=False)),
        *(Piece("block", station, "Block") for station in sorted(board.blocks)),
        *(Piece("token", e.here, f"{e.owner}'s {e.counter}") for e in board.in_play if e.counter and not e.spent),
    ]


def card_pieces(context: Context, board: Board) -> list[Piece]:
    """What marks the map for the mover without a counter: cards in play, and the standing block."""
    marked = [Piece("token", name, entry.play.card) for entry in board.in_play for name in entry.play.stations]
    terms = context.terms(board, board.mover)
    closed = [Piece("block", name, area.card) for area in terms.closed for name in sorted(area.stations)]
    standing = [Piece("block", context.goal, STANDING_BLOCK)] if context.goal and not terms.goal_opened_by else []
    return marked + closed + standing


def _entry_said(board: Board, entry: InPlay) -> str:
    play = entry.play
    notes = [value for value in (play.line, play.direction, *play.stations) if value]
    if entry.counter:
        notes.append("counter cleared" if entry.spent else entry.here)
    if entry.first_turn > board.turn:
        notes.append("from the next turn")
    if entry.doomed or entry.last_turn == board.turn:
        notes.append("until this turn ends")
    elif entry.last_turn:
        notes.append(f"until {board.players[(entry.last_turn - 1) % len(board.players)]}'s next turn ends")
    return f"{play.card} ({'; '.join(notes)})" if notes else play.card


def table(context: Context, view: View, in_full: bool = True) -> list[str]:
    board, lines = view.board, []
    for player, station, size in zip(board.players, board.stations, view.hand_sizes, strict=False):
        things = [_entry_said(board, thing) for thing in board.things.values() if thing.holder == player]
        held = f", {counted(size, 'card')}" if board.turn else ""
        lines.append(f"{player}: {station}{held}." + (f" Things: {', '.join(things)}." if things else ""))
    if not board.turn:
        return lines
    if effects := [_entry_said(board, entry) for entry in board.in_play if not entry.is_thing]:
        lines.append(f"In effect: {', '.join(effects)}.")
    if board.blocks:
        lines.append(f"Block counters: {', '.join(sorted(board.blocks))}.")
    shut_out = [player for player in board.players if context.terms(board, player).blocked(context.goal or "")]
    open_to = listed(player for player in board.players if player not in shut_out)
    lines.append(f"{context.goal} is {f'open to {open_to}' if open_to else 'blocked'}.")
    if in_full:
        lines.append(f"Draw pile: {counted(view.pile_size, 'card')}. Discards: {', '.join(board.discards) or 'none'}.")
    return lines


def hand(context: Context, view: View) -> list[str]:
    """The viewer's cards. On their turn, each that cannot be played says why."""
    board = view.board
    if not board.turn:
        return ["No cards are dealt until everyone has chosen a station."]
    if view.viewer is None:
        return ["Hands are secret. In a script, say whose to show with --as PLAYER."]
    if not view.hand:
        return [f"{view.viewer} has no cards."]
    lines = [f"{view.viewer}'s hand:"]
    may_play = view.is_awaited and not board.tasks
    for card in map(context.deck.__getitem__, view.hand):
        why = Targets(context, board, card).unplayable(len(view.hand)) if may_play else None
        if why:
            lines.append(f"  - {card.name}: {card.text} Not now. {why.reason}")
        else:
            lines.append(f"  {'+' if may_play else '-'} {card.name}{': ' * bool(card.text)}{card.text}")
    return lines


def hand_in_brief(context: Context, view: View) -> list[str]:
    held = [name for name in view.hand if Targets(context, view.board, context.deck[name]).unplayable(len(view.hand))]
    groups = {"Playable": [name for name in view.hand if name not in held], "Not now": held}
    return [" ".join(f"{label}: {', '.join(names)}." for label, names in groups.items() if names)] * bool(view.hand)


def card_lines(context: Context, card: Card) -> list[str]:
    marks = [card.kind, *[f"{spelt(card.copies)} copies"] * (card.copies > 1), *[f"by {card.by}"] * bool(card.by)]
    lack = context.deck.lack(card)
    last = sentence(f"It is left out, as this map has {lack}") if lack else f"Say `{usage(card)}`."
    return [f"{card.name} ({'; '.join(marks)})", *(f"  {line}" for line in (card.text, last) if line)]


def facts(view: View) -> dict[str, Any]:
    board = view.board
    in_play = [
        {
            "card": entry.play.card,
            "thing": entry.is_thing,
            "owner": entry.owner,
            "holder": entry.holder,
            "line": entry.play.line or None,
            "direction": entry.play.direction or None,
            "stations": [entry.here] if entry.counter and not entry.spent else list(entry.play.stations),
            "first_turn": entry.first_turn,
            "last_turn": entry.last_turn,
        }
        for entry in board.in_play
    ]
    return {
        "turn_number": board.turn,
        "moved": board.moved,
        "must_discard": board.tasks[0].cards if board.tasks else 0,
        "stations": dict(zip(board.players, board.stations, strict=False)),
        "blocks": sorted(board.blocks),
        "in_play": in_play,
        "hand_sizes": dict(zip(board.players, view.hand_sizes, strict=True)),
        "draw_pile": view.pile_size,
        "discards": list(board.discards) if board.turn else [],
        **({} if view.viewer is None else {"hand": list(view.hand)}),
    }
