"""Stations by their names."""

from string import ascii_lowercase

from mcref.chancery.language.meanings.counting import measured
from mcref.chancery.language.meanings.registry import builder
from mcref.chancery.language.meanings.stations import IMPLIED, START, all_of, any_of, one_station
from mcref.chancery.language.values import (
    Aspect,
    Letter,
    Measure,
    Senseless,
    Text,
    the,
)
from mcref.chancery.rules import logic
from mcref.chancery.rules.amounts import Amount
from mcref.chancery.rules.logic import AllOf, AnyOf, Lacks
from mcref.chancery.rules.node import Test
from mcref.chancery.rules.spelling import Alphabetical, Part, Shares, Spelt, Trait


@builder
def spelt_at(*values: object) -> Test:
    return spelt(the(Aspect, values).text, the(Test, values))


@builder
def word_at(which: Aspect, test: Test) -> Test:
    return the(Spelt, (test,)).but(part=which.text, whole_words=True)


@builder
def initial(letter: Text) -> Test:
    return Spelt("first", (letter.text,))


@builder
def alphabetically_between(first: Test, last: Test) -> Test:
    return all_of(alphabetical("later", first), alphabetical("earlier", last))


@builder
def initial_order(order: str, other: Test = START) -> Test:
    return Alphabetical(one_station(other), order == "later", by_initial=True)


@builder
def trait(name: str) -> Test:
    return Trait(name.replace(" ", "-"))


@builder
def text(spelling: Text) -> Test:
    return Spelt("any", (spelling.text,))


@builder
def word(*words: Text) -> Test:
    return Spelt("any", tuple(dict.fromkeys(each.text for each in words)), True)


@builder
def double(letter: Text) -> Test:
    return Spelt("any", (letter.text * 2,))


@builder
def saint() -> Test:
    return Spelt("any", ("saint",), True)


@builder
def compass_words() -> Test:
    return Spelt("any", ("north", "south", "east", "west"))


@builder
def letter_range(first: Text, last: Text) -> Test:
    if not 0 < ord(last.text) - ord(first.text) < len(ascii_lowercase) + 7:
        raise Senseless
    return Spelt("any", tuple(map(chr, range(ord(first.text), ord(last.text) + 1))))


@builder
def half_alphabet(half: str) -> Test:
    return Spelt("first", tuple(ascii_lowercase[:13] if half == "first" else ascii_lowercase[13:]))


@builder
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


@builder
def same_letter(other: Test = IMPLIED) -> Test:
    return Shares(other, "any", SAME)


@builder
def other_letter(other: Test = IMPLIED) -> Test:
    return Lacks(same_letter(other))


@builder
def aspect(name: str) -> Aspect:
    return Aspect(name)


@builder
def letter(*values: object) -> Letter:
    return Letter(the(Aspect, values).text, the(Test, values))


@builder
def that_letter(which: Letter) -> Test:
    return Shares(which.of, "any", which.part)


@builder
def letter_of_it(part: str, other: Test) -> Test:
    return Shares(other, "any", part)


@builder
def some_letter(other: Test) -> Test:
    return Shares(other, "any", "any")


@builder
def shares(what: Aspect | str, other: Test = IMPLIED) -> Test:
    name = what if isinstance(what, str) else what.text
    return Shares(other, name, name)


@builder
def shares_no(what: Aspect | str, other: Test = IMPLIED) -> Test:
    return Lacks(shares(what, other))


@builder
def alphabetical(order: str, other: Test = START) -> Test:
    return Alphabetical(one_station(other), order == "later")


@builder
def with_initial(which: Letter) -> Test:
    """`A station with your first letter` has it first. One that merely contains it is said to."""
    if which.part != "first":
        raise Senseless
    return Shares(which.of, "first", "first")


@builder
def word_placed(part: Part, test: Test) -> Test:
    return word_at(Aspect(part), test)


@builder
def spelt_at_either_end(test: Test) -> Test:
    return any_of(spelt("first", test), spelt("last", test))


@builder
def just_one_of(first: Test, second: Test) -> Test:
    return all_of(any_of(first, second), Lacks(all_of(first, second)))


@builder
def letter_times(spelling: Text, how_often: Amount) -> Test:
    return measured(Measure(spelling.text), how_often)
