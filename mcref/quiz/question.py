"""A question, and the ways of marking an answer to one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mcref.errors import InvalidCall
from mcref.game import Verdict, parse_move
from mcref.network import Network, Route
from mcref.prose import listed, quoted

YES, NO = "yes", "no"
_YES_OR_NO = {
    **dict.fromkeys(["y", "yes", "yeah", "yep", "aye", "legal", "true"], YES),
    **dict.fromkeys(["n", "no", "nope", "nah", "illegal", "not legal", "false"], NO),
}
_LABELS = ("abcd", "1234", "pqrs", "tuvw", "efgh")


class Mark(NamedTuple):
    given: str  # the answer as it was understood
    correct: bool
    explanation: str
    route: Route = ()


class Question(NamedTuple):
    kind: str
    topic: str
    text: str
    answer: str  # one right answer, as it could be typed
    mark: Callable[[str], Mark]  # raises a `McrefError` for words that are no answer, right or wrong
    origin: str | None = None
    destination: str | None = None
    choices: Mapping[str, str] = {}  # by label
    landmarks: Sequence[str] = ()  # other stations that a player would look at on the map
    choices_are_stations: bool = False
    right_stations: Sequence[str] = ()  # where the answer is a station, every one that counts

    @property
    def wants_station(self) -> bool:
        return bool(self.right_stations)

    @property
    def stations(self) -> list[str]:
        """Those that the question names."""
        offered = self.choices.values() if self.choices_are_stations else ()
        return [name for name in (self.origin, self.destination, *offered) if name is not None]

    @property
    def answer_in_full(self) -> str:
        return f"{self.answer}) {self.choices[self.answer]}" if self.choices else self.answer


def labelled(choices: Sequence[str]) -> dict[str, str]:
    """Lettered, unless a choice could then be mistaken for a letter."""
    taken = {plain(choice) for choice in choices}
    return dict(zip(next(labels for labels in _LABELS if taken.isdisjoint(labels)), choices, strict=False))


def plain(typed: str) -> str:
    return " ".join(typed.casefold().split()).strip("().! ")


def mark_yes_or_no(verdict: Verdict, typed: str) -> Mark:
    given = _YES_OR_NO.get(plain(typed))
    if given is None:
        raise InvalidCall(f"{quoted(typed.strip())} is no answer to this. Say {YES} or {NO}.", suggestions=[YES, NO])
    return Mark(given, (given == YES) == verdict.legal, str(verdict), verdict.route)


def not_a_choice(typed: str, choices: Mapping[str, str]) -> InvalidCall:
    message = f"{quoted(typed.strip())} is not among the choices. Say {listed(choices, 'or')}."
    return InvalidCall(message, suggestions=choices)


def station_named(network: Network, origin: str | None, typed: str) -> str:
    call = parse_move(network, " ".join(typed.split()))
    if call.via or call.origin not in (None, origin):
        raise InvalidCall("Name just the station where the move ends. The referee finds the route.")
    return call.destination
