"""Tokens and pawns."""

from mcref.chancery.language.values import (
    BARE,
    DIFFERS,
    Facing,
    Kind,
    Label,
    Senseless,
)
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import Ways
from mcref.chancery.rules.table import Bears, Places, Tokens


def facing(*values: Ways | Label | int, others: bool = False) -> Facing:
    names = (v.names[0] if isinstance(v, Ways) else v.text if isinstance(v, Label) else str(v) for v in values)
    return Facing(tuple(dict.fromkeys(names)), others)


def tokens(turned: Facing | None, *kinds: Kind) -> Tokens:
    return Tokens(" ".join(kind.text for kind in kinds) or None, *(turned.values if turned else ()))


def bears(what: Tokens | None, turned: Facing | None, how_many: Amount = SOME, *kinds: Kind) -> Test:
    if how_many.compare == DIFFERS or not isinstance(how_many.value, int):
        raise Senseless
    return Bears(what or tokens(turned, *kinds), how_many.but(compare=how_many.compare.replace(BARE, "at least")))


def must_face(what: Tokens, turned: Facing) -> Condition:
    """A token keeps its facing, so a rule about that is one about placing it."""
    if what.facings:
        raise Senseless
    return Not(Places(Tokens(what.kind, turned.values[0], others=True)))
