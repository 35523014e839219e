"""The name that each station is printed under. No two are spelt alike, and none hides another's other name."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from mcref.network.gtfs.labels import bare_name, house_style, likeness_key
from mcref.network.gtfs.stations import Place
from mcref.network.spelling import name_key
from mcref.prose import counted, sampled

_LONGEST_BRACKET = 60


class Naming(NamedTuple):
    printed: str
    others: tuple[str, ...]


def name_stations(
    places: Mapping[int, Place],
    lines_at: Mapping[int, Sequence[str]],
    neighbours: Mapping[int, Sequence[int]],
    notes: list[str],
) -> dict[int, Naming]:
    styled = house_style({name for place in places.values() for name in place.names})
    known_as = {index: [styled[name] for name in place.names] for index, place in places.items()}
    holders = Counter(key for names in known_as.values() for key in set(map(_key, names)))
    chosen = {index: _best_name(names, holders) for index, names in known_as.items()}
    same_lines = Counter((_key(name), *lines_at[index]) for index, name in chosen.items())
    stems = Counter(_key(name.partition(" (")[0]) for name in chosen.values())
    taken = set(holders)
    named = {}
    for index, name in sorted(chosen.items(), key=lambda entry: (entry[1], places[entry[0]].position or (0, 0))):
        printed = name
        if holders[_key(name)] > 1:
            lines = lines_at[index] if same_lines[_key(name), *lines_at[index]] == 1 else []
            brackets = _brackets(lines, sorted(chosen[other] for other in neighbours[index]))
            printed = next(text for inside in brackets if _key(text := f"{name} ({inside})") not in taken)
            taken.add(_key(printed))
        # The feed's own form is kept, unless it only adds what anyone may type after a name.
        feeds = [old for old in places[index].names if old.casefold() != f"{styled[old]} station".casefold()]
        # The feed may have told namesakes apart itself.
        stem = name.partition(" (")[0]
        others = [name, stem if stems[_key(stem)] > 1 else name, *sorted(known_as[index]), *sorted(feeds)]
        others += sorted(places[index].translations)
        first_spellings = {_key(other): other for other in reversed(others)}
        first_spellings.pop(_key(printed), None)
        named[index] = Naming(printed, tuple(sorted(first_spellings.values(), key=others.index)))
    if shared := sorted({name for index, name in chosen.items() if named[index].printed != name}):
        notes.append(
            f"Added a bracket to {counted(len(shared), 'name')} that separate stations share: {sampled(shared)}."
        )
    return named


def _key(name: str) -> str:
    return name_key(name) or name


def _best_name(names: Sequence[str], holders: Mapping[str, int]) -> str:
    """Of like names the barest. Of unlike ones, that which most of its parts bear, and no other station does."""
    parts = Counter(map(likeness_key, names))
    barest = [name for name in names if bare_name(name) == name or bare_name(name) not in names]
    return min(
        barest, key=lambda n: (-parts[likeness_key(n)], holders[_key(n)], n.isupper(), -names.count(n), -len(n), n)
    )


def _brackets(lines: Sequence[str], neighbours: Sequence[str]) -> Iterator[str]:
    wordings = [", ".join(lines), *(f"near {name}" for name in neighbours)]
    yield from (text for text in wordings if 0 < len(text) <= _LONGEST_BRACKET and "(" not in text)
    yield from (f"no. {number}" for number in count(1))
