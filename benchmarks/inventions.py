"""What the Chancery Lane bots invent over seeded games: `python -m benchmarks.inventions --help`."""

import sys
from collections import Counter
from itertools import pairwise

import click
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

import mcref
from benchmarks.tournament import SECONDS_FOR_A_REPLY, play_out
from mcref.chancery.language.grammar import grammar
from mcref.chancery.rules.canonical import canonical

LEVELS = ("novice", "club", "master")
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
TABLE_SIZES = (2, 3, 4, 2, 3, 5, 2, 3, 4, 2, 3, 6, 2, 3, 4, 2, 3, 5, 4, 9)
LEAST_RULES = 30


def seeded_game(seed, **setup):
    starts = mcref.new_game("chancery", NAMES[:2], **setup).legal_calls()
    players = NAMES[: min(TABLE_SIZES[seed % len(TABLE_SIZES)], len(starts))]
    bots = {player: LEVELS[(seed + seat) % len(LEVELS)] for seat, player in enumerate(players)}
    return mcref.new_game("chancery", players, bots=bots, seed=seed, **setup)


def proposals(game):
    """Each rule as it was put to the table, with the referee's full report on it."""
    for before, entry in pairwise(game.history):
        if (proposal := entry.state.proposal) and not before.state.proposal:
            yield proposal, game.variant.clerk(entry.state).report(proposal)


def figures(seeds, **setup):
    """Rows of what is counted, its value, its target, and whether that is met."""
    grammar()  # compiled once after installing, which is no part of a reply
    rules, count, slowest = set(), Counter(), 0.0
    for seed in seeds:
        game = seeded_game(seed, **setup)
        slowest = max(slowest, reply := play_out(game))
        count["slow"] += reply >= SECONDS_FOR_A_REPLY
        count.update(games=1, ended=game.outcome is not None, won=game.winner is not None)
        # A winner whose rivals still held a chip met a bot that could think of no fair rule.
        count["conceded"] += game.winner is not None and sum(game.state.chips) > game.state.chips_of(game.winner)
        for proposal, report in proposals(game):
            if proposal.purpose == "veto":
                rules.add(canonical(proposal.law.tree))
                count["vetoes"] += 1
            count.update(dubious=report.dubious is not False, leaky=bool(report.wins))
    return [
        ("Vetoes", count["vetoes"], "", True),
        ("Different rules among them", len(rules), f"at least {LEAST_RULES}", len(rules) >= LEAST_RULES),
        ("Rules dubious or unproven", count["dubious"], "none", not count["dubious"]),
        ("Rules that left a win", count["leaky"], "none", not count["leaky"]),
        ("Games that ended", count["ended"], f"all {count['games']}", count["ended"] == count["games"]),
        ("Games that ended in a win", count["won"], "", True),
        ("Wins let through for want of a rule", count["conceded"], "", True),
        (f"Games with a reply over {SECONDS_FOR_A_REPLY} s", count["slow"], "", True),
        ("Slowest reply", f"{slowest * 1000:,.0f} ms", f"under {SECONDS_FOR_A_REPLY} s", slowest < SECONDS_FOR_A_REPLY),
    ]


@click.command()
@click.option("--games", type=click.IntRange(1), default=200, show_default=True, help="How many to play.")
@click.option("--seed", default=0, show_default=True, help="The first game's seed. Each game takes the next.")
@click.option("--map", metavar="NAME|FILE", help="A bundled map, or a map file.")
@click.option("--goal", metavar="STATION", help="The station that wins.")
def inventions(games, seed, **setup):
    """Play two to nine bots of mixed levels, and have the referee judge their rules. Exits 1 if a target is missed.

    \b
    Example:
      python -m benchmarks.inventions --games 20
    """
    seeds = track(range(seed, seed + games), "Chancery Lane", console=Console(stderr=True), transient=True)
    try:
        rows = figures(seeds, **setup)
    except mcref.McrefError as error:
        raise click.UsageError(error.message) from None
    table = Table("Figure", "Measured", "Target", "Met", box=box.MARKDOWN)
    for figure, measured, target, met in rows:
        table.add_row(figure, str(measured), target, ("yes" if met else "NO") if target else "")
    Console(markup=False).print(table)
    sys.exit(0 if all(met for *_, met in rows) else 1)


if __name__ == "__main__":
    inventions()
