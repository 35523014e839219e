import shlex
from pathlib import Path

import pytest

from mcref.chancery.language.phrasebook import DEEDS, PLACES, WHOLE_RULES, complete_rule
from mcref.chancery.language.reader import understand
from mcref.chancery.language.setting import Setting
from tests.support import ROOT, small_map

EXAMPLES = [
    row.split(" | ") for row in Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines()[1:]
]


def test_each_rule_in_the_manual_is_read_outright(london):
    page = (ROOT / "docs/phrasebook.md").read_text(encoding="utf-8")
    table = page.partition("| About | Say |\n| --- | --- |\n")[2].partition("\n\n")[0]
    rules = [rule for row in table.splitlines() for rule in row.split(" | ")[1].strip(" |.").split(". ")]
    assert len({understand(rule, Setting(london, london.goal))[0] for rule in rules}) == len(rules) > 25


@pytest.mark.parametrize(("rule", "allowed", "forbidden"), EXAMPLES, ids=[row[0] for row in EXAMPLES])
def test_the_example_holds(cli, rule, allowed, forbidden):
    def status(move, *more):
        return cli("check", "chancery", *shlex.split(move), *more).status

    assert status(allowed, "--rule", rule) == 0
    assert status(forbidden, "--rule", rule) == 1
    assert status(forbidden) == 0


def test_every_form_that_the_referee_offers_is_understood(london):
    forms = [*(f"you may not {deed}" for deed in DEEDS), *(f"no passing through {place}" for place in PLACES)]
    rules = [understand(form, Setting(london, london.goal))[0] for form in (*forms, *WHOLE_RULES)]
    assert len(set(rules)) > len(DEEDS)


def offered(network, text, kinds=()):
    completion = complete_rule(network, text, 0, kinds)
    return [text[: completion.start] + choice for choice in completion.words]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("you m", "you may not"),
        ("you may not cross the r", "you may not cross the river"),
        ("no chang", "no changing lines"),
        ("you must ride the Bak", "you must ride the Bakerloo line"),
        ("you may not end at a ter", "you may not end at a terminus"),
        ("no winning unless you ro", "no winning unless you roll a six"),
    ],
)
def test_tab_offers_the_next_words(london, typed, wanted):
    assert wanted in offered(london, typed)


def test_tab_offers_the_tokens_on_the_board(london):
    assert "no passing through a station with a cube token" in offered(london, "no passing through a", ["cube"])


def test_tab_offers_nothing_that_the_map_lacks():
    offers = offered(small_map("lines: {Red: [Ash, Beech]}"), "you may not ")
    assert "you may not change lines" in offers
    assert not [offer for offer in offers if any(word in offer for word in ("zone", "river", "ring", "Central"))]
