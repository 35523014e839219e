"""Reading a spoken rule, with its name. A sentence met before comes from the cache, without loading the grammar."""

import os
import re
from functools import cache
from typing import Any

from mcref import limits
from mcref.chancery.language.setting import Setting
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.storage import from_json, to_json
from mcref.errors import InvalidCall, McrefError
from mcref.files.cache import cached, code_stamp, fingerprint
from mcref.prose import has_controls, quoted

_LANGUAGE = (".", "wording", "meanings", "../rules")  # the folders that decide a reading
_TABLE_RULE = re.compile(r"(?i)table(?: rule)?\b:?\s*")


def read_law(text: str, setting: Setting, number: int, maker: str = "") -> Law:
    """`[NAME:] RULE`, or `table [NAME:] RULE` for one that the players are to judge. Raises `NotUnderstood`."""
    text = _tidy(text)
    if found := _TABLE_RULE.match(text):
        name, _, wording = text[found.end() :].rpartition(": ")
        return Law(number, _tidy(wording), None, name.strip('" '), maker)
    tree, name, wording = _read(text, setting)
    return Law(number, wording, tree, name, maker)


def _tidy(text: str) -> str:
    if len(text) > limits.RULE_CHARACTERS:
        raise McrefError(f"A rule may have at most {limits.RULE_CHARACTERS} characters.", code="too-large")
    if has_controls(text.replace("\t", " ").strip()):
        raise InvalidCall(f"The rule {quoted(text)} holds a control character. Give it again without one.")
    if not text.strip():
        raise InvalidCall("The rule is empty. Say what is forbidden or required, as in `no changing lines`.")
    return " ".join(text.split())


def _read(sentence: str, setting: Setting) -> tuple[Condition, str, str]:
    def parsed() -> Any:
        from mcref.chancery.language.reader import understand_named

        return to_json(understand_named(sentence, setting))

    key = repr((sentence, fingerprint(setting.network.source.text), *setting[1:], _language_stamp()))
    tree, name, wording = from_json(cached("rule", key, __file__, parsed))
    return tree, name, wording


@cache
def _language_stamp() -> str:
    return fingerprint("".join(code_stamp(os.path.join(os.path.dirname(__file__), folder)) for folder in _LANGUAGE))
