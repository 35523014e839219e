from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from mcref.errors import AmbiguousStation, InvalidCall, MapLacks, UnknownStation
from mcref.zonal.quiz.cases import Cases
from mcref.zonal.quiz.questions import labelled, use_an_action
from mcref.zonal.quiz.selection import set_quiz
from mcref.zonal.quiz.topics import TOPICS, find_topic
from tests.zonal import oracle
from tests.zonal.small_maps import one_line, zoned_map, zoned_maps

KINDS = {"opening", "move", "which-rule", "which-is-legal", "use-an-action", "win", "safe-reply"}
USUAL_TOPICS = set(TOPICS) - {"no-repeats"}


def rules(map=None, **setup):
    return mcref.Referee("zonal", map, **setup).variant


@pytest.fixture(scope="module")
def many(london_2005):
    return set_quiz(rules(), 280, seed=1).questions


def first(questions, kind):
    return next(question for question in questions if question.kind == kind)


def assert_marked_as_the_referee_would(question, is_legal, goal):
    origin, right = question.origin, question.mark(question.answer)
    assert right.correct and right.explanation
    if question.kind in ("opening", "move", "win"):
        legal = is_legal(origin, question.destination)
        assert (question.mark("yes").correct, question.mark("no").correct) == (legal, not legal)
    elif question.kind == "which-is-legal":
        legal = [label for label, station in question.choices.items() if is_legal(origin, station)]
        assert legal == [label for label in question.choices if question.mark(label).correct] == [question.answer]
    elif question.kind == "which-rule":
        assert not is_legal(origin, question.destination)
        assert question.choices[question.answer].lower() in right.explanation
        assert [label for label in question.choices if question.mark(label).correct] == [question.answer]
    else:
        assert all(is_legal(origin, station) for station in question.right_stations)
        assert question.kind != "safe-reply" or not any(is_legal(name, goal) for name in question.right_stations)


def test_london_is_marked_as_the_referee_would(many):
    for question in many:
        assert_marked_as_the_referee_would(question, mcref.Referee("zonal").is_legal, "Mornington Crescent")


@given(zoned_maps(), st.booleans(), st.integers(0, 9))
def test_any_map_gives_a_true_quiz_or_says_what_it_lacks(network, free_jump, seed):
    legal = {name: oracle.legal_moves(network, name, free_jump) for name in network.stations}
    legal[None] = oracle.legal_openings(network, network.goal)
    try:
        quiz = set_quiz(rules(network, houses=["free-opening-jump"] * free_jump), 20, seed)
    except MapLacks as error:
        quiz = [], [error.message]
    questions, notes = quiz
    for question in questions:
        assert_marked_as_the_referee_would(question, lambda a, b: b in legal[a], network.goal)
    assert {topic for topic in USUAL_TOPICS if topic in " ".join(notes)} == USUAL_TOPICS - {q.topic for q in questions}


def test_every_kind_and_topic_comes_up_and_no_question_twice(many):
    assert {question.kind for question in many} == KINDS
    assert Counter(question.topic for question in many) == dict.fromkeys(USUAL_TOPICS, 40)
    assert len({(question.text, *question.choices.values()) for question in many}) == len(many)


@pytest.mark.parametrize("seed", range(4))
def test_ten_questions_cover_every_rule(seed):
    questions = set_quiz(rules(), 10, seed).questions
    assert {question.topic for question in questions} == USUAL_TOPICS
    assert len({question.kind for question in questions}) >= 4


def test_yes_and_no_are_level_and_no_letter_is_favoured(many):
    answers = Counter(question.answer for question in many)
    assert abs(answers["yes"] - answers["no"]) <= 3 < answers["yes"]
    assert max(answers[label] for label in "abc") < 2 * min(answers[label] for label in "abc")


def test_an_illegal_call_is_a_near_miss(many):
    referee = mcref.Referee("zonal")
    for question in many:
        if question.answer == "no" and question.origin:
            assert len(referee.check(question.origin, question.destination).explanation.details["actions"]) == 2
        elif question.answer == "no":
            assert len(referee.generator.opening_faults(question.destination)) == 1


def test_every_right_station_counts_and_no_other(many, london_2005):
    for kind in ("use-an-action", "safe-reply"):
        question = first(many, kind)
        marked_right = [station for station in sorted(london_2005.stations) if question.mark(station).correct]
        assert marked_right == question.right_stations and len(marked_right) > 1


def test_an_action_counts_though_the_plainest_route_does_without_it():
    network = zoned_map({"Red": ["ABCDEF"], "Blue": ["GH"]}, dict.fromkeys("ABCDEFGH", 3), main_line="ABG")
    cases = Cases(rules(network), Random(0))
    question = next(q for q in iter(lambda: use_an_action(cases, "rule-2"), None) if q.origin == "A")
    assert mcref.check("zonal", "A", "B", map=network).route[1].by == "Red"
    assert question.mark("B").correct and question.mark("B").route[1].by == "jump"


def test_words_that_are_no_answer_are_not_marked(many):
    for kind, typed, error in [
        ("move", "maybe", InvalidCall),
        ("which-rule", "rule 5", InvalidCall),
        ("which-is-legal", "z", InvalidCall),
        ("which-is-legal", "Mornington Crescent", InvalidCall),
        ("safe-reply", "Oxfrod Circus", UnknownStation),
        ("safe-reply", "Edgware Road", AmbiguousStation),
        ("safe-reply", "Bank via Holborn", InvalidCall),
    ]:
        with pytest.raises(error):
            first(many, kind).mark(typed)


def test_answers_as_people_type_them(many):
    move, rule, choice = (first(many, kind) for kind in ("move", "which-rule", "which-is-legal"))
    assert [move.mark(typed).given for typed in ("Y", " Yes! ", "legal", "N", "Illegal.")] == ["yes"] * 3 + ["no"] * 2
    assert [rule.mark(typed).given for typed in ("A", "(b)", "c)", "2", "Rule 3", "rule-6")] == list("abcabc")
    assert choice.mark(choice.choices["b"].upper()).given == "b"


def test_a_label_is_never_also_a_choice():
    assert labelled(["Bank", "Oval"]) == {"a": "Bank", "b": "Oval"}
    assert labelled(["B", "A"]) == {"1": "B", "2": "A"}
    assert labelled(["B", "1"]) == {"p": "B", "q": "1"}


def test_a_seed_repeats_the_quiz():
    texts = [[question.text for question in set_quiz(rules(), 10, seed).questions] for seed in (5, 5, 6)]
    assert texts[0] == texts[1] != texts[2]


def test_a_weak_topic_gets_more_questions():
    weakness = dict.fromkeys(TOPICS, 0.2) | {"rule-5": 0.8}
    (topic, most), (_, next_most) = Counter(q.topic for q in set_quiz(rules(), 10, 1, (), weakness)[0]).most_common(2)
    assert topic == "rule-5" and most >= 3 * next_most


def test_house_rules_change_the_questions():
    repeats = set_quiz(rules(houses=["no-repeats"]), 12, 1, ["no-repeats"]).questions
    for question in repeats:
        called = question.text.removeprefix("The calls so far: ")
        assert (f"{question.destination};" in called) == (question.answer != "yes")
    free_jumps = set_quiz(rules(houses=["free-opening-jump"]), 12, 1, ["rule-5"]).questions
    assert any(not mcref.check("zonal", q.origin, q.destination) for q in free_jumps if q.answer == "yes")


def test_an_imported_kind_of_map_leaves_out_what_it_cannot_ask():
    zones = {"西神中央": 4, "名谷": 3, "板宿": 2, "新長田": 1, "三宮": 2, "和田岬": 2, "御崎公園": 3}
    lines = {"西神線": [["西神中央", "名谷", "板宿", "新長田", "三宮"]], "海岸線": [["新長田", "和田岬", "御崎公園"]]}
    questions, notes = set_quiz(rules(zoned_map(lines, zones)), 10, 1)
    assert len(questions) == 10 and {question.topic for question in questions} == {"opening", "rule-3", "rule-4"}
    assert "which-rule" not in {question.kind for question in questions}
    assert notes == [
        "No questions on rule-2, rule-5 or rule-6: the map marks no station as `main_line`.",
        "No questions on rule-7: the map names no goal (choose one with --goal).",
    ]


def test_a_tiny_map_runs_out():
    questions, notes = set_quiz(rules(one_line(1, 1, 1, goal="B")), 10, 1)
    assert (len(questions), notes[-1]) == (2, "The map gives only two of the ten questions wanted.")
    with pytest.raises(MapLacks, match="one line and one zone"):
        set_quiz(rules(one_line(1, 1, 1)), 10)


@pytest.mark.parametrize("typed", ["rule-3", "Rule 3", "3", "rule3"])
def test_a_topic_as_typed(typed):
    assert find_topic(typed) == "rule-3"


def test_rule_2_is_never_the_answer_where_a_player_would_simply_ride(many, london_2005):
    asked = [question for question in many if (question.kind, question.topic) == ("which-rule", "rule-2")]
    lines = [[set(london_2005.stations[name].lines) for name in question.stations] for question in asked]
    assert asked and not any(start & end for start, end in lines)
