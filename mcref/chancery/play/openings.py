"""Opening variants of our own, and which of them work from where the pawns stand."""

from collections.abc import Iterator

from mcref.chancery.deadlock.position import Position
from mcref.chancery.deadlock.report import Report
from mcref.chancery.rules.acts import Act, At, Count, SameLine, Spread
from mcref.chancery.rules.amounts import Amount, Quantity
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.logic import If, Lacks, Not
from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.spelling import Measured, Shares
from mcref.chancery.rules.stations import Feature, Named, NextTo, Role
from mcref.chancery.rules.table import First
from mcref.network import Network

_START = Role("start")
_STOPS = Act("ride")
_SCREENING_EFFORT = 30_000
SUREST_OPENING = 18  # it works on any map, from any pawns


def _named_rules(goal: str) -> list[tuple[str, Condition]]:
    """Records cite these by number, so a new one goes at the end."""
    winning = At("end", Named((goal,)))
    return [
        ("Season Ticket", Not(Count(Act("change")))),
        ("Sunday Service", Count(_STOPS, Amount("at most", 4))),
        ("Stopping Train", Not(Count(Act("pass", Feature("interchange")), Amount("more than", 1)))),
        ("Excess Fare", Count(Spread("boundaries"), Amount("at most", 1))),
        ("Signwriter's Mile", Count(_STOPS, Amount("at most", Quantity("vowels")))),
        ("Porter's Grievance", Not(Count(Act("pass", Feature("main-line"))))),
        ("Inspector's Call", If(winning, At("start", Feature("interchange")))),
        ("Compositor's Rule", At("end", Measured("letters", Amount("within", Quantity("letters"), 3)))),
        ("Borrowed Initial", At("end", Shares(_START, "first", "any"))),
        ("Through Ticket", At("end", Shares(_START, "zone", "zone"))),
        ("Return Half", SameLine()),
        ("Seven-League Boots", Count(_STOPS, Amount("exactly", 7))),
        ("Wayleave", If(winning, At("start", Feature("ring")))),
        ("Odd Platform", If(Count(_STOPS, Amount("more than", 3)), At("end", Feature("interchange")))),
        ("Lost Property", If(At("start", Feature("terminus")), Count(_STOPS, Amount("at most", 2)))),
        ("Doorstep Convention", If(winning, At("start", NextTo(Named((goal,)))))),
        ("Cold Start", If(At("start", Feature("terminus")), At("end", Lacks(Shares(Named((goal,)), "line", "line"))))),
        ("Gentleman's Agreement", If(First("turn"), Not(winning))),
    ]


def has_features(network: Network, rule: Condition) -> bool:
    return not any(network.missing(feature) for feature in rule.reads & {"zones", "positions", "river", "ring"})


def catalogue(network: Network, goal: str) -> list[Law]:
    """Those that this map has the features for, each numbered as a suggestion."""
    numbered = enumerate(_named_rules(goal), 1)
    return [Law(number, reading(rule), rule, name) for number, (name, rule) in numbered if has_features(network, rule)]


def openings(network: Network, goal: str, position: Position) -> Iterator[Law]:
    """Those that stop every first-turn win and deadlock nobody."""
    for law in catalogue(network, goal):
        if Report(network, goal, (), law, position, opening=True, effort=_SCREENING_EFFORT).dubious is False:
            yield law
