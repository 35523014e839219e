from collections.abc import Sequence

import click

from mcref.cli import options
from mcref.cli.output import Output, note
from mcref.game.registry import bind_variant
from mcref.variants.zonal import Zonal
from mcref.zonal.quiz.topics import TOPICS, find_topic

MOST_QUESTIONS = 1_000


def _complete_topic(context: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    return [topic for topic in TOPICS if topic.startswith(incomplete)]


@click.command(context_settings={"default_map": {"map": Zonal.default_map}})
@click.option(
    "--count", type=click.IntRange(1, MOST_QUESTIONS), default=10, metavar="N", help="How many questions (10)."
)
@click.option("--seed", type=int, metavar="N", help="The same questions every time, whatever your progress.")
@click.option(
    "--topic",
    "topics",
    multiple=True,
    metavar="TOPIC",
    shell_complete=_complete_topic,
    help="Only this: opening, rule-2 to rule-7, or no-repeats.",
)
@click.option("--hard", is_flag=True, help="Show neither the rules nor the facts from the map.")
@click.option("--sheet", is_flag=True, help="Ask nothing: print a question sheet and its answer key.")
@options.setup_options
@options.json_option
def quiz(
    count: int,
    seed: int | None,
    topics: Sequence[str],
    hard: bool,
    sheet: bool,
    map: str | None,
    goal: str | None,
    houses: Sequence[str],
    as_json: bool,
) -> None:
    """Learn the zonal rules, a question at a time.

    Results are remembered, and the next quiz asks more about the weak rules. Answers may be piped in, one a line.

    \b
    Examples:
      mcref quiz
      mcref quiz --topic rule-6 --count 5
      mcref quiz --sheet --seed 7
    """
    # Imported here, since `mcref --help` loads this module.
    from mcref.cli.quizzing import Quizzing, print_sheet
    from mcref.zonal.quiz.progress import Progress
    from mcref.zonal.quiz.selection import set_quiz

    rules = bind_variant(Zonal.name, map, goal, houses)
    assert isinstance(rules, Zonal)
    chosen, output = [find_topic(topic) for topic in topics], Output(as_json, network=rules.network)
    progress = None if sheet else Progress(note)
    known = progress.tallies if progress and seed is None else {}
    questions, notes = set_quiz(rules, count, seed, chosen, {topic: known[topic].weakness for topic in known})
    note(*notes)
    if progress is None:
        print_sheet(rules, questions, output, hard)
    else:
        Quizzing(rules, progress, output, hard).run(questions, teach=not (hard or known))
