"""Setting up, moving and passing."""

from __future__ import annotations

import re

from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Explanation, Ruling, Verdict, parse_move
from mcref.rulebook.board import Board, kind_key
from mcref.rulebook.moves import RuledMoves, Wish
from mcref.rulebook.placing import parse_kind, parse_move_with_token
from mcref.rulebook.rounds.clerk import Clerk, refused
from mcref.rulebook.rounds.state import PAWN, VARIANT


def starting_places(clerk: Clerk) -> RuledMoves:
    taken = tuple(seat.station for seat in clerk.state.seats if seat)
    return RuledMoves(clerk.network, clerk.goal, (), Board(pawns=taken), at_table=True)


def place_pawn(clerk: Clerk, player: str, text: str) -> Ruling:
    origin, station, via = parse_move(clerk.network, text)
    if origin or via:
        raise InvalidCall("Play has not begun. Name just the terminus where your pawn starts.")
    verdict = starting_places(clerk).check(None, station)
    if not verdict.legal:
        return Ruling(verdict)
    clerk.add("pawn", player=player, station=station)
    waiting = clerk.state.queue[1:]
    clerk.ask(PAWN if waiting else VARIANT, waiting or [clerk.state.mover])
    return clerk.ruling(verdict)


def make_move(clerk: Clerk, player: str, text: str) -> Ruling:
    call, token = parse_move_with_token(clerk.network, text)
    here = clerk.state.position().seats[0].station
    if call.origin not in (None, here):
        why = Explanation(f"{player} is at {here}, not at {call.origin}.", (), "wrong-start", "the start")
        return Ruling(Verdict(False, why, call.origin, call.destination))
    if token:
        known = (kind for kind in clerk.state.kinds if kind_key(kind) == kind_key(token.kind))
        token = token._replace(kind=next(known, token.kind))
    verdict, move = clerk.moves().judge(Wish(here, call.destination, call.via, token))
    if move is None:
        return Ruling(verdict)
    clerk.announce(move)
    return clerk.ruling(verdict, "The rules call for that token. Place it?" if move.token and not token else "")


def pass_turn(clerk: Clerk, player: str, rest: str) -> Ruling:
    clerk.add("passed")
    clerk.end_turn()
    clerk.warn_of_stalemate()
    return clerk.ruling(f"{player} passes.")


def declare_supply(clerk: Clerk, player: str, rest: str) -> Ruling:
    if not rest:
        raise IncompleteCall("How many of which token?", "supply", ["3 blocks"])
    found = re.fullmatch(r"(?:of )?([0-9]{1,4}) (.+)", rest) or re.fullmatch(r"(?:of )?(.+?):? ([0-9]{1,4})", rest)
    if not found:
        raise InvalidCall("Give a number and a kind of token, as in `supply 3 blocks`.")
    number, name = found.groups() if found[1].isdecimal() else found.groups()[::-1]
    kind = parse_kind(name)
    kind = kind.removesuffix("s") if kind_key(kind) == kind_key(kind.removesuffix("s")) and kind[-2:] != "ss" else kind
    state = clerk.state
    if state.proposal or state.move or kind_key(kind) in map(kind_key, state.kinds):
        # A later limit could undo what the referee has proved about a rule.
        return refused("supply", "A supply is declared between moves, before its kind has been placed or mentioned.")
    clerk.add("supply", kind=kind, count=int(number))
    return clerk.ruling(f"{player} declares the supply of {kind} tokens: {int(number)}.")
