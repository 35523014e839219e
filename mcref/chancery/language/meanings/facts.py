"""What may follow `if`: facts about the move and the board."""

from mcref.chancery.language.meanings.actions import act_on, previously
from mcref.chancery.language.meanings.adjuncts import heading_of
from mcref.chancery.language.meanings.stations import plain
from mcref.chancery.language.meanings.subjects import Every, holds
from mcref.chancery.language.meanings.tokens import bears
from mcref.chancery.language.values import (
    BARE,
    DIFFERS,
    IT,
    THERE,
    Being,
    EachOf,
    Kind,
    Perfect,
    Player,
    Senseless,
    There,
    Thereabouts,
    ThisMove,
    Underway,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import Lines, Role, Ways
from mcref.chancery.rules.table import Bears, Exists, Mover, Occupied, OnBoard, Previously, Rolls, Tokens


def on_board(how_many: Amount, tokens: Tokens) -> Condition:
    return OnBoard(tokens, the(Bears, (bears(tokens, None, how_many),)).amount)


def is_so(topic: object, comment: object) -> Condition:
    if isinstance(topic, Tokens | Every):
        raise Senseless
    return holds(topic, comment)


def _on_the_board(test: Test) -> Test:
    if test.reads.isdisjoint({"tokens", "pawns", "past"}):
        raise Senseless
    return plain(test)


def exists(amount: Amount = SOME, *tests: Test) -> Condition:
    *subjects, said = tests
    if not isinstance(amount.value, int) or amount.compare == DIFFERS:
        raise Senseless
    if subjects and isinstance(subjects[0], EachOf):
        return logic.all_hold(exists(SOME, each, said) for each in subjects[0].tests)
    if subjects and isinstance(subjects[0], There | Role):
        pronoun = THERE if isinstance(subjects[0], Thereabouts) else IT
        role = subjects[0].role if isinstance(subjects[0], Role) else pronoun
        if role != "previous":
            return At(role, said)
    test = logic.all_of([*map(plain, subjects), _on_the_board(said)])
    return Exists(test, amount.but(compare=amount.compare.replace(BARE, "at least")))


def all_are(subject: Test, said: Test) -> Condition:
    return Not(exists(SOME, subject, logic.lacks(said)))


def everyone_is(place: Test) -> Condition:
    """The mover too."""
    return logic.all_hold([At("start", plain(place)), Not(exists(SOME, logic.lacks(plain(place)), Occupied()))])


def exists_at(thing: Test, place: Test) -> Condition:
    if (
        isinstance(thing, Bears)
        and thing.amount != SOME
        and not isinstance(place, There | Role)
        and place.values == ("any",)
    ):
        # Tokens are counted a station at a time, so a count over the whole board would be misread.
        raise Senseless
    return exists(SOME, place, thing)


def none_at(place: Test, tokens: Tokens | None) -> Condition:
    return Not(exists(SOME, place, Bears(tokens) if tokens else Occupied()))


def exists_marked(what: Tokens | Kind, place: Test) -> Condition:
    return exists(SOME, place, Bears(what if isinstance(what, Tokens) else Tokens(what.text)))


def arrived(how: Lines | Ways) -> list[Condition]:
    """Which arrival is meant, this move's or the last, is for the speaker to say."""
    return [act_on("arrive", how), previously(act_on("arrive", how))]


def mover(player: Player) -> Condition:
    return Mover(player.text)


def being(start: At) -> Condition:
    return Being(start.role, start.test)


def underway(deed: Condition) -> Condition:
    lines = next(deed.find(Lines), None)
    how = lines if lines and deed == act_on("ride", lines) else heading_of(deed)
    return Underway(deed, how) if how else deed


def no_visit(deed: Condition) -> Condition:
    """Stations that one `has visited` are the whole game's, and not this move's."""
    if any(at.role == "end" for at in deed.find(At)) or any(act.kind == "enter" for act in deed.find(Act)):
        raise Senseless
    return deed


def perfect(deed: Condition) -> Condition:
    if isinstance(deed, Rolls | Previously | ThisMove) or (isinstance(deed, At) and deed.role == "start"):
        return deed
    if any(deed.find(At)):
        raise Senseless
    return Perfect(no_visit(deed))
