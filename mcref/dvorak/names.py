"""Cards, lines and directions as people type them."""

import re
from collections.abc import Mapping, Sequence

from mcref.errors import UnresolvedName
from mcref.game.calls import parse_stations
from mcref.network import Network
from mcref.network.spelling import holds, plain_words
from mcref.prose import listed, quoted, sampled

DIRECTIONS = ("north", "east", "south", "west")
JOINING_WORDS = frozenset({"on", "onto", "to", "at", "against", "for", "and", "naming"})
_MOST_WORDS = 40


def _telling_words(text: str) -> list[str]:
    words = plain_words(text)
    return [word for word in words if word not in ("the", "and")] or words


def card_key(text: str) -> str:
    """What stays the same of a card's name, whatever its case and punctuation."""
    return "".join(_telling_words(text))


class Names:
    """Some names, each with the ways of saying it. `what` is their kind, as in `card`."""

    def __init__(self, what: str, forms: Mapping[str, Sequence[str]]) -> None:
        self.what = what
        self.forms = forms
        self.by_key = {card_key(form): name for name, said in forms.items() for form in said}
        self.by_key |= {card_key(name): name for name in forms}

    def exact(self, text: str) -> str | None:
        return text if text in self.forms else self.by_key.get(card_key(text) or " ")

    def whole(self, text: str) -> str:
        """The name that all of the text means."""
        found = self.exact(text) or self._only_holder(text)
        if found is None:
            raise self._unknown([text])
        return found

    def opening(self, text: str) -> tuple[str, str]:
        """The name that the text begins with, and the rest. A part of a name will do if only one name has it."""
        words = text.split()
        cuts = [(" ".join(words[:n]), words[n:]) for n in range(min(len(words), _MOST_WORDS), 0, -1)]
        if matches := [(found, head, rest) for head, rest in cuts if (found := self.exact(head))]:
            # Words that count for nothing in a name, such as `the` or `&`, may begin what follows it.
            readings = [match for match in matches if card_key(match[1]) == card_key(matches[0][1])]
            name, _, rest = next((match for match in readings if match[1] in self.forms), readings[-1])
            return name, " ".join(rest)
        breaks = [(h, rest) for h, rest in cuts if not rest or h[-1] in ",:" or rest[0].lower() in JOINING_WORDS]
        for head, rest in breaks:
            if found := self._only_holder(head):
                return found, " ".join(rest)
        raise self._unknown([head for head, _ in reversed(cuts)] or [text])

    def _holders(self, text: str) -> list[str]:
        part = _telling_words(text)
        return [name for name in self.forms if part and holds(_telling_words(name), part)]

    def _only_holder(self, text: str) -> str | None:
        holders = self._holders(text)
        return holders[0] if len(holders) == 1 and len(card_key(text)) > 2 else None

    def _unknown(self, readings: Sequence[str]) -> UnresolvedName:
        from rapidfuzz.fuzz import ratio

        if len(holders := self._holders(readings[-1])) > 1:
            message = f"{quoted(readings[-1])} could be {listed(holders[:8], 'or')}. Say which."
            return UnresolvedName(message, readings[-1], holders, code=f"ambiguous-{self.what}")
        scored = sorted(
            (-max(ratio(card_key(typed), key), 75 * key.startswith(card_key(typed) or " ")), name, len(typed), typed)
            for typed in readings
            for key, name in self.by_key.items()
        )
        near = [(name, typed) for score, name, _, typed in scored if -score >= max(70, -scored[0][0] - 10)]
        typed, names = near[0][1] if near else readings[-1], list(dict.fromkeys(name for name, _ in near))[:3]
        cure = f"Did you mean {listed(names, 'or')}?" if names else f"There are {sampled(self.forms, 6)}."
        message = f"There is no {self.what} {quoted(typed)}. {cure}"
        return UnresolvedName(message, typed, names, code=f"unknown-{self.what}")


def read_stations(network: Network, text: str) -> tuple[str, ...]:
    """One station or two. A name may itself hold `and`, and any number of commas."""
    text = re.sub(r"(?i) and$", "", text)
    if text in network.stations:
        return (text,)
    for gap in re.finditer(r"(?i),? and |, ", text[:500]):
        pair = text[: gap.start()], text[gap.end() :]
        if all(name in network.stations for name in pair):
            return pair
    return (network.resolve(text),) if network.names.whole(text) else parse_stations(network, text)


def line_names(network: Network) -> Names:
    lines = network.lines.values()
    return Names("line", {line.name: [*line.other_names, line.label, f"{line.name} line"] for line in lines})


def direction_names() -> Names:
    endings = ("bound", "ward", "wards")
    return Names("direction", {name: [name[0], *(name + ending for ending in endings)] for name in DIRECTIONS})
