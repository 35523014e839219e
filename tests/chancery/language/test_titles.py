import pytest

from mcref.chancery.language.setting import NotUnderstood, Setting
from mcref.chancery.language.speech import read_law
from mcref.chancery.rules.readback import reading


@pytest.fixture
def law(london):
    return lambda text: read_law(text, Setting(london, london.goal), 1)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("no changing lines", ""),
        ("Webster shift: no changing lines", "Webster shift"),
        ("Webster shift - no changing lines", "Webster shift"),
        ("no changing lines (Webster shift)", "Webster shift"),
        ("Amendment #3: no changing lines", "Amendment #3"),
        ("Ruttsborough '58: no changing lines", "Ruttsborough '58"),
        ("Northern Lights: no changing lines", "Northern Lights"),
        ("Zoë: no changing lines", "Zoë"),
        ('"Zone 1": no changing lines', "Zone 1"),
        ("under Regency rules, no changing lines", "Regency rules"),
        ("Remember: no changing lines", ""),
        ("This week it's Stovold's third amendment: no changing lines", "Stovold's third amendment"),
        ("My grandmother always said: no changing lines", ""),
    ],
)
def test_a_rule_s_name_is_kept_as_typed(law, text, name):
    made = law(text)
    assert (made.name, reading(made.tree)) == (name, "You may not change lines.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Victoria line: three stops maximum", "You must travel at most 3 stops while riding the Victoria line."),
        ("Rolled a six: no changing lines", "If the die shows 6, you may not change lines."),
        ("In zone 1: no changing lines", "You may not change lines in zone 1."),
    ],
)
def test_a_first_half_that_belongs_to_the_rule_is_read(law, text, said):
    made = law(text)
    assert (made.name, reading(made.tree)) == ("", said)


@pytest.mark.parametrize(
    "first_half", ["Zone 1", "Northern line", "On Tuesdays", "Bank customers", "If it rains", "Blocked stations"]
)
def test_a_first_half_that_might_belong_to_the_rule_is_never_dropped(law, first_half):
    with pytest.raises(NotUnderstood, match="put it in double quotes"):
        law(f"{first_half}: no changing lines")
