"""Seeded two-player games between computer players: `python -m benchmarks.tournament --help`."""

import sys
import time
from collections import Counter
from itertools import combinations
from typing import NamedTuple

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

import mcref
from mcref.game.autoplay import bot_turns
from mcref.game.players import bot_levels
from mcref.game.registry import variant_class

NAMES = ("Ann", "Bob")
SECONDS_FOR_A_REPLY = 1
SHARE_TO_WIN = {("dvorak", "master", "random"): 0.9, ("dvorak", "master", "club"): 0.6}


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


def play_out(game):
    """`let_bots_play`, a call at a time. Gives the most processor seconds that one player took without a break."""
    slowest = reply = 0.0
    speaker, before = None, time.process_time()
    for entry in bot_turns(game):
        now = time.process_time()
        reply = now - before + (reply if entry.player == speaker else 0)
        slowest, speaker, before = max(slowest, reply), entry.player, now
    return slowest


def play_match(pairing, games, first_seed=0, after_game=lambda: None, **setup):
    winners, calls, slowest = Counter(), 0, 0.0
    bots = dict(zip(NAMES, (pairing.level, pairing.against), strict=True))
    for number in range(games):
        seats = NAMES[::-1] if number % 2 else NAMES
        game = mcref.new_game(pairing.variant, seats, bots=bots, seed=first_seed + number, **setup)
        slowest = max(slowest, play_out(game))
        winners[game.winner] += 1
        calls += game.calls
        after_game()
    return Score(winners[NAMES[0]], winners[None], winners[NAMES[1]], calls, slowest)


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

    With no Stage.VARIANT: the zonal levels, then Dvorak's master against random and club. With no levels: every pair.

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
