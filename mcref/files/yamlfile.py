"""Reading YAML: a tree of text with line numbers, and typed fields out of that tree.

No value is ever guessed to be a number, a date or a truth value, so a station called `No` or `010` stays itself.
Faults are gathered, not raised, so that one run lists them all.
"""

from __future__ import annotations

import difflib
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import yaml

from mcref import limits
from mcref.errors import Problem
from mcref.files.text import json_line
from mcref.prose import has_controls, listed, quoted

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"it is nested deeper than the limit of {limits.YAML_DEPTH} levels."
_PLAIN = re.compile(r"\w(?:[\w '’&().+/-]*[\w).'’])?")
_NOT_TEXT = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null|[0-9][0-9_.e+-]*|0[box][0-9a-f_]+|\d{4}-\d+-\d+[ t].*")
_CUT_SHORT = re.compile(r"""^[^#"'\n]*?(\w[^#"':,\[{\n]*?) (#\w\S*)""", re.MULTILINE)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")


class Node(NamedTuple):
    """A value and its line. In a mapping, that is the line of its key."""

    line: int
    value: str | list[Node] | dict[str, Node]


class _Unreadable(Exception):
    def __init__(self, line: int, message: str) -> None:
        self.problem = Problem(line, message)


def parse_yaml(text: str, problems: list[Problem]) -> Node | None:
    """The document, or None when it cannot be read at all. Either way its faults join `problems`."""
    if found := _FORBIDDEN.search(text):
        line = text.count("\n", 0, found.start()) + 1
        cause = f"it holds U+{ord(found[0]):04X}, which is not text. Remove it, and save the file as UTF-8."
        problems.append(Problem(line, cause))
        return None
    try:
        # No-break spaces, and tabs at the end of a line, are invisible to people but an error to YAML.
        tidy = "\n".join(line.rstrip(" \t") for line in text.replace("\xa0", " ").split("\n"))
        return _TreeBuilder(yaml.parse(tidy, Loader=_Loader), problems).document()
    except _Unreadable as error:
        problems.append(error.problem)
    except yaml.YAMLError as error:
        problems.append(_syntax_problem(error, text))
    return None


def cut_by_comments(text: str) -> list[Problem]:
    """Where a name may have lost its end, as in `Pier #2`."""
    advice = "{} is read without {}, which begins a comment. Quote the name if that is part of it."
    found = _CUT_SHORT.finditer(text)
    return [Problem(text.count("\n", 0, it.start()) + 1, advice.format(*map(quoted, it.groups()))) for it in found]


def _syntax_problem(error: yaml.YAMLError, text: str) -> Problem:
    mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    lines = text.rstrip("\n").split("\n")
    number = min(mark.line + 1 if mark else 1, len(lines))
    if re.match(r" *\t", lines[number - 1]):
        return Problem(number, "it is indented with a tab. YAML needs spaces.")
    where = f" in what begins on line {opened.line + 1}" if opened and opened.line + 1 != number else ""
    cause = getattr(error, "problem", None) or "unreadable text"
    if "nesting depth" in cause:
        # Some releases of the parser look ahead, and reach their own limit before ours is seen.
        return Problem(number, _TOO_DEEP)
    cure = "Check the indentation and brackets, and quote any name that holds a colon or a comma."
    return Problem(number, f"this is not valid YAML ({cause}{where}). {cure}")


class _TreeBuilder:
    def __init__(self, events: Iterator[Any], problems: list[Problem]) -> None:
        self.events = events
        self.problems = problems
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.aliases = 0
        self.values = 0
        self.deepest = 0
        self.latest_null: Node | None = None  # as a key's value it means nothing; in a list it is a name

    def document(self) -> Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 1)
                if root is not None and node.value:
                    raise _Unreadable(node.line, "a second document begins here. Remove the `---` above it.")
                root = root or node
        if root is None:
            raise _Unreadable(1, "the file is empty.")
        return root

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", line, depth)
        values_before, deepest_before = self.values, self.deepest
        self.deepest = 0
        self.grow(line, 1, depth)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise _Unreadable(line, f"the tag {quoted(event.tag)} is not read. Quote text that begins with `!`.")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(line, event.value)
            self.latest_null = node if event.value in ("null", "~") and not event.style else None
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(line, list(self.children(depth)))
        else:
            node = Node(line, self.mapping(depth))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return node

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        children = self.children(depth)
        for key in children:
            node = next(children)
            value = "" if node is self.latest_null else node.value
            if not isinstance(key.value, str):
                raise _Unreadable(key.line, "a key must be plain text. Quote it if it holds brackets.")
            if key.value == "<<":
                for source in value if isinstance(value, list) else [node]:
                    if not isinstance(source.value, dict):
                        raise _Unreadable(key.line, "`<<` merges sets of `key: value` entries, and this is not one.")
                    merged = source.value | merged
            elif key.value in entries:
                first = entries[key.value].line
                message = f"the key {quoted(key.value)} is given twice (first on line {first}). Keep one."
                self.problems.append(Problem(key.line, message))
            else:
                entries[key.value] = Node(key.line, value)
        return merged | entries

    def alias(self, anchor: str, line: int, depth: int) -> Node:
        if anchor not in self.anchors:
            raise _Unreadable(line, f"nothing above is anchored as {quoted(anchor)}.")
        self.aliases += 1
        if self.aliases > limits.YAML_ALIASES:
            raise _Unreadable(line, f"the file has more aliases than the limit of {limits.YAML_ALIASES:,}.")
        node, size, height = self.anchors[anchor]
        self.grow(line, size, depth + height)
        return node

    def grow(self, line: int, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > limits.YAML_DEPTH:
            raise _Unreadable(line, _TOO_DEEP)
        if self.values > limits.YAML_VALUES:
            limit = f"{limits.YAML_VALUES:,} values"
            raise _Unreadable(line, f"with its aliases written out, the file is past the limit of {limit}.")


def yaml_scalar(text: str) -> str:
    """Quoted wherever any YAML reader would see other than this text. A JSON string is a quoted YAML string."""
    return text if _PLAIN.fullmatch(text) and not _NOT_TEXT.fullmatch(text) else json_line(text)


_TRUTH = {"yes": True, "true": True, "no": False, "false": False}


def nearest_hint(word: str, known: Collection[str]) -> str:
    """` Did you mean X?`, or nothing when no known word is close."""
    close = difflib.get_close_matches(word, known, 1, 0.75)
    return f" Did you mean {quoted(close[0])}?" if close else ""


class FieldReader:
    """Each method takes a node, or None for an absent key, and `what` to call it in a message."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems

    def report(self, node: Node, message: str) -> None:
        self.problems.append(Problem(node.line, message))

    def mapping(self, node: Node | None, what: str, keys: Collection[str] = ()) -> dict[str, Node]:
        if node is None or node.value == "":
            return {}
        if not isinstance(node.value, dict):
            self.report(node, f"{what} should be a set of `key: value` entries.")
            return {}
        for key, child in node.value.items():
            if keys and key not in keys:
                hint = nearest_hint(key, keys) or f" It takes {listed(keys)}."
                self.report(child, f"{what} has an unknown key, {quoted(key)}.{hint}")
        return node.value

    def items(self, node: Node | None, what: str) -> list[Node]:
        """A list. One bare value counts as a list of one."""
        if node is None or node.value == "":
            return []
        if isinstance(node.value, dict):
            self.report(node, f"{what} should be a list, such as [a, b].")
            return []
        return node.value if isinstance(node.value, list) else [node]

    def text(self, node: Node | None, what: str) -> str:
        """Text on one line, with runs of white space closed up and accents composed."""
        if node is None:
            return ""
        if not isinstance(node.value, str):
            self.report(node, f"{what} should be plain text. Quote it if it holds a colon or brackets.")
            return ""
        text = re.sub(r"[ \t\n\xa0]+", " ", unicodedata.normalize("NFC", node.value)).strip()
        if has_controls(text):
            self.report(node, f"{what} holds a control character: {quoted(text)}. Remove it.")
            return ""
        return text

    def name(self, node: Node | None, what: str) -> str:
        text = self.text(node, what)
        if node is not None and isinstance(node.value, str):
            if not node.value.strip():
                self.report(node, f"{what} is empty.")
            elif len(text) > limits.NAME_CHARACTERS:
                self.report(node, f"{what} is longer than the limit of {limits.NAME_CHARACTERS} characters.")
                return ""
        return text

    def names(self, node: Node | None, what: str) -> list[str]:
        return [name for item in self.items(node, what) if (name := self.name(item, f"an entry of {what}"))]

    def flag(self, node: Node | None, what: str) -> bool:
        text = self.text(node, what)
        if node is not None and text and text.lower() not in _TRUTH:
            self.report(node, f"{what} should be yes or no, not {quoted(text)}.")
        return _TRUTH.get(text.lower(), False)

    def number(self, node: Node, what: str, least: float, most: float) -> float | None:
        text = self.text(node, what)
        value = float(text) if re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text) else math.nan
        if least <= value <= most:
            return value
        self.report(node, f"{what} should be a number from {least:g} to {most:g}, not {quoted(text)}.")
        return None

    def format_version(self, node: Node | None, newest: int) -> bool:
        """Whether this release can read the file. An absent `format` means the first."""
        text = self.text(node, "`format`")
        if node is None or text in map(str, range(1, newest + 1)):
            return True
        if text.isdecimal() and text.strip("0"):
            self.report(node, f"it is in format {text}, and this mcref reads up to {newest}. Upgrade mcref.")
        else:
            self.report(node, f"`format` should be {newest}, not {quoted(text)}.")
        return False
