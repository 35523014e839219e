"""The exact reader: a sentence in, and one rule and its name out, or an account of why not."""

from collections.abc import Hashable, Sequence

from mcref import limits
from mcref.chancery.language.failures import Unread, misnamed, stopped
from mcref.chancery.language.fillers import without_fillers
from mcref.chancery.language.finishing import finished
from mcref.chancery.language.grammar import grammar
from mcref.chancery.language.lexicon import Lexicon
from mcref.chancery.language.meanings.registry import builder_for
from mcref.chancery.language.parser import Meanings, Parse, TooTangled
from mcref.chancery.language.setting import NotUnderstood, Setting
from mcref.chancery.language.titles import LONGEST_NAME, can_be_dropped, name_from, named_part, quoted_name
from mcref.chancery.language.values import Senseless, Title, one, the
from mcref.chancery.language.words import Word, split_words
from mcref.chancery.rules.canonical import canonical
from mcref.chancery.rules.node import MAP_READS, Condition, Node
from mcref.chancery.rules.readback import reading
from mcref.errors import McrefError, NoGoal
from mcref.prose import quoted

_FEATURE_WORDS = {"zone": "zones", "river": "river"}
_MOST_RIVALS = 3


def understand(sentence: str, setting: Setting, *, explains: bool = True) -> tuple[Condition, str]:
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
        raise NotUnderstood("It could be taken in too many ways.") from None
    if not meanings and not explains:
        raise Unread("")
    if not meanings:
        _require_what_it_mentions(words, setting)
    if meanings is None:
        raise stopped(lexicon, entries, parse.words_read() if words else 0)
    rivals = _best(meanings, asides, setting.goal)
    if len(rivals) > 1:
        # The referee's own words mean what the referee means by them.
        rivals = [rival for rival in rivals if reading(rival[0]) == sentence][:1] or rivals
    if not rivals:
        cause = "The words make no rule that the referee can check."
        pairs = (index for index in range(2, len(words)) if words[index - 1].capital)
        raise misnamed(lexicon, entries, pairs) or Unread(cause)
    if len(rivals) > 1:
        readings = sorted(reading(rule) for rule, _ in rivals)[:_MOST_RIVALS]
        raise NotUnderstood("That has more than one meaning.", readings, code="ambiguous-rule")
    rule, title = rivals[0]
    if _depth(rule) > 2 * limits.RULE_DEPTH:
        raise _too_deep()
    setting.network.require("That rule", *sorted(rule.reads & MAP_READS, reverse=True))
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


def understand_named(text: str, setting: Setting) -> tuple[Condition, str, str]:
    """The rule, its name if it has one, and its wording without the name."""
    if found := quoted_name(text):
        return understand(found[1], setting)[0], *found
    try:
        return *understand(text, setting), text
    except NotUnderstood as failure:
        if not (found := named_part(text)):
            raise
        part, wording = found
        if not can_be_dropped(part, setting):
            if len(part.split()) <= LONGEST_NAME and read_outright(wording, setting):
                advice = f"If {quoted(part)} is the rule's name, put it in double quotes."
                raise NotUnderstood(advice, failure.suggestions, failure.stopped_at, code=failure.code) from None
            raise
    name = name_from(part)
    return understand(wording, setting)[0], name, wording if name == part else text


def read_outright(sentence: str, setting: Setting) -> Condition | None:
    """With no time spent on accounting for a failure."""
    try:
        return understand(sentence, setting, explains=False)[0]
    except McrefError:
        return None
