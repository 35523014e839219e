"""The Dvorak game's speed: a whole `check`, and the hardest positions for the move generator."""

from itertools import combinations

import mcref
from benchmarks.measure import CHESS_CHECK, MCREF, Figure, milliseconds, ratio_figure, side_by_side, timed

CHECK = [MCREF, "check", "dvorak", "Oval", "Borough"]
CARDS = ["--card", "Straddling", "--card", "Bridge Lock"]
ZONAL_CHECK = [MCREF, "check", "zonal", "Leyton", "West Acton"]
WIDENING = ["Straddling", "Parallel Shift", "BR Link", "Increased Line Velocity=Central", "Wild=Epping"]
NARROWING = ["The Main Drag=east", "Clockwise", "Bridge Lock", "Mind the Gap", "Directional Play"]
SECONDS_FOR_A_POSITION = 0.25


def figures():
    plain, with_cards, zonal, chess = side_by_side(CHECK, CHECK + CARDS, ZONAL_CHECK, CHESS_CHECK)
    yield ratio_figure("whole `check dvorak` process", plain, "python-chess", chess, 1.2)
    yield ratio_figure("the same, with two cards", with_cards, "python-chess", chess, 1.2)
    yield ratio_figure("`check dvorak` beside `check zonal`", plain, "`check zonal`", zonal, 1.1)
    yield slowest_position()


def every_move(station, cards):
    """From nothing but a loaded map, with each Move's route and reason."""
    return timed(lambda: [verdict.reason for verdict in mcref.Referee("dvorak", card=cards).moves(station)])


def slowest_position():
    """Every station under all the cards that widen a Move; then the slowest under every other mix of cards."""
    stations = mcref.load_map("london").stations
    slow = sorted(stations, key=lambda station: every_move(station, WIDENING))[-3:]
    mixes = [
        [*WIDENING[:2], *more]
        for count in range(len(WIDENING + NARROWING) - 1)
        for more in combinations(WIDENING[2:] + NARROWING, count)
    ]
    # The least of two runs, since among so many some would only measure another process's turn on the CPU.
    worst = max(min(every_move(station, cards) for _ in range(2)) for station in slow for cards in mixes)
    baseline = f"no cards: {milliseconds(every_move(slow[-1], []))}"
    work = "every Dvorak Move of the slowest position"
    return Figure(work, milliseconds(worst), baseline, "under 250 ms", worst < SECONDS_FOR_A_POSITION)
