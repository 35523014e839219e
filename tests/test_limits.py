import re

from mcref import limits
from tests.support import ROOT


def test_the_manual_states_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text()
    for name in filter(str.isupper, dir(limits)):
        value = getattr(limits, name)
        stated = f"{value >> 20} MB" if name.endswith("BYTES") else f"{value:,}"
        assert re.search(rf" {stated}(?![\d,]\d)", page), name
