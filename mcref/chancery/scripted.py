"""A position given as command-line options, for `check` and `moves`, and the report of `vet` on a rule in it."""

from collections.abc import Mapping, Sequence

from mcref.chancery.deadlock.position import Position, Seat
from mcref.chancery.deadlock.report import Report
from mcref.chancery.language.definitions import parse_definition
from mcref.chancery.language.setting import Setting, Vetoed
from mcref.chancery.language.speech import read_law
from mcref.chancery.play.parsing import parse_move_with_token, parse_token
from mcref.chancery.routes.graph import FAR, atlas_of
from mcref.chancery.routes.search import TooHard
from mcref.chancery.rules.board import DIE_FACES, Board
from mcref.chancery.rules.law import Law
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
    def __init__(self, setup: Setup, options: Mapping[str, Sequence[str]]) -> None:
        self.network = network = setup.network
        self.goal = setup.goal
        tokens = tuple(parse_token(network, text) for text in options.get("token", ()))
        placed, roll, previous = (_single(options, name) for name in ("place", "roll", "previous"))
        self.placed = None if placed is None else parse_token(network, placed)
        kinds = sorted({token.kind for token in (*tokens, self.placed) if token})
        definitions = tuple(map(parse_definition, options.get("define", ())))
        self.setting = Setting(network, setup.goal, (), tuple(kinds), definitions)
        self.laws: list[Law] = [read_law(text, self.setting, n) for n, text in enumerate(options.get("rule", ()), 1)]
        if roll is not None and roll not in map(str, DIE_FACES):
            raise InvalidCall(f"A die shows 1 to 6, not {quoted(roll)}.")
        pawns = tuple(map(network.resolve, options.get("pawn", ())))
        route = () if previous is None else self._plain_route(previous)
        self.board = Board(tokens, pawns, None if roll is None else int(roll), route, first_turn=not route)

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
    setup: Setup, rule: str, options: Mapping[str, Sequence[str]], move: str | None = None, *, opening: bool = False
) -> tuple[Report, list[str]]:
    """The report, and notes on anything that had to be assumed. The `pawn` option lists every player, mover first."""
    network, goal = setup.network, setup.goal
    if goal is None:
        raise NoGoal(network.name)
    given = ScriptedPosition(setup, options)
    pawns, notes, wish = list(given.board.pawns), [], None
    if move is not None:
        call, token = parse_move_with_token(network, move)
        origin = call.origin or next(iter(pawns), None)
        if origin in (None, call.destination):
            raise InvalidCall(f'{quoted(move)} is not a move. Give both of its ends, as in "Morden to Bank".')
        wish = Wish(origin or "", call.destination, call.via, token or given.placed)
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
    kinds = sorted({*given.setting.kinds, *([wish.token.kind] if wish and wish.token else [])})
    seats = [Seat(f"Player {number}", station) for number, station in enumerate(pawns, 1)]
    seats[0] = seats[0]._replace(previous=given.board.previous, first_turn=not given.board.previous)
    position = Position(tuple(seats), given.board.tokens, (), given.board.die)
    vetoed = None if wish is None else _vetoed_move(given, position, wish, notes)
    # What no option tells of may be anything, so it counts against no offer.
    told = {
        "tokens": position.tokens,
        "pawns": pawns[1:],
        "previous": given.board.previous,
        "turn": given.board.previous,
    }
    occasion = vetoed and Vetoed(vetoed, position.board(0), frozenset(read for read in told if not told[read]))
    law = read_law(rule, given.setting._replace(kinds=tuple(kinds)), len(given.laws) + 1, vetoed=occasion)
    if len(pawns) == 1 and any(rule.reads & {"tokens", "pawns"} for rule in trees([*given.laws, law])):
        notes.append("With only one player there is nobody to get in the way. Give a --pawn for every player.")
    if vetoed and not given.board.previous and law.tree and "previous" in law.tree.reads:
        notes.append("No --previous was given, so this is taken to be the mover's first move.")
    return Report(network, goal, given.laws, law, position, vetoed, opening=opening), notes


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
