"""Tests of a station by what its name means, from the lists in topics.toml."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mcref.chancery.rules.letters import is_word, words_of
from mcref.chancery.rules.node import Scene, Test
from mcref.network import Network


class Topic(NamedTuple):
    said: str  # what the referee calls it
    called: list[str]  # what players do
    words: str = ""
    city: str = ""
    stations: tuple[str, ...] = ()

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
