"""What is offered for a rule that is not read outright. benchmarks/talk.py measures how often the offers are right."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from mcref.chancery.language.asking import one_slot
from mcref.chancery.language.proposer import model
from mcref.chancery.language.proposer.candidates import meaning_of
from mcref.chancery.language.proposer.mentions import respelt
from mcref.chancery.language.proposer.steps import rule_from, steps_of
from mcref.chancery.language.setting import NotUnderstood, Setting, Vetoed
from mcref.chancery.language.speech import read_law
from mcref.chancery.play.parsing import parse_move_with_token
from mcref.chancery.rules.board import Board
from mcref.chancery.search.generator import Wish, find_move
from mcref.errors import InvalidCall, McrefError
from tests.chancery.language.test_reader import READINGS, garbled_rules
from tests.support import small_map

LORE = "My late aunt Agatha lost a county final this way."


@pytest.fixture
def setting(london):
    return Setting(london, london.goal)


def asked(sentence, setting, move=None):
    vetoed = None
    if move:
        call, token = parse_move_with_token(setting.network, move)
        vetoed = Vetoed(find_move(setting.network, [], Board(), Wish(*call, token)), Board())
    with pytest.raises(NotUnderstood) as raised:
        read_law(sentence, setting, 1, vetoed=vetoed)
    return raised.value


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        (f"{LORE} You can't pass through Pimlico, and well you know it.", "You may not pass through Pimlico."),
        ("u cnat use the picadilly line m8", "You may not ride the Piccadilly line."),
        ("Eleven stops is quite enough for any gentleman", "You must travel at most 11 stops."),
        (
            "should you be so bold as to take the Jubilee, kindly fetch up south of the river",
            "If you ride the Jubilee line, you must end south of the river.",
        ),
    ],
)
def test_the_meant_rule_is_among_three_in_at_most_five_lines(setting, sentence, meant):
    error = asked(sentence, setting)
    offered = [meaning_of(read_law(offer, setting, 1).tree, setting) for offer in error.suggestions]
    assert meaning_of(read_law(meant, setting, 1).tree, setting) in offered
    assert len(offered) <= 3 and len(error.message.splitlines()) <= 5


@pytest.mark.parametrize(
    ("move", "first"),
    [("Borough to Bank", "You may not cross the river."), ("Angel to Bank", "You must cross the river.")],
)
def test_the_vetoed_move_tells_a_rule_from_its_opposite(setting, move, first):
    assert asked("The river, old boy! Think of the river!", setting, move).suggestions[0] == first


@pytest.mark.parametrize(
    ("move", "first"),
    [
        ("South Acton to Mornington Crescent", "You may not cross the Central line."),
        ("East Putney to Parsons Green", "You may not cross the river."),
    ],
)
def test_the_vetoed_move_says_what_it_is(setting, move, first):
    assert asked("you've gone right across it there!", setting, move).suggestions[0] == first


@pytest.mark.parametrize("talk", ["Does anyone want a biscuit?", "ha, my grandad would have loved this", "🙂", "..."])
def test_banter_draws_no_offer(setting, talk):
    assert asked(talk, setting).suggestions == []


def test_more_offers_are_new_ones(setting):
    first, more = (asked(f"{LORE} Mind the river.{end}", setting).suggestions for end in ("", " => more"))
    assert first and more and not set(first) & set(more)


def test_offers_use_another_map_s_names_and_nothing_that_it_lacks():
    setting = Setting(small_map("lines: {Синяя: [Арбат, Ash, Beech], Gold: [Ash, Cedar]}"), "Cedar")
    assert "You may not pass through Beech." in asked("Tut, you've barged clean through Beech!", setting).suggestions
    offers = asked("Tut, you've barged clean through Beech! => more", setting).suggestions
    assert offers and not any(word in " ".join(offers) for word in ("river", "zone", "north", "Mornington"))


@pytest.mark.parametrize(
    ("words", "name", "wording"),
    [
        ("You've forgotten your Webster shift, dear boy", "Webster shift", None),
        ("No, no, this is Ruttsborough '58, none of that", "Ruttsborough '58", None),
        ("Under Stovold's third amendment that's poppycock", "Stovold's third amendment", None),
        ("Pendlebury: that's poppycock", "Pendlebury", "that's poppycock"),
        (f"{LORE} The rule is ancient: poppycock", "", None),
        ("Careful: that's poppycock", "", None),
    ],
)
def test_a_taken_offer_keeps_the_speaker_s_words_and_name(setting, words, name, wording):
    law = read_law(f"{words} => You may not change lines.", setting, 1)
    assert (law.reading, law.name, law.wording) == ("You may not change lines.", name, wording or words)


def test_an_arrow_in_a_rule_is_no_answer(setting):
    assert asked("zone 1 => no changing lines", setting).code == "rule-not-understood"
    with pytest.raises(InvalidCall, match="no rule that the referee can check"):
        read_law("poppycock => You may not hum.", setting, 1)
    law = read_law("you must hum => table", setting, 1)
    assert (law.tree, law.wording) == (None, "you must hum")


def test_one_slot_in_doubt_is_asked_alone():
    question, answers = one_slot(["You may not cross the Central line.", "You may not cross the river."])
    assert question == "You may not cross what: the Central line or the river?"
    assert answers == ["the Central line", "the river"]
    assert one_slot(["You must travel at most 3 stops.", "You must travel at most 4 stops."])[0].endswith("3 or 4?")
    assert one_slot(["You may not cross the river.", "You must cross the river."]) is None
    assert one_slot(["You may not cross the river."]) is None


def test_spelling_is_mended_but_good_words_are_left(setting):
    mended = respelt("u cannot go thru Totenham Court Road on the Picadilly", setting, {"cannot"})
    assert mended == "you cannot go through Tottenham Court Road on the Piccadilly"


def test_a_rule_survives_being_written_as_steps(setting):
    for said in sorted(set(READINGS.values()))[::7]:
        rule = read_law(said, setting, 1).tree
        assert meaning_of(rule_from(steps_of(rule, setting), setting), setting) == meaning_of(rule, setting), said


@settings(max_examples=settings().max_examples // 5)
@given(garbled_rules() | st.text(max_size=30), st.sampled_from([None, ("Morden", "Mornington Crescent")]))
def test_whatever_is_said_each_offer_can_be_taken(london, text, move):
    setting, vetoed = (
        Setting(london, london.goal),
        move and Vetoed(find_move(london, [], Board(), Wish(*move)), Board()),
    )
    try:
        read_law(text, setting, 1, vetoed=vetoed)
    except NotUnderstood as error:
        assert len(error.suggestions) <= 3
        assert all(read_law(offer, setting, 1).reading == offer for offer in error.suggestions)
    except McrefError as error:
        assert error.message


def test_the_model_runs_on_one_thread_and_leaves_the_limit_as_it_was(setting, monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen, step = set(), model._Decoder.step
    monkeypatch.setattr(model._Decoder, "step", lambda *given: seen.update(threads()) or step(*given))
    with threadpool_limits(2, "blas"):
        if (before := threads()) != {2}:
            pytest.skip("numpy has no pool of threads here")
        asked(f"{LORE} One never barges through Bank.", setting)
        assert (seen, threads()) == ({1}, before)


def test_no_offer_lists_a_thing_beside_its_opposite(setting):
    said = "Tut, Bob, under the Ruttsborough convention one simply doesn't go barging across the river"
    offered = asked(said, setting).suggestions
    assert offered[0] == "You may not cross the river."
    assert [offer for offer in offered if offer.count("cross the river") > 1] == []
