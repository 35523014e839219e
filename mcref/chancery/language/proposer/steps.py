"""A rule tree as the model's output: a sequence of steps, each of which fills the first hole that is left.

A step is a pair. For a hole that takes a node, its value is that node's JSON with holes of its own, such as `?Test`.
For a slot, such as `?station`, it is the name or the number. A hole that ends in `+` takes a list.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields
from functools import cache
from string import ascii_lowercase
from typing import Any

from mcref.chancery.language.lexicon import map_words, phrase_key
from mcref.chancery.language.setting import Setting
from mcref.chancery.rules.acts import Counted
from mcref.chancery.rules.amounts import Quantity
from mcref.chancery.rules.node import Condition, Node, Test
from mcref.chancery.rules.stations import Lines
from mcref.chancery.rules.storage import from_json, to_json

Step = tuple[str, str]  # the hole, without its `?` or `+`, and what fills it

RULE = "Rule"  # the first hole. It takes a `Condition`, or `NO_RULE`.
NO_RULE: Step = RULE, "null"
END, UP_TO = "<end>", "<up to>"  # in a list
GOAL, LAST_ZONE = "<goal>", "<last zone>"
SLOTS = {
    ("Named", "names"): "station", ("Nearer", "target"): "station", ("Lines", "names"): "line",
    ("Crossing", "line"): "line", ("InZone", "zones"): "zone", ("Spelt", "texts"): "text", ("Tokens", "kind"): "kind",
    ("Amount", "value"): "number", ("Amount", "other"): "number", ("Within", "stops"): "number",
    ("Legs", "stops"): "number", ("Rolls", "faces"): "number", ("Measured", "measure"): "text",
    ("Covers", "length"): "number", ("LongSteps", "length"): "number", ("Themed", "topic"): "topic",
    ("Quantity", "plus"): "number", ("SoFar", "plus"): "number",
}  # fmt: skip
_LIST_FIELDS = ("names", "zones", "texts", "faces")


def steps_of(rule: Condition | None, setting: Setting) -> list[Step]:
    if rule is None:
        return [NO_RULE]
    (_, first), *rest = _steps(rule, setting)
    return [(RULE, first), *rest]


def _steps(node: Node, setting: Setting) -> Iterator[Step]:
    tag, later = to_json(node)["is"], list[Step]()

    def hole(part: Any) -> Any:
        if isinstance(part, tuple):
            return list(map(hole, part))
        if not isinstance(part, Node):
            return part
        later.extend(_steps(part, setting))
        return f"?{_hole_for(part)}"

    shape: dict[str, Any] = {"is": tag}
    for field in fields(node):
        value, slot = getattr(node, field.name), SLOTS.get((tag, field.name))
        if field.name == "group" or (field.default is not MISSING and value == field.default):
            continue
        if slot is None or isinstance(value, Node) or (field.name == "measure" and len(value) > 1):
            shape[field.name] = hole(value)
            continue
        value = (node.group,) if isinstance(node, Lines) and node.group else value
        items = _shortened([str(item) for item in (value if isinstance(value, tuple) else [value])], slot, setting)
        shape[field.name] = f"?{slot}{'+' * bool(items[1:])}"
        later += [(slot, item) for item in (*items, *[END] * bool(items[1:]))]
    yield _hole_for(node), json.dumps(shape)
    yield from later


def _hole_for(node: Node) -> str:
    return next((kind for kind in (Condition, Test, Counted, Quantity) if isinstance(node, kind)), type(node)).__name__


def _in_order(slot: str, setting: Setting) -> Sequence[str]:
    return {"zone": setting.network.zones, "text": tuple(ascii_lowercase), "number": tuple("123456")}.get(slot, ())


def _shortened(items: list[str], slot: str, setting: Setting) -> list[str]:
    order = list(_in_order(slot, setting))
    if len(items) > 2 and items[0] in order and order[order.index(items[0]) :][: len(items)] == items:
        return [items[0], UP_TO, LAST_ZONE if slot == "zone" and items[-1] == order[-1] else items[-1]]
    return items


@cache
def holes_in(shape: str) -> tuple[str, ...]:
    """The holes that a step's node opens, in order."""
    values = (json.loads(shape) or {}).values()
    flat = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return tuple(item[1:] for item in flat if str(item).startswith("?"))


def holes_after(holes: tuple[str, ...], step: Step) -> tuple[str, ...]:
    if holes[0][0].isupper():
        return (*holes_in(step[1]), *holes[1:])
    return holes if holes[0].endswith("+") and step[1] != END else holes[1:]


def rule_from(steps: Sequence[Step], setting: Setting) -> Condition | None:
    """Raises `ValueError` for steps that make no rule on this map."""
    values = (value for _, value in steps)

    def filled(part: Any, field: str = "") -> Any:
        if isinstance(part, list):
            return list(map(filled, part))
        if not str(part).startswith("?"):
            return part
        if part[1].isupper():
            shape = json.loads(next(values)) or {}
            node = {name: filled(value, name) for name, value in shape.items()}
            return node | _lines_called(node["names"], setting) if node.get("is") == "Lines" else node or None
        slot = part.strip("?+")
        items = _written_out(list(iter(values.__next__, END)) if "+" in part else [next(values)], slot, setting)
        if field == "line" and items[0] not in setting.network.lines:
            raise ValueError("only one line can be crossed")
        typed = list(map(int, items)) if slot == "number" else items
        return typed if field in _LIST_FIELDS else typed[0]

    rule: Condition | None = from_json(filled(f"?{RULE}"))
    return rule


def _written_out(items: list[str], slot: str, setting: Setting) -> list[str]:
    order = _in_order(slot, setting)
    items = [order[-1] if item == LAST_ZONE and order else item for item in items]
    if UP_TO in items:
        first, _, last = items
        items = list(order[order.index(first) : order.index(last) + 1])
    if not items or (slot == "zone" and not set(items) <= set(order)):
        raise ValueError("an empty list, or a zone that the map lacks")
    return items


def _lines_called(names: list[str], setting: Setting) -> dict[str, Any]:
    network = setting.network
    found = [
        Lines((name,)) if name in network.lines else map_words(network).lines[phrase_key(name)][0] for name in names
    ]
    return {"names": [name for lines in found for name in lines.names], "group": "" if found[1:] else found[0].group}
