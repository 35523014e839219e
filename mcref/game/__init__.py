"""The plugin interface, verdicts, records and the registry. Knows no variant."""

from mcref.game.calls import CallSpec, Completion, MoveCall, parse_move, split_word
from mcref.game.chance import Chance
from mcref.game.variant import (
    Event,
    MoveGenerator,
    OpenVariant,
    Option,
    Outcome,
    Piece,
    Ruling,
    Setup,
    Situation,
    Variant,
)
from mcref.game.verdict import Explanation, Verdict

__all__ = [
    "CallSpec",
    "Chance",
    "Completion",
    "Event",
    "Explanation",
    "MoveCall",
    "MoveGenerator",
    "OpenVariant",
    "Option",
    "Outcome",
    "Piece",
    "Ruling",
    "Setup",
    "Situation",
    "Variant",
    "Verdict",
    "parse_move",
    "split_word",
]
