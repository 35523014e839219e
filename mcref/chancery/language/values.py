"""What the parts of a sentence mean before they are joined up. None of these survives into a finished rule."""

from typing import Any, TypeVar

from mcref.chancery.rules.acts import At
from mcref.chancery.rules.amounts import Amount, Comparison
from mcref.chancery.rules.logic import All, If, Lacks
from mcref.chancery.rules.node import Condition, Node, Test
from mcref.chancery.rules.spelling import Part, Spelt
from mcref.chancery.rules.stations import BeyondSome, Lines, Role, Ways

T = TypeVar("T")

# These stand where a finished tree has a literal. A rule that still holds one at the end is dropped.
BARE: Any = "bare"  # a number alone, which may mean `exactly` or `at least`
DIFFERS: Any = "differs"
NOT_WITHIN: Any = "not within"
TOO_MANY: Any = "too many"
IT: Any = "it"
THERE: Any = "there"


class Senseless(Exception):
    """The words fit the grammar, but mean nothing together. That reading is dropped."""


def one(kind: type[T], values: tuple[object, ...]) -> T | None:
    return next((value for value in values if isinstance(value, kind)), None)


def the(kind: type[T], values: tuple[object, ...]) -> T:
    found = one(kind, values)
    if found is None:
        raise Senseless
    return found


class Label(Node):
    text: str


class Text(Label):
    """Letters or a word, as spelling."""


class NameWord(Text):
    """`Hill` or `"hill" in the name`: a whole word, unless a name is said to start or end with it."""


class WordOrLetters(Spelt): ...


class Kind(Label):
    """Of token."""


class Zone(Label): ...


class Player(Label): ...


class Title(Label):
    """A name for the rule."""


class Verb(Label):
    text: Any  # a kind of act, or an end of the move


class Who(Label):
    text: Any  # whose turns are recalled


class Way(Label):
    text: Any  # of having been at a station, or of taking a turn


class LengthUnit(Label):
    text: Any


class Modal(Label): ...


class Compare(Label):
    text: Comparison


class Measure(Label): ...


class Aspect(Label):
    text: Any  # a part of a name, or something else that two stations can share


class Mark(Label):
    """An adjunct or a topic that is known by name alone."""


class Facing(Node):
    facings: tuple[str, ...]
    others: bool = False


class Where(Node):
    test: Test


class Source(Node):
    """`from Bank`: where the move starts, or with `near`, the station just before."""

    test: Test
    near: bool = False


class After(Node):
    """`After Bank`: on the turn after calling it, unless it is said of a station on the way."""

    test: Test
    straight: bool


class ByWhom(Node):
    """`By those who ...` or `by a move that ...`, which `only` requires whole."""

    condition: Condition


class Distance(Node):
    amount: Amount


class Letter(Node):
    part: Part
    of: Test


class Given(Node):
    """When a rule applies. `sort` is if, unless or purpose."""

    condition: Condition
    sort: str = "if"
    during: bool = False  # said with `when` or `while`
    is_a_price: bool = False  # said with `as long as` or `provided`


NEXT_MOVE = Mark("next move")
Subject = Given | Mark | None  # those to whom a rule applies, or `NEXT_MOVE`


def of(subject: Subject, made: Condition) -> Condition:
    return If(subject.condition, made) if isinstance(subject, Given) else made


class Exempt(Node):
    what: Node


class Area(Test):
    """A stretch of the map, which one keeps out of, as against a kind of station, which one does not call."""

    test: Test


class AllBut(Lacks):
    """`Anywhere but Bank`, which makes even a permission a limit."""


class EachOf(Test):
    """`Bank and Oval`: both, where a route must pass them, and otherwise either."""

    tests: tuple[Test, ...]
    insisted: bool = False  # said with `both`


class EveryOne(Test):
    """`Every terminus`, which can be closed one by one, but is not met by any one."""

    test: Test


class BeyondAny(Test):
    """`Further west than anyone else`: than all of them where it is wanted, and otherwise than one."""

    test: BeyondSome


class NeitherOf(Test):
    """`Neither Bank nor Oval`, which denies the whole deed."""

    test: Test


class EachLine(Lines):
    """`The Central and Northern lines`, likewise."""

    insisted: bool = False


class There(Test):
    """The station that the rest of the rule is about."""


class Thereabouts(There):
    """`There` or `in it`, which may be a whole region."""


class Implied(Role):
    """What `the same` is the same as when nothing is said: the start."""


class JustLeft(Test):
    """`The station that you have just left`: where the last move began, but for a token where this one did."""


class MerelyPassed(Test):
    """`A station that you pass through`, which only a token's place can be said to be."""


class AsDestination(Test):
    """The noun `destination`, which makes `avoid` or `closed` a matter of ending there."""


class OneAlready(Test):
    """`Where there is one already`, of the token being placed."""


class Other(Test):
    """`Any other interchange`: not the stations that the rule names."""


class SuchOne(Test):
    """`One` or `another`: a station of the kind named before."""


class Being(At):
    """`You are at Bank`: at the start, unless it says where some deed is done."""


class Departs(At):
    """`Leave Bank`, which can be banned or supposed, but not asked of a player who is somewhere else."""


class StopsSomewhere(At):
    """`Stop at a station`, which is any move, but does not take the adjuncts of one."""


class DoIt(Condition):
    """`Do that`, with its adjuncts, until the deed is known."""

    adjuncts: tuple[object, ...] = ()


class ThisMove(Condition):
    """`... this time`, which is a time limit unless the rule has just spoken of another move."""

    deed: Condition


class Perfect(Condition):
    """`You have crossed the river`: on this move, or perhaps at any time in the game."""

    deed: Condition


class Underway(Condition):
    """`You are riding the Jubilee` or `going south`: at the moment of some other deed, or else on this move."""

    deed: Condition
    how: Lines | Ways


class Leaves(Condition):
    """`Leave zone 1`: finish outside it where that is wanted, and otherwise set foot outside it."""

    region: Test


class SomeStep(Condition):
    """`Take a step clockwise` asks for one, where `go clockwise` only bans the other way."""

    deed: Condition


class OnTheWay(Condition):
    """`There must be an interchange`, which needs `on the way` to make it a matter of the route."""

    deed: Condition


class Unitless(Condition):
    """`... must be even`: an amount of whatever the rule has counted already."""

    amount: Amount


class EachDeed(All):
    """`Cross the Central and the District`: both where it is wanted, and otherwise either."""


class Only(Amount):
    """`Only one`: at most one where it is wanted, and otherwise exactly one."""


class Among(Amount):
    """`Two, four or six`."""

    numbers: tuple[int, ...] = ()


class Complaint(Condition):
    """`You changed twice!` Alone it forbids that; before a rule it is only the occasion."""

    deed: Condition


class Qualified(All):
    """A deed and its adjuncts, in the order said, so that `only` can find the last."""


class OnSuchMoves(Qualified):
    """The last part is a kind of move: `change lines on northbound moves`."""


class OnOccasion(Condition):
    """A demand that binds only at times: `you must change lines in round three`."""

    occasion: Condition
    deed: Condition


class Waived(Condition):
    """`You need not ...`, which forbids nothing."""

    deed: Condition


class Permit(Condition):
    """`may` or `may only`, until it is known what limits it."""

    deed: Condition
    only: bool
