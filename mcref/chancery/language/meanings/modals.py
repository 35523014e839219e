"""Must, may not and only."""

from mcref.chancery.language.meanings.actions import MOVE, act, ride_ring, stay, win
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.occasions import on_its_occasion
from mcref.chancery.language.meanings.only import is_a_ceiling, limited
from mcref.chancery.language.meanings.subjects import holds, holds_not
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import (
    NEXT_MOVE,
    DoIt,
    Given,
    Mark,
    Modal,
    Permit,
    Qualified,
    Senseless,
    Subject,
    There,
    ThisMove,
    Waived,
    of,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.spelling import Measured
from mcref.chancery.rules.stations import Lines, ZonesApart
from mcref.chancery.rules.table import Previously


def rule(modal: Modal, subject: Subject, deed: Condition) -> Condition:
    mood = modal.text
    if subject == NEXT_MOVE and not isinstance(deed, DoIt):
        deed = ThisMove(deed)
    if mood == "nowhere":
        mood, deed = "never", attach(deed, Mark("stepwise"))
    if isinstance(deed, Previously):
        raise Senseless  # In `you can't end where you began last turn`, only the beginning is past.
    if mood in ("may", "only") and isinstance(deed, Not):
        raise Senseless
    if mood == "only" and deed == act("pass", There()):
        mood, deed = "never", At("end", There())  # A pronoun takes no stress, so `only` limits the verb.
    if mood in ("never", "must"):
        return of(subject, Not(deed) if mood == "never" else require(None, deed))
    return of(subject, Permit(deed, mood == "only" or is_a_ceiling(deed)))


def forbid(subject: Subject, deed: Condition) -> Condition:
    return rule(Modal("never"), subject, deed)


def require(subject: Subject, deed: Condition) -> Condition:
    if deed == MOVE or isinstance(deed, Previously):
        raise Senseless
    # `Go clockwise round the ring` does not ask every move to use the ring.
    is_ring_way = (
        isinstance(deed, Count) and isinstance(deed.what, Act) and deed.what.ways and "ring" in deed.what.ways.reads
    )
    if is_ring_way and isinstance(deed, Count) and deed.amount == SOME and deed != ride_ring():
        deed = limited(deed)
    return of(subject, on_its_occasion(deed))


def only_they(subject: Given, deed: Condition) -> Condition:
    return If(deed, subject.condition)


def state(mood: Modal, topic: object, comment: object) -> Condition:
    if mood.text == "may" and topic != Mark("neither end"):
        limit = comment.amount if isinstance(comment, Measured | ZonesApart) else comment
        if not isinstance(limit, Amount) or limit.compare not in ("at most", "between", "fewer than"):
            raise Senseless
    return (holds_not if mood.text in ("never", "nowhere") else holds)(topic, comment)


def two_rules(subject: Subject, mood: Modal, deed: Condition, next_mood: Modal, next_deed: Condition) -> Condition:
    first = rule(mood, None, deed)
    if isinstance(first, Permit) and not first.only:
        raise Senseless
    return of(subject, logic.all_hold([first, rule(next_mood, None, next_deed)]))


def only_such(move: Condition) -> Condition:
    """`Northward moves only`."""
    if not isinstance(move, At | Count) or move == MOVE or (isinstance(move, Count) and move.amount == SOME):
        raise Senseless
    return move


def declared(setting: Setting, subject: Subject, deed: Condition) -> Condition:
    """`Every move ends in zone 1` is a rule. `Whoever reaches Oval wins` is a prize."""
    if setting.goal is not None and win(setting) in (deed.parts if isinstance(deed, Qualified) else (deed,)):
        raise Senseless
    return require(subject, deed)


def waiver(subject: Given | None, deed: Condition) -> Condition:
    return Waived(permitted(subject, deed).deed)


def permitted(subject: Given | None, deed: Condition) -> Permit:
    if subject:
        raise Senseless
    return Permit(deed, is_a_ceiling(deed))


def only_that(subject: Subject, deed: Condition) -> Condition:
    return rule(Modal("only"), subject, deed)


def only_riding(subject: Subject, mood: Modal | None, lines: Lines) -> Condition:
    if mood and mood.text in ("never", "nowhere"):
        raise Senseless
    return require(subject, stay(lines))


def do_it_so(adjunct: object) -> Condition:
    return DoIt((adjunct,))
