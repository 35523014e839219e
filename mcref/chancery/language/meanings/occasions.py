"""Nobody chooses the round, the roll or the start, so beside a deed they say when the rule binds."""

from collections.abc import Callable, Sequence

from mcref.chancery.language.meanings.actions import all_hold, either
from mcref.chancery.language.values import OnOccasion, OnSuchMoves, Qualified
from mcref.chancery.rules.acts import At
from mcref.chancery.rules.history import Round
from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.table import First, Rolls


def on_its_occasion(demanded: Condition) -> Condition:
    deed, occasion = _apart(demanded)
    return OnOccasion(all_hold(*occasion), deed) if occasion else demanded


def any_deed(*deeds: Condition) -> Condition:
    """In `stop at Bank or go north from a terminus`, the start goes with its own verb."""
    has_a_start = any(map(_is_a_start, _apart(deeds[-1])[1]))
    return either(*deeds) if has_a_start else _sharing_an_occasion(either, deeds)


def all_deeds(*deeds: Condition) -> Condition:
    return _sharing_an_occasion(all_hold, deeds)


def _sharing_an_occasion(join: Callable[..., Condition], deeds: Sequence[Condition]) -> Condition:
    """`Change lines or cross the river in round two` speaks of round two alone."""
    last, occasion = _apart(deeds[-1])
    if not occasion or any(_apart(deed)[1] or _is_unchosen(deed) for deed in deeds[:-1]):
        return join(*deeds)
    kind = OnSuchMoves if isinstance(deeds[-1], OnSuchMoves) else Qualified
    return kind((join(*deeds[:-1], last), *occasion))


def _apart(deed: Condition) -> tuple[Condition, list[Condition]]:
    """The deed itself, and its occasion."""
    if not isinstance(deed, Qualified) or _is_unchosen(deed.parts[0]):
        return deed, []
    such_moves = deed.parts[-1:] if isinstance(deed, OnSuchMoves) else ()
    occasion = [part for part in deed.parts[1:] if _is_unchosen(part) or part in such_moves]
    return all_hold(deed.parts[0], *(part for part in deed.parts[1:] if part not in occasion)), occasion


def _is_unchosen(part: Condition) -> bool:
    return isinstance(part, Round | First | Rolls) or _is_a_start(part)


def _is_a_start(part: Condition) -> bool:
    return isinstance(part, At) and part.role == "start"
