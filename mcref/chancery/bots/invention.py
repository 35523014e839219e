"""Rules that a Chancery Lane bot can invent, composed to fit the move in hand, and its patter."""

from collections.abc import Iterator, Sequence
from random import Random

from mcref.chancery.play.openings import has_features
from mcref.chancery.rules.acts import Act, At, Count, Crossing, SameLine, Spread
from mcref.chancery.rules.amounts import Amount, Quantity, measure_of
from mcref.chancery.rules.board import kind_key
from mcref.chancery.rules.history import Ever, Round
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.letters import doubled, letters_of, words_of
from mcref.chancery.rules.logic import All, AllOf, If, Lacks, Not
from mcref.chancery.rules.node import Condition, Test
from mcref.chancery.rules.spelling import Alphabetical, Measured, Shares, Spelt, Trait
from mcref.chancery.rules.stations import Beyond, Feature, InZone, Lines, Named, OnBank, OnLine, Role, Ways
from mcref.chancery.rules.table import Bears, Exists, Previously, Tokens
from mcref.chancery.rules.topics import Themed
from mcref.chancery.search.generator import Move
from mcref.network import Network, Route

_START = Role("start")
_SURNAMES = (
    "Abernethy Blenkinsop Carruthers Delacourt Entwistle Fanshawe Grimsdyke Hartopp Ingleby Jellicoe Kettlewell "
    "Lillywhite Mountjoy Nettlefold Oglethorpe Pilbeam Quennell Ravenscroft Scudamore Throgmorton Underhill Vavasour "
    "Wetherby Yelverton"
)
_KINDS = "Convention Amendment Proviso Restriction Ruling Exclusion Codicil Precedent Doctrine Compromise"
_SEQUELS = "Rider Exception Corollary Reply Footnote Objection"
_TOPICS = ("animal", "colour", "tree", "royalty", "water")
_TOKENS = "lantern pennant whistle sandbag semaphore rosette teapot truncheon garland bowler klaxon crumpet"
_REMINDERS = (
    "surely you remember that", "as everyone knows,", "need I remind you that", "I'm afraid", "of course,",
    "you seem to have forgotten that", "as you well know,", "bear in mind that",
)  # fmt: skip


def rule_name(random: Random, laws: Sequence[Law], player: str) -> str:
    """As often as not, it cites a rule of someone else's."""
    theirs = [law.name for law in laws if law.maker != player and 0 < len(law.name) < 40 and " to " not in law.name]
    while True:
        surname, kind = random.choice(_SURNAMES.split()), random.choice(_KINDS.split())
        year = f"{surname}'s {kind} of {random.randint(1863, 1999)}"
        name = random.choice([f"{surname}'s {kind}", f"{surname}'s {random.choice(['Second', 'Third'])} {kind}", year])
        if theirs and random.random() < 0.5:
            name = f"{surname}'s {random.choice(_SEQUELS.split())} to {random.choice(theirs)}"
        if name not in (law.name for law in laws):
            return name


def wordings(random: Random, name: str, reading: str) -> tuple[str, str]:
    """As a reminder of a rule that everyone knows, and plainly in case that is misheard."""
    return f"{random.choice(_REMINDERS)} under {name}, {reading[0].lower()}{reading[1:]}", f'"{name}": {reading}'


def mildest_rule(goal: str, move: Move) -> Condition:
    """If even this deadlocks someone, so does every rule about the map alone that stops the win."""
    return If(At("start", Named((move.route[0].station,))), Not(At("end", Named((goal,)))))


def token_rules(goal: str, stations: list[str], kinds: tuple[str, ...], random: Random) -> list[Condition]:
    """The first allows a win only from a new kind of token. Each other wants one on a given station."""
    fresh = [kind for kind in _TOKENS.split() if kind_key(kind) not in map(kind_key, kinds)]
    bears, winning = Bears(Tokens(random.choice(fresh or _TOKENS.split()))), At("end", Named((goal,)))
    errands = (If(winning, Exists(AllOf((Named((name,)), bears)))) for name in dict.fromkeys(stations))
    return [If(winning, At("start", bears)), *errands]


def history_rules(network: Network, goal: str, theirs: Route, own: Route, random: Random) -> list[Condition]:
    """They tell the mover from this player by their previous moves, which serves even if both are at one station."""

    def features(route: Route) -> list[Condition]:
        lines = dict.fromkeys(hop.by for hop in route if hop.by in network.lines)
        found: list[Condition] = [Count(Act("ride", lines=Lines((line,)))) for line in lines if line]
        return found + [
            At("start", test)
            for hop in route[:1]
            for test in (Named((hop.station,)), *_descriptions(network, hop.station, goal))
        ]

    winning, mine, movers = At("end", Named((goal,))), features(own), features(theirs)
    rules: list[Condition] = [If(Previously(it), Not(winning)) for it in movers if it not in mine]
    rules += [If(winning, Ever(it, "you")) for it in mine if isinstance(it, Count) and it not in movers]
    return random.sample(rules, len(rules))


def later_round(goal: str, round: int) -> Condition:
    """It stops any win and deadlocks nobody, whatever the other rules are."""
    return If(Round(Amount("fewer than", round + 1)), Not(At("end", Named((goal,)))))


def head_starts(network: Network, goal: str, own: str, rivals: Sequence[str], random: Random) -> list[Condition]:
    """Variants with one way into the goal, which at first only this player can reach. The last is sure to be one."""
    free = [name for name in network.stations if name not in (goal, own, *rivals) and name in network.stops_to(goal)]
    theirs = {test for rival in rivals for test in _descriptions(network, rival, goal)}
    tests = [test for test in _descriptions(network, own, goal) if test not in theirs]
    doors = [Named((name,)) for name in random.choices(free, k=4)] if free else []
    keys = [*random.sample(tests, min(len(tests), 3)), Named((own,))]
    return [
        All((If(At("end", Named((goal,))), At("start", door)), If(At("end", door), At("start", key))))
        for door, key in zip(doors, keys, strict=False)
    ]


def delaying_rules(network: Network, goal: str, move: Move, random: Random) -> list[Condition]:
    """Against a move that is no win: each slows a pawn that stands where the mover's does."""
    limits = [Count(Act("ride"), Amount("at most", stops)) for stops in (1, 2)]
    tests = [*_descriptions(network, move.route[0].station, goal)]
    rules: list[Condition] = [
        If(At("start", test), random.choice(limits)) for test in random.sample(tests, min(len(tests), 3))
    ]
    return [*rules, If(At("start", Named((move.route[0].station,))), limits[0])]


def candidate_rules(network: Network, goal: str, move: Move, own_station: str, random: Random) -> list[Condition]:
    """In a random order. Many will not fit; the bot checks."""
    origin = move.route[0].station
    winning = At("end", Named((goal,)))
    like_theirs = list(_descriptions(network, origin, goal))
    limits = list(_route_limits(network, move, random))
    rules = [
        *limits,
        *_name_links(),
        *(If(winning, At("start", Themed(topic))) for topic in random.sample(_TOPICS, 3)),
        *(If(winning, limit) for limit in limits),
        *(If(At("start", test), Not(winning)) for test in like_theirs),
        *(If(winning, At("start", test)) for test in _descriptions(network, own_station, goal)),
        *(If(At("start", random.choice(like_theirs)), limit) for limit in limits),
    ]
    random.shuffle(rules)
    return [rule for rule in rules if has_features(network, rule)]


def _descriptions(network: Network, name: str, goal: str) -> Iterator[Test]:
    """Things that are true of a station."""
    station, plain = network.stations[name], network.plain_name(name)
    for feature, holds in (
        ("terminus", station.terminus),
        ("interchange", station.interchange),
        ("main-line", station.main_line),
    ):
        yield Feature(feature) if holds else Lacks(Feature(feature))
    yield from (OnLine(Lines((line,))) for line in station.lines[:2])
    yield from [InZone(station.zones)] if station.zones else []
    yield from [OnBank(station.bank)] if station.bank else []
    if letters := letters_of(plain):
        yield Spelt("first", (letters[0],))
        yield Spelt("last", (letters[-1],))
        yield Measured("words", Amount("exactly", len(words_of(plain))))
        yield Measured("letters", Amount("odd" if len(letters) % 2 else "even"))
        yield Measured("vowels", Amount("exactly", measure_of(network, "vowels", name)))
        yield Trait("double-letter") if doubled(plain) else Lacks(Trait("double-letter"))
    if not network.missing("positions"):
        ways = (way for way in ("north", "south", "east", "west") if network.geometry.gains(goal, name, way))
        yield from (Beyond(Named((goal,)), Ways((way,))) for way in ways)


def _route_limits(network: Network, move: Move, random: Random) -> Iterator[Condition]:
    stops = sum(hop.by in network.lines for hop in move.route)
    lines = list(dict.fromkeys(hop.by for hop in move.route if hop.by in network.lines))
    ride = Act("ride")
    yield from (
        Count(ride, Amount("at most", n)) for n in sorted({min(stops - 1, random.randint(3, 9)), stops - 1}) if n > 1
    )
    yield Count(ride, Amount("at most", Quantity(random.choice(["vowels", "letters", "consonants"]))))
    yield Not(Count(Act("change")))
    yield Not(Count(Act("change", InZone(network.zones[:1]))))
    yield Not(Count(Act("river")))
    yield SameLine()
    yield Count(Spread("zones"), Amount("at most", random.randint(1, 2)))
    for feature in ("interchange", "main-line"):
        yield Not(Count(Act("pass", Feature(feature)), Amount("more than", random.randint(1, 3))))
    for line in random.sample(sorted(network.lines), min(2, len(network.lines))):
        yield Not(Count(Crossing(line))) if line not in lines else Not(Count(Act("change", lines=Lines((line,)))))


def _name_links() -> Iterator[Condition]:
    yield At("end", Shares(_START, "any", "first"))
    yield At("end", Shares(_START, "first", "any"))
    yield At("end", Shares(_START, "any", "last"))
    yield At("end", Lacks(Shares(_START, "last", "last")))
    yield At("end", Measured("words", Amount("within", Quantity("words"), 1)))
    yield At("end", Measured("letters", Amount("within", Quantity("letters"), 4)))
    yield If(Count(Act("change")), At("end", Alphabetical(_START, False)))
