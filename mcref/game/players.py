"""Who sits at the table: names checked, and computer players given their levels."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from mcref import limits
from mcref.errors import McrefError
from mcref.game.registry import unknown_choice
from mcref.game.variant import ANY_ORDER, AnyVariant
from mcref.prose import has_controls, quoted

RANDOM_LEVEL = "random"
USUAL_LEVEL = "club"


def bot_levels(variant: AnyVariant | type[AnyVariant]) -> list[str]:
    """Weakest first."""
    return list(dict.fromkeys([RANDOM_LEVEL, *variant.bots]))


def usual_level(variant: AnyVariant | type[AnyVariant]) -> str:
    return USUAL_LEVEL if USUAL_LEVEL in variant.bots else bot_levels(variant)[-1]


def player_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def match_player(players: Sequence[str], typed: str) -> str | None:
    key = player_key(typed)
    return next((player for player in players if player_key(player) == key), None)


def find_player(players: Sequence[str], typed: str) -> str:
    """The player meant, in any letter case. Raises an `UnresolvedName`."""
    found = match_player(players, typed)
    if found is None:
        raise unknown_choice("player", typed, players)
    return found


def seat_players(
    variant: AnyVariant, names: Iterable[str], bots: Iterable[str] | Mapping[str, str] = ()
) -> tuple[tuple[str, ...], dict[str, str]]:
    """The players in order, and each bot's level. A bot that is not among the names sits after them."""
    players = [_checked(name) for name in (names.split(",") if isinstance(names, str) else names)]
    levels: dict[str, str] = {}
    specs = [bots] if isinstance(bots, str) else bots
    wanted = specs.items() if isinstance(specs, Mapping) else [_split_bot(variant, spec, players) for spec in specs]
    for typed, typed_level in wanted:
        name, level = _checked(typed), typed_level.strip().lower()
        if level not in bot_levels(variant):
            raise unknown_choice("level", typed_level, bot_levels(variant))
        seated = match_player(players, name)
        if seated is None or seated in levels:
            players.append(name)
        levels[seated or name] = level
    keys = [player_key(player) for player in players]
    for player, key in zip(players, keys, strict=True):
        if keys.count(key) > 1:
            raise _bad_players(f"Two players are called {quoted(player)}. Give each their own name.")
    most = limits.FORUM_PLAYERS if ANY_ORDER in variant.houses else variant.max_players
    if not variant.min_players <= len(players) <= most:
        cure = "Add one with --players A,B or --bot NAME." if len(players) < variant.min_players else ""
        span = " to ".join(map(str, sorted({variant.min_players, most})))
        raise _bad_players(f"{variant.printed_name()} takes {span} players, not {len(players)}. {cure}".strip())
    return tuple(players), levels


def _split_bot(variant: AnyVariant, spec: str, players: Sequence[str]) -> tuple[str, str]:
    name, colon, level = spec.rpartition(":")
    if not colon or match_player(players, spec):
        # `--bot master` can only mean the level.
        return spec, spec if spec.lower() in bot_levels(variant) else usual_level(variant)
    return name, level


def _checked(typed: str) -> str:
    if has_controls(typed.strip()):
        raise _bad_players(f"The name {quoted(typed)} holds a control character. Remove it.")
    name = " ".join(typed.split())
    if not name:
        raise _bad_players("A player's name is empty. Give the names as in --players Ann,Bob.")
    if len(name) > limits.PLAYER_NAME_CHARACTERS:
        raise _bad_players(f"A player's name may have at most {limits.PLAYER_NAME_CHARACTERS} characters.")
    return name


def _bad_players(message: str) -> McrefError:
    return McrefError(message, code="bad-players")
