"""Forms that the referee knows, to complete a rule that is being typed."""

import re
from collections.abc import Iterable, Sequence

from mcref.game import Completion
from mcref.network import Network

OPENERS = ("you may not", "you must", "you may only", "nobody may", "no")
DEEDS = (
    "change lines", "change lines more than once", "change lines in zone 1", "change lines at a terminus",
    "travel more than five stops", "travel an odd number of stops", "travel exactly as many stops as the die",
    "use more than two lines", "use more than two zones", "cross the river", "cross the river in zone 1",
    "cross the Central line", "ride the Central line", "walk a link", "move north", "go clockwise round the ring",
    "pass through an interchange", "pass through two main-line stations", "pass through a blocked station",
    "enter zone 1", "end at an interchange", "end at a terminus", "end south of the river", "end inside the ring",
    "end at a station with another player on it", "end at a station that starts with a vowel",
    "end at a station with a double letter", "end at a station with more than two words",
    "end at a station that starts with the last letter of your start", "end in the same zone as your start",
    "end at a station that comes after your start in the alphabet", "end on the line that you started on",
    "use the same line as your previous move", "place a token on an interchange", "win on your first turn",
)  # fmt: skip
WHOLE_RULES = (
    "the goal is closed until Neasden is revanched",
    "you may not win unless you roll a six",
    "you may only enter the goal from the south",
    "if you start in zone 1, you must change lines",
    "the first letter of your start must appear in your destination",
    "tokens must face north",
    "you may not win unless there is a token on the Northern line",
    "you may not end next to a station with a token",
)
PLACES = (
    "an interchange", "a terminus", "a main-line station", "a blocked station", "a station in zone 1",
    "a station south of the river", "a station inside the ring", "a station with another player on it",
    "a station that starts with a vowel", "a station with a double letter", "a station with more than two words",
)  # fmt: skip
_STEMS = ("end at", "pass through", "start at", "change lines at", "ride", "cross", "travel at most five stops")
_CONDITIONS = ("roll a six", "start at a terminus", "start in zone 1")  # said only after `if you` or `unless you`
_JOINS = ("if you", "unless you", "or")
_NEEDS = {"zone": "zones", "river": "river", "ring": "ring", "north": "positions", "south": "positions"}
_BEFORE_A_DEED = re.compile(r"\b(?:not|must|only|may|can't|cannot|mustn't|you|or|and|to|never|don't|no)\s+")
_BEFORE_A_PLACE = re.compile(
    r".*\b(?:(?<!travel )(?<!travelling )at|through|from|enter(?:ing)?|leave|leaving|avoid|until|via|visit)\s+"
)
_BEFORE_A_LINE = re.compile(r".*\b(?:rid(?:e|ing)|us(?:e|ing)|cross(?:ing)?|on|onto|off)\s+")


def complete_rule(network: Network, text: str, start: int, kinds: Sequence[str] = ()) -> Completion:
    """What may follow in the rule that begins at `start`, in terms that this map and these tokens can bear."""
    rule = text[start:].lower()
    if len(rule) != len(text) - start:
        rule = text[start:]  # a few letters grow in lower case, which would shift every index
    openers = _begun(rule, fitted(network, (*OPENERS, *WHOLE_RULES)))
    if openers and (_begun(rule, OPENERS) or not _BEFORE_A_DEED.search(rule)):
        return Completion(start, openers)
    deeds = _deeds(network, rule)
    cues = [found.end() for found in _BEFORE_A_DEED.finditer(rule)]
    cue = next((cue for cue in reversed(cues) if _begun(rule[cue:], deeds)), len(rule) + 1)

    def rests(at: int) -> list[str]:
        """The deeds that fit, from that index of the rule on."""
        return [deed[at - cue :] for deed in _begun(rule[cue:], deeds)] if cue <= at else []

    if found := _BEFORE_A_PLACE.match(rule):
        places = [*rests(found.end()), *fitted(network, PLACES), *(f"a station with a {kind} token" for kind in kinds)]
        if _begun(rule[found.end() :], [*places, *network.stations]):
            return Completion(start + found.end(), list(dict.fromkeys(places)), stations=True)
    if found := _BEFORE_A_LINE.match(rule):
        lines = [*rests(found.end()), *(line.the_label for line in network.lines.values())]
        if _begun(rule[found.end() :], lines):
            return Completion(start + found.end(), list(dict.fromkeys(lines)))
    if cue in cues:
        return Completion(start + cue, rests(cue))
    if openers:
        return Completion(start, openers)
    last_word = rule.rfind(" ") + 1
    is_name = text[start + last_word :][:1].isupper() or not rule[last_word:].isascii()
    return Completion(start + last_word, _JOINS if last_word else (), stations=is_name)


def _begun(typed: str, phrases: Iterable[str]) -> list[str]:
    return [phrase for phrase in phrases if phrase.lower().startswith(typed)]


def _deeds(network: Network, rule: str) -> list[str]:
    if re.search(r"\b(?:if|unless) you\s", rule):
        return fitted(network, (*_STEMS, *_CONDITIONS, *DEEDS))
    deeds = fitted(network, (*_STEMS, *DEEDS))
    return [_gerund(deed) for deed in deeds] if rule.startswith("no ") else deeds


def _gerund(deed: str) -> str:
    verb, space, rest = deed.partition(" ")
    return {"travel": "travell", "win": "winn"}.get(verb, verb.removesuffix("e")) + f"ing{space}{rest}"


def fitted(network: Network, forms: Iterable[str]) -> list[str]:
    """Without those that speak of something that the map lacks."""
    absent = [word for word, feature in _NEEDS.items() if network.missing(feature)]
    absent += [name for name in ("Central", "Northern", "Neasden") if name not in (*network.lines, *network.stations)]
    absent += ["zone 1"] * ("1" not in network.zones)
    absent += ["main-line"] * (not any(station.main_line for station in network.stations.values()))
    return [form for form in forms if not any(re.search(rf"\b{word}", form) for word in absent)]
