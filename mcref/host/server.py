"""The SSH server. It offers a prompt or one call, and by asyncssh's defaults no shell, files or forwarding."""

import asyncio
import os
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input.typeahead import clear_typeahead

from mcref.cli.output import Output, note
from mcref.cli.replies import show_whole_reply
from mcref.errors import McrefError
from mcref.game.calls import split_word
from mcref.game.conversation import ONLOOKER, Conversation
from mcref.host import limits
from mcref.host.invitations import Invitations
from mcref.host.limits import Allowance
from mcref.host.live import Redraws
from mcref.host.remote import ChannelStream, RemotePipe, RemoteScreen, RemoteTerminal
from mcref.host.sitting import Sitting, count_call
from mcref.host.table import TABLE_COMMANDS, Table
from mcref.prose import printable

_SECONDS_FOR_LAST_WORDS = 0.1
_SECONDS_BETWEEN_PINGS = 20
_UNKNOWN = "That invitation is not known here. Ask the host for yours."


class Server:
    """It runs in a thread of its own, and these methods are for the other threads."""

    def __init__(self, table: Table, invitations: Invitations) -> None:
        self.table, self.invitations = table, invitations
        self.loop = asyncio.new_event_loop()
        self.loop.set_exception_handler(lambda loop, about: note(f"A connection failed: {about.get('exception')!r}"))
        self.connections: set[_Connection] = set()
        self.sessions: Counter[str] = Counter()
        self.allowances = {seat: _calls_allowed() for seat in invitations.users if seat}
        self.redraws = Redraws()

    def listen(self, address: str, port: int) -> int:
        """Gives the port. Raises `OSError`."""

        async def start() -> asyncssh.SSHAcceptor:
            return await asyncssh.listen(
                address,
                port,
                server_factory=partial(_Connection, self),
                server_host_keys=[self.invitations.key],
                config=None,
                reuse_address=os.name == "posix",  # so that a resumed game gets its port back at once
                gss_host=None,
                agent_forwarding=False,
                compression_algs=None,
                line_editor=False,
                errors="replace",
                login_timeout=limits.SECONDS_TO_LOG_IN + 5,
                keepalive_interval=_SECONDS_BETWEEN_PINGS,
            )

        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.acceptor = asyncio.run_coroutine_threadsafe(start(), self.loop).result()
        return self.acceptor.get_port()

    def turn_out_strangers(self) -> None:
        """Those whose invitation has been withdrawn."""

        def turn_out() -> None:
            for connection in list(self.connections):
                if connection.user and connection.seat is None:
                    connection.refuse(_UNKNOWN, asyncssh.DISC_BY_APPLICATION)

        self.loop.call_soon_threadsafe(turn_out)

    def close(self) -> None:
        async def close() -> None:
            self.acceptor.close()
            await asyncio.sleep(_SECONDS_FOR_LAST_WORDS)
            for connection in list(self.connections):
                connection.refuse("The host has stopped.", asyncssh.DISC_BY_APPLICATION)
            await asyncio.sleep(2 * _SECONDS_FOR_LAST_WORDS)

        asyncio.run_coroutine_threadsafe(close(), self.loop).result()


def _calls_allowed() -> Allowance:
    return Allowance(limits.CALLS_A_SECOND, limits.CALLS_AT_ONCE)


class _Connection(asyncssh.SSHServer):
    def __init__(self, server: Server) -> None:
        self.server = server
        self.user = ""
        self.sessions: set[_Session] = set()
        self.own_allowance = _calls_allowed()  # onlookers share a secret, but not an allowance

    @property
    def seat(self) -> str | None:
        return self.server.invitations.seat_of(self.user)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        late = f"You did not log in within the limit of {limits.SECONDS_TO_LOG_IN} seconds."
        self.timer = self.server.loop.call_later(
            limits.SECONDS_TO_LOG_IN, self.refuse, late, asyncssh.DISC_BY_APPLICATION
        )
        self.server.connections.add(self)
        self.is_too_many = len(self.server.connections) > limits.CONNECTIONS
        # A refusal can be read only after the key exchange, which a flood is not given.
        if len(self.server.connections) > 2 * limits.CONNECTIONS:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.timer.cancel()
        self.server.connections.discard(self)

    def refuse(self, reason: str, code: int) -> None:
        if not any(isinstance(session.console, RemoteTerminal) for session in self.sessions):
            return self.connection.disconnect(code, reason)
        for session in list(self.sessions):
            session.turn_out(reason)
        # OpenSSH drops what arrives together with a disconnection, and would leave the map on the screen.
        self.server.loop.call_later(_SECONDS_FOR_LAST_WORDS, self.connection.disconnect, code, reason)

    def begin_auth(self, username: str) -> bool:
        """False lets them in. There is no other way to authenticate."""
        if self.is_too_many:
            full = f"This host is at its limit of {limits.CONNECTIONS} connections. Try again soon."
            self.refuse(full, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        elif self.server.invitations.seat_of(username) is None:
            self.refuse(_UNKNOWN, asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        else:
            self.user = username
            self.timer.cancel()
            return False
        return True

    def session_requested(self) -> asyncssh.SSHServerSession[str]:
        seat = self.seat
        if seat is None:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, _UNKNOWN)
        most = limits.ONLOOKERS if seat == ONLOOKER else limits.SESSIONS_A_SEAT
        if self.server.sessions[seat] >= most:
            full = f"This invitation is at its limit of {most} sessions at once. Close one, or try again soon."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, full)
        return _Session(self, seat)


class _Session(asyncssh.SSHServerSession[str]):
    def __init__(self, connection: _Connection, seat: str) -> None:
        self.connection, self.server, self.table, self.seat = (
            connection,
            connection.server,
            connection.server.table,
            seat,
        )
        self.calls = self.server.allowances.get(seat, connection.own_allowance)
        self.keys = Allowance(limits.KEYS_A_SECOND, limits.KEYS_AT_ONCE)
        self.command: str | None = None
        self.console: RemoteTerminal | RemotePipe | None = None
        self.sitting: Sitting | None = None
        self.is_started = False
        self.server.sessions[seat] += 1

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self.channel = chan
        self.connection.sessions.add(self)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True

    def session_started(self) -> None:
        if self.is_started:
            return
        self.is_started, screen = True, RemoteScreen(self.channel)
        self.errors = ChannelStream(self.channel, asyncssh.EXTENDED_DATA_STDERR)
        if self.command is not None:
            work = partial(self._answer, self.command, screen)
        else:
            is_terminal = screen.stream.isatty()
            self.console = (
                RemoteTerminal(screen, self.server.redraws, bool(self.seat)) if is_terminal else RemotePipe(screen)
            )
            work = partial(self._sit, self.console, screen)
        threading.Thread(target=self._work, args=[work], daemon=True).start()

    def data_received(self, data: str, datatype: int | None) -> None:
        if self.console and self.keys.spend(len(data)):
            self.console.receive(data)
        elif self.console:
            self.errors.write(
                f"\nThat is past the limit of {limits.KEYS_A_SECOND:,} characters a second. Connect again.\n"
            )
            self._end(McrefError.exit_status)

    def eof_received(self) -> bool:
        if self.console:
            self.console.end()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if isinstance(self.console, RemoteTerminal) and self.console.app:
            self.console.interject("")

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.sessions.discard(self)
        # What they had typed ahead goes with them.
        if self.sitting:
            self.sitting.leaving = True
        self.eof_received()
        if not self.is_started:
            self.server.sessions[self.seat] -= 1

    def turn_out(self, reason: str) -> None:
        if self.sitting:
            self.sitting.leaving = True
        self._end(McrefError.exit_status, f"{reason}\n")

    def _end(self, status: int, last_words: str = "") -> None:
        if isinstance(self.console, RemoteTerminal) and self.console.app:
            self.console.app.renderer.erase()
        if last_words and self.is_started:
            self.errors.write(last_words)
        with suppress(OSError):
            self.channel.exit(status)

    def _work(self, work: Callable[[], int]) -> None:
        """A session counts against its seat until its thread is done, even if the guest has gone."""
        status = McrefError.exit_status
        try:
            status = work()
        except Exception as error:
            # The cause may hold a secret, so it is for the host.
            note(f"A guest's session failed unexpectedly ({error!r}).")
            self.errors.write("The referee failed unexpectedly. Connect again; any call that was made stands.\n")
        finally:
            self.server.loop.call_soon_threadsafe(self.server.sessions.subtract, [self.seat])
            self.server.loop.call_soon_threadsafe(self._end, status)

    def _sit(self, console: RemoteTerminal | RemotePipe, screen: RemoteScreen) -> int:
        output = Output(network=self.table.game.network, screen=screen)
        self.sitting = Sitting(self.table, self.seat, console, output, self.calls)
        if isinstance(console, RemotePipe):
            self.sitting.run()
            return 0
        # A dropped connection leaves its map under the cursor.
        screen.write("\x1b[J" * (screen.environment["TERM"] != "dumb"))
        with create_app_session(console.keyboard, screen.toolkit_output()):
            try:
                self.sitting.run()
            finally:
                clear_typeahead(console.keyboard)
        return 0

    def _answer(self, command: str, screen: RemoteScreen) -> int:
        """As `mcref call` does."""
        word, rest = split_word(command)
        table, output = self.table, Output(word == "json", network=self.table.game.network, screen=screen)
        conversation = Conversation(table.game, TABLE_COMMANDS, undo_vote=table.undo_vote)
        try:
            with table.lock:
                if self.connection.seat is None:
                    raise McrefError(_UNKNOWN, code="usage")
                count_call(self.calls)
                reply = table.say(conversation, rest if output.as_json else command, self.seat, None)
                show_whole_reply(output, conversation, reply)
        except McrefError as error:
            output.data(error.to_json())
            self.errors.write("" if output.as_json else printable(error.message) + "\n")
            return error.exit_status
        self.errors.write(reply.warning and printable(reply.warning) + "\n")
        return reply.verdict.exit_status
