"""A position given as command-line options, for `check` and `moves`, and the report of `vet` on a rule in it."""

from collections.abc import Mapping, Sequence

from mcref.chancery.deadlock.position import Position, Seat
from mcref.chancery.deadlock.report import Report
from mcref.chancery.language.definitions import parse_definition
from mcref.chancery.language.setting import Setting, Vetoed
from mcref.chancery.language.speech import read_law
from mcref.chancery.play.parsing import facing_goal, parse_journey, parse_token
from mcref.chancery.play.state import TableState
from mcref.chancery.routes.graph import FAR, atlas_of
from mcref.chancery.routes.search import TooHard
from mcref.chancery.rules.board import DIE_FACES, Board, Past, Token, Turn
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.topics import with_additions
from mcref.chancery.search.generator import Move, RuledMoves, Wish, boards_by_die, find_move, trees
from mcref.errors import InvalidCall, NoGoal
from mcref.game import Option, Setup, parse_move
from mcref.network import Route
from mcref.prose import listed, quoted

OPTIONS = (
    Option("rule", "TEXT", "A rule in force. `NAME: TEXT` names it; `table TEXT` is one for the players to judge."),
    Option("define", "TEXT", "A word for the rules to use, as in `strile means cross`."),
    Option("token", "KIND@STATION", "A token on the board. `die facing 4@Bank` gives it a facing."),
    Option("pawn", "STATION", "Another player's pawn. For vet, any player's, the mover first."),
    Option("place", "KIND@STATION", "The token that this move adds."),
    Option("roll", "N", "What the die shows this turn."),
    Option("previous", "MOVE", 'The mover\'s previous move, as in "Bank to Oval".'),
)


class ScriptedPosition:
    """The options add to the position of a game, if there is one."""

    def __init__(self, setup: Setup, options: Mapping[str, Sequence[str]], state: TableState | None = None) -> None:
        self.network = network = setup.network
        self.goal = setup.goal
        tokens = tuple(self._token(text) for text in options.get("token", ()))
        placed, roll, previous = (_single(options, name) for name in ("place", "roll", "previous"))
        self.placed = None if placed is None else self._token(placed)
        kinds = sorted({*(token.kind for token in (*tokens, self.placed) if token), *(state.kinds if state else ())})
        definitions = (*(state.definitions if state else ()), *map(parse_definition, options.get("define", ())))
        self.setting = Setting(network, setup.goal, state.players if state else (), tuple(kinds), definitions)
        self.additions = state.additions if state else ()
        self.laws = list(state.laws if state else ())
        for text in options.get("rule", ()):
            self.laws.append(self.hear(text))
        if roll is not None and roll not in map(str, DIE_FACES):
            raise InvalidCall(f"A die shows 1 to 6, not {quoted(roll)}.")
        die = None if roll is None else int(roll)
        if state is None:
            pawns = tuple(map(network.resolve, options.get("pawn", ())))
            route = () if previous is None else self._plain_route(previous)
            homes = [("", hop.station) for hop in route[:1]] + [("another", station) for station in pawns]
            past = Past((Turn("", route),) * bool(route), tuple(homes))
            self.position, self.board = None, Board(tokens, pawns, die, route, first_turn=not route, past=past)
        elif previous is not None or options.get("pawn"):
            raise InvalidCall("--game tells where the pawns are and have been. Leave out --pawn and --previous.")
        else:
            position = state.opening_position() if state.is_opening else state.position()
            self.position = position._replace(tokens=position.tokens + tokens, die=die or position.die)
            self.board = self.position.board(0)

    def _token(self, text: str) -> Token:
        return facing_goal(parse_token(self.network, text), self.goal)

    def hear(self, text: str, vetoed: Vetoed | None = None) -> Law:
        law = read_law(text, self.setting, max((law.number for law in self.laws), default=0) + 1, vetoed=vetoed)
        return law._replace(tree=law.tree and with_additions(law.tree, self.additions))

    def _plain_route(self, text: str) -> Route:
        origin, destination, via = parse_move(self.network, text)
        found = (
            None
            if origin in (None, destination)
            else find_move(self.network, [], Board(), Wish(origin or "", destination, via))
        )
        if not isinstance(found, Move):
            raise InvalidCall(f'{quoted(text)} is not a move. Give both of its ends, as in "Bank to Oval".')
        return found.route

    def moves(self) -> RuledMoves:
        return RuledMoves(self.network, self.goal, self.laws, self.board, self.placed)


def _single(options: Mapping[str, Sequence[str]], name: str) -> str | None:
    values = options.get(name, ())
    if len(values) > 1:
        raise InvalidCall(f"Give --{name} only once.")
    return values[0].strip() if values else None


def vet_rule(
    setup: Setup,
    rule: str,
    options: Mapping[str, Sequence[str]],
    move: str | None = None,
    *,
    opening: bool = False,
    state: TableState | None = None,
) -> tuple[Report, list[str]]:
    """The report, and notes on anything that had to be assumed. The `pawn` option lists every player, mover first.

    In a game, the rule is by default a veto of the move that is waiting, or the variant if that is due.
    """
    network, goal, notes, wish = setup.network, setup.goal, list[str](), None
    if goal is None:
        raise NoGoal(network.name)
    if state and not all(state.seats):
        raise InvalidCall("A rule is vetted once every pawn is down, and in this game some are not.")
    given = ScriptedPosition(setup, options, state)
    here = given.position.seats[0].station if given.position else next(iter(given.board.pawns), None)
    if move is not None:
        call, token, lines = parse_journey(network, move, given.setting.kinds)
        if (origin := call.origin or here) in (None, call.destination):
            raise InvalidCall(f'{quoted(move)} is not a move. Give both of its ends, as in "Morden to Bank".')
        if given.position and origin != here:
            raise InvalidCall(f"{given.position.seats[0].name} is to move from {here}, not from {origin}.")
        wish = Wish(
            origin or "", call.destination, call.via, facing_goal(token, goal) if token else given.placed, lines
        )
        kinds = {*given.setting.kinds, *([wish.token.kind] if wish.token else [])}
        given.setting = given.setting._replace(kinds=tuple(sorted(kinds)))
    position = given.position or _supposed_position(given, goal, wish, notes)
    vetoed = _vetoed_move(given, position, wish, notes) if wish else state.move if state and not opening else None
    # What no option tells of may be anything, so it counts against no offer.
    previous = given.board.previous
    told = {"tokens": position.tokens, "pawns": position.seats[1:], "previous": previous, "turn": previous}
    unknown = frozenset(read for read in (*told, "past", "rival") if not (state or told.get(read)))
    law = given.hear(rule, vetoed and Vetoed(vetoed, position.board(0), unknown))
    if len(position.seats) == 1 and any(rule.reads & {"tokens", "pawns"} for rule in trees([*given.laws, law])):
        notes.append("With only one player there is nobody to get in the way. Give a --pawn for every player.")
    if vetoed and law.tree and "previous" in law.tree.reads & unknown:
        notes.append("No --previous was given, so this is taken to be the mover's first move.")
    if law.tree and law.tree.reads & unknown & {"past", "rival"}:
        notes.append("No --game was given, so the game is taken to begin here, with two chips each.")
    opening = opening or bool(state and state.is_opening and not vetoed)
    return Report(network, goal, given.laws, law, position, vetoed, opening=opening), notes


def _supposed_position(given: ScriptedPosition, goal: str, wish: Wish | None, notes: list[str]) -> Position:
    network, pawns, previous = given.network, list(given.board.pawns), given.board.previous
    if wish:
        if wish.origin not in pawns:
            notes += [f"No --pawn is at {wish.origin}, so the mover is taken to be one more player."] if pawns else []
            pawns.insert(0, wish.origin)
        mover = pawns.index(wish.origin)
        pawns = pawns[mover:] + pawns[:mover]
    if not pawns:
        distance = atlas_of(network).stops_to(goal)
        ends = [name for name, station in network.stations.items() if station.terminus and 0 < distance[name] < FAR]
        pawns = sorted(ends or network.adjacent(goal), key=lambda name: (-distance[name], name))[:2]
        notes.append(f"No --pawn was given, so the players are taken to be at {listed(pawns)}.")
    if goal in pawns:
        raise InvalidCall(f"A pawn at {goal} has won already. Put it somewhere else.")
    seats = [Seat(f"Player {number}", station) for number, station in enumerate(pawns, 1)]
    seats[0] = seats[0]._replace(previous=previous, first_turn=not previous)
    homes = tuple((seat.name, seat.previous[0].station if seat.previous else seat.station) for seat in seats)
    pasts = tuple(Past((Turn(seats[0].name, previous),) * bool(previous), homes, seat.name) for seat in seats)
    return Position(tuple(seats), given.board.tokens, (), given.board.die, pasts)


def _vetoed_move(given: ScriptedPosition, position: Position, wish: Wish, notes: list[str]) -> Move:
    """The move as the referee would have announced it under the earlier rules."""
    for rules in (trees(given.laws), []):
        for board in boards_by_die(rules, position.board(0)):
            try:
                found = find_move(given.network, rules, board, wish)
            except TooHard:
                continue
            if isinstance(found, Move):
                return found
        notes.append("The earlier rules leave that move no route, so its plainest route is used.")
    raise InvalidCall(f"No route joins {wish.origin} to {wish.destination} in that way.")
