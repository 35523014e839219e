import io
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from mcref.cli.main import main
from mcref.network import load_map
from tests.support import Result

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
def cli(capsys, monkeypatch):
    """Runs mcref in this process: `cli("check", "zonal", "Leyton", stdin="...")`."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run
