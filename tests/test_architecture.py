"""A script pays only for what it uses, and the core knows no variant."""

import re
import subprocess
import sys

import pytest

from mcref.game.registry import built_in_variants, variant_class
from tests.support import ROOT

HEAVY = {"networkx", "yaml", "prompt_toolkit", "rich", "lark", "rapidfuzz", "platformdirs", "importlib.metadata"}
HEAVY |= {"charset_normalizer", "portalocker"}


def modules_after(code):
    listing = f"{code}\nimport sys; print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True, check=True).stderr.split()
    )


@pytest.mark.parametrize("variant", built_in_variants())
def test_a_warm_check_imports_nothing_heavy(cli, variant):
    arguments = ["check", variant, "leyton", "Stratford"]
    cli(*arguments)
    loaded = modules_after(f"from mcref.cli.main import main; assert main({arguments}) in (0, 1)")
    assert "click" in loaded and not loaded & HEAVY
    assert variant == "chancery" or "dataclasses" not in loaded


def test_the_python_interface_imports_no_command_line():
    loaded = modules_after(
        "from mcref import *\n"
        "for name in variant_names():\n"
        "    check(name, 'Leyton')\n"
        "    game = new_game(name, ['Ann', 'Bob'], path=name)\n"
        "    game.play(advise(game).call)"
    )
    assert "mcref.game.engine" in loaded and not loaded & {"click", "prompt_toolkit", "mcref.cli"}


def test_the_core_names_no_variant():
    """Help may show one in an example. A variant's command, such as `quiz`, owns the modules named after it."""
    commands = tuple(command for name in built_in_variants() for command in variant_class(name).commands)
    any_variant = re.compile("|".join(built_in_variants()), re.IGNORECASE)
    named = [
        f"{path.relative_to(ROOT)}:{number}"
        for package in ("game", "network", "drawing", "files", "cli")
        for path in (ROOT / "mcref" / package).rglob("*.py")
        if not (package == "cli" and path.name.startswith(commands))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if any_variant.search(line) and not line.lstrip().startswith("mcref ")
    ]
    assert not named, "\n".join(named)
