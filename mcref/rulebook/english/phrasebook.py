"""Forms that the referee knows, to offer when a rule is not understood and to complete one being typed."""

from __future__ import annotations

import re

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
)
_JOINS = ("if you", "unless you", "or", "and", "except at", "until")
_BEFORE_A_STATION = re.compile(r"(?i)(?:^|.*\b(?:at|through|to|of|from|enter|leave|avoid|until|except|or|via)\s+)")
_BEFORE_A_LINE = re.compile(r"(?i).*\b(?:ride|use|cross|crossing|on|onto|off|riding|using)\s+the\s+")
_MOST_OFFERED = 3


def nearest_forms(sentence: str) -> list[str]:
    from rapidfuzz import fuzz, process, utils

    forms = [f"you may not {deed}" for deed in DEEDS] + list(WHOLE_RULES)
    keys = [_stems(form) for form in forms]
    scorer, tidy = fuzz.token_set_ratio, utils.default_process
    return [
        forms[i]
        for _, _, i in process.extract(_stems(sentence), keys, scorer=scorer, processor=tidy, limit=_MOST_OFFERED)
    ]


def _stems(text: str) -> str:
    small = {"you", "may", "not", "the", "a", "an", "at", "of", "can't", "must", "no", "is", "to", "your", "that"}
    return " ".join(word[:5] for word in text.lower().split() if word not in small)


def complete_rule(network: Network, text: str, start: int) -> Completion:
    """What may follow in the rule that begins at `start`: an opening, a deed, a line or a station."""
    rule = text[start:].lower()
    if found := _BEFORE_A_LINE.match(rule):
        lines = [line.label for line in network.lines.values()]
        if any(line.lower().startswith(rule[found.end() :]) for line in [*lines, "river"]):
            return Completion(start + found.end(), [*lines, "river"])
    cues = [m.end() for m in re.finditer(r"\b(?:not|must|only|may|can't|cannot|you|or|and|to|never|don't)\s+", rule)]
    for cue in reversed(cues):
        if deeds := [deed for deed in DEEDS if deed.lower().startswith(rule[cue:]) and deed.lower() != rule[cue:]]:
            if not any(opener.startswith(rule) for opener in OPENERS):
                is_open = rule.endswith(" ") and _BEFORE_A_STATION.fullmatch(rule)
                if is_open:
                    return Completion(len(text), [deed[len(rule) - cue :] for deed in deeds], stations=True)
                return Completion(start + cue, deeds)
    if openers := [form for form in (*OPENERS, *WHOLE_RULES) if form.lower().startswith(rule)]:
        return Completion(start, openers)
    found = _BEFORE_A_STATION.match(rule)
    tail = rule[found.end() :] if found else rule
    if not tail.endswith(" ") or any(name.lower().startswith(tail) for name in network.stations):
        return Completion(len(text) - len(tail), stations=True)
    return Completion(len(text), _JOINS)
