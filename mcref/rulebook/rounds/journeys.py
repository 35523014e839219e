"""A move as people say it: `I'll go to Dollis Hill by way of Holland Park, blocking Holland Park`."""

from __future__ import annotations

import re
from typing import NamedTuple

from mcref.errors import InvalidCall, UnknownStation
from mcref.game import MoveCall
from mcref.network import Network
from mcref.prose import NUMBER_WORDS
from mcref.rulebook.board import Token, kind_key
from mcref.rulebook.placing import parse_move_with_token
from mcref.rulebook.rounds.phrases import SPEAKER

_GOING = r"(?:mov(?:e|ing)|go(?:ing)?|start(?:ing)?|begin|head(?:ing)?|travel|ride|take|play|call|choose)"
_PAWN = r"(?:(?:place|put|move) )?(?:(?:my|a) )?pawn"
_AND = r"(?:[,;] (?:and )?| and | \+ )"
_REWRITES = (
    (rf"^{SPEAKER}?(?:(?:{_PAWN}|{_GOING}) )?(?:(?:to|at|on) )?", ""),
    (r",? please[.!]*$", ""),
    (r",? (?:(?:passing |going )?through|by way of|chang(?:e|ing) at) ", " via "),
    (rf"(?:{_AND}| )(?:add(?:ing)?|lay(?:ing)?) (.+?) to ", r", place \1 on "),
    (rf"(?:{_AND}| )(?:add(?:ing)?|lay(?:ing)?|leave|with|token) | \+ ", ", place "),
    # A cube that is said to block is a block: rules know a token only by what it does.
    (r"\b(?:place|placing|put|putting) .+?( (?:on|at) .+?),? (?:which|and (?:this|that)) (\w+)s it\W*$", r"place \2\1"),
)
_USUAL_KINDS = ("block", "revanche", "close", "mark")


class Journey(NamedTuple):
    call: MoveCall
    token: Token | None
    line: str | None = None  # one that the mover says they ride


def parse_journey(network: Network, text: str, kinds: tuple[str, ...]) -> Journey:
    """`kinds` are those of the game's tokens. A station's own name may hold any word, so the plain form goes first."""
    try:
        journey = Journey(*parse_move_with_token(network, text))
    except (UnknownStation, InvalidCall):
        text, line = _without_line(network, text)
        for pattern, plain in _REWRITES:
            text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
        journey = Journey(*parse_move_with_token(network, _with_verb_as_token(text, kinds)), line)
    if journey.token and re.match(rf"(?:\d+|{'|'.join(NUMBER_WORDS[2:])}) .*s$", journey.token.kind):
        raise InvalidCall("A move adds one token at most.")
    return journey


def _without_line(network: Network, text: str) -> tuple[str, str | None]:
    for name, line in network.lines.items():
        called = "|".join(re.escape(each) for each in (line.label, name))
        if found := re.search(rf"(?i),? (?:on|by|via|along|using) (?:the )?(?:{called})(?=[,;.!]|$| via | and )", text):
            return text[: found.start()] + text[found.end() :], name
    return text, None


def _with_verb_as_token(text: str, kinds: tuple[str, ...]) -> str:
    """`blocking Bank` places a block. `avoiding Bank` must not place an avoid, so the verb has to be a known kind."""
    by_key = {kind_key(kind): kind for kind in (*_USUAL_KINDS, *kinds)}
    for found in re.finditer(rf"(?i){_AND}(\w+?)(?:ing)?(?: (?:on |at )?|@)", text):
        if kind := by_key.get(kind_key(found[1])):
            where = re.sub(r"(?i)^(?:it|there)\b", "", text[found.end() :]).strip(" .!")
            on = " on " if where and not where.startswith(("facing", "pointing", "showing")) else " "
            return f"{text[: found.start()]}, place {kind}{on}{where}"
    return text
