"""Helping someone at a terminal to mend a call: a typo, an ambiguous name, a missing target, a choice of meanings."""

from mcref.cli.output import Output
from mcref.cli.prompt.console import Completer, Console, one_of
from mcref.errors import CHOSEN, AmbiguousStation, IncompleteCall, McrefError, NeedsChoice, UnresolvedName
from mcref.prose import listed, printable

MOST_CHOICES = 9
MOST_LISTED = 30


def corrected(
    console: Console,
    output: Output,
    line: str,
    error: McrefError,
    completer: Completer | None = None,
    goal: str | None = None,
) -> str | None:
    """The line put right with the player's help, or None.

    A pipe is told of the error and nothing more. So is someone who has typed ahead, since they have not seen it yet.
    """
    asks = console.interactive and not console.has_typed_ahead()
    if asks and isinstance(error, IncompleteCall):
        return _finished(console, output, error, completer)
    if asks and isinstance(error, NeedsChoice):
        answer = _chosen(console, output, error)
        return answer and f"{line.rpartition(CHOSEN)[0] if error.follows_on else line}{CHOSEN}{error.stem}{answer}"
    output.say(error.message)
    if not (asks and isinstance(error, UnresolvedName) and error.suggestions):
        return None
    before, typed, after = " ".join(line.split()).rpartition(error.typed.strip() or "\0")
    choice = _pick(console, output, error, goal) if typed else None
    return None if choice is None else before + choice + after


def _finished(console: Console, output: Output, error: IncompleteCall, completer: Completer | None) -> str | None:
    stem = error.stem + " "

    def after_stem(text: str) -> list[tuple[int, str]]:
        offered = completer(stem + text) if completer else ()
        return [(start - len(stem), word) for start, word in offered if start >= len(stem)]

    if 0 < len(error.suggestions) <= MOST_LISTED:
        output.say(f"Choices: {listed(error.suggestions, 'or')}.")
    # An error names no secret, so where the choices are secret they come from the player's own completions.
    answer = console.read(
        printable(error.question) + " ", one_of(error.suggestions) if error.suggestions else after_stem
    )
    if answer and answer.strip():
        return stem + answer
    output.say("That call was not made.")
    return None


def _chosen(console: Console, output: Output, error: NeedsChoice) -> str | None:
    """One key where there are few enough choices. Enter takes none, so that no rule is made by accident."""
    choices = error.suggestions
    if error.stem and not 0 < len(choices) <= MOST_CHOICES:
        output.say(*[f"Choices: {listed(choices, 'or')}."] * bool(choices))
        ways = [f"(or {answer}) " for answer, _ in error.other_ways]
        answer = (console.read(f"{printable(error.question)} {''.join(ways)}", one_of(choices)) or "").strip()
    else:
        output.say(error.question, *(f"  {number}  {label}" for number, label in enumerate(error.labels, 1)))
        numbers = [f"1-{len(choices)} to choose" if choices[1:] else "1 to take it"] * bool(choices)
        ways = [*numbers, *(f"{answer[0]} {does}" for answer, does in error.other_ways), "Enter back"]
        keys = {str(number): choice for number, choice in enumerate(choices, 1)}
        keys |= {"y": choices[0]} if len(choices) == 1 else {}
        keys |= {answer[0]: answer for answer, _ in error.other_ways}
        pressed = console.key(f"{', '.join(ways)}: ")
        if not (answer := keys.get(pressed, "")) and pressed.isalpha():
            console.put_back(pressed)
    if not answer:
        output.say("That call was not made.")
    return answer or None


def _pick(console: Console, output: Output, error: UnresolvedName, goal: str | None) -> str | None:
    ambiguous = isinstance(error, AmbiguousStation)
    choices = error.suggestions[: MOST_CHOICES if ambiguous else 3]
    # A game must not be won by a slip of the finger.
    has_no_default = ambiguous or bool(goal and choices[0].startswith(goal))
    if len(choices) > 1 or has_no_default:
        output.say(*(f"  {number}  {choice}" for number, choice in enumerate(choices, 1)))
    if has_no_default:
        pressed = console.key("Press its number, or Enter to go back: ")
    else:
        others = ", or press a number" if len(choices) > 1 else ""
        pressed = console.key(f"Take {printable(choices[0])}{others}? [Y/n] ")
        pressed = "1" if pressed.lower() in ("y", "\n") else pressed
    if pressed[:1].isalpha() and pressed not in ("n", "N"):
        # They are typing the call again, and would lose its first letter.
        console.put_back(pressed)
    return {str(number): choice for number, choice in enumerate(choices, 1)}.get(pressed)
