"""A form in which two ways of putting one rule come out equal, so that only real ambiguity is put back."""

from collections.abc import Hashable, Iterable

from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME, Amount, Span
from mcref.chancery.rules.board import DIE_FACES, kind_key
from mcref.chancery.rules.distance import Apart, Covers
from mcref.chancery.rules.history import Chips, Ever, Round, Turns
from mcref.chancery.rules.logic import All, AllOf, AnyOf, Either, If, Lacks, Not
from mcref.chancery.rules.node import Node
from mcref.chancery.rules.order import Sum
from mcref.chancery.rules.spelling import Measured, Spelt
from mcref.chancery.rules.stations import ANYWHERE, InZone, Lines, Named, OnLine, Role, Ways
from mcref.chancery.rules.table import Exists, OnBoard, Rolls, Tokens

_OPPOSITES = {"at most": "more than", "fewer than": "at least"}
_TRUE, _FALSE = ("all", frozenset[Hashable]()), ("any", frozenset[Hashable]())


def canonical(node: object, holds: bool = True, role: str = "") -> Hashable:
    """Negations pushed down to the leaves, lists split up, and order forgotten."""
    match node:
        case Not(condition=inner) | Lacks(test=inner):
            return canonical(inner, not holds, role)
        case If():
            return canonical(node.as_either(), holds)
        case At():
            return canonical(node.test, holds, node.role)
        case All(parts=parts) | AllOf(tests=parts):
            return _joined(holds, (canonical(part, holds, role) for part in parts))
        case Node() if len(choices := _alternatives(node)) != 1 or choices[0] != node:
            return _joined(not holds, (canonical(choice, holds, role) for choice in choices))
        case Count(amount=Amount(value=int(value))) | Measured(amount=Amount(value=int(value))):
            return _spanned(canonical(node.values[0]), node.amount.span_at(value), holds, role)
        case (
            Count(amount=Amount(compare="fewer than" | "at most"))
            | Measured(amount=Amount(compare="fewer than" | "at most"))
        ):
            opposite = node.amount.but(compare=_OPPOSITES[node.amount.compare])
            return canonical(node.but(amount=opposite), not holds, role)
        case Chips() | Ever() | OnBoard() | Round() | Sum() | Turns() if isinstance(node.amount.value, int):
            what = type(node).__name__, *(canonical(value) for value in node.values if value is not node.amount)
            return _spanned(what, node.amount.fixed_span(), holds, role)
        case Covers(compare="at most" | "fewer than"):
            return canonical(node.but(compare=_OPPOSITES[node.compare]), not holds, role)
        case Apart(other=Role(), amount=Amount(compare="at most" | "fewer than")):
            return canonical(node.but(amount=node.amount.but(compare=_OPPOSITES[node.amount.compare])), not holds, role)
        case Exists(amount=Amount(value=int(value))):
            return _spanned(canonical(node.test), node.amount.span_at(value), holds, "exists")
        case Rolls():
            return "rolls", frozenset(face for face in DIE_FACES if (face in node.faces) == holds)
        case Lines() | Ways():
            return frozenset(node.names), node.others
        case Tokens():
            return node.kind and kind_key(node.kind), frozenset(node.facings), node.others
        case Act(where=where) if where == ANYWHERE:
            return canonical(node.but(where=None))
        case Node() if node == ANYWHERE:
            return _TRUE if holds else _FALSE
        case Node():
            return type(node).__name__, holds, role, tuple(map(canonical, node.values))
    assert isinstance(node, Hashable)
    return node


def same_or_opposite(one: Node, other: Node) -> bool:
    return canonical(one) in (canonical(other), canonical(other, False))


def _alternatives(node: Node) -> list[Node]:
    match node:
        case Either(parts=parts) | AnyOf(tests=parts):
            return list(parts)
        case Named():
            return [Named((name,)) for name in node.names]
        case InZone():
            return [InZone((zone,)) for zone in node.zones]
        case Spelt():
            return [node.but(texts=(text,)) for text in node.texts]
        case OnLine(lines=Lines(others=False)):
            return [OnLine(Lines((name,))) for name in node.lines.names]
        case Count(what=Act() as act) if node.amount == SOME:
            if act.lines and not act.lines.others and act.lines.names[1:]:
                return [Count(act.but(lines=Lines((name,)))) for name in act.lines.names]
            if act.where and act.kind in ("pass", "enter", "change"):
                return [Count(act.but(where=where)) for where in _alternatives(act.where)]
    return [node]


def _spanned(what: Hashable, span: Span, holds: bool, role: str) -> Hashable:
    parts: list[Hashable] = [(what, role, "at least", span.least, holds)] if span.least > 0 else []
    parts += [] if span.most is None else [(what, role, "at least", span.most + 1, not holds)]
    parts += [] if span.parity is None else [(what, role, "odd", (span.parity == 1) == holds)]
    parts += [] if span.pattern is None else [(what, role, span.pattern, holds)]
    return _joined(holds, parts)


def _joined(needs_all: bool, parts: Iterable[Hashable]) -> Hashable:
    word = "all" if needs_all else "any"
    flat: set[Hashable] = set()
    for part in parts:
        flat |= part[1] if isinstance(part, tuple) and len(part) == 2 and part[0] == word else {part}
    if (_FALSE if needs_all else _TRUE) in flat:
        return _FALSE if needs_all else _TRUE
    return flat.pop() if len(flat) == 1 else (word, frozenset(flat))
