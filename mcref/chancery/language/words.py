"""Tokenising: a sentence cut into words, each with its dictionary forms and the parts that it may play."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: n for n, word in enumerate([*_UNITS.split(), "seventeen", "eighteen", "nineteen"])}
_TENS = {word: 10 * n for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy"], 2)}
_NUMBER_PHRASES = {"a dozen": 12, "half a dozen": 6, "a single": 1, "a couple of": 2, "a hundred": 100}
# Words that people use for a kind of station, even in lower case: "no parks".
PLACE_WORDS = _set("park green street road lane hill square garden grove wood common circus broadway town court")
PEOPLE = _set("player people person mover pawn everyone everybody anyone anybody someone somebody nobody whoever")
BEFORE_OTHERS = _set("another other on past over to of with near")
PLACES = _set("station interchange terminus terminal destination name place") | PLACE_WORDS
COMPASS = _set("north south east west")
OBJECTS = _set(
    "block cube coin bead matchstick match die flag cone pebble button pin barrier blockade closure mark arrow"
)
TOKEN_NOUNS = OBJECTS | _set("token tokens counter counters marker markers chip chips")
COLOURS = _set("red orange yellow green blue purple pink brown black white grey gray gold silver")
MARKING_VERBS = _set("block close mark flag revanche")
IRREGULAR_QUALITIES = _set("frozen broken")
# These say what has happened to a station, or what it is like, rather than which token it bears.
NOT_QUALITIES = _set(
    "abandoned added allowed approached avoided banned barred based boarded called captured changed claimed coloured "
    "connected crossed crowded deposited disused dropped elevated ended entered excepted excluded finished hyphenated "
    "included involved isolated landed lettered linked listed located mentioned moved named numbered occupied opened "
    "owned passed permitted picked placed played prohibited pushed reached related renamed repeated required revisited "
    "rolled selected served shared shoved situated skipped spelled started stopped touched travelled used vetoed "
    "visited worded zoned disallowed outlawed proscribed excluded authorised tolerated employed traversed effected"
)
TITLE_CUES = _set("under per to is playing")
TITLE_ENDS = _set(
    "accord accords act amendment article bye charter clause code concordat convention conventions courtesy decree "
    "defence directive dispensation doctrine edict embargo erratum exclusion gambit indulgence judgment law manoeuvre "
    "opening ordinance precedent principle protocol protocols proviso regulation regulations rule rules ruleset ruling "
    "schedule settlement shift statute statutes treaty variant variation"
)
MODALS = _set("may can must shall should is has")
AFTER_A_LETTER = _set("or and nor to in is are 's unless if except through .") | {""}


def number_in(said: str) -> int | None:
    if said.isdecimal():
        return int(said) if len(said) <= 4 else None
    tens, _, units = said.partition(" ")
    if tens in _TENS and (not units or 0 < NUMBERS.get(units, 0) < 10):
        return _TENS[tens] + NUMBERS.get(units, 0)
    return NUMBERS.get(said, _NUMBER_PHRASES.get(said))


BREAK = "."
EXACTLY = "="  # in the grammar, before a word that is not to be inflected
_QUOTES = str.maketrans({"’": "'", "‘": "'", "`": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"'})
_PIECES = re.compile(
    r"""(?P<quoted>"[^"]+"|「[^」]+」|(?<![\w'])'[^']+'(?![\w]))
    |(?P<word>\d{1,3}(?:,\d{3})+(?!\w)|'?\d+(?:\.\d+)?(?!\w)|\w+(?:'\w+)*'?)
    |(?P<comma>,)
    |(?P<stop>[.;:!?…—]+|\s[-–]+\s)
    |(?P<range>(?<=\b\w)[-–](?=\w\b)|(?<=\d)[-–](?=\d))
    |(?P<gap>[\s\-–]+?)
    |(?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_TO_AS_A_DIGIT = re.compile(r"(?i)2 (?:be|go|end|use|cross|start|land|pass|ride|take|have|finish|travel|stay)\b")
_SHORT_FORMS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not",
    "dont": "do not", "mustnt": "must not", "isnt": "is not", "arent": "are not", "doesnt": "does not",
    "let's": "let us", "it's": "it is", "that's": "that is", "there's": "there is", "who's": "who is",
    "nobody's": "nobody is", "gotta": "got to", "theres": "there is", "thats": "that is", "youve": "you have",
    "you'd": "you had", "didnt": "did not", "wont": "will not", "shouldnt": "should not", "havent": "have not",
    "youre": "you are", "y'all": "you", "dest": "destination", "dests": "destinations",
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
    asks: bool = False  # for a break, whether it is a question mark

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
        if text == "a" and masked.startswith(",", end):
            words.append(Word(text, start, end, after_comma, False, quoted=True))  # No article stands before a comma.
        elif kind == "quoted":
            words.append(Word(text[1:-1].strip().lower(), start, end, after_comma, False, quoted=True))
        elif kind in ("stop", "range"):
            words.append(Word(BREAK if kind == "stop" else "to", start, end, False, False, asks="?" in text))
        elif kind in ("word", "other"):
            parts = ["to"] if _TO_AS_A_DIGIT.match(masked, start) else _written_out(text.lower().replace(",", ""))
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
    if found := re.fullmatch(r"(\d+)(kms?|mi|miles?)", word):
        return [found[1], "km" if found[2][0] == "k" else "miles"]
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending) and len(word) > len(ending):
            return [word[:-1] if ending == "s'" else word.removesuffix(ending), meaning]
    return [word]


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


def complaint_length(words: Sequence[Word], start: int, players: Collection[str]) -> int:
    """Of `you`, `you have` or `Bob has` before a past tense, or else 0.

    `You crossed the river!` forbids it, where `You cross the river` would require it.
    """
    texts = [word.text for word in words[start : start + 3]]
    if texts[0] not in ("you", *players) or len(texts) < 2:
        return 0
    length = 2 if texts[1] in ("have", "has", "'s") and len(texts) > 2 else 1
    return length * _is_past(texts[length])


def is_never_before_a_past_tense(words: Sequence[Word], start: int) -> bool:
    """`You never changed!` demands a change, where `you never change` bans one."""
    texts = [word.text for word in words[start : start + 3]]
    return texts[:2] == ["you", "never"] and any(map(_is_past, texts[2:]))


def _is_past(verb: str) -> bool:
    return (verb.endswith("ed") and verb != "need") or (verb in IRREGULAR_PAST and verb not in ("got", "had"))
