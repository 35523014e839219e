"""The words that a deck file may use for effects. docs/decks.md explains each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mcref.network.geometry import COMPASS

MOST_CARDS = 1_000
MOST_COPIES = 50
MOST_EFFECTS = 20
MOST_STOPS = 10
MOST_CHOSEN = 2

REQUIRED = object()
STATIONS, STATION, LINE, CARD, FLAG, AMOUNT = "stations", "station", "line", "card", "flag", "amount"
WHO = ("you", "opponents", "everyone", "chosen")
CARDS = range(1, MOST_COPIES + 1)
STOPS = range(1, MOST_STOPS + 1)
LASTS = ("this-turn", "until-your-next-turn", "through-your-next-turn", "until-destroyed")
PLACE_WORDS = ("anywhere", "goal", "here", "adjacent", "chosen")

Kind = str | range | tuple[str, ...]
"""What a value must be: one of the names above, a whole number in a range, or one of some words."""


class Word(NamedTuple):
    """An effect. Its first parameter may be written alone, as in `draw: 4`."""

    parameters: Mapping[str, tuple[Kind, Any]]  # name: (kind, default)
    needs: str = ""  # a feature of the map


def _rule(needs: str = "", **parameters: tuple[Kind, Any]) -> Word:
    return Word({**parameters, "for": (WHO, "everyone")}, needs)


_WHOM: dict[str, tuple[Kind, Any]] = {"who": (WHO, "you"), "at": (STATIONS, {})}
_RIDER = (("you", "chosen"), "you")

INSTANT = {
    "send": Word({"to": (STATION, REQUIRED), **_WHOM}),
    "step": Word({"who": _RIDER}),
    "ride": Word({"stops": (STOPS, REQUIRED), "who": _RIDER, "along": (("any-line", "shared-line"), "any-line")}),
    "swap_places": Word({"with": (("chosen",), "chosen")}),
    "add_block": Word({"stations": (STATIONS, REQUIRED)}),
    "remove_block": Word({"stations": (STATIONS, REQUIRED)}),
    "toggle_block": Word({"stations": (STATIONS, REQUIRED)}),
    "clear_counters": Word({}),
    "draw": Word({"cards": (CARDS, 1), **_WHOM}),
    "discard": Word({"cards": (AMOUNT, 1), **_WHOM, "at_random": (FLAG, False)}),
    "destroy": Word({"things": (AMOUNT, 1), "card": (CARD, None)}),
}

LASTING = {
    "open_goal": _rule(),
    "close": _rule(stations=(STATIONS, REQUIRED)),
    "close_line": _rule(line=(LINE, REQUIRED)),
    "no_ending_at": _rule(stations=(STATIONS, REQUIRED)),
    "toll": _rule(stations=(STATIONS, {}), cards=(CARDS, 1)),
    "one_way": _rule("ring", way=(("clockwise", "anticlockwise"), REQUIRED)),
    "no_crossing": _rule("river"),
    "heading": _rule("positions", direction=((*COMPASS, "chosen"), REQUIRED)),
    "stops": _rule(most=(STOPS, REQUIRED), line=(LINE, None)),
    "change_lines": _rule(),
    "straight_run": _rule("positions"),
    "direct_move": _rule("", **{"to": (STATIONS, REQUIRED), "from": (STATIONS, {})}),
    "action_toll": _rule(cards=(CARDS, 1)),
    "hand_limit": _rule(cards=(range(MOST_COPIES + 1), REQUIRED)),
}

STATION_TESTS: dict[str, Kind] = {
    "named": "names",
    "line": "names",
    "zone": "names",
    "bank": "names",
    "name_has": "names",
    "name_has_word": "names",
    "name_starts": "names",
    "interchange": FLAG,
    "terminus": FLAG,
    "main_line": FLAG,
    "ring": ("on", "inside", "outside"),
    "near_goal": STOPS,
    "is": PLACE_WORDS,
    "not": STATIONS,
    "any": "sets",
}
