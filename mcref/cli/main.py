"""The `mcref` program: finds the command, and turns every failure into one message and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from mcref.cli.groups import RootGroup
from mcref.cli.output import report_error
from mcref.errors import McrefError

INTERRUPTED, READER_GONE = 130, 141
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

_MODULES = {"play": "play", "check": "check", "moves": "moves", "new": "records", "call": "records", "show": "records"}
_MODULES |= {
    "review": "review",
    "puzzle": "puzzle",
    "thread": "thread",
    "rules": "lookup",
    "station": "lookup",
    "map": "maps",
}
COMMANDS = {name: f"mcref.cli.commands.{module}:{name}" for name, module in _MODULES.items()}
COMMANDS["host"] = "mcref.host.command:host"


@click.group(cls=RootGroup, references=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mcref", message="%(package)s %(version)s")
def mcref() -> None:
    """A referee for Mornington Crescent.

    Exit status: 0 legal, 1 illegal, 2 bad input, 3 the referee cannot decide.

    \b
    Examples:
      mcref play
      mcref check zonal Leyton "West Acton"
    """


def main(arguments: Sequence[str]) -> int:
    """Runs one command, and gives its exit status."""
    try:
        try:
            return _dispatch(list(arguments))
        except McrefError as error:
            report_error(error, "--json" in arguments)
            return error.exit_status
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return READER_GONE
        message = f"Cannot read the input or write the result: {error.strerror}. Any call that was made stands."
        report_error(McrefError(message), False)
        return McrefError.exit_status


def _dispatch(arguments: list[str]) -> int:
    try:
        with mcref.make_context("mcref", arguments) as context:
            return int(mcref.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as bare:
        return _dispatch([*bare.ctx.command_path.split()[1:], "--help"])
    except click.ClickException as error:
        where = getattr(error, "ctx", None)
        cure = f"See `{where.command_path if where else 'mcref'} --help`."
        raise McrefError(f"{error.format_message()} {cure}", code="usage") from None
    except McrefError:
        raise
    except MemoryError:
        message = "mcref ran out of memory. Give it more, or a smaller map or input. Any call that was made stands."
        raise McrefError(message, code="out-of-memory") from None
    except Exception as error:
        is_stream_failure = isinstance(error, OSError) and error.filename is None
        if is_stream_failure or os.environ.get("MCREF_DEBUG"):
            raise
        # A crash must not exit 1, which a script would take for a ruling.
        message = f"mcref failed unexpectedly ({error!r}). Set MCREF_DEBUG=1 to see where."
        if arguments[0] == "call" or "--resume" in arguments:
            message += " If the record has been edited, `mcref show FILE --verify` finds the damage."
        raise McrefError(message, code="internal-error") from error


def run() -> NoReturn:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # The caller closed it, and wants only the exit status.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # Results are flushed before every wait, so PYTHONUNBUFFERED would only slow a batch down.
            stream.reconfigure(errors="backslashreplace", write_through=name == "stderr")
    if os.environ.get("_MCREF_COMPLETE"):
        from mcref.cli.shell import mend_completion_scripts

        mend_completion_scripts()
        mcref.main(prog_name="mcref")
    # Searches keep many small objects, and looking for garbage among them would take a fifth of the time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = main(sys.argv[1:])
    # Spares Python a last search for garbage among objects that are all about to go.
    gc.freeze()
    sys.exit(status)
