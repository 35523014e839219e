"""What the counters and the cards in play mean for one player's piece."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mcref.dvorak.search import Way
from mcref.network import DIRECT, LINK, Network
from mcref.prose import sentence

if TYPE_CHECKING:
    from mcref.dvorak.deck import Effect
    from mcref.dvorak.state import InPlay
    from mcref.dvorak.stationsets import Places

STOPS, HAND_LIMIT = 3, 5
STANDING_BLOCK = "the standing block"
_RING_WAYS = {"clockwise": 1, "anticlockwise": -1}


class Obstacle(NamedTuple):
    rule: str
    title: str  # the card or counter
    reason: str


class Area(NamedTuple):
    """Stations that a card speaks of. `why` says what puts a station among them."""

    card: str
    stations: frozenset[str]
    why: Callable[[str], str]


def concerns(who: str, entry_owner: str, chosen: str, player: str) -> bool:
    """Whether a card's `who` or `for` takes in this player."""
    return {"you": player == entry_owner, "opponents": player != entry_owner, "chosen": player == chosen}.get(who, True)


class Terms:
    """A field that holds a card's name is empty while no card has that effect."""

    def __init__(self, network: Network, goal: str | None, blocks: frozenset[str] = frozenset()) -> None:
        self.network = network
        self.goal = goal
        self.blocks = blocks
        self.goal_opened_by = ""
        self.closed: list[Area] = []
        self.closed_lines: dict[str, str] = {}
        self.one_way: dict[str, str] = {}
        self.no_crossing = ""
        self.headings: dict[str, str] = {}
        self.no_ending: list[Area] = []
        self.tolls: list[tuple[Area, int]] = []
        self.limits: dict[str, tuple[int, str]] = {"": (STOPS, "")}  # by line; the empty name is for all the rest
        self.change_lines = ""
        self.straight_run = ""
        self.direct_moves: list[tuple[Area, Area]] = []
        self.action_tolls: list[tuple[str, int]] = []
        self.hand_limit = HAND_LIMIT

    def add(self, rule: Effect, entry: InPlay, places: Places) -> None:
        """Takes on one lasting effect. Of two that set one limit, the later stands."""
        play, card = entry.play, entry.play.card

        def area(key: str) -> Area:
            why = partial(places.fit, wanted=rule[key], play=play, here=entry.here)
            return Area(card, places.find(rule[key], play, entry.here), why)

        match rule["do"]:
            case "open_goal":
                self.goal_opened_by = card
            case "close":
                self.closed.append(area("stations"))
            case "close_line":
                self.closed_lines[places.line(rule["line"], play)] = card
            case "one_way":
                self.one_way[rule["way"]] = card
            case "no_crossing":
                self.no_crossing = card
            case "heading":
                self.headings[play.direction if rule["direction"] == "chosen" else rule["direction"]] = card
            case "no_ending_at":
                self.no_ending.append(area("stations"))
            case "toll":
                self.tolls.append((area("stations"), rule["cards"]))
            case "stops":
                self.limits[places.line(rule["line"], play) if rule["line"] else ""] = (rule["most"], card)
            case "change_lines":
                self.change_lines = card
            case "straight_run":
                self.straight_run = card
            case "direct_move":
                self.direct_moves.append((area("from"), area("to")))
            case "action_toll":
                self.action_tolls.append((card, rule["cards"]))
            case "hand_limit":
                self.hand_limit = rule["cards"]

    def ways(self) -> list[Way]:
        """The ways in which a Move may go by track."""
        (stops, card), changes = self.limits[""], bool(self.change_lines)
        slow = {line for line, (most, _) in self.limits.items() if most < stops}
        ways = [Way(stops, changes, self.network.lines.keys() - slow if slow else None, card=card)]
        ways += [Way(most, lines=[line], card=card) for line, (most, card) in self.limits.items() if line]
        if slow and changes:
            ways.append(Way(min(most for most, _ in self.limits.values()), True))
        return ways + [Way(None, changes, straight=True, card=self.straight_run)] * bool(self.straight_run)

    def blocked(self, station: str) -> Obstacle | None:
        for area in self.closed:
            if station in area.stations:
                return Obstacle("closed", area.card, f"{station} is blocked while {area.card} is in play.")
        if station in self.blocks:
            return Obstacle("blocked", "Block counter", f"{station} has a Block counter on it.")
        if station == self.goal and not self.goal_opened_by:
            return Obstacle("goal-blocked", STANDING_BLOCK, f"{station} is blocked until a card lifts its block.")
        return None

    def on_track(self, a: str, b: str, by: str) -> Obstacle | None:
        """What stops any piece on this hop, blocks apart. Crossing a link is no step, so nothing does."""
        if by == LINK:
            return None
        network = self.network
        if by in self.closed_lines:
            return Obstacle("line-closed", self.closed_lines[by], sentence(f"{network.lines[by].the_label} is closed"))
        for way, card in self.one_way.items():
            if by != DIRECT and network.ring_direction(a, b) == -_RING_WAYS[way]:
                return Obstacle("one-way", card, f"The ring runs {way} only, and {a} to {b} goes the other way.")
        if self.no_crossing and network.crosses_river(a, b):
            return Obstacle("river", self.no_crossing, f"{a} to {b} crosses the {network.river or 'river'}.")
        return None

    def against_piece(self, a: str, b: str, by: str) -> Obstacle | None:
        """What stops a piece that a card moves."""
        return self.blocked(b) or self.on_track(a, b, by)

    def against_move(self, a: str, b: str, by: str) -> Obstacle | None:
        for direction, card in self.headings.items():
            if by != LINK and not self.network.geometry.gains(a, b, direction):
                reason = f"Every step must gain ground {direction}, and {a} to {b} does not."
                return self.against_piece(a, b, by) or Obstacle("heading", card, reason)
        return self.blocked(b) or self.on_track(a, b, by)

    def may_end_at(self, station: str) -> bool:
        return not any(station in area.stations for area in self.no_ending)

    def against_ending(self, station: str) -> Obstacle | None:
        for area in self.no_ending:
            if station in area.stations:
                return Obstacle("no-ending", area.card, sentence(f"{area.why(station)}, so no Move may end there"))
        return None

    def toll(self, station: str) -> list[tuple[str, int]]:
        """Each card that charges for a Move that ends here, and its discards."""
        return [(area.card, cards) for area, cards in self.tolls if station in area.stations]
