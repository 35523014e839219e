"""Seeded two-player games between computer players: `python -m benchmarks.tournament --help`."""

import sys
import time
from collections import Counter
from itertools import combinations, count, islice
from random import Random
from typing import NamedTuple

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

import mcref
from benchmarks.policies import POLICIES, is_the_known_opening
from mcref.game.autoplay import bot_turns
from mcref.game.players import bot_levels
from mcref.game.registry import variant_class

NAMES = ("Ann", "Bob")
SECONDS_FOR_A_REPLY = 1
SHARE_TO_WIN = {
    ("dvorak", "master", "random"): 0.9,
    ("dvorak", "master", "club"): 0.6,
    ("zonal", "master", "matching"): 0.5,
    ("chancery", "master", "hints"): 2 / 3,
    ("chancery", "club", "oval"): 2 / 3,
    ("chancery", "master", "oval"): 2 / 3,
}


class Pairing(NamedTuple):
    variant: str
    level: str
    against: str


class Score(NamedTuple):
    """From the side of the pairing's first level."""

    won: int
    drawn: int
    lost: int
    calls: int
    slowest_reply: float


def round_robin(variant):
    strongest_first = bot_levels(variant_class(variant))[::-1]
    pairs = list(combinations(strongest_first, 2)) or [(strongest_first[0],) * 2]
    return [Pairing(variant, *pair) for pair in pairs]


def usual_pairings():
    return [*round_robin("zonal"), Pairing("zonal", "master", "master"), *(Pairing(*key) for key in SHARE_TO_WIN)]


def play_out(game, policy=None):
    """`let_bots_play`, with a policy for any person. Gives the most processor seconds that a bot took at once."""
    slowest, random = 0.0, Random(game.seed)
    while game.turn:
        reply, speaker, before = 0.0, None, time.process_time()
        for entry in bot_turns(game):
            now = time.process_time()
            reply = now - before + (reply if entry.player == speaker else 0)
            slowest, speaker, before = max(slowest, reply), entry.player, now
        if game.turn:
            game.play(policy(game, random))
    return slowest


def games_of(pairing, first_seed, **setup):
    """Against `hints` the bot is the starter. Against `oval` the policy is, and there are two bots."""
    bots = {NAMES[0]: pairing.level} | ({} if pairing.against in POLICIES else {NAMES[1]: pairing.against})
    bots |= {"Cy": pairing.level} if pairing.against == "oval" else {}
    starter = {"hints": NAMES[0], "oval": NAMES[1]}.get(pairing.against)
    setup |= {"houses": ["no-repeats"]} if pairing.against == "matching" else {}
    for number in count():
        game = mcref.new_game(
            pairing.variant, NAMES[::-1] if number % 2 else NAMES, bots=bots, seed=first_seed + number, **setup
        )
        if pairing.against == "matching":
            # Neither side may take the opening that is known to win. Each other is played from both sides.
            fair = [
                name
                for name in game.legal_calls()
                if not (game.variant.moves.wins_from(name) or is_the_known_opening(game, name))
            ]
            game.play(Random(first_seed + number // 2).choice(fair))
        if starter in (None, game.turn):
            yield game


def play_match(pairing, games, first_seed=0, after_game=lambda: None, **setup):
    winners, calls, slowest = Counter(), 0, 0.0
    for game in islice(games_of(pairing, first_seed, **setup), games):
        slowest = max(slowest, play_out(game, POLICIES.get(pairing.against)))
        winners[game.winner] += 1
        calls += game.calls
        after_game()
    return Score(winners[NAMES[0]] + winners["Cy"], winners[None], winners[NAMES[1]], calls, slowest)


def report(scores, games):
    """Prints the table, and says whether every target was met."""
    columns = ("Game", "Pairing", "Won", "Drawn", "Lost", "Calls a game", "Slowest reply", "Target", "Met")
    table, all_met = Table(*columns, box=box.MARKDOWN), True
    for pairing, score in scores.items():
        share = SHARE_TO_WIN.get(pairing, 0)
        met = score.won >= share * games and score.slowest_reply < SECONDS_FOR_A_REPLY
        all_met &= met
        table.add_row(
            pairing.variant,
            f"{pairing.level} v {pairing.against}",
            *(f"{count} ({count / games:.1%})" for count in (score.won, score.drawn, score.lost)),
            f"{score.calls / games:.0f}",
            f"{score.slowest_reply * 1000:,.0f} ms",
            (f"wins {share:.0%}, " if share else "") + f"replies in {SECONDS_FOR_A_REPLY} s",
            "yes" if met else "NO",
        )
    Console(width=None if sys.stdout.isatty() else 240, markup=False).print(table)
    return all_met


@click.command()
@click.argument("variant", required=False)
@click.argument("levels", nargs=-1, metavar="[LEVEL LEVEL]")
@click.option("--games", type=click.IntRange(1), default=400, show_default=True, help="Games in each pairing.")
@click.option("--seed", default=0, show_default=True, help="The first game's seed. Each game takes the next.")
@click.option("--map", metavar="NAME|FILE", help="A bundled map, or a map file.")
@click.option("--goal", metavar="STATION", help="The station that wins.")
@click.option("--house", "houses", metavar="NAME", multiple=True, help="A house rule.")
def tournament(variant, levels, games, seed, **setup):
    """Play levels against each other, with seats alternating. Exits 1 if a target is missed.

    With no VARIANT: the zonal levels, and every pairing with a target. With no levels: every pair of them.
    The second level may be a policy: matching, hints or oval.

    \b
    Example:
      python -m benchmarks.tournament zonal master club --games 50
    """
    if len(levels) not in (0, 2):
        raise click.UsageError("Name two levels, or none.")
    scores = {}
    try:
        pairings = [Pairing(variant, *levels)] if levels else round_robin(variant) if variant else usual_pairings()
        with Progress(console=Console(stderr=True), transient=True) as progress:
            bar = progress.add_task("", total=games * len(pairings))
            for pairing in pairings:
                progress.update(bar, description=f"{pairing.variant}: {pairing.level} v {pairing.against}")
                scores[pairing] = play_match(pairing, games, seed, lambda: progress.advance(bar), **setup)
    except mcref.McrefError as error:
        raise click.UsageError(error.message) from None
    finally:
        all_met = bool(scores) and report(scores, games)
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    tournament()
