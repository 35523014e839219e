"""What each `-> name` of english.lark makes of its parts."""

from mcref.rulebook.english.meanings import counting, deeds, facts, rulings, stations  # noqa: F401 (they register)
from mcref.rulebook.english.meanings.registry import BUILDERS, builder_for

__all__ = ["BUILDERS", "builder_for"]
