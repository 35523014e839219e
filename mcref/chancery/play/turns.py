"""Setting up, moving and passing."""

import re

from mcref.chancery.play.parsing import facing_goal, parse_journey, parse_kind
from mcref.chancery.play.procedure import Clerk, refused
from mcref.chancery.play.state import Stage
from mcref.chancery.play.votes import open_ballot
from mcref.chancery.rules.board import kind_key
from mcref.chancery.rules.table import Tokens
from mcref.chancery.search.generator import StartingPlaces, Wish
from mcref.errors import IncompleteCall, InvalidCall
from mcref.game import Explanation, Ruling, Verdict
from mcref.prose import NUMBER_WORDS, counted

_NUMBERS = {word: str(number) for number, word in enumerate(NUMBER_WORDS)} | {"a": "1", "an": "1"}


def place_pawn(clerk: Clerk, player: str, text: str) -> Ruling:
    (origin, station, via), token, _ = parse_journey(clerk.network, text, ())
    if origin or via or token:
        raise InvalidCall("Play has not begun. Name just the terminus where your pawn starts.")
    verdict = StartingPlaces(clerk.network, clerk.goal, clerk.state.stations).check(None, station)
    if not verdict.legal:
        return Ruling(verdict)
    clerk.add("pawn", player=player, station=station)
    waiting = clerk.state.queue[1:]
    clerk.ask(Stage.PAWN if waiting else Stage.VARIANT, waiting or [clerk.state.mover])
    return clerk.ruling(verdict)


def make_move(clerk: Clerk, player: str, text: str) -> Ruling:
    call, token, lines = parse_journey(clerk.network, text, clerk.state.kinds)
    here = clerk.state.here
    if call.origin not in (None, here):
        why = Explanation(f"{player} is at {here}, not at {call.origin}.", (), "wrong-start", "the start")
        return Ruling(Verdict(False, why, call.origin, call.destination))
    if token:
        known = (kind for kind in clerk.state.kinds if kind_key(kind) == kind_key(token.kind))
        token = facing_goal(token._replace(kind=next(known, token.kind)), clerk.goal)
    verdict, move = clerk.moves().judge(wish := Wish(here, call.destination, call.via, token, lines))
    if move and call.via and re.fullmatch(r"(?i)(?!.*\b(?:via|through)\b).*\bchang(?:e|ing) at .*", text):
        # The plainest route through a station may change somewhere else.
        changing = clerk.moves().judge(wish._replace(changes=call.via))
        verdict, move = changing if changing[1] else (verdict, move)
    if move is None:
        return Ruling(verdict)
    clerk.announce(move)
    return clerk.ruling(verdict, "The rules call for that token. Place it?" if move.token and not token else "")


def pass_turn(clerk: Clerk, player: str, rest: str) -> Ruling:
    clerk.add("passed")
    clerk.end_turn()
    clerk.warn_of_stalemate()
    state = clerk.state
    last = state.turns[-2 * len(state.players) :]
    is_stuck = len(last) == 2 * len(state.players) and not any(turn.route for turn in last) and not state.hopeless
    return clerk.ruling(f"{player} passes.{' If nobody can win, `stalemate` ends the game.' * is_stuck}")


def declare_supply(clerk: Clerk, player: str, rest: str) -> Ruling:
    if not rest:
        raise IncompleteCall("How many of which token?", "supply", ["3 blocks"])
    rest = " ".join(_NUMBERS.get(word.lower(), word) for word in rest.split())
    found = re.fullmatch(r"(?:of )?([0-9]{1,4}) (.+)", rest) or re.fullmatch(r"(?:of )?(.+?):? ([0-9]{1,4})", rest)
    if not found:
        raise InvalidCall("Give a number and a kind of token, as in `supply 3 blocks`.")
    number, name = found.groups() if found[1].isdecimal() else found.groups()[::-1]
    kind = parse_kind(name)
    kind = kind.removesuffix("s") if kind_key(kind) == kind_key(kind.removesuffix("s")) and kind[-2:] != "ss" else kind
    state = clerk.state
    key = kind_key(kind)
    if key in (kind_key(declared) for declared, _ in state.supplies):
        return refused("supply", f"The supply of {kind} tokens has been declared already.")
    if any(kind_key(tokens.kind or "") == key for law in state.laws if law.tree for tokens in law.tree.find(Tokens)):
        # A later limit could undo what the referee has proved about that rule.
        return refused("supply", f"A rule mentions {kind} tokens, so it is too late to limit them.")
    placed = [token for token in state.tokens if kind_key(token.kind) == key]
    if len(placed) > int(number):
        return refused("supply", f"The board holds {counted(len(placed), f'{kind} token')} already.")
    open_ballot(clerk, "supply", player, None, terms=[kind, int(number)])
    return clerk.ruling(f"{player} proposes a supply of {counted(int(number), f'{kind} token')}.")
