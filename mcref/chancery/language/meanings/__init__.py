"""What each `-> name` of the grammar makes of its parts. Importing a module registers its builders."""

from . import actions, adjuncts, anaphora, closures, conditionals, counting, exceptions, facts, geography  # noqa: F401, I001
from . import idioms, lines, modals, passives, spelling, stations, subjects, tokens  # noqa: F401
