"""From a call's verdict to the last of nine players and 50 onlookers, all with the map, on loopback."""

import asyncio
import contextlib
import re
import statistics
import tempfile
import time
from pathlib import Path

import mcref
from benchmarks.measure import Figure, milliseconds
from mcref.game.autoplay import advise
from tests.host.guests import Guest, Host

PLAYERS = [f"P{number}" for number in range(1, 10)]
_CLOCK_THE_VERDICT = """
import time
from mcref.game.engine import Game
commit = Game.commit
def clocked(*arguments):
    open("verdict", "w").write(repr(time.monotonic()))
    commit(*arguments)
Game.commit = clocked
"""


class Clocked(Guest):
    awaited, heard_at = None, 0

    def data_received(self, data, datatype):
        self.last_data = time.monotonic()
        if self.awaited and self.awaited in data:
            self.awaited, self.heard_at = None, self.last_data


async def delays(host, seats):
    guests = []
    for seat in seats:
        guests.append(guest := Clocked(await host.connect(seat), (100, 30)))
        guest.last_data = time.monotonic()
        await guest.connection.create_session(lambda it=guest: it, term_type="xterm-256color", term_size=(100, 30))
    found = []
    for _ in range(12):
        while time.monotonic() - max(guest.last_data for guest in guests) < 0.5:
            await asyncio.sleep(0.1)
        game = mcref.open_game("game.mcref", write=False)
        call = advise(game, "random").call
        for guest in guests:
            guest.awaited = call.split()[0]
        await host.call(game.turn, call)
        while any(guest.awaited for guest in guests):
            await asyncio.sleep(0.01)
        found.append(max(guest.heard_at for guest in guests) - float(Path("verdict").read_text()))
    return found


def measure(seats):
    arguments = "zonal", "--players", ",".join(PLAYERS), "--seed", "1"
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        Host(*arguments, prelude=_CLOCK_THE_VERDICT) as host,
    ):
        found = asyncio.run(delays(host, seats))
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{host.process.pid}/status").read_text())
        return found, int(peak[1]) / 1024


def figures():
    (alone, _), (found, megabytes) = measure([""]), measure([*PLAYERS, *[""] * 50])
    measured = (
        f"median {milliseconds(statistics.median(found))}, slowest {milliseconds(max(found))}, {megabytes:.0f} MB"
    )
    baseline = f"one guest: {milliseconds(statistics.median(alone))}"
    yield Figure(
        "a call reaching 59 guests", measured, baseline, "100 ms, 200 MB", max(found) < 0.1 and megabytes < 200
    )
