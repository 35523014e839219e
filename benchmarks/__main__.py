"""`python -m benchmarks [NAME]...` prints every figure, or those of the modules named."""

import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table


def main(wanted):
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name.removeprefix("speed_") for module in modules if module.name.startswith("speed_")]
    if not set(wanted) <= set(known):
        return f"Name any of: {', '.join(known)}."
    table = Table("Work", "Measured", "Baseline", "Target", "Met", box=box.MARKDOWN)
    missed = 0
    with tempfile.TemporaryDirectory() as folder, Console(stderr=True).status("") as status:
        os.environ.update(MCREF_CACHE_DIR=f"{folder}/cache", MCREF_DATA_DIR=f"{folder}/data")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for name in wanted or known:
            status.update(f"Measuring {name}")
            for *cells, met in importlib.import_module(f"benchmarks.speed_{name}").figures():
                table.add_row(*cells, "yes" if met else "NO")
                missed += not met
    Console(width=None if sys.stdout.isatty() else 240, markup=False).print(table)
    return 1 if missed else 0


sys.exit(main(sys.argv[1:]))
