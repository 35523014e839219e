"""Settling what depends on the whole rule, such as whether a phrase is wanted or banned."""

from __future__ import annotations

from mcref.rulebook.english.absurdity import is_absurd
from mcref.rulebook.english.meanings.counting import BARE
from mcref.rulebook.english.meanings.limiting import limited
from mcref.rulebook.english.meanings.stations import plain
from mcref.rulebook.english.pronouns import resolved
from mcref.rulebook.english.values import (
    AllBut,
    Area,
    AsDestination,
    Being,
    Complaint,
    EachDeed,
    EachLine,
    EachOf,
    Implied,
    Leaves,
    MerelyPassed,
    NeitherOf,
    Only,
    OnTheWay,
    Perfect,
    Permit,
    Qualified,
    Senseless,
    SomeStep,
    StopsSomewhere,
    ThisMove,
    the,
)
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.acts import Act, At, Count
from mcref.rulebook.tree.amounts import SOME, Amount
from mcref.rulebook.tree.base import Condition, Node, Test
from mcref.rulebook.tree.choices import Lines
from mcref.rulebook.tree.logic import All, AllOf, Either, If, Lacks, Not
from mcref.rulebook.tree.names import Shares
from mcref.rulebook.tree.places import ANYWHERE, Feature, Named, OnLine, Role
from mcref.rulebook.tree.situation import Places, Previously

_LIMITS = (BARE, "at most", "fewer than", "between")


def finished(rule: Condition, asides: frozenset[str], goal: str | None) -> Condition:
    """The rule with nothing provisional left in it. `asides` are the kinds of chatter that it came with."""
    made = the(Condition, (_Finisher(rule, asides, goal).finish(rule, True),))
    if is_absurd(made):
        raise Senseless
    return made


class _Finisher:
    def __init__(self, rule: Condition, asides: frozenset[str], goal: str | None) -> None:
        self.rule = rule
        self.goal = goal
        self.jointly = "jointly" in asides
        self.midway = "midway" in asides
        self.lasting = "lasting" in asides and not self.jointly

    def finish(self, value: object, wanted: bool) -> object:
        """`wanted` is false where meeting the phrase counts against a move."""
        if isinstance(value, tuple):
            return tuple(self.finish(item, wanted) for item in value)
        if not isinstance(value, Node):
            return value
        self._check(value)
        node = self._polarised(value, wanted) or self._placed(value) or _unwrapped(value) or resolved(value, self.rule)
        if node is not value:
            return self.finish(node, wanted)
        against = [isinstance(node, Not | If) and field == "condition" for field in node.fields]
        parts = [self.finish(part, wanted != flips) for part, flips in zip(node.values, against, strict=True)]
        made = type(node)(*parts)
        if isinstance(made, All):
            return logic.all_hold(dict.fromkeys(made.parts))
        return logic.negation(made.condition) if isinstance(made, Not) else made

    def _check(self, node: Node) -> None:
        """Rules out what would need more than one move, or more than one station, to be kept in mind."""
        match node:
            case Count(what=Act(where=Test() as where)) if node.amount != SOME and any(where.find(Implied)):
                raise Senseless  # `Two stations with the same initial` compares them with each other.
            case Count() if self.lasting and node.amount != SOME and node.what != Act("ride"):
                raise Senseless  # `once this game`
            case Perfect() if self._names_the_goal(self.rule) and not (self.jointly or self.midway):
                raise Senseless  # Before a win, `you must have crossed the river` sounds like the whole game's task.
            case ThisMove() if not any(self.rule.find(If)):
                raise Senseless
            case OnTheWay() if not self.midway:
                raise Senseless

    def _polarised(self, node: Node, wanted: bool) -> Node | None:
        """Lists and bare numbers mean one thing in a demand and another in a ban."""
        needs_each = wanted or self.jointly
        match node:
            case At(test=NeitherOf() as neither) if wanted:
                return Not(node.but(test=neither.test))
            case Count(what=Act(where=NeitherOf() as neither) as act) if wanted and node.amount == SOME:
                return Not(node.but(what=act.but(where=neither.test)))
            case Count(what=Act(where=EachOf() as each, kind="pass" | "enter" | "change") as act) if (
                needs_each or each.insisted
            ):
                return All(tuple(node.but(what=act.but(where=test)) for test in each.tests))
            case Count(what=Act(lines=EachLine() as lines) as act) if needs_each or lines.insisted:
                return All(tuple(node.but(what=act.but(lines=Lines((name,)))) for name in lines.names))
            case OnLine(lines=EachLine() as lines) if lines.insisted:
                return logic.all_of(OnLine(Lines((name,))) for name in lines.names)
            case Leaves():
                outside = logic.lacks(node.region)
                return At("end", outside) if wanted else Count(Act("enter", outside))
            case EachDeed():
                return (All if needs_each else Either)(node.parts)
            case Count() if node.amount.compare == BARE:
                return node.but(amount=node.amount.but(compare=_bare_number_means(node, wanted)))
            case Only():
                return Amount("at most" if wanted else "exactly", node.value)
        return None

    def _placed(self, node: Node) -> Node | None:
        """Where along the route a loosely named station lies."""
        match node:
            case Places(where=AsDestination()):
                return node.but(where=Role("end"))
            case Act(kind="ride", where=Role(role="start" | "end" as role)):
                return node.but(kind="depart" if role == "start" else "arrive", where=None)
            case Places(where=MerelyPassed()):
                return node.but(where=logic.all_of([Lacks(Role("start")), Lacks(Role("end"))]))
            case Places(where=Lacks(test=MerelyPassed())):
                return node.but(where=logic.any_of([Role("start"), Role("end")]))
            case Not(condition=At(role="end", test=test)) if self.midway and node is self.rule:
                return Not(Count(Act("pass", test)))  # `No interchanges on the way`
            case Count(what=Act(kind="enter", where=Test() as where)) if any(where.find(AsDestination)):
                return At("end", where)
            case Act(kind="enter" | "midway") if self.midway and not self._names_the_goal(node):
                return node.but(kind="pass")
        return None

    def _names_the_goal(self, part: Node) -> bool:
        return any(self.goal in named.names for named in part.find(Named))


def _unwrapped(node: Node) -> Node | None:
    """The plain form of something that was marked while it might still be qualified."""
    match node:
        case Permit(deed=At(role="end", test=AllBut())):
            return node.deed
        case Permit() if node.only or (isinstance(node.deed, Count) and node.deed.amount.compare in _LIMITS):
            return limited(node.deed)
        case SomeStep() | OnTheWay() | Perfect() | ThisMove():
            return node.deed
        case Complaint():
            return Not(node.deed)
        case Qualified():
            return All(node.parts)
        case Being() | StopsSomewhere():
            return At(node.role, node.test)
        case If(condition=At(role="end", test=Feature(name="any"))):
            return node.then
        case Previously(condition=Not(condition=deed)):
            return Not(Previously(deed))
        case At(role="start", test=Shares(other=Role(role="end")) as shares):
            return At("end", Shares(Role("start"), shares.theirs, shares.mine))
        case Count(amount=Amount(compare="at most" | "exactly", value=0)):
            return Not(Count(node.what))
        case Act(where=Feature(name="any")):
            return node.but(where=None)
        case EachOf():
            return logic.any_of(map(plain, node.tests))
        case EachLine():
            return Lines(node.names)
        case Area():
            return node.test
        case AllBut():
            return Lacks(node.test)
        case AllOf() if AsDestination() in node.tests:
            return logic.all_of(test for test in (*node.tests, ANYWHERE) if test != AsDestination())
        case AsDestination():
            return ANYWHERE
        case Implied():
            return Role(node.role)
    return None


def _bare_number_means(counted: Count, wanted: bool) -> str:
    """Three stops are exactly three. A ban on two changes covers three, and so does a demand to pass two parks."""
    what = counted.what
    if counted.amount.value == 0 or (isinstance(what, Act) and what.kind == "ride"):
        return "exactly"
    passes_a_kind = isinstance(what, Act) and what.kind in ("pass", "enter") and what.where is not None
    return "exactly" if wanted and not passes_a_kind else SOME.compare
