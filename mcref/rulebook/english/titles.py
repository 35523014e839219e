"""Telling the name in `NAME: RULE` from a first half that belongs to the rule, as in `Victoria line: three stops`."""

from __future__ import annotations

import re

from mcref.prose import quoted
from mcref.rulebook.english.grammar import grammar
from mcref.rulebook.english.lexicon import Lexicon
from mcref.rulebook.english.reader import understand
from mcref.rulebook.english.setting import NotUnderstood, Setting
from mcref.rulebook.english.wordlists import TITLE_ENDS
from mcref.rulebook.english.words import split_words
from mcref.rulebook.tree import Condition

_QUOTED_NAME = re.compile(r'\s*["“]([^"”]+)["”]\s*:\s*(\S.*)')
_TITLED = rf"[^:()]*\b(?i:{'|'.join(TITLE_ENDS)})\b[^:()]*"
_NAMED_FORMS = [
    re.compile(r"(?P<name>.*\S.*):(?P<rule>\s*\S.*)"),
    re.compile(rf"(?P<name>{_TITLED}) [-–—] (?P<rule>.+)"),
    re.compile(rf"(?P<rule>.+)\((?P<name>{_TITLED})\)\.?"),
]
_CONDITION = re.compile(r"(?i)^\s*(if|unless|when|while|once|until|after|from|in|on|at|for|during)\s")
_MODAL = re.compile(r"(?i)\b(must|may|can|cannot|can't|unless|except)\b")
_ON_THE_MAP = ("STATION", "LINE_NAME", "BANK_NAME", "RIVER_NAME", "QUALITY")


def understand_named(text: str, setting: Setting) -> tuple[Condition, str, str]:
    """The rule, its name if it has one, and its wording without the name."""
    if found := _QUOTED_NAME.fullmatch(text):
        return understand(found[2], setting)[0], found[1].strip(), found[2]
    try:
        return *understand(text, setting), text
    except NotUnderstood as failure:
        found = next(filter(None, (form.fullmatch(text) for form in _NAMED_FORMS)), None)
        if not found:
            raise
        name, wording = found["name"].strip(), found["rule"].strip()
        if not _is_a_name(name, setting):
            advice = f"{failure.message}\nIf {quoted(name)} is the rule's name, put it in double quotes."
            raise NotUnderstood(advice, failure.suggestions, failure.stopped_at, code=failure.code) from None
    return understand(wording, setting)[0], name, wording


def _is_a_name(text: str, setting: Setting) -> bool:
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
