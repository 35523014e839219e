"""A rule tree as JSON, the form in which records keep it. docs/records.md describes it."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from mcref.chancery.rules import acts, amounts, distance, history, logic, order, spelling, stations, table, topics
from mcref.chancery.rules.node import Condition, Node
from mcref.network import Network

TREE_VERSION = 1

# Only these can be stored. A released tag keeps its fields and its meaning, whatever its class comes to be called.
KINDS: dict[str, type[Node]] = {
    "Act": acts.Act, "At": acts.At, "Count": acts.Count, "Crossing": acts.Crossing, "Legs": acts.Legs,
    "Returns": acts.Returns, "RidesLineOf": acts.RidesLineOf, "SameLine": acts.SameLine, "Spread": acts.Spread,
    "Amount": amounts.Amount, "Quantity": amounts.Quantity,
    "All": logic.All, "AllOf": logic.AllOf, "AnyOf": logic.AnyOf, "Either": logic.Either, "If": logic.If,
    "Lacks": logic.Lacks, "Not": logic.Not,
    "Alphabetical": spelling.Alphabetical, "Measured": spelling.Measured, "Shares": spelling.Shares,
    "Spelt": spelling.Spelt, "Trait": spelling.Trait,
    "Beyond": stations.Beyond, "BeyondSome": stations.BeyondSome, "EndOf": stations.EndOf, "Feature": stations.Feature,
    "InZone": stations.InZone, "Lines": stations.Lines, "Named": stations.Named, "Nearer": stations.Nearer,
    "NextTo": stations.NextTo, "OnBank": stations.OnBank, "OnLine": stations.OnLine, "Role": stations.Role,
    "Ways": stations.Ways, "Within": stations.Within, "ZoneBeyond": stations.ZoneBeyond,
    "ZoneNumbered": stations.ZoneNumbered, "ZonesApart": stations.ZonesApart,
    "AsBefore": table.AsBefore, "Bears": table.Bears, "Exists": table.Exists, "First": table.First,
    "Mover": table.Mover, "Occupied": table.Occupied, "OnBoard": table.OnBoard, "Places": table.Places,
    "OnPreviousRoute": table.OnPreviousRoute, "Previously": table.Previously, "Rolls": table.Rolls,
    "Pointed": table.Pointed, "Tokens": table.Tokens,
    "AsRival": history.AsRival, "Been": history.Been, "Chips": history.Chips, "Ever": history.Ever,
    "Home": history.Home, "LastTurn": history.LastTurn, "RidesUsed": history.RidesUsed, "RivalDid": history.RivalDid,
    "Retake": history.Retake, "Round": history.Round, "SoFar": history.SoFar, "ThisRound": history.ThisRound,
    "Turns": history.Turns,
    "InTurn": order.InTurn, "Revisits": order.Revisits, "Sum": order.Sum, "Total": order.Total,
    "Apart": distance.Apart, "Covers": distance.Covers, "LongSteps": distance.LongSteps, "Themed": topics.Themed,
}  # fmt: skip
_TAGS = {kind: tag for tag, kind in KINDS.items()}
_types_of: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def to_json(value: Any) -> Any:
    if isinstance(value, Node):
        return {"is": _TAGS[type(value)], **{each.name: to_json(getattr(value, each.name)) for each in fields(value)}}
    return [to_json(item) for item in value] if isinstance(value, tuple) else value


def from_json(value: Any) -> Any:
    """Raises `ValueError` for a field of the wrong type. An absent one takes its default."""
    if isinstance(value, dict):
        kind = KINDS[value["is"]]
        given = {field.name: from_json(value[field.name]) for field in fields(kind) if field.name in value}
        for name, each in given.items():
            if not _fits(each, _types_of(kind)[name]):
                raise ValueError(f"a rule's `{name}` cannot be {value[name]!r}")
        return kind(**given)
    return tuple(map(from_json, value)) if isinstance(value, list) else value


def _fits(value: object, wanted: Any) -> bool:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(item, parts[0]) for item in value)
    if origin is Literal:
        return value in parts
    return any(_fits(value, part) for part in parts) if origin else isinstance(value, wanted)


def on_todays_map(tree: Condition, network: Network) -> Condition:
    """The stored tree with the current name of each station. Raises `ValueError` for one that the map lacks."""

    def station(name: str) -> str:
        if (current := network.current_name(name)) not in network.stations:
            raise ValueError(f"a rule names {name!r}, which is not on the map")
        return current

    def renamed(node: Node) -> Node:
        match node:
            case stations.Named():
                return node.but(names=tuple(map(station, node.names)))
            case stations.Nearer():
                return node.but(target=station(node.target))
            case table.Tokens():
                return node.but(facings=tuple(map(network.current_name, node.facings)))
        return node

    return tree.transformed(renamed)
