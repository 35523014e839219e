"""Settling what depends on the whole rule: pronouns, whether a phrase is wanted or banned, and if it makes sense."""

from collections.abc import Iterator

from mcref.chancery.language.meanings.actions import MOVE
from mcref.chancery.language.meanings.counting import count
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.stations import is_one_place, plain
from mcref.chancery.language.values import (
    BARE,
    THERE,
    AllBut,
    Area,
    AsDestination,
    Being,
    BeyondAny,
    Complaint,
    Departs,
    EachDeed,
    EachLine,
    EachOf,
    EveryOne,
    Implied,
    JustLeft,
    Leaves,
    MerelyPassed,
    NeitherOf,
    OneAlready,
    Only,
    OnOccasion,
    OnTheWay,
    Other,
    Perfect,
    Permit,
    Qualified,
    Senseless,
    SomeStep,
    StopsSomewhere,
    SuchOne,
    There,
    ThisMove,
    Underway,
    Unitless,
    WordOrLetters,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Spread
from mcref.chancery.rules.amounts import SOME, Amount, Quantity
from mcref.chancery.rules.canonical import same_or_opposite
from mcref.chancery.rules.history import Round
from mcref.chancery.rules.logic import All, AllOf, AnyOf, Either, If, Lacks, Not
from mcref.chancery.rules.node import Condition, Node, RoleName, Test
from mcref.chancery.rules.order import Revisits, Sum
from mcref.chancery.rules.spelling import ASPECTS, Measured, Shares, Spelt
from mcref.chancery.rules.stations import ANYWHERE, Beyond, Feature, Lines, Named, OnLine, Relative, Role, is_region
from mcref.chancery.rules.storage import KINDS
from mcref.chancery.rules.table import Bears, Exists, Places, Previously, Tokens


def is_absurd(rule: Node) -> bool:
    nodes = list(rule.find(Node))
    return any(map(_is_unfinished, nodes)) or any(map(_is_pointless, nodes))


def _is_unfinished(node: Node) -> bool:
    match node:
        case Amount(compare="multiple"):
            return not isinstance(node.value, int) or node.value < 2
        case Amount(compare="too many" | "differs" | "not within") | Quantity(measure="") | Lines(names=()):
            return True
        case Act(kind="midway") | Act(kind="depart" | "arrive", lines=None, ways=None, source=None):
            return True
        case Shares():
            return not {node.mine, node.theirs} <= ASPECTS.keys()
    return type(node) not in KINDS.values()


def _is_pointless(node: Node) -> bool:
    match node:
        case If(condition=given, then=then):
            is_a_penalty = then == Not(MOVE) and given.does() is not None and not given.reads & {"previous", "start"}
            return is_a_penalty or same_or_opposite(given, then)
        case Act(where=Named(names=(_,)) as where, source=source) if where == source:
            return True
        case Act(kind="enter", where=Role() | AnyOf(tests=(Role(), Role()))):
            return "end" in node.reads
        case At(test=Relative(other=Role(role=role))):
            return role == node.role
        case At(test=Shares(other=Role(role=role)) as shares):
            return role == node.role and shares.mine == shares.theirs
        case At(test=AnyOf(tests=tests)):
            return Role(node.role) in tests
        case At(test=Role(role=role)):
            return role == node.role
        case At(test=Measured(amount=Amount(value=Quantity() as other)) as measured):
            return (other.measure, other.role) == (measured.measure, node.role)
        case At(role="start", test=Feature(name="any")) | Sum(quantities=()):
            return True
        case Not(condition=Count(what=Act(kind="enter", where=Lacks(test=Role(role="start"))))):
            return True
        case All(parts=parts):
            return _contradict(parts)
        case Not(condition=All(parts=parts)):
            return any(Not(part) in parts for part in parts)
    return node == Lacks(ANYWHERE)


def _contradict(parts: tuple[Condition, ...]) -> bool:
    """As `three zones in one go. Two, at most` would, if the complaint were taken for a demand."""
    counts = [part for part in parts if isinstance(part, Count) and isinstance(part.amount.value, int)]
    spans = [(count.what, count.amount.fixed_span()) for count in counts]
    return any(a == b and one.most is not None and one.most < other.least for a, one in spans for b, other in spans)


def resolved(node: Node, rule: Condition) -> Node:
    """The node itself, if it points to nothing. Raises `Senseless` unless there is just one thing to point to."""
    match node:
        case At(role="it" | "there"):
            return _said_of_it(node, *_antecedent(rule))
        case Places(where=There()):
            role, place = _antecedent(rule)
            return node.but(where=Role(role)) if role and not isinstance(place, Named) else node
        case At(role="end", test=Lacks(test=There())) if isinstance(_antecedent(rule)[1], Named):
            raise Senseless
        case Beyond(other=There()) if not isinstance(_antecedent(rule)[1], Named):
            raise Senseless
        case Lacks(test=There()) if _antecedent(rule)[1] in (Feature("inside"), Feature("outside")):
            return Feature("outside")
        case There() if is_one_place(place := _antecedent(rule)[1]):
            return place
        case SuchOne() if not is_one_place(kind := _antecedent(rule)[1]) and not isinstance(kind, OnLine):
            # After `on the Central line`, `another` would be a line.
            return kind
        case AllOf() if Other() in node.tests:
            named = [name for name in rule.find(Named) if name not in node.find(Named)]
            return logic.all_of([*(test for test in node.tests if test != Other()), *map(Lacks, named[:1])])
        case JustLeft():
            return Role("start" if any(rule.find(Places)) else "previous")
        case OneAlready() if len(sorts := {placing.tokens for placing in rule.find(Places)}) == 1:
            sort = sorts.pop()
            return Bears(Tokens(sort.kind) if sort.others else sort)
        case Unitless() if len(counted := {each.what for each in rule.find(Count)}) == 1:
            what = counted.pop()
            if node.amount.compare == "exactly" and any(each.amount.compare == "at most" for each in rule.find(Count)):
                raise Senseless  # `Three at most, otherwise eight`
            return node if isinstance(what, Act) and what.kind == "enter" else count(what, node.amount)
    return node


def _said_of_it(said: At, role: RoleName | None, place: Test) -> Condition:
    is_one_station = isinstance(place, Named) and not place.names[1:]
    if said.test.reads & {"tokens", "pawns"} and (is_one_station or (said.role == THERE and is_region(place))):
        return Exists(logic.all_of([place, said.test]))
    is_a_heading = isinstance(place, Beyond) and isinstance(place.other, Role)
    if not role or is_a_heading:
        raise Senseless
    return At(role, said.test)


def _antecedent(rule: Condition) -> tuple[RoleName | None, Test]:
    """The one place that the rule speaks of, and whether as its `start`, its `end` or neither."""
    found = {(role, plain(test)) for role, test in _places(rule) if not any((*test.find(There), *test.find(SuchOne)))}
    if len(found) != 1:
        raise Senseless
    return found.pop()


def _places(rule: Condition) -> Iterator[tuple[RoleName | None, Test]]:
    ends = [at for at in rule.find(At) if at.role in ("start", "end")]
    yield from ((at.role, at.test) for at in ends if at.test != ANYWHERE)
    yield from ((None, act.where) for act in rule.find(Act) if act.where)
    if all(any(at.find(There)) for at in ends):
        yield from ((None, fact.test.tests[0]) for fact in rule.find(Exists) if isinstance(fact.test, AllOf))


_LIMITS = (BARE, "at most", "fewer than", "between")


def finished(rule: Condition, asides: frozenset[str], goal: str | None) -> Condition:
    """The rule with nothing provisional left in it. `asides` mark the words that the tree does not show."""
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
        self.asides = asides

    def finish(self, value: object, wanted: bool) -> object:
        """`wanted` is false where meeting the phrase counts against a move."""
        if isinstance(value, tuple):
            return tuple(self.finish(item, wanted) for item in value)
        if not isinstance(value, Node):
            return value
        self._check(value, wanted)
        node = self._polarised(value, wanted) or self._placed(value) or _unwrapped(value) or resolved(value, self.rule)
        if node is not value:
            return self.finish(node, wanted)
        against = [isinstance(node, Not | If) and field == "condition" for field in node.__dataclass_fields__]
        parts = [self.finish(part, wanted != flips) for part, flips in zip(node.values, against, strict=True)]
        made = type(node)(*parts)
        if isinstance(made, All):
            return logic.all_hold(part for part in dict.fromkeys(made.parts) if not _is_explained(part, made))
        return logic.negation(made.condition) if isinstance(made, Not) else made

    def _check(self, node: Node, wanted: bool) -> None:
        """Rules out what a word that was set aside would change, or what needs more to be kept in mind than a move."""
        match node:
            case Count(what=Act(kind="ride" | "enter") as act) if node.amount == SOME and act != Act(act.kind):
                is_a_stretch = act.kind == "ride" or any(map(is_region, act.find(Test)))
                if is_a_stretch and ("wholly" if wanted else "barely") in self.asides:
                    raise Senseless  # `at all times` and `not just`
            case At(test=Beyond(other=Role(role="start"))) if wanted and "wholly" in self.asides:
                raise Senseless
            case If() if "earlier" in self.asides and any(node.condition.find(Count)):
                raise Senseless  # `Already` may be earlier in the move or in the game.
            case Tokens(kind="die") if "a die" in self.asides and Quantity("die") in self.rule.find(Quantity):
                raise Senseless  # What a die on the board shows is not the roll.
        match node:
            case Count(what=Act(where=Test() as where)) if node.amount != SOME and any(where.find(Implied)):
                raise Senseless  # `Two stations with the same initial` compares them with each other.
            case Count() if self.lasting and node.amount != SOME and node.what != Act("ride"):
                raise Senseless  # `once this game`
            case Perfect() if self._names_the_goal(self.rule) and not (self.jointly or self.midway):
                raise Senseless  # Before a win, `you must have crossed the river` sounds like the whole game's task.
            case If(condition=Perfect()) if "never" in self.asides and not (self.jointly or self.midway):
                raise Senseless  # So does `if you have ridden it, you can never ...`.
            case At(role="start") if self.jointly and "after" in self.asides:
                raise Senseless  # `after Bank in the same move`
            case Count(what=Spread(over="zones")) if node.amount.compare == BARE and "at a time" in self.asides:
                raise Senseless  # `One zone at a time` is a step from zone to zone, and not a stay in one.
            case Not(condition=Count(amount=Amount(compare="at least", value=int(least)))) if least > 1:
                if "no fewer" in self.asides:
                    raise Senseless  # `You may go no fewer than three stops` is a demand, whatever follows.
            case Not(condition=At() | Count(amount=Amount(compare="at least", value=1))) if node is self.rule:
                if "not always" in self.asides:
                    raise Senseless  # `You can't change every turn` allows it on some.
            case Revisits() if "lasting" in self.asides:
                raise Senseless
            case ThisMove() if not any(self.rule.find(If)):
                raise Senseless
            case OnTheWay() if not self.midway:
                raise Senseless

    def _polarised(self, node: Node, wanted: bool) -> Node | None:
        """Lists and bare numbers mean one thing in a demand and another in a ban."""
        needs_each = wanted or self.jointly
        match node:
            case Act(where=EveryOne()):
                raise Senseless
            case At(test=EveryOne()) if wanted:
                raise Senseless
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
            case BeyondAny():
                return node.test.but(every=wanted)
            case Departs() if wanted and node in (self.rule, *getattr(self.rule, "parts", ())):
                raise Senseless
            case Leaves():
                outside = logic.lacks(node.region)
                return At("end", outside) if wanted else Count(Act("enter", outside))
            case EachDeed():
                return (All if needs_each else Either)(node.parts)
            case Count() if node.amount.compare == BARE and self._is_a_ration(node):
                return node.but(amount=node.amount.but(compare="at most"))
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
            case If(condition=Count(what=Act(kind="enter", where=Test() as region, source=None) as act)) if (
                "into" in self.asides and is_region(region)
            ):
                return node.but(condition=node.condition.but(what=act.but(source=logic.lacks(region))))
            case Qualified(parts=(At(role="end") as end, *rest)) if node is self.rule and "win" in self.asides:
                return If(end, logic.all_hold(rest))  # `You must win from zone 1` asks nobody to win.
            case OnOccasion():
                return self._occasioned(node)
            case Not(condition=At(role="end", test=test)) if self.midway and node is self.rule:
                return Not(Count(Act("pass", test)))  # `No interchanges on the way`
            case Count(what=Act(kind="enter", where=Test() as where) as act) if any(where.find(AsDestination)):
                arrival = act.but(kind="arrive", where=None)
                return At("end", where) if arrival == Act("arrive") else All((At("end", where), Count(arrival)))
            case Act(kind="enter" | "midway") if self.midway and not self._names_the_goal(node):
                return node.but(kind="pass")
        return None

    def _occasioned(self, demand: OnOccasion) -> Condition:
        if isinstance(demand.deed, At) and demand.deed.role == "end" and self._names_the_goal(demand.deed):
            return If(demand.deed, demand.occasion)
        is_a_deadline = any(each.amount.compare == "fewer than" for each in demand.occasion.find(Round))
        if is_a_deadline or ("means" in self.asides and "start" not in demand.occasion.reads):
            raise Senseless  # `You must cross with a six` may say how it is done, and not when.
        return If(demand.occasion, demand.deed)

    def _is_a_ration(self, counted: Count) -> bool:
        """`One change per move` allows none, and so does `you may go three stops and change once`."""
        parts = self.rule.parts if isinstance(self.rule, All) else (self.rule,)
        if counted not in parts or "demand" in self.asides:
            return False
        is_a_deed = isinstance(counted.what, Act) and counted.what.kind != "ride"
        is_allowed = bool(self.asides & {"per", "at a time"}) or isinstance(parts[0], Permit)
        return "no more" in self.asides or (is_a_deed and is_allowed)

    def _names_the_goal(self, part: Node) -> bool:
        return any(self.goal in named.names for named in part.find(Named))


def _is_explained(part: Condition, whole: All) -> bool:
    """In `the parks are shut, you can't stop at one`, the second half says what the first means."""
    match part:
        case Not(condition=Count(what=Act(kind="enter", where=Test() as where))):
            return whole.parts == (Not(Count(Act("enter", where))), Not(At("end", where)))
    return False


def _unwrapped(node: Node) -> Node | None:
    """The plain form of something that was marked while it might still be qualified."""
    match node:
        case Permit() if node.only or (isinstance(node.deed, Count) and node.deed.amount.compare in _LIMITS):
            return limited(node.deed)
        case SomeStep() | OnTheWay() | Perfect() | ThisMove() | Underway():
            return node.deed
        case Complaint():
            return Not(node.deed)
        case Qualified():
            return All(node.parts)
        case Being() | Departs() | StopsSomewhere():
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
        case WordOrLetters():
            return Spelt(node.part, node.texts, node.whole_words or node.part == "any")
        case Area() | EveryOne():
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
