"""The command line. It imports everything late, so that `--help` is quick and Ctrl-C is caught from the start."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

FAILED = 1
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
BROKEN_PIPE = 141
_NO_SPACE = "The output is incomplete. Make room where it goes, or in the temporary folder (TMPDIR), and try again."

_MORE_COMMANDS = (
    "crawl ask forget tables ontology suggest explain evaluate serve review topics topics_crawl search".split()
)
"""These modules add theirs to the group."""


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(_run(sys.argv[1:]))
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(INTERRUPTED)


def _run(arguments: list[str]) -> int:
    import click

    from getess.cli.commands import getess
    from getess.cli.console import say
    from getess.errors import GetessError

    for module in _MORE_COMMANDS:
        import_module(f"getess.cli.{module}")
    try:
        with getess.make_context("getess", arguments) as context:
            status = int(getess.invoke(context) or 0)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show(text := io.StringIO())
        say(*text.getvalue().rstrip().split("\n"))
        return error.exit_code
    except GetessError as error:
        say(*f"Error: {error}".split("\n"))
        return FAILED
    except BrokenPipeError:
        _drop_output()
        return BROKEN_PIPE
    except OSError as error:
        say(f"Error: {error}", *[_NO_SPACE] * (error.errno in (errno.ENOSPC, errno.EDQUOT)))
        _drop_output()
        return FAILED
    return status


def _drop_output() -> None:
    """What is still buffered cannot be written, and Python would complain of it on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
