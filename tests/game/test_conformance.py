"""What every variant must do, whoever wrote it. Nothing here asks which variant it has."""

import contextlib
import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

import mcref
from mcref.game.autoplay import advise
from mcref.game.players import bot_levels
from mcref.game.registry import variant_class
from mcref.prose import UNPRINTABLE

VARIANTS = list(dict.fromkeys([*mcref.variant_names(), "dash"]))
MOST_CALLS = min(settings().max_examples // 2, 80)
# Of positions, since in some variants each refusal costs a search. The `long` profile examines them all.
SHARE_EXAMINED = settings().max_examples / 200
NONSENSE_ROUNDS = settings().max_examples // 60
SAMPLE = 3
NAMES = ["Ann", "Zoë", "NO", "&Co", *(f"Player {number}" for number in range(5, 30))]

pytestmark = [pytest.mark.usefixtures("example_plugin"), pytest.mark.parametrize("name", VARIANTS)]


def table_of(name, extra=0):
    rules = variant_class(name)
    return NAMES[: min(rules.min_players + extra, rules.max_players)]


def sample(random, items):
    return random.sample(sorted(items), min(SAMPLE, len(items)))


def is_text(lines):
    return all(isinstance(line, str) and not UNPRINTABLE.search(line) for line in lines)


def check_verdict(verdict, network):
    assert verdict.reason and is_text([str(verdict)])
    assert (verdict.rule is None) if verdict.legal else (verdict.rule or verdict.legal is None), verdict
    assert all(hop.station in network.stations for hop in verdict.route)
    if verdict.legal and verdict.origin and verdict.route:
        assert (verdict.route[0], verdict.route[-1].station) == ((verdict.origin, None), verdict.destination)
    json.dumps(verdict.to_json())


def check_generator(generator, origin, network, random):
    listed, undecided = set(generator.destinations(origin)), set(generator.undecided(origin))
    assert origin not in listed and not listed & undecided
    others = network.stations.keys() - listed - undecided - {origin}
    for stations, legal in ((listed, True), (undecided, None), (others, False)):
        for station in sample(random, stations):
            verdict = generator.check(origin, station)
            assert (verdict.legal, verdict.origin, verdict.destination) == (legal, origin, station)
            check_verdict(verdict, network)


def check_views(game):
    variant = game.variant
    for viewer in (None, *game.players):
        view = game.view(viewer)
        assert is_text([*variant.describe(view), *variant.rules_in_force(view), *game.news(game.calls, viewer)])
        assert all(piece.station in game.network.stations for piece in variant.pieces(view))
        json.dumps(variant.facts(view))
        if game.turn:
            assert variant.awaiting(view) == game.status(), "what is awaited is public"
            assert is_text(variant.briefing(view))
        if game.turn and (variant.has_secrets or viewer == game.turn):
            for begun in ("", *(f"{call.word} " for call in variant.calls)):
                assert 0 <= variant.complete(view, begun).start <= len(begun)
        if not variant.has_secrets:
            assert variant.describe(view) == variant.describe(game.view())


def check_judge(game, calls, random):
    stations = game.network.stations
    assert list(calls) == list(game.legal_calls())
    for call in sample(random, calls):
        verdict = game.judge(call)[2].verdict
        assert verdict.legal, (call, verdict)
        check_verdict(verdict, game.network)
    generator, origin = game.variant.situation(game.view(game.turn))
    check_generator(generator, origin, game.network, random)
    if move := next((call for call in calls if call in stations and game.judge(call)[2].verdict.destination), None):
        for station in [move, *sample(random, generator.destinations(origin)), *sample(random, stations)]:
            assert game.judge(station)[2].verdict.legal == generator.check(origin, station).legal, station


def check_refusals(game, calls, random, tried):
    """Nonsense can be slow to refuse, so a little is tried for each mix of calls on offer."""
    before, recorded = list(game.history), Path(game.journal.path).read_bytes()
    bystander = random.choice(game.players)
    words = [call.word for call in game.variant.calls if call.word]
    attempts = [(station, None) for station in sample(random, game.network.stations)]
    on_offer = frozenset(by_kind(game, calls))
    if tried[on_offer] < NONSENSE_ROUNDS:
        tried[on_offer] += 1
        attempts += [(f"{word} Xyzzy".strip(), None) for word in ["", *sample(random, words)]]
    attempts += [(call, bystander) for call in sample(random, calls)]
    for call, player in attempts:
        with contextlib.suppress(mcref.McrefError):
            ruling = game.judge(call, player)[2]
            if not ruling.verdict.legal:
                assert not ruling.events
                assert not game.call(call, player)
                check_verdict(ruling.verdict, game.network)
    assert game.history == before and Path(game.journal.path).read_bytes() == recorded


def by_kind(game, calls):
    kinds = {}
    for call in calls:
        kinds.setdefault("" if call in game.network.stations else call.split()[0], []).append(call)
    return kinds


def random_call(game, calls, random):
    """Each kind of call is as likely as any other, or the many stations would crowd out the rest."""
    return random.choice(random.choice(list(by_kind(game, calls).values())))


def outline(game):
    return [(entry.player, entry.call, entry.state, entry.table, entry.chances) for entry in game.history]


@pytest.mark.parametrize(("seed", "extra_players", "with_houses"), [(1, 0, False), (2, 1, False), (3, 2, True)])
def test_a_random_game_keeps_the_contract(name, seed, extra_players, with_houses):
    random, tried = Random(seed), Counter()
    houses = variant_class(name).house_rules if with_houses else ()
    with mcref.new_game(name, table_of(name, extra_players), seed=seed, houses=houses, path="game.mcref") as game:
        check_views(game)
        while game.turn and game.calls < MOST_CALLS:
            calls = game.legal_calls()
            assert calls
            if random.random() < SHARE_EXAMINED:
                check_judge(game, calls, random)
                check_refusals(game, calls, random, tried)
            game.play(random_call(game, calls, random))
            events = list(game.history[-1].events)
            assert json.loads(json.dumps(events)) == events
            check_views(game)
        played = outline(game)

    with mcref.open_game("game.mcref") as reopened:
        assert outline(reopened) == played and reopened.status() == game.status()
        assert list(mcref.disagreements(reopened)) == []
        while reopened.undo():
            assert outline(reopened) == played[: reopened.calls + 1]
        assert reopened.calls == 0
        for player, call, *_ in played[1:]:
            reopened.play(call, player)
        assert outline(reopened) == played, "chance falls the same way after an undo"
    assert outline(mcref.open_game("game.mcref", write=False)) == played


def test_outside_a_game_the_generator_and_the_judge_agree(name):
    referee, random = mcref.Referee(name), Random(0)
    for origin in (None, *sample(random, referee.network.stations)):
        check_generator(referee.generator, origin, referee.network, random)
        for station in sample(random, referee.network.stations):
            assert referee.is_legal(origin, station) == bool(referee.check(origin, station))


def test_every_bot_makes_the_same_legal_call_each_time(name):
    game = mcref.new_game(name, table_of(name), seed=4)
    for level in bot_levels(game.variant) * 2:
        if choice := advise(game, level):
            assert choice == advise(game, level)
            game.play(choice.call)
    assert game.calls


def test_the_commands_work_with_their_fixed_keys(name, cli):
    opening = cli("moves", name, "--json").objects[0]
    assert opening.keys() >= {"legal", "from", "to", "rule", "reason", "wins", "route"}
    assert cli("check", name, opening["to"], "--json").json == opening
    assert cli("check", name, "--batch", "-", "--json", stdin=opening["to"]).json == {"line": 1, **opening}
    assert cli("rules", name, "--json").json["rules"]

    players = table_of(name)
    assert cli("new", name, "game.mcref", "--players", ",".join(players), "--seed", 5).status == 0
    made = cli("call", "game.mcref", mcref.open_game("game.mcref", write=False).legal_calls()[0], "--json")
    assert made.status == 0 and made.json.keys() >= {"legal", "rule", "reason", "turn", "winner"}
    typed = mcref.open_game("game.mcref", write=False).legal_calls()[0]
    assert cli("play", "--resume", "game.mcref", stdin=f"help\nrules\nmoves\nshow\nlog\n{typed}\n").status == 0
    shown = cli("show", "game.mcref", "--log", "--verify", "--json", "--as", players[0])
    assert shown.status == 0
    assert shown.json.items() >= {"variant": name, "players": players, "winner": None, "calls": 2}.items()
