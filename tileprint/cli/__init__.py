"""The command line: the only code that prints or exits."""

import signal
import sys

_BY_SIGNAL = 128


def main() -> None:
    """Run ``tileprint``."""
    # Unwinding removes the drafts of files that were being written.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(_BY_SIGNAL + number))
    try:  # The import is inside, so that an early Ctrl-C shows no traceback either.
        from tileprint.cli.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(_BY_SIGNAL + signal.SIGINT)
