"""Finding variants by name, and binding one to a map."""

import importlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from mcref.errors import McrefError, UnresolvedName
from mcref.files.text import Source, StrPath, read_source
from mcref.game.variant import BY_THE_DIAGRAM, AnyVariant, Setup, Variant
from mcref.network import Network, load_map
from mcref.prose import listed, quoted

ENTRY_POINT_GROUP = "mcref.variants"


def load_reference(reference: str) -> Any:
    """The object that `module:attribute` names."""
    module, _, attribute = reference.partition(":")
    return getattr(importlib.import_module(module), attribute)


def built_in_variants() -> Mapping[str, str]:
    """These are found without scanning the installed packages, which is slow. The first is the default."""
    references: Mapping[str, str] = load_reference("mcref.variants:BUILT_IN")
    return references


def _installed_variants() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name.lower(): point.value for point in entry_points(group=ENTRY_POINT_GROUP)}


def variant_names() -> list[str]:
    return list(_each_name())


def _each_name() -> Iterator[str]:
    yield from built_in_variants()
    yield from sorted(_installed_variants().keys() - built_in_variants().keys())


def variant_class(name: str) -> type[AnyVariant]:
    wanted = name.strip().lower()
    reference = built_in_variants().get(wanted) or _installed_variants().get(wanted)
    if reference is None:
        raise unknown_choice("variant", name, variant_names())
    found = load_plugin_part(wanted, reference)
    if not (isinstance(found, type) and issubclass(found, Variant) and getattr(found, "name", "") == wanted):
        raise bad_plugin(wanted, f"should name a subclass of mcref.game.Variant whose `name` is {wanted}")
    if missing := sorted(found.__abstractmethods__ | ({"summary"} - set(dir(found)))):
        raise bad_plugin(wanted, f"does not define {listed(f'`{part}`' for part in missing)}")
    return found


def load_plugin_part(plugin: str, reference: str) -> object:
    try:
        part: object = load_reference(reference)
    except (Exception, SystemExit) as error:
        raise bad_plugin(plugin, f"failed to load {reference} ({error!r})") from error
    return part


def bad_plugin(plugin: str, fault: str) -> McrefError:
    return McrefError(f"The plugin {plugin} {fault}. Mend it, or uninstall it.", code="bad-plugin")


def working_variants() -> list[type[AnyVariant]]:
    """Every variant that loads. A broken plugin is reported only to someone who asks for it."""
    return list(each_working_variant())


def each_working_variant() -> Iterator[type[AnyVariant]]:
    """The same, one at a time, so that a search which ends at a built-in variant scans no packages."""
    for name in _each_name():
        try:
            variant = variant_class(name)
        except McrefError:
            continue
        yield variant


def unknown_choice(kind: str, typed: str, known: Iterable[str]) -> UnresolvedName:
    """The error for a variant, house rule, player or level that does not exist."""
    import difflib

    choices = list(known)
    cure = f"Choose {listed(choices, 'or')}." if choices else "This game has none."
    ranked = sorted(choices, key=lambda name: -difflib.SequenceMatcher(None, typed.lower(), name.lower()).ratio())
    code = "unknown-" + kind.replace(" ", "-")
    return UnresolvedName(f"There is no {kind} {quoted(typed)}. {cure}", typed, ranked, code=code)


def bind_variant(
    name: str,
    map: Network | StrPath | None = None,
    goal: str | None = None,
    houses: Iterable[str] = (),
    files: Mapping[str, Source | StrPath] | None = None,
) -> AnyVariant:
    """The variant on its map, with the goal and house rules checked and its files read."""
    variant = variant_class(name)
    network = map if isinstance(map, Network) else load_map(variant.default_map if map is None else map)
    chosen = frozenset(house.strip().lower() for house in ([houses] if isinstance(houses, str) else houses))
    for house in sorted(chosen.difference(variant.house_rules)):
        raise unknown_choice("house rule", house, variant.house_rules)
    network = network.by_diagram() if BY_THE_DIAGRAM in chosen else network
    sources = {}
    file_options = [option.name for option in variant.options if option.is_file]
    for option, file in (files or {}).items():
        if option not in file_options:
            raise unknown_choice("option", option, [option.name for option in variant.options])
        sources[option] = file if isinstance(file, Source) else read_source(file)
    return variant(Setup(network, network.goal if goal is None else network.resolve(goal), chosen, sources))


OptionValue = StrPath | Sequence[str] | None


def has_own_game_option(variant: type[AnyVariant]) -> bool:
    """A plugin may have had a --game before mcref did, and keeps it."""
    return any(option.name == "game" for option in variant.options)


def split_options(
    variant: str, options: Mapping[str, OptionValue]
) -> tuple[dict[str, Sequence[str]], dict[str, StrPath]]:
    """A variant's own options, parted into its position and its files."""
    known = {option.name.replace("-", "_"): option for option in variant_class(variant).options}
    position: dict[str, Sequence[str]] = {}
    files: dict[str, StrPath] = {}
    for key, value in options.items():
        if value is None or value in ((), []):
            continue
        option = known.get(key.replace("-", "_"))
        if option is None:
            raise unknown_choice("option", key, known)
        if option.is_file:
            files[option.name] = str(value)
        else:
            position[option.name] = [str(value)] if isinstance(value, str | os.PathLike) else list(value)
    return position, files
