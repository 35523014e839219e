"""Results remembered between quizzes. docs/quiz.md describes the file.

Nothing here raises: trouble with the file becomes one note, and a file that cannot be read is never written.
"""

from __future__ import annotations

import errno
import json
import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from mcref.errors import McrefError
from mcref.files.atomic import replace_file
from mcref.files.folders import user_folder
from mcref.files.text import file_error, read_source

FORMAT = 1
RECENT_ANSWERS = 12
SECONDS_TO_WAIT_FOR_THE_LOCK = 2
MOST_SLIPS, _WEIGHT_OF_A_SLIP, _OCCASIONS_KEPT = 4, 0.4, 500
_SIGNATURE = "mcref-quiz-progress"
_UNSAVED = "The quiz goes on, but its results are not saved."


class Tally(NamedTuple):
    asked: int = 0
    right: int = 0
    recent: str = ""  # 1 for right and 0 for wrong, oldest first

    def after(self, correct: bool) -> Tally:
        return Tally(self.asked + 1, self.right + correct, f"{self.recent}{correct:d}"[-RECENT_ANSWERS:])

    @property
    def weakness(self) -> float:
        """From 0 to 1, and a half when nothing is known. Only recent answers count, so old mistakes fade."""
        return (self.recent.count("0") + 1) / (len(self.recent) + 2)


class Progress:
    def __init__(self, warn: Callable[[str], None], path: str | None = None) -> None:
        self.path = path or os.path.join(user_folder(), "quiz-progress.json")
        self.tallies: dict[str, Tally] = {}
        self._warn = warn
        self._warned = False
        self.slips: dict[str, int] = {}  # made in games, and not yet made up for by right answers
        self._unsaved: list[Callable[[dict[str, Any]], None]] = []
        try:
            self._take(self._read())
        except McrefError as error:
            self._complain(error)

    def record(self, topic: str, correct: bool) -> None:
        """Saves one answer at once, along with any that could not be saved before."""

        def change(contents: dict[str, Any]) -> None:
            tally = _tallies(contents).get(topic, Tally()).after(correct)
            contents["topics"].setdefault(topic, {}).update(tally._asdict())
            if correct and _slips(contents).get(topic):
                contents["slips"][topic] -= 1

        self.tallies[topic] = self.tallies.get(topic, Tally()).after(correct)
        self._make(change)

    def note_slip(self, topics: Iterable[str], occasion: str = "") -> None:
        """An `occasion` that has been noted already is passed over."""

        def change(contents: dict[str, Any]) -> None:
            noted, slips = noted if isinstance(noted := contents.get("slips-noted"), list) else [], _slips(contents)
            if occasion not in noted:
                contents["slips"] = slips | {topic: min(slips.get(topic, 0) + 1, MOST_SLIPS) for topic in topics}
                contents["slips-noted"] = [*noted, *filter(None, [occasion])][-_OCCASIONS_KEPT:]

        self._make(change)

    def weakness(self, topic: str) -> float:
        return self.tallies.get(topic, Tally()).weakness + _WEIGHT_OF_A_SLIP * self.slips.get(topic, 0)

    def _take(self, contents: dict[str, Any]) -> None:
        self.tallies, self.slips = _tallies(contents), _slips(contents)

    def _make(self, change: Callable[[dict[str, Any]], None]) -> None:
        self._unsaved.append(change)
        try:
            self._save()
        except McrefError as error:
            self._complain(error)
        except OSError as error:
            self._complain(file_error("write", self.path, error, "Mend that, or set MCREF_DATA_DIR."))

    def _complain(self, error: McrefError) -> None:
        if not self._warned:
            self._warned = True
            self._warn(f"{error.message} {_UNSAVED}")

    def _save(self) -> None:
        import portalocker

        os.makedirs(os.path.dirname(os.path.abspath(self.path)), exist_ok=True)
        # The file itself is replaced whole, so the lock has to be on another.
        lock = portalocker.Lock(self.path + ".lock", timeout=SECONDS_TO_WAIT_FOR_THE_LOCK, check_interval=0.01)
        try:
            with lock:
                self._merge()
        except portalocker.LockException:
            raise McrefError(f"{self.path} is locked by another program. Close that one.") from None

    def _merge(self) -> None:
        """Adds to what is on disk now, since another quiz may have written since this one began."""
        contents = self._read()
        if os.path.exists(self.path) and not (os.access(self.path, os.W_OK) and os.stat(self.path).st_mode & 0o222):
            raise PermissionError(errno.EACCES, "it is read-only")
        for change in self._unsaved:
            change(contents)
        replace_file(self.path, json.dumps(contents, indent=1).encode() + b"\n")
        self._take(contents)
        self._unsaved = []

    def _read(self) -> dict[str, Any]:
        if not os.path.exists(self.path):
            return {_SIGNATURE: FORMAT, "topics": {}}
        try:
            contents = json.loads(read_source(self.path).text) if os.path.isfile(self.path) else None
        except (ValueError, RecursionError):
            contents = None
        version = contents.get(_SIGNATURE) if isinstance(contents, dict) else None
        if type(version) is int and version > FORMAT:
            raise McrefError(f"{self.path} is in format {version}, and this mcref reads up to {FORMAT}. Upgrade mcref.")
        if not (isinstance(contents, dict) and version == FORMAT and _sound(contents.get("topics"))):
            raise McrefError(f"{self.path} is damaged, and has been left as it is. Delete it to start afresh.")
        return contents


def _sound(topics: object) -> bool:
    return isinstance(topics, dict) and all(
        isinstance(tally, dict)
        and [type(tally.get(field)) for field in Tally._fields] == [int, int, str]
        and 0 <= tally["right"] <= tally["asked"] < 10**12
        and not tally["recent"].strip("01")
        for tally in topics.values()
    )


def _slips(contents: dict[str, Any]) -> dict[str, int]:
    given = contents.get("slips")
    counts = given.items() if isinstance(given, dict) else ()
    return {topic: min(count, MOST_SLIPS) for topic, count in counts if type(count) is int and count > 0}


def _tallies(contents: dict[str, Any]) -> dict[str, Tally]:
    return {topic: Tally(*(tally[field] for field in Tally._fields)) for topic, tally in contents["topics"].items()}
