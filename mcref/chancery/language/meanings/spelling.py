"""Stations by their names."""

from string import ascii_lowercase

from mcref.chancery.language.meanings.stations import IMPLIED, START, all_of, any_of, one_station
from mcref.chancery.language.values import (
    Aspect,
    Letter,
    NameWord,
    Senseless,
    Text,
    WordOrLetters,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.logic import AllOf, AnyOf, Lacks
from mcref.chancery.rules.node import Test
from mcref.chancery.rules.spelling import Alphabetical, Part, Shares, Spelt, Trait


def spelt_at(part: Aspect, test: Test) -> Test:
    return spelt(part.text, test)


def word_at(which: Aspect, test: Test) -> Test:
    return the(Spelt, (test,)).but(part=which.text, whole_words=True)


def alphabetically_between(first: Test, last: Test) -> Test:
    return all_of(alphabetical("later", first), alphabetical("earlier", last))


def initial_order(order: str, other: Test = START) -> Test:
    return Alphabetical(one_station(other), order == "later", by_initial=True)


def text(spelling: Text) -> Test:
    return (WordOrLetters if isinstance(spelling, NameWord) else Spelt)("any", (spelling.text,))


def word(*words: Text) -> Test:
    return Spelt("any", tuple(dict.fromkeys(each.text for each in words)), True)


def double(letter: Text) -> Test:
    return Spelt("any", (letter.text * 2,))


def compass_words() -> Test:
    return Spelt("any", ("north", "south", "east", "west"))


def letter_range(first: Text, last: Text) -> Test:
    if not 0 < ord(last.text) - ord(first.text) < len(ascii_lowercase) + 7:
        raise Senseless
    return Spelt("any", tuple(map(chr, range(ord(first.text), ord(last.text) + 1))))


def half_alphabet(half: str) -> Test:
    return Spelt("first", tuple(ascii_lowercase[:13] if half == "first" else ascii_lowercase[13:]))


def spelt(part: Part, test: Test) -> Test:
    """A spelling moved to the first or last part of the name."""
    match test:
        case Spelt() if part != "second" or (not test.whole_words and max(map(len, test.texts)) == 1):
            return test.but(part=part)
        case Trait():
            return Trait(test.name.replace("any", part))
        case Shares():
            return test.but(mine=part, theirs=part if test.theirs == SAME else test.theirs)
        case Lacks():
            return Lacks(spelt(part, test.test))
        case AllOf() | AnyOf():
            return logic.any_of(spelt(part, each) for each in test.tests)
    raise Senseless


SAME = "same"  # `the same letter`, until a verb says which


def same_letter(other: Test = IMPLIED) -> Test:
    return Shares(other, "any", SAME)


def letter(part: Aspect, station: Test) -> Letter:
    return Letter(part.text, station)


def that_letter(which: Letter) -> Test:
    return Shares(which.of, "any", which.part)


def shares(what: Aspect | str, other: Test = IMPLIED) -> Test:
    name = what if isinstance(what, str) else what.text
    return Shares(other, name, name)


def alphabetical(order: str, other: Test = START) -> Test:
    return Alphabetical(one_station(other), order == "later")


def with_initial(which: Letter) -> Test:
    """`A station with your first letter` has it first. One that merely contains it is said to."""
    if which.part != "first":
        raise Senseless
    return Shares(which.of, "first", "first")


def spelt_at_either_end(test: Test) -> Test:
    return any_of(spelt("first", test), spelt("last", test))


def just_one_of(first: Test, second: Test) -> Test:
    return all_of(any_of(first, second), Lacks(all_of(first, second)))
