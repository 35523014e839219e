"""A whole rule said back in English."""

from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME
from mcref.chancery.rules.logic import All, Either, If, Lacks, Not, all_hold, bracketed, either, negation
from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.table import Places
from mcref.prose import sentence


def reading(rule: Condition) -> str:
    """The rule in the referee's own words, which read back as the same rule."""
    if isinstance(rule, All):
        return " ".join(map(reading, rule.parts))
    return sentence(_ruling(rule))


def _ruling(rule: Condition) -> str:
    match rule:
        case If(condition=given, then=If() as inner) if _is_setting(given) and not inner.then.does():
            return f"{_proviso(given)}, {_ruling(inner)}"
        case If(condition=given, then=If() as inner):
            return _ruling(If(all_hold([given, inner.condition]), inner.then))
        case If(condition=given, then=then):
            if given.does() and not isinstance(given, Not) and not then.does():
                return f"you may not {_banned(given)} unless {then.clause()}"
            return f"{_proviso(given)}, {_ruling(then)}"
        case Not(condition=All(parts=(*given, Not(condition=wanted)))) if wanted.does():
            return _ruling(If(all_hold(given), wanted))
        case Either(parts=(fact, *rest)) if not fact.does() and all(part.does() for part in rest):
            return _ruling(If(negation(fact), either(rest)))
        case Not(condition=All(parts=parts)) if facts := [part for part in parts if _is_setting(part)]:
            deeds = [part for part in parts if part not in facts]
            if deeds:
                return _ruling(If(all_hold(facts), Not(all_hold(deeds))))
            return f"if {all_hold(facts).clause()}, you may not move"
        case Not(condition=deed):
            return (
                _limit(deed) or f"you may not {_banned(deed)}"
                if deed.does()
                else f"if {deed.clause()}, you may not move"
            )
    done = rule.does()
    return f"you must {done}" if done else f"you may not move unless {rule.clause()}"


def _is_setting(condition: Condition) -> bool:
    """Whether it is settled before the mover chooses anything."""
    return not condition.does() or (isinstance(condition, At) and condition.role == "start")


def _proviso(given: Condition) -> str:
    return f"unless {given.condition.clause()}" if isinstance(given, Not) else f"if {given.clause()}"


def _banned(deed: Condition) -> str:
    if isinstance(deed, At) and deed.role == "start":
        return f"move from {deed.test.noun()}"
    words = deed.does() or ""
    return f"both {words}" if isinstance(deed, All) else bracketed(deed, words) if isinstance(deed, Not | If) else words


def _limit(deed: Condition) -> str:
    """A ban on everywhere but some places, without the double negative."""
    match deed:
        case Count(what=Act(kind="pass" | "enter" | "change" as kind, where=Lacks() as where) as act):
            if deed.amount == SOME and act == Act(kind, where):
                return f"you may only {Count(Act(kind, where.test)).does()}"
        case Places(where=Lacks() as where) if not deed.tokens.facings:
            return f"you may only {deed.but(where=where.test).does()}"
    return ""
