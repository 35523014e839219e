"""What may follow `if`: facts about the move and the board."""

from mcref.chancery.language.meanings.actions import act, previously
from mcref.chancery.language.meanings.registry import builder
from mcref.chancery.language.meanings.stations import START, plain
from mcref.chancery.language.meanings.subjects import Every, holds
from mcref.chancery.language.meanings.tokens import bears
from mcref.chancery.language.values import (
    BARE,
    DIFFERS,
    IT,
    THERE,
    Being,
    DoIt,
    EachOf,
    Perfect,
    Player,
    Senseless,
    There,
    Thereabouts,
    ThisMove,
    one,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At
from mcref.chancery.rules.amounts import SOME, Amount
from mcref.chancery.rules.logic import Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.stations import Lines, Role, Ways
from mcref.chancery.rules.table import Bears, Exists, Mover, Occupied, OnBoard, Previously, Rolls, Tokens


@builder
def on_board(how_many: Amount, tokens: Tokens) -> Condition:
    return OnBoard(tokens, the(Bears, (bears(how_many, tokens),)).amount)


@builder
def some_on_board(tokens: Tokens) -> Condition:
    return OnBoard(tokens, SOME)


@builder
def none_on_board(tokens: Tokens) -> Condition:
    return Not(some_on_board(tokens))


@builder
def is_so(topic: object, *comment: object) -> Condition:
    if isinstance(topic, Tokens | Every):
        raise Senseless
    return holds(topic, *comment)


@builder
def is_not_so(topic: object, *comment: object) -> Condition:
    return logic.negation(is_so(topic, *comment))


@builder
def about_it(test: Test) -> Condition:
    return At(IT, plain(test))


def _on_the_board(test: Test) -> Test:
    if test.reads.isdisjoint({"tokens", "pawns"}):
        raise Senseless
    return plain(test)


@builder
def exists(*values: object) -> Condition:
    *subjects, said = (value for value in values if isinstance(value, Test))
    amount = one(Amount, values) or SOME
    if not isinstance(amount.value, int) or amount.compare == DIFFERS:
        raise Senseless
    if subjects and isinstance(subjects[0], EachOf):
        return logic.all_hold(exists(each, said) for each in subjects[0].tests)
    if subjects and isinstance(subjects[0], There | Role):
        pronoun = THERE if isinstance(subjects[0], Thereabouts) else IT
        role = subjects[0].role if isinstance(subjects[0], Role) else pronoun
        if role != "previous":
            return At(role, said)
    test = logic.all_of([*map(plain, subjects), _on_the_board(said)])
    return Exists(test, amount.but(compare=amount.compare.replace(BARE, "at least")))


@builder
def none_exist(subject: Test, said: Test) -> Condition:
    return Not(exists(subject, said))


@builder
def all_are(subject: Test, said: Test) -> Condition:
    return Not(exists(subject, logic.lacks(said)))


@builder
def exists_at(thing: Test, place: Test) -> Condition:
    if (
        isinstance(thing, Bears)
        and thing.amount != SOME
        and not isinstance(place, There | Role)
        and place.values == ("any",)
    ):
        # Tokens are counted a station at a time, so a count over the whole board would be misread.
        raise Senseless
    return exists(place, thing)


@builder
def none_at(*values: object) -> Condition:
    return Not(exists(the(Test, values), bears(*values) if one(Tokens, values) else Occupied()))


@builder
def nobody_at(place: Test) -> Condition:
    return Not(exists(place, Occupied()))


@builder
def exists_marked(kind: object, place: Test) -> Condition:
    return exists(place, bears(kind))


@builder
def joined() -> Condition:
    return At(START.role, Occupied())


@builder
def not_previously(deed: Condition) -> Condition:
    return Not(previously(deed))


@builder
def arrived(how: Lines | Ways) -> list[Condition]:
    """Which arrival is meant, this move's or the last, is for the speaker to say."""
    return [act("arrive", how), previously(act("arrive", how))]


@builder
def mover(player: Player) -> Condition:
    return Mover(player.text)


@builder
def being(start: At) -> Condition:
    return Being(start.role, start.test)


@builder
def perfect(deed: Condition) -> Condition:
    """Stations that one `has visited` are the whole game's, which no rule can read."""
    if isinstance(deed, Rolls | Previously | ThisMove) or (isinstance(deed, At) and deed.role == "start"):
        return deed
    if any(deed.find(At)) or any(act.kind == "enter" for act in deed.find(Act)):
        raise Senseless
    return Perfect(deed)


@builder
def not_perfect(deed: Condition) -> Condition:
    return Not(perfect(deed))


@builder
def has_ridden(lines: Lines) -> Condition:
    return perfect(act("ride", lines))


@builder
def all_passed(kind: Test) -> Condition:
    return Not(act("pass", logic.lacks(kind)))


@builder
def not_about_it(test: Test) -> Condition:
    return Not(about_it(test))


@builder
def did_not() -> Condition:
    return Not(did())


@builder
def everybody_at(place: Test) -> Condition:
    return nobody_at(logic.lacks(plain(place)))


@builder
def did() -> Condition:
    return Previously(DoIt())
