"""A sentence in, one rule out, or an account of why not. Nothing is ever guessed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from mcref import limits
from mcref.errors import McrefError
from mcref.prose import listed, quoted
from mcref.rulebook.english.fillers import without_fillers
from mcref.rulebook.english.finishing import finished
from mcref.rulebook.english.grammar import grammar
from mcref.rulebook.english.lexicon import Entry, Lexicon
from mcref.rulebook.english.meanings import builder_for
from mcref.rulebook.english.parser import Meanings, Parse, TooTangled
from mcref.rulebook.english.phrasebook import nearest_forms
from mcref.rulebook.english.setting import NotUnderstood, Setting
from mcref.rulebook.english.values import Senseless, Title, one, the
from mcref.rulebook.english.words import Word, split_words
from mcref.rulebook.tree import Condition, Node, reading
from mcref.rulebook.tree.canonical import canonical

_MAP_FEATURES = ("zones", "positions", "river", "ring")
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
        raise _failure(sentence, "It could be taken in too many ways. Use brackets, or shorter sentences.") from None
    if meanings is None:
        raise _stopped(lexicon, entries, parse.words_read() if words else 0)
    rivals = _best(meanings, asides, setting.goal)
    if len(rivals) > 1:
        # The referee's own words mean what the referee means by them.
        rivals = [rival for rival in rivals if reading(rival[0]) == sentence][:1] or rivals
    if not rivals:
        cause = "Every word is known, but together they make no rule that the referee can check."
        pairs = (index for index in range(2, len(words)) if words[index - 1].capital)
        raise _misnamed(lexicon, entries, pairs) or _failure(sentence, cause)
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


def _stopped(lexicon: Lexicon, entries: Sequence[Entry], read: int) -> NotUnderstood:
    sentence, words = lexicon.sentence, lexicon.words
    # A word that could name a new kind of token is often really a misspelt station.
    loose = {entry.start for entry in entries if entry.symbol in ("NOVELTY", "NAME_WORD")}
    suspects = [index for index in range(min(read, len(words) - 1), max(read - 3, -1), -1) if index in {read, *loose}]
    if failure := _misnamed(lexicon, entries, suspects):
        return failure
    if read >= len(words):
        return _failure(sentence, "It ends before it has said what is forbidden or required.", len(sentence))
    at = words[read].start
    return _failure(sentence, f"Reading stopped at {quoted(sentence[at:], 40)}.", at)


def _misnamed(lexicon: Lexicon, entries: Sequence[Entry], suspects: Iterable[int]) -> NotUnderstood | None:
    """The failure, if one of these words is part of what was meant for a station's name."""
    for index in suspects:
        word = lexicon.words[index]
        is_named = any(entry.symbol == "STATION" and entry.start <= index < entry.end for entry in entries)
        if word.capital and not is_named and (advice := _station_advice(lexicon, index)):
            return _failure(lexicon.sentence, advice, word.start)
    return None


def _station_advice(lexicon: Lexicon, index: int) -> str:
    from mcref.network.nearest import PLAINLY_A_TYPO, nearest_stations

    words = lexicon.words
    start, end = index, index + 1
    while start > 1 and words[start - 1].capital and not words[start].after_comma:
        start -= 1
    while end < len(words) and (words[end].capital or words[end].text == "'s") and not words[end].after_comma:
        end += 1
    name = lexicon.written(start, end)
    if len(found := lexicon.stations(start, end)) > 1:
        return f"{quoted(name)} could be {listed(found[:6], 'or')}. Say which."
    near = nearest_stations(lexicon.network, name, PLAINLY_A_TYPO)[:3]
    return f"{quoted(name)} is not on the map. Did you mean {listed(near, 'or')}?" if near and not found else ""


def _failure(sentence: str, cause: str, at: int | None = None) -> NotUnderstood:
    forms = nearest_forms(sentence)
    lines = [f"Not understood: {quoted(sentence, 200)}. {cause}", "The nearest forms that the referee knows:"]
    lines += [*(f"  {form}" for form in forms), "Or make it a table rule, which the players judge."]
    return NotUnderstood("\n".join(lines), forms, at)
