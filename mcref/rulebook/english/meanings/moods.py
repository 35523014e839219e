"""Must, may not and only."""

from __future__ import annotations

from mcref.rulebook.english.meanings.adjuncts import attach, stepwise
from mcref.rulebook.english.meanings.deeds import MOVE, ride_ring
from mcref.rulebook.english.meanings.limiting import limited
from mcref.rulebook.english.meanings.registry import builder
from mcref.rulebook.english.meanings.topics import holds, holds_not
from mcref.rulebook.english.values import DoIt, Given, Mark, Modal, Permit, Senseless, ThisMove, one, the
from mcref.rulebook.tree.acts import Act, Count
from mcref.rulebook.tree.amounts import SOME, Amount
from mcref.rulebook.tree.base import Condition
from mcref.rulebook.tree.logic import If, Not


@builder
def modal(name: str) -> Modal:
    return Modal(name)


@builder
def rule(*values: object) -> Condition:
    mood, deed, subject = the(Modal, values).text, the(Condition, values), one(Given, values)
    if Mark("next move") in values and not isinstance(deed, DoIt):
        deed = ThisMove(deed)
    if mood == "nowhere":
        mood, deed = "never", attach(deed, stepwise())
    if mood in ("may", "only") and isinstance(deed, Not):
        raise Senseless
    made = Not(deed) if mood == "never" else require(deed) if mood == "must" else Permit(deed, mood == "only")
    return If(subject.condition, made) if subject else made


@builder
def forbid(*values: object) -> Condition:
    return rule(Modal("never"), *values)


@builder
def require(*values: object) -> Condition:
    deed, subject = the(Condition, values), one(Given, values)
    if deed == MOVE:
        raise Senseless
    # `Go clockwise round the ring` does not ask every move to use the ring.
    is_ring_way = (
        isinstance(deed, Count) and isinstance(deed.what, Act) and deed.what.ways and "ring" in deed.what.ways.reads
    )
    if is_ring_way and isinstance(deed, Count) and deed.amount == SOME and deed != ride_ring():
        deed = limited(deed)
    return If(subject.condition, deed) if subject else deed


@builder
def only(deed: Condition) -> Condition:
    return Permit(deed, True)


@builder
def only_they(*values: object) -> Condition:
    return If(the(Condition, values), the(Given, values).condition)


@builder
def state(*values: object) -> Condition:
    mood = values[0] if isinstance(values[0], str) else the(Modal, values).text
    said = [value for value in values if not isinstance(value, str | Modal)]
    if mood == "may" and said[0] != Mark("neither end"):
        comment = said[-1]
        if not isinstance(comment, Amount) or comment.compare not in ("at most", "between", "fewer than"):
            raise Senseless
    return holds_not(*said) if mood in ("never", "nowhere") else holds(*said)


@builder
def elliptic(*values: object) -> Condition:
    """`If you changed last time, this time you can't`."""
    return rule(*values, DoIt())


@builder
def next_move() -> Mark:
    return Mark("next move")
