"""Rule trees of every kind that the grammar builds, made up at random over the London map."""

from mcref.chancery.rules import logic
from mcref.chancery.rules.acts import Act, At, Count, Crossing, Legs, Returns, RidesLineOf, SameLine, Spread
from mcref.chancery.rules.amounts import NAME_MEASURES, SOME, Amount, Quantity
from mcref.chancery.rules.distance import Apart, Covers, LongSteps
from mcref.chancery.rules.history import Been, Chips, LastTurn, Retake, Round, SoFar, ThisRound, Turns
from mcref.chancery.rules.logic import If, Not
from mcref.chancery.rules.order import Sum
from mcref.chancery.rules.spelling import TRAITS, Alphabetical, Measured, Shares, Spelt, Trait
from mcref.chancery.rules.stations import (
    FEATURES,
    Beyond,
    BeyondSome,
    EndOf,
    Feature,
    InZone,
    Lines,
    Named,
    Nearer,
    NextTo,
    OnBank,
    OnLine,
    Role,
    Ways,
    Within,
    ZoneBeyond,
    ZoneNumbered,
    ZonesApart,
)
from mcref.chancery.rules.table import (
    AsBefore,
    Bears,
    Exists,
    First,
    Mover,
    Occupied,
    OnBoard,
    OnPreviousRoute,
    Places,
    Pointed,
    Previously,
    Rolls,
    Tokens,
)
from mcref.chancery.rules.topics import Themed, topics

PLAYERS = ("Ann", "Bob")
START = Role("start")
BEFORE = ("line", "fresh", "arrival", "heading", "reversal")
COMPASS = ["north", "south", "east", "west", "north-east", "south-west", "east-west"]


class Trees:
    def __init__(self, chance, network):
        self.chance, self.network, self.pick = chance, network, chance.choice

    def any(self, *makers):
        return self.pick(makers)()

    def some(self, items):
        return tuple(self.chance.sample(sorted(items), self.pick([1, 1, 1, 2, 3])))

    def rule(self):
        return self.any(
            self.simple_rule,
            self.simple_rule,
            lambda: If(self.fact(), self.simple_rule()),
            lambda: If(Not(self.fact()), self.simple_rule()),
            lambda: If(self.deed(), self.fact()),
            lambda: If(self.pick([logic.all_hold, logic.either])([self.fact(), self.fact()]), self.simple_rule()),
            lambda: logic.all_hold([self.simple_rule(), self.simple_rule()]),
        )

    def simple_rule(self):
        junction = self.pick([logic.all_hold, logic.either])
        deed = self.deed() if self.chance.random() < 0.8 else junction([self.deed(), self.deed()])
        return self.pick([deed, Not(deed)])

    def fact(self):
        return self.any(
            self.deed,
            lambda: At("start", self.test(relative=False)),
            lambda: Rolls(tuple(sorted(self.some(range(1, 7))))),
            lambda: Previously(self.route_deed(board=False)),
            lambda: Exists(logic.all_of([self.test(relative=False, board=False), self.piece()])),
            lambda: OnBoard(self.tokens(), self.amount()),
            self.recalled,
            lambda: self.pick([First("turn"), First("move"), Mover(self.pick(PLAYERS))]),
        )

    def recalled(self):
        whose, few = self.pick(["you", "others", "anyone"]), self.pick([SOME, Amount("at least", 2)])
        turns = Turns(self.pick(["vetoed", "passed", "moved"]), whose, few)
        figures = [SoFar("round"), SoFar("changes so far"), Quantity("zone", "end"), Quantity("rival chips")]
        return self.pick(
            [
                turns,
                ThisRound(turns),
                self.pick([Retake(), LastTurn("passed"), LastTurn("vetoed", "anyone"), Round(self.amount())]),
                Chips(self.pick([self.amount(), Amount("more than", Quantity("most chips"))])),
                Sum((self.pick(["stops", "river crossings"]),), (self.pick(figures),), self.amount()),
            ]
        )

    def measured_deed(self):
        unit, use = self.pick(["miles", "kilometres"]), self.pick(["changed", "visited"])
        place = self.pick([Been(use, "others"), OnPreviousRoute(use, "rival"), Themed(self.pick(sorted(topics())))])
        return self.pick(
            [
                Covers(self.pick(["at most", "more than"]), 5, unit),
                Count(self.pick([LongSteps(2, unit), Legs(2, True, "first"), Legs(3, False, "last")])),
                Count(Act("ride"), Amount(self.pick(["Fibonacci", "triangular", "power-of-two", "prime"]))),
                At("end", self.pick([Apart(Occupied(), Amount("at most", 2), unit), Pointed(Tokens("block"))])),
                Count(Act("change", place)),
            ]
        )

    def deed(self):
        return self.any(
            self.measured_deed,
            self.route_deed,
            self.route_deed,
            lambda: At("end", self.test()),
            lambda: At("end", self.test()),
            lambda: Places(self.tokens(), self.any(lambda: Feature("any"), self.test, lambda: Role("end"))),
            lambda: self.pick([SameLine(), RidesLineOf(Occupied()), *map(AsBefore, BEFORE)]),
            lambda: Count(Act("ride"), Amount(self.pick(["at most", "exactly", "more than"]), self.quantity())),
        )

    def route_deed(self, board=True):
        place = self.test(relative=False, board=board)
        return self.any(
            lambda: Count(Act(self.pick(["pass", "enter", "change"]), place), self.pick([SOME, self.amount()])),
            lambda: Count(Act(self.pick(["ride", "change", "river"])), self.amount()),
            lambda: Count(Act(self.pick(["ride", "change", "board", "depart", "arrive", "river"]), lines=self.lines())),
            lambda: Count(Act("ride", lines=self.lines(), ways=self.ways())),
            lambda: Count(Act(self.pick(["ride", "river"]), self.region(), self.lines())),
            lambda: Count(Act("ride", ways=self.pick([self.ways(), Ways(("clockwise",))]))),
            lambda: Count(Act("change", off=self.lines())),
            lambda: Count(Spread(self.pick(["lines", "zones", "boundaries"])), self.amount()),
            lambda: Count(Crossing(self.lines().names[0], self.pick([None, None, self.region()]))),
            lambda: Count(self.pick([Act("link"), Returns(), Legs(3, True), Legs(2, False)])),
        )

    def amount(self):
        compare = self.pick(["at most", "at least", "exactly", "fewer than", "more than", "between", "odd", "even"])
        value = 0 if compare in ("odd", "even") else self.chance.randint(2, 5)
        return Amount(compare, value, value + 2 if compare == "between" else 0)

    def quantity(self):
        return self.pick([Quantity("die"), Quantity("stops", "previous"), Quantity("letters"), Quantity("die", plus=1)])

    def lines(self):
        return Lines(self.some(self.network.lines), self.chance.random() < 0.15)

    def ways(self):
        return Ways((self.pick(COMPASS),))

    def tokens(self):
        return Tokens(self.pick([None, "block", "red", "revanched"]), self.pick([(), (), (), ("north",), ("6",)]))

    def named(self):
        return Named(self.some(self.network.stations))

    def region(self):
        return self.pick([InZone(self.some("123456")), OnBank("south"), Feature("inside"), Feature("outside")])

    def piece(self):
        return self.pick([Occupied(), Bears(self.tokens()), Bears(self.tokens(), Amount("at least", 2))])

    def test(self, relative=True, board=True):
        def leaf():
            makers = [self.named, self.region, self.name_test, self.map_test]
            return self.any(*makers, *[self.relative_test] * relative, *[self.board_test] * board)

        return self.any(
            leaf,
            leaf,
            leaf,
            lambda: logic.lacks(leaf()),
            lambda: self.pick([logic.all_of, logic.any_of])([leaf(), leaf()]),
        )

    def name_test(self):
        return self.any(
            lambda: Spelt(self.pick(["first", "last", "any"]), self.some("abest")),
            lambda: Spelt(self.pick(["first", "last", "any"]), self.some(["park", "road", "east"]), True),
            lambda: Trait(self.pick(sorted(TRAITS))),
            lambda: Measured(self.pick([*NAME_MEASURES, "lines", "e"]), self.amount()),
        )

    def map_test(self):
        station = Named((self.pick(sorted(self.network.stations)),))
        return self.any(
            lambda: Feature(self.pick([name for name in FEATURES if name != "any"])),
            lambda: self.pick([OnLine, EndOf])(self.lines()),
            lambda: self.pick([Beyond(station, self.ways()), Alphabetical(station, True), Within(3, station)]),
            lambda: NextTo(self.pick([station, Feature("terminus")])),
        )

    def relative_test(self):
        return self.any(
            lambda: self.pick([Beyond(START, self.ways()), ZoneBeyond(START, True), Alphabetical(START, False)]),
            lambda: Shares(START, *[self.pick(["first", "last", "word", "zone", "line", "bank"])] * 2),
            lambda: Shares(START, self.pick(["first", "any"]), "last"),
            lambda: self.pick([Nearer("Bank", True), Nearer("Oval", direct=True), ZonesApart(START, self.amount())]),
            lambda: Measured("letters", Amount(self.pick(["more than", "exactly"]), Quantity("letters"))),
        )

    def board_test(self):
        return self.any(
            self.piece,
            self.piece,
            lambda: self.pick([NextTo(self.piece()), Within(2, self.piece()), Shares(Occupied(), "zone", "zone")]),
            lambda: self.pick([OnPreviousRoute(), Role("previous"), ZoneNumbered(Amount("at most", Quantity("die")))]),
            lambda: BeyondSome(Occupied(), self.ways(), self.chance.random() < 0.5),
        )
