"""Tests of a station by what its name means, from the lists in topics.toml."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mcref.chancery.rules.letters import is_word, words_of
from mcref.chancery.rules.logic import AnyOf, any_of
from mcref.chancery.rules.node import Condition, Node, Scene, Test
from mcref.chancery.rules.stations import Named
from mcref.network import Network
from mcref.network.spelling import plain_words


class Topic(NamedTuple):
    said: str  # what the referee calls it
    called: list[str]  # what players do
    words: str = ""
    city: str = ""
    stations: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return f"the list of {self.said}" if self.city else f"the list of names with {self.said}"

    def covers(self, network: Network, station: str) -> bool:
        if self.city:
            return network.city == self.city and any(station in network.names.whole(name) for name in self.stations)
        words = words_of(network.plain_name(station))
        return any(
            fnmatchcase(words[at], wanted) if "*" in wanted else is_word(words, at, wanted)
            for wanted in self.words.split()
            for at in range(len(words))
        )


@cache
def topics() -> dict[str, Topic]:
    import tomllib

    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Topic(**fields) for name, fields in listed.items()}


class Themed(Test):
    topic: str

    def stations(self, scene: Scene, sure: bool) -> int:
        return scene.atlas.where(lambda name: topics()[self.topic].covers(scene.atlas.network, name))

    def says(self) -> str:
        topic = topics()[self.topic]
        return f"is on the list of {topic.said}" if topic.city else f"has {topic.said} in its name"


def topic_called(said: str) -> str | None:
    return _topics_by_phrase().get(_topic_key(said))


@cache
def _topics_by_phrase() -> dict[str, str]:
    return {_topic_key(said): name for name, topic in topics().items() for said in (topic.said, *topic.called)}


def _topic_key(said: str) -> str:
    """The same in the plural, and without an article."""
    words = (word for word in plain_words(said) if word not in ("a", "an", "s"))
    return " ".join(re.sub(r"(?<=\w\w)(?:ies|y|s)$", "", word) for word in words)


def list_called(said: str) -> str | None:
    """The topic of `the list of names with an animal`, `the animal list` or `animals`."""
    bare = re.sub(r"(?i)^(?:the )?(?:list of )?(?:names with )?|(?: list| stations| names)$", "", said)
    return topic_called(said) or topic_called(bare) or (bare.lower() if bare.lower() in topics() else None)


def with_additions(rule: Condition, additions: Sequence[tuple[str, str]]) -> Condition:
    """The rule, with the stations that a table has added to any list that it uses."""

    def widened(node: Node) -> Node:
        added = tuple(station for topic, station in additions if node == Themed(topic))
        if added and isinstance(node, Test):
            return any_of([node, Named(added)])
        return any_of(node.tests) if isinstance(node, AnyOf) and any(node.find(Themed)) else node

    return rule.transformed(widened) if additions else rule
