import os
from collections.abc import Sequence

import click

from mcref.cli import options
from mcref.cli.output import Output, note
from mcref.errors import McrefError
from mcref.files.atomic import write_bytes, write_text
from mcref.game.registry import bind_variant
from mcref.prose import counted, listed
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
@click.option("--output", "-o", "file", type=options.FILE, metavar="FILE", help="Write the sheet there: .pdf, or text.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@options.plain_option
@options.setup_options
@options.json_option
def quiz(
    count: int,
    seed: int | None,
    topics: Sequence[str],
    hard: bool,
    sheet: bool,
    file: str | None,
    force: bool,
    plain: bool,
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
      mcref quiz --sheet --seed 7 -o pub-quiz.pdf
    """
    # Imported here, since `mcref --help` loads this module.
    from mcref.cli.board import page_of
    from mcref.cli.quizsheet import PAPER_WIDTH, Layout
    from mcref.cli.quizzing import Quizzing
    from mcref.drawing.spans import Page
    from mcref.zonal.quiz.progress import Progress
    from mcref.zonal.quiz.selection import set_quiz

    sheet, file = sheet or file is not None, None if file == "-" else file
    if file and os.path.isfile(file) and os.path.getsize(file) and not force:
        raise McrefError(f"{file} exists. Give -o another name, or add --force to replace it.", code="file-exists")
    rules = bind_variant(Zonal.name, map, goal, houses)
    assert isinstance(rules, Zonal)
    chosen, output = [find_topic(topic) for topic in topics], Output(as_json, network=rules.network, plain=plain)
    progress = None if sheet else Progress(note)
    known = progress.tallies if progress and seed is None else {}
    weakness = {topic: progress.weakness(topic) for topic in TOPICS} if progress and seed is None else {}
    questions, notes = set_quiz(rules, count, seed, chosen, weakness)
    if progress and weakness and (slipped := [topic for topic in TOPICS if topic in progress.slips]):
        notes.append(f"Your games have shown slips on {listed(slipped)}, so those weigh more.")
    note(*notes)
    page = Page(PAPER_WIDTH) if file else page_of(output)._replace(width=PAPER_WIDTH) if sheet else page_of(output)
    layout = Layout(rules, None if plain else page, hard)
    if progress:
        Quizzing(layout, progress, output).run(questions, teach=not (hard or known))
        return
    if not file:
        output.drawn([layout.sheet_text(questions).removesuffix("\n")])
    elif file.lower().endswith(".pdf"):
        from mcref.drawing.document import pdf_of

        write_bytes(file, pdf_of(layout.heading(), layout.sheet(questions)))
    else:
        write_text(file, layout.sheet_text(questions))
    if file:
        output.say(f"Wrote {counted(len(questions), 'question')} and the key to {file}.")
    for number, question in enumerate(questions if as_json else (), 1):
        output.data(layout.sheet_json(question, number))
