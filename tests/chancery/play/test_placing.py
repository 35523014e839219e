import pytest

from mcref.chancery.play.parsing import parse_move_with_token, parse_token
from mcref.chancery.rules.board import Token, kind_key
from mcref.errors import InvalidCall


@pytest.mark.parametrize(
    ("call", "token"),
    [
        ("Bank to Oval", None),
        ("Oval, place a block", Token("block", "Oval")),
        ("Oval via Borough and put a Wooden Cube token on Borough", Token("wooden", "Borough")),
        ("Oval, drop a counter there", Token("plain", "Oval")),
        ("Oval, placing a die showing four at Oval", Token("die", "Oval", "4")),
        ("Oval; place arrow on Oval pointing northeast", Token("arrow", "Oval", "north-east")),
        ("Oval, place arrow facing south west on Borough", Token("arrow", "Borough", "south-west")),
        ("Oval, place arrow there, facing the north.", Token("arrow", "Oval", "north")),
        ("Oval, place arrow facing mile end", Token("arrow", "Oval", "Mile End")),
        ("Oval, place arrow facing Mile End on Borough", Token("arrow", "Borough", "Mile End")),
        ("Oval, place arrow on Borough, pointing towards Mile End", Token("arrow", "Borough", "Mile End")),
        ("Oval, place arrow facing Harrow on the Hill", Token("arrow", "Oval", "Harrow-on-the-Hill")),
        ("Oval, place arrow facing Harrow on the Hill at Borough", Token("arrow", "Borough", "Harrow-on-the-Hill")),
        ("Oval, place arrow facing up on Harrow on the Hill", Token("arrow", "Harrow-on-the-Hill", "up")),
        ("Oval, place card showing Queen of Hearts@Borough", Token("card", "Borough", "queen of hearts")),
    ],
)
def test_a_move_with_its_token(london, call, token):
    move, placed = parse_move_with_token(london, call)
    assert (move.destination, placed) == ("Oval", token)


@pytest.mark.parametrize(
    "text", ["block", "42@Bank", "a\x1b[2Jb@Bank", "x" * 50 + "@Bank", "a facing ?@Bank", "a@Bank facing \x1b[2J"]
)
def test_what_is_no_token(london, text):
    with pytest.raises(InvalidCall):
        parse_token(london, text)


@pytest.mark.parametrize(
    "forms", ["block blocks blocked", "revanche revanched", "closure closed", "flag flagged", "die dice", "pass passes"]
)
def test_forms_of_a_word_are_one_kind(forms):
    assert len(set(map(kind_key, forms.split()))) == 1
    assert kind_key(forms.split()[0]) != kind_key("bead")
