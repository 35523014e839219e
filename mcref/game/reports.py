"""A game put into words, for every front end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mcref.game.draws import ACCEPT_DRAW
from mcref.game.variant import AnyVariant, Situation
from mcref.network import Network, Route
from mcref.network.route import route_to_json
from mcref.prose import listed, sampled

if TYPE_CHECKING:
    from mcref.game.engine import Entry, Game


READS = "The referee reads: "  # begins a line that says a player's words back to them


def heading(game: Game) -> str:
    variant = game.variant
    players = [f"{name} ({game.bots[name]} bot)" if name in game.bots else name for name in game.players]
    houses = f" House rules: {listed(sorted(variant.houses))}." if variant.houses else ""
    return f"{variant.printed_name()} on {game.network.name}, to {variant.goal}: {listed(players)}.{houses}"


def position(game: Game, viewer: str | None) -> list[str]:
    agreed = game.history[-1].table.agreed
    offer = [f"{listed(agreed)} would draw: `{ACCEPT_DRAW}` agrees."] if agreed and game.turn else []
    return [*game.variant.describe(game.view(viewer)), *offer, game.status()]


class Heard(NamedTuple):
    """A call that stands, as one viewer learns of it. Number 0 is the set-up, and has no player."""

    number: int
    player: str
    call: str
    reason: str
    route: Route
    news: list[str]  # what followed from it
    is_silent: bool = False  # it is the call that saying nothing stands for

    @property
    def lines(self) -> list[str]:
        """For someone who did not type it."""
        if not self.number:
            return self.news
        told = [f"  {line}" for line in "\n".join([self.reason, *self.news]).split("\n")]
        # `Bob accepts.` needs no `Bob: accept` above it.
        if self.reason.startswith(self.player + " "):
            return [told[0].lstrip(), *told[1:]]
        # Nor need a rule be read back, where it was spoken in the referee's own words.
        said = self.call.lower().rstrip(".")
        fresh = [line for line in told if not said.endswith(line.partition(READS)[2].lower().rstrip(".") or "\0")]
        return [f"{self.player}: {self.call}", *fresh]

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"route": route_to_json(self.route)}


def heard(game: Game, number: int, viewer: str | None) -> Heard:
    player, call, verdict, *_ = game.history[number]
    variant = game.variant
    is_silent = bool(number) and call == variant.silence(variant.view(game.history[number - 1].state, None))
    return Heard(number, player, call, verdict.reason, verdict.route, list(game.news(number, viewer)), is_silent)


def log(game: Game, viewer: str | None) -> Iterator[str]:
    yield from game.news(0, viewer)
    for number in range(1, game.calls + 1):
        first, *rest = heard(game, number, viewer).lines
        yield from (f"{number}. {first}", *rest)


def standing_json(game: Game) -> dict[str, Any]:
    return {"turn": game.turn, "winner": game.winner, "over": game.turn is None, "status": game.status()}


def game_json(game: Game, viewer: str | None) -> dict[str, Any]:
    return {
        **game.variant.facts(game.view(viewer)),
        "variant": game.variant.name,
        "players": game.players,
        **standing_json(game),
        "calls": game.calls,
        "bots": game.bots,
        "map": game.network.name,
        "goal": game.variant.goal,
        "houses": sorted(game.variant.houses),
    }


def rules(variant: AnyVariant) -> list[str]:
    houses = [
        f"  {name}{' (in force)' if name in variant.houses else ''}: {effect}"
        for name, effect in variant.house_rules.items()
    ]
    return [*variant.rules_text(), *(["House rules (--house NAME):", *houses] if houses else [])]


def undecided(situation: Situation) -> list[str]:
    stations = situation.generator.undecided(situation.origin)
    return [f"The referee cannot decide about {sampled(sorted(stations))}."] if stations else []


def undo(game: Game) -> str:
    """Takes back the last call that a person made, and says what went."""
    return taken_back(game.undo())


def taken_back(taken: Sequence[Entry]) -> str:
    calls = listed(f"{entry.player}'s `{entry.call}`" for entry in taken[:4])
    more = f" and {len(taken) - 4} more calls" if len(taken) > 4 else ""
    return f"Took back {calls}{more}." if taken else "There is nothing to undo."


def station(network: Network, name: str) -> list[str]:
    found = network.stations[name]
    marks = [f"zone {'/'.join(found.zones)}"] if found.zones else []
    marks += ["main-line"] * found.main_line + ["interchange"] * found.interchange + ["terminus"] * found.terminus
    marks += [f"{found.bank} bank"] if found.bank else []
    lines = [f"{name}: {', '.join(marks)}" if marks else name]
    for line in found.lines:
        lines.append(f"  {network.lines[line].label} to {listed(sorted(network.track[name][line]), 'or')}")
    lines += [f"  Link to {partner}" for partner in found.links]
    return lines + ([f"  Also called {listed(found.other_names, 'or')}"] if found.other_names else [])
