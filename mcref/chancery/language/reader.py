"""The exact reader: a sentence in, and one rule and its name out, or an account of why not."""

import re
from collections.abc import Hashable, Sequence

from mcref import limits
from mcref.chancery.language.failures import failure, misnamed, stopped
from mcref.chancery.language.fillers import without_fillers
from mcref.chancery.language.finishing import finished
from mcref.chancery.language.grammar import grammar
from mcref.chancery.language.lexicon import Lexicon
from mcref.chancery.language.meanings.registry import builder_for
from mcref.chancery.language.parser import Meanings, Parse, TooTangled
from mcref.chancery.language.setting import NotUnderstood, Setting
from mcref.chancery.language.values import Senseless, Title, one, the
from mcref.chancery.language.words import TITLE_ENDS, Word, split_words
from mcref.chancery.rules.canonical import canonical
from mcref.chancery.rules.node import Condition, Node
from mcref.chancery.rules.readback import reading
from mcref.errors import McrefError, NoGoal
from mcref.prose import quoted

_MAP_FEATURES = ("zones", "positions", "river", "ring")
_FEATURE_WORDS = {"zone": "zones", "river": "river"}
_MOST_RIVALS = 4


def understand(sentence: str, setting: Setting) -> tuple[Condition, str]:
    """The rule, and the name that the sentence gives it, if any."""
    words = split_words(sentence)
    _check_size(words)
    vocabulary = grammar().choices
    words, asides = without_fillers(Lexicon(sentence, words, setting, vocabulary))
    lexicon = Lexicon(sentence, words, setting, vocabulary)
    entries = lexicon.entries()
    parse = Parse(grammar(), words, entries)
    try:
        meanings = parse.meanings(builder_for(setting)) if words else None
    except TooTangled:
        raise failure(lexicon, "It could be taken in too many ways. Use brackets, or shorter sentences.") from None
    if not meanings:
        _require_what_it_mentions(words, setting)
    if meanings is None:
        raise stopped(lexicon, entries, parse.words_read() if words else 0)
    rivals = _best(meanings, asides, setting.goal)
    if len(rivals) > 1:
        # The referee's own words mean what the referee means by them.
        rivals = [rival for rival in rivals if reading(rival[0]) == sentence][:1] or rivals
    if not rivals:
        cause = "Every word is known, but together they make no rule that the referee can check."
        pairs = (index for index in range(2, len(words)) if words[index - 1].capital)
        raise misnamed(lexicon, entries, pairs) or failure(lexicon, cause)
    if len(rivals) > 1:
        readings = sorted(reading(rule) for rule, _ in rivals)[:_MOST_RIVALS]
        message = "\n".join(
            [f"{quoted(sentence, 200)} has more than one meaning. Which is it?", *(f"  {r}" for r in readings)]
        )
        raise NotUnderstood(message, readings, code="ambiguous-rule")
    rule, title = rivals[0]
    if _depth(rule) > 2 * limits.RULE_DEPTH:
        raise _too_deep()
    setting.network.require("That rule", *(feature for feature in _MAP_FEATURES if feature in rule.reads))
    return rule, title


def _require_what_it_mentions(words: Sequence[Word], setting: Setting) -> None:
    """Words for something that the map lacks have no meaning, which is the map's fault and not the sentence's."""
    forms = {form for word in words for form in word.forms}
    setting.network.require("That rule", *(feature for word, feature in _FEATURE_WORDS.items() if word in forms))
    if setting.goal is None and forms & {"win", "goal"}:
        raise NoGoal(setting.network.name)


def _check_size(words: Sequence[Word]) -> None:
    if len(words) > limits.RULE_WORDS:
        raise McrefError(f"A rule may have at most {limits.RULE_WORDS} words. Make it shorter.", code="too-large")
    depth = 0
    for word in words:
        depth += {"(": 1, ")": -1}.get(word.text, 0)
        if depth > limits.RULE_DEPTH:
            raise _too_deep()


def _too_deep() -> McrefError:
    return McrefError(f"A rule may be nested at most {limits.RULE_DEPTH} deep. Make it simpler.", code="too-large")


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.children()), default=0)


def _best(meanings: Meanings, asides: frozenset[str], goal: str | None) -> list[tuple[Condition, str]]:
    """The cheapest readings that make sense, each distinct meaning once."""
    for cost in sorted(set(meanings.values())):
        distinct: dict[Hashable, tuple[Condition, str]] = {}
        for values in (values for values in meanings if meanings[values] == cost):
            try:
                rule = finished(the(Condition, values), asides, goal)
            except Senseless:
                continue
            title, key = one(Title, values), canonical(rule)
            if key not in distinct or _plainness(rule) < _plainness(distinct[key][0]):
                distinct[key] = rule, title.text if title else ""
        if distinct:
            return list(distinct.values())
    return []


def _plainness(rule: Condition) -> tuple[int, str]:
    return len(reading(rule)), repr(rule)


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
