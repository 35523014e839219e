"""Playing at a prompt, or from piped lines."""

import os
import sys

from mcref.cli.prompt.console import Console, PipedConsole


def open_console(plain: bool = False) -> Console:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return PipedConsole()
    if plain or os.environ.get("TERM") == "dumb":
        from mcref.cli.prompt.plain import PlainConsole

        return PlainConsole()
    from mcref.cli.prompt.terminal import TerminalConsole

    return TerminalConsole()
