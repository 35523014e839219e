import re

import pytest

from mcref import limits
from mcref.game.registry import built_in_variants, variant_class
from mcref.network.gtfs import limits as feed_limits
from tests.support import ROOT

PAGE = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("module", [limits, feed_limits])
def test_the_manual_states_every_limit(module):
    for name in filter(str.isupper, dir(module)):
        value = getattr(module, name)
        stated = f"{value >> 20:,} MB" if name.endswith("BYTES") else f"{value:,}"
        assert re.search(rf" {stated}(?![\d,]\d)", PAGE), name


@pytest.mark.parametrize("variant", built_in_variants())
def test_the_manual_states_each_turn_limit(variant):
    assert f"| `{variant}` | {variant_class(variant).turn_limit:,} |" in PAGE
