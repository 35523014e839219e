"""The guided choice: a few questions whose answers build any simple rule."""

import re
from collections.abc import Sequence

from mcref.chancery.language.phrasebook import fitted
from mcref.chancery.language.setting import GUIDE, NotUnderstood, Setting
from mcref.chancery.rules.letters import words_of
from mcref.errors import InvalidCall
from mcref.game.registry import unknown_choice
from mcref.prose import quoted

UNDO = "undo"  # takes back the answer before

# For each slot, its question and then each answer with the words that it stands for. With no answers, one is typed.
QUESTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "rule": ("About what?", {
        "where a move ends": "you {mood} end at {place}",
        "where it passes": "you {mood} pass through {place}",
        "how far it goes": "you must travel {amount} stops",
        "changing lines": "{changing}",
        "a line": "you {mood} {line deed} {line}",
        "the river, zones or walking": "{crossing}",
        "its direction": "you {mood} {direction}",
        "tokens or the die": "{pieces}",
        "when a rule applies": "{proviso} {rule}",
    }),
    "mood": ("Forbidden or required?", {"forbidden": "may not", "required": "must"}),
    "place": ("What sort of station?", {
        "one by name": "{station}",
        "in a zone": "a station in zone {zone}",
        "a kind of station": "{kind}",
        "by its spelling": "a station that {spelling}",
        "by where it lies": "a station that is {region}",
        "on a line": "a station on {line}",
        "with a token": "a station with a {token} token",
        "with another player": "a station with another player on it",
        "like the start": "a station that {likeness}",
    }),
    "kind": ("Which kind?", {
        "an interchange": "an interchange", "a terminus": "a terminus", "a main-line station": "a main-line station",
    }),
    "spelling": ("What of its name?", {
        "how it starts": "starts with {letters}",
        "how it ends": "ends with {letters}",
        "letters in it": "contains {letters}",
        "a word in it": "contains the word {letters}",
        "starts with a vowel": "starts with a vowel",
        "a double letter": "has a double letter",
        "how many letters": "has {amount} letters",
        "how many words": "has {amount} words",
    }),
    "region": ("Where?", {
        "north of the river": "north of the river",
        "south of the river": "south of the river",
        "inside the ring": "inside the ring",
        "outside the ring": "outside the ring",
        "to one side of a station": "{compass} of {station}",
        "near a station": "within {number} stops of {station}",
        "next to a token": "next to a station with a token",
        "next to another player": "next to another player",
    }),
    "likeness": ("How is it like the start?", {
        "the same first letter": "starts with the first letter of your start",
        "starts with its last letter": "starts with the last letter of your start",
        "contains its first letter": "contains the first letter of your start",
        "later in the alphabet": "comes after your start in the alphabet",
        "a longer name": "has more letters than your start",
        "a shorter name": "has fewer letters than your start",
        "the same zone": "is in the same zone as your start",
        "a higher zone": "is in a higher zone than your start",
        "the same side of the river": "is on the same side of the river as your start",
    }),
    "amount": ("How many?", {
        "at most": "at most {number}", "at least": "at least {number}", "exactly": "exactly {number}",
        "an odd number": "an odd number of", "an even number": "an even number of",
    }),
    "changing": ("What about changing?", {
        "at all": "you {mood} change lines",
        "how often": "you must make {amount} changes",
        "where": "you {mood} change lines at {place}",
        "ending on the first line": "you {mood} end on the line that you started on",
        "using last move's line": "you {mood} use the same line as your previous move",
    }),
    "line deed": ("Doing what with it?", {"riding": "ride", "crossing": "cross", "changing onto": "change onto"}),
    "crossing": ("Which?", {
        "crossing the river": "you {mood} cross the river",
        "crossing the river in a zone": "you {mood} cross the river in zone {zone}",
        "entering a zone": "you {mood} enter zone {zone}",
        "how many zones": "you must use {amount} zones",
        "walking": "you {mood} walk a link",
    }),
    "direction": ("Which way?", {
        "north, south, east or west": "move {compass}",
        "clockwise round the ring": "go clockwise round the ring",
        "anticlockwise round the ring": "go anticlockwise round the ring",
        "nearer to a station": "end nearer to {station}",
    }),
    "compass": ("Which way?", {way: way for way in ("north", "south", "east", "west")}),
    "pieces": ("Which?", {
        "placing a token": "you {mood} place a token",
        "where a token goes": "you may not place a token on {place}",
        "a token before a win": "you may not win unless {station} has a {token} token",
        "the die sets the distance": "you must travel exactly as many stops as the die",
        "a roll before a win": "you may not win unless you roll {number}",
    }),
    "proviso": ("When?", {
        "starting somewhere": "if you start at {place},",
        "unless starting somewhere": "unless you start at {place},",
        "ending somewhere": "if you end at {place},",
        "changing lines": "if you change lines,",
        "crossing the river": "if you cross the river,",
        "riding a line": "if you ride {line},",
        "unless on a roll": "unless you roll {number},",
    }),
    "station": ("Which station?", {}),
    "line": ("Which line?", {}),
    "zone": ("Which zone?", {}),
    "token": ("Which kind of token?", {}),
    "letters": ("Which letters?", {}),
    "number": ("What number?", {}),
}  # fmt: skip


def guided(answers: Sequence[str], setting: Setting) -> str:
    """The rule's words. Raises `NotUnderstood` with the next question until the answers are enough."""
    answers = _after_undoing(answers)
    words, left = "{rule}", list(answers)
    while slot := re.search(r"\{(.+?)\}", words):
        question, options = QUESTIONS[slot[1]]
        if slot[1] == "line":
            options = {name: line.the_label for name, line in setting.network.lines.items()}
        choices = [label for label, said in options.items() if slot[1] == "line" or fitted(setting.network, [said])]
        if not left:
            stem = "".join([f"{GUIDE} ", *(f"{each}; " for each in answers)])
            raise NotUnderstood(question, choices, stem=stem, other_ways=[(UNDO, UNDO)] * bool(answers))
        answer = left.pop(0)
        said = options[_chosen(answer, choices)] if options else _typed(slot[1], answer, setting)
        words = words[: slot.start()] + said + words[slot.end() :]
    return words


def _after_undoing(answers: Sequence[str]) -> list[str]:
    kept: list[str] = []
    for answer in answers:
        kept = kept[:-1] if answer.casefold() == UNDO else [*kept, answer]
    return kept


def _chosen(answer: str, choices: Sequence[str]) -> str:
    for number, choice in enumerate(choices, 1):
        if answer.casefold() in (choice.casefold(), str(number)):
            return choice
    raise unknown_choice("answer", answer, choices)


def _typed(slot: str, answer: str, setting: Setting) -> str:
    if slot == "station":
        return setting.network.resolve(answer)
    if not (words := " ".join(words_of(answer)) if slot in ("letters", "token") else re.sub(r"[{}]", "", answer)):
        raise InvalidCall(f"{quoted(answer)} does not answer that.")
    return f'"{words}"' if slot in ("letters", "token") else re.sub("(?i)^zone ", "", words)
