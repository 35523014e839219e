"""A position given as command-line options, for `check`, `moves` and `vet`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from mcref.errors import InvalidCall
from mcref.game import Option, Setup, parse_move
from mcref.network import Route
from mcref.prose import quoted
from mcref.rulebook.board import DIE_FACES, Board
from mcref.rulebook.english.setting import Setting
from mcref.rulebook.law import Law
from mcref.rulebook.moves import Move, RuledMoves, Wish, find_move
from mcref.rulebook.placing import parse_token
from mcref.rulebook.speech import read_law

OPTIONS = (
    Option("rule", "TEXT", "A rule in force. `NAME: TEXT` names it; `table TEXT` is one for the players to judge."),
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
        self.setting = Setting(network, setup.goal, (), tuple(kinds))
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
