"""Finding and loading maps: the bundled ones by name, and a user's own by path."""

import os
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from mcref.errors import BadFile, McrefError, Problem
from mcref.files.cache import cached
from mcref.files.folders import bundled_folder, bundled_names, bundled_source
from mcref.files.text import Source, StrPath, read_source
from mcref.network.model import Network
from mcref.prose import listed, quoted


def bundled_maps() -> list[str]:
    return bundled_names("maps")


def load_map(name_or_path: StrPath = "london") -> Network:
    """A bundled map by name, or else a map file."""
    if name_or_path in bundled_maps():
        return _bundled_map(name_or_path)
    return map_from_source(map_source(name_or_path), diagram=partial(diagram_source, name_or_path))


def diagram_path(name_or_path: StrPath) -> str:
    """A map's diagram lies beside it."""
    wanted = os.fspath(name_or_path)
    stem = os.path.join(bundled_folder("maps"), wanted) if wanted in bundled_maps() else os.path.splitext(wanted)[0]
    return f"{stem}.diagram.yaml"


def diagram_source(name_or_path: StrPath) -> Source | None:
    path = diagram_path(name_or_path)
    if name_or_path in bundled_maps():
        return bundled_source("maps", f"{name_or_path}.diagram")
    return read_source(path) if os.path.exists(path) else None


def map_source(name_or_path: StrPath) -> Source:
    wanted, names = os.fspath(name_or_path), bundled_maps()
    if wanted in names:
        return bundled_source("maps", wanted)
    if not os.path.exists(wanted):
        raise McrefError(
            f"There is no map {quoted(wanted, 200)}. Give {listed([*names, 'the path of a map file'], 'or')}.",
            code="unknown-map",
            suggestions=names,
        )
    return read_source(wanted)


def map_from_source(
    source: Source, *, bundled: bool = False, diagram: Callable[[], Source | None] = lambda: None
) -> Network:
    def compiled() -> Any:
        from mcref.network.mapfile import read_map

        problems: list[Problem] = []
        data = read_map(source.text, problems)
        if problems:
            raise BadFile(source.name, problems, code="bad-map")
        return data

    data = cached("map", source.text, __file__, compiled)
    return Network(
        data, source, bundled=bundled, editions=lambda: map(_bundled_map, bundled_maps()), diagram_source=diagram
    )


@cache
def _bundled_map(name: str) -> Network:
    return map_from_source(map_source(name), bundled=True, diagram=partial(diagram_source, name))
