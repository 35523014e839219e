"""Small maps and rule trees, made up at random."""

from itertools import combinations, pairwise
from random import Random

from hypothesis import strategies as st

from mcref.chancery.rules.acts import Act, At, Count, Crossing, Legs, Returns, RidesLineOf, SameLine, Spread
from mcref.chancery.rules.amounts import SOME, Amount, Quantity
from mcref.chancery.rules.board import Past, Turn
from mcref.chancery.rules.distance import Apart, Covers, LongSteps
from mcref.chancery.rules.history import (
    AsRival,
    Been,
    Chips,
    Ever,
    Home,
    LastTurn,
    Retake,
    RidesUsed,
    RivalDid,
    Round,
    SoFar,
    ThisRound,
    Turns,
)
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.logic import All, AllOf, AnyOf, Either, If, Lacks, Not
from mcref.chancery.rules.order import InTurn, Revisits, Sum, Total
from mcref.chancery.rules.spelling import Alphabetical
from mcref.chancery.rules.stations import (
    ANYWHERE,
    BeyondSome,
    Feature,
    InZone,
    Lines,
    Named,
    NextTo,
    OnBank,
    Role,
    Ways,
)
from mcref.chancery.rules.table import (
    AsBefore,
    Bears,
    Exists,
    First,
    Occupied,
    OnBoard,
    OnPreviousRoute,
    Places,
    Pointed,
    Previously,
    Rolls,
    Tokens,
)
from tests.support import small_map

CHANCES = st.integers(0, 2**32).map(Random)
SHAPES = st.sampled_from([(), ("shape",), ("order",), ("sums",)])
NAMES = ["Ash", "Beech", "Cedar", "Dogwood", "Elm", "Fi", "Gorse"]
BLOCK = Tokens("block")
OBSTRUCTING = {"tokens", "pawns", "previous", "past", "rival"}


def invented_past(chance, routes, players):
    """Some turns, which need not follow on from one another."""
    turns = (Turn(chance.choice(players), chance.choice([(), *routes]), chance.random() < 0.3) for _ in range(3))
    homes = tuple((player, chance.choice(routes)[0].station) for player in players)
    past = Past(tuple(turns)[: chance.randint(0, 3)], homes, players[0], chance.randint(0, 3))
    return past._replace(others_chips=(len(past.turns), 1), retaking=past.chips % 2 == 1)


def as_laws(rules):
    return [Law(number, "", rule) for number, rule in enumerate(rules, 1)]


def invented_map(chance, size, most_links=2):
    """Two or three lines, which may share track, branch and loop, with links, boundary stations and a river."""
    names = chance.sample(NAMES, size)
    lines = {"Red": [names[: chance.randint(2, size)]]}
    lines["Blue"] = [[chance.choice(lines["Red"][0]), *names[len(lines["Red"][0]) :]]]
    if len(lines["Blue"][0]) < 2:
        lines["Blue"] = [chance.sample(names, 2)]
    for _ in range(chance.randint(0, 2)):
        run = chance.sample(names, chance.randint(2, 3))
        line = chance.choice(["Red", "Green"])
        if line in lines and not any(set(run) & set(other) for other in lines[line]):
            continue
        lines.setdefault(line, []).append(run + run[:1] if len(run) == 3 and chance.random() < 0.5 else run)
    track = {frozenset(pair) for runs in lines.values() for run in runs for pair in pairwise(run)}
    apart = [pair for pair in combinations(names, 2) if frozenset(pair) not in track]
    links = chance.sample(apart, min(len(apart), chance.randint(0, most_links)))
    rows = ["zones: [1, 2, 3]", "lines:", *(f"  {line}: {{runs: {runs}}}" for line, runs in lines.items())]
    rows += [f"links: {[list(link) for link in links]}"] * bool(links) + ["stations:"]
    ground = Random(str(rows))  # apart from `chance`, so that a seed kept as an example goes on making its case
    for name in names:
        at = [round(ground.uniform(0, 0.1), 6) for _ in "xy"]
        zones, bank = chance.choice(["1", "2", "3", "1/2", "2/3"]), chance.choice(["north", "south"])
        rows.append(f"  {name}: {{zones: {zones}, bank: {bank}, at: {at}}}")
    return small_map("\n".join(rows))


class Inventor:
    """`reads` says what its rules may read besides the map. With `rich` tokens, kinds, facings and counts matter.

    If `reads` has `shape`, they also read a route's legs and crossings, and how it lies to other stations.
    With `order`, they read what comes before what, and do arithmetic. With `sums`, they measure and add, and if they
    may read the past, count its turns, totals and chips.
    """

    def __init__(self, chance, network, reads=(), rich=False):
        self.chance, self.network, self.reads, self.rich = chance, network, set(reads), rich

    def _one_of(self, always, **by_read):
        """What reads the board is as likely as everything else together."""
        special = [maker for read, makers in by_read.items() if read in self.reads for maker in makers]
        return self.chance.choice(special if special and self.chance.random() < 0.5 else always)()

    def rule(self):
        condition = self.condition
        return self._one_of(
            [
                lambda: Not(condition()),
                lambda: Not(condition()),
                condition,
                lambda: If(condition(), condition()),
                lambda: If(condition(), Not(condition())),
                lambda: Either((condition(), All((condition(), Not(condition()))))),
            ]
        )

    def obstruction(self):
        """A rule by which one move gets in the way of a later one. Few of those made at random do."""
        pick = self.chance.choice
        read = pick(sorted(self.reads & OBSTRUCTING))
        if read == "rival":
            return pick([Not(AsRival("line")), Not(At("end", NextTo(Role("rival"))))])
        if read == "past":
            return Not(Count(Act(pick(["enter", "pass"]), self.been())))
        if read == "previous":
            plain = Inventor(self.chance, self.network).condition
            return pick(
                [AsBefore("arrival"), Not(AsBefore("arrival")), If(At("end", self.named()), Previously(plain()))]
            )
        taken = Bears(BLOCK) if read == "tokens" else Occupied()
        return Not(Count(Act(pick(["enter", "enter", "pass"]), pick([taken, taken, NextTo(taken)]))))

    def condition(self):
        pick = self.chance.choice
        return self._one_of(
            [
                lambda: At("end", self.test()),
                lambda: At("start", self.test()),
                lambda: Count(Act(pick(["pass", "enter", "change"]), self.test()), pick([SOME, self.amount()])),
                lambda: Count(self.counted(), self.amount()),
                lambda: pick([SameLine(), Count(self.counted())]),
            ],
            tokens=[
                lambda: At("end", Bears(self.tokens())),
                lambda: Count(Act(pick(["pass", "enter"]), Bears(self.tokens()))),
                lambda: Exists(AllOf((self.named(), Bears(self.tokens())))),
                lambda: OnBoard(self.tokens(), Amount("at least", pick([1, 1 + self.rich]))),
            ],
            placing=[lambda: Places(self.tokens(), pick([ANYWHERE, self.test()]))],
            pawns=[lambda: At(pick(["start", "end", "end"]), Occupied()), lambda: Count(Act("pass", Occupied()))],
            die=[
                lambda: Rolls(tuple(self.chance.sample(range(1, 7), pick([1, 3])))),
                lambda: Count(Act("ride"), Amount(pick(["at most", "within"]), Quantity("die"), 3)),
            ],
            shape=[
                lambda: Count(Legs(pick([1, 2, 3]), pick([True, False])), pick([SOME, self.amount()])),
                lambda: Count(Returns(), pick([SOME, self.amount()])),
                lambda: Count(self.crossing(), pick([SOME, self.amount()])),
                lambda: RidesLineOf(self.test()),
                lambda: At("end", self.beyond()),
            ],
            order=[
                Revisits,
                lambda: InTurn(*self.chance.sample(self.acts(), 2), pick([True, False])),
                lambda: Count(Total(("stops", pick(["changes", "lines", "zones"]))), self.amount()),
                lambda: Count(self.counted(), pick([Amount("prime"), Amount("multiple", 3)])),
            ],
            sums=[
                lambda: Count(Legs(pick([1, 2]), pick([True, False]), pick(["first", "last"]))),
                lambda: Covers(pick(["at most", "at least", "more than", "fewer than"]), pick([4, 9]), "kilometres"),
                lambda: Count(LongSteps(pick([3, 5]), pick(["miles", "kilometres"])), pick([SOME, self.amount()])),
                lambda: Count(Act("change"), Amount(pick(["Fibonacci", "triangular", "power-of-two"]))),
                lambda: Count(Act("change"), Amount("at most", Quantity("fewest changes"))),
                lambda: At("end", Apart(self.test(), Amount("at most", 4), "kilometres")),
                self.sum,
                *[self.tally] * 6 * ("past" in self.reads),
                *[lambda: At("end", Pointed(BLOCK))] * 2 * ("tokens" in self.reads),
                *[
                    lambda role=role: Count(
                        Act("enter", OnPreviousRoute(pick(["visited", "changed", "started"]), role))
                    )
                    for role in sorted(self.reads & {"previous", "rival"}) * 2
                ],
            ],
            past=[
                lambda: At("end", self.been()),
                lambda: Count(Act("pass", self.been())),
                lambda: Ever(Inventor(self.chance, self.network).condition(), self.whose(), pick([SOME, self.few()])),
                lambda: RidesUsed(self.whose(), pick([True, False]), pick([True, False])),
                lambda: pick([Round(self.few()), Chips(self.few()), LastTurn("passed"), LastTurn("vetoed")]),
            ],
            rival=[
                lambda: pick([AsRival("line"), AsRival("arrival"), At("end", NextTo(Role("rival")))]),
                lambda: RivalDid(Inventor(self.chance, self.network).condition()),
                lambda: Count(Act("ride"), Amount(pick(["exactly", "more than"]), Quantity("stops", "rival"))),
            ],
            turn=[lambda: First("turn")],
            previous=[
                lambda: pick([First("move"), AsBefore("line"), AsBefore("arrival"), At("end", Role("previous"))]),
                lambda: Previously(Inventor(self.chance, self.network).condition()),
                lambda: Count(Act("ride"), Amount(pick(["exactly", "more than"]), Quantity("stops", "previous"))),
            ],
        )

    def sum(self):
        pick = self.chance.choice
        counts = tuple(self.chance.sample(["stops", "changes", "river crossings"], pick([0, 1, 2])))
        quantities = Quantity("zone", pick(["start", "end"])), Quantity(pick(["zone", "letters"]), "end")
        return Sum(counts, quantities[: pick([1, 2])], pick([Amount("odd"), Amount("prime"), Amount("at most", 5)]))

    def tally(self):
        pick = self.chance.choice
        turns = Turns(pick(["vetoed", "passed", "moved"]), self.whose(), pick([SOME, self.few()]))
        total = SoFar(pick(["round", "stops so far", "changes so far", "different lines so far"]))
        return pick(
            [
                turns,
                ThisRound(pick([turns, RidesUsed("anyone"), At("end", self.been())])),
                Sum((), (total,), self.few()),
                Sum(("stops",), (total,), Amount("at most", 3)),
                pick([Retake(), LastTurn("passed", "anyone"), LastTurn("vetoed", "anyone")]),
                Chips(Amount("more than", Quantity(pick(["most chips", "fewest chips", "rival chips"])))),
                Count(Act("enter", Been("changed", self.whose()))),
            ]
        )

    def acts(self):
        line = Lines((self.chance.choice(sorted(self.network.lines)),))
        return [Act("pass", self.named()), Act("change"), Act("river"), Act("ride", lines=line)]

    def whose(self):
        return self.chance.choice(["you", "you", "others", "anyone"])

    def been(self):
        pick = self.chance.choice
        been = Been(pick(["landed", "landed", "visited"]), self.whose(), pick([1, 1, 2]))
        return pick([been, been, been, Home(self.whose())])

    def few(self):
        return Amount(self.chance.choice(["at most", "at least", "exactly", "odd"]), self.chance.choice([1, 2, 3]))

    def counted(self):
        pick = self.chance.choice
        lines = Lines((pick(sorted(self.network.lines)),))
        on_line = Act(pick(["ride", "depart", "arrive", "board"]), lines=lines)
        plain = Act(pick(["ride", "ride", "change", "change", "river", "link"]))
        spread = Spread(pick(["lines", "zones", "boundaries"]))
        return pick([on_line, plain, plain, spread, Act("ride", InZone((pick("123"),)))])

    def crossing(self):
        return Crossing(self.chance.choice(sorted(self.network.lines)), self.chance.choice([None, self.test()]))

    def beyond(self):
        pick = self.chance.choice
        return BeyondSome(
            self.test(), Ways((pick(["north", "west"]),), pick([False, False, True])), pick([True, False])
        )

    def amount(self):
        pick = self.chance.choice
        compare = pick(
            ["at most", "at least", "exactly", "fewer than", "more than", "between", "within", "odd", "even"]
        )
        value = pick([0, 1, 1, 2, 2, 3])
        if compare != "between" and self.chance.random() < 0.15:
            value = Quantity("letters", pick(["start", "end"]))
        return Amount(compare, value, 3 if compare == "between" else 1)

    def tokens(self):
        facing = Tokens("block", ("north",), self.chance.random() < 0.5)
        return self.chance.choice([BLOCK, BLOCK, Tokens(), Tokens("flag"), facing]) if self.rich else BLOCK

    def named(self):
        return Named(tuple(self.chance.sample(sorted(self.network.stations), self.chance.choice([1, 1, 2]))))

    def test(self):
        pick = self.chance.choice
        return self._one_of(
            [
                self.named,
                self.named,
                lambda: pick([Feature("interchange"), Feature("terminus"), InZone((pick("123"),)), OnBank("north")]),
                lambda: pick([Role(role := pick(["start", "end"])), Alphabetical(Role(role), True)]),
                lambda: Lacks(self.test()),
                lambda: NextTo(self.test()),
                lambda: pick([AllOf, AnyOf])((self.test(), self.test())),
            ],
            tokens=[lambda: Bears(self.tokens(), pick([SOME, Amount("exactly", 2)]) if self.rich else SOME)],
            pawns=[Occupied],
            shape=[self.beyond, self.named],
            previous=[OnPreviousRoute],
            past=[self.been],
        )
