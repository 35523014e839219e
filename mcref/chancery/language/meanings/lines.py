"""Lines, and ways to be heading."""

from typing import TypeVar, cast

from mcref.chancery.language.values import EachLine, Senseless
from mcref.chancery.rules.stations import AXES, OPPOSITES, RING_WAYS, Lines, Ways

Choice = TypeVar("Choice", bound=Lines | Ways)


def ring_ways() -> Ways:
    return Ways(tuple(RING_WAYS))


def from_to_way(origin: Ways, heading: Ways) -> Ways:
    if from_the(origin) != heading:
        raise Senseless
    return heading


def any_lines(*groups: Lines) -> Lines:
    if any(group.others for group in groups) or len(set(groups)) < len(groups):
        raise Senseless
    kind = EachLine if any(isinstance(group, EachLine) for group in groups) else Lines
    return kind(tuple(dict.fromkeys(name for group in groups for name in group.names)))


def each_line(*groups: Lines, insisted: bool = False) -> Lines:
    return EachLine(any_lines(*groups).names, insisted=insisted)


def others(choice: Choice) -> Choice:
    if isinstance(choice, Ways) and set(choice.names) < set(RING_WAYS) and not choice.others:
        # The other way round the ring: a step off it goes neither way.
        return cast(Choice, Ways(tuple(set(RING_WAYS) - set(choice.names))))
    opposite = Lines(choice.names, not choice.others, choice.group) if isinstance(choice, Lines) else None
    return cast(Choice, opposite or choice.but(others=not choice.others))


def way(name: str) -> Ways:
    return Ways((name,))


def ways(*choices: Ways) -> Ways:
    names = tuple(dict.fromkeys(name for choice in choices for name in choice.names))
    # Every move goes a little north or south, so `north or south` must mean mainly so.
    return Ways(next(((axis,) for axis, ends in AXES.items() if set(names) == set(ends)), names))


def from_the(origin: Ways) -> Ways:
    if set(origin.names) & set(RING_WAYS):
        raise Senseless
    turned = (name if name in AXES else "-".join(OPPOSITES[p] for p in name.split("-")) for name in origin.names)
    return Ways(tuple(turned))
