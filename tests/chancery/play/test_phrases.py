"""Each call in the words that people use, and what Tab offers."""

import pytest

from mcref import Conversation
from mcref.errors import UnknownStation
from mcref.game.record import new_game
from mcref.network.spelling import matching
from tests.chancery.play.tables import NAMES, TOWN, play, poised, refusal, seated, stand, table
from tests.support import small_map

RULE = "you may not travel more than two stops"
POSITIONS = {
    "pawn": lambda: new_game("chancery", NAMES[:2], map=TOWN),
    "variant": seated,
    "move": table,
    "veto": poised,
    "reply": lambda: play(poised(), f"veto {RULE}"),
    "vote": lambda: play(poised(), "veto table no humming", "challenge"),
}


@pytest.mark.parametrize(
    ("stage", "plain", "others"),
    [
        ("pawn", "Epping", "I'll start at Epping|place my pawn on Epping|epping, please|Epping!"),
        ("variant", f"variant {RULE}", f'{RULE}|the variant is {RULE}|variant: "{RULE}"|opening {RULE}'),
        ("move", "pass", "Pass.|I pass|I’ll pass|pass my turn|skip|stay put"),
        ("move", "Bow", "I move to Bow|I'm going to Bow|Acton to Bow|let's go to Bow|Bow on the Blue line"),
        ("move", "Bow via Kew", "Bow through Kew|Bow by way of Kew|I'll go from Acton to Bow, changing at Kew"),
        (
            "move",
            "Bow, place block on Bank",
            "Bow, blocking Bank|Bow and block Bank|Bow with a block on Bank|Bow, add a block to Bank|Bow + block@Bank"
            "|Bow, and put a block at Bank|Bow, placing a wooden cube on Bank, which blocks it",
        ),
        (
            "move",
            "Bow, place block on Bow",
            "Bow, place block|Bow and block it|Bow and leave a block there|Bow, dropping off a block",
        ),
        (
            "move",
            "Bow, place arrow on Bank facing north-east",
            "Bow, put an arrow pointing north east on Bank|Bow with an arrow on Bank facing northeast",
        ),
        ("veto", "accept", "ok|OK!|yes|y|yes please|I accept|accept the move|fine|pass|no veto|let it stand"),
        ("veto", f"veto {RULE}", f'{RULE}|I veto: {RULE}|veto because {RULE}|Objection! {RULE}|veto "{RULE}"'),
        ("veto", f"veto Webster: {RULE}", f'veto "Webster": {RULE}|veto "Webster" {RULE}'),
        ("reply", "accept", "ok|agreed|fair enough|no objection|I accept that rule"),
        ("reply", "overrule", "Overruled!|I overrule that|over-rule the veto|override"),
        ("reply", "challenge", "dubious|that's dubious!|I challenge that|challenge: it traps me|deadlock"),
        ("vote", "vote yes", "yes|Y|aye|I vote yes|I agree|for"),
        ("vote", "vote no", "no|N|nay|Vote NO.|against"),
    ],
)
def test_other_words_make_the_same_call(stage, plain, others):
    game = POSITIONS[stage]()
    meant = game.judge(plain)[2]
    assert meant.verdict.legal
    for words in others.split("|"):
        assert game.variant.answer(game.state, words) is None
        assert game.judge(words)[2].events == meant.events, words


def test_words_that_might_mean_something_else_are_not_guessed_at():
    with pytest.raises(UnknownStation):
        table().call("Bow, avoiding Bank")
    game = poised()
    for words in ("move to Bank", "Bank via Kew", "anyone for tea?"):
        assert refusal(game, words).rule == "not-now"


def test_a_station_may_be_named_like_a_call():
    odd = small_map("goal: End\nlines:\n  One: [Fine, Stay, Go Through, Vote Hall, Chips, End, Pass]\n")
    game = table(2, map=odd, starts=("Fine", "Pass"))
    for station in ("Stay", "Go Through", "Vote Hall", "Chips", "move to Pass"):
        assert game.variant.answer(game.state, station) is None
        assert game.judge(station)[2].verdict.destination == station.removeprefix("move to ")
    assert play(game, "pass", "Stay", "fine").state.stations == ["Fine", "Stay"]


def offered(game, text):
    found = game.variant.complete(game.state, text)
    return matching([*found.words, *(TOWN.stations if found.stations else ())], text[found.start :])


def test_tab_on_an_empty_line_offers_only_the_calls_that_fit():
    def calls(game):
        own = {call.word for call in game.variant.calls}
        return {word for _, word in Conversation(game).complete("", game.turn)} & own - {
            "vet",
            "proof",
            "chips",
            "define",
        }

    assert calls(POSITIONS["pawn"]()) == {"supply", "add"}
    assert calls(seated()) == {"variant", "suggest", "supply", "add"}
    assert calls(table()) == {"pass", "clarify", "amend", "repeal", "stalemate", "supply", "add"}
    assert calls(game := poised()) == {"accept", "veto", "clarify"}
    assert calls(play(game, "veto table no humming")) == {"accept", "overrule", "challenge", "clarify"}
    assert calls(play(game, "challenge")) == {"vote"}


def test_tab_helps_to_word_calls_and_rules():
    assert offered(POSITIONS["pawn"](), "B") == ["Barking", "Brixton"]
    game = stand(table(), "Angel, place coin")
    assert offered(game, "Bow via Ke") == offered(game, "Bow, place coin on Ke") == ["Kew"]
    assert offered(game, "Bow, pl") == ["place"] and offered(game, "Bow, place a c") == ["coin"]
    play(game, "Bow")
    for begun in ("veto ", "veto Webster shift: ", "vet "):
        assert "you may not" in [words.strip() for words in offered(game, begun)]
    for begun in ("veto you may not ", "you may not "):
        assert "pass through" in [words.strip() for words in offered(game, begun)]
    assert "Neasden" in offered(game, "veto you may not end at Nea")
    assert offered(play(stand(game, "veto table Hush: no humming"), "Bow"), "cite ") == ["Hush"]
