"""Every error that mcref raises on purpose. Each has a stable code, a message and suggestions."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from mcref.prose import counted, listed, quoted

CHOSEN = " => "


class McrefError(Exception):
    """Bad input. The message names the cause and the cure."""

    code = "bad-input"
    exit_status = 2

    def __init__(self, message: str, *, code: str = "", suggestions: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.suggestions = list(suggestions)

    def to_json(self) -> dict[str, Any]:
        return {"error": self.code, "message": self.message, "suggestions": self.suggestions}


class UnresolvedName(McrefError):
    """A name that does not pick out one thing. Putting a suggestion in place of `typed` mends the call."""

    code = "unknown-name"

    def __init__(self, message: str, typed: str, suggestions: Iterable[str] = (), *, code: str = "") -> None:
        super().__init__(message, code=code, suggestions=suggestions)
        self.typed = typed


class UnknownStation(UnresolvedName):
    code = "unknown-station"


class AmbiguousStation(UnresolvedName):
    code = "ambiguous-station"


class InvalidCall(McrefError):
    """Words that are no call of this game. A call that breaks a rule gets a verdict instead."""

    code = "invalid-call"


class GuessedCall(UnknownStation, InvalidCall):
    """Talk in place of a move. Each suggestion is a whole call that it might make."""


class IncompleteCall(InvalidCall):
    """A call that lacks a target. `stem`, a space and the answer to `question` make the whole call."""

    code = "incomplete-call"

    def __init__(self, question: str, stem: str, choices: Iterable[str] = ()) -> None:
        offered = list(choices)
        example = f' Say, for example, "{stem} {offered[0]}".' if offered else ""
        super().__init__(question + example, suggestions=offered)
        self.question = question
        self.stem = stem


class StaleRuling(McrefError):
    code = "stale-ruling"

    def __init__(self, call: str) -> None:
        super().__init__(f"The game has moved on since {quoted(call)} was judged, so it was not made. Call it again.")


class Undecidable(McrefError):
    """The input is well formed, but the referee cannot rule on it."""

    code = "undecided"
    exit_status = 3


class NeedsChoice(Undecidable):
    """Words whose meaning their speaker must choose. The same line, `CHOSEN` and an answer then make the call.

    An answer is one of `suggestions` or of `other_ways`, or anything if there are neither. `stem` goes before it.
    """

    def __init__(
        self,
        question: str,
        suggestions: Iterable[str] = (),
        *,
        code: str = "",
        labels: Sequence[str] = (),
        other_ways: Sequence[tuple[str, str]] = (),
        stem: str = "",
        follows_on: bool = False,
    ) -> None:
        offered = list(suggestions)
        self.question, self.other_ways, self.stem = question, other_ways, stem  # each other way has its description
        self.follows_on = follows_on or bool(stem)  # the line ends in an answer already, which the next replaces
        self.labels = list(labels or offered)  # short forms, for where a key picks one
        answers = ["CHOICE" if offered else "ANSWER"] * bool(offered or stem) + [answer for answer, _ in other_ways]
        advice = f"To go on, add {listed((f'`=> {stem}{answer}`' for answer in answers), 'or')} to what you said."
        super().__init__(
            "\n".join([question, *(f"  {each}" for each in offered), *[advice] * bool(answers)]),
            code=code,
            suggestions=offered,
        )


class MapLacks(McrefError):
    """A valid map without something that the work in hand needs."""

    code = "map-lacks"


class NoGoal(McrefError):
    code = "no-goal"

    def __init__(self, map_name: str) -> None:
        super().__init__(f"The map {map_name} names no goal. Choose the winning station with --goal.")


class Problem(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class BadFile(McrefError):
    """A file with problems, each at a line."""

    code = "bad-file"
    MOST_SHOWN = 10

    def __init__(self, name: str, problems: Sequence[Problem], *, code: str = "") -> None:
        self.problems = sorted(problems)
        if len(problems) == 1:
            message = f"{name}, {problems[0]}"
        else:
            shown = [f"  {problem}" for problem in self.problems[: self.MOST_SHOWN]]
            if len(problems) > len(shown):
                shown.append(f"  and {len(problems) - len(shown):,} more")
            message = "\n".join([f"{name} has {counted(len(problems), 'problem')}:", *shown])
        super().__init__(message, code=code)


class RecordError(McrefError):
    code = "bad-record"
