"""Cutting a pasted thread into posts, each with its speaker.

A thread has one of three layouts: a heading above each post, as on a forum; a time stamp and a name before each, as in
a chat log; or one post to a line, with or without a name.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mcref import limits
from mcref.game.posts.markup import without_quotations
from mcref.prose import UNPRINTABLE

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DATE = (
    rf"(?:{_DAY}(?:\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}}|\d\d?(?:st|nd|rd|th)? {_MONTH}(?:,? \d{{4}})?"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?)|today|yesterday)"
)
_TIME = r"(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?|z)?)"
_AGO = r"(?:\d+ ?(?:s|m|h|d|y|sec|min|hr|mo|yr|second|minute|hour|day|week|month|year)s?\.? ago)"
_STAMP = rf"(?:[\[(]?(?:{_DATE}(?:,? (?:at |- )?|t){_TIME}|{_TIME}(?:,? {_DATE})?|{_DATE}|{_AGO})[\])]?)"
_NAME = rf"(?!-!-|\*\*\* )[^\s:<>\[\]][^:<>\[\]]{{0,{limits.PLAYER_NAME_CHARACTERS - 1}}}?"

_STAMPED = re.compile(rf"(?i){_STAMP}(?: [-–|] |:? |(?=<))")
_NUMBERED = re.compile(r"(?i)(?:(?:move|post|turn) #?\d+ ?[-–:.)]?|#\d+[.:)]?|\(?\d+[.):/]|\[\d+\]|[-•+]) ")
_SPEAKER = re.compile(
    rf"<[ @+%~&]?(?P<angled>[^\s<>/@#][^<>]{{0,38}})>:?|\[(?P<squared>{_NAME})\]:?(?= )|\* (?P<acting>\S+)(?= )"
    rf"|(?:\*\*|\[b\]|<b>)?(?P<labelled>{_NAME})(?:\*\*|\[/b\]|</b>)?(?i: ?{_STAMP})?:(?:\*\*|\[/b\]|</b>)?(?= |$)"
)
_HEADING = re.compile(
    rf"(?i)(?:#\d+ )?(?:(?:post(?:ed)? )?by )?(?:u/|@)?(?P<name>{_NAME})??(?: ?[—–»·•,-] ?| on | |^)(?:\d+ points? )?"
    rf"{_STAMP}(?P<rest>:? .*)?"
)
_SENDER = re.compile(rf"(?i)(?:from:|post(?:ed)? by) (?P<name>{_NAME})(?: <.*>)?")
_BADGE = re.compile(r"(?i)[·•]|op|mod|app|bot|admin|author|edited.*|")
_QUOTING = re.compile(r"(?i).{1,120} (?:wrote|said):.{0,40}|@[^,.!?]{1,40}")
_TAG = re.compile(r"(?i)[biusp]|em|strong|del|code|pre|quote|blockquote|spoiler|url|h\d|br|.*=.*|.* omitted")
_NO_NAME = re.compile(
    r"(?i)(?:^| )(?:i|i'\w+|my|our|your|me|the|an?|is|it|to|for|and|so|of|in|with|this|that|then|now|ok|okay|well|right"
    r"|re|fwd?|edit|eta|ps|nb|note|move|call|answer|reply|opening|next|sticky|subject|topic|location|update|correction|simple"
    r"|easy|hmm+|fine|finally|obviously|therefore|behold|anyway|again|veto|variant|vote|rule|challenge|clarify)(?: |$)"
)
_POSTS_QUOTED = 100  # how far back a quotation may reach
_FURTHEST_NAME = 4  # lines above a time stamp


class Post(NamedTuple):
    line: int
    speaker: str | None
    text: str  # a line of the thread to a line, from `line` on


def split_posts(lines: Iterable[str]) -> list[Post]:
    text = without_quotations("\n".join(lines))
    rows = [" ".join(UNPRINTABLE.sub(" ", row).replace("\u200e", "").split()) for row in text.split("\n")]
    stamps = {index: row[found.end() :] for index, row in enumerate(rows) if (found := _STAMPED.match(row))}
    stamped = {index for index, said in stamps.items() if _spoken(said, True)}
    headings = dict(_headings(rows, stamped))
    if len(headings) > len(stamped) and (len(headings) > 1 or len(rows) == 1):
        return list(_under_headings(rows, headings))
    return list(_line_by_line(rows, is_log=len(stamped) > 1))


def _spoken(row: str, is_stamped: bool) -> tuple[str, str] | None:
    """The speaker and their words. After a time stamp any label is a name."""
    found = _SPEAKER.match(row)
    name = found[found.lastgroup or 0].strip() if found else ""
    if found is None or (found.lastgroup != "labelled" and _TAG.fullmatch(name)):
        return None
    words = name.split()
    is_name = not words[1:] or (len(words) <= 3 and all(word[0].isupper() or word.isdigit() for word in words))
    is_patter = not is_name or (name[1:] and _NO_NAME.search(name)) or name[-1] in ".!?"
    if found.lastgroup == "labelled" and is_patter and not is_stamped:
        return None
    return name, row[found.end() :].strip()


def _line_by_line(rows: Sequence[str], is_log: bool) -> Iterator[Post]:
    post, is_open = None, False
    for number, row in enumerate(rows, 1):
        stamp = _STAMPED.match(row := _unnumbered(row))
        said = _unnumbered(row[stamp.end() :]) if stamp else row
        speaker, words = _spoken(said, bool(stamp)) or (None, said)
        # In a log, and under a name on a line of its own, a post runs on.
        if post and not stamp and (is_log or (is_open and speaker is None)):
            post = post._replace(text=f"{post.text}\n{row}")
            continue
        if post:
            yield post
        is_notice = is_log and speaker is None
        post, is_open = Post(number, speaker, words) if row and not is_notice else None, not words
    if post:
        yield post


def _unnumbered(row: str) -> str:
    return row[found.end() :] if (found := _NUMBERED.match(row)) else row


def _headings(rows: Sequence[str], stamped: set[int]) -> Iterator[tuple[int, tuple[int, str | None, str]]]:
    """For each line that ends a heading: the line that begins it, the speaker, and any words after it."""
    for index, row in enumerate(rows):
        if index in stamped or len(row) > 200 or _QUOTING.fullmatch(row):
            continue
        bare = re.sub(r"^(?::\w+: ?)+", "", row)
        if (found := _HEADING.fullmatch(bare)) and (not found["rest"] or re.search("[—»]|(?i:posted by)", bare)):
            name, words = (found["name"] or "").strip(), (found["rest"] or "").lstrip(": ")
            if name and not re.match(r"(?i)joined|last|edited|sent|date|registered", name):
                yield index, (index, name, words)
            elif not name and not re.fullmatch(rf"(?i){_DATE}", bare):
                above = range(index - 1, max(index - 1 - _FURTHEST_NAME, -1), -1)
                first = next((each for each in above if not _BADGE.fullmatch(rows[each])), index)
                # A bare time, as 3:02, begins another post by the same speaker.
                is_named = not re.fullmatch(r"\d\d?:\d\d", bare) and len(rows[first]) <= limits.PLAYER_NAME_CHARACTERS
                yield index, (first, rows[first], words) if is_named and first < index else (index, None, words)
        elif found := _SENDER.fullmatch(row):
            yield index, (index, found["name"], "")


def _under_headings(rows: Sequence[str], headings: dict[int, tuple[int, str | None, str]]) -> Iterator[Post]:
    speaker, recent = None, deque[str](maxlen=_POSTS_QUOTED)
    ends = [first for first, _, _ in headings.values()][1:]
    for (index, (_, name, words)), end in zip(headings.items(), [*ends, len(rows)], strict=True):
        speaker, body, is_quoting, follows_mark = name or speaker, [words], False, False
        for row in rows[index + 1 : end]:
            # A pasted quotation loses its marks, but it follows `Ann wrote:` or `@Ann`, and has been seen before.
            is_quoted = is_quoting and any(row in said for said in recent) and (follows_mark or len(row.split()) > 3)
            follows_mark = bool(_QUOTING.fullmatch(row)) or (follows_mark and not row)
            is_quoting = follows_mark or is_quoted
            body.append("" if is_quoting else row)
        recent.append(" ".join(filter(None, body)))
        if text := "\n".join(body).rstrip():
            yield Post(index + 1 + len(text) - len(text.lstrip("\n")), speaker, text.lstrip("\n"))
