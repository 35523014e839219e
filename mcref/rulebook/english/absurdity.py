"""Rules that nobody would trouble to say, which are signs of a wrong parse."""

from __future__ import annotations

from mcref.rulebook import tree
from mcref.rulebook.english.meanings.deeds import MOVE
from mcref.rulebook.tree.acts import Act, At
from mcref.rulebook.tree.amounts import Amount, Quantity
from mcref.rulebook.tree.base import Node
from mcref.rulebook.tree.canonical import canonical
from mcref.rulebook.tree.choices import Lines
from mcref.rulebook.tree.logic import All, AnyOf, If, Lacks, Not
from mcref.rulebook.tree.names import ASPECTS, Shares
from mcref.rulebook.tree.places import ANYWHERE, Relative, Role


def is_absurd(rule: Node) -> bool:
    nodes = list(rule.find(Node))
    return any(map(_is_unfinished, nodes)) or any(map(_is_pointless, nodes))


def _is_unfinished(node: Node) -> bool:
    match node:
        case Amount(compare="too many" | "differs" | "not within") | Quantity(measure="") | Lines(names=()):
            return True
        case Act(kind="midway") | Act(kind="depart" | "arrive", lines=None, ways=None, source=None):
            return True
        case Shares():
            return not {node.mine, node.theirs} <= ASPECTS.keys()
    return not type(node).__module__.startswith(tree.__name__)


def _is_pointless(node: Node) -> bool:
    match node:
        case If(condition=given, then=then):
            is_a_penalty = then == Not(MOVE) and given.does() is not None and not given.reads & {"previous", "start"}
            return is_a_penalty or canonical(given) in (canonical(then), canonical(then, False))
        case Act(kind="enter", where=Role() | AnyOf(tests=(Role(), Role()))):
            return "end" in node.reads
        case At(test=Relative(other=Role(role=role))):
            return role == node.role
        case At(test=Shares(other=Role(role=role)) as shares):
            return role == node.role and shares.mine == shares.theirs
        case All(parts=parts):
            return At("end", Role("end")) in parts
        case Not(condition=All(parts=parts)):
            return any(Not(part) in parts for part in parts)
    return node == Lacks(ANYWHERE)
