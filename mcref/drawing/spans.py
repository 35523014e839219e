"""Rows for a terminal: text in pieces, each with what it is, for the caller to colour or not."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wcwidth import wcwidth

from mcref.prose import printable

TRACK, LINE_NAME, STRONG, FAINT, ALARM = "track", "line name", "strong", "faint", "alarm"


class Span(NamedTuple):
    text: str
    style: str = ""
    colour: str | None = None  # of the line, for TRACK and LINE_NAME


Row = Sequence[Span]
Line = str | Row  # prose to wrap, or a row that is laid out already


class Glyphs(NamedTuple):
    """Each is one column wide."""

    track: str
    off_track: str
    stop: str
    change: str
    boundary: str
    fault: str
    pointer: str
    goal: str
    fork: str
    branch: str
    last_branch: str
    stem: str
    more: str
    rule: str
    divider: str


UNICODE = Glyphs(*"━┄●◎┿✗▲★┳┣┗┃…·│")
ASCII = Glyphs(*"=.oO|X^*+++|~.|")


class Page(NamedTuple):
    """What a terminal can show."""

    width: int = 80
    glyphs: Glyphs = UNICODE
    encoding: str = "utf-8"

    def shown(self, text: str) -> str:
        """A name as it will appear, so that it can be measured: what the terminal lacks becomes an escape."""
        line = unicodedata.normalize("NFC", printable(text).replace("\n", " "))
        return line.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def cut(self, text: str, most: int) -> str:
        text = self.shown(text)
        return text if columns(text) <= most else _start(text, most - 1) + self.glyphs.more

    def flowed(self, items: Iterable[Row], indent: int = 0, hang: int = 2, comma: str = ",") -> list[Row]:
        """Items on as few rows as hold them. One is broken only if no row could hold it."""
        rows: list[list[Span]] = []
        used = 0
        every = list(items)
        for count, item in enumerate(every, 1):
            spans = [span._replace(text=self.shown(span.text)) for span in item]
            spans += [Span(comma)] if comma and count < len(every) else []
            if rows and used + 1 + row_columns(spans) <= self.width:
                spans.insert(0, Span(" "))
            else:
                used = indent + hang * bool(rows)
                rows.append([Span(" " * used)])
            for span in spans:
                text = span.text
                while used + columns(text) > self.width:
                    fitting = _start(text, self.width - used)
                    rows[-1].append(span._replace(text=fitting))
                    text, used = text[len(fitting) :], indent + hang
                    rows.append([Span(" " * used)])
                rows[-1].append(span._replace(text=text))
                used += columns(text)
        return list(rows)

    def sentence(self, spans: Row, indent: int = 0) -> list[Row]:
        """Spans broken between words. A line's name is kept whole."""
        words: list[list[Span]] = [[]]
        for span in spans:
            first, *rest = [span.text] if span.style == LINE_NAME else span.text.split(" ")
            words[-1].append(span._replace(text=first))
            words += [[span._replace(text=word)] for word in rest]
        return self.flowed(words, indent, comma="")


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(max(wcwidth(character), 0) for character in text)


def row_columns(row: Row) -> int:
    return sum(columns(span.text) for span in row)


def plain(row: Row) -> str:
    return "".join(span.text for span in row).rstrip()


def _start(text: str, most: int) -> str:
    """As much of the text as fits in that many columns."""
    used = 0
    for index, character in enumerate(text):
        used += columns(character)
        if used > most:
            return text[:index]
    return text
