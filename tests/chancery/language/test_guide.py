import re

import pytest

from mcref.chancery.language.guide import QUESTIONS
from mcref.chancery.language.setting import NotUnderstood, Setting
from mcref.chancery.language.speech import read_law
from mcref.errors import McrefError
from tests.support import small_map

TYPED = {"station": "bank", "line": "Central", "zone": "2", "token": "block", "letters": "park", "number": "3"}


def slots(words):
    return re.findall(r"\{(.+?)\}", words)


def answers_through(slot, wanted):
    """Answers for a slot that take the `wanted` option, or None if they cannot. All else takes its first option."""
    if slot in TYPED:
        return None if wanted else [TYPED[slot]]
    for label, words in QUESTIONS[slot][1].items():
        plain = [answers_through(inner, None) for inner in slots(words)]
        if wanted in (None, (slot, label)):
            return [label, *(answer for part in plain for answer in part)]
        for place, inner in enumerate(slots(words)):
            if inner != "rule" and (found := answers_through(inner, wanted)):
                return [label, *(answer for part in [*plain[:place], found, *plain[place + 1 :]] for answer in part)]
    return None


@pytest.mark.parametrize("slot", sorted(QUESTIONS.keys() - TYPED.keys()))
def test_every_answer_leads_to_a_rule_of_its_own(london, slot):
    paths = [answers_through("rule", (slot, label)) for label in QUESTIONS[slot][1]]
    paths = [[*path[:-1], "Oval"] if path.count("bank") > 1 else path for path in paths]
    laws = [read_law(f"hmm => ? {'; '.join(path)}", Setting(london, london.goal), 1) for path in paths]
    assert len({law.tree for law in laws}) == len(paths)


def test_each_question_carries_the_answers_so_far(london):
    setting = Setting(london, london.goal)
    with pytest.raises(NotUnderstood, match="What number") as raised:
        read_law("too far! => ? 3; at most", setting, 1)
    law = read_law(f"too far! => {raised.value.stem}five", setting, 1)
    assert (law.reading, law.wording) == ("You must travel at most 5 stops.", "too far!")
    with pytest.raises(McrefError, match="sideways"):
        read_law("too far! => ? sideways", setting, 1)


def test_an_answer_can_be_taken_back(london):
    setting = Setting(london, london.goal)
    with pytest.raises(NotUnderstood, match="How many") as raised:
        read_law("too far! => ? 3; at least; undo", setting, 1)
    assert read_law(f"too far! => {raised.value.stem}at most; 5", setting, 1).reading.endswith("at most 5 stops.")
    with pytest.raises(NotUnderstood, match="About what"):
        read_law("too far! => ? 3; undo; undo", setting, 1)


def test_it_asks_nothing_that_the_map_cannot_bear():
    with pytest.raises(NotUnderstood) as raised:
        read_law("hmm => ? 1; 1", Setting(small_map("lines: {Red: [Ash, Beech]}"), "Ash"), 1)
    assert "one by name" in raised.value.suggestions and "in a zone" not in raised.value.suggestions
