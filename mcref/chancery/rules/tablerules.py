"""What makes a table rule dubious on its face. The rest of its meaning is for the players to judge."""

import re
from collections.abc import Iterable

from mcref.network import Network

# Names that are everyday words count only with their capital, and not at the head of a sentence.
_EVERYDAY = frozenset(
    {"may", "will", "can", "mark", "pat", "sue", "bill", "art", "rose", "grace", "a", "i", "you", "me"}
)
_FAVOUR = re.compile(
    r"(?i)\b(?:(?:only|except|but|save|other than|apart from|unless it is)(?: for)? (?:me|myself|my \w+|the vetoer)"
    r"|(?:only|except|unless) I|I (?:alone|may|(?:always |will |shall |must )?win)|(?:not apply|apply only) to me)\b"
)
_A_PASS = r"(?:pass(?:es|ing)?|skip(?:ping)? (?:a|their|your) (?:turn|go))"
_NOT_A_STATION = (
    r"(?=\s*(?:$|[,.;!]|twice|again|ever|at all|(?:a|their|your|any|every) (?:turn|go)|unless|until|if|and|or))"
)
_LIMITING = r"(?:\b(?:no|not|nobody|never|cannot|must|only|ban\w*)|n['’]t)(?: (?!station|which|that\b)\w+){0,4}"
_NO_PASSING = re.compile(
    rf"(?i){_LIMITING} (?<! a ){_A_PASS}{_NOT_A_STATION}|(?:^|[,.;:] |and ){_A_PASS} (?:is|are|costs?)\b"
    r"|\bmust (?:always move(?=$|[,.;!])|move (?:on )?(?:every|each) turn)"
)


def players_named(wording: str, players: Iterable[str], network: Network) -> list[str]:
    """A word of a station's or a line's name is no player."""
    places = [*map(network.plain_name, network.stations), *(line.label for line in network.lines.values())]
    for place in sorted((place for place in places if place.lower() in wording.lower()), key=len, reverse=True):
        wording = re.sub(rf"(?i)(?<!\w){re.escape(place)}(?!\w)", "-", wording)

    def pattern(name: str) -> str:
        if name.lower() in _EVERYDAY:
            return rf"(?<=\w ){name.capitalize()}(?!\w)" if len(name) > 1 else r"(?!)"
        return rf"(?i)(?<!\w){re.escape(name)}(?!\w)"

    return [name for name in players if re.search(pattern(name), wording)]


def faults_on_its_face(wording: str) -> list[str]:
    faults = {_FAVOUR: "It favours its maker.", _NO_PASSING: "It restricts passing, which is always allowed."}
    return [fault for words, fault in faults.items() if words.search(wording)]
