import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

import click

from mcref.cli import options
from mcref.cli.groups import VariantCommand
from mcref.cli.output import Output, note
from mcref.cli.prompt import open_console
from mcref.cli.prompt.console import Console, PipedConsole
from mcref.cli.prompt.newgame import latest_game, start_game
from mcref.errors import McrefError
from mcref.game.conversation import ONLOOKER
from mcref.game.engine import Game
from mcref.game.record import open_game

_SECONDS_BETWEEN_THREADS = 0.001  # so that a long proof leaves time for everyone's typing


@click.command(cls=VariantCommand)
@click.argument("variant", required=False, shell_complete=options.complete_variant)
@options.seating_options
@options.record_options
@click.option("--as", "player", metavar="PLAYER", help="Take that seat at this terminal.")
@click.option("--listen", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="0.0.0.0 is every network.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes a free one.  [default: 2222, or as before]"
)
@options.setup_options
@options.plain_option
@options.json_option
def host(
    resume: str | None, player: str | None, listen: str, port: int | None, plain: bool, as_json: bool, **choices: Any
) -> None:
    """Serve a game over SSH, for friends at their own terminals.

    It prints one line to send to each player, and one for onlookers. `quit` stops it.

    \b
    Examples:
      mcref host dvorak --players Ann,Bob,Cy --as Ann --port 0
      mcref host --resume friday.mcref
    """
    options.refuse_setup_with_resume(resume, choices)
    if not listen.strip():
        raise click.UsageError("--listen needs an address, such as 0.0.0.0.")
    console = PipedConsole() if as_json else open_console(plain)
    if resume is None and not console.interactive and not (choices["variant"] and choices["players"]):
        raise click.UsageError("Give the variant and --players, or --resume.")
    game = start_game(console, **choices) if resume is None else open_game(resume or latest_game())
    if game is not None:
        with game:
            note(*game.notes)
            output = Output(as_json, network=game.network, plain=plain, screen=console.screen)
            _serve(game, console, output, player, listen, port, is_resumed=resume is not None)


def _serve(
    game: Game, console: Console, output: Output, player: str | None, address: str, port: int | None, is_resumed: bool
) -> None:
    from mcref.host.hosting import Hosting
    from mcref.host.invitations import Invitations
    from mcref.host.live import LiveConsole
    from mcref.host.server import Server
    from mcref.host.table import Table

    try:
        invitations = Invitations(game, is_resumed)
        if player is not None:
            game.stand_in(player := game.player(player), None)
        server = Server(table := Table(game), invitations)
        port = invitations.port if port is None else port
        try:
            invitations.port = server.listen(address, port)
        except (OSError, ValueError, OverflowError) as error:
            cause = os.strerror(number) if (number := getattr(error, "errno", None) or 0) > 0 else error
            message = f"Cannot listen on {address}, port {port}: {cause}. Try another --listen, or --port 0."
            raise McrefError(message, code="cannot-listen") from None
        invitations.save()
    except McrefError:
        # A game that nobody has seen would only be in the way of the next attempt.
        if game.journal and not is_resumed:
            game.close()
            os.unlink(game.journal.path)
        raise
    os.environ.pop("COLORTERM", None)  # it says nothing of the guests' terminals
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    hosting = Hosting(
        server, address, player or ONLOOKER, LiveConsole(console.screen) if console.can_draw else console, output
    )
    try:
        with suppress(KeyboardInterrupt, SystemExit):
            hosting.show_invitations()
            hosting.say_who_can_reach_it()
            threading.Thread(target=table.play_bots, daemon=True).start()
            hosting.run()
    finally:
        with table.lock:
            table.close()
            server.close()
            hosting.saving.part("host")
            game.close()
