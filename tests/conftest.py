import io
import os
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from mcref.cli.main import main
from mcref.game.record import new_game
from mcref.network import load_map
from tests.support import EXAMPLE_PLUGIN, WINNING_CALLS, Result

# Quick and seeded in CI. `HYPOTHESIS_PROFILE=long make test` searches much further, and anew each time.
settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=3000, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MCREF_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("MCREF_DEBUG", "1")
        patch.delenv("NO_COLOR", raising=False)
        yield


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    """A search then ends at the same place on a slow machine."""
    monkeypatch.setattr("mcref.chancery.routes.search.process_time", lambda: 0)


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("MCREF_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def london(_own_cache):
    return load_map("london")


@pytest.fixture(scope="session")
def london_2005(_own_cache):
    return load_map("london-2005")


@pytest.fixture
def install_plugin(tmp_path, monkeypatch):
    """Registers entry points as an installer would, here and for child processes. `code` is the module `plugin`."""

    def install(entry_points, code="", source=None):
        site = tmp_path / "site"
        (info := site / "plugin-1.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1.0\n")
        points = "".join(f"{name} = {reference}\n" for name, reference in entry_points.items())
        (info / "entry_points.txt").write_text(f"[mcref.variants]\n{points}")
        (site / "plugin.py").write_text(code)
        for folder in filter(None, (site, source)):
            monkeypatch.syspath_prepend(folder)
            monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    yield install
    sys.modules.pop("plugin", None)


@pytest.fixture
def example_plugin(install_plugin):
    """The variant `dash`, registered by the entry point that its own pyproject.toml declares."""
    project = tomllib.loads((EXAMPLE_PLUGIN / "pyproject.toml").read_text())["project"]
    install_plugin(project["entry-points"]["mcref.variants"], source=EXAMPLE_PLUGIN)


@pytest.fixture
def record():
    """game.mcref: a zonal game in which Ann has called Leyton, and Bob Bethnal Green."""
    with new_game("zonal", ["Ann", "Bob"], seed=1, path="game.mcref") as game:
        for call in WINNING_CALLS[:2]:
            game.play(call)
    return Path("game.mcref")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs mcref in this process: `cli("check", "zonal", "Leyton", stdin="...")`."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run
