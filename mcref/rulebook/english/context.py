"""Words whose part in a sentence depends on the words before them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcref.rulebook.english.wordlists import BEFORE_OTHERS, PEOPLE, PLACES, TOKEN_NOUNS
from mcref.rulebook.english.words import IRREGULAR_PAST, Word


def roles_of(words: Sequence[Word], index: int, river: str) -> Iterator[str]:
    """The symbols of the grammar that a pronoun could be."""
    match words[index].text:
        case "it":
            before = _forms(words[:index])
            nouns = {
                "RIVER": {"river", "water", river},
                "DIE": {"die", "dice", "roll"},
                "RING": {"ring", "loop", "circle"},
            }
            yield from (f"{thing}_AGAIN" for thing in nouns if before & nouns[thing])
        case "one" if "zone" in _forms(words[:index]):
            yield "ZONE_AGAIN"
        case "they":
            yield from _they(words, index)


def _forms(words: Sequence[Word]) -> set[str]:
    return {form for word in words for form in word.forms}


def _they(words: Sequence[Word], index: int) -> Iterator[str]:
    """Those who move or some stations, whichever have been spoken of. Other players are neither."""
    texts = [word.text for word in words[:index]]
    people = [n for n in range(index) if words[n].forms & PEOPLE]
    has_others = any(words[n + 1].text == "else" or (n and texts[n - 1] in BEFORE_OTHERS) for n in people)
    plurals = (word for word in words[:index] if word.text.endswith("s") or word.text == "termini")
    has_places = any(word.forms & (PLACES | TOKEN_NOUNS) for word in plurals)
    if (people or not has_places) and not has_others and not {"you", "we"} & set(texts):
        yield "THEY_WHO_MOVE"
    if has_places:
        yield "THEY_THAT_STAND"


def complaint_length(words: Sequence[Word], start: int) -> int:
    """Of `you` or `you have` before a past tense, or else 0.

    `You crossed the river!` forbids it, where `You cross the river` would require it.
    """
    texts = [word.text for word in words[start : start + 3]]
    if texts[0] != "you" or len(texts) < 2:
        return 0
    length = 2 if texts[1] == "have" and len(texts) > 2 else 1
    verb = texts[length]
    return length * (
        (verb.endswith("ed") and verb != "need") or (verb in IRREGULAR_PAST and verb not in ("got", "had"))
    )
