"""A referee for Mornington Crescent. docs/python.md describes this interface.

Names are imported on first use, so that a script pays only for what it touches.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mcref.api import check as check
    from mcref.api import moves as moves
    from mcref.errors import AmbiguousStation as AmbiguousStation
    from mcref.errors import InvalidCall as InvalidCall
    from mcref.errors import MapLacks as MapLacks
    from mcref.errors import McrefError as McrefError
    from mcref.errors import RecordError as RecordError
    from mcref.errors import Undecidable as Undecidable
    from mcref.errors import UnknownStation as UnknownStation
    from mcref.game.autoplay import advise as advise
    from mcref.game.autoplay import let_bots_play as let_bots_play
    from mcref.game.conversation import Conversation as Conversation
    from mcref.game.engine import Game as Game
    from mcref.game.engine import IllegalCall as IllegalCall
    from mcref.game.record import new_game as new_game
    from mcref.game.record import open_game as open_game
    from mcref.game.record import save_game as save_game
    from mcref.game.referee import Referee as Referee
    from mcref.game.registry import variant_names as variant_names
    from mcref.game.verdict import Verdict as Verdict
    from mcref.game.verify import disagreements as disagreements
    from mcref.network import Network as Network
    from mcref.network import bundled_maps as bundled_maps
    from mcref.network import load_map as load_map

_HOMES = {
    "mcref.api": ("check", "moves"),
    "mcref.errors": (
        "AmbiguousStation",
        "InvalidCall",
        "MapLacks",
        "McrefError",
        "RecordError",
        "Undecidable",
        "UnknownStation",
    ),
    "mcref.game.autoplay": ("advise", "let_bots_play"),
    "mcref.game.conversation": ("Conversation",),
    "mcref.game.engine": ("Game", "IllegalCall"),
    "mcref.game.record": ("new_game", "open_game", "save_game"),
    "mcref.game.referee": ("Referee",),
    "mcref.game.registry": ("variant_names",),
    "mcref.game.verdict": ("Verdict",),
    "mcref.game.verify": ("disagreements",),
    "mcref.network": ("Network", "bundled_maps", "load_map"),
}
if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(module), name)
                return globals()[name]
        raise AttributeError(f"module 'mcref' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
