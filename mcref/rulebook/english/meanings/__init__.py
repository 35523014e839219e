"""What each `-> name` of the grammar makes of its parts."""

from mcref.rulebook.english.meanings import (  # noqa: F401 (they register)
    adjuncts,
    counting,
    courses,
    deeds,
    exceptions,
    facts,
    geography,
    idioms,
    limiting,
    moods,
    notices,
    passives,
    pieces,
    provisos,
    sequels,
    spelling,
    stations,
    topics,
)
from mcref.rulebook.english.meanings.registry import BUILDERS, builder_for

__all__ = ["BUILDERS", "builder_for"]
