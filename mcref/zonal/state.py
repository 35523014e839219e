"""The position in a zonal game, and what is fixed for the whole of one."""

from typing import NamedTuple

from mcref.game import OpenVariant, Outcome, Setup
from mcref.zonal.verdicts import FREE_OPENING_JUMP, NO_REPEATS, shared_moves


class ZonalState(NamedTuple):
    players: tuple[str, ...]
    moves_made: int = 0
    station: str | None = None  # None before the opening
    called: frozenset[str] = frozenset()  # kept only under no-repeats
    outcome: Outcome | None = None
    skipped: int = 0  # turns that were passed over, under any-order


class ZonalBase(OpenVariant[ZonalState]):
    """What the bots and the quiz use of the plugin."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.network.require("The zonal game", "zones")
        self.moves = shared_moves(self.network, self.goal, FREE_OPENING_JUMP in self.houses)
        self.no_repeats = NO_REPEATS in self.houses
