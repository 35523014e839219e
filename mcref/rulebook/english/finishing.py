"""Settling what depends on the whole rule: whether a phrase is wanted or banned, and what `there` points to."""

from __future__ import annotations

from collections.abc import Iterator

from mcref.rulebook.english.meanings.counting import BARE, count
from mcref.rulebook.english.meanings.deeds import MOVE
from mcref.rulebook.english.meanings.limiting import limited
from mcref.rulebook.english.values import (
    Among,
    Area,
    AsDestination,
    Being,
    Complaint,
    DoIt,
    EachDeed,
    EachLine,
    EachOf,
    Implied,
    JustLeft,
    MerelyPassed,
    NeitherOf,
    OneAlready,
    Other,
    Perfect,
    Permit,
    Qualified,
    Senseless,
    SuchOne,
    There,
    ThisMove,
    Unitless,
    the,
)
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.acts import Act, At, Count
from mcref.rulebook.tree.amounts import SOME, Amount, Quantity
from mcref.rulebook.tree.base import Condition, Node, Test
from mcref.rulebook.tree.canonical import canonical
from mcref.rulebook.tree.choices import Lines
from mcref.rulebook.tree.logic import All, AllOf, AnyOf, Either, If, Lacks, Not
from mcref.rulebook.tree.names import ASPECTS, Shares
from mcref.rulebook.tree.places import ANYWHERE, Beyond, Feature, InZone, Named, OnBank, OnLine, Relative, Role
from mcref.rulebook.tree.situation import Bears, Exists, Places, Previously


def finished(rule: Condition, asides: frozenset[str], goal: str | None) -> Condition:
    """The rule with nothing provisional left in it. `asides` are the kinds of chatter that it came with."""
    made = the(Condition, (_Finisher(rule, asides, goal).finish(rule, True),))
    if any(map(_is_absurd, made.find(Node))):
        raise Senseless
    return made


def _is_absurd(node: Node) -> bool:
    """Whether it is something that nobody would trouble to say, and so a sign of a wrong parse."""
    match node:
        case If(condition=given, then=then):
            depends_on_the_move = not given.reads & {"previous", "start", "turn", "mover"} and given.does()
            return canonical(given) in (canonical(then), canonical(then, False)) or bool(
                then == Not(MOVE) and depends_on_the_move
            )
        case Act(kind="enter" | "pass", where=Role(role="start" | "end") | AnyOf(tests=(Role(), Role()))):
            return node.kind == "enter" and "end" in node.reads
        case At(test=Relative(other=Role(role=role))):
            return role == node.role
        case At(test=Shares(other=Role(role=role)) as shares):
            return role == node.role and shares.mine == shares.theirs
        case All(parts=parts):
            return At("end", Role("end")) in parts
    return node == Lacks(ANYWHERE)


class _Finisher:
    def __init__(self, rule: Condition, asides: frozenset[str], goal: str | None) -> None:
        self.goal = goal
        self.jointly = "jointly" in asides
        self.midway = "midway" in asides
        self.rule = rule

    def finish(self, value: object, wanted: bool) -> object:
        """`wanted` is false where meeting the phrase counts against a move."""
        if isinstance(value, tuple):
            return tuple(self.finish(item, wanted) for item in value)
        if not isinstance(value, Node):
            return value
        node = self._settled(value, wanted)
        if node is not value:
            return self.finish(node, wanted)
        against = [isinstance(node, Not | If) and field == "condition" for field in node.fields]
        parts = [self.finish(part, wanted != flips) for part, flips in zip(node.values, against, strict=True)]
        made = type(node)(*parts)
        if isinstance(made, All):
            return logic.all_hold(dict.fromkeys(made.parts))
        return logic.negation(made.condition) if isinstance(made, Not) else made

    def _settled(self, node: Node, wanted: bool) -> Node:
        match node:
            case Permit():
                if isinstance(node.deed, At) and isinstance(node.deed.test, Lacks) and node.deed.role == "end":
                    return node.deed  # `You can stop anywhere but zone 3`
                limits_number = isinstance(node.deed, Count) and node.deed.amount.compare in (
                    BARE,
                    "at most",
                    "fewer than",
                    "between",
                )
                if not (node.only or limits_number):
                    raise Senseless
                return limited(node.deed)
            case Count(what=Act(where=Test() as where)) if node.amount != SOME and any(where.find(Implied)):
                # `Two stations with the same initial` compares them with each other.
                raise Senseless
            case If(condition=At(role="end", test=Feature(name="any"))):
                return node.then
            case At(test=NeitherOf() as neither) if wanted:
                return Not(node.but(test=neither.test))
            case Count(what=Act(where=NeitherOf() as neither) as act) if wanted and node.amount == SOME:
                return Not(node.but(what=act.but(where=neither.test)))
            case NeitherOf():
                raise Senseless
            case OnLine(lines=EachLine() as lines) if lines.insisted:
                return logic.all_of(OnLine(Lines((name,))) for name in lines.names)
            case Places(where=AsDestination()):
                return node.but(where=Role("end"))
            case Perfect():
                # Before a win, `you must have crossed the river` sounds like a task for the whole game.
                is_about_winning = any(self.goal in named.names for named in self.rule.find(Named))
                if is_about_winning and not (self.jointly or self.midway):
                    raise Senseless
                return node.deed
            case AllOf() if Other() in node.tests:
                named = [name for name in self.rule.find(Named) if name not in node.find(Named)]
                return logic.all_of([*(test for test in node.tests if test != Other()), *map(Lacks, named[:1])])
            case Lacks(test=There()) if self._antecedent()[1] == Feature("inside"):
                return Feature("outside")
            case Being():
                return At(node.role, node.test)
            case Qualified():
                return All(node.parts)
            case Count(what=Act(where=EachOf() as each, kind="pass" | "enter" | "change") as act) if (
                wanted or each.insisted or self.jointly
            ):
                return All(tuple(node.but(what=act.but(where=test)) for test in each.tests))
            case Count(what=Act(lines=EachLine() as lines) as act) if wanted or lines.insisted or self.jointly:
                return All(tuple(node.but(what=act.but(lines=Lines((name,)))) for name in lines.names))
            case Count() if node.amount.compare == BARE:
                return node.but(amount=node.amount.but(compare=_bare_number_means(node, wanted)))
            case ThisMove():
                if not any(self.rule.find(If)):
                    raise Senseless
                return node.deed
            case Unitless():
                counted = {each.what for each in self.rule.find(Count)}
                if len(counted) != 1 or any(isinstance(what, Act) and what.kind == "enter" for what in counted):
                    raise Senseless
                return count(counted.pop(), node.amount)
            case Previously(condition=Not(condition=deed)):
                return Not(Previously(deed))
            case Beyond(other=There()) if not isinstance(self._antecedent()[1], Named):
                raise Senseless
            case EachDeed():
                return (All if wanted or self.jointly else Either)(node.parts)
            case Among() | Amount(compare="too many" | "differs" | "not within"):
                raise Senseless
            case At(role="start", test=Shares(other=Role(role="end")) as shares):
                return At("end", Shares(Role("start"), shares.theirs, shares.mine))
            case Complaint():
                return Not(node.deed)
            case DoIt() | Act(kind="depart" | "arrive", lines=None, ways=None, source=None):
                raise Senseless
            case SuchOne():
                return self._antecedent()[1]
            case At(role="it"):
                return self._about_it(node.test)
            case EachOf():
                return logic.any_of(test.test if isinstance(test, Area) else test for test in node.tests)
            case EachLine():
                return Lines(node.names)
            case Area():
                return node.test
            case There():
                # `There` is one place: a station or a zone, but not just any station of a kind.
                place = self._antecedent()[1]
                if not isinstance(place, Named | InZone | OnBank) and "ring" not in place.reads:
                    raise Senseless
                return place
            case JustLeft():
                return Role("start" if any(self.rule.find(Places)) else "previous")
            case Places(where=MerelyPassed()):
                return node.but(where=logic.all_of([Lacks(Role("start")), Lacks(Role("end"))]))
            case Places(where=Lacks(test=MerelyPassed())):
                return node.but(where=logic.any_of([Role("start"), Role("end")]))
            case MerelyPassed():
                raise Senseless
            case Not(condition=At(role="end", test=test)) if self.midway and not any(test.find(AsDestination)):
                # `No interchanges on the way`
                return Not(Count(Act("pass", test)))
            case Count(what=Act(kind="enter", where=Test() as where)) if any(where.find(AsDestination)):
                return At("end", where)
            case AllOf() if AsDestination() in node.tests:
                return logic.all_of(test for test in (*node.tests, ANYWHERE) if test != AsDestination())
            case AsDestination():
                return ANYWHERE
            case Act(kind="enter" | "midway") if self.midway:
                return node.but(kind="pass")
            case OneAlready() if len(sorts := {placing.tokens for placing in self.rule.find(Places)}) == 1:
                return Bears(sorts.pop())
            case Act(kind="midway") | OneAlready():
                raise Senseless
            case Implied():
                return Role(node.role)
            case Shares() if not {node.mine, node.theirs} <= ASPECTS.keys():
                raise Senseless
            case Quantity(measure="") | Lines(names=()):
                raise Senseless
        return node

    def _about_it(self, test: Test) -> Condition:
        role, station = self._antecedent()
        if isinstance(station, Named) and not station.names[1:] and test.reads & {"tokens", "pawns"}:
            return Exists(logic.all_of([station, test]))
        if not role:
            raise Senseless
        return At(role, test)

    def _antecedent(self) -> tuple[str, Test]:
        places = {
            (role, test) for role, test in self._places() if not any(test.find(There)) and not any(test.find(SuchOne))
        }
        found = {(role, test.test if isinstance(test, Area) else test) for role, test in places}
        if len(found) != 1:
            raise Senseless
        return found.pop()

    def _places(self) -> Iterator[tuple[str, Test]]:
        yield from ((at.role, at.test) for at in self.rule.find(At) if at.role != "it" and at.test != ANYWHERE)
        yield from (("", act.where) for act in self.rule.find(Act) if act.where)
        if not any(at.role != "it" for at in self.rule.find(At) if not any(at.find(There))):
            held = (fact.test.tests[0] for fact in self.rule.find(Exists) if isinstance(fact.test, AllOf))
            yield from (("", place) for place in held if not isinstance(place, There))


def _bare_number_means(counted: Count, wanted: bool) -> str:
    """Three stops are exactly three. A ban on two changes covers three, and so does a demand to pass two parks."""
    what = counted.what
    if counted.amount.value == 0 or (isinstance(what, Act) and what.kind == "ride"):
        return "exactly"
    passes_a_kind = isinstance(what, Act) and what.kind in ("pass", "enter") and what.where is not None
    return "exactly" if wanted and not passes_a_kind else SOME.compare
