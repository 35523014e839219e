"""A sentence in, one rule out, or an account of why not. Nothing is ever guessed."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from mcref import limits
from mcref.errors import McrefError, NoGoal
from mcref.prose import quoted
from mcref.rulebook.english.failures import failure, misnamed, stopped
from mcref.rulebook.english.fillers import without_fillers
from mcref.rulebook.english.finishing import finished
from mcref.rulebook.english.grammar import grammar
from mcref.rulebook.english.lexicon import Lexicon
from mcref.rulebook.english.meanings import builder_for
from mcref.rulebook.english.parser import Meanings, Parse, TooTangled
from mcref.rulebook.english.setting import NotUnderstood, Setting
from mcref.rulebook.english.values import Senseless, Title, one, the
from mcref.rulebook.english.words import Word, split_words
from mcref.rulebook.tree import Condition, Node, reading
from mcref.rulebook.tree.canonical import canonical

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
