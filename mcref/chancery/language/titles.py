"""A rule's name: given before a colon, or let fall in the talk round it."""

import re

from mcref.chancery.language.grammar import grammar
from mcref.chancery.language.lexicon import Lexicon
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.words import TITLE_ENDS, split_words

LONGEST_NAME = 4  # words
_ENDS = "|".join(sorted(TITLE_ENDS))
_QUOTED_NAME = re.compile(r'\s*["“]([^"”]+)["”]\s*:\s*(\S.*)')
_TITLED = rf"[^:()]*\b(?i:{_ENDS})\b[^:()]*"
_NAMED_FORMS = [
    re.compile(r"(?P<name>.*\S.*):(?P<rule>\s*\S.*)"),
    re.compile(rf"(?P<name>{_TITLED}) [-–—] (?P<rule>.+)"),
    re.compile(rf"(?P<rule>.+)\((?P<name>{_TITLED})\)\.?"),
]
_YEAR = r"['’]\d\d\b"
_TITLE = re.compile(
    rf"(?P<proper>(?:\b[A-Z][\w'’-]* ){{1,3}})"
    rf"(?:(?:(?:first|second|third|\w+th|{_YEAR}) )?(?i:{_ENDS})\b(?: (?:of )?\d+\b)?|{_YEAR})"
)
_TALK = re.compile(
    r"(?i)\b(?:i|we|you|he|she|they|it|my|our|your|this|that|is|are|was|were|said|says|under)\b|[.!?] \w+ "
)
_CONDITION = re.compile(
    r"(?i)^\s*(if|unless|when|while|once|until|after|from|in|on|at|for|during)\s|\b(?:who|with no)\b"
)
_MODAL = re.compile(r"(?i)\b(must|may|can|cannot|can't|unless|except)\b")
_ON_THE_MAP = ("STATION", "LINE_NAME", "BANK_NAME", "RIVER_NAME", "QUALITY")


def quoted_name(text: str) -> tuple[str, str] | None:
    """The name and the rest, from `"NAME": RULE`."""
    found = _QUOTED_NAME.fullmatch(text)
    return (found[1].strip(), found[2]) if found else None


def named_part(text: str) -> tuple[str, str] | None:
    """What stands where a name would, and the rest."""
    found = next(filter(None, (form.fullmatch(text) for form in _NAMED_FORMS)), None)
    return (found["name"].strip(), found["rule"].strip()) if found else None


def title_in(text: str) -> str:
    """Such as `Webster shift` or `Ruttsborough '58`. A word that is capitalised only to begin a sentence is no part."""
    for found in _TITLE.finditer(text):
        proper = found["proper"].split()
        while proper and (_TALK.match(proper[0]) or split_words(proper[0])[0].text in grammar().choices):
            proper.pop(0)
        if proper:
            return " ".join([*proper, text[found.end("proper") : found.end()]])
    return ""


def name_from(part: str) -> str:
    """Talk before a colon is not a name, though it may hold one."""
    return title_in(part) if _TALK.search(part) else part


def name_given(text: str, setting: Setting) -> tuple[str, str]:
    """The name, if there is one, and the wording of a rule that is not read outright."""
    if found := quoted_name(text):
        return found
    part, wording = named_part(text) or ("", text)
    is_a_name = len(part.split()) <= LONGEST_NAME and (part.istitle() or title_in(part) == part)
    if part and is_a_name and not _TALK.search(part) and part[0].isalpha() and _is_strange(part, setting):
        return part, wording
    return title_in(text), text


def _is_strange(part: str, setting: Setting) -> bool:
    """`Careful` or a player's name before a colon is only talk."""
    return part not in setting.players and can_be_dropped(part, setting)


def can_be_dropped(text: str, setting: Setting) -> bool:
    """A name is dropped unread, so it must be nothing that could change the rule."""
    words = split_words(text)
    lettered = [word for word in words if word.text.isalpha()]
    if _CONDITION.search(text) or _MODAL.search(text):
        return False
    if not lettered or any(word.text in TITLE_ENDS for word in lettered):
        return True
    lexicon = Lexicon(text, words, setting, grammar().choices)
    mapped = {n for entry in lexicon.entries() if entry.symbol in _ON_THE_MAP for n in range(entry.start, entry.end)}
    head = words.index(lettered[-1])
    if head in mapped or lexicon.is_known(words[head]):
        return False
    return not mapped or all(word.capital for word in lettered)
