"""Reading a spoken rule, with its name. A sentence met before comes from the cache, without loading the grammar."""

import contextlib
import os
import re
from functools import cache
from typing import Any

from mcref import limits
from mcref.chancery.language.definitions import with_meanings
from mcref.chancery.language.setting import GUIDE, MORE, TABLE, NotUnderstood, Setting, Vetoed
from mcref.chancery.rules.law import Law
from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.storage import from_json, to_json
from mcref.errors import CHOSEN, InvalidCall, McrefError
from mcref.files.cache import cached, code_stamp, fingerprint
from mcref.prose import has_controls, quoted

_LANGUAGE = (".", "wording", "meanings", "../rules")  # the folders that decide a reading
_ANSWER = re.compile(rf"{MORE}|{TABLE}|{re.escape(GUIDE)}.*|(?:You|If|Unless|Either|It|There|The)\b.*\.")
_TABLE_RULE = re.compile(r"(?i)table(?: rule)?\b:?\s*")


def read_law(text: str, setting: Setting, number: int, maker: str = "", vetoed: Vetoed | None = None) -> Law:
    """`[NAME:] RULE`, or `table [NAME:] RULE` for one that the players are to judge.

    Raises `NotUnderstood` with offers. `WORDS => READING` takes one, and keeps the words and any name in them.
    """
    words, answer = words_and_answer(text)
    words = _tidy(words)
    if found := _TABLE_RULE.match(words):
        name, _, wording = _tidy(text)[found.end() :].rpartition(": ")
        return Law(number, _tidy(wording), None, name.strip('" '), maker)
    if answer and answer != MORE:
        from mcref.chancery.language.titles import name_given

        name, wording = name_given(words, setting)
        return Law(number, wording, None if answer == TABLE else _chosen(answer, setting), name, maker)
    try:
        tree, name, wording = read_with_meanings(words, setting)
    except NotUnderstood as failure:
        from mcref.chancery.language.asking import first_offers, more_offers

        ask = more_offers if answer else first_offers
        raise ask(failure, with_meanings(words, setting.definitions), setting, vetoed) from None
    return Law(number, wording, tree, name, maker)


def readings_offered(text: str, law: Law, setting: Setting, vetoed: Vetoed | None) -> tuple[str, ...]:
    """For a rule that was taken as `WORDS => READING`: that reading, and those that the referee had offered."""
    words, answer = words_and_answer(text)
    offered: list[str] = []
    for asked in (words, words + CHOSEN + MORE) if answer and law.tree else ():
        if law.reading not in offered:
            try:
                return (law.reading, read_law(asked, setting, law.number, vetoed=vetoed).reading)
            except NotUnderstood as error:
                offered += error.suggestions if not offered or law.reading in error.suggestions else ()
    return tuple(dict.fromkeys([law.reading, *offered])) if offered else ()


def words_and_answer(text: str) -> tuple[str, str]:
    """An arrow is part of the words unless what follows is an answer, or opens as the referee's readings do."""
    words, _, answer = text.rpartition(CHOSEN)
    return (words, answer.strip()) if words and _ANSWER.fullmatch(answer.strip()) else (text, "")


def _chosen(answer: str, setting: Setting) -> Condition:
    if answer.startswith(GUIDE):
        from mcref.chancery.language.guide import guided

        answer = guided([part.strip() for part in answer[1:].split(";") if part.strip()], setting)
    try:
        return _read(_tidy(answer), setting)[0]
    except NotUnderstood as failure:
        raise InvalidCall(f"{quoted(answer, 200)} is no rule that the referee can check. {failure.question}") from None


def exact_rule(words: str, setting: Setting) -> Condition | None:
    """None for words that are not read outright, with no time spent on why."""
    from mcref.chancery.language.reader import read_outright

    return read_outright(with_meanings(words, setting.definitions), setting)


def read_with_meanings(words: str, setting: Setting) -> tuple[Condition, str, str]:
    """The rule, its name and its wording. The referee's own words keep their meaning, whatever the table defines."""
    meant = with_meanings(words, setting.definitions)
    if meant == words:
        return _read(words, setting)
    with contextlib.suppress(NotUnderstood):
        if reading((plain := _read(words, setting))[0]) == words:
            return plain
    try:
        tree, name, _ = _read(meant, setting)
    except NotUnderstood as failure:
        failure.stopped_at = None  # It would count characters that the speaker did not type.
        raise
    return tree, name if name in words else "", words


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

    key = repr(
        (
            sentence,
            fingerprint(setting.network.source.text),
            setting.goal,
            setting.players,
            setting.kinds,
            _language_stamp(),
        )
    )
    tree, name, wording = from_json(cached("rule", key, __file__, parsed))
    return tree, name, wording


@cache
def _language_stamp() -> str:
    return fingerprint("".join(code_stamp(os.path.join(os.path.dirname(__file__), folder)) for folder in _LANGUAGE))
