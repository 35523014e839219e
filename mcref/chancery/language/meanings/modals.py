"""Must, may not and only."""

from mcref.chancery.language.meanings.actions import MOVE, at, both_ends, done_to, ride_ring, stay, win
from mcref.chancery.language.meanings.adjuncts import attach, stepwise
from mcref.chancery.language.meanings.only import limited
from mcref.chancery.language.meanings.registry import builder, map_builder
from mcref.chancery.language.meanings.subjects import holds, holds_not
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import (
    DoIt,
    Given,
    Mark,
    Modal,
    Permit,
    Senseless,
    ThisMove,
    Verb,
    Waived,
    one,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Measured
from mcref.chancery.rules.stations import Lines, ZonesApart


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
        comment = said[-1].amount if isinstance(said[-1], Measured | ZonesApart) else said[-1]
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


@builder
def two_rules(*values: object) -> Condition:
    *subject, mood, deed, next_mood, next_deed = values
    first = rule(mood, deed)
    if isinstance(first, Permit) and not first.only:
        raise Senseless
    made = logic.all_hold([first, rule(next_mood, next_deed)])
    return If(given.condition, made) if (given := one(Given, tuple(subject))) else made


@builder
def only_such(move: Condition) -> Condition:
    """`Northward moves only`."""
    if not isinstance(move, At | Count) or move == MOVE or (isinstance(move, Count) and move.amount == SOME):
        raise Senseless
    return move


@builder
def stuck() -> Condition:
    return Not(MOVE)


@map_builder
def declared(setting: Setting, *values: object) -> Condition:
    """`Every move ends in zone 1` is a rule. `Whoever reaches Oval wins` is a prize."""
    if setting.goal is not None and win(setting) in values:
        raise Senseless
    return require(*values)


@builder
def waiver(*values: object) -> Condition:
    return Waived(permitted(*values).deed)


@builder
def permitted(*values: object) -> Permit:
    if one(Given, values):
        raise Senseless
    return Permit(the(Condition, values), False)


@builder
def only_that(*values: object) -> Condition:
    return rule(Modal("only"), *values)


@builder
def only_ending(*values: object) -> Condition:
    return only_that(*values[:-1], at("end", the(Test, values)))


@builder
def only_verb(*values: object) -> Condition:
    return only_that(*values[:-2], done_to(the(Verb, values).text, the(Test, values)))


@builder
def only_riding(*values: object) -> Condition:
    if (mood := one(Modal, values)) and mood.text in ("never", "nowhere"):
        raise Senseless
    return require(*(value for value in values if isinstance(value, Given)), stay(the(Lines, values)))


@builder
def neither_end_at(*values: object) -> Condition:
    return forbid(*values[:-1], both_ends("or", the(Test, values)))


@builder
def do_it_so(adjunct: object) -> Condition:
    return DoIt((adjunct,))
