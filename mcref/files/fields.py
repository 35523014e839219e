"""Typed values out of a YAML tree. Faults are gathered, not raised, so that one run lists them all."""

from __future__ import annotations

import difflib
import math
import re
import unicodedata
from collections.abc import Collection

from mcref import limits
from mcref.errors import Problem
from mcref.files.yamltree import Node
from mcref.prose import has_controls, listed, quoted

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
