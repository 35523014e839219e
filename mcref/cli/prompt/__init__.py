"""Playing at a prompt, or from piped lines."""

import sys

from mcref.cli.prompt.console import Console, PipedConsole


def open_console() -> Console:
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from mcref.cli.prompt.terminal import TerminalConsole

        return TerminalConsole()
    return PipedConsole()
