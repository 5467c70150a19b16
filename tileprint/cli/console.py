"""Results go to standard output, and messages to standard error."""

import errno
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from tileprint.errors import OutputError

quiet = False
"""Set for the run by ``--quiet``. Errors and warnings still show."""
before_result: list[Callable[[], None]] = []
"""Whatever else draws on the terminal clears itself away."""


def tolerate_any_encoding() -> None:
    """On a console that is not UTF-8, show an escape for a character rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")


def message(text: str) -> None:
    if not quiet:
        alert(text)


def alert(text: str) -> None:
    with suppress(OSError):  # Nobody is listening, and the work goes on.
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)


def make_way() -> None:
    for clear in before_result:
        clear()


def result(content: str | bytes) -> None:
    """Write a line of text, or bytes as they are, with no change of line endings."""
    make_way()
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "it is closed")
        if isinstance(content, str):
            lines = f"{content}\n".replace("\n", os.linesep)
            content = lines.encode(sys.stdout.encoding, "backslashreplace")
        # With a buffer of its own, all is written or it fails here, and not as Python exits.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(content)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL for a closed pipe.
            raise SystemExit(1) from None
        raise OutputError(f"Cannot write to standard output: {error.strerror}.") from None


def json_result(value: object) -> None:
    result(json.dumps(value))


def is_terminal(stream: object) -> bool:
    return bool(stream) and getattr(stream, "isatty", bool)()
