"""Starting a game at the prompt: asks for whatever the command line left out."""

import glob
import itertools
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from mcref.cli.output import Output, note
from mcref.cli.prompt.console import Console, Query, is_leaving, one_of
from mcref.errors import McrefError, NoGoal
from mcref.files.folders import user_folder
from mcref.files.text import check_length, file_error
from mcref.game.conversation import COMMANDS
from mcref.game.engine import Game
from mcref.game.players import bot_levels, match_player, seat_players, usual_level
from mcref.game.record import new_game, save_game
from mcref.game.recordfile import exists_already
from mcref.game.registry import (
    bind_variant,
    built_in_variants,
    split_options,
    unknown_choice,
    variant_class,
    variant_names,
    working_variants,
)
from mcref.game.variant import AnyVariant, Solo
from mcref.network import Network, load_map
from mcref.prose import listed

Answer = TypeVar("Answer")
LONE_PLAYER, OPPONENT = "Player", "Computer"
_MORE_OPPONENTS = "Humph", "Barry", "Graeme", "Tim", "Willie"


def start_game(
    console: Console,
    variant: str | None,
    players: str | None,
    bots: Sequence[str],
    seed: int | None,
    save: str | None,
    map: str | None,
    goal: str | None,
    houses: Sequence[str],
    **options: Any,
) -> Game | None:
    """A new game, already recorded. None if input ends before the questions do."""
    if save is not None and os.path.lexists(save):
        raise exists_already(save)
    variant = variant or _ask_variant(console, map)
    if variant is None:
        return None
    rules = bind_variant(variant, map, goal, houses, split_options(variant, options)[1])
    goal = rules.goal or _ask_goal(console, rules)
    if goal is None:
        return None
    seating = (players.split(","), bots) if players is not None else _ask_players(console, rules, bots)
    if seating is None:
        return None
    names, asked_for, bots = seating[0], bots, seating[1]
    if console.interactive and players is None and bots and not asked_for:
        if (level := _ask_level(console, rules)) is None:
            return None
        files = split_options(variant, options)[1]
        bots, houses = _contest(
            partial(bind_variant, variant, rules.network, goal, files=files), names[0], level, houses
        )
    game = new_game(
        variant, names, bots=bots, seed=seed, path=save, map=rules.network, goal=goal, houses=houses, **options
    )
    if save is None:
        _save_under_fresh_name(game)
    return game


def _ask(console: Console, query: Query, understand: Callable[[str], Answer]) -> Answer | None:
    while (answer := console.ask(query)) is not None:
        if is_leaving(answer):
            break
        try:
            check_length(answer)
            return understand(answer)
        except McrefError as error:
            if not console.interactive:
                raise
            note(error.message)
    return None


def _is_call(network: Network, line: str) -> bool:
    return any(line == command.word for command in COMMANDS) or network.names.is_whole_name(line)


def _ask_variant(console: Console, map: str | None) -> str | None:
    names = variant_names()
    if console.interactive:
        offers = [f"  {variant.name}: {variant.summary}" for variant in working_variants()]
        Output().say("Mornington Crescent. Press Enter to take what is in brackets.", *offers)
    default = next(iter(built_in_variants()))

    def is_variant(line: str) -> bool:
        return line.lower() in names

    def is_call(line: str) -> bool:
        return not is_variant(line) and _is_call(load_map(map or variant_class(default).default_map), line)

    query = Query("Which game?", default, one_of(names), is_variant, is_call)
    return _ask(console, query, lambda answer: variant_class(answer).name)


def _ask_goal(console: Console, rules: AnyVariant) -> str | None:
    network = rules.network
    if not console.interactive:
        raise NoGoal(network.name)
    busiest = max(network.stations.values(), key=lambda station: len(station.lines)).name
    query = Query("This map names no goal. Which station wins?", busiest, one_of(network.stations))
    return _ask(console, query, network.resolve)


def _ask_level(console: Console, rules: AnyVariant) -> str | None:
    levels = list(rules.bots)
    if len(levels) < 2:
        return usual_level(rules)

    def known(answer: str) -> str:
        if found := [level for level in bot_levels(rules) if level.startswith(answer.lower())]:
            return found[0]
        raise unknown_choice("level", answer, levels)

    return _ask(console, Query(f"How strong: {listed(levels, 'or')}?", usual_level(rules), one_of(levels)), known)


def _contest(
    bind: Callable[[Sequence[str]], AnyVariant], player: str, level: str, houses: Sequence[str]
) -> tuple[list[str], Sequence[str]]:
    """The bots and house rules for one person. House rules that were given are left as they are."""
    plain = bind(houses)
    for solo in (*plain.solo_setups, Solo(max(plain.min_players - 1, 1))):
        names = [name for name in (OPPONENT, *_MORE_OPPONENTS) if not match_player([player], name)][: solo.bots]
        with suppress(McrefError):
            if (
                not (houses and solo.houses)
                and Game(bind(houses or solo.houses), [player, *names], {}, 0).legal_calls()
            ):
                break
    under = f", under {listed(solo.houses)}" if solo.houses else ""
    Output().say(f"You play {listed(names)} ({level}){under}{f', {solo.why}' if solo.why else ''}.")
    return [f"{name}:{level}" for name in names], houses or solo.houses


def _ask_players(
    console: Console, rules: AnyVariant, bots: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]] | None:
    if len(bots) >= rules.min_players and not console.interactive:
        return [], bots
    level = usual_level(rules)

    def seated(answer: str) -> tuple[Sequence[str], Sequence[str]]:
        names = [] if answer.lower() == "nobody" else answer.split(",")
        opponents = [f"{OPPONENT}:{level}"] if len(names) == 1 and not bots else bots
        seat_players(rules, names, opponents)
        return names, opponents

    if console.interactive:
        alone = "One name plays the computer." if not bots else "`nobody` leaves it to the bots."
        Output().say(f"Name the players, with commas between. {alone}")
    query = Query("Who is playing?", LONE_PLAYER, None, lambda answer: "," in answer, partial(_is_call, rules.network))
    return _ask(console, query, seated)


def latest_game() -> str:
    """Of those saved under a name of mcref's choosing, the one played last."""
    records = glob.glob(os.path.join(glob.escape(_games_folder()), "*.mcref"))
    if not records:
        raise McrefError(f"No game is saved in {_games_folder()}. Name the record: --resume FILE.", code="usage")
    return max(records, key=os.path.getmtime)


def _games_folder() -> str:
    return os.path.join(user_folder(), "games")


def _save_under_fresh_name(game: Game) -> None:
    folder = _games_folder()
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise file_error("create", folder, error, "Give a place for the record with --save FILE.") from None
    stem = os.path.join(folder, f"{game.variant.name}-{time.strftime('%Y%m%d-%H%M')}")
    for copy in itertools.count(1):
        try:
            save_game(game, f"{stem}-{copy}.mcref" if copy > 1 else f"{stem}.mcref")
            return
        except McrefError as error:
            if error.code != "file-exists":
                raise
