"""A deck on one map: its cards, and those that the map cannot support."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from mcref.dvorak.names import Names, line_names
from mcref.errors import BadFile, Problem
from mcref.files.cache import cached
from mcref.files.folders import bundled_source
from mcref.files.text import Source
from mcref.network import Network, bundled_maps, load_map
from mcref.prose import listed, quoted

Effect = Mapping[str, Any]
"""`do` names a word of the vocabulary, and the other keys are its parameters."""

StationSet = Mapping[str, Any]
"""Tests that a station must all pass."""

_FEATURES = {"ring": "ring", "river": "river", "positions": "positions", "main_line": "main-line stations"}


class Card(NamedTuple):
    name: str
    text: str = ""
    by: str = ""
    other_names: Sequence[str] = ()
    is_thing: bool = False
    copies: int = 0
    only_if: Mapping[str, Any] = {}
    choose: Mapping[str, Any] = {}
    asks: Mapping[str, int] = {}  # how many of each kind of target the player names
    instants: Sequence[Effect] = ()
    rules: Sequence[Effect] = ()
    delayed: bool = False
    lasts: str = "this-turn"
    counter: str = ""
    given_away: bool = False
    owner_may_destroy: bool = False
    destroyed_at: StationSet | None = None
    needs: Sequence[Sequence[Any]] = ()  # kind, name, line in the file, and whether the card is useless without it

    @property
    def kind(self) -> str:
        return "Thing" if self.is_thing else "Action"

    def playable_near_goal(self) -> "Card":
        """Without any bar on playing it near the goal, which is our reading of the printed deck and not its words."""
        bars = self.only_if.get("at", {}).get("not", {}).get("any", ())
        if len(kept := [bar for bar in bars if "near_goal" not in bar]) == len(bars):
            return self
        only_if = {**self.only_if, "at": {**self.only_if["at"], "not": {"any": kept}}}
        return self._replace(only_if=only_if, text=f"{self.text} By house rule, the distance does not matter.")

    def effect(self, *words: str) -> Effect | None:
        """The first of its effects that is one of these."""
        return next((effect for effect in (*self.instants, *self.rules) if effect["do"] in words), None)


class Deck:
    def __init__(self, network: Network, source: Source | None = None) -> None:
        """The bundled deck, or a user's own. Raises `BadFile`."""
        self.network = network
        self.source = source or bundled_source("decks", "dvorak")
        data = cached("deck", self.source.text + _base_text(source), __file__, self._compile)
        self.name: str = data["name"] or "the deck"
        self.credits: str = data["credits"]
        self.cards = {card["name"]: Card(**card) for card in data["cards"] if card["copies"]}
        if source and (typos := self._typos()):
            raise BadFile(source.name, typos, code="bad-deck")

    def _compile(self) -> dict[str, Any]:
        from mcref.dvorak.deckfile import read_deck

        problems: list[Problem] = []
        data = read_deck(self.source.text, problems)
        if problems:
            raise BadFile(self.source.name, problems, code="bad-deck")
        return data

    def __getitem__(self, name: str) -> Card:
        # A record may hold a card that has since left the bundled deck.
        return self.cards.get(name) or Card(name, "This card is no longer in the deck, and does nothing.")

    @cached_property
    def names(self) -> Names:
        return Names("card", {name: card.other_names for name, card in self.cards.items()})

    @cached_property
    def lines(self) -> Names:
        return line_names(self.network)

    @cached_property
    def left_out(self) -> dict[str, str]:
        """Each card that this map cannot support, and what it lacks."""
        return {name: lack for name, card in self.cards.items() if (lack := self.lack(card))}

    def pack(self) -> list[str]:
        """Every copy of every card that is played with."""
        return [name for name, card in self.cards.items() if name not in self.left_out for _ in range(card.copies)]

    def lack(self, card: Card) -> str:
        """What the card needs and the map has not, as in `no Morden`; empty if nothing."""
        gaps = (self._gap(kind, name) for kind, name, _, required in card.needs if required)
        return listed(dict.fromkeys(f"no {gap}" for gap in gaps if gap))

    def _gap(self, kind: str, name: str) -> str:
        network, stations = self.network, self.network.stations.values()
        match kind:
            case "station" if not stations_called(network, name):
                return name
            case "line" if name not in network.lines and not self.lines.exact(name):
                return f"{name.removesuffix(' line')} line"
            case "zone" if name not in network.zones:
                return f"zone {name}"
            case "bank" if not any(station.bank == name for station in stations):
                return "river" if network.missing("river") else f"{name} bank"
            case "feature" if name == "main_line":
                return "" if any(station.main_line for station in stations) else _FEATURES[name]
            case "feature" if network.missing(name):
                return _FEATURES[name]
        return ""

    def _typos(self) -> list[Problem]:
        """A name that is on no known map but is nearly on this one is a slip, not a reason to leave the card out."""
        problems = []
        for card in self.cards.values():
            for kind, name, line, _ in card.needs:
                if line and kind in ("station", "line") and self._gap(kind, name) and (near := self._near(kind, name)):
                    cause = f"the map {self.network.name} has no {kind} {quoted(name)}."
                    problems.append(Problem(line, f"card {quoted(card.name)}: {cause} Did you mean {near}?"))
        return problems

    def _near(self, kind: str, name: str) -> str:
        from mcref.files.yamlfile import nearest_hint
        from mcref.network.names import PLAINLY_A_TYPO

        editions = [load_map(edition) for edition in bundled_maps()]
        if any(stations_called(e, name) if kind == "station" else line_names(e).exact(name) for e in editions):
            return ""
        if kind == "line":
            return listed((line for line in self.network.lines if nearest_hint(name, [line])), "or")
        return listed(self.network.names.nearest(name, PLAINLY_A_TYPO - 0.05)[:3], "or")


def stations_called(network: Network, name: str) -> list[str]:
    """The one station that a deck's name stands for on this map, if there is one."""
    found = [name] if name in network.stations else network.names.whole(name)
    return found if len(found) == 1 else []


def _base_text(source: Source | None) -> str:
    """A deck that extends the bundled one must be compiled again when that one changes."""
    return bundled_source("decks", "dvorak").text if source and "extends" in source.text else ""
