"""Results go to standard output, and messages to standard error."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tileprint.errors import OutputError

quiet = False
"""Whether ``--quiet`` was given, which hides all messages but errors and warnings."""
before_result: list[Callable[[], None]] = []
"""These are called before a result is printed, to clear the progress bar off the terminal."""


def tolerate_any_encoding() -> None:
    """On a console that is not UTF-8, show an escape for a character rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")


def message(text: str) -> None:
    if not quiet:
        alert(text)


def alert(text: str) -> None:
    with suppress(OSError):  # The work goes on even if standard error cannot be written.
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)


def result(content: str | bytes) -> None:
    """Write a line of text, or bytes as they are, with no change of line endings."""
    with printing():
        if sys.stdout is None:
            raise OSError(errno.EBADF, "it is closed")
        if isinstance(content, str):
            lines = f"{content}\n".replace("\n", os.linesep)
            content = lines.encode(sys.stdout.encoding, "backslashreplace")
        # A buffer of our own makes a failed write raise here, and not as Python exits.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(content)


@contextmanager
def printing() -> Iterator[None]:
    """Guard code that writes to standard output, as rich and typer do by themselves.

    A write that fails becomes an `OutputError`, or a quiet exit if a pipe's reader has gone.
    """
    for clear in before_result:
        clear()
    try:
        yield
    except OSError as error:
        if sys.stdout:
            # If it stayed open, Python would try the unwritten text again as it exits.
            with suppress(OSError):
                sys.stdout.close()
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL for a closed pipe.
            raise SystemExit(1) from None
        # The error names a file if typer was installing a completion script.
        place = error.filename or "standard output"
        raise OutputError(f"Cannot write to {place}: {error.strerror}.") from None


def json_result(value: object) -> None:
    result(json.dumps(value))


def is_terminal(stream: object) -> bool:
    return bool(stream) and getattr(stream, "isatty", bool)()
