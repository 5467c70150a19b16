"""The command line: the only code that prints or exits."""

import signal
import sys

_BY_SIGNAL = 128


class _Terminated(BaseException):
    """SIGTERM, raised so that unwinding removes the drafts of files being written."""


def _terminate(number: int, frame: object) -> None:
    raise _Terminated


def main() -> None:
    """Run ``tileprint``."""
    signal.signal(signal.SIGTERM, _terminate)
    try:  # The import is inside, so that an early Ctrl-C shows no traceback either.
        from tileprint.cli.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(_BY_SIGNAL + signal.SIGINT)
    except _Terminated:
        sys.exit(_BY_SIGNAL + signal.SIGTERM)
