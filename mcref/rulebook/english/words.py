"""A sentence cut into words, each with the dictionary forms that it could be."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

BREAK = "."
EXACTLY = "="  # in the grammar, before a word that is not to be inflected
_QUOTES = str.maketrans({"’": "'", "‘": "'", "`": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"'})
_PIECES = re.compile(
    r"""(?P<quoted>"[^"]+"|「[^」]+」|(?<![\w'])'[^']+'(?![\w]))
    |(?P<word>'?\d+(?:\.\d+)?(?!\w)|\w+(?:'\w+)*'?)
    |(?P<comma>,)
    |(?P<stop>[.;:!?…—]+|\s[-–]+\s)
    |(?P<range>(?<=\b\w)[-–](?=\w\b)|(?<=\d)[-–](?=\d))
    |(?P<gap>[\s\-–]+?)
    |(?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_SHORT_FORMS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not",
    "dont": "do not", "mustnt": "must not", "isnt": "is not", "arent": "are not", "doesnt": "does not",
    "let's": "let us", "it's": "it is", "that's": "that is", "there's": "there is", "who's": "who is",
    "nobody's": "nobody is", "gotta": "got to", "theres": "there is", "thats": "that is", "youve": "you have",
    "you'd": "you had", "didnt": "did not", "wont": "will not", "shouldnt": "should not", "havent": "have not",
    "youre": "you are", "dest": "destination", "dests": "destinations",
    "stn": "station", "stns": "stations", "til": "until", "ppl": "people", "=": "means", "endpoint": "destination",
    "endpoints": "destinations", "wanna": "want to", "whilst": "while", "&": "and", "/": "or", "+": "plus",
}  # fmt: skip
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'s": "'s", "s'": "'s"}
IRREGULAR_PAST = {
    "went": "go", "gone": "go", "took": "take", "taken": "take", "rode": "ride", "ridden": "ride", "made": "make",
    "began": "begin", "begun": "begin", "left": "leave", "came": "come", "ran": "run", "won": "win", "did": "do",
    "threw": "throw", "thrown": "throw", "stood": "stand", "kept": "keep", "laid": "lay", "brought": "bring",
    "used": "use", "had": "have", "chose": "choose", "got": "get",
}  # fmt: skip
_IRREGULAR = IRREGULAR_PAST | {
    **dict.fromkeys(("is", "are", "am", "was", "were", "been", "being", "'s"), "be"),
    "has": "have", "going": "go", "goes": "go", "does": "do", "doing": "do", "using": "use", "lying": "lie",
    "termini": "terminus", "just": "only", "solely": "only", "u": "you", "r": "be", "ur": "your",
    "upon": "on", "stuck": "stick", "sat": "sit", "held": "hold", "chosen": "choose", "shown": "show",
    "an": "a",
}  # fmt: skip


class Word(NamedTuple):
    text: str  # in lower case; for a quotation, what is inside it
    start: int  # in the sentence
    end: int
    after_comma: bool
    capital: bool
    quoted: bool = False

    @property
    def forms(self) -> set[str]:
        return set() if self.quoted else {EXACTLY + self.text, *dictionary_forms(self.text)}


def dictionary_forms(word: str) -> set[str]:
    forms = {word, _IRREGULAR.get(word, word), *["have"] * (word == "'s")}
    if found := re.fullmatch(r"(\w{3,}?)(ing|ed)", word):
        stem = found[1]
        forms |= {stem, stem + "e", re.sub(r"(\w)\1$", r"\1", stem), re.sub("i$", "y", stem)}
    elif len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        forms |= {word[:-1], re.sub(r"(?<=[sxh])es$", "", word), re.sub("ies$", "y", word)}
    return forms


def split_words(sentence: str) -> list[Word]:
    # Marks are word characters in many scripts, though not to `re`. Offsets are kept, as every swap is one for one.
    masked = "".join("a" if unicodedata.category(c)[0] == "M" else c for c in sentence.translate(_QUOTES))
    words: list[Word] = []
    after_comma = False
    for found in _PIECES.finditer(masked):
        kind, (start, end) = found.lastgroup, found.span()
        text = sentence[start:end].translate(_QUOTES)
        if kind == "quoted":
            words.append(Word(text[1:-1].strip().lower(), start, end, after_comma, False, quoted=True))
        elif kind in ("stop", "range"):
            words.append(Word(BREAK if kind == "stop" else "to", start, end, False, False))
        elif kind in ("word", "other"):
            parts = _written_out(text.lower())
            cut = start + len(parts[0]) if parts[-1] == "'s" and parts[1:] else None
            for index, part in enumerate(parts):
                span = (start, end) if cut is None else (cut, end) if index else (start, cut)
                words.append(Word(part, *span, after_comma and not index, text[0].isupper() and not index))
        after_comma = kind == "comma" or (after_comma and kind == "gap")
    return words


def _written_out(word: str) -> list[str]:
    if word in _SHORT_FORMS:
        return _SHORT_FORMS[word].split()
    if re.fullmatch(r"z\d", word):
        return ["zone", word[1]]
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending) and len(word) > len(ending):
            return [word[:-1] if ending == "s'" else word.removesuffix(ending), meaning]
    return [word]
