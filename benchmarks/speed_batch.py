"""20,000 random pairs on london through `check --batch --json`, beside python-chess answering as many moves."""

import random
import sys
import tempfile
from pathlib import Path

import chess

import mcref
from benchmarks.measure import MCREF, Figure, ratio_figure, seconds_and_megabytes, side_by_side

LINES = 20_000
POSITIONS = {
    "zonal": ([], 8),
    "dvorak": (["--card", "Bridge Lock"], 15),
    "chancery": (["--rule", "at most five stops", "--rule", "no crossing the river"], 30),
}
_CHESS = """
import json, sys, chess
board, out = chess.Board(), open(1, "w")
for number, line in enumerate(open(sys.argv[1]), 1):
    move = chess.Move.from_uci(line.strip())
    out.write(json.dumps({"line": number, "move": move.uci(), "legal": board.is_legal(move)}) + "\\n")
out.close()
"""


def figures():
    chance, stations = random.Random(0), list(mcref.load_map("london").stations)
    with tempfile.TemporaryDirectory() as folder:
        pairs, moves = Path(folder, "pairs.tsv"), Path(folder, "moves.txt")
        pairs.write_text("".join("\t".join(chance.sample(stations, 2)) + "\n" for _ in range(LINES)), encoding="utf-8")
        moves.write_text("".join("".join(chance.sample(chess.SQUARE_NAMES, 2)) + "\n" for _ in range(LINES)))
        for variant, (position, most) in POSITIONS.items():
            command = [MCREF, "check", variant, "--map", "london", *position, "--batch", str(pairs), "--json"]
            ours, theirs = side_by_side(command, [sys.executable, "-c", _CHESS, str(moves)], rounds=3)
            yield ratio_figure(f"a {variant} batch of {LINES:,}", ours, "python-chess", theirs, most)
            megabytes = seconds_and_megabytes(command)[1]
            yield Figure("its peak memory", f"{megabytes:.0f} MB", "", "under 100 MB", megabytes < 100)
