"""The rules read plainly, on whole routes, with none of the referee's formulas, masks or searches."""

from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import NamedTuple

from mcref.chancery.rules import acts, distance, history, logic, order, spelling, stations, table
from mcref.chancery.rules.amounts import Amount, Quantity
from mcref.chancery.rules.board import Token
from mcref.network import LINK, Hop
from tests.chancery.search.plain_crossing import crossings


def walks(network, origin, most_steps):
    """Every route that ends elsewhere and never turns straight back."""
    ways = {name: {(other, LINK) for other in station.links} for name, station in network.stations.items()}
    for line in network.lines.values():
        for a, b in (pair for run in line.runs for pair in pairwise(run)):
            ways[a].add((b, line.name))
            ways[b].add((a, line.name))
    routes = [(Hop(origin, None),)]
    for _ in range(most_steps):
        routes = [
            (*route, Hop(*way))
            for route in routes
            for way in sorted(ways[route[-1].station])
            if len(route) < 2 or way[0] != route[-2].station
        ]
        yield from (route for route in routes if route[-1].station != origin)


def rides(route):
    return [(a.station, b.station, b.by) for a, b in pairwise(route) if b.by != LINK]


def changes(route):
    """The stations at which the line changes. A link is a change unless it comes first."""
    return [a.station for a, b in pairwise(route[1:]) if b.by == LINK or a.by not in (LINK, b.by)]


def legs_of(route):
    """The line and the stops of each."""
    return [(line, len(list(hops))) for line, hops in groupby(hop.by for hop in route[1:]) if line != LINK]


@lru_cache(16)
def fewest_changes(network, origin):
    routes = sorted(walks(network, origin, len(network.stations) - 1), key=plainness, reverse=True)
    return {route[-1].station: len(changes(route)) for route in routes}


def plainness(route):
    return len(changes(route)), len(rides(route)), [hop.station for hop in route], [hop.by for hop in route[1:]]


def visits_in_order(route, via):
    passed = (hop.station for hop in route[1:-1])
    return all(station in passed for station in via)


def with_any_token(route, sorts):
    return [None, *(Token(kind, hop.station, facing) for kind, facing in sorts for hop in route)]


class Plain(NamedTuple):
    network: object
    board: object
    route: tuple
    token: Token | None = None

    def obeys(self, rules):
        return all(self.holds(rule) for rule in rules if self.applies(rule))

    def applies(self, rule):
        """A comparison with a move that does not exist holds."""
        roles = [node.role for kind in (stations.Role, Quantity) for node in rule.find(kind)]
        own = "previous" in roles or any(rule.find(table.AsBefore))
        rivals = "rival" in roles or any(rule.find(history.AsRival))
        return (self.board.previous or not own) and (self.board.rival or not rivals)

    def heeds(self, by, player):
        return by == "anyone" or (by == "you") == (player == self.board.past.me)

    def turns(self, by="you"):
        return [turn for turn in self.board.past.turns if self.heeds(by, turn.player)]

    def moves(self, by):
        return [turn.route for turn in self.turns(by) if turn.route]

    def homes(self, by):
        return [station for player, station in self.board.past.homes if self.heeds(by, player)]

    def holds(self, condition):
        board, route, token = self.board, self.route, self.token
        match condition:
            case logic.Not():
                return not self.holds(condition.condition)
            case logic.All():
                return all(map(self.holds, condition.parts))
            case logic.Either():
                return any(map(self.holds, condition.parts))
            case logic.If():
                return self.holds(condition.then) or not self.holds(condition.condition)
            case acts.At():
                return self.fits(condition.test, self.station(condition.role))
            case acts.Count():
                return self.amounts_to(self.count(condition.what), condition.amount)
            case acts.SameLine():
                return not rides(route) or rides(route)[0][2] == route[-1].by
            case acts.RidesLineOf():
                ridden = (self.network.lines[line] for _, _, line in rides(route))
                return any(self.fits(condition.of, name) for line in ridden for run in line.runs for name in run)
            case table.Places():
                return bool(token) and _is_meant(condition.tokens, token) and self.fits(condition.where, token.station)
            case table.Exists():
                fitting = sum(self.fits(condition.test, name) for name in self.network.stations)
                return self.amounts_to(fitting, condition.amount)
            case table.OnBoard():
                return self.amounts_to(sum(_is_meant(condition.tokens, t) for t in board.tokens), condition.amount)
            case table.Rolls():
                return board.die in condition.faces
            case table.First():
                return board.first_turn if condition.what == "turn" else not board.previous
            case table.Previously():
                return bool(board.previous) and self._replace(route=board.previous).holds(condition.condition)
            case table.AsBefore(aspect="line"):
                return bool({ride[2] for ride in rides(route)} & {ride[2] for ride in rides(board.previous)})
            case table.AsBefore(aspect="arrival"):
                return any(ride[2] == board.previous[-1].by for ride in rides(route)[:1])
            case history.AsRival():
                return self._replace(board=board._replace(previous=board.rival)).holds(table.AsBefore(condition.aspect))
            case history.RivalDid():
                return bool(board.rival) and self._replace(route=board.rival).holds(condition.condition)
            case history.Ever():
                met = sum(self._replace(route=move).holds(condition.condition) for move in self.moves(condition.by))
                return self.amounts_to(met, condition.amount)
            case history.RidesUsed():
                last = {turn.player: turn.route for turn in self.turns(condition.by) if turn.route}
                moves = last.values() if condition.lately else self.moves(condition.by)
                used = {line for move in moves for _, _, line in rides(move)}
                return any((line in used) != condition.fresh for _, _, line in rides(route))
            case history.Round():
                return self.amounts_to(len(self.turns()) + 1, condition.amount)
            case history.LastTurn():
                return any(_is_sort(turn, condition.what) for turn in self.turns(condition.by)[-1:])
            case history.Turns():
                sorts = sum(_is_sort(turn, condition.what) for turn in self.turns(condition.by))
                return self.amounts_to(sorts, condition.amount)
            case history.Retake():
                return board.past.retaking
            case history.ThisRound():
                past = board.past._replace(turns=self.this_round(), homes=())
                return self._replace(board=board._replace(past=past)).holds(condition.condition)
            case order.Sum():
                counts = self.count(order.Total(condition.counts))
                return self.amounts_to(counts + sum(map(self.measure, condition.quantities)), condition.amount)
            case distance.Covers():
                tenths = sum(round(10 * length) for length in self.lengths(condition.unit))
                return self.amounts_to(tenths, Amount(condition.compare, 10 * condition.length))
            case history.Chips():
                return self.amounts_to(board.past.chips, condition.amount)
            case order.Revisits():
                return len({hop.station for hop in route}) < len(route)
            case order.InTurn():
                first = min(self.moments(condition.other), default=len(route))
                return any((moment > first) == condition.after for moment in self.moments(condition.what))
        raise NotImplementedError(condition)

    def this_round(self):
        turns = self.board.past.turns
        return tuple(turns[len(turns) - len(turns) % len(self.board.past.homes) :])

    def lengths(self, unit):
        kilometres = (self.network.geometry.distance(a.station, b.station) for a, b in pairwise(self.route))
        return [each / (1.609344 if unit == "miles" else 1) for each in kilometres]

    def moments(self, act):
        """When the route does it: at a station's place along it, or half way through a step."""
        counts = [self._replace(route=self.route[:end]).count(act) for end in range(2, len(self.route) + 1)]
        late = {"pass": 0, "change": 0.25}.get(act.kind, 0.5)
        return [step + late for step, (a, b) in enumerate(pairwise([0, *counts])) if b > a]

    def station(self, role):
        if role == "rival":
            return self.board.rival[-1].station
        return (self.board.previous[0] if role == "previous" else self.route[0 if role == "start" else -1]).station

    def count(self, what):
        route, stations = self.route, self.network.stations
        names = [hop.station for hop in route]
        match what:
            case order.Total():
                return sum(self.count(order.SUMMANDS[name]) for name in what.of)
            case acts.Legs():
                legs = {"any": legs_of(route), "first": legs_of(route)[:1], "last": legs_of(route)[-1:]}[what.which]
                return sum(stops > what.stops if what.longer else stops < what.stops for _, stops in legs)
            case distance.LongSteps():
                return sum(length > what.length for length in self.lengths(what.unit))
            case acts.Returns():
                return len(legs_of(route)) - len(dict(legs_of(route)))
            case acts.Crossing():
                made_from = crossings(self.network, what.line, names)
                return sum(what.where is None or self.fits(what.where, name) for name in made_from)
            case acts.Spread(over="lines"):
                return len({line for _, _, line in rides(route)})
            case acts.Spread():
                # A boundary station counts as whichever zone gives less, so try every choice.
                choices = product(*([int(zone) for zone in stations[name].zones] for name in names))
                if what.over == "zones":
                    return min(max(zones) - min(zones) + 1 for zones in choices)
                return min(sum(abs(a - b) for a, b in pairwise(zones)) for zones in choices)
            case acts.Act(kind="ride" | "depart" | "arrive" | "board", where=None):
                lines = {
                    "ride": [line for _, _, line in rides(route)],
                    "depart": [line for _, _, line in rides(route)[:1]],
                    "arrive": [route[-1].by],
                    "board": [b.by for a, b in pairwise(route) if b.by not in (LINK, a.by)],
                }[what.kind]
                return sum(what.lines is None or line in what.lines.names for line in lines)
            case acts.Act(kind="ride"):
                return sum(self.fits(what.where, a) and self.fits(what.where, b) for a, b, _ in rides(route))
            case acts.Act(kind="pass" | "enter" | "change"):
                at = {"pass": names[1:-1], "enter": names[1:], "change": changes(route)}[what.kind]
                return sum(what.where is None or self.fits(what.where, name) for name in at)
            case acts.Act(kind="river"):
                return sum(stations[a].bank != stations[b].bank for a, b in pairwise(names))
            case acts.Act(kind="link"):
                return sum(hop.by == LINK for hop in route)
        raise NotImplementedError(what)

    def amounts_to(self, count, amount):
        value = amount.value
        if isinstance(value, Quantity):
            value = self.measure(value)
        return {
            "at most": count <= value,
            "at least": count >= value,
            "exactly": count == value,
            "fewer than": count < value,
            "more than": count > value,
            "between": value <= count <= amount.other,
            "within": abs(count - value) <= amount.other,
            "odd": count % 2 == 1,
            "even": count % 2 == 0,
            "multiple": bool(value) and count % value == 0,
            "prime": count > 1 and all(count % factor for factor in range(2, count)),
            "Fibonacci": count in (0, 1, 2, 3, 5, 8, 13, 21),
            "triangular": count in (0, 1, 3, 6, 10, 15, 21),
            "power-of-two": count in (1, 2, 4, 8, 16),
        }[amount.compare]

    def measure(self, quantity):
        others, earlier = self.board.past.others_chips, self.moves("you")
        match quantity.measure:
            case "die":
                return self.board.die
            case "zone":
                return min(map(int, self.network.stations[self.station(quantity.role)].zones))
            case "most chips" | "fewest chips" | "rival chips":
                return {"most": max(others), "fewest": min(others), "rival": others[-1]}[quantity.measure.split()[0]]
            case "round":
                return len(self.turns()) + 1
            case "stops so far":
                return sum(len(rides(move)) for move in earlier)
            case "changes so far":
                return sum(len(changes(move)) for move in earlier)
            case "different lines so far":
                return len({line for move in earlier for _, _, line in rides(move)})
            case "fewest changes":
                return fewest_changes(self.network, self.route[0].station)[self.route[-1].station]
        move = self.board.rival if quantity.role == "rival" else self.board.previous
        return len(rides(move) if quantity.measure == "stops" else self.station(quantity.role))

    def fits(self, test, name):
        station = self.network.stations[name]
        match test:
            case logic.Lacks():
                return not self.fits(test.test, name)
            case logic.AllOf():
                return all(self.fits(part, name) for part in test.tests)
            case logic.AnyOf():
                return any(self.fits(part, name) for part in test.tests)
            case stations.Named():
                return name in test.names
            case stations.Role():
                return name == self.station(test.role)
            case stations.Feature():
                return {"any": True, "interchange": station.interchange, "terminus": station.terminus}[test.name]
            case stations.InZone():
                return any(zone in station.zones for zone in test.zones)
            case stations.OnBank():
                return station.bank == test.bank
            case stations.NextTo():
                return any(self.fits(test.of, other) for other in self.network.adjacent(name))
            case stations.BeyondSome():
                points, (way,) = self.network.geometry.points, test.ways.names
                axis, sign = {"north": (1, 1), "west": (0, -1)}[way]
                gains = (points[name][axis] - points[of][axis] for of in points if self.fits(test.of, of))
                return (all if test.every else any)((sign * gain > 0) != test.ways.others for gain in gains)
            case spelling.Shares(mine="first", theirs="first"):
                return name[0] == self.station(test.other.role)[0]
            case spelling.Alphabetical(later=True):
                return name > self.station(test.other.role)
            case table.Bears():
                there = sum(token.station == name and _is_meant(test.tokens, token) for token in self.board.tokens)
                return self.amounts_to(there, test.amount)
            case table.Occupied():
                return name in self.board.pawns
            case table.OnPreviousRoute():
                move = self.board.rival if test.role == "rival" else self.board.previous
                names = [hop.station for hop in move]
                used = {"passed": names[1:-1], "visited": names, "changed": changes(move), "started": names[:1]}
                return name in used[test.use]
            case table.Pointed():
                start, points = self.route[0].station, self.network.geometry.points
                there = (t for t in self.board.tokens if t.station == start and _is_meant(test.tokens, t))
                return points[name][1] > points[start][1] or not any(token.facing == "north" for token in there)
            case distance.Apart():
                others = (other for other in self.network.stations if self.fits(test.other, other))
                return any(self.network.geometry.distance(name, other) <= test.amount.value for other in others)
            case history.Been(how="changed"):
                return sum(changes(move).count(name) for move in self.moves(test.by)) >= test.times
            case history.Home():
                return name in self.homes(test.by)
            case history.Been():
                first = -1 if test.how == "landed" else 1
                reached = [hop.station for move in self.moves(test.by) for hop in move[first:]]
                return reached.count(name) + (name in self.homes(test.by)) >= test.times
        raise NotImplementedError(test)


def _is_sort(turn, what):
    return {"vetoed": turn.vetoed, "passed": not turn.route, "moved": bool(turn.route)}[what]


def _is_meant(tokens, token):
    facing_fits = not tokens.facings or (token.facing in tokens.facings) != tokens.others
    return tokens.kind in (None, token.kind) and facing_fits
