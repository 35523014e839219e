"""Ordinary words of the sorts that the lexicon has to tell apart."""

from __future__ import annotations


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
    "included isolated landed lettered linked listed located mentioned moved named numbered occupied opened owned "
    "passed permitted picked placed played prohibited pushed reached related renamed repeated required revisited "
    "rolled selected served shared shoved situated skipped spelled started stopped touched travelled used vetoed "
    "visited worded zoned disallowed outlawed proscribed excluded authorised tolerated employed traversed effected"
)
TITLE_CUES = _set("under per to is playing")
TITLE_ENDS = _set(
    "accord act amendment article bye clause code convention conventions defence directive doctrine edict exclusion "
    "gambit law manoeuvre opening ordinance precedent principle protocol proviso regulation rule rules ruleset ruling "
    "shift statute variant variation"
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
