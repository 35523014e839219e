"""What `it`, `there`, `one` and `other` point to, given the whole rule."""

from __future__ import annotations

from collections.abc import Iterator

from mcref.rulebook.english.meanings.counting import count
from mcref.rulebook.english.meanings.stations import is_one_place, plain
from mcref.rulebook.english.values import JustLeft, OneAlready, Other, Senseless, SuchOne, There, Unitless
from mcref.rulebook.tree import logic
from mcref.rulebook.tree.acts import Act, At, Count
from mcref.rulebook.tree.base import Condition, Node, Test
from mcref.rulebook.tree.logic import AllOf, Lacks
from mcref.rulebook.tree.places import ANYWHERE, Beyond, Feature, Named, OnLine, Role, is_region
from mcref.rulebook.tree.situation import Bears, Exists, Places


def resolved(node: Node, rule: Condition) -> Node:
    """The node itself, if it points to nothing. Raises `Senseless` unless there is just one thing to point to."""
    match node:
        case At(role="it" | "there"):
            return _said_of_it(node, *_antecedent(rule))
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
            return Bears(sorts.pop())
        case Unitless() if len(counted := {each.what for each in rule.find(Count)}) == 1:
            what = counted.pop()
            return node if isinstance(what, Act) and what.kind == "enter" else count(what, node.amount)
    return node


def _said_of_it(said: At, role: str, place: Test) -> Condition:
    is_one_station = isinstance(place, Named) and not place.names[1:]
    if said.test.reads & {"tokens", "pawns"} and (is_one_station or (said.role == "there" and is_region(place))):
        return Exists(logic.all_of([place, said.test]))
    is_a_heading = isinstance(place, Beyond) and isinstance(place.other, Role)
    if not role or is_a_heading:
        raise Senseless
    return At(role, said.test)


def _antecedent(rule: Condition) -> tuple[str, Test]:
    """The one place that the rule speaks of, and whether as its `start`, its `end` or neither."""
    found = {(role, plain(test)) for role, test in _places(rule) if not any((*test.find(There), *test.find(SuchOne)))}
    if len(found) != 1:
        raise Senseless
    return found.pop()


def _places(rule: Condition) -> Iterator[tuple[str, Test]]:
    ends = [at for at in rule.find(At) if at.role in ("start", "end")]
    yield from ((at.role, at.test) for at in ends if at.test != ANYWHERE)
    yield from (("", act.where) for act in rule.find(Act) if act.where)
    if all(any(at.find(There)) for at in ends):
        yield from (("", fact.test.tests[0]) for fact in rule.find(Exists) if isinstance(fact.test, AllOf))
