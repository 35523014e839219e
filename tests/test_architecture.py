"""A script pays only for what it uses, and the core knows no variant."""

import ast
import re
import subprocess
import sys

import pytest

from mcref.game.registry import built_in_variants, variant_class
from tests.support import ROOT

HEAVY = {"networkx", "yaml", "prompt_toolkit", "rich", "lark", "rapidfuzz", "platformdirs", "importlib.metadata"}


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


def test_the_python_interface_imports_no_command_line():
    loaded = modules_after(
        "from mcref import *\n"
        "for name in variant_names():\n"
        "    check(name, 'Leyton')\n"
        "    game = new_game(name, ['Ann', 'Bob'], path=name)\n"
        "    game.play(advise(game).call)"
    )
    assert "mcref.game.engine" in loaded and not loaded & {"click", "prompt_toolkit", "mcref.cli"}


def without_help_examples(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and "Example" in (ast.get_docstring(node) or ""):
            source = re.sub(r"(?m)^ +mcref .*$", "", source)
    return source


def test_the_core_names_no_variant():
    own_commands = {
        ref.partition(":")[0] for name in built_in_variants() for ref in variant_class(name).commands.values()
    }
    named = [
        f"{path.relative_to(ROOT)}: {found[0]}"
        for package in ("game", "network", "drawing", "files", "cli")
        for path in (ROOT / "mcref" / package).rglob("*.py")
        if not ".".join(path.relative_to(ROOT).with_suffix("").parts).startswith(tuple(own_commands))
        if (found := re.search("|".join(built_in_variants()), without_help_examples(path.read_text()), re.IGNORECASE))
    ]
    assert named == []
