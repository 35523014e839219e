"""A rule as the table knows it: its wording, its name, and its tree if the referee can enforce it."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from mcref.chancery.rules.node import Condition
from mcref.chancery.rules.readback import reading
from mcref.chancery.rules.storage import TREE_VERSION, from_json, to_json
from mcref.errors import RecordError


def _bare(name: str) -> str:
    return name.strip(' "“”.!').casefold().removeprefix("the ")


def closed(text: str) -> str:
    """With a full stop if it needs one. It may hold a player's words, so no letter is changed."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


class Law(NamedTuple):
    number: int
    wording: str
    tree: Condition | None  # None for a table rule, which the players judge
    name: str = ""
    maker: str = ""
    readings: tuple[str, ...] = ()  # what its words could mean, if they were not read outright

    @property
    def id(self) -> str:
        """What a refusal cites."""
        return self.name or f"rule-{self.number}"

    @property
    def title(self) -> str:
        return self.name or f"rule {self.number}"

    @property
    def reading(self) -> str:
        return closed(f"Table rule: {self.wording}") if self.tree is None else reading(self.tree)

    @property
    def mentions_die(self) -> bool:
        if self.tree is None:
            return re.search(r"(?i)\b(?:die|dice|roll(?:s|ed|ing)?)\b", self.wording) is not None
        return "die" in self.tree.reads

    def is_called(self, name: str) -> bool:
        """By its name or its number."""
        said = _bare(name)
        return said == (_bare(self.name) or None) or re.sub(r"^(?:rule[ -]?)?#?", "", said) == str(self.number)

    def __str__(self) -> str:
        return f"{self.number}. {self.name + ': ' if self.name else ''}{self.reading}"

    def to_json(self) -> dict[str, Any]:
        stored = {**self._asdict(), "tree": to_json(self.tree), "tree_version": TREE_VERSION}
        readings = stored.pop("readings")
        return stored | {"readings": list(readings)} if readings else stored

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Law:
        if stored["tree_version"] > TREE_VERSION:
            raise RecordError("This game has a rule from a newer mcref. Upgrade mcref.", code="newer-format")
        tree = from_json(stored["tree"])
        if not isinstance(tree, Condition | None):
            raise ValueError("a rule's tree is not a condition")
        name, maker, readings = str(stored["name"]), str(stored["maker"]), tuple(map(str, stored.get("readings", ())))
        return cls(int(stored["number"]), str(stored["wording"]), tree, name, maker, readings)
