"""How long a picture takes, beside a python-chess process that draws its own board."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import MCREF, Figure, milliseconds, seconds_and_megabytes, side_by_side
from tests.drawing.maps import generated

CHESS_PICTURE = [sys.executable, "-c", "import chess, chess.svg; print(chess.svg.board(chess.Board()))"]


def figures():
    large = generated(1, lines=100, stops=68)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.yaml")
        path.write_text(large.source.text, encoding="utf-8")
        maps = (
            ("london-2005", "london-2005", 3),
            ("london", "london", 4),
            (f"{len(large.stations):,} stations", path, 8),
        )
        for name, chosen, most in maps:
            command = [MCREF, "map", "draw", "--map", str(chosen)]
            ours, theirs = side_by_side(command, CHESS_PICTURE, rounds=1)
            measured = f"{ours:.1f} s, {seconds_and_megabytes(command)[1]:.0f} MB"
            baseline = f"python-chess, one board: {milliseconds(theirs)}"
            yield Figure(f"whole `map draw` process on {name}", measured, baseline, f"under {most} s", ours < most)
