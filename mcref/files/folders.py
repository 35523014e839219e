"""Where the bundled maps and decks are, and where a user's games and progress go."""

import os

from mcref.files.text import Source

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def bundled_folder(kind: str) -> str:
    """`maps` or `decks`: inside the package when it came from a wheel, and beside it in a checkout."""
    installed = os.path.join(_PACKAGE, "data", kind)
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(_PACKAGE), kind)


def bundled_names(kind: str) -> list[str]:
    files = os.listdir(bundled_folder(kind))
    return sorted(stem for stem, _, ending in (name.partition(".") for name in files) if ending == "yaml")


def bundled_source(kind: str, name: str) -> Source:
    with open(os.path.join(bundled_folder(kind), f"{name}.yaml"), encoding="utf-8") as file:
        return Source(name, file.read())


def user_folder() -> str:
    from platformdirs import user_data_dir

    return os.environ.get("MCREF_DATA_DIR") or user_data_dir("mcref", appauthor=False)
