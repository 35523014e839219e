"""Taking out the chatter that chatter.lark lists, before a sentence is parsed."""

import re
from itertools import pairwise

from mcref.chancery.language.grammar import FILLERS, grammar, words_in
from mcref.chancery.language.lexicon import Lexicon
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.words import BREAK, Word, number_in, split_words

_STAYING = ("stay", "remain", "keep", "lie", "be", "made")
# Words that stay, and leave a mark too
_MARKS = {"never": "never", "ever": "never", "after": "after", "per": "per", "win": "win", "a time": "at a time"}
_MARKS |= {"your lot": "no more", "no fewer": "no fewer", "no less": "no fewer", "by": "means", "with": "means"}
_NOT_ALWAYS = re.compile(r"\bnot (always|[^.]* every (turn|move|go|time))\b")
_PLACING = ("on", "in", "within", "inside", "outside", "by", "along")


def without_fillers(lexicon: Lexicon) -> tuple[list[Word], frozenset[str]]:
    """The words that are left, with no break at either end or beside another, and the marks that the others leave."""
    words = lexicon.words
    kept: list[Word] = []
    removed = {"into" for word in words if word.forms & {"enter", "entry", "into"}}
    removed |= {"demand" for word in words if word.forms & {"must", "shall", "have", "need", "make", "require"}}
    pairs = (f"{one.text} {next_.text}" for one, next_ in pairwise(words))
    removed |= {_MARKS[said] for said in (*(word.text for word in words), *pairs) if said in _MARKS}
    removed |= {"a die" for one, next_ in pairwise(words) if one.text == "a" and next_.forms & {"die", "dice"}}
    removed |= {"not always"} if _NOT_ALWAYS.search(" ".join(word.text for word in words)) else set()
    index, after_comma = 0, False
    while index < len(words):
        after_comma = after_comma or words[index].after_comma
        opening = not kept or kept[-1].text == BREAK
        lengths = {kind: _filler_length(kind, words[index:]) for kind in FILLERS}
        if not opening:
            lengths["opener"] = 0
        lengths["aside"] = _aside_length(words[index:], bool(kept)) if opening or after_comma else 0
        if (opening or after_comma) and _is_addressed(lexicon, index):
            index += 1
            continue
        if words[index].text == "just" and _is_being_counted(words[index + 1 :]):
            lengths["chatter"] = 0
        if lengths["chatter"] == 2 and _opens_a_proviso(words[index : index + 3]):
            lengths["chatter"] = 0
        if (
            kept
            and kept[-1].text not in _STAYING
            and any(word.text in _PLACING for word in words[index + 1 : index + 2])
        ):
            lengths["wholly"] = 0  # `travel entirely on ...`
        kind = max(lengths, key=lengths.__getitem__)
        if lengths[kind] and not _names_something(lexicon, index, index + lengths[kind]):
            removed.add("chatter" if kind == "lasting" and opening else kind)
            if words[index].text in ("just", "simply") and kept and kept[-1].text == "not":
                removed.add("barely")
            index += lengths[kind]
            continue
        if words[index].text != BREAK or not opening:
            kept.append(words[index]._replace(after_comma=after_comma))
        index, after_comma = index + 1, False
    return kept[:-1] if kept and kept[-1].text == BREAK else kept, frozenset(removed)


def is_chatter(clause: str, setting: Setting) -> bool:
    words = split_words(f"{clause}.")
    return not without_fillers(Lexicon(f"{clause}.", words, setting, grammar().choices))[0]


def _is_addressed(lexicon: Lexicon, index: int) -> bool:
    """As in `Bob, you can't`. A list of players is a subject, and a station's name may be part of the rule."""
    word, following = lexicon.words[index], lexicon.words[index + 1 : index + 2]
    is_set_off = all(
        (each.after_comma or each.text == BREAK) and each.text not in lexicon.players for each in following
    )
    return word.text in lexicon.players and is_set_off and not lexicon.stations(index, index + 1)


def _opens_a_proviso(words: list[Word]) -> bool:
    """`Every time you change` is `whenever you change`."""
    subjects = ("you", "u", "we", "they", "a", "the", "your", "someone", "somebody", "anyone", "that")
    return words[1].text == "time" and any(word.text in subjects and not word.after_comma for word in words[2:])


def _is_being_counted(words: list[Word]) -> bool:
    """Before these words, `just` means `only`."""
    return bool(words) and (
        words[0].text in ("a", "an", "the", "once", "twice") or number_in(words[0].text) is not None
    )


def _aside_length(words: list[Word], may_end: bool) -> int:
    """Of a run of asides and chatter that ends at a comma or a break, or with `may_end` at the end."""
    length = 0
    while length < len(words):
        step = _filler_length("aside", words[length:]) or (length and _filler_length("chatter", words[length:]))
        if not step:
            return 0
        length += step
        if length < len(words) and (words[length].after_comma or words[length].text == BREAK):
            return length
    return length if may_end else 0


def _filler_length(kind: str, words: list[Word]) -> int:
    """Of the longest such filler that these words begin with. Fillers are not inflected."""
    for phrase in grammar().fillers[kind].get(words[0].text, ()):
        fits = (not word.quoted and word.text in words_in(symbol) for symbol, word in zip(phrase, words, strict=False))
        if len(phrase) <= len(words) and all(fits):
            return len(phrase)
    return 0


def _names_something(lexicon: Lexicon, start: int, end: int) -> bool:
    """Whether would-be chatter is part of a station's name, or is itself being spelt out."""
    words, names = lexicon.words, lexicon.network.names
    if start and words[start - 1].text == "word":
        return True
    spans = ((a, b) for a in range(max(start - 4, 0), start + 1) for b in range(end, min(end + 5, len(words)) + 1))
    return any(lexicon.is_phrase(a, b) and names.is_whole_name(lexicon.written(a, b)) for a, b in spans)
