import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mcref import McrefError, limits
from mcref.chancery.language.constraints import Phrase
from mcref.chancery.language.finishing import is_absurd
from mcref.chancery.language.grammar import grammar
from mcref.chancery.language.meanings.registry import steps_in
from mcref.chancery.language.reader import understand
from mcref.chancery.language.setting import NotUnderstood, Setting
from mcref.chancery.language.words import split_words
from mcref.chancery.rules.canonical import canonical
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.storage import from_json, to_json
from tests.chancery.language.trees import PLAYERS, Trees
from tests.support import small_map


def cases(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line.strip() for line in lines if line and not line.startswith("#")]


READINGS = dict(zip(cases("readings.txt")[::2], cases("readings.txt")[1::2], strict=True))


@pytest.fixture(scope="module")
def setting(london):
    return Setting(london, london.goal)


def read(sentence, setting):
    try:
        return reading(understand(sentence, setting)[0])
    except NotUnderstood:
        return None


def failure(sentence, setting):
    with pytest.raises(NotUnderstood) as raised:
        understand(sentence, setting)
    return raised.value


@pytest.mark.parametrize("part", range(4))
def test_each_sentence_has_its_reading(setting, part):
    wanted = dict(list(READINGS.items())[part::4])
    assert {sentence: read(sentence, setting) for sentence in wanted} == wanted


def test_what_cannot_be_checked_is_never_enforced(setting):
    assert {sentence: said for sentence in cases("refusals.txt") if (said := read(sentence, setting))} == {}


@settings(max_examples=3 * settings().max_examples)
@given(st.integers(0, 2**32).map(Random))
def test_a_reading_reads_back_as_the_same_rule(london, chance):
    rule = Trees(chance, london).rule()
    said = reading(rule)
    assume(len(split_words(said)) <= limits.RULE_WORDS and not is_absurd(rule))
    assert canonical(understand(said, Setting(london, london.goal, PLAYERS))[0]) == canonical(rule), said
    assert from_json(json.loads(json.dumps(to_json(rule)))) == rule


@st.composite
def garbled_rules(draw):
    """Real rules with words dropped, doubled and borrowed, which get much further into the grammar than noise does."""
    words, others = (draw(st.sampled_from(list(READINGS))).split() for _ in range(2))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(
            st.lists(st.sampled_from(others) | st.text(max_size=3), max_size=3)
        )
    return " ".join(words)


@settings(max_examples=settings().max_examples // 2)
@given(garbled_rules() | st.text(max_size=30))
def test_any_text_is_a_whole_rule_or_a_clean_error(setting, text):
    try:
        rule, _ = understand(text, setting)
    except McrefError as error:
        assert error.message
    else:
        assert from_json(to_json(rule)) == rule
        assert "None" not in reading(rule)


def test_every_action_names_builders_and_gives_them_constants_that_they_take():
    for action in {production.action for production in grammar().productions}:
        for step in steps_in(action):
            assert step.constants.keys() <= {parameter.name for parameter, _ in step.parameters}, action
    assert all(callable(getattr(Phrase, name)) for name in grammar().constraints.values())


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("Bob, you can't cross the river", "You may not cross the river."),
        ("No changing lines, Bob!", "You may not change lines."),
        (
            "Bob has blatantly just moved through a blocked station",
            'You may not pass through a station with a "blocked" token.',
        ),
        ("Bob crossed the river!", "You may not cross the river."),
        ("Bob may not cross the river", "If the mover is Bob, you may not cross the river."),
        ("Bob, Ann, you are both barred from Bank", None),
    ],
)
def test_a_reproach_by_name_is_a_rule_for_everyone(london, sentence, said):
    assert read(sentence, Setting(london, london.goal, ("Ann", "Bob"))) == said


def test_it_shows_where_the_reading_stopped(setting):
    sentence = "You can't cross the river on Tuesdays in June"
    error = failure(sentence, setting)
    assert sentence[error.stopped_at :] in ("Tuesdays in June", "in June")


@pytest.mark.parametrize(
    ("sentence", "advice"),
    [
        ("No stopping at Mornington Croissant", "Did you mean Mornington Crescent"),
        ("No stopping at Edgware Road", "Say which"),
        ("no stopping at edgware road", "Say which"),
        ("No stopping at Green Lane", '"Green Lane" is not on the map'),
        ("No stopping at Victoria Park", '"Victoria Park" is not on the map'),
        ("No stopping at Aldwych", '"Aldwych" is not on the map'),
        ("no using the orange line", 'No line is known as "orange". This map has Bakerloo, Central'),
        ("You may not stop at", "It ends before"),
    ],
)
def test_it_names_the_cause(setting, sentence, advice):
    assert advice in failure(sentence, setting).message


@pytest.mark.parametrize("sentence", ["Keep off the blue line", "You may cross the river, but you may not walk"])
def test_two_meanings_are_put_back_and_either_can_then_be_said(setting, sentence):
    error = failure(sentence, setting)
    assert error.code == "ambiguous-rule"
    assert len(error.suggestions) == 2
    assert [read(choice, setting) for choice in error.suggestions] == list(error.suggestions)


@pytest.mark.parametrize(
    "sentence", ["no " + "Bank or " * limits.RULE_WORDS + "Oval", f"you must {'(' * 13}change lines{')' * 13}"]
)
def test_a_rule_past_a_limit_is_refused(setting, sentence):
    with pytest.raises(McrefError, match="at most") as raised:
        understand(sentence, setting)
    assert raised.value.code == "too-large"


def test_names_and_letters_may_be_in_any_script():
    setting = Setting(small_map("lines: {Синяя: [Арбат, Охотный Ряд], 海岸線: [三宮, 新長田]}"), "Арбат")
    assert read("no stopping at a station that starts with О", setting).endswith('starts with "о".')
    assert read("nothing with 長 in it", setting).endswith('contains "長".')
    assert read("no passing through 三宮", setting) == "You may not pass through 三宮."
    assert read("keep off the Синяя line", setting) == "You may not ride the Синяя line."


@pytest.mark.parametrize(
    ("sentence", "lack"),
    [
        ("no crossing the river", "needs a river"),
        ("stay south of the river", "needs a river"),
        ("you may not enter zone 1", "needs zones"),
        ("nobody wins on their first go", "names no goal"),
    ],
)
def test_a_rule_says_what_the_map_lacks(sentence, lack):
    with pytest.raises(McrefError, match=lack):
        understand(sentence, Setting(small_map("lines: {Red: [Ash, Beech]}"), None))
