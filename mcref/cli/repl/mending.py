"""Helping someone at a terminal to mend a call: a typo, an ambiguous name, a missing target."""

from __future__ import annotations

from mcref.cli.output import Output
from mcref.cli.repl.completion import one_of
from mcref.cli.repl.console import Console
from mcref.errors import AmbiguousStation, IncompleteCall, McrefError, UnresolvedName
from mcref.prose import printable, sampled

MOST_CHOICES = 9


def mended(console: Console, output: Output, line: str, error: McrefError) -> str | None:
    """The line put right with the player's help, or None. A pipe is told of the error and nothing more."""
    if console.interactive and isinstance(error, IncompleteCall):
        if error.suggestions:
            output.say(f"Choices: {sampled(error.suggestions, 12)}.")
        answer = console.read(printable(error.question) + " ", one_of(error.suggestions))
        return f"{error.stem} {answer}" if answer and answer.strip() else None
    output.say(error.message)
    if not (console.interactive and isinstance(error, UnresolvedName) and error.suggestions):
        return None
    before, typed, after = " ".join(line.split()).rpartition(error.typed.strip() or "\0")
    choice = _pick(console, output, error) if typed else None
    return None if choice is None else before + choice + after


def _pick(console: Console, output: Output, error: UnresolvedName) -> str | None:
    ambiguous = isinstance(error, AmbiguousStation)
    choices = error.suggestions[: MOST_CHOICES if ambiguous else 3]
    if len(choices) > 1:
        output.say(*(f"  {number}  {choice}" for number, choice in enumerate(choices, 1)))
    if ambiguous:
        pressed = console.key("Press its number, or any other key to go back: ")
    else:
        others = ", or press a number" if len(choices) > 1 else ""
        pressed = console.key(f"Take {printable(choices[0])}{others}? [Y/n] ")
        pressed = "1" if pressed.lower() in ("y", "\n") else pressed
    return {str(number): choice for number, choice in enumerate(choices, 1)}.get(pressed)
