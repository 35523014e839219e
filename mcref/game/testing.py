"""The conformance checks: what every variant must do, whoever wrote it. docs/plugins.md says how to run them."""

import contextlib
import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from mcref.errors import McrefError
from mcref.game.autoplay import advise
from mcref.game.engine import Game
from mcref.game.players import bot_levels
from mcref.game.record import new_game, open_game
from mcref.game.referee import Referee
from mcref.game.registry import variant_class
from mcref.game.variant import Situation
from mcref.game.verdict import Verdict
from mcref.game.verify import disagreements
from mcref.network import Network
from mcref.prose import UNPRINTABLE

_NAMES = ["Ann", "Zoë", "NO", "&Co", *(f"Player {number}" for number in range(5, 30))]


def check_variant(name: str) -> None:
    """Every check, on an installed variant. Raises `AssertionError` at the first fault."""
    check_moves(name)
    check_bots(name)
    for seed in range(3):
        check_random_game(name, seed, extra_players=seed, houses=variant_class(name).house_rules if seed == 2 else ())


def check_moves(name: str) -> None:
    referee, random = Referee(name), Random(0)
    for origin in (None, *_sample(random, referee.network.stations)):
        _check_generator(Situation(referee.generator, origin), referee.network, random)
        for station in _sample(random, referee.network.stations):
            assert referee.is_legal(origin, station) == bool(referee.check(origin, station)), (origin, station)


def check_bots(name: str) -> None:
    game = new_game(name, players_for(name), seed=4)
    for level in bot_levels(game.variant) * 2:
        if choice := advise(game, level):
            assert choice == advise(game, level), f"the {level} bot chose differently in one position"
            game.play(choice.call)
    assert game.calls, "the game was over before it began"


def check_random_game(
    name: str, seed: int, extra_players: int = 0, houses: Iterable[str] = (), calls: int = 30, share: float = 0.3
) -> None:
    """Plays up to so many calls, examines a `share` of the positions closely, then reopens, verifies and undoes."""
    random, tried = Random(seed), Counter[frozenset[str]]()
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "game.mcref")
        with new_game(name, players_for(name, extra_players), seed=seed, houses=houses, path=record) as game:
            _check_views(game)
            while game.turn and game.calls < calls:
                kinds = _by_kind(game)
                assert kinds, "a live game has no legal call"
                if random.random() < share:
                    tried[frozenset(kinds)] += 1
                    _check_judge(game, random)
                    # Nonsense can be slow to refuse, so a little is tried for each mix of calls on offer.
                    _check_refusals(game, record, random, with_nonsense=tried[frozenset(kinds)] <= max(3 * share, 1))
                # Each kind of call is as likely as any other, or the many stations would crowd out the rest.
                game.play(random.choice(random.choice(list(kinds.values()))))
                events = list(game.history[-1].events)
                assert json.loads(json.dumps(events)) == events, f"JSON changes these events: {events}"
                _check_views(game)
        played = _outline(game)
        with open_game(record) as reopened:
            assert _outline(reopened) == played and reopened.status() == game.status(), "it reopens as another game"
            assert not (found := list(disagreements(reopened))), found
            while reopened.undo():
                assert _outline(reopened) == played[: reopened.calls + 1], "an undo leads somewhere new"
            assert reopened.calls == 0
            for entry in game.history[1:]:
                reopened.play(entry.call, entry.player)
            assert _outline(reopened) == played, "chance falls another way after an undo"
        assert _outline(open_game(record, write=False)) == played


def players_for(name: str, extra: int = 0) -> list[str]:
    rules = variant_class(name)
    return _NAMES[: min(rules.min_players + extra, rules.max_players)]


def _sample(random: Random, items: Iterable[str]) -> list[str]:
    return random.sample(ordered := sorted(items), min(3, len(ordered)))


def _outline(game: Game) -> list[object]:
    return [(entry.player, entry.call, entry.state, entry.table, entry.chances) for entry in game.history]


def _by_kind(game: Game) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for call in game.legal_calls():
        kinds.setdefault("" if call in game.network.stations else call.split()[0], []).append(call)
    return kinds


def _check_text(lines: Sequence[str]) -> None:
    assert all(isinstance(line, str) and not UNPRINTABLE.search(line) for line in lines), lines


def _check_verdict(verdict: Verdict, network: Network) -> None:
    _check_text([str(verdict)])
    assert verdict.reason and (verdict.rule or verdict.legal is not False), f"no reason, or no rule: {verdict}"
    assert all(hop.station in network.stations for hop in verdict.route), verdict.route
    if verdict.legal and verdict.origin and verdict.route:
        assert (verdict.route[0], verdict.route[-1].station) == ((verdict.origin, None), verdict.destination), verdict
    json.dumps(verdict.to_json())


def _check_generator(situation: Situation, network: Network, random: Random) -> None:
    generator, origin = situation
    listed, undecided = set(generator.destinations(origin)), set(generator.undecided(origin))
    assert origin not in listed and not listed & undecided, f"the wrong stations are listed from {origin}"
    others = network.stations.keys() - listed - undecided - {origin}
    for stations, legal in ((listed, True), (undecided, None), (others, False)):
        for station in _sample(random, filter(None, stations)):
            verdict = generator.check(origin, station)
            found = verdict.legal, verdict.origin, verdict.destination
            assert found == (legal, origin, station), f"`check` and `destinations` differ on {origin} to {station}"
            _check_verdict(verdict, network)


def _check_views(game: Game) -> None:
    variant = game.variant
    for viewer in (None, *game.players):
        view = game.view(viewer)
        _check_text([*variant.describe(view), *variant.rules_in_force(view), *game.news(game.calls, viewer)])
        assert all(piece.station in game.network.stations for piece in variant.pieces(view)), "a piece is off the map"
        json.dumps(variant.facts(view))
        if game.turn:
            assert variant.awaiting(view) == game.status(), "what is awaited must be public"
            _check_text(variant.briefing(view))
        if game.turn and (variant.has_secrets or viewer == game.turn):
            for begun in ("", *(f"{call.word} " for call in variant.calls)):
                assert 0 <= variant.complete(view, begun).start <= len(begun), f"completing {begun!r}"
        assert variant.has_secrets or variant.describe(view) == variant.describe(game.view()), "set `has_secrets`"


def _check_judge(game: Game, random: Random) -> None:
    stations, calls = game.network.stations, list(game.legal_calls())
    assert calls == list(game.legal_calls()), "the legal calls must come in a fixed order"
    for call in _sample(random, calls):
        verdict = game.judge(call)[2].verdict
        assert verdict.legal, f"{call!r} is listed as legal. {verdict}"
        _check_verdict(verdict, game.network)
    generator, origin = situation = game.variant.situation(game.view(game.turn))
    _check_generator(situation, game.network, random)
    if move := next((call for call in calls if call in stations and game.judge(call)[2].verdict.destination), None):
        for station in [move, *_sample(random, generator.destinations(origin)), *_sample(random, stations)]:
            agree = game.judge(station)[2].verdict.legal == generator.check(origin, station).legal
            assert agree, f"the judge and the generator differ on {station}"


def _check_refusals(game: Game, record: Path, random: Random, with_nonsense: bool) -> None:
    before, bystander = (list(game.history), record.read_bytes()), random.choice(game.players)
    words = ["", *_sample(random, (call.word for call in game.variant.calls if call.word))] * with_nonsense
    calls = [*_sample(random, game.network.stations), *(f"{word} Xyzzy".strip() for word in words)]
    for call, player in [*((c, None) for c in calls), *((c, bystander) for c in _sample(random, game.legal_calls()))]:
        with contextlib.suppress(McrefError):
            if not (ruling := game.judge(call, player)[2]).verdict.legal:
                assert not ruling.events and not game.call(call, player), f"the refused call {call!r} has events"
                _check_verdict(ruling.verdict, game.network)
    assert (game.history, record.read_bytes()) == before, "a refused call changed the game"
