"""Tokens and pawns."""

from mcref.chancery.language.meanings.registry import builder
from mcref.chancery.language.values import (
    BARE,
    DIFFERS,
    Facing,
    Kind,
    Label,
    MerelyPassed,
    OneAlready,
    Senseless,
    one,
)
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Lacks
from mcref.chancery.rules.node import Test
from mcref.chancery.rules.stations import Ways
from mcref.chancery.rules.table import Bears, Occupied, Tokens


@builder
def merely_passed() -> Test:
    """Of a token's station: neither end of the route."""
    return MerelyPassed()


@builder
def where_one_is() -> Test:
    return OneAlready()


@builder
def face(name: str) -> Label:
    return Label(name)


@builder
def facing(*values: Ways | Label | int) -> Facing:
    names = (v.names[0] if isinstance(v, Ways) else v.text if isinstance(v, Label) else str(v) for v in values)
    return Facing(tuple(dict.fromkeys(names)))


@builder
def facing_other(*values: Ways | Label | int) -> Facing:
    return facing(*values).but(others=True)


@builder
def tokens(*values: object) -> Tokens:
    turned = one(Facing, values) or Facing(())
    kind = " ".join(value.text for value in values if isinstance(value, Kind))
    return Tokens(kind or None, turned.facings, turned.others)


@builder
def bears(*values: object) -> Test:
    how_many = one(Amount, values) or SOME
    if how_many.compare == DIFFERS or not isinstance(how_many.value, int):
        raise Senseless
    return Bears(
        one(Tokens, values) or tokens(*values), how_many.but(compare=how_many.compare.replace(BARE, "at least"))
    )


@builder
def bears_no(kind: Kind) -> Test:
    return Lacks(bears(kind))


@builder
def occupied() -> Test:
    return Occupied()


@builder
def vacant() -> Test:
    return Lacks(Occupied())
