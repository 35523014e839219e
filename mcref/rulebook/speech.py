"""Reading a spoken rule, with its name. A sentence met before comes from the cache, without loading the grammar."""

from __future__ import annotations

import os
import re
from functools import cache
from typing import Any

from mcref import limits
from mcref.errors import InvalidCall, McrefError
from mcref.files.cache import cached, code_stamp, fingerprint
from mcref.prose import has_controls, quoted
from mcref.rulebook.english.setting import NotUnderstood, Setting
from mcref.rulebook.law import Law
from mcref.rulebook.tree import Condition, from_json, to_json

_LANGUAGE = ("english", "english/wording", "english/meanings", "tree")  # the folders that decide a reading
_TABLE_RULE = re.compile(r"(?i)table(?: rule)?\b:?\s*")


def read_law(text: str, setting: Setting, number: int, maker: str = "") -> Law:
    """`[NAME:] RULE`, or `table [NAME:] RULE` for one that the players are to judge."""
    text = _tidy(text)
    if found := _TABLE_RULE.match(text):
        name, _, wording = text[found.end() :].rpartition(": ")
        return Law(number, _tidy(wording), None, name.strip('" '), maker)
    name, colon, wording = text.rpartition(":")
    if colon and wording.strip() and name.strip():
        try:
            tree, title = read_rule(text, setting)
            return Law(number, text, tree, title, maker)
        except NotUnderstood:
            if _sounds_like_a_rule(name):
                raise
    else:
        name, wording = "", text
    tree, title = read_rule(wording.strip(), setting)
    return Law(number, wording.strip(), tree, name.strip('"“” ') or title, maker)


def _sounds_like_a_rule(name: str) -> bool:
    """What comes before a colon is dropped as a name, so it must not be something that changes the rule."""
    if name.strip().startswith(('"', "“")):
        return False
    opens_a_condition = re.match(r"(?i)\s*(if|unless|when|while|once|until|after|from|in|on|at|for|during)\s", name)
    return bool(opens_a_condition or re.search(r"(?i)\b(must|may|can|cannot|can't|unless|except)\b", name))


def _tidy(text: str) -> str:
    if len(text) > limits.RULE_CHARACTERS:
        raise McrefError(f"A rule may have at most {limits.RULE_CHARACTERS} characters.", code="too-large")
    if has_controls(text.replace("\t", " ").strip()):
        raise InvalidCall(f"The rule {quoted(text)} holds a control character. Give it again without one.")
    if not text.strip():
        raise InvalidCall("The rule is empty. Say what is forbidden or required, as in `no changing lines`.")
    return " ".join(text.split())


def read_rule(sentence: str, setting: Setting) -> tuple[Condition, str]:
    """The tree, and the name that the sentence gives the rule. Raises `NotUnderstood`."""

    def parsed() -> Any:
        from mcref.rulebook.english.reader import understand

        return to_json(understand(sentence, setting))

    key = repr((sentence, fingerprint(setting.network.source.text), *setting[1:], _language_stamp()))
    tree, title = from_json(cached("rule", key, __file__, parsed))
    return tree, title


@cache
def _language_stamp() -> str:
    return fingerprint("".join(code_stamp(os.path.join(os.path.dirname(__file__), folder)) for folder in _LANGUAGE))
