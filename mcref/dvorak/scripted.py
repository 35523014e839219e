"""A position given with --card: cards that are already played, and in effect for the mover."""

from collections.abc import Sequence

from mcref.dvorak.context import Context
from mcref.dvorak.deck import Card
from mcref.dvorak.names import direction_names, read_stations
from mcref.dvorak.state import Board, InPlay, Play, change_board
from mcref.errors import MapLacks, McrefError
from mcref.prose import counted, quoted

MOVER = "the mover"
_LEAVES_A_MARK = ("add_block", "remove_block", "toggle_block", "clear_counters", "destroy")


def position_board(context: Context, cards: Sequence[str]) -> Board:
    """The cards are played in the order given, so a later one may destroy an earlier one or clear its counter."""
    board = Board((MOVER,), turn=1)
    for number, text in enumerate(cards, 1):
        card, argument = _card_and_argument(context, text)
        play, here = _read_play(context, card, argument)
        for effect in card.instants:
            if effect["do"] in _LEAVES_A_MARK and (board.in_play or effect["do"] != "destroy"):
                from mcref.dvorak.effects import instant

                doomed = [entry.number for entry in board.in_play if entry.play.card in play.things]
                for event in list(instant(context, board, effect, play, here, doomed)):
                    board = change_board(board, event)
        entry = InPlay(number, play, MOVER, MOVER, here, card.is_thing, 1, None, card.counter)
        board = board._replace(in_play=(*board.in_play, entry))
    return board


def _card_and_argument(context: Context, text: str) -> tuple[Card, str]:
    deck = context.deck
    name, _, argument = (text, "", "") if text in deck.cards else text.partition("=")
    card = deck[name if name in deck.cards else deck.names.whole(name.strip())]
    if lack := deck.lack(card):
        raise MapLacks(f"{card.name} is left out of the deck, as the map {context.network.name} has {lack}.")
    return card, argument.strip()


def _read_play(context: Context, card: Card, argument: str) -> tuple[Play, str]:
    """The play, and the station at which it was made if the card remembers that."""
    play = Play(card.name, player=MOVER)
    uses_here = any(f"'is': '{word}'" in repr(card.rules) for word in ("here", "adjacent"))
    slots = [slot for slot in ("line", "direction", "station", "thing") if slot in card.asks] + ["here"] * uses_here
    values = [part.strip() for part in argument.split("=", len(slots) - 1)] if argument else []
    if card.rules and len(values) < len(slots):
        wanted = "=".join("STATION" if slot == "here" else slot.upper() for slot in slots)
        raise McrefError(f'{card.name} needs more. Give it as --card "{card.name}={wanted}".', code="usage")
    if argument and not slots and "player" not in card.asks:
        raise McrefError(f"{card.name} takes no argument, so leave out {quoted('=' + argument)}.", code="usage")
    here = ""
    for slot, value in zip(slots, values, strict=False):
        match slot:
            case "line":
                play = play._replace(line=value if value in context.network.lines else context.deck.lines.whole(value))
            case "direction":
                play = play._replace(direction=direction_names().whole(value))
            case "thing":
                from mcref.dvorak.parsing import read_names

                play = play._replace(things=tuple(read_names(context.deck.names, value)[0]))
            case "station":
                play = play._replace(stations=read_stations(context.network, value))
                if len(play.stations) > card.asks["station"]:
                    raise McrefError(
                        f"{card.name} takes only {counted(card.asks['station'], 'station')}.", code="usage"
                    )
            case _:
                here = context.network.resolve(value)
    for station in play.stations if card.rules and "adjacent" not in repr(card.choose) else ():
        if misfit := context.places.misfit(station, card.choose["station"], play, here):
            raise McrefError(f"{card.name} cannot name {station}: {misfit}.", code="usage")
    return play, here
