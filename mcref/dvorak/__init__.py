"""The Dvorak game: the deck, the cards' effects, the Move and the bots. `mcref.variants.dvorak` is its plugin.

A scripted `check` needs few of these modules, so each is imported when it is first used, as `dvorak.dealer`.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcref.dvorak import dealer, judge, questions, scripted, state, text

__all__ = ["dealer", "judge", "questions", "scripted", "state", "text"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f"{__name__}.{name}")
