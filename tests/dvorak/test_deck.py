"""Decks of people's own: new cards, bad files, and maps that lack what a card needs."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mcref.dvorak import schema
from mcref.dvorak.deck import Deck
from mcref.errors import BadFile, MapLacks, McrefError
from mcref.files.text import Source
from mcref.game.autoplay import advise
from mcref.game.record import new_game
from mcref.game.referee import Referee
from tests.dvorak.tables import all_cards, hand, legal, own_deck, play, refused, table, things, where
from tests.support import ROOT, SAVED_FORMS, small_map

BUNDLED = (ROOT / "decks" / "dvorak.yaml").read_text(encoding="utf-8")
BARE_MAP = """
goal: Hub
lines:
  Red: {runs: [[End, Play Street, Hand, Hub, Card Lane, Far, Further, Furthest]]}
  Blue: {runs: [[Stay, Hub, Table]]}
stations: {End: {}, Play Street: {}, Hand: {}, Hub: {}, Card Lane: {}, Far: {}, Further: {}, Furthest: {}, Stay: {},
  Table: {}}
"""


def with_card(body, *seats, kind="action", **setup):
    """A game in which Ann holds the card `New`, which has these further keys."""
    deck = own_deck(Path("deck.yaml"), f"- {{name: New, kind: {kind}, {body}}}\n")
    (station, *cards), *others = seats or [("Oval",), ("Bank",)]
    return table((station, "New", *cards), *others, deck=deck, **setup)


def test_the_bundled_deck_has_32_cards_and_suits_both_london_maps(london, london_2005):
    for network in (london, london_2005):
        pack = Counter(Deck(network).pack())
        assert (pack.total(), len(pack), pack["Block"]) == (32, 31, 2)


def test_no_card_is_named_in_the_code(london):
    code = "".join(path.read_text() for path in (ROOT / "mcref" / "dvorak").rglob("*.py"))
    assert [name for name in Deck(london).cards if f'"{name}"' in code] == ["Block"]  # the counter's label


def test_everyone_goes_to_angel():
    game = play(with_card("effects: [send: {who: everyone, to: Angel}]"), "play New")
    assert game.state.board.stations == ("Angel", "Angel")


def test_no_move_may_end_in_zone_1():
    game = play(with_card("effects: [no_ending_at: {zone: 1}]", kind="thing"), "play New")
    assert refused(game, "Waterloo").reason == "Waterloo is in zone 1, so no Move may end there."
    assert legal(game, "Stockwell")


def test_a_rule_for_opponents_spares_its_player():
    body = "lasts: until-your-next-turn, effects: [stops: {most: 1, for: opponents}]"
    game = play(with_card(body, ("Oval",), ("Oval",)), "play New")
    assert legal(game, "Borough")
    assert "limit is one under New" in refused(play(game, "end"), "Borough").reason


def test_a_chosen_line_can_be_closed_or_slowed():
    closed = play(with_card("effects: [close_line: chosen]", ("Stockwell",), ("Oval",)), "play New on Victoria")
    assert (refused(closed, "Brixton").rule, legal(closed, "Oval")) == ("line-closed", True)
    slow = play(with_card("effects: [stops: {most: 1, line: Victoria}]", ("Stockwell",), ("Oval",)), "play New")
    assert [legal(slow, name) for name in ("Vauxhall", "Pimlico", "Kennington")] == [True, False, True]


def test_the_victim_of_a_discard_chooses_it_out_of_turn():
    game = with_card("effects: [discard: {who: chosen}]", ("Oval",), ("Bank", "Knip", "Wild"))
    assert play(game, "play New on Bob").turn == "Bob"
    assert (hand(play(game, "discard Wild"), "Bob"), game.turn) == (["Knip"], "Ann")


def test_effects_happen_in_the_order_written():
    game = with_card("effects: [discard: all, draw: 2]", ("Oval", "Knip"), ("Bank",), pile=["Wild", "Block", "Shunt"])
    assert hand(play(game, "play New")) == ["Block", "Wild"]


def test_swapping_places_a_hand_limit_and_blocks_on_a_set():
    game = with_card("effects: [swap_places, hand_limit: 0, add_block: {name_starts: Z}, add_block: [Angel, here]]")
    play(game, "play New on Bob")
    assert (where(game), where(game, "Bob"), game.state.board.blocks) == ("Bank", "Oval", {"Angel", "Oval"})


def test_copies_of_a_thing_are_told_apart_by_whose_they_are():
    game = with_card(
        "copies: 2, effects: [no_crossing]", ("Oval",), ("Oval", "New", "Mipplington Denial"), kind="thing"
    )
    play(game, "play New", "end", "play New")
    assert things(game) == ["Ann's New", "Bob's New"]
    assert play(game, "play Mipplington Denial on ann's new").state.board.things["New"].owner == "Bob"


def test_a_deck_may_drop_or_replace_bundled_cards(london):
    text = "extends: dvorak\nwithout: [bonanza]\ncards: [{name: Knip, kind: action, copies: 3, effects: [draw]}]"
    pack = Counter(Deck(london, Source("d", text)).pack())
    assert (pack["Bonanza"], pack["Knip"], pack.total()) == (0, 3, 33)


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("kind: action\n  effects: [sned: Angel]", 4, 'no effect "sned". Did you mean "send"?'),
        ("kind: spell\n  effects: [draw]", 3, "`kind` should be action or thing"),
        ("effects: [draw]", 2, "it has no `kind`"),
        ("kind: action", 2, "it has no `effects`"),
        ("kind: action\n  effects: [send]", 4, "`send` needs `to`"),
        ("kind: action\n  effects: [send: Angle]", 4, "Did you mean Angel"),
        ("kind: action\n  effects: [close_line: Centrall]", 4, "Did you mean Central?"),
        ("kind: action\n  effects: [draw: many]", 4, "a whole number from 1 to 50"),
        ("kind: action\n  copies: -1\n  effects: [draw]", 4, "`copies` should be"),
        ("kind: action\n  effects: [close: {zoen: 1}]", 4, 'Did you mean "zone"?'),
        ("kind: action\n  effects: [destroy: {card: Knipp}]", 4, 'Did you mean "Knip"?'),
        ("kind: action\n  lasts: until-destroyed\n  effects: [open_goal]", 4, "an action cannot be destroyed"),
        ("kind: action\n  choose: {station: adjacent}\n  effects: [draw]", 4, "no effect uses a `chosen` station"),
    ],
)
def test_a_bad_card_is_refused_with_its_name_line_and_cause(london, lines, line, cause):
    with pytest.raises(BadFile) as raised:
        Deck(london, Source("my.yaml", f"cards:\n- name: Odd\n  {lines}\nextends: dvorak\n"))
    assert raised.value.message.startswith(f'my.yaml, line {line}: card "Odd": ')
    assert cause in raised.value.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("stations: {}", "not a deck"),
        ("format: 2\ncards: []", "Upgrade mcref"),
        ("cards: []", "this has 0"),
        ("extends: uno", "should be dvorak"),
        ("cards:\n- name: A\n  kind: thing\n  kind: action\n  effects: []", 'line 4: the key "kind" is given twice'),
        ("cards:\n- {name: A b, kind: thing, effects: []}\n- {name: a-B, kind: thing, effects: []}", "given twice"),
        ('cards: [{name: "A\\e[2J", kind: thing, effects: []}]', "control character"),
    ],
)
def test_a_bad_deck_is_refused(london, text, cause):
    with pytest.raises(BadFile, match=cause):
        Deck(london, Source("my.yaml", text))


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_deck_reads_the_same_however_it_was_saved(form):
    text = BUNDLED + "\n  - name: Café Stop\n    kind: action\n    effects: [draw: 2]\n"
    Path("clean.yaml").write_text(text, encoding="utf-8")
    Path("saved.yaml").write_bytes(SAVED_FORMS[form](text))
    clean, saved = (Referee("dvorak", deck=name).variant.context.deck.cards for name in ("clean.yaml", "saved.yaml"))
    assert [card._replace(needs=()) for card in saved.values()] == [card._replace(needs=()) for card in clean.values()]


def test_the_format_1_deck_still_opens(london):
    deck = Referee("dvorak", deck=ROOT / "tests/fixtures/format-1/deck.yaml").variant.context.deck
    assert (len(deck.pack()), deck.left_out) == (16, {})
    assert deck["Signal Failure"].rules == [{"do": "close_line", "line": "chosen", "for": "opponents"}]
    used = {effect["do"] for card in deck.cards.values() for effect in (*card.instants, *card.rules)}
    assert len(used) == 25


def test_a_bare_map_leaves_cards_out_and_says_so():
    game = new_game("dvorak", ["Ann", "Bob"], seed=1, map=small_map(BARE_MAP))
    told = "\n".join(game.news(0))
    for line in ("Bridge Lock (no river)", "Parallel Shift (no positions)", "BR Link (no main-line stations)"):
        assert line in told
    assert "Podume of Infinite Darkness (no Morden)" in told
    assert len(game.state.board.pack) == 19
    with pytest.raises(MapLacks, match="Clockwise is left out of the deck, as the map small has no ring"):
        Referee("dvorak", small_map(BARE_MAP), card=["Clockwise"])
    with pytest.raises(McrefError, match="4 players need more than 20 cards"):
        new_game("dvorak", list("ABCD"), map=small_map(BARE_MAP))


def play_at_random(game, random, calls):
    while game.turn and game.calls < calls:
        choices = game.legal_calls()
        game.play(advise(game, "club").call if game.calls % 7 == 6 else random.choice(choices))
        assert all([*game.variant.describe(game.view(game.turn)), *game.news(game.calls)])
        assert all_cards(game.state) == Counter(game.state.board.pack)


@pytest.mark.parametrize("seed", range(4))
def test_stations_named_like_calls_can_be_played(seed):
    game = new_game("dvorak", ["Ann", "Bob"], seed=seed, map=small_map(BARE_MAP))
    assert play(game, "move to End", "Play Street").state.board.stations == ("End", "Play Street")
    play_at_random(game, Random(seed), 80)


WORDS = st.sampled_from(
    [
        *("1", "2", "all", "yes", "no", "Angel", "Nowhere", "Central", "north", "clockwise", "outside", "Knip", ""),
        *schema.WHO,
        *schema.PLACE_WORDS,
        *schema.LASTS,
    ]
)
EFFECTS = schema.INSTANT | schema.LASTING
KEYS = st.sampled_from(sorted({*schema.STATION_TESTS, *EFFECTS, *(k for w in EFFECTS.values() for k in w.parameters)}))
JUNK = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3))


def values(kind):
    if isinstance(kind, range | tuple):
        return st.sampled_from(kind[:4])
    tests = [{"zone": 1}, {"line": "chosen"}, {"not": "chosen"}, {"ring": "on"}, ["Angel", "here"], {"near_goal": 2}]
    return st.sampled_from(
        {
            "stations": [*schema.PLACE_WORDS, *tests],
            "station": ["Angel", "chosen", "here", "goal"],
            "line": ["Northern", "chosen"],
            "card": ["New"],
            "flag": ["yes", "no"],
            "amount": [1, 2, "all"],
        }[kind]
    )


def effect(name):
    parameters = EFFECTS[name].parameters.items()
    required = {key: values(kind) for key, (kind, default) in parameters if default is schema.REQUIRED}
    optional = {key: values(kind) for key, (kind, _) in parameters if key not in required}
    return st.fixed_dictionaries(required, optional=optional).map(lambda given: {name: given or ""})


CARDS = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["action", "thing"]),
        "effects": st.lists(st.sampled_from(list(EFFECTS)).flatmap(effect), min_size=1, max_size=3),
    },
    optional={
        "only_if": st.fixed_dictionaries({"at": values("stations")}),
        "destroyed_at": values("stations"),
        "counter": st.just("Flag"),
        "lasts": values(schema.LASTS[:3]),
    },
)


@given(st.dictionaries(st.sampled_from(["effects", "choose", "only_if", "lasts", "copies", "destroyed_at"]), JUNK))
def test_any_card_is_read_or_cleanly_refused(london, keys):
    text = yaml.safe_dump({"cards": [{"name": "New", "kind": "thing", "effects": ["draw"], **keys}]})
    try:
        assert Deck(london, Source("my.yaml", text)).pack() in (["New"], ["New"] * 2, [])
    except BadFile as error:
        assert all(1 <= problem.line <= text.count("\n") for problem in error.problems)


@given(st.integers(0, len(BUNDLED)), st.integers(0, 30), st.text(max_size=6))
def test_any_slip_in_the_bundled_deck_is_read_or_cleanly_refused(london, start, length, slip):
    try:
        assert len(Deck(london, Source("my.yaml", BUNDLED[:start] + slip + BUNDLED[start + length :])).cards) >= 29
    except BadFile as error:
        assert error.problems


@given(CARDS, st.integers(0, 99))
def test_any_card_that_is_accepted_can_be_played(card, seed):
    text = yaml.safe_dump({"cards": [{"name": "New", "copies": 14, **card}]})
    Path("deck.yaml").write_text(text)
    try:
        game = play(new_game("dvorak", ["Ann", "Bob"], seed=seed, deck="deck.yaml"), "Euston", "Euston")
    except BadFile:
        return
    play_at_random(game, Random(seed), 7)


def test_every_listed_call_is_legal_whatever_the_stations_are_called():
    names = [
        "14 St (1, 2, 3, L, M)",
        "Salt and Pepper",
        "Salt",
        "Pepper",
        "On Sea",
        "To Kwa Wan",
        "A and B and C",
        "Hub",
    ]
    network = small_map(yaml.safe_dump({"goal": "Hub", "lines": {"on": [*names], "N": names[::2]}}))
    for here in names[:-1]:
        game = table((here, "Double-Block", "Remote Block", "Shunt", "Increased Line Velocity"), (here,), map=network)
        for call in game.legal_calls():
            verdict = game.judge(call)[2].verdict
            assert verdict.legal and (not call.startswith("play") or verdict.reason == f"Ann plays {call[5:]}.")
