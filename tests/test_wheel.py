"""The wheel holds everything: it plays with the checkout nowhere on its path. Nothing is downloaded."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from configparser import ConfigParser
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from mcref.game.registry import built_in_variants
from tests.support import EXAMPLE_PLUGIN, ROOT, WINNING_CALLS


def test_the_wheel_plays_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    for project in (ROOT, EXAMPLE_PLUGIN):
        (wheel,) = WheelBuilder(str(project)).build(directory=str(tmp_path), versions=["standard"])
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site)
    entry_points = ConfigParser()
    entry_points.read(site.glob("mcref-*/entry_points.txt"))
    module, function = entry_points["console_scripts"]["mcref"].split(":")
    launcher = f"import {module} as m; assert m.__file__.startswith({str(site)!r}); m.{function}()"
    # -S leaves out the editable install's link to the checkout, and PYTHONPATH brings back the dependencies.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])

    def installed(*arguments, stdin=""):
        command = [sys.executable, "-S", "-c", launcher, *arguments]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": path}
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert "Bob wins." in installed("play", "zonal", "--players", "Ann,Bob", stdin="\n".join(WINNING_CALLS))
    for variant in [*built_in_variants(), "dash"]:
        assert "Ann" in installed("new", variant, f"{variant}.mcref", "--players", "Bot,Ann", "--bot", "Bot")

    def names(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if "__pycache__" not in path.parts}

    data = {Path("data", kind, name) for kind in ("maps", "decks") for name in names(ROOT / kind)}
    assert names(site / "mcref") >= names(ROOT / "mcref") | data
