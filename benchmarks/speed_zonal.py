"""The zonal game's speed, beside python-chess."""

import random
import tempfile
from itertools import permutations
from pathlib import Path

import chess

import mcref
from benchmarks.measure import (
    CHESS_CHECK,
    MCREF,
    Figure,
    milliseconds,
    ratio_figure,
    seconds_and_megabytes,
    side_by_side,
    timed,
)

CHECK = [MCREF, "check", "zonal", "Leyton", "West Acton"]
QUESTIONS = 20_000
PLIES = 5_000
RATE_TARGET = 3


def figures():
    yield from one_check()
    yield from every_pair()
    yield rate_figure("zonal `is_legal`, warm", QUESTIONS, zonal_questions(), "`is_legal`", chess_questions())
    yield rate_figure("random zonal play, plies", PLIES, zonal_play, "random play", chess_play)
    ours, theirs = side_by_side([MCREF, "solve", "--map", "london"], CHESS_CHECK, rounds=5)
    baseline = f"python-chess process: {milliseconds(theirs)}"
    yield Figure("whole `solve` process on london", milliseconds(ours), baseline, "under 1 s", ours < 1)


def one_check():
    ours, theirs = side_by_side(CHECK, CHESS_CHECK)
    yield ratio_figure("whole `check zonal` process", ours, "python-chess", theirs, 1.2)
    ours, theirs = (seconds_and_megabytes(command)[1] for command in (CHECK, CHESS_CHECK))
    yield Figure("its peak memory", f"{ours:.0f} MB", f"python-chess: {theirs:.0f} MB", "under 60 MB", ours < 60)


def every_pair():
    pairs = [f"{a}\t{b}\n" for a, b in permutations(mcref.load_map("london-2005").stations, 2)]
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "pairs.tsv")

        def run(lines):
            batch.write_text("".join(lines), encoding="utf-8")
            return seconds_and_megabytes([MCREF, "check", "zonal", "--batch", str(batch), "--json"])

        (start_up, _), (seconds, once), (_, thrice) = run(pairs[:1]), run(pairs), run(pairs * 3)
    work, baseline = f"`--batch --json`, all {len(pairs):,} pairs", f"one pair: {milliseconds(start_up)}"
    yield Figure(work, f"{seconds:.1f} s", baseline, "under 10 s", seconds < 10)
    work, baseline = "its peak memory on three times the input", f"once: {once:.0f} MB"
    yield Figure(work, f"{thrice:.0f} MB", baseline, "at most 1.1x", thrice <= 1.1 * once)


def rate_figure(work, count, job, baseline_name, baseline_job):
    ours, theirs = side_by_side(lambda: timed(job), lambda: timed(baseline_job), rounds=7)
    measured = f"{count / ours:,.0f} a second ({theirs / ours:.1f}x)"
    baseline = f"python-chess {baseline_name}: {count / theirs:,.0f} a second"
    return Figure(work, measured, baseline, f"at least {RATE_TARGET}x", theirs / ours >= RATE_TARGET)


def zonal_questions():
    """Half are legal moves, and half go to any other station."""
    referee, chance = mcref.Referee("zonal"), random.Random(0)
    stations, pairs = list(referee.network.stations), []
    legal = {station: list(referee.legal_moves(station)) for station in stations}
    while len(pairs) < QUESTIONS:
        origin, anywhere = chance.sample(stations, 2)
        pairs += [(origin, chance.choice(legal[origin])), (origin, anywhere)]
    return lambda: [referee.is_legal(origin, destination) for origin, destination in pairs]


def chess_questions():
    """Half are legal moves, and half join any two squares."""
    board, chance, moves = chess.Board(), random.Random(0), []
    legal = list(board.legal_moves)
    while len(moves) < QUESTIONS:
        moves += [chance.choice(legal), chess.Move(*chance.sample(chess.SQUARES, 2))]
    return lambda: [board.is_legal(move) for move in moves]


def zonal_play():
    chance, game = random.Random(0), mcref.new_game("zonal", ["Ann", "Bob"], seed=0)
    for ply in range(PLIES):
        calls = game.legal_calls()
        if not calls:
            game = mcref.new_game("zonal", ["Ann", "Bob"], seed=ply)
            calls = game.legal_calls()
        game.call(chance.choice(calls))


def chess_play():
    """The leanest loop: it looks for no draws, and starts again at a mate or after a hundred moves."""
    chance, board = random.Random(0), chess.Board()
    for _ in range(PLIES):
        moves = list(board.legal_moves)
        if not moves or board.fullmove_number > 100:
            board = chess.Board()
            moves = list(board.legal_moves)
        board.push(chance.choice(moves))
