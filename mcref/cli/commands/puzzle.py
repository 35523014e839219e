from collections.abc import Sequence
from itertools import islice
from random import Random

import click

from mcref.cli import options
from mcref.cli.output import Output
from mcref.errors import MapLacks, McrefError, NoGoal
from mcref.game.registry import bind_variant, unknown_choice, working_variants
from mcref.prose import listed


@click.command()
@click.argument("variant", required=False, shell_complete=options.complete_variant)
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Only this kind, such as win, safe or veto.")
@click.option("--count", type=click.IntRange(1, 1_000), default=5, metavar="N", help="How many (5).")
@options.seed_option
@options.plain_option
@options.setup_options
@options.json_option
def puzzle(
    variant: str | None,
    kinds: Sequence[str],
    count: int,
    seed: int | None,
    plain: bool,
    map: str | None,
    goal: str | None,
    houses: Sequence[str],
    as_json: bool,
) -> None:
    """Solve puzzles: win, find the safe move, or veto a win.

    With --json they are listed with their answers, and nothing is asked.

    \b
    Example:
      mcref puzzle --count 3
    """
    from mcref.cli.prompt import open_console
    from mcref.cli.prompt.puzzling import set_puzzles
    from mcref.game.puzzle import puzzles

    able = [it for it in working_variants() if it.puzzle_setters]
    fitting = [it for it in able if set(kinds) <= set(it.puzzle_setters)]
    rules = bind_variant(variant or (fitting or able)[0].name, map, goal, houses)
    if not rules.puzzle_setters:
        raise McrefError(
            f"{rules.printed_name()} has no puzzles. Try {listed((it.name for it in able), 'or')}.", code="usage"
        )
    for kind in set(kinds) - set(rules.puzzle_setters):
        raise unknown_choice("kind", kind, rules.puzzle_setters)
    if rules.goal is None:
        raise NoGoal(rules.network.name)
    found = islice(puzzles(rules, kinds or list(rules.puzzle_setters), Random(seed)), count)
    if as_json:
        listing = [{"kind": kind, "task": " ".join(it.task), "answer": it.answer} for kind, it in found]
        for about in listing:
            Output(as_json).data(about)
    if not (listing if as_json else set_puzzles(open_console(plain), plain, (it for _, it in found))):
        raise MapLacks(f"No puzzle was found on the map {rules.network.name}.")
