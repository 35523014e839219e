"""Running Typst on one of the templates here. Words reach it as data, so that none is ever read as markup."""

import json
import re
from pathlib import Path
from typing import Any

import font_roboto
import typst

from mcref.errors import McrefError

KEYWORD = "Drawn by mcref."  # in every PDF's metadata, so that a file can be known for one of ours
FONT = "Roboto"


def typeset(template: str, **data: Any) -> bytes:
    source = str(Path(__file__).with_name(f"{template}.typ"))
    inputs = {"data": json.dumps({"keyword": KEYWORD, "font": FONT, **data})}
    fonts = [str(Path(font_roboto.__file__).with_name("files"))]
    try:
        # The archival standard refuses a letter that no font has, where a plain PDF would print an empty box.
        return typst.compile(source, sys_inputs=inputs, font_paths=fonts, format="pdf", pdf_standards="a-2b")
    except typst.TypstError as error:
        if lacking := re.search(r'(".*")`? could not be displayed', str(error)):
            message = f"No font on this machine can print {lacking[1]}. Install one that can, such as Noto Sans."
            raise McrefError(message, code="no-font") from None
        raise
