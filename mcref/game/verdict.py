"""The referee's answer. The yes or no is immediate; the route and the reason are worked out when asked for."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mcref.network.route import Route, route_to_json


class Explanation(NamedTuple):
    reason: str  # whole sentences that a player would accept at the table
    route: Route = ()  # of an illegal move, the attempt that comes nearest
    rule: str | None = None  # the stable id of the rule broken
    title: str = ""  # that rule as a player knows it
    fault: int | None = None  # the index of the hop at which the rule breaks
    details: Mapping[str, Any] = {}  # further keys for --json
    drawn: tuple[Route, int] | None = None  # a route and its fault that show the reason better than the nearest
    title_at_fault: str = ""  # where several rules are cited, the one that breaks there


class Verdict:
    """`legal` is None when the referee cannot decide."""

    __slots__ = ("_explanation", "destination", "legal", "origin", "wins")

    def __init__(
        self,
        legal: bool | None,
        explanation: Explanation | Callable[[], Explanation],
        origin: str | None = None,
        destination: str | None = None,
        wins: bool = False,
    ) -> None:
        self.legal = legal
        self.origin = origin
        self.destination = destination
        self.wins = wins
        self._explanation = explanation

    @classmethod
    def accept(cls, reason: str) -> Verdict:
        """For a call that is not a move."""
        return cls(True, Explanation(reason))

    @classmethod
    def refuse(cls, rule: str, reason: str, title: str = "") -> Verdict:
        """For a call that is not a move."""
        return cls(False, Explanation(reason, rule=rule, title=title))

    @property
    def explanation(self) -> Explanation:
        if not isinstance(self._explanation, Explanation):
            self._explanation = self._explanation()
        return self._explanation

    @property
    def rule(self) -> str | None:
        return None if self.legal else self.explanation.rule

    @property
    def reason(self) -> str:
        return self.explanation.reason

    @property
    def route(self) -> Route:
        return self.explanation.route

    @property
    def exit_status(self) -> int:
        return 0 if self.legal else 3 if self.legal is None else 1

    def __bool__(self) -> bool:
        return bool(self.legal)

    def __str__(self) -> str:
        why = self.explanation
        if self.legal:
            return why.reason if self.destination is None else f"Legal. {why.reason}"
        word = "Undecided" if self.legal is None else "Illegal"
        return f"{word} ({why.title}). {why.reason}" if why.title else f"{word}. {why.reason}"

    def __repr__(self) -> str:
        return f"<Verdict {self}>"

    def to_json(self) -> dict[str, Any]:
        why = self.explanation
        return {
            "legal": self.legal,
            "from": self.origin,
            "to": self.destination,
            "rule": self.rule,
            "reason": why.reason,
            "wins": self.wins,
            "route": route_to_json(why.route),
            **why.details,
        }
