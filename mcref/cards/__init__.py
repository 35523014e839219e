"""The deck file, the cards' effects and the Move, for the Dvorak variant.

A scripted `check` needs few of these modules, so each is imported when it is first used, as `cards.dealer`.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcref.cards import dealer, judging, position, questions, state, telling

__all__ = ["dealer", "judging", "position", "questions", "state", "telling"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f"{__name__}.{name}")
