"""The host's own prompt: a seat or an onlooker's place, with the commands that only the host has."""

import ipaddress
import socket
import threading
from typing import Any

from mcref.cli.output import Output, note, report_error
from mcref.cli.prompt.console import Console
from mcref.cli.prompt.saving import SAVE, Saving
from mcref.cli.replies import show_whole_reply
from mcref.errors import McrefError
from mcref.game import CallSpec, split_word
from mcref.game.conversation import ONLOOKER, Reply
from mcref.game.players import match_player, usual_level
from mcref.host.server import Server
from mcref.host.sitting import Sitting
from mcref.prose import printable

_BOT = CallSpec("bot", "bot PLAYER [LEVEL]", "Let the computer play for someone who is absent.")
_INVITE = CallSpec("invite", "invite [PLAYER]", "The invitations; or a new one for a player, or for `onlookers`.")
_QUIT = CallSpec("quit", "quit", "Stop hosting. The game is saved already.")


class Hosting(Sitting):
    def __init__(self, server: Server, address: str, seat: str, console: Console, output: Output) -> None:
        self.saving = Saving(server.table.game, console, output)
        commands = {_BOT: self._bot, _INVITE: self._invite, **self.saving.commands, SAVE: self._save, _QUIT: self.quit}
        super().__init__(server.table, seat, console, output, None, commands)
        self.server, self.invitations, self.address, self.name = server, server.invitations, address, seat or "The host"
        self.bound = [ipaddress.ip_address(it[0].partition("%")[0]) for it in server.acceptor.get_addresses()]

    def show_invitations(self, only: str | None = None) -> None:
        invitations, users = self.invitations, self.invitations.users
        about: dict[str, Any] = {
            "address": self.address,
            "port": invitations.port,
            "fingerprint": invitations.key.get_fingerprint(),
        }
        about["seats"] = [{"player": seat, "user": user} for seat, user in users.items() if seat]
        self.output.data(about | {"onlooker": users[ONLOOKER], "file": invitations.path.removesuffix(".host")})
        place = socket.gethostname() if any(it.is_unspecified for it in self.bound) else self.address
        labels = {
            seat: f"{seat or 'Onlookers'}:"
            for seat in users
            if only in (None, seat) and (seat != self.seat or not seat)
        }
        self.output.say(f"Send each their own line, and nobody else's. The host key is {about['fingerprint']}.")
        # Not wrapped, so that they can be pasted.
        width = max(map(len, labels.values()), default=0)
        self.output.drawn(
            printable(f"  {label:{width}} ssh -p {invitations.port} {users[seat]}@{place}")
            for seat, label in labels.items()
        )
        self.output.stream.flush()

    def say_who_can_reach_it(self) -> None:
        if all(address.is_loopback for address in self.bound):
            self.output.say("Only this machine can reach the game. `--listen 0.0.0.0` opens it to others.")
        else:
            note(
                f"Listening on {self.address} opens port {self.invitations.port} to anyone who can reach this machine "
                "there. Only an invitation gets in, and only to the game."
            )

    def _bot(self, words: str) -> None:
        game, (name, _, level) = self.game, words.rpartition(" ")
        if not words:
            raise McrefError("Say whose seat the computer takes: `bot PLAYER [LEVEL]`.", code="usage")
        if match_player(game.players, words) or not name:
            name, level = words, usual_level(game.variant)
        game.stand_in(player := game.player(name), level.lower())
        self.invitations.save()
        self.table.announce(
            f"The computer ({game.bots[player]}) plays for {player}, until the host invites them again."
        )
        self.table.wake_bots()

    def _invite(self, name: str) -> None:
        if not name:
            return self.show_invitations()
        is_onlookers = name.lower() in ("onlooker", "onlookers") and not match_player(self.game.players, name)
        seat = ONLOOKER if is_onlookers else self.game.player(name)
        if seat:
            self.game.stand_in(seat, None)
        self.invitations.renew(seat)
        self.server.turn_out_strangers()
        self.invitations.save()
        self.show_invitations(seat)

    def _save(self, path: str) -> None:
        self.saving.save(path)
        self.invitations.save()
        self.table.wake_bots()

    def say(self, line: str) -> Reply:
        reply = super().say(line)
        if self.output.as_json and reply.kind != "command":
            show_whole_reply(self.output, self.conversation, reply)
            self.output.stream.flush()
        return reply

    def mend(self, line: str, error: McrefError) -> str | None:
        if self.output.as_json:
            report_error(error, as_json=True)
            self.output.stream.flush()
            return None
        if split_word(line)[0] in (_BOT.word, _INVITE.word):
            # A seat must not change hands by a guess.
            self.output.say(error.message)
            return None
        return super().mend(line, error)

    def at_end_of_input(self) -> None:
        """A host with no keyboard, such as a service, goes on until it is told to stop."""
        if not (self.leaving or self.console.interactive):
            self.output.stream.flush()
            with self.console.waiting():
                threading.Event().wait()
