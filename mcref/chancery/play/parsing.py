"""A move as people say it, with its line and its token."""

import re
from typing import NamedTuple

from mcref import limits
from mcref.chancery.play.talk import SPEAKER
from mcref.chancery.rules.board import PIECE, PLAIN_KIND, Token, kind_key
from mcref.chancery.rules.letters import letters_of
from mcref.errors import InvalidCall, UnknownStation
from mcref.game import MoveCall, parse_move
from mcref.network import Network
from mcref.prose import NUMBER_WORDS, has_controls, quoted

PLACING = re.compile(
    r"(?i)(?:^|[,;]\s*|\s+)(?:and\s+)?(?:place|placing|put|putting|drop|dropping|leaving)\s+(?:(?:off|down)\s+)?"
)
_FACING = re.compile(r"(?i)\s+(?:facing|pointing|showing)\s+(?:(?:to|towards?)\s+)?(?:(?:an?|the|due)\s+)?")
_WHERE = re.compile(r"(?i)\s+(?:on|at)\s+|\s*@\s*")
_THERE = re.compile(r"(?i)\s+(?:there|on it)\W*$|\s+behind(?: me)?(?= (?:at|on) )")
_USUAL_FACING = re.compile(r"(?:north|south)(?:-east|-west)?|east|west|up|down|left|right|heads|tails|\d+")
_FACES = {word: str(n) for n, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)}


def parse_kind(text: str) -> str:
    kind = re.sub(r"(?i)^(?:an?|the|my|one)\s+", "", text.strip().strip('"'))
    kind = re.sub(rf"(?i)(?:\s+{PIECE})+$|^(?:token|counter|marker)s?$", "", kind)
    kind = " ".join(kind.replace('"', "").lower().split())
    if has_controls(kind) or len(kind) > limits.PLAYER_NAME_CHARACTERS or (kind and not letters_of(kind)):
        raise InvalidCall(f"{quoted(text)} cannot name a kind of token. Use a word or two, such as `block`.")
    return PLAIN_KIND if kind in ("", "token", "counter", "marker") else kind


def _end_of_facing(network: Network, text: str) -> int:
    """Where the token's place begins. The `on` of a station that it faces, such as Harrow on the Hill, is not that."""
    ends = [*(found.start() for found in _WHERE.finditer(text)), len(text)]
    names = (end for end in reversed(ends) if "@" not in text[:end] and network.names.is_whole_name(text[:end]))
    return next(names, ends[0])


def _parse_facing(network: Network, text: str) -> str:
    """A station by its printed name, and anything else in the form that rules use."""
    way = " ".join(text.lower().replace('"', "").split()).strip(" ,.!")
    way = _FACES.get(way) or re.sub(r"^(north|south)[ -]?(east|west)$", r"\1-\2", way)
    if not _USUAL_FACING.fullmatch(way) and network.names.is_whole_name(text):
        return network.resolve(text)
    if has_controls(way) or len(way) > limits.PLAYER_NAME_CHARACTERS or not any(map(str.isalnum, way)):
        raise InvalidCall(f"A token cannot face {quoted(text)}. Give a direction, a number or a station.")
    return way


def facing_goal(token: Token, goal: str | None) -> Token:
    return token._replace(facing=goal) if goal and token.facing == "goal" else token


def parse_token(network: Network, text: str, default_station: str | None = None) -> Token:
    """`KIND on STATION` or `KIND@STATION`, with `facing WAY` after either part."""
    text, facing = _THERE.sub("", text.strip()), None
    if found := _FACING.search(text):
        text, rest = text[: found.start()].rstrip(","), text[found.end() :]
        end = len(rest) if _WHERE.search(text) else _end_of_facing(network, rest)
        text, facing = _THERE.sub("", text + rest[end:]), _parse_facing(network, rest[:end])
    kind, *where = _WHERE.split(text, maxsplit=1)
    station = network.resolve(where[0]) if where else default_station
    if station is None:
        raise InvalidCall(f"{quoted(text)} names no station. Write a token as in `block@Bank`.")
    return Token(parse_kind(kind), station, facing)


def parse_move_with_token(network: Network, text: str) -> tuple[MoveCall, Token | None]:
    """A token with no station goes on the destination."""
    cuts = [] if network.names.is_whole_name(text) else list(PLACING.finditer(text))
    if not cuts:
        return parse_move(network, text), None
    # `Place` may also end a station's name, in which case the token comes after a later one.
    cut = next((cut for cut in cuts if cut[0][0] in ",;"), cuts[-1])
    if not cut.start():
        raise InvalidCall("A token goes down as part of a move. Say, for example, `Bank, place block on Bank`.")
    call = parse_move(network, text[: cut.start()])
    return call, parse_token(network, text[cut.end() :], call.destination)


_GOING = r"(?:mov(?:e|ing)|go(?:ing)?|start(?:ing)?|begin|head(?:ing)?|travel|ride|take|play|call|choose)"
_PAWN = r"(?:(?:place|put|move) )?(?:(?:my|a) )?pawn"
_AND = r"(?:[,;] (?:and )?| and | \+ )"
_REWRITES = (
    (rf"^{SPEAKER}?(?:(?:{_PAWN}|{_GOING}) )?(?:(?:to|at|on) )?", ""),
    (r",? (?:please|then|instead|for me)[.!]*$", ""),
    (rf"(?:{_AND}|[.:] (?:and )?|, where ){SPEAKER}(?:also |just |now |\w+ly )?", ", "),
    (rf"{_AND}(?:plant|stick|pop|bung|plonk)(?:p?ing)? ", ", place "),
    (r",? (?:(?:passing |going )?through|by way of|chang(?:e|ing) at) ", " via "),
    (rf"(?:{_AND}| )(?:add(?:ing)?|lay(?:ing)?) (.+?) to ", r", place \1 on "),
    (rf"(?:{_AND}| )(?:add(?:ing)?|lay(?:ing)?|leave|with|token) | \+ ", ", place "),
    (r"(?<= a )(?:(?:little|wee|tiny|nice|lovely|humble|trusty|spare) )+(?!on |at )", ""),
    # A cube that is said to block is a block: rules know a token only by what it does.
    (r"\b(?:place|placing|put|putting) .+?( (?:on|at) .+?),? (?:which|and (?:this|that)) (\w+)s it\W*$", r"place \2\1"),
)
_MANNER = (
    r"(?i),? (?:with an? (?:flourish|sigh|smile|grin|bow|wink|heavy heart)|(?:on|along) (?:the|my) way|en route)\b"
)
_MOST_WORDS_OF_A_LOOSE_KIND = 3
_TOKEN_RUNS_ON = "The referee cannot tell where the token's name ends."
_USUAL_KINDS = ("block", "revanche", "close", "mark")


class Journey(NamedTuple):
    call: MoveCall
    token: Token | None
    lines: tuple[str, ...] = ()  # that the mover says they ride


def parse_journey(network: Network, text: str, kinds: tuple[str, ...]) -> Journey:
    """`kinds` are those of the game's tokens. A station's own name may hold any word, so the plain form goes first."""
    try:
        journey = Journey(*parse_move_with_token(network, text))
    except (UnknownStation, InvalidCall):
        text, lines = _without_lines(network, re.sub(_MANNER, "", text))
        for pattern, plain in _REWRITES:
            text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
        journey = Journey(*parse_move_with_token(network, _with_verb_as_token(text, kinds)), lines)
        if journey.token and len(journey.token.kind.split()) > _MOST_WORDS_OF_A_LOOSE_KIND:
            raise InvalidCall(_TOKEN_RUNS_ON) from None
    kind, _, facing = journey.token or ("", "", None)
    if any(re.search(r"[.!?;] |[,()]", part) for part in (kind, facing) if part and part not in network.stations):
        raise InvalidCall(_TOKEN_RUNS_ON)
    if re.match(rf"(?:\d+|{'|'.join(NUMBER_WORDS[2:])}) .*s$", kind):
        raise InvalidCall("A move adds one token at most.")
    return journey


def _without_lines(network: Network, text: str) -> tuple[str, tuple[str, ...]]:
    """From `by the Circle line`, or `on the Victoria and Northern lines`."""
    called = {each.lower(): name for name, line in network.lines.items() for each in (line.label, name)}
    one = rf"(?:the )?({'|'.join(map(re.escape, sorted(called, key=len, reverse=True)))})"
    opening, joint = r",? (?:on|by|via|along|using|taking) ", r"(?:, | and |,? (?:and )?then )"
    for found in re.finditer(rf"(?i){opening}({one}(?:{joint}{one})*(?: lines)?)(?=[,;.!]|$| via | and )", text):
        names = re.findall(rf"(?i){one}(?!\w)", found[1])
        # `via Victoria` is the station.
        if " via " not in found[0] or found[1].endswith("lines") or not any(map(network.names.is_whole_name, names)):
            return text[: found.start()] + text[found.end() :], tuple(dict.fromkeys(called[n.lower()] for n in names))
    return text, ()


def _with_verb_as_token(text: str, kinds: tuple[str, ...]) -> str:
    """`blocking Bank` places a block. `avoiding Bank` must not place an avoid, so the verb has to be a known kind."""
    by_key = {kind_key(kind): kind for kind in (*_USUAL_KINDS, *kinds)}
    for found in re.finditer(rf"(?i){_AND}(\w+?)(?:ing)?(?: (?:on |at )?|@)", text):
        if kind := by_key.get(kind_key(found[1])):
            where = re.sub(r"(?i)^(?:it|there)\b", "", text[found.end() :]).strip(" .!")
            on = " on " if where and not where.startswith(("facing", "pointing", "showing")) else " "
            return f"{text[: found.start()]}, place {kind}{on}{where}"
    return text
