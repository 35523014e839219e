"""Whole games of Dvorak: at random, from records, and with an eye on the secrets."""

import json
import re
import shutil
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcref.errors import McrefError
from mcref.game.record import new_game, open_game
from mcref.game.verify import disagreements
from tests.dvorak.tables import NAMES, all_cards, dealt, hand, play, table
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
HOUSES = ([], ["card-moves-ignore-blocks", "double-block-anywhere", "distant-start"])


def fair_choice(game, random):
    """Each card is as likely as each other, however many targets it has."""
    by_kind = {}
    for call in game.legal_calls():
        by_kind.setdefault(call[:12] if call.split()[0].islower() else "", []).append(call)
    return random.choice(random.choice(list(by_kind.values())))


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("houses", HOUSES, ids=["plain", "houses"])
def test_random_games_keep_every_card_and_always_have_a_legal_call(players, houses):
    game, random = new_game("dvorak", NAMES[:players], seed=players, houses=houses, path="g.mcref"), Random(players)
    with game:
        while game.turn and game.calls < 150:
            game.play(fair_choice(game, random))
            assert all_cards(game.state) == Counter(game.state.board.pack) and len(game.state.board.pack) == 32
    reopened = open_game("g.mcref", write=False)
    assert reopened.state == game.state
    assert list(disagreements(reopened)) == []


def test_nothing_shown_to_one_player_depends_on_the_other_hands_or_the_pile():
    def shown(bob, pile):
        game = table(("Euston", "Shunt", "Block"), ("Euston", *bob), pile=pile)
        state = game.state
        game.history[0] = game.history[0]._replace(state=state._replace(board=state.board._replace(pack=("Knip",))))
        play(game, "Angel", "end")
        return [(game.view(viewer), list(game.news(game.calls, viewer))) for viewer in (None, "Ann")]

    assert shown(["Knip", "Wild"], ["Bonanza", "Strile"]) == shown(["Strile", "Bonanza"], ["Wild", "Knip"])


def test_an_undone_draw_comes_again_and_needs_confirming():
    game = play(dealt(), "Angel")
    assert not game.undo_unsees()
    play(game, "end")
    play(game, discard := f"discard {hand(game)[0]}")
    drawn = game.state
    assert game.undo_unsees()
    game.undo()
    assert play(game, discard).state == drawn


def test_pieces_for_drawing():
    game = table(("Oval", "Home Declaration", "Wild", "Block"), ("Bank",))
    play(game, "play Home Declaration", "play Wild on Epping", "play Block on Stockwell")
    assert list(game.variant.pieces(game.view())) == [
        ("pawn", "Oval", "Ann"),
        ("pawn", "Bank", "Bob"),
        ("block", "Stockwell", "Block"),
        ("token", "Oval", "Ann's Home"),
        ("token", "Epping", "Wild"),
        ("block", "Mornington Crescent", "the standing block"),
    ]


@pytest.mark.parametrize(
    ("text", "start", "offered"),
    [
        ("play ", 5, ["Block", "Double-Block", "Remote Block", "Shunt"]),
        ("play Remote ", 5, ["Block", "Double-Block", "Remote Block", "Shunt"]),
        ("play shunt ", 11, ["Bob"]),
        ("play Block ", 11, ["on Kennington", "on Stockwell"]),
        ("play Block on K", 14, ["Kennington", "Stockwell"]),
        ("play Block St", 11, ["Kennington", "Stockwell"]),
        ("play Double-Block on Stockwell and ", 35, ["Kennington"]),
        ("discard Shunt, ", 15, ["Block", "Double-Block", "Remote Block", "Shunt"]),
    ],
)
def test_completion_offers_the_hand_and_legal_targets(text, start, offered):
    game = table(("Oval", "Shunt", "Block", "Double-Block", "Remote Block"), ("Oval", "Knip"))
    completion = game.variant.complete(game.view("Ann"), text)
    assert (completion.start, list(completion.words)) == (start, offered)
    assert list(game.variant.complete(game.view(), text).words) == []


def test_completion_goes_on_inside_a_name_of_several_words():
    game = table(("Oval", "Shunt", "Remote Block"), ("Oval",))
    for text, start in [("play Shunt Bob to Clapham S", 18), ("play Remote Block on Warren ", 21)]:
        assert game.variant.complete(game.view("Ann"), text).start == start


CALL_WORDS = [
    *("play", "discard", "destroy", "end", "card", "on", "to", "and", "via", ",", "Bob", "Oval", "Stockwell", "north"),
    *("Shunt", "Double-Block", "Pitchfork", "Main Drag", "Knip", "Increased Line Velocity", "Central", "="),
]


@given(st.sampled_from(["", "play "]), st.lists(st.sampled_from(CALL_WORDS) | st.text(max_size=4), max_size=7))
def test_any_words_give_a_verdict_or_a_clean_error(opening, words):
    cards = ("Shunt", "Double-Block", "Pitchfork Revocation", "The Main Drag", "Knip", "Increased Line Velocity")
    game, text = play(table(("Oval", *cards), ("Oval",)), "play Knip on Bob"), opening + " ".join(words)
    assert 0 <= game.variant.complete(game.view("Ann"), text).start <= len(text)
    try:
        assert game.variant.answer(game.view("Ann"), text) or game.call(text).reason
    except McrefError as error:
        assert error.message
    assert all_cards(game.state) == Counter(cards)


def test_golden_transcript(cli):
    golden = (ROOT / "tests" / "variants" / "dvorak_transcript.txt").read_text(encoding="utf-8")
    calls = "\n".join(re.findall(r"^(?:Ann|Bob|Cy)> (.*)", golden, re.MULTILINE))
    assert (
        cli("play", "dvorak", "--players", "Ann,Bob,Cy", "--seed", 13, "--save", "game.mcref", stdin=calls).out
        == golden
    )


def test_the_finished_format_1_record_still_opens():
    game = open_game(FIXTURES / "dvorak-finished.mcref", write=False)
    assert (game.players, game.winner, game.calls) == (("Ann", "Bob", "Cy"), "Ann", 43)
    assert list(game.state.board.things) == ["Bonanza"]


def test_the_half_played_format_1_record_resumes_with_its_hands_and_pile():
    with open_game(shutil.copy(FIXTURES / "dvorak-half-played.mcref", "g.mcref")) as game:
        assert (game.turn, game.state.pile[:2]) == ("Bob", ("Knip", "Home Declaration"))
        assert hand(game, "Bob")[:3] == ["Double-Block", "Driveback", "Mind the Gap"]
        assert "Mornington Crescent is open to Ann, Bob and Cy." in game.variant.describe(game.view())
        assert game.call("play Driveback Ann to Borough").legal


def test_a_record_survives_a_card_that_has_left_the_deck():
    with dealt(path="g.mcref") as game:
        card = hand(game)[0]
    with open("g.mcref", encoding="utf-8") as file:
        text = file.read()
    with open("g.mcref", "w", encoding="utf-8") as file:
        file.write(text.replace(json.dumps(card), '"Old Card"'))
    with open_game("g.mcref") as game:
        assert "play Old Card" in game.legal_calls()
        assert play(game, "play Old Card").state.board.discards == ("Old Card",)
