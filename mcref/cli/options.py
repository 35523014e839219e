"""Options and arguments that several commands share, with their shell completions."""

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import click

from mcref.errors import McrefError
from mcref.game.registry import variant_class, variant_names, working_variants
from mcref.network import Network, bundled_maps, load_map

Function = TypeVar("Function", bound=Callable[..., Any])


def _offered(choices: Iterable[str], incomplete: str) -> list[str]:
    from mcref.network.spelling import matching

    # A shell puts what the choices have in common in place of the word, so looser ones would shorten it.
    loose = matching(choices, incomplete)
    return [choice for choice in loose if choice.startswith(incomplete)] or loose


def complete_variant(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    return _offered(variant_names(), incomplete)


def complete_station(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    with contextlib.suppress(McrefError):
        return _offered(_network_so_far(context).stations, incomplete)
    return []


def complete_variant_and_station(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    """For an option that takes both. Click does not say which of the two is being typed."""
    return complete_variant(context, parameter, incomplete) + complete_station(context, parameter, incomplete)


def _network_so_far(context: click.Context) -> Network:
    """The map of the record, the --map or the variant that has been typed."""
    given = {name: value for name, value in context.params.items() if isinstance(value, str)}
    if "map" in given:
        return load_map(os.path.expanduser(given["map"]))
    if "variant" in given:
        return load_map(variant_class(given["variant"]).default_map)
    if "file" in given:
        from mcref.game.record import open_game

        return open_game(os.path.expanduser(given["file"]), write=False).network
    return load_map()


def _complete_map(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[Any]:
    return _offered(bundled_maps(), incomplete) or click.Path().shell_complete(context, parameter, incomplete)


def _complete_house(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    # While an option lacks its value, click leaves the arguments unread.
    named = context.params.get("variant")
    named = named if isinstance(named, str) else next((word for word in context.args if word in variant_names()), None)
    variants = [v for v in working_variants() if named in (None, v.name)]
    return _offered((house for variant in variants for house in variant.house_rules), incomplete)


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


# Our own readers report a missing or unreadable file, with its cure.
FILE = click.Path(readable=False, allow_dash=True)

variant_argument = click.argument("variant", shell_complete=complete_variant)
map_option = click.option(
    "--map", metavar="NAME|FILE", shell_complete=_complete_map, help="A bundled map, or a map file."
)
goal_option = click.option("--goal", metavar="STATION", shell_complete=complete_station, help="The station that wins.")
house_option = click.option(
    "--house", "houses", metavar="NAME", multiple=True, shell_complete=_complete_house, help="A house rule."
)
game_option = click.option("--game", type=FILE, metavar="FILE", help="Take the position from a record.")
setup_options = stacked(map_option, goal_option, house_option)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
quiet_option = click.option("--quiet", "-q", is_flag=True, help="Print no result; the exit status tells.")
plain_option = click.option("--plain", is_flag=True, help="Words only, for a screen reader: no drawings or menus.")
output_options = stacked(json_option, quiet_option)

force_option = click.option("--force", is_flag=True, help="Replace a file that mcref did not draw.")
paper_option = click.option(
    "--paper", type=click.Choice(["A4", "A3", "A2", "Letter"], case_sensitive=False), help="For a PDF.  [default: A4]"
)

record_options = stacked(
    click.option("--save", type=FILE, metavar="FILE", help="Where to record the game."),
    click.option(
        "--resume",
        type=FILE,
        metavar="[FILE]",
        is_flag=False,
        flag_value="",
        help="Go on with a recorded game: by default, the latest in the data folder.",
    ),
)


def refuse_setup_with_resume(resume: str | None, choices: Mapping[str, object]) -> None:
    if resume is not None and any(value not in (None, ()) for value in choices.values()):
        raise click.UsageError("--resume takes the whole game from its record, so give nothing else with it.")


seed_option = click.option("--seed", type=int, metavar="N", help="Makes everything left to chance repeatable.")
seating_options = stacked(
    click.option("--players", metavar="A,B", help="The players, in order of play."),
    click.option(
        "--bot",
        "bots",
        metavar="NAME[:LEVEL]",
        multiple=True,
        help="A computer player. LEVEL is random, novice, club (the default) or master.",
    ),
    seed_option,
)
