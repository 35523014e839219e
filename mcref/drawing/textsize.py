"""How much room words take in the picture. No font is embedded, so this errs on the wide side."""

import unicodedata
from functools import cache

FONTS = "Helvetica, Arial, 'Liberation Sans', Arimo, 'Nimbus Sans', FreeSans, sans-serif"
LEADING = 1.12  # the height of a row, in ems
BASELINE = 0.87  # below the top of a row

# Thousandths of an em. The named fonts all have these widths.
_WIDTHS = {
    character: width / 1000
    for width, characters in {
        191: "'",
        222: "ijl‘’ł",
        260: "|",
        278: " !,./:;I[\\]ftı\xa0",
        334: "()-`r{}“”·",
        389: '"*ť',
        500: "Jcksvxyz^",
        556: "#$0123456789?L_abdeghnopqu–",
        584: "+<=>~",
        611: "FTZßøď",
        667: "&ABEKPSVXY",
        722: "CDHNRUwπ",
        778: "GOQ",
        833: "MmΜЪ",
        889: "%æ",
        944: "Wœ",
        1015: "@ÆŒ",
    }.items()
    for character in characters
}
BOLD = 1.16
_BROAD_LETTERS = "жмфшщыюωφψ"


@cache
def _ems(character: str) -> float:
    base = character if character in _WIDTHS else unicodedata.normalize("NFD", character)[0]
    if base in _WIDTHS:
        return max(_WIDTHS[base], 0 if base == character else _WIDTHS["I"])
    kind = unicodedata.category(character)
    if kind in ("Mn", "Me", "Cf"):
        return 0
    if kind.startswith("S"):
        return 1.3
    if base < "\u0530":  # Latin, Greek and Cyrillic
        return (0.84 if base.lower() in _BROAD_LETTERS else 0.6) * (1.25 if base.isupper() else 1)
    return 0.75 if "\u0590" <= base < "\u0700" or "\u0e00" <= base < "\u0f00" else 1


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (BOLD if bold else 1)


def is_measured(text: str) -> bool:
    """Whether `text_width` is exact, and not merely enough."""
    return all(character in _WIDTHS for character in text)


def _breaks(text: str) -> list[int]:
    return [
        index
        for index in range(1, len(text))
        if (text[index - 1] in " -/・" and text[index] not in " &-/") or text[index] == "（"
    ]


def halved(text: str) -> tuple[str, ...]:
    """The text on two rows as near equal as its words allow. Joined, the rows are the text."""
    cuts = [(text[:index], text[index:]) for index in _breaks(text) if 2 < index < len(text) - 2]
    cuts = [rows for rows in cuts if rows[0].count("(") <= rows[0].count(")")] or cuts
    return min(cuts, key=lambda rows: max(text_width(row.strip(), 1) for row in rows), default=(text,))


def thirds(text: str) -> tuple[str, ...]:
    """Like `halved`, with the longer row broken again."""
    rows = halved(text)
    longer = max(range(len(rows)), key=lambda index: text_width(rows[index], 1))
    return (*rows[:longer], *halved(rows[longer]), *rows[longer + 1 :])


def flowed(text: str, size: float, width: float) -> tuple[str, ...]:
    """The text on as many rows as it needs, broken between words where it has any."""
    rows, breaks = [], set(_breaks(text))
    start, last_break, used = 0, 0, 0.0
    for index, character in enumerate(text):
        last_break = index if index in breaks else last_break
        used += _ems(character) * size
        if used > width and index > start and character != " " and _ems(character):
            cut = last_break if last_break > start else index
            rows.append(text[start:cut])
            start, used = cut, text_width(text[cut : index + 1], size)
    return (*rows, text[start:])
