"""From the labels on platforms to the names of their stations, in known languages and in unknown ones."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from mcref.network.spelling import name_key
from mcref.prose import UNPRINTABLE

LONGEST_NAME = 120  # leaves room for a bracket
EDGE = " -–—,.:;/_&・#(（["

_PLATFORM_OR_NAME = "pl|v[ií]a|tor"  # with a capital, they end `Park Pl`, `Gran Vía` and `Hallesches Tor`
_PLATFORM = (
    "platforms?|plat|plt|track|trk|gleis|gl|bahnsteig|bstg|steig|kante|quai|voie|and[eé]n|andana|plataforma|"
    "cais|binario|bin|banchina|spoor|perron|spår|spor|läge|plattform|laituri|raide|peron|peronul|kolej|"
    f"nástupiště|vágány|платформа|путь|перон|колія|коловоз|αποβάθρα|رصيف|רציף|(?-i:{_PLATFORM_OR_NAME})"
)
_SIDE = "north|south|east|west|upper|lower"
_BOUND = (
    r"(?:north|south|east|west|in|out)[ -]?bound|(?:anti|counter)?-?clockwise|(?-i:[NSEW]/?B)|"
    "stadt(?:ein|aus)wärts|(?:up|down|arrival|departure|lrt|subway) platform|"
    # In `Clapham North Platform 1` the number tells the platform, and the side is part of the name.
    rf"(?:{_SIDE}) platform(?! ?#?\d| [a-z]\b)"
)
_TOWARDS = (
    "towards?|direction|dir|richtung|ri(?=[.])|richting|direzione|direcci[oó]n?|dire[cç]{1,2}[aã]o|sentido|sentit|kierunek|"
    "směr|smer|riktning|retning|в сторону|направление"
)
# These words are also parts of names, so they count only when set off by a dash or a bracket.
_SET_OFF = (
    r"(?:to|vers|hacia|verso|nach|naar|mot)\s.+|\S+[ -]bound|uptown|downtown|arrivals?|departures?|ida|vuelta|volta|"
    f"aller|retour|andata|ritorno|상행|하행|上り|下り|上行|下行|(?:{_SIDE}) platform .+|"
    rf"(?:{_PLATFORM_OR_NAME})\.? ?\d{{1,2}}"
)
_CODE = r"(?:n[or°º]\.? ?|[#№] ?)?(?:\d{1,3}[a-z]?|[a-z]\d{0,2})(?: ?[-/&+,] ?(?:\d{1,3}|[a-z]))*"
_GAP = r"[\s,_/(\[（–—:-]+"
_SUFFIXES = (
    rf"{_GAP}(?:{_PLATFORM})(?:\.? |\.?(?=\d)){_CODE}(?![\w'’]| \w).*",
    rf"{_GAP}(?:platform|track|gleis) {_CODE}\b.*",
    rf"{_GAP}(?:{_BOUND})\b.*",
    rf"{_GAP}(?:{_TOWARDS})[.:]? .+",
    rf"{_GAP}(?:platform|\d\d?\.? (?:vágány|peron|путь|платформа))[)\]]?",
    rf"(?: [-–—] | ?[(\[（]|, )(?:{_SET_OFF})[)\]）]?",
    r" ?(?:->|→| > ).*",
    r"[ (（]*\d+(?:[・,]\d+)? ?(?:番線|番のりば|番ホーム|号站台|號月台|站台|月台|번 ?승강장)[)）]?",
    r"[ (（]*[上下]り(?:ホーム|線)[)）]?|[ (（]+\S+ ?(?:方面|方向|방면)\S*",
)
_SUFFIX = re.compile(f"(?<=.)(?:{'|'.join(_SUFFIXES)})$", re.IGNORECASE)
_LINE_WORD = r"(?:line|l[ií]nea|l[ií]nia|linha|ligne|linie|lijn|линия)"
_LINE_MENTION = re.compile(rf"(?<=\w)[.)]?{_GAP}{_LINE_WORD} ?(?:\d{{1,2}}[a-z]?|[a-z])\b[.)\]]?$", re.IGNORECASE)
_BRACKET = re.compile(r"(?<=\S) ?[(\[（][^(\[（]*[)\]）]$")
_MODE = r"m[eé]tr[oô](?:rail)?|underground|subway|tube|light rail|railway|rail|tram|[lm]rt|dlr|ctrain|max|skytrain"
_KIND_AFTER = re.compile(rf"(?<=\S)(?: (?:(?:{_MODE}) )?(?:station|stn\.?|stop)| (?:{_MODE}|t-bana)|[駅站역])$", re.I)
_KIND_BEFORE = re.compile(
    rf"^(?:(?:stations?|estaci[oó]n?|esta[cç][aã]o|stazione|stesen|stasiun|станция|метро|{_MODE}) |(?-i:S\+U|[SU]) )+",
    re.IGNORECASE,
)
_SMALL_WORDS = frozenset(
    {"and", "at", "da", "das", "de", "del", "della", "der", "des", "di", "do", "dos", "du", "of", "on", "the", "y"}
)
_ABBREVIATED = frozenset({"st", "rd", "sq", "pk", "ct", "dr", "mt", "ft", "pl", "jct", "ctr", "blvd", "hts", "stn"})


def clean_text(text: str) -> str:
    """The text on one line, with nothing that a map may not hold."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\ufffe\uffff]", "", text).replace("\ufffd", "?"))
    return " ".join(UNPRINTABLE.sub(" ", text).split())[:LONGEST_NAME].strip()


def without_platform(label: str) -> str:
    """`King Station - Southbound Platform` is at `King Station`."""
    name = label
    while (shorter := _LINE_MENTION.sub("", _SUFFIX.sub("", name))) != name:
        name = shorter.rstrip(EDGE.replace(".", ""))
    return name if name_key(name) else label


def bare_name(name: str) -> str:
    """The name without a closing bracket, or words such as `Station` and `Metro`."""
    bare = _KIND_BEFORE.sub("", _BRACKET.sub("", _KIND_AFTER.sub("", _BRACKET.sub("", name))))
    return bare if name_key(bare) else name


def likeness_key(name: str) -> str:
    """Equal for names that are alike: `Union Sq - 14 St` and `14 Street-Union Square Station`."""
    return "".join(sorted(map(name_key, re.split("[-–—/&]", bare_name(name))))) or name


def house_style(names: Collection[str]) -> dict[str, str]:
    """Each name as a map would print it: not in capitals, and without words that most of the others carry too."""
    styled = {name: name for name in names}
    if sum(name.isupper() for name in names) > 0.8 * len(names):
        turkish = any(letter in name for name in names for letter in "İĞ")
        styled = {name: _mixed_case(name, turkish) if name.isupper() else name for name in names}
    for pattern in (_BRACKET, _KIND_AFTER, _KIND_BEFORE):
        found = {name: match for name in names if (match := pattern.search(styled[name]))}
        if pattern is _BRACKET and found:
            ((commonest, _),) = Counter(match[0] for match in found.values()).most_common(1)
            found = {name: match for name, match in found.items() if match[0] == commonest}
        if len(found) > max(2, 0.6 * len(names)):
            for name in found:
                shorter = pattern.sub("", styled[name]).strip(EDGE.replace(".", ""))
                styled[name] = shorter if name_key(shorter) else styled[name]
    return styled


def _mixed_case(name: str, turkish: bool) -> str:
    def recased(found: re.Match[str]) -> str:
        word = found[0]
        lower = (word.replace("I", "ı") if turkish else word).replace("İ", "i").lower()
        if word[0].isdigit():
            return lower if lower.endswith(("st", "nd", "rd", "th")) else word
        initials = word.isascii() and not re.search("[AEIOUY]", word) and lower not in _ABBREVIATED
        # Greek capitals carry no accents, so small letters made from them would be misspelt.
        if initials or re.fullmatch("[IVX]+|[Α-Ω]+", word):
            return word
        return lower if found.start() and lower in _SMALL_WORDS else word[0] + lower[1:]

    return re.sub(r"[^\W_]+(?:['’]S\b)?", recased, name)


# In kilometres.
OPPOSITE_PLATFORMS = 0.2
LETTERED_PLATFORMS = 0.1

_NO_NAME_ALONE = re.compile(
    r".?|\d+|st|saint|san|santa|the|la|le|rue|via|av|calle|north|south|east|west", re.IGNORECASE
)

Pairs = Sequence[tuple[float, int, int]]  # a distance and two labels, nearest first


class Label(NamedTuple):
    text: str
    codes: set[str]  # its platform's, and its lines'
    is_station: bool
    two_way: bool


def station_names(labels: Sequence[Label], beside: Pairs) -> list[str]:
    """Each label without its suffix. `beside` has no pair between which a train runs."""
    names = [label.text for label in labels]
    # `Tacubaya_7` beside `Tacubaya_9` loses its line. Alone, `Terminal 1` on line 1 keeps its number.
    uncoded = [_without_code(label.text, sorted(label.codes)) for label in labels]
    if sum(map(str.__ne__, names, uncoded)) > max(2, 0.8 * len(names)):
        names = list(uncoded)
    for _, a, b in beside:
        if uncoded[a] == uncoded[b] and labels[a].text != labels[b].text:
            names[a] = names[b] = uncoded[a]
    stems = _without_shared_word(_stems(labels, names, beside), names)
    # A platform with no partner, as at a terminus, sheds a suffix that the feed plainly uses for platforms.
    suffixes = Counter(names[index][len(stem) :] for index, stem in stems.items())
    usual = [suffix for suffix, count in suffixes.most_common() if suffix and count > max(1, len(names) / 8)]
    return [
        stems.get(index) or name.removesuffix(next(filter(name.endswith, usual), "")) or name
        for index, name in enumerate(names)
    ]


def _stems(labels: Sequence[Label], names: Sequence[str], beside: Pairs) -> dict[int, str]:
    """A platform's partner is the nearest one-way stop whose label differs only at the end, or not at all."""
    stems: dict[int, str] = {}
    for distance, a, b in sorted(beside, key=lambda pair: names[pair[1]] != names[pair[2]]):
        if labels[a].is_station or labels[b].is_station:
            continue
        stem = _common_stem(names[a], names[b])
        tails = [names[index][len(stem) :].strip(EDGE + ")]") for index in (a, b)]
        lettered = all(len(tail) <= 2 and tail.isascii() for tail in tails)
        opposite = not (labels[a].two_way or labels[b].two_way)
        within = OPPOSITE_PLATFORMS if opposite else LETTERED_PLATFORMS if lettered else -1
        if (
            distance <= within
            and stems.get(a, stem) == stems.get(b, stem) == stem
            and not _NO_NAME_ALONE.fullmatch(stem)
        ):
            stems[a] = stems[b] = stem
    return stems


def _without_shared_word(stems: dict[int, str], names: Sequence[str]) -> dict[int, str]:
    """A word that comes before nearly every suffix is the feed's word for a platform."""
    shortened = {stem for index, stem in stems.items() if stem != names[index]}
    last_words = Counter(stem.rpartition(" ")[2] for stem in shortened if " " in stem)
    for word, count in last_words.most_common(1):
        if count > max(2, 0.9 * len(shortened), len(names) / 8):
            return {index: stem.removesuffix(f" {word}").rstrip(EDGE) or stem for index, stem in stems.items()}
    return stems


def _without_code(name: str, codes: Iterable[str]) -> str:
    """`Tacubaya_7` or `Tacubaya L7`, where 7 is the stop's own line or platform; or any codes after underscores."""
    if found := re.fullmatch(r"(.*?[^\W_][.)]?)(?:_(?:[A-Z]{0,2}\d{1,3}|[A-Za-z]))+", name):
        return found[1]
    for code in filter(None, codes):
        if found := re.fullmatch(rf"(.*\w)[ _-]+(?:L-?)?{re.escape(code)}", name):
            return found[1]
    return name


def _common_stem(a: str, b: str) -> str:
    """The opening words that two labels share."""
    if a == b:
        return a
    stem = a[: next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))]
    while stem and any(_splits_a_word(label, len(stem)) for label in (a, b)):
        stem = stem[:-1]
    if stem.count("(") > stem.count(")"):
        stem = stem.rpartition("(")[0]
    return stem.rstrip(EDGE)


def _splits_a_word(label: str, at: int) -> bool:
    before, after = label[at - 1], label[at : at + 1]
    unspaced = unicodedata.east_asian_width(before) == "W" and at > 1
    return not unspaced and ((before.isalpha() and after.isalpha()) or (before.isdigit() and after.isdigit()))
