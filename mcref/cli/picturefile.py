"""Saving a picture without losing anybody's file."""

import os
import stat

from mcref.drawing.picture import SIGNATURE, draw_picture
from mcref.drawing.scene import Scene
from mcref.errors import McrefError
from mcref.files.atomic import write_text
from mcref.files.text import decode

DEFAULT_PICTURE = "board.svg"
_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")


def is_someone_elses(path: str) -> bool:
    """Whether writing there would lose something that is not a picture of ours."""
    try:
        about = os.stat(path)
    except OSError:
        return False
    if not (stat.S_ISREG(about.st_mode) and about.st_size):
        return False
    try:
        with open(path, "rb") as file:
            return decode(file.read(512)).split()[: len(SIGNATURE.split())] != SIGNATURE.split()
    except OSError:
        return True


def would_be_lost(path: str, cure: str) -> McrefError:
    return McrefError(f"{path} exists, and is not a picture that mcref drew. {cure}", code="file-exists")


def save_picture(scene: Scene, path: str) -> None:
    stem, ending = os.path.splitext(path)
    if ending.lower() in _OTHER_FORMATS:
        raise McrefError(f"The picture is SVG, not {ending[1:].upper()}. Name it {stem}.svg, and convert that.")
    write_text(path, draw_picture(scene))
