"""Whether a card may be played, and on what."""

from collections.abc import Callable, Iterator
from itertools import combinations

from mcref.dvorak.context import CARD_MOVES_IGNORE_BLOCKS, DOUBLE_BLOCK_ANYWHERE, Context
from mcref.dvorak.deck import Card
from mcref.dvorak.moves import first_obstacle, out_of_reach
from mcref.dvorak.names import DIRECTIONS
from mcref.dvorak.restrictions import Obstacle
from mcref.dvorak.search import Trip, Way
from mcref.dvorak.state import Board, Play
from mcref.game import Explanation
from mcref.prose import counted, sentence, spelt

SLOTS = ("player", "line", "direction", "thing", "station")
"""The kinds of target, in the order in which a call names them."""


def named(play: Play, slot: str) -> tuple[str, ...]:
    if slot in ("thing", "station"):
        return play.things if slot == "thing" else play.stations
    value: str = getattr(play, slot)
    return (value,) if value else ()


def naming(play: Play, slot: str, *values: str) -> Play:
    """The play with these targets added."""
    match slot:
        case "thing":
            return play._replace(things=play.things + values)
        case "station":
            return play._replace(stations=play.stations + values)
        case "line":
            return play._replace(line=values[0])
        case "direction":
            return play._replace(direction=values[0])
    return play._replace(player=values[0])


class Targets:
    """One card in the hand of the player whose turn it is."""

    def __init__(self, context: Context, board: Board, card: Card) -> None:
        self.context = context
        self.board = board
        self.card = card
        self.here = board.station(board.mover)
        self.slots = [slot for slot in SLOTS if slot in card.asks]
        self.ride = card.effect("step", "ride") if "station" in card.asks else None
        self.any_pair = (
            DOUBLE_BLOCK_ANYWHERE in context.houses
            and card.asks.get("station") == 2
            and card.choose["station"] == {"is": "adjacent"}
        )
        self._stations: dict[tuple[str, str], list[str]] = {}

    def unplayable(self, hand_size: int) -> Explanation | None:
        """Why the card cannot be played at all just now."""
        only_if, blank = self.card.only_if, Play(self.card.name)
        if only_if.get("before_move") and self.board.moved:
            return self._refusal("condition", "It must come before the Move")
        if hand_size - 1 < only_if.get("other_cards", 0):
            others = f"{spelt(only_if['other_cards'])} other cards in hand, not {hand_size - 1}"
            return self._refusal("condition", f"It needs {others}")
        if misfit := self.context.places.misfit(self.here, only_if.get("at", {}), blank, self.here):
            return self._refusal("condition", misfit)
        if next(self.plays(), None) is None:
            return self._refusal("no-target", self._no_target())
        return None

    def _no_target(self) -> str:
        if "thing" in self.slots and not self.board.things:
            return "No Thing is in play"
        if "player" in self.slots:
            others = [player for player in self.board.players if player != self.board.mover]
            if all(self._bad_player(player) for player in others):
                return self._bad_player(others[0]) if len(others) == 1 else "No opponent is where it can reach them"
            return "It has nowhere to move any player to" if self.ride else "It has no station to name"
        return "There is no station that it could " + ("move to" if self.ride else "be played on")

    def plays(self, play: Play | None = None, slots: list[str] | None = None) -> Iterator[Play]:
        """Every whole play that begins as this one does."""
        play, slots = play or Play(self.card.name), self.slots if slots is None else slots
        if not slots:
            yield play
        elif slots[0] == "station" and self.any_pair:
            for first in self.options(play, "station"):
                seconds = self.options(naming(play, "station", first), "station")
                yield from (naming(play, "station", first, second) for second in seconds if first < second)
        elif options := self.options(play, slots[0]):
            for values in combinations(options, self.wanted(play, slots[0])):
                yield from self.plays(naming(play, slots[0], *values), slots[1:])

    def wanted(self, play: Play, slot: str) -> int:
        """How many to name: what the card asks, or all that there are if they are fewer."""
        asked = self.card.asks[slot]
        if asked == 1 or (slot == "station" and self.any_pair):
            return asked
        return min(asked, len(self.board.things if slot == "thing" else self._free_stations(play)))

    def options(self, play: Play, slot: str) -> list[str]:
        """What may be named next for this kind of target."""
        match slot:
            case "player":
                return [player for player in self.board.players if not self._bad_player(player)]
            case "line":
                return list(self.context.network.lines)
            case "direction":
                return list(DIRECTIONS)
            case "thing":
                return [label for label in self.board.things if label not in play.things]
        free = self._free_stations(play)
        if self.any_pair and play.stations:
            return [name for name in self.context.network.adjacent(play.stations[0]) if name not in self.board.blocks]
        return [name for name in free if name not in play.stations] if play.stations else free

    def _free_stations(self, play: Play) -> list[str]:
        key = (play.player, play.line)
        if key not in self._stations:
            wanted = {} if self.any_pair else self.card.choose["station"]
            found = self.context.places.find(wanted, play._replace(stations=()), self.here)
            if self._on_chosen("add_block"):
                found -= self.board.blocks
            if self._on_chosen("remove_block"):
                found &= self.board.blocks
            self._stations[key] = sorted(found.intersection(self.trips(play)) if self.ride else found)
        return self._stations[key]

    def _on_chosen(self, word: str) -> bool:
        return any(e["do"] == word and e["stations"] == {"is": "chosen"} for e in self.card.instants)

    # Cards that move a piece along the track

    def rider(self, play: Play) -> str:
        return play.player if self.ride and self.ride["who"] == "chosen" else self.board.mover

    def trips(self, play: Play, obstructed: bool = True) -> dict[str, Trip]:
        origin, barrier = self.board.station(self.rider(play)), self._barrier(play) if obstructed else None
        trips = self.context.search.trips(origin, self._way(origin), barrier)
        if self.ride and self.ride["do"] == "step":
            return {name: trip for name, trip in trips.items() if name in self.context.network.adjacent(origin)}
        return {name: trip for name, trip in trips.items() if trip.stops}

    def _way(self, origin: str) -> Way:
        ride, stations = self.ride or {}, self.context.network.stations
        shared = set(stations[origin].lines).intersection(stations[self.here].lines)
        return Way(ride.get("stops", 1), lines=shared if ride.get("along") == "shared-line" else None)

    def _barrier(self, play: Play) -> Callable[[str, str, str], Obstacle | None]:
        terms = self.context.terms(self.board, self.rider(play))
        return terms.on_track if CARD_MOVES_IGNORE_BLOCKS in self.context.houses else terms.against_piece

    # Wrong targets

    def wrong(self, play: Play) -> Explanation | None:
        """What is wrong with the targets named so far."""
        if play.player and (reason := self._bad_player(play.player)):
            return self._refusal("bad-target", reason)
        for slot in ("thing", "station"):
            values = named(play, slot)
            if len(values) > self.card.asks.get(slot, 0):
                return self._refusal("bad-target", f"It takes only {counted(self.card.asks[slot], slot)}")
            if len(set(values)) < len(values):
                return self._refusal("bad-target", f"It takes different {slot}s, and {values[0]} is named twice")
        for thing in play.things:
            if thing not in self.board.things:
                return self._refusal("bad-target", f"{thing} is not a Thing in play")
        for index, station in enumerate(play.stations):
            so_far = play._replace(stations=play.stations[:index])
            if station not in self.options(so_far, "station"):
                return self._bad_station(so_far, station)
        if "station" in self.slots and play.player and not self._free_stations(play):
            return self._refusal("bad-target", f"It has nowhere to send {play.player}")
        return None

    def _bad_player(self, player: str) -> str:
        if player == self.board.mover and self.card.choose["player"] == "opponent":
            return "It must be played on an opponent"
        station, blank = self.board.station(player), Play(self.card.name)
        if misfit := self.context.places.misfit(station, self.card.choose["player_at"], blank, self.here):
            is_here = self.card.choose["player_at"] == {"is": "here"}
            return f"{player} is at {station}, " + (f"not at {self.here}" if is_here else f"and {misfit}")
        if self.ride and self.ride["who"] == "chosen" and self._way(station).lines == set():
            return f"No line serves both {self.here} and {station}, where {player} is"
        return ""

    def _bad_station(self, play: Play, station: str) -> Explanation:
        wanted = {} if self.any_pair else self.card.choose["station"]
        if misfit := self.context.places.misfit(station, wanted, play, self.here):
            return self._refusal("bad-target", misfit)
        if station in self.board.blocks and self._on_chosen("add_block"):
            return self._refusal("bad-target", f"{station} has a Block counter already")
        if station not in self.board.blocks and self._on_chosen("remove_block"):
            return self._refusal("bad-target", f"{station} has no Block counter")
        if not self.ride:
            return self._refusal("bad-target", f"{station} is not next to {play.stations[0]}")
        origin, trip = self.board.station(self.rider(play)), self.trips(play, obstructed=False).get(station)
        if trip and (obstructed := first_obstacle(trip.route, self._barrier(play))):
            return obstructed
        if station == origin:
            return self._refusal("bad-target", f"{self.rider(play)} is at {station} already")
        if self.ride["do"] == "step":
            return self._refusal("bad-target", f"{station} is not next to {origin}")
        network, way = self.context.network, self._way(origin)
        if way.lines is not None and not set(way.lines).intersection(network.stations[station].lines):
            return self._refusal("bad-target", f"{station} is not on the {network.describe_lines(sorted(way.lines))}")
        if station in network.stations[origin].links:
            return self._refusal("bad-target", f"Crossing the link to {station} is no stop, and it takes at least one")
        why = out_of_reach(self.context.search, [way], origin, station, title=self.card.name)
        if way.lines is not None and any(hop.by not in way.lines for hop in why.route[1:]):
            lines = network.describe_lines(sorted(way.lines))
            return self._refusal("too-far", f"{station} is more than {way.stops} stops from {origin} on the {lines}")
        return why

    def _refusal(self, rule: str, reason: str) -> Explanation:
        return Explanation(sentence(reason), rule=rule, title=self.card.name, details={"card": self.card.name})
