"""Saying why a sentence was not understood."""

from collections.abc import Iterable, Sequence

from mcref.chancery.language.lexicon import Entry, Lexicon
from mcref.chancery.language.setting import NotUnderstood
from mcref.chancery.language.words import COLOURS, Word
from mcref.network.names import PLAINLY_A_TYPO
from mcref.prose import listed, quoted


class Unread(NotUnderstood):
    """The cause names nothing to put right, so it is not worth saying beside an offer."""


def stopped(lexicon: Lexicon, entries: Sequence[Entry], read: int) -> NotUnderstood:
    sentence, words = lexicon.sentence, lexicon.words
    # A word that could name a new kind of token is often really a misspelt station.
    loose = {entry.start for entry in entries if entry.symbol in ("NOVELTY", "NAME_WORD")}
    suspects = [index for index in range(min(read, len(words) - 1), max(read - 3, -1), -1) if index in {read, *loose}]
    if explained := misnamed(lexicon, entries, suspects):
        return explained
    if read >= len(words):
        return Unread("It ends before it has said what is forbidden or required.", stopped_at=len(sentence))
    for index in (read - 1, read):
        is_a_line = 0 < index < len(words) - 1 and words[index - 1].text == "the" and words[index + 1].text == "line"
        is_known = any(entry.symbol == "LINE_NAME" and entry.end == index + 1 for entry in entries)
        if is_a_line and not is_known and (words[index].capital or words[index].text in COLOURS):
            lines = listed(lexicon.network.lines)
            cause = f"No line is known as {quoted(lexicon.written(index, index + 1))}. This map has {lines}."
            return NotUnderstood(cause, stopped_at=words[index].start)
    at = words[read].start
    return Unread(f"Reading stopped at {quoted(sentence[at:], 24)}.", stopped_at=at)


def misnamed(lexicon: Lexicon, entries: Sequence[Entry], suspects: Iterable[int]) -> NotUnderstood | None:
    """The failure, if one of these words is part of what was meant for a station's name."""
    named = {index for entry in entries if entry.symbol == "STATION" for index in range(entry.start, entry.end)}
    for start in range(len(lexicon.words) - 1):
        if start + 1 not in named and len(lexicon.stations(start, start + 2)) > 1:
            return NotUnderstood(_station_advice(lexicon, start, start + 2), stopped_at=lexicon.words[start].start)
    for index in suspects:
        word = lexicon.words[index]
        if (
            word.capital
            and index not in named
            and (advice := _station_advice(lexicon, *_capitalised(lexicon.words, index)))
        ):
            return NotUnderstood(advice, stopped_at=word.start)
    return None


def _capitalised(words: Sequence[Word], index: int) -> tuple[int, int]:
    """The run of capitalised words round this one."""
    start, end = index, index + 1
    while start > 1 and words[start - 1].capital and not words[start].after_comma:
        start -= 1
    while end < len(words) and (words[end].capital or words[end].text == "'s") and not words[end].after_comma:
        end += 1
    return start, end


def _station_advice(lexicon: Lexicon, start: int, end: int) -> str:
    name = lexicon.written(start, end)
    if found := lexicon.stations(start, end):
        return f"{quoted(name)} could be {listed(found[:6], 'or')}. Say which." if found[1:] else ""
    if near := lexicon.network.names.nearest(name, PLAINLY_A_TYPO)[:3]:
        return f"{quoted(name)} is not on the map. Did you mean {listed(near, 'or')}?"
    is_a_place = start and lexicon.words[start - 1].text in ("at", "through", "via")
    return f"{quoted(name)} is not on the map." if is_a_place else ""
