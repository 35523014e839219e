"""Statements about a thing, such as the destination or the number of stops."""

from mcref.chancery.language.meanings.actions import act, at, both_ends, go_into
from mcref.chancery.language.meanings.adjuncts import attach
from mcref.chancery.language.meanings.counting import count, measured
from mcref.chancery.language.meanings.geography import zone_numbered
from mcref.chancery.language.meanings.only import filled, limited
from mcref.chancery.language.meanings.spelling import initial_order, spelt
from mcref.chancery.language.meanings.stations import plain
from mcref.chancery.language.values import (
    BARE,
    IT,
    Facing,
    Implied,
    Letter,
    Mark,
    Measure,
    Senseless,
    There,
    Where,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Counted
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.logic import Lacks, Not
from mcref.chancery.rules.node import Condition, Node, RoleName, Test
from mcref.chancery.rules.spelling import Alphabetical, Measured, Shares, Spelt
from mcref.chancery.rules.stations import Lines, OnLine, Role, Ways
from mcref.chancery.rules.table import Places, Tokens

DESTINATION = Role("end")


class Every(Node):
    """A topic such as `every change`: what is said of it must hold each time, if it happens at all."""

    deed: Condition


class Measuring(Node):
    measures: tuple[str, ...]  # any one will do
    role: RoleName


class ZoneOrder(Node):
    """`Higher than your start's`, which can be said only of a zone."""

    test: Test


class LetterIs(Node):
    what: Letter | Test
    denied: bool = False


def measure_topic(unit: str | Measure, station: Test = DESTINATION) -> Measuring:
    if not isinstance(station, Role):
        raise Senseless
    return Measuring((unit if isinstance(unit, str) else unit.text,), station.role)


def either_topic(first: Measuring, second: Measuring) -> Measuring:
    return first.but(measures=first.measures + second.measures)


def letter_order(order: str, letter: Letter) -> LetterIs:
    if letter.part != "first":
        raise Senseless
    return LetterIs(initial_order(order, letter.of))


def narrowed(topic: object, comment: object) -> Condition | None:
    """For a topic that happens any number of times, the deed with the comment as its adjunct."""
    deed = topic.deed if isinstance(topic, Every) else Places(topic) if isinstance(topic, Tokens) else None
    if deed is None:
        return None
    if isinstance(comment, Node) and any(comment.find(Implied)):
        raise Senseless  # `Every change must be in a different zone` compares them with each other.
    is_station = (
        isinstance(deed, Count) and isinstance(deed.what, Act) and deed.what.kind in ("pass", "enter", "midway")
    )
    if isinstance(comment, Test) and is_station:
        return filled(deed, "where", plain(comment))
    if isinstance(comment, Where | Lines | Ways | Facing) and not is_station:
        return attach(deed, comment)
    raise Senseless


def holds(topic: object, comment: object) -> Condition:
    if deed := narrowed(topic, comment):
        return limited(deed)
    match topic, comment:
        case Role(role="start" | "end" as role), Test() as test:
            return at(role, test)
        case Measuring(measures=("zone",), role="start" | "end" as role), ZoneOrder(test=order):
            return At(role, order)
        case There(), Test() as test:
            return At(IT, plain(test))
        case Measuring(measures=(unit,), role="start" | "end" as role), Measured(measure="letters") as size if (
            "word" in unit
        ):
            return At(role, size.but(measure=unit))
        case Measuring(measures=(unit,), role="start" | "end" as role), Spelt(part="any", whole_words=True) as word if (
            "word" in unit
        ):
            return At(role, word.but(part="first" if "first" in unit else "last"))
        case Mark(text="some part"), Test() as test:
            return go_into(test) if isinstance(test, OnLine) else act("enter", test)
        case Mark(text=ends), Test() as test:
            held = both_ends("and" if ends == "both ends" else "or", test)
            return Not(held) if ends == "neither end" else held
        case Letter() as letter, Letter() | LetterIs():
            return _letter_holds(letter, comment if isinstance(comment, LetterIs) else LetterIs(comment))
        case Counted() as what, Amount() as amount:
            return count(what, amount.but(compare=amount.compare.replace(BARE, "exactly")))
        case Measuring(measures=("zone",), role="start" | "end" as role), Amount() as amount:
            return At(role, zone_numbered(amount))
        case Measuring(role="start" | "end") as measuring, Amount() as amount:
            return At(measuring.role, logic.any_of(measured(Measure(unit), amount) for unit in measuring.measures))
    raise Senseless


def _letter_holds(letter: Letter, comment: LetterIs) -> Condition:
    test: Test
    if isinstance(comment.what, Alphabetical) and letter.part == "first":
        subject, test = letter.of, comment.what
    elif isinstance(comment.what, Test):
        subject, test = letter.of, spelt(letter.part, comment.what)
    else:
        # Said of the destination where possible, since that is the station being chosen.
        mine, theirs = (comment.what, letter) if comment.what.of == Role("end") else (letter, comment.what)
        subject, test = mine.of, Shares(theirs.of, mine.part, theirs.part)
    if not isinstance(subject, Role) or subject.role == "previous":
        raise Senseless
    return At(subject.role, Lacks(test) if comment.denied else test)


def holds_not(topic: object, comment: object) -> Condition:
    if isinstance(topic, Mark) and isinstance(comment, Test) and "start" not in comment.reads:
        return Not(both_ends("or", comment))
    return logic.negation(narrowed(topic, comment) or holds(topic, comment))
