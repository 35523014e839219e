"""What a sentence is read against, and the error for one that cannot be."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from mcref.errors import Undecidable
from mcref.network import Network


class Setting(NamedTuple):
    network: Network
    goal: str | None
    players: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # of the tokens placed or mentioned so far


class NotUnderstood(Undecidable):
    """`stopped_at` is the index in the sentence of the first word that could not be read, if there is one."""

    code = "rule-not-understood"

    def __init__(
        self, message: str, suggestions: Iterable[str] = (), stopped_at: int | None = None, *, code: str = ""
    ) -> None:
        super().__init__(message, code=code, suggestions=suggestions)
        self.stopped_at = stopped_at

    def to_json(self) -> dict[str, Any]:
        undecided = {"understood": False, "legal": None, "rule": self.code, "reason": self.message}
        return {**super().to_json(), **undecided, "stopped_at": self.stopped_at}
