"""Who may come in. Each seat's secret and the host key are kept beside the record, for their owner's eyes only."""

import hashlib
import hmac
import json
import os
import secrets

import asyncssh

from mcref import limits
from mcref.errors import McrefError
from mcref.files.atomic import write_secret
from mcref.files.folders import user_folder
from mcref.files.text import decode, file_error, read_bytes
from mcref.game.conversation import ONLOOKER
from mcref.game.engine import Game

FORMAT = 1
USUAL_PORT = 2222


class Invitations:
    """`users` has a secret for each person's seat, and one for `ONLOOKER`."""

    def __init__(self, game: Game, is_resumed: bool) -> None:
        self.game = game
        # A file left by another game of the same name must let nobody in.
        self.stamp = hashlib.sha256(repr((game.variant.name, game.players, game.seed)).encode()).hexdigest()
        self.users = {seat: _secret() for seat in (*game.humans, ONLOOKER)}
        self.port = USUAL_PORT
        if not (is_resumed and os.path.lexists(self.path) and self._restore()):
            self.key = _own_key()

    @property
    def path(self) -> str:
        assert self.game.journal
        return f"{self.game.journal.path}.host"

    def _restore(self) -> bool:
        text = decode(read_bytes(self.path, limits.YAML_BYTES))
        try:
            kept = json.loads(text)
            if kept["mcref-host"] > FORMAT:
                raise McrefError(f"{self.path} is from a newer mcref. Upgrade mcref.", code="newer-format")
            if kept["game"] != self.stamp:
                return False
            users = {seat: kept["users"][seat].lower() for seat in self.users}
            if min(map(len, users.values())) < len(_secret()) or len(set(users.values())) < len(users):
                raise ValueError
            self.users, self.port, self.key = users, int(kept["port"]), asyncssh.import_private_key(kept["key"])
            for player, level in kept["stand-ins"].items():
                self.game.stand_in(self.game.player(player), level)
        except (ValueError, KeyError, TypeError, AttributeError):
            message = f"{self.path} is damaged. Delete it, and send everyone the new invitations."
            raise McrefError(message, code="bad-file") from None
        return True

    def save(self) -> None:
        stand_ins = {player: level for player, level in self.game.bots.items() if player in self.users}
        kept = {
            "mcref-host": FORMAT,
            "game": self.stamp,
            "users": self.users,
            "stand-ins": stand_ins,
            "port": self.port,
        }
        write_secret(self.path, json.dumps(kept | {"key": self.key.export_private_key().decode()}, indent=1) + "\n")

    def renew(self, seat: str) -> None:
        self.users = self.users | {seat: _secret()}

    def seat_of(self, user: str) -> str | None:
        """It takes as long whichever secret is nearest, and however near."""
        given = hashlib.sha256(user.encode(errors="replace")).digest()
        seats = [
            seat for seat, it in self.users.items() if hmac.compare_digest(given, hashlib.sha256(it.encode()).digest())
        ]
        return seats[0] if seats else None


def _secret() -> str:
    return secrets.token_hex(16)


def _own_key() -> asyncssh.SSHKey:
    """The same for every game, or a friend's ssh would take the next one for an impostor."""
    path = os.path.join(user_folder(), "host_key")
    try:
        if not os.path.lexists(path):
            os.makedirs(user_folder(), exist_ok=True)
            write_secret(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise file_error("use", path, error, "Set MCREF_DATA_DIR to a folder that you can write.") from None
    except ValueError:
        raise McrefError(f"{path} is not a key. Delete it, and a new one is made.", code="bad-file") from None
