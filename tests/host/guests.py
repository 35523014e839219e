"""A host in a process of its own, and guests on asyncssh's client. All of it is on loopback."""

import asyncio
import json
import subprocess
import sys
import time

import asyncssh
import pyte

from tests.support import Result

_WITH_LIMITS = """
import json, sys
from mcref.cli.main import run
from mcref.host import limits
vars(limits).update(json.loads(sys.argv.pop(1)))
exec(sys.argv.pop(1))
run()
"""


class Host:
    """`limits` replace the usual ones, and `prelude` is Python to run first."""

    def __init__(self, *arguments, prelude="", **limits):
        limits = {"CALLS_A_SECOND": 10_000} | limits
        port = [] if "--resume" in arguments else ["--port", "0", "--save", "game.mcref"]
        command = [sys.executable, "-c", _WITH_LIMITS, json.dumps(limits), prelude, "host", *arguments, *port, "--json"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.take(json.loads(self.process.stdout.readline()))

    def take(self, about):
        self.about = about
        self.users = {seat["player"]: seat["user"] for seat in about["seats"]} | {"": about["onlooker"]}

    def command(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def ask(self, line):
        self.command(line)
        return json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def connect(self, seat, user=None):
        user = user or self.users[seat]
        settings = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        return asyncssh.connect("127.0.0.1", self.about["port"], username=user, **settings)

    async def call(self, seat, words):
        async with self.connect(seat) as connection:
            done = await connection.run(words)
        return Result(done.exit_status, done.stdout, done.stderr)

    async def guest(self, seat, size=(80, 50)):
        guest = Guest(await self.connect(seat), size)
        await guest.connection.create_session(lambda: guest, term_type="xterm-256color", term_size=size)
        await guest.sees(f"{seat or 'onlooker'}")
        await guest.until(lambda: guest.cursor_row.endswith(">"))
        return guest


class Guest(asyncssh.SSHClientSession):
    def __init__(self, connection, size):
        self.connection, self.raw, self.fed, self.is_closed = connection, "", 0, False
        self._display = pyte.Screen(*size)
        self.stream = pyte.Stream(self._display)

    def connection_made(self, chan):
        self.channel, self.press = chan, chan.write

    def data_received(self, data, datatype):
        self.raw += data

    def connection_lost(self, exc):
        self.is_closed = True

    @property
    def display(self):
        self.stream.feed(self.raw[self.fed :])
        self.fed = len(self.raw)
        return self._display

    @property
    def text(self):
        return " ".join(" ".join(self.display.display).split())

    @property
    def cursor_row(self):
        return self.display.display[self.display.cursor.y].rstrip()

    async def until(self, condition):
        deadline = time.monotonic() + 40
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.display.display)
            await asyncio.sleep(0.01)

    async def sees(self, words):
        await self.until(lambda: words in self.text)
