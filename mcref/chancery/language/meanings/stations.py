"""Kinds of station, and lists of them."""

from mcref.chancery.language.setting import Setting
from mcref.chancery.language.values import (
    AllBut,
    Area,
    EachOf,
    Implied,
    Senseless,
    There,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.logic import AllOf
from mcref.chancery.rules.node import Test
from mcref.chancery.rules.spelling import Spelt
from mcref.chancery.rules.stations import ANYWHERE, EndOf, Feature, Lines, Named, OnLine, Role, is_region
from mcref.chancery.rules.table import Occupied

START = Role("start")


IMPLIED = Implied("start")
PAWN = Occupied()


def plain(test: Test) -> Test:
    return test.test if isinstance(test, Area) else test


def all_of(*tests: Test) -> Test:
    return logic.all_of(map(plain, tests)) if tests else ANYWHERE


def compound(adjective: Test, head: Test) -> Test:
    if isinstance(adjective, Spelt | OnLine) and any(spelling.whole_words for spelling in head.find(Spelt)):
        raise Senseless  # `Green Lane` and `Victoria Park` are meant as stations' names
    if isinstance(adjective, OnLine) and head == Feature("terminus"):
        return EndOf(adjective.lines)
    return all_of(adjective, head)


def end_of(lines: Lines) -> Test:
    return EndOf(Lines(lines.names, lines.others))


def but_not(place: Test, excepted: Test) -> Test:
    return all_of(place, lacks(excepted))


def one_station(test: Test) -> Test:
    if not isinstance(test, Role | There) and not (isinstance(test, Named) and len(test.names) == 1):
        raise Senseless
    return test


def any_of(*tests: Test) -> Test:
    joined = logic.any_of(map(plain, tests))
    return Area(joined) if all(isinstance(test, Area) for test in tests) else joined


def any_spelling(*tests: Test) -> Test:
    """In `the word "hill" or "park"`, both are words."""
    wholeness = [test.whole_words for test in tests if isinstance(test, Spelt) and len(test.texts[0]) > 1]
    if wholeness[:1] == [True] and not all(wholeness):
        raise Senseless
    return any_of(*tests)


def all_spellings(*tests: Test) -> Test:
    """In `the words Cross, Circus and Crescent`, the comma is no `or`."""
    if any(isinstance(test, Spelt) and test.texts[1:] and test.whole_words for test in tests):
        raise Senseless
    return all_of(*tests)


def each_of(*tests: Test) -> Test:
    if isinstance(tests[-1], logic.Lacks):
        raise Senseless  # `A longer name, and one that has no M` is one station.
    return any_of(*tests) if all(isinstance(test, Area) for test in tests) else EachOf(tests)


def both_of(*tests: Test) -> Test:
    return EachOf(tests, True)


def lacks(test: Test) -> Test:
    return Area(logic.lacks(test.test)) if isinstance(test, Area) else logic.lacks(test)


def goal(setting: Setting) -> Test:
    if setting.goal is None:
        raise Senseless
    return Named((setting.goal,))


def all_of_one(*tests: Test) -> Test:
    """A kind of station with its determiner, which is nothing unless it is `other`."""
    return (
        tests[0]
        if len(tests) == 1
        else AllOf((tests[0], *(tests[1].tests if isinstance(tests[1], AllOf) else tests[1:])))
    )


def kind_but(*tests: Test) -> Test:
    return but_not(*tests[-2:])


def interchange_with(lines: Lines) -> Test:
    return all_of(Feature("interchange"), OnLine(lines))


def all_but(test: Test) -> Test:
    return AllBut(plain(test))


def is_one_place(test: Test) -> bool:
    """A station or a region, but not just any station of a kind."""
    return isinstance(test, Named) or is_region(test)
