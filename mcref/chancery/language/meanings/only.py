"""What `only` makes of a deed."""

from mcref.chancery.language.meanings.actions import MOVE
from mcref.chancery.language.meanings.lines import others
from mcref.chancery.language.values import BARE, AllBut, Qualified, Senseless
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Crossing, SameLine, Spread
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.distance import Apart
from mcref.chancery.rules.logic import Either, If, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import ANYWHERE, Lines, Role, Ways, ZonesApart
from mcref.chancery.rules.table import AsBefore, First, Places, Rolls, Tokens


def filled(deed: Condition, field: str, value: object) -> Condition:
    return deed.but(what=deed.what.but(**{field: value})) if isinstance(deed, Count) else deed.but(**{field: value})


def limited(deed: Condition) -> Condition:
    """What `only` makes of a deed: a limit on its number, or else a ban on doing it otherwise."""
    match deed:
        case Qualified(parts=(*given, last)):
            return If(logic.all_hold(given), last if is_circumstance(last) else limited(last))
        case Count(amount=Amount(compare="bare" | "exactly" | "at most" as comparison)) if deed.amount != SOME:
            return deed.but(amount=deed.amount.but(compare=comparison.replace(BARE, "at most")))
        case Count(what=Act() as what) if deed.amount == SOME:
            fields = [field for field in ("source", "ways", "lines", "where") if getattr(what, field)]
            if what.kind in ("change", "board") and what.where:
                fields = ["where"]
            elif what.kind == "ride" and what.lines and len(fields) == 2:
                fields.remove("lines")
            elif len(fields) > 1 and what.kind not in ("pass", "enter", "midway") and "ring" not in what.reads:
                raise Senseless
            if what.kind in ("arrive", "depart") and fields:
                return deed
            if fields:
                return Not(filled(deed, fields[0], opposite(getattr(what, fields[0]))))
        case Count(what=Crossing(where=Test() as where)) if deed.amount == SOME:
            return Not(filled(deed, "where", logic.lacks(where)))
        case Either() if all(isinstance(part, Count) and part.what == Act("ride") for part in deed.parts):
            return deed
        case Count(what=Act() | Spread() | Crossing()) if deed.amount != SOME:
            return deed
        case Places(tokens=Tokens(facings=facings)) if facings and deed.where == ANYWHERE:
            return Not(deed.but(tokens=deed.tokens.but(others=not deed.tokens.others)))
        case Places() if deed.where != ANYWHERE:
            return Not(deed.but(where=logic.lacks(deed.where)))
        case At() | SameLine() | AsBefore() if deed != MOVE:
            return deed
        case Either() if all(isinstance(part, At) for part in deed.parts):
            return deed
    if isinstance(deed, Rolls | First):
        return deed
    raise Senseless


def is_a_ceiling(deed: Condition) -> bool:
    """Leave to do this is a limit, even without `only`: `you may go up to five stops`."""
    match deed:
        case Count(amount=amount):
            return amount.compare in ("at most", "between") or amount == Amount(BARE, 0)
        case At(role="end", test=ZonesApart(other=Role(role="start")) | Apart(other=Role(role="start")) as test):
            return test.amount.compare == "at most"
    return isinstance(deed, At) and deed.role == "end" and isinstance(deed.test, AllBut)


def is_circumstance(condition: Condition) -> bool:
    """Beside a deed, `only via Bank` and `only without changing` require the thing itself."""
    if isinstance(condition, Count) and isinstance(condition.what, Act) and condition.amount == SOME:
        return condition.what.kind in ("pass", "river", "change")
    return isinstance(condition, Not | Places)


def opposite(value: object) -> object:
    if isinstance(value, Lines | Ways):
        return others(value)
    if isinstance(value, Test):
        return logic.lacks(value)
    raise Senseless
