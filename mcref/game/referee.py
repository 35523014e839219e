"""Checking and listing moves outside a game, with names as people type them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from mcref.errors import InvalidCall, McrefError
from mcref.files.text import StrPath
from mcref.game.calls import MoveCall, check_via_count
from mcref.game.registry import OptionValue, bind_variant, has_own_game_option, split_options, variant_class
from mcref.game.verdict import Verdict
from mcref.network import Network

if TYPE_CHECKING:
    from mcref.game.engine import Game


def recorded_game(variant: str, path: str, is_set_up_too: bool) -> Game:
    from mcref.game.record import open_game

    if is_set_up_too:
        raise McrefError("--game brings its own map, goal, house rules and files. Leave those out.", code="usage")
    game = open_game(path, write=False)
    if game.variant.name != variant_class(variant).name:
        raise McrefError(f"{path} is a game of {game.variant.name}, not of {variant}.", code="usage")
    if game.outcome:
        raise McrefError(f"The game in {path} is over, so it has no next move. {game.status()}", code="usage")
    return game


class Referee:
    """One position of one variant. `options` are the variant's own, as in `card=["Straddling"]`.

    The option `game` names a record, whose position is then the one judged. `origin` is where its next move starts.
    """

    def __init__(
        self,
        variant: str,
        map: Network | StrPath | None = None,
        *,
        goal: str | None = None,
        houses: Iterable[str] = (),
        **options: OptionValue,
    ) -> None:
        record = None if has_own_game_option(variant_class(variant)) else options.pop("game", None)
        position, files = split_options(variant, options)
        self.origin: str | None = None
        if record is None:
            self.variant = bind_variant(variant, map, goal, houses, files)
            self.generator = self.variant.generator(position)
        else:
            game = recorded_game(variant, str(record), any([map, goal, houses, files]))
            self.variant, self.origin = game.variant, game.variant.situation(game.view()).origin
            self.generator = self.variant.generator_in(game.view(), position)
        self.network = self.variant.network
        self._known: dict[str | None, frozenset[str]] = {}

    def check(self, origin: str | None, destination: str, via: Sequence[str] = ()) -> Verdict:
        """The verdict on a move, or with no origin on an opening."""
        resolve = self.network.resolve
        via = [via] if isinstance(via, str) else via
        check_via_count(len(via))
        start = None if origin is None else resolve(origin)
        return self.check_call(MoveCall(start, resolve(destination), tuple(map(resolve, via))))

    def check_call(self, call: MoveCall) -> Verdict:
        if call.origin is None and call.via:
            raise InvalidCall("An opening has no route, so it takes no via. Give the station moved from too.")
        return self.generator.check(*call)

    def is_legal(self, origin: str | None, destination: str) -> bool:
        """A bare yes or no, which after the first call from a station is a look-up."""
        known = self._known.get(origin)
        if known is not None:
            if destination in known:
                return True
            if destination != origin and destination in self.network.stations:
                return False
        start = None if origin is None else self.network.resolve(origin)
        end = self.network.resolve(destination)
        if start not in self._known:
            self._known[start] = frozenset(self.generator.destinations(start))
        # Staying put is never listed, but some games allow it.
        return bool(self.generator.check(start, end)) if start == end else end in self._known[start]

    def legal_moves(self, origin: str | None = None) -> LegalMoves:
        return LegalMoves(self, None if origin is None else self.network.resolve(origin))

    def moves(self, origin: str | None = None) -> Iterator[Verdict]:
        """A verdict for each legal destination, in alphabetical order."""
        legal = self.legal_moves(origin)
        return (self.generator.check(legal.origin, destination) for destination in legal)


class LegalMoves(Collection[str]):
    """The legal destinations from one station, found when first asked for. `in` takes any spelling."""

    def __init__(self, referee: Referee, origin: str | None) -> None:
        self.referee = referee
        self.origin = origin

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.referee.generator.destinations(self.origin)))

    def __len__(self) -> int:
        return len(self.referee.generator.destinations(self.origin))

    def __contains__(self, destination: object) -> bool:
        if not isinstance(destination, str):
            return False
        station = self.referee.network.resolve(destination)
        return station != self.origin and self.referee.is_legal(self.origin, station)
