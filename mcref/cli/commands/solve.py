from collections import Counter
from collections.abc import Sequence

import click

from mcref.cli import options
from mcref.cli.output import Output
from mcref.errors import NoGoal, Undecidable
from mcref.game.registry import bind_variant
from mcref.prose import counted, listed
from mcref.variants.zonal import Zonal
from mcref.zonal.solver import DRAW, LOSS, WIN, Solution, solved


@click.command(context_settings={"default_map": {"map": Zonal.default_map}})
@click.argument("origin", nargs=-1, metavar="[FROM]", shell_complete=options.complete_station)
@options.setup_options
@options.output_options
def solve(
    origin: tuple[str, ...], map: str | None, goal: str | None, houses: Sequence[str], as_json: bool, quiet: bool
) -> int:
    """Solve the two-player zonal game exactly.

    Gives a win, loss or draw for the player about to move, and a best move. With no FROM, does so for every station.
    Under no-repeats it answers where it has a proof, and otherwise exits 3.

    \b
    Examples:
      mcref solve Leyton
      mcref solve --map london --goal Epping --json
    """
    rules = bind_variant(Zonal.name, map, goal, houses)
    assert isinstance(rules, Zonal)
    network = rules.network
    stations = [network.resolve(" ".join(origin))] if origin else sorted(network.stations)
    if rules.goal is None:
        raise NoGoal(network.name)
    output = Output(as_json, quiet, network)
    if rules.no_repeats:
        return max(_without_repeats(rules, station, output) for station in stations)
    solution = solved(rules.moves, rules.goal)
    for station in stations:
        value, best = solution.value(station), solution.best(station)
        reason = _without_a_move(solution, station) if best is None else solution.why(best)
        advice = reason if best is None else f"Best: {best}. {reason if origin else ''}".rstrip()
        data = {"station": station, "value": value.result, "plies": value.plies, "best": best, "reason": reason}
        output.result(data, [f"{station}: {_told(solution, station)}. {advice}"])
    if not origin:
        output.say("", *_summary(solution))
    return 0


def _without_repeats(rules: Zonal, station: str, output: Output) -> int:
    """As if it were the only station called so far. Gives the exit status."""
    from mcref.zonal.norepeats import NoRepeats

    moves, value, plies, best = rules.moves, None, None, None
    if station == rules.goal:
        value, plies, reason = LOSS, 0, "It is the goal: whoever called it has won."
    elif moves.wins_from(station):
        value, plies, best, reason = WIN, 1, rules.goal, "It wins."
    else:
        prospects = NoRepeats(moves, [station]).prospects(moves.destinations(station))
        if best := next((move for move, prospect in prospects.items() if prospect.wins), None):
            value, reason = WIN, "The safe stations run out on the other player's turn."
        elif all(prospect.wins is False for prospect in prospects.values()):
            value, reason = LOSS, "The safe stations run out on the mover's turn."
            best = next(iter(prospects or moves.destinations(station)), None)
        else:
            reason = "Some moves cannot be reversed, and no pairing of the safe stations was found that answers them."
    data = {"station": station, "value": value, "plies": plies, "best": best, "reason": reason}
    output.result(data, [f"{station}: {value or 'undecided'}. {f'Best: {best}. ' if best else ''}{reason}"])
    return 0 if value else Undecidable.exit_status


def _told(solution: Solution, station: str | None) -> str:
    result, plies = solution.value(station)
    return f"{result} in {counted(plies, 'ply', 'plies')}" if plies else result


def _without_a_move(solution: Solution, station: str) -> str:
    return "It is the goal: whoever called it has won." if station == solution.goal else "There is no move from it."


def _summary(solution: Solution) -> list[str]:
    results = Counter(solution.value(s).result for s in solution.moves.network.stations if s != solution.goal)
    counts = [counted(results[WIN], WIN), counted(results[LOSS], LOSS, "losses"), counted(results[DRAW], DRAW)]
    best = solution.best(None)
    opening = f"For the opener it is a {_told(solution, None)}. Best: {best}." if best else "No opening is legal."
    return [f"For the player about to move, with {solution.goal} to reach: {listed(counts)}.", opening]
