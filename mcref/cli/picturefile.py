"""Saving a picture without losing anybody's file."""

import os
import stat

from mcref.drawing.scene import Scene
from mcref.errors import McrefError
from mcref.files.atomic import write_bytes, write_text
from mcref.files.text import decode

DEFAULT_PICTURE = "board.svg"
_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def is_someone_elses(path: str) -> bool:
    """Whether writing there would lose something that is not a picture of ours."""
    try:
        about = os.stat(path)
    except OSError:
        return False
    if not (stat.S_ISREG(about.st_mode) and about.st_size):
        return False
    from mcref.drawing.picture import SIGNATURE
    from mcref.drawing.typeset import KEYWORD

    try:
        with open(path, "rb") as file:
            start = file.read(512)
            if start.startswith(b"%PDF"):
                return KEYWORD.encode() not in file.read()
            return decode(start).split()[: len(SIGNATURE.split())] != SIGNATURE.split()
    except OSError:
        return True


def would_be_lost(path: str, cure: str) -> McrefError:
    return McrefError(f"{path} exists, and is not a picture that mcref drew. {cure}", code="file-exists")


def save_picture(scene: Scene, path: str, paper: str | None = None, geographic: bool = False) -> int:
    """As PDF if the name says so, and otherwise as SVG. Gives the number of sheets."""
    stem, ending = os.path.splitext(path)
    if ending.lower() in _OTHER_FORMATS:
        raise McrefError(f"The picture is PDF or SVG, not {ending[1:].upper()}. Name it {stem}.svg, and convert that.")
    if ending.lower() == ".pdf":
        from mcref.drawing.printout import print_board

        pdf, sheets = print_board(scene, paper or "A4", geographic)
        write_bytes(path, pdf)
        return sheets
    from mcref.drawing.picture import draw_picture

    write_text(path, draw_picture(scene, geographic))
    return 1
