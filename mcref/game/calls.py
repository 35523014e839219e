"""What players say: how a variant describes its calls, and the move call that all variants share."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mcref import limits
from mcref.errors import InvalidCall, McrefError
from mcref.network import Network


class CallSpec(NamedTuple):
    """One line of `help`. `word` begins the call, and is empty for a bare station."""

    word: str
    usage: str
    help: str


class Completion(NamedTuple):
    """What may stand in the unfinished call from index `start` on. The prompt does the matching."""

    start: int
    words: Sequence[str] = ()
    stations: bool = False


class MoveCall(NamedTuple):
    origin: str | None
    destination: str
    via: tuple[str, ...] = ()


_LEAD_IN = r"(?i)(?:(?:go|move|open|start)\s+)?(?:(?:to|from|at)\s+)?"
_TO = r"(?i)\s+to\s+|\s*(?:->|→)\s*"
_VIA = r"(?i),?\s+via\s+"
_AND_THEN = r"(?i)\s*[,;]\s*(?:(?:and|then|via)\s+)*|(?:\s+(?:and|then|via))+\s+"


def split_word(text: str) -> tuple[str, str]:
    """The first word, in lower case and without closing punctuation, and the rest as typed."""
    word, _, rest = text.strip().partition(" ")
    return word.lower().rstrip(".!:,"), rest.strip()


def parse_move(network: Network, text: str) -> MoveCall:
    """`[FROM to] TO [via A, B and C]`. Names may hold any of those words, and are never quoted."""
    if call := printed_move(network, text):
        return call
    names, text = network.names, text.strip()
    exact = (reading for reading in _readings(text) if all(map(names.is_whole_name, reading[0])))
    # Where no reading works, the one that leaves least unexplained gives the most useful error.
    ends, via = next(exact, None) or min(
        _readings(text), key=lambda reading: sum(len(name) + 1 for name in reading[0] if not names.candidates(name))
    )
    if any(not names.candidates(name) and joins_two_names(network, name) for name in ends):
        raise InvalidCall("A move has one start and one end. Name the stations between them with `via`.")
    *start, destination = map(network.resolve, ends)
    return MoveCall(start[0] if start else None, destination, parse_stations(network, via))


def printed_move(network: Network, text: str) -> MoveCall | None:
    """`TO` or `FROM to TO` in printed names, whatever their case. Programs write these, and they need no search."""
    if text in network.stations:
        return MoveCall(None, text)
    origin, _, destination = text.partition(" to ")
    if origin in network.stations and destination in network.stations:
        return MoveCall(origin, destination)
    printed, text = network.names.by_lower_case, text.lower()
    if text in printed:
        return MoveCall(None, printed[text])
    origin, _, destination = text.partition(" to ")
    return MoveCall(printed[origin], printed[destination]) if origin in printed and destination in printed else None


def _readings(text: str) -> Iterator[tuple[tuple[str, ...], str | None]]:
    """Each way to part the words into one or two ends and a via, those that cut least coming first."""
    for words in dict.fromkeys([text, re.sub(_LEAD_IN, "", text, count=1)]):
        for ends, via in [(words, None), *_cuts(_VIA, words)]:
            yield (ends,), via
            for pair in _cuts(_TO, ends):
                yield pair, via


def _cuts(pattern: str, text: str) -> list[tuple[str, str]]:
    """The text on each side of each of the first few joining words."""
    return [(text[: found.start()], text[found.end() :]) for found in islice(re.finditer(pattern, text), 3)]


def parse_stations(network: Network, text: str | None) -> tuple[str, ...]:
    """`A, B and C`, where the longest name wins: `Elephant and Castle` is one station."""
    if text is None:
        return ()
    gaps = [found.span() for found in re.finditer(_AND_THEN, text)]
    check_via_count(len(gaps) // 3)
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    stations: list[str] = []
    piece = 0
    while piece < len(starts):
        longer = range(min(piece + 3, len(ends) - 1), piece, -1)
        last = next((n for n in longer if network.names.whole(text[starts[piece] : ends[n]])), piece)
        stations.append(network.resolve(text[starts[piece] : ends[last]]))
        piece = last + 1
    check_via_count(len(stations))
    return tuple(stations)


def joins_two_names(network: Network, text: str) -> bool:
    """Whether the words have the form `A to B`, and are not one station's name."""
    return re.search(_TO, text) is not None and not network.names.whole(text)


def check_via_count(count: int) -> None:
    if count > limits.VIA_STATIONS:
        raise McrefError(f"A move may name at most {limits.VIA_STATIONS} via stations.", code="too-large")


def complete_move(text: str, start: int = 0) -> Completion:
    """Stations, from the last joining word in `text[start:]`."""
    via = re.search(_VIA, text[start:])
    pattern = _AND_THEN if via else _TO
    begin = start + (via.end() if via else len(re.findall(_LEAD_IN, text[start:])[0]))
    joins = [begin + found.end() for found in re.finditer(pattern, text[begin:])]
    return Completion(joins[-1] if joins else begin, stations=True)
