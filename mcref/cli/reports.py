"""A game put into words, for the prompt and the scripted commands alike."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from mcref.game.table import ACCEPT_DRAW
from mcref.game.variant import AnyVariant, Situation
from mcref.network.route import route_to_json
from mcref.prose import listed, sampled

if TYPE_CHECKING:
    from mcref.game.engine import Game


def heading(game: Game) -> str:
    variant = game.variant
    players = [f"{name} ({game.bots[name]} bot)" if name in game.bots else name for name in game.players]
    houses = f" House rules: {listed(sorted(variant.houses))}." if variant.houses else ""
    return f"{variant.printed_name()} on {game.network.name}, to {variant.goal}: {listed(players)}.{houses}"


def position(game: Game, viewer: str | None) -> list[str]:
    agreed = game.history[-1].table.agreed
    offer = [f"{listed(agreed)} would draw: `{ACCEPT_DRAW}` agrees."] if agreed and game.turn else []
    return [*game.variant.describe(game.view(viewer)), *offer, game.status()]


def overheard(game: Game, number: int, viewer: str | None) -> list[str]:
    """A call as someone hears it who did not type it."""
    entry = game.history[number]
    if not number:
        return list(game.news(0, viewer))
    reason = entry.verdict.reason
    told = [f"  {line}" for line in "\n".join([reason, *game.news(number, viewer)]).split("\n")]
    # `Bob accepts.` needs no `Bob: accept` above it.
    if reason.startswith(entry.player + " "):
        return [told[0].lstrip(), *told[1:]]
    return [f"{entry.player}: {entry.call}", *told]


def log(game: Game, viewer: str | None) -> Iterator[str]:
    yield from game.news(0, viewer)
    for number in range(1, game.calls + 1):
        first, *rest = overheard(game, number, viewer)
        yield f"{number}. {first}"
        yield from rest


def call_json(game: Game, number: int, viewer: str | None) -> dict[str, Any]:
    entry = game.history[number]
    return {
        "number": number,
        "player": entry.player,
        "call": entry.call,
        "reason": entry.verdict.reason,
        "route": route_to_json(entry.verdict.route),
        "news": list(game.news(number, viewer)),
    }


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


def undo_warning(game: Game) -> str:
    return f"Undoing `{game.undoable()[0].call}` takes back cards or other secrets that have been seen."


def undo(game: Game) -> str:
    """Takes back the last call that a person made, and says what went."""
    taken = game.undo()
    calls = listed(f"{entry.player}'s `{entry.call}`" for entry in taken[:4])
    more = f" and {len(taken) - 4} more calls" if len(taken) > 4 else ""
    return f"Took back {calls}{more}." if taken else "There is nothing to undo."
