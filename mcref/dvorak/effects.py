"""What follows from a legal play or Move, as events."""

from collections.abc import Iterator

from mcref.dvorak.context import Context
from mcref.dvorak.deck import Card, Effect
from mcref.dvorak.restrictions import concerns
from mcref.dvorak.state import Board, InPlay, Play, change_board, owes
from mcref.game import Event
from mcref.prose import listed


def removed(entry: InPlay, why: str = "") -> Event:
    return {"type": "removed", "number": entry.number, "card": entry.play.card, "why": why}


def move_events(context: Context, board: Board, station: str) -> list[Event]:
    toll = context.terms(board, board.mover).toll(station)
    events = [{"type": "moved", "player": board.mover, "station": station}, *_arrival(context, board, station)]
    if toll:
        events.append(owes("discard", board.mover, sum(cards for _, cards in toll), listed(card for card, _ in toll)))
    return events


def _arrival(context: Context, board: Board, station: str) -> Iterator[Event]:
    for entry in board.in_play:
        fatal = context.deck[entry.play.card].destroyed_at
        if fatal is not None and station in context.places.find(fatal, entry.play, entry.here):
            yield removed(entry, f"a piece has stopped at {station}")


def laid(board: Board, card: Card, play: Play, here: str) -> Event:
    turns = {
        "this-turn": 0,
        "until-your-next-turn": len(board.players) - 1,
        "through-your-next-turn": len(board.players),
    }
    return {
        "type": "laid",
        "card": card.name,
        "player": play.player,
        "line": play.line,
        "direction": play.direction,
        "stations": list(play.stations),
        "owner": board.mover,
        "holder": play.player if card.given_away else board.mover,
        "here": here,
        "thing": card.is_thing,
        "first_turn": board.turn + card.delayed,
        "last_turn": board.turn + turns[card.lasts] if card.lasts in turns else None,
        "counter": card.counter,
    }


def play_events(context: Context, board: Board, play: Play) -> list[Event]:
    """Each effect sees the board as the one before left it. Draws and discards wait their turn as tasks."""
    card, player, here = context.deck[play.card], board.mover, board.station(board.mover)
    doomed = [board.things[label].number for label in play.things]
    events: list[Event] = [{"type": "played", "player": player, "card": card.name}]
    for effect in card.instants:
        for event in list(instant(context, board, effect, play, here, doomed)):
            events.append(event)
            board = change_board(board, event)
            for arrival in list(_arrival(context, board, event["station"])) if event["type"] == "sent" else ():
                events.append(arrival)
                board = change_board(board, arrival)
    if card.is_thing or card.rules or card.counter:
        events.append(laid(board, card, play, here))
    if not card.is_thing:
        events.append(owes("spend", player))
        events += [owes("discard", player, cards, why) for why, cards in context.terms(board, player).action_tolls]
    return events


def instant(
    context: Context, board: Board, effect: Effect, play: Play, here: str, doomed: list[int]
) -> Iterator[Event]:
    """The events of one instant effect. `doomed` holds the numbers of the chosen Things."""
    mover = board.mover

    def stations(key: str) -> frozenset[str]:
        return context.places.find(effect.get(key, {}), play, here)

    def players() -> list[str]:
        seat, area = board.players.index(mover), stations("at")
        in_turn = board.players[seat:] + board.players[:seat]
        return [p for p in in_turn if concerns(effect["who"], mover, play.player, p) and board.station(p) in area]

    match effect["do"]:
        case "send":
            yield from (_sent(player, station) for player in players() for station in stations("to"))
        case "step" | "ride":
            yield from (_sent(player, play.stations[0]) for player in players())
        case "swap_places":
            yield from (_sent(mover, board.station(play.player)), _sent(play.player, board.station(mover)))
        case "add_block" | "remove_block" | "toggle_block" as word:
            added = stations("stations") - board.blocks if word != "remove_block" else ()
            lifted = stations("stations") & board.blocks if word != "add_block" else ()
            yield {"type": "blocks", "added": sorted(added), "removed": sorted(lifted)}
        case "clear_counters":
            yield {"type": "cleared"}
        case "draw":
            yield from (owes("draw", player, effect["cards"], play.card) for player in players())
        case "discard":
            cards = None if effect["cards"] == "all" else effect["cards"]
            yield from (owes("lose" if effect["at_random"] else "discard", p, cards, play.card) for p in players())
        case "destroy":
            for thing in board.things.values():
                chosen = effect["things"] == "all" or thing.number in doomed
                if thing.play.card == effect["card"] if effect["card"] else chosen:
                    yield removed(thing)


def _sent(player: str, station: str) -> Event:
    return {"type": "sent", "player": player, "station": station}
