import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from mcref import limits
from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output
from mcref.errors import McrefError, NoGoal
from mcref.files.text import read_source, read_standard_input
from mcref.game import reports
from mcref.game.registry import bind_variant, split_options, variant_class
from mcref.game.variant import ANY_ORDER
from mcref.prose import listed

if TYPE_CHECKING:
    from mcref.game.posts.thread import Finding


@click.command(cls=VariantCommand)
@options.variant_argument
@click.argument("file", type=options.FILE, metavar="FILE|-")
@click.option("--players", metavar="A,B", help="Only these play, and strictly in this order.")
@click.option("--save", type=options.FILE, metavar="FILE", help="Make a record of the game, to go on from.")
@options.setup_options
@options.output_options
def thread(
    variant: str,
    file: str,
    players: str | None,
    save: str | None,
    map: str | None,
    goal: str | None,
    houses: Sequence[str],
    as_json: bool,
    quiet: bool,
    **files: Any,
) -> int:
    """Referee a pasted forum thread or chat log as one game.

    \b
    Examples:
      mcref thread zonal forum.txt
      mcref thread chancery chat.txt --save chat.mcref
    """
    # Imported here, since `mcref --help` loads this module.
    from mcref.game.posts.splitting import split_posts
    from mcref.game.posts.thread import Thread, thread_game
    from mcref.game.record import save_game
    from mcref.game.recordfile import exists_already

    if save is not None and os.path.lexists(save):
        raise exists_already(save)
    free_order = [ANY_ORDER] * (players is None and ANY_ORDER in variant_class(variant).house_rules)
    rules = bind_variant(variant, map, goal, [*houses, *free_order], split_options(variant, files)[1])
    if rules.goal is None:
        raise NoGoal(rules.network.name)
    source = read_standard_input(limits.THREAD_BYTES) if file == "-" else read_source(file, limits.THREAD_BYTES)
    if "\0" in source.text:
        raise McrefError(f"{source.name} is not text. Paste the thread into a text file.", code="bad-file")
    posts = split_posts(source.text.split("\n"))
    game = thread_game(rules, posts, [] if players is None else players.split(","))
    if not posts:
        raise McrefError(f"{source.name} holds no posts.", code="bad-file")

    output, referee, findings = Output(as_json, quiet, rules.network), Thread(game), []
    output.say(reports.heading(game))
    for finding in referee.judge(posts):
        findings.append(finding)
        output.result(finding.to_json(), _told(finding))
    unopposed = ["Nobody objects to the last move."] * referee.close()
    if save is not None:
        save_game(game, save)
        game.close()
    illegal = [each.post.line for each in findings if each.verdict is not None and each.verdict.legal is False]
    unclear = [each.post.line for each in findings if each.exit_status > 1]
    summary = [_lines("Illegal", illegal) or "No call is illegal.", *filter(None, [_lines("Not judged", unclear)])]
    saved = [f"Saved in {save}."] * (save is not None)
    result = {"winner": game.winner, "illegal": illegal, "unclear": unclear} | reports.game_json(game, None)
    output.result(result, ["", *summary, *saved, *unopposed, game.status()])
    return max(each.exit_status for each in findings)


def _told(finding: "Finding") -> list[str]:
    who = f"Line {finding.post.line}{f', {finding.player}' if finding.player else ''}:"
    if finding.verdict is None:
        first, *rest = f"{who} {'Not judged. ' * bool(finding.error)}{finding.reason}".split("\n")
    else:
        first, *rest = [*f"{who} {finding.call.rstrip('.!')}. {finding.verdict}".split("\n"), *finding.news]
    return [first, *(f"  {line}" for line in rest)]


def _lines(title: str, numbers: Sequence[int]) -> str:
    return f"{title}: line{'s' * (len(numbers) > 1)} {listed(str(number) for number in numbers)}." if numbers else ""
