"""The conformance checks pass a sound plugin, and can fail."""

import pytest

from mcref.game.testing import check_variant
from tests.support import EXAMPLE_PLUGIN

FAULTS = {
    "differ on": "def generator(self, position):\n        moves = super().generator(position)\n"
    "        moves.destinations = lambda origin: ['Bank']\n        return moves",
    "JSON changes": "def settle(self, state, chance):\n"
    "        return [event | {'at': (1,)} for event in super().settle(state, chance)]",
    "off the map": "def pieces(self, view):\n        return [Piece('pawn', 'Atlantis', 'x')]",
}


def test_the_example_passes(example_plugin):
    check_variant("dash")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_plugin_is_told_what_is_wrong(install_plugin, fault):
    code = f"from mcref_dash import *\nclass Faulty(Dash):\n    name = 'faulty'\n    {FAULTS[fault]}\n"
    install_plugin({"faulty": "plugin:Faulty"}, code, source=EXAMPLE_PLUGIN)
    with pytest.raises(AssertionError, match=fault):
        check_variant("faulty")
